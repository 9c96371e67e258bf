"""The door from Python to the compiled engine. Importing it imports Numba."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tuner.core.game import Columns, Played
from tuner.engine.records import blank
from tuner.games.robotron import engine
from tuner.games.robotron.bots.mind import Mind
from tuner.games.robotron.metrics import Row, columns_of
from tuner.games.robotron.packing import unpack
from tuner.games.robotron.state import STRIDE, War

_UNSHARED = (0, engine.FROM_THE_START)


class _Table:
    def __init__(self, packed: bytes, seed: int) -> None:
        self.setup, self.war, self.mind, self.seed = unpack(packed), blank(War), blank(Mind), seed

    def play(self, games: range, shared: tuple[int, int]) -> NDArray[np.float64]:
        results = np.empty((len(Row), len(games)))
        # Run uncompiled, NumPy would warn of the wrap-around on which random streams rely.
        with np.errstate(all="ignore"):
            engine.play(self.setup, self.war, self.mind, self.seed, games.start, *shared, results)
        return results


def play(packed: bytes, seed: int, games: range, shared: tuple[int, int] = _UNSHARED) -> Played:
    """`shared` is a game and a number of its turns, with which all these games open."""
    table = _Table(packed, seed)
    columns = columns_of(table.play(games, shared), table.setup.players)
    war: Any = table.war
    last = table.setup.corners[2]
    board = np.s_[1 : last // STRIDE + 1, 1 : last % STRIDE + 1]
    counts = {key: war[key].reshape(STRIDE, STRIDE)[board].copy() for key in ("losses", "visits")}
    return Played(columns, counts)


def record(packed: bytes, seed: int, game: int) -> Iterator[tuple[Any, Columns]]:
    """One game's `War` and its metrics so far: at the start, and after each go."""
    table = _Table(packed, seed)
    setup, war = table.setup, table.war
    war.log.on = 1
    while True:
        yield war, columns_of(table.play(range(game, game + 1), _UNSHARED), setup.players)
        if war.standing == 1 or war.next_go >= setup.max_turns * setup.players:
            return
