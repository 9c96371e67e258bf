"""Us vs. It, by Stone Librande: tanks against a giant robot that the players have programmed."""

from pathlib import Path

from tuner.core.game import Game, Seats
from tuner.core.game_features import (
    Diagnosable,
    HasExpressions,
    HasMap,
    HasUsualTune,
    HasVariations,
    Printable,
)
from tuner.core.painting import squares_brush
from tuner.games.us_vs_it.diagnosis import robot_paths, trouble
from tuner.games.us_vs_it.match import Match
from tuner.games.us_vs_it.printing.table import pages
from tuner.games.us_vs_it.program.variation import variation
from tuner.games.us_vs_it.program.words import ALL
from tuner.games.us_vs_it.settings import BOTS, MAX_TANKS, Rules, Seat
from tuner.games.us_vs_it.usual_tune import usual_tune


class UsVsIt(Game, HasMap, HasExpressions, Printable, HasVariations, HasUsualTune, Diagnosable):
    brushes = (squares_brush("Obstacle", "blocked", "X"),)
    reserved = ALL
    pages = staticmethod(pages)
    variation = staticmethod(variation)
    usual_tune = staticmethod(usual_tune)
    design_noun = "the robot"
    design_paths = staticmethod(robot_paths)
    trouble = staticmethod(trouble)


GAME = UsVsIt(
    name="us-vs-it",
    title="Us vs. It",
    about="Tanks try to stop a giant robot that they programmed, at the very last moment.",
    version=3,
    rules=Rules,
    seats=Seats(range(1, MAX_TANKS + 1), 4, Seat, noun="tanks", places=("start",)),
    bots=BOTS,
    show=("last_row", "brink", "hollywood"),
    starter=Path(__file__).with_name("starter.yaml"),
    prepare=Match,
)
