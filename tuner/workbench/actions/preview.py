"""A scenario's figures at once, and then from more games, until they are those of `run`."""

import time
from collections.abc import Iterator
from dataclasses import replace

from tuner.core.game_features import HasSource
from tuner.core.training import BorrowsLearner
from tuner.results.types import Measured
from tuner.runner.pool import Runner
from tuner.scenario.experiment import games_of
from tuner.scenario.point import Point
from tuner.scenario.scenario import Scenario
from tuner.studies.distributions import worth_drawing
from tuner.studies.estimates import difference, point_result
from tuner.studies.measuring import measure
from tuner.studies.metric_kinds import restate
from tuner.studies.study import Study

FIRST_GAMES, GROWTH = 8, 5
WORTH_SHOWING = 0.02
"""Seconds. After a quicker round, the next comes sooner than a chart could be drawn."""


class Preview(Study):
    """Its first point is the scenario's. A second is the pinned one's, on the same games."""

    def __init__(self, scenario: Scenario, pinned: Scenario | None) -> None:
        super().__init__("run", [scenario], [], scenario.warnings(swept=False))
        self._pinned = [replace(pinned.base, seed=scenario.base.seed)] if pinned else []
        self.pace = 0.0
        """Seconds for a game, in the latest round."""

    def play(self, runner: Runner) -> Measured:
        return self._measured_on(self.scenario.base, self._pinned, runner)

    def rounds(self, runner: Runner) -> Iterator[Measured]:
        """Each plays from the first game again, so the last is exactly a run."""
        point = self.scenario.base
        runner.warm_up(point)
        games = FIRST_GAMES if self.scenario.cost.slow else FIRST_GAMES * GROWTH**2
        while 2 * games <= point.games:
            start = time.perf_counter()
            found = self._measured_on(replace(point, games=games), self._pinned, runner)
            if time.perf_counter() - start > WORTH_SHOWING:
                yield found
            games *= GROWTH
        yield self.play(runner)

    def before_training(self, trained: Point, runner: Runner) -> Measured | None:
        """By the learner of other rules, if these have yet to be learned and it can stand in."""
        point = self.scenario.base
        if not isinstance(match := point.match, BorrowsLearner) or not match.next_stages(
            point.seed
        ):
            return None
        borrowing = match.with_learner_of(trained.match)
        if borrowing.next_stages(point.seed):
            return None
        games = min(point.games, FIRST_GAMES * GROWTH**2)
        return self._measured_on(replace(point, match=borrowing, games=games), [], runner)

    def _measured_on(self, point: Point, pinned: list[Point], runner: Runner) -> Measured:
        points = [*(replace(each, games=point.games) for each in pinned), point]
        start = time.perf_counter()
        (tally,) = measure([points], runner, drawn=worth_drawing(self.scenario) * (not pinned))
        self.pace = (time.perf_counter() - start) / (point.games * games_of(points))
        results = [point_result({}, each, tally, n) for n, each in enumerate(points)]
        found = Measured(**self.heading([point]), axes=[], points=results[::-1])
        found.differences = [difference({}, points, tally, 1)] if pinned else []
        if isinstance(self.scenario.game, HasSource):
            restate(found, runner.surprises)
        return found
