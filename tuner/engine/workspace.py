"""The memory in which one batch, or one position, plays a compiled game."""

import contextlib
import struct
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tuner.engine.compiled_game import compiled
from tuner.engine.tasks import Job

_NO_RESULTS, _NO_BATCHES = np.empty((0, 0)), np.empty(0, np.int64)
_pack = struct.Struct("=2q").pack
_idle: dict[str, list["Workspace"]] = {}


class Workspace:
    """The memory for playing one game. Its records have fields by `["name"]`."""

    def __init__(self, game: str) -> None:
        self._game = compiled(game)
        self._spaces = np.zeros(1, self._game.layout)
        self._bytes = self._spaces.view(np.uint8)
        self._plain = np.frombuffer(self._bytes, self._game.plain_layout)
        plain = self._plain[0]
        self.task, self.setup = plain["task"], plain["setup"]
        self.state, self.mind = plain["state"], plain["mind"]
        self._tasks = self._plain["task"]
        fields = self._game.plain_layout.fields
        self.bytes_of = {
            name: self._bytes[start : start + kind.itemsize]
            for name, (kind, start) in fields.items()
        }
        self.mind_key: object = None

    @staticmethod
    @contextlib.contextmanager
    def borrowed(game: str) -> Iterator["Workspace"]:
        """Lend an idle workspace. They outlast threads, as the bots' tables take time to fill."""
        idle = _idle.setdefault(game, [])
        try:
            space = idle.pop()
        except IndexError:
            space = Workspace(game)
        yield space
        # One that an exception left half written is not lent again.
        idle.append(space)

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
        self._game.kernel("run")(self._spaces, results, _NO_BATCHES)
        return results

    def run_batches(
        self, seed: int, batches: Sequence[tuple[bytes, range]], rows: int
    ) -> NDArray[np.float64]:
        """Play each batch of games with its own `edits` to the setup that is laid out."""
        data = b"".join([_pack(games.start, len(games)) + own for own, games in batches])
        results = np.empty((rows, sum(len(games) for _, games in batches)))
        self.ask(Job.BATCHES, seed, 0)
        self._game.kernel("run")(self._spaces, results, np.frombuffer(data, np.int64))
        return results

    def legal_moves(self) -> list[int]:
        moves = np.empty((1, self._game.most_moves), np.int64)
        count = self._game.kernel("list_moves")(self._spaces, moves, _NO_BATCHES)
        return [int(move) for move in moves[0, :count]]
