"""Trying moves on a copy of a game, to show a person where they lead. This imports Numba."""

from functools import partial
from typing import Any

import numpy as np

from tuner.engine.recorder import record
from tuner.engine.tasks import NO_MOVE, PAUSE, Job
from tuner.engine.workspace import Workspace

Saved = tuple[Any, int]


class Rehearsal:
    """A scratch copy of a position, without its bots. Nothing done to it reaches the game.

    It has the real dice and cards, so only what no luck can change may be shown from it.
    """

    def __init__(self, game: str, real: Workspace) -> None:
        self._real, self._space = real, Workspace(game)
        self.setup, self.state = self._space.setup, self._space.state

    def reset(self) -> "Rehearsal":
        """Make it the same as the game again."""
        for part in ("setup", "state", "task"):
            self._space.bytes_of[part][:] = self._real.bytes_of[part]
        return self

    @property
    def seat(self) -> int:
        """Return the seat to move, or what `advance` gave in its place."""
        return int(self._space.task["seat"])

    def save(self) -> Saved:
        return self._space.bytes_of["state"].copy(), self.seat

    def restore(self, saved: Saved) -> None:
        self._space.bytes_of["state"][:], self._space.task["seat"] = saved

    def legal_moves(self) -> list[int]:
        return self._space.legal_moves()

    def withdraw_the_question(self) -> None:
        """Let the next step go on from the state as it has been changed, with no move."""
        self._space.task["seat"] = PAUSE

    def begin(self) -> None:
        """Start a new game of its `setup`, which may have been changed."""
        self._do(Job.BEGIN, NO_MOVE)

    def step(self, move: int = NO_MOVE) -> Any:
        """Make a move, or go on from a pause, and return the events."""
        back = partial(self.restore, self.save())
        events = record(self.state["log"], partial(self._do, Job.STEP, move), back)
        return events.view(np.recarray)

    def _do(self, job: Job, move: int) -> None:
        self._space.task["move"] = move
        self._space.ask(job, 0, 0, 1)
        self._space.run()
