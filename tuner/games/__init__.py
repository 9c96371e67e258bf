"""The registry. Adding a built-in game takes a folder here and a line below."""

from functools import cache
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points

from tuner.adapters import LIBRARIES
from tuner.core.game import Game
from tuner.core.game_files import GameFiles

_MODULES = {
    "us-vs-it": "tuner.games.us_vs_it",
    "us-vs-it-arena": "tuner.games.us_vs_it.arena",
    "roborally-classic": "tuner.games.roborally.classic",
    "roborally-2016": "tuner.games.roborally.edition_2016",
    "shared-bots": "tuner.games.shared_bots",
    "robotron": "tuner.games.robotron",
}

ENTRY_POINTS = "tuner.games"


def names() -> list[str]:
    """Return the built-in games."""
    return list(_MODULES)


@cache
def installed() -> dict[str, EntryPoint]:
    """Return the games that other packages add."""
    found = {each.name.casefold(): each for each in entry_points(group=ENTRY_POINTS)}
    return {name: each for name, each in found.items() if name not in _MODULES}


def exists(name: str) -> bool:
    return name in _MODULES or name.startswith(LIBRARIES) or name in installed()


@cache
def find(name: str) -> Game:
    """Find a game by its name. Raises ValueError if a game from elsewhere cannot be used."""
    if name in _MODULES:
        game: Game = import_module(_MODULES[name]).GAME
    elif name.startswith(LIBRARIES):
        library, _, own = name.partition(":")
        game = import_module(f"tuner.adapters.{library}").game(own.strip())
    else:
        game = import_module("tuner.adapters.python").from_entry_point(name, installed()[name])
    return game


def class_bots() -> list[str]:
    """Name the bots that every designer's class is offered."""
    return [bot.name for bot in import_module("tuner.adapters.python.bots").our_bots()]


def from_file(file: str, files: GameFiles) -> Game:
    """Run a designer's file, and give its game. Raises InputError."""
    game: Game = import_module("tuner.adapters.python").from_file(file, files)
    return game
