"""The door from Python to the compiled arena. Importing it imports Numba."""

from typing import Any

import numpy as np

from tuner.core.game import Played
from tuner.engine.records import blank, from_bytes
from tuner.games.us_vs_it.arena import engine
from tuner.games.us_vs_it.arena.metrics import columns_of
from tuner.games.us_vs_it.arena.state import HIT_POINTS, Arena, Brawl
from tuner.games.us_vs_it.state import LOG_PAGE

_UNWRITTEN = -1
_UNSHARED = (0, engine.FROM_THE_START)


def play(packed: bytes, seed: int, games: range, shared: tuple[int, int] = _UNSHARED) -> Played:
    """`shared` is a game and a number of its turns, with which all these games open."""
    return _play(from_bytes(Arena, packed), blank(Brawl), seed, games, shared)


def _play(arena: Arena, brawl: Brawl, seed: int, games: range, shared: tuple[int, int]) -> Played:
    results = np.empty((HIT_POINTS + arena.robots, len(games)))
    # The first seat has the north edge, so its view is the board as it is drawn.
    deaths = np.zeros((arena.sides[0].height, arena.sides[0].width), np.int64)
    # Run uncompiled, NumPy would warn of the wrap-around on which random streams rely.
    with np.errstate(all="ignore"):
        engine.play(arena, brawl, seed, games.start, *shared, results, deaths)
    return Played(columns_of(results), {"deaths": deaths})


def record(packed: bytes, seed: int, game: int) -> tuple[Played, list[tuple[int, Any]]]:
    """One game and its events: each is a seat, and a tuple of `Event`'s fields in its view."""
    arena = from_bytes(Arena, packed)
    events: list[tuple[int, Any]] = []
    while True:
        brawl: Any = blank(Brawl)
        logs = brawl["views"]["log"]
        logs["on"], logs["skipped"], logs["events"]["kind"] = 1, len(events), _UNWRITTEN
        played = _play(arena, brawl, seed, range(game, game + 1), _UNSHARED)
        # Each line of the page was written in exactly one view.
        lines = np.arange(min(LOG_PAGE, logs["count"].max() - len(events)))
        seats = logs["events"]["kind"].argmax(axis=0)[lines]
        events += zip(seats.tolist(), logs["events"][seats, lines].tolist(), strict=True)
        if len(events) == logs["count"].max():
            return played, events
