"""Pig: roll as often as you dare, since a 1 loses all that you have rolled this turn."""

from pathlib import Path

from pig.match import Match
from pig.settings import MAX_PLAYERS, Rules
from tuner.core.game import Game, Seat

GAME = Game(
    name="pig",
    title="Pig",
    about="Roll as often as you dare.",
    version=1,
    rules=Rules,
    seat=Seat,
    players=range(2, MAX_PLAYERS + 1),
    default_players=2,
    players_noun="players",
    show=("win_1", "turns"),
    reserved=frozenset(),
    starter=Path(__file__).with_name("starter.yaml"),
    prepare=Match,
)
