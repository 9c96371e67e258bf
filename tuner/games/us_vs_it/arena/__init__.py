"""The arena of Us vs. It: robots fight each other, by the rules that they use against tanks."""

from pathlib import Path

from tuner.core.bots import Catalogue
from tuner.core.game import Game, Seats
from tuner.core.game_features import (
    HasExpressions,
    HasMap,
    HasReferences,
    Printable,
    ScenarioReference,
)
from tuner.core.painting import squares_brush
from tuner.games.us_vs_it.arena.match import Match
from tuner.games.us_vs_it.arena.settings import Rules, Seat
from tuner.games.us_vs_it.printing.arena import pages
from tuner.games.us_vs_it.program.words import ALL


class Arena(Game, HasMap, HasExpressions, HasReferences, Printable):
    brushes = (squares_brush("Obstacle", "blocked", "X"),)
    reserved = ALL
    references = (ScenarioReference(("players", "*", "robot"), "us-vs-it", ("rules", "robot")),)
    pages = staticmethod(pages)


GAME = Arena(
    name="us-vs-it-arena",
    title="Us vs. It arena",
    about="Two or four Us vs. It robots fight until one is left standing.",
    version=2,
    rules=Rules,
    seats=Seats(range(2, 5, 2), 2, Seat, noun="robots"),
    bots=Catalogue(),
    show=("win_1", "win_2", "turns"),
    starter=Path(__file__).with_name("starter.yaml"),
    prepare=Match,
)
