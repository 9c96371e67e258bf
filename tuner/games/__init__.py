"""The registry. Adding a game takes a folder here and a line below."""

from importlib import import_module

from tuner.core.game import Game

_MODULES = {
    "us-vs-it": "tuner.games.us_vs_it",
    "us-vs-it-arena": "tuner.games.us_vs_it.arena",
}


def names() -> list[str]:
    return list(_MODULES)


def find(name: str) -> Game:
    game: Game = import_module(_MODULES[name]).GAME
    return game
