"""The memory in which one thread, or one position, plays a compiled game."""

import threading
from functools import cache
from importlib import import_module
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from tuner.engine.records import Array, Size, layout, plain_layout
from tuner.engine.referee import lister, referee
from tuner.engine.tasks import Job, Task

MAX_ROW = 128
_NO_RESULTS = np.empty((0, 0))
_thread = threading.local()


class _Compiled:
    """A game's kernels and records, found by the names that every game's folder has."""

    def __init__(self, game: str) -> None:
        rules, bots = import_module(f"{game}.rules.turns"), import_module(f"{game}.bots.player")
        records = import_module(f"{game}.state")
        self.run, self.list_moves = referee(game, rules, bots), lister(game, rules)
        self.most_moves: int = rules.MOST_MOVES
        fields = {"task": Task, "row": Annotated[Array[float], Size(MAX_ROW)]}
        fields |= {"setup": records.Setup, "mind": bots.Mind}
        fields |= dict.fromkeys(("state", "paused", "spare"), records.State)
        self.kind = type("Workspace", (), {"__annotations__": fields})


_compiled, _loading = cache(_Compiled), threading.Lock()


class Workspace:
    """The memory for playing one game. Its records have fields by `["name"]`."""

    def __init__(self, game: str) -> None:
        with _loading:
            self._game = _compiled(game)
        # In an array of one, Numba recognises a record's type ten times sooner.
        self._spaces = np.zeros(1, layout(self._game.kind))
        self._bytes = self._spaces.view(np.uint8)
        self._plain = np.frombuffer(self._bytes, plain_layout(self._game.kind))
        plain = self._plain[0]
        self.task, self.setup = plain["task"], plain["setup"]
        self.state, self.mind = plain["state"], plain["mind"]
        self._tasks = self._plain["task"]
        fields = plain_layout(self._game.kind).fields
        self.bytes_of = {
            name: self._bytes[start : start + kind.itemsize]
            for name, (kind, start) in fields.items()
        }
        self.mind_key: object = None

    @staticmethod
    def of_this_thread(game: str) -> "Workspace":
        """Return this thread's workspace, which is kept since the bots' tables take time to
        fill."""
        kept: dict[str, Workspace] = vars(_thread)
        if game not in kept:
            kept[game] = Workspace(game)
        return kept[game]

    @property
    def named_state(self) -> Any:
        """Return the state with fields by `.name`, as the rules read it."""
        return self._spaces[0].state

    def lay_out(self, setup: bytes) -> None:
        """Clear the state, and with it whatever is counted over a batch."""
        self.bytes_of["setup"].data[: len(setup)] = setup
        self.bytes_of["state"].fill(0)

    def copy(self, part: str, to: str) -> None:
        self.bytes_of[to][:] = self.bytes_of[part]

    def take_over(self, other: "Workspace") -> None:
        self._bytes[:] = other._bytes

    def ask(self, job: Job, seed: int, first: int, game: int = 0, turn: int = 0) -> None:
        self._tasks[0] = (job, seed, first, game, turn, self.task["seat"], self.task["move"])

    def run(self, results: NDArray[np.float64] = _NO_RESULTS) -> NDArray[np.float64]:
        # Run uncompiled, NumPy would warn of the wrap-around on which random streams rely.
        with np.errstate(all="ignore"):
            self._game.run(self._spaces, results)
        return results

    def legal_moves(self) -> list[int]:
        moves = np.empty(self._game.most_moves, np.int64)
        with np.errstate(all="ignore"):
            count = self._game.list_moves(self._spaces, moves)
        return [int(move) for move in moves[:count]]
