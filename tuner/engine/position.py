"""A compiled game that Python steps, with its recorder on."""

import copy
from collections.abc import Collection, Sequence
from random import Random

import numpy as np

from tuner.core.choices import Choice, Guide, Verdict
from tuner.core.game import Position, Story
from tuner.core.views import View
from tuner.engine.interface import PackedMatch
from tuner.engine.recorder import record
from tuner.engine.rehearsal import Rehearsal
from tuner.engine.table import Witness
from tuner.engine.tasks import NO_MOVE, OVER, Job
from tuner.engine.workspace import Workspace


class CompiledPosition(Position):
    def __init__(self, match: PackedMatch, space: Workspace, seed: int, game: int) -> None:
        self._match, self._seed, self._game = match, seed, game
        self._witnesses: dict[int, Witness] = {}
        self._use(space)
        self._begin()

    def _begin(self) -> None:
        self._narrator = self._match.narrator()
        self._story: Story | None = None
        self._do(Job.BEGIN)
        self._run_on()

    def _use(self, space: Workspace) -> None:
        self._space, self._task, self._state = space, space.task, space.named_state
        self._log = space.state["log"]
        self._trial: Rehearsal | None = None

    @property
    def seat(self) -> int | None:
        return None if self._task["seat"] == OVER else int(self._task["seat"])

    def view(self, seat: int) -> View:
        return self._match.view(self._state, seat)

    @property
    def has_secrets(self) -> bool:
        return self._match.table.has_secrets

    def choice(self, laid: Sequence[str] = ()) -> Choice:
        self._trial = self._trial or Rehearsal(self._match.game, self._space)
        return self._match.table.choice(self._state, self._moves(), laid, self._trial.reset())

    def watch(self, people: Collection[int]) -> None:
        found = {seat: self._match.table.witness(seat, people) for seat in people}
        self._witnesses = {seat: witness for seat, witness in found.items() if witness}
        # They have missed the start, which is the same when it is played again.
        self._space.lay_out(self._match.setup)
        self._begin()

    def seen(self, seat: int) -> list[View] | None:
        return self._witnesses[seat].views if seat in self._witnesses else None

    def play_and_tell(self, move: str, seat: int) -> bool:
        before = self._match.table.luck_seen(self._state, seat)
        self.play(move)
        return self._match.table.luck_seen(self._state, seat) != before

    def guide(self) -> Guide:
        return self._match.table.guide()

    def verdict(self) -> Verdict:
        return self._match.table.verdict(self._state, self.story().metrics)

    def reshuffled(self, seat: int, seed: int) -> Position:
        twin, space = copy.copy(self), Workspace(self._match.game)
        space.take_over(self._space)
        twin._use(space)
        twin._narrator, twin._witnesses = copy.deepcopy(self._narrator), {}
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
        for witness in self._witnesses.values():
            witness.follow(self._state, events.view(np.recarray))
