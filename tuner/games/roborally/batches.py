"""The door from Python to a compiled edition. Importing it imports Numba."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tuner.engine.records import blank
from tuner.games.roborally.bots.records import Atlas
from tuner.games.roborally.bots.surveying import survey
from tuner.games.roborally.happenings import LOG_PAGE
from tuner.games.roborally.state import PER_SEAT, SEAT_ROWS, UNSHARED, Race

ATLASES_KEPT = 16
_UNREAD = blank(Atlas)
"""For a match in which every seat is scripted."""

Engine = Callable[[Any, Atlas, NDArray[np.float64]], None]


def _race(kind: type[Race], parts: Mapping[str, bytes]) -> Any:
    race: Any = blank(kind)
    raw = race.base.view(np.uint8)
    for name, packed in parts.items():
        offset = race.dtype.fields[name][1]
        raw[offset : offset + len(packed)] = np.frombuffer(packed, np.uint8)
    return race


@lru_cache(ATLASES_KEPT)
def atlas_of(kind: Any, floor: bytes) -> Atlas:
    """Kept, since matches that differ only in their players share one."""
    atlas = blank(Atlas)
    survey(_race(kind, {"floor": floor}), atlas)
    return atlas


class Table:
    """One match, laid out to play. Each thread needs its own."""

    def __init__(self, engine: Engine, kind: Any, parts: Mapping[str, bytes], bots: bool) -> None:
        self._engine, self.race = engine, _race(kind, parts)
        self.atlas = atlas_of(kind, parts["floor"]) if bots else _UNREAD

    def play(
        self, seed: int, games: range, shared: tuple[int, int] = (0, UNSHARED)
    ) -> NDArray[np.float64]:
        """`shared` is a game and a number of its turns, with which all these games open."""
        self.race["batch"] = (seed, games.start, *shared)
        results = np.empty((PER_SEAT + SEAT_ROWS * self.race["setup"]["seats"], len(games)))
        # Run uncompiled, NumPy would warn of the wrap-around on which random streams rely.
        with np.errstate(all="ignore"):
            self._engine(self.race, self.atlas, results)
        return results

    def record(self, seed: int, game: int) -> tuple[NDArray[np.float64], Any]:
        """One game's results, and an array of its events."""
        log, pages = self.race["log"], list[Any]()
        while True:
            log["on"], log["skipped"], log["count"] = 1, LOG_PAGE * len(pages), 0
            log["events"]["census"] = 0
            results = self.play(seed, range(game, game + 1))
            pages.append(log["events"].copy())
            if log["count"] <= LOG_PAGE * len(pages):
                return results, np.concatenate(pages)[: log["count"]]
