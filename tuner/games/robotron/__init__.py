"""Robotron: a dice war between headquarters in the corners of a board."""

from pathlib import Path

from tuner.core.game import Game, Seats
from tuner.core.game_features import HasMap
from tuner.core.painting import squares_brush
from tuner.games.robotron.match import Match
from tuner.games.robotron.settings import BOTS, CORNERS, Rules, Seat


class Robotron(Game, HasMap):
    brushes = (squares_brush("River or mountain", "blocked", "X"),)


GAME = Robotron(
    name="robotron",
    title="Robotron",
    about="Two to four players launch robots from the corners, and fight for headquarters.",
    version=1,
    rules=Rules,
    seats=Seats(range(2, CORNERS + 1), CORNERS, Seat, places=("robots",)),
    bots=BOTS,
    show=("win_1", "win_2", "turns", "snowball"),
    starter=Path(__file__).with_name("starter.yaml"),
    prepare=Match,
)
