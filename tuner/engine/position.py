"""A compiled game that Python steps, with its recorder on."""

import copy
from random import Random

import numpy as np

from tuner.core.game import Position, Story
from tuner.core.views import Frame, View
from tuner.engine.interface import PackedMatch
from tuner.engine.recorder import Witness, record
from tuner.engine.tasks import NO_MOVE, OVER, Job
from tuner.engine.workspace import Workspace


class CompiledPosition(Position):
    def __init__(self, match: PackedMatch, space: Workspace, seed: int, game: int) -> None:
        self._match, self._seed, self._game = match, seed, game
        self._narrator = match.narrator()
        self._story: Story | None = None
        self._use(space)
        self._do(Job.BEGIN)
        self._run_on()

    def _use(self, space: Workspace) -> None:
        self._space, self._task, self._state = space, space.task, space.named_state
        self._log = space.state["log"]

    @property
    def seat(self) -> int | None:
        return None if self._task["seat"] == OVER else int(self._task["seat"])

    def view(self, seat: int) -> View:
        return self._match.view(self._state, seat)

    def seen(self, seat: int) -> list[Frame]:
        if self._story or not isinstance(self._narrator, Witness):
            return self._story.frames if self._story else []
        return copy.deepcopy(self._narrator).seen(seat)

    def reshuffled(self, seat: int, seed: int) -> Position:
        twin, space = copy.copy(self), Workspace(self._match.game)
        space.take_over(self._space)
        twin._use(space)
        twin._narrator = copy.deepcopy(self._narrator)
        space.ask(Job.FORK, seed, 1, self._game)
        space.run(np.empty((0, 1)))
        self._match.reshuffle(twin._state, seat, Random(seed))
        # The bots' plans were for the cards that they held before.
        for other in self._match.bot_seats:
            twin._forget(other)
        twin._task["move"] = NO_MOVE
        return twin

    def _forget(self, seat: int) -> None:
        self._space.ask(Job.FORGET, self._seed, seat)
        self._space.run()

    def story(self) -> Story:
        if self._story is None:
            raise ValueError("the game is not over.")
        return self._story

    def _moves(self) -> dict[str, int]:
        return {self._match.say(self._state, move): move for move in self._space.legal_moves()}

    def _choose(self) -> int:
        if self._task["move"] == NO_MOVE:
            self._do(Job.CHOOSE)
        return int(self._task["move"])

    def _apply(self, move: int) -> None:
        if move != self._task["move"]:
            self._forget(int(self._task["seat"]))
        self._task["move"] = move
        self._do(Job.STEP)
        self._run_on()

    def _run_on(self) -> None:
        while self._task["seat"] < 0 and self._task["seat"] != OVER:
            self._do(Job.STEP)
        if self._task["seat"] == OVER:
            rows = np.empty((self._match.row_length, 1))
            self._do(Job.SCORE, rows)
            metrics = {name: float(v[0]) for name, v in self._match.columns(rows).items()}
            self._story = self._narrator.story(metrics)

    def _do(self, job: Job, *results: np.ndarray) -> None:
        space, asked = self._space, self._task.copy()

        def step() -> None:
            space.ask(job, self._seed, 0, self._game)
            space.run(*results)

        def take_back() -> None:
            space.copy("paused", to="state")
            self._task["seat"], self._task["move"] = asked["seat"], asked["move"]

        # The bots' mind is not kept, so only a step of the rules can be played again.
        rules_alone = job in (Job.STEP, Job.SCORE)
        if rules_alone:
            space.copy("state", to="paused")
        events = record(self._log, step, take_back if rules_alone else None)
        self._narrator.follow(self._state, events.view(np.recarray))
