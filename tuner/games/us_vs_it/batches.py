"""The door from Python to the compiled engine. Importing it imports Numba."""

import threading
from typing import Any

import numpy as np

from tuner.core.game import Played
from tuner.engine.records import draft, layout
from tuner.games.us_vs_it import engine
from tuner.games.us_vs_it.metrics import Column
from tuner.games.us_vs_it.state import LOG_PAGE, Setup

_NAMES = [column.name.lower() for column in Column]
_UNKILLED = (Column.ESCAPED.value, Column.TIMEOUT.value)
_thread = threading.local()


def _tables() -> Any:
    """One for each thread, kept because the bots' tables in it take time to fill."""
    if not hasattr(_thread, "tables"):
        _thread.tables = np.zeros(1, layout(engine.Table))
        battle = _thread.tables[0].battle
        _thread.fired, _thread.applied = battle.fired, battle.applied
    return _thread.tables


def play(
    packed: bytes, seed: int, games: range, shared: tuple[int, int] = (0, engine.FROM_THE_START)
) -> Played:
    """`shared` is a game and a number of its turns, with which all these games open."""
    setup, tables = draft(Setup, packed), _tables()
    fired, applied = _thread.fired[: setup["step_count"]], _thread.applied[: setup["cell_count"]]
    fired[:] = applied[:] = 0
    columns = np.empty((len(_NAMES), len(games)))
    deaths = np.zeros((2, setup["height"], setup["width"]), np.int64)
    # Run uncompiled, NumPy would warn of the wrap-around on which random streams rely.
    with np.errstate(all="ignore"):
        setups: Any = np.frombuffer(bytearray(packed), layout(Setup))
        engine.play(setups, tables, seed, games.start, *shared, columns, deaths)
    counts = {
        "robot_deaths": deaths[engine.ROBOT_DEATHS],
        "tank_deaths": deaths[engine.TANK_DEATHS],
        "steps_fired": fired.copy(),
        "cells_applied": applied.copy(),
        "unkilled": np.array([np.count_nonzero(columns[row]) for row in _UNKILLED], np.int64),
    }
    return Played(dict(zip(_NAMES, columns, strict=True)), counts)


def record(packed: bytes, seed: int, game: int) -> tuple[Played, list[Any]]:
    """One game, and its events as tuples of `Event`'s fields."""
    log = _tables()[0]["battle"]["log"]
    events: list[Any] = []
    try:
        while True:
            log["on"], log["skipped"], log["count"] = 1, len(events), 0
            played = play(packed, seed, range(game, game + 1))
            events += log["events"][: min(LOG_PAGE, log["count"] - len(events))].tolist()
            if len(events) == log["count"]:
                return played, events
    finally:
        log["on"] = 0
