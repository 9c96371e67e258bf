"""The evaluator plays candidates on shared games, keeps to the budget, and ranks them."""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from tuner.commands.tune import trials
from tuner.commands.tune.goal import Goal
from tuner.commands.tune.opponents import Opponents, shares
from tuner.commands.tune.result import Milestone
from tuner.commands.tune.space import Design, Space
from tuner.commands.tune.standings import Candidate, Standing, standings
from tuner.commands.tune.trials import Behaviour
from tuner.core.bots import MIXED
from tuner.core.errors import InputError
from tuner.core.evaluate import Floats
from tuner.core.expressions import Expression
from tuner.core.training import Reseatable
from tuner.runner.pool import Runner
from tuner.runner.workers import Work
from tuner.scenario.point import Point

FIRST_GAME = 2**40
"""The search's games are numbered from here, so games 1 to N of any run are fresh to it."""
BLOCK, PACKED_BLOCK = 1000, 360
"""A packed design's games are cut finer, which costs little and keeps all the cores busy."""
CAUTION = 0.8
"""A score loses this many standard errors, so that a lucky newcomer ranks behind proof."""
PER_CHANGE = 0.02
"""Each change takes this off a score, when the least change is preferred."""
NEAR_ENOUGH = 0.15
"""A score this near to 0 is still inside every target."""


class Evaluator:
    def __init__(self, space: Space, goal: Goal, base: Point, runner: Runner) -> None:
        self.space, self.base, self._runner, tuning = space, base, runner, goal.tuning
        tunes_knobs = any(parameter.path[0] == "knobs" for parameter in tuning.parameters)
        self.tunes_summaries = tunes_knobs and bool(base.summaries)
        self.budget, self.spent = tuning.budget, 0
        self.points = sum(len(each.side_params) for each in tuning.across)
        """Each candidate has a record at this many points."""
        self._aim_at(goal)
        self.strictness = 0
        self._seen: set[int] = set()
        self.leader: Standing | None = None
        self.milestones: list[Milestone] = []
        self._next_game = FIRST_GAME
        runner.progress.expect(tuning.budget)

    def _aim_at(self, goal: Goal) -> None:
        self.goal, self.inputs, tuning = goal, goal.inputs(self.base), goal.tuning
        self.only_compares = not (tuning.targets or tuning.requirements or tuning.every)
        """Luck that all candidates share cannot mislead, as it would about a fixed level."""
        points = [each.point for each in tuning.across]
        # A target is a level at the mixed table, so other opponents could tell it nothing.
        varied = (tuning.objective or tuning.every) and not tuning.matchups
        styled = varied and any(MIXED in point.styles for point in points)
        self._face(Opponents(shares(points), tuple(self.space.game.bots.styles) if styled else ()))

    def _face(self, opponents: Opponents) -> None:
        self.opponents = opponents
        given = self.space, self.inputs, opponents
        self._play = Work(partial(trials.sums, *given))
        self._play_together = Work(partial(trials.sums_together, *given))

    @cached_property
    def games_to_train(self) -> int:
        """A learner practises this many games for one design. It is 0 if no learner plays.

        The designer's own design must have been played already.
        """
        selections = (
            match.selection(point.seed, seat)
            for point in self.space.points(None)
            for match in point.matches
            if isinstance(match, Reseatable)
            for seat in match.skilled_seats
        )
        return max((max(c.games_trained, 1) for c in selections if c.bot.learns), default=0)

    def seat_experts(self, seated: bool) -> bool:
        """Play the points of `across` that have experts, or leave them out for now.

        Returns whether that changes who plays, so that earlier records no longer compare.
        """
        before, points = self.opponents, [each.point for each in self.goal.tuning.across]
        self._face(replace(before, shares=shares(points, seated)))
        return self.opponents != before

    def waive(self, limits: Sequence[Expression]) -> None:
        """Hold no design to these limits. Earlier records may then have other inputs."""
        self.space.tuning = self.goal.tuning.without(limits)
        self._aim_at(Goal(self.space.tuning))

    def train(self, designs: Sequence[Design]) -> None:
        points = []
        for design in designs:
            with contextlib.suppress(InputError):
                points += self.space.points(design)
        self._runner.train(points)

    @property
    def tried(self) -> int:
        return len(self._seen)

    @property
    def left(self) -> int:
        return self.budget - self.spent

    def fresh(self, count: int) -> range:
        """Give the numbers of games that no candidate has played."""
        self._next_game += count
        return range(self._next_game - count, self._next_game)

    def _spend(self, games: int) -> None:
        self.spent += games
        self._runner.progress.advance(games, None)

    def play(self, candidates: Sequence[Candidate], games: range) -> None:
        """Add these games to each one's record. Those beyond the budget are left as they are."""
        affordable = [c for c in candidates if not c.impossible][: self.left // max(len(games), 1)]
        size = PACKED_BLOCK if self.space.tables else BLOCK
        blocks = [games[start : start + size] for start in range(0, len(games), size)]
        tasks = [(candidate, block) for candidate in affordable for block in blocks]
        items = [(each.design, block) for each, block in tasks]
        if self.space.tables:
            found = self._runner.map_together(self._play_together, items)
        else:
            found = self._runner.map([(self._play, item) for item in items])
        shape, played = (self.points, self.opponents.groups, 3, -1), 0
        for (candidate, block), sums in zip(tasks, found, strict=True):
            if not sums.size:
                candidate.impossible = True
                continue
            if candidate.sums is None:
                self._seen.add(hash(repr(candidate.design)))
            sums = sums.reshape(shape)
            candidate.sums = sums if candidate.sums is None else candidate.sums + sums
            candidate.games += len(block)
            played += len(block)
        self._spend(played)

    def heat(
        self, candidates: Sequence[Candidate], games: int, exploring: bool = False
    ) -> list[Candidate]:
        """Play this many fresh games with each candidate, and return them best first."""
        self.play(candidates, self.fresh(games))
        return [each.candidate for each in self.rank(candidates, exploring)]

    def _each(self, work: Callable[[Any], Floats], designs: Sequence[Design], games: range) -> Any:
        self._spend(len(designs) * len(games))
        shared = Work(work)
        return list(self._runner.map([(shared, (design, games)) for design in designs]))

    def watch(self, designs: Sequence[Design], games: range) -> list[Behaviour | None]:
        """Measure how each design plays as the scenario is written, or None if it cannot."""
        found = self._each(partial(trials.behaviour, self.space, self.opponents), designs, games)
        return [trials.as_behaviour(figures) for figures in found]

    def checksums(self, designs: Sequence[Design], games: range) -> list[Floats]:
        """Give each design's checksum at each point. An unplayable design has none."""
        work = partial(trials.checksums, self.space, self.opponents)
        return list(self._each(work, designs, games))

    def _formulas_of(self, candidate: Candidate) -> Point:
        """A summary may use a knob that is being tuned."""
        return self.space.points(candidate.design)[0] if self.tunes_summaries else self.base

    def rank(self, candidates: Sequence[Candidate], exploring: bool = False) -> list[Standing]:
        """Rank the candidates that have played, best first. Equals keep their order."""
        played = [candidate for candidate in candidates if candidate.sums is not None]
        strictness = self.strictness if exploring else None
        alike: dict[str, list[Candidate]] = {}
        for candidate in played:
            if candidate.judged != (candidate.games, strictness, self.goal):
                knobs = repr(self._formulas_of(candidate).knobs) if self.tunes_summaries else ""
                alike.setdefault(knobs, []).append(candidate)
        for group in alike.values():
            for each in standings(group, self.goal, self._formulas_of(group[0]), strictness):
                each.candidate.judged = (each.candidate.games, strictness, self.goal)
                each.candidate.figures = self._with_changes(each)[1:]
        return sorted(
            (Standing(candidate, *candidate.figures) for candidate in played),
            key=lambda each: (each.shortfall, CAUTION * each.error - each.score),
        )

    def _with_changes(self, standing: Standing) -> Standing:
        if not self.goal.tuning.least_change or self.goal.tuning.objective:
            return standing
        cost = PER_CHANGE * self.space.distance(standing.candidate.design)
        return standing._replace(score=standing.score - cost)

    def meets(self, standing: Standing) -> bool:
        """Say whether a design meets the goal, where the least change is preferred."""
        cost = PER_CHANGE * self.space.distance(standing.candidate.design)
        return not standing.shortfall and standing.score + cost > -NEAR_ENOUGH

    def note(self, leader: Standing) -> None:
        """Record the leader, and add it to the chart of progress."""
        self.leader = leader
        if not np.isnan(leader.headline):
            self.milestones.append(Milestone(games=self.spent, value=leader.headline))
