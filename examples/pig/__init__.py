"""Pig: roll as often as you dare, since a 1 loses all that you have rolled this turn."""

from pathlib import Path

from pig.match import Match
from pig.settings import MAX_PLAYERS, Rules
from tuner.core.bots import BUILT_IN, PERSON, Catalogue
from tuner.core.game import Game, Seats

GAME = Game(
    name="pig",
    title="Pig",
    about="Roll as often as you dare.",
    version=1,
    rules=Rules,
    seats=Seats(range(2, MAX_PLAYERS + 1), usual=2),
    bots=Catalogue(BUILT_IN, PERSON),
    show=("win_1", "turns"),
    starter=Path(__file__).with_name("starter.yaml"),
    prepare=Match,
)
