"""Playing points for a number of games, or until their rates are known well enough."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from tuner.core.training import trainings_of
from tuner.runner.pool import Job, Runner
from tuner.runner.tally import Tally, block_size
from tuner.scenario.point import Point
from tuner.studies.estimates import by_games_alone, needs_resampling, per_game
from tuner.studies.metric_kinds import note_surprises

DEFAULT_CAP = 2_000_000
FIRST_ROUND = 500


@dataclass(frozen=True)
class Effort:
    precision: float | None = None
    cap: int = DEFAULT_CAP
    """With a precision, the most games for one point."""

    @property
    def flags(self) -> list[str]:
        if self.precision is None:
            return []
        cap = [] if self.cap == DEFAULT_CAP else ["--games", str(self.cap)]
        return ["--precision", f"{self.precision:g}", *cap]


def _new_tally(
    points: Sequence[Point], games: int, grouped: Collection[str], drawn: Collection[str]
) -> Tally:
    names = [[metric.name for metric in point.metrics] for point in points]
    spread = dict.fromkeys([*drawn, *(q.name for point in points for q in point.quantiles)])
    trainings = max(trainings_of(match) for point in points for match in point.matches)
    resampled = {*needs_resampling(points), *grouped}
    return Tally(names, block_size(games), resampled, spread, trainings)


def measure(
    groups: Sequence[Sequence[Point]],
    runner: Runner,
    effort: Effort | None = None,
    grouped: Collection[str] = (),
    drawn: Collection[str] = (),
) -> list[Tally]:
    """A tally for each group. A group's points play the same games: as many as its first has.

    `grouped` names metrics to resample, besides those that the points' own expressions use.
    `drawn` names those whose distribution is wanted.
    """
    effort = effort or Effort()
    runner.train(point for group in groups for point in group)
    first_round = min(FIRST_ROUND, effort.cap)
    targets = [group[0].games if effort.precision is None else first_round for group in groups]
    tallies = [
        _new_tally(group, games, grouped, drawn)
        for group, games in zip(groups, targets, strict=True)
    ]
    jobs = [
        Job(group, range(0), tally.sums[0].block, tally)
        for group, tally in zip(groups, tallies, strict=True)
    ]
    while True:
        for job, tally, target in zip(jobs, tallies, targets, strict=True):
            job.games = range(tally.games + 1, target + 1)
        waiting = [job for job in jobs if job.games]
        if not waiting:
            for group, tally in zip(groups, tallies, strict=True):
                note_surprises(group, tally, runner.surprises)
            return tallies
        runner.progress.expect(sum(len(job.games) * job.games_each for job in waiting))
        runner.run(waiting)
        if effort.precision is not None:
            targets = [
                min(_games_needed(group, tally, effort.precision), effort.cap)
                for group, tally in zip(groups, tallies, strict=True)
            ]


def widest_margin(points: Sequence[Point], tally: Tally, estimates: Any = per_game) -> float:
    return max(
        (
            estimate.margin
            for point, sums in zip(points, tally.sums, strict=True)
            for metric, estimate in zip(point.metrics, estimates(point, sums).values(), strict=True)
            if metric.unit == "rate" and estimate.n
        ),
        default=0.0,
    )


def _games_needed(points: Sequence[Point], tally: Tally, precision: float) -> int:
    """It depends on the games so far alone, so the run stops at the same game on any machine."""
    margin = widest_margin(points, tally, by_games_alone)
    if margin <= precision:
        return tally.games
    # A margin from few games is rough, so grow by at most eight times before looking again.
    games = tally.games * min((margin / precision) ** 2, 8)
    return math.ceil(games / FIRST_ROUND) * FIRST_ROUND


def shortfall(groups: Sequence[Sequence[Point]], tallies: list[Tally], effort: Effort) -> list[str]:
    if effort.precision is None:
        return []
    worst = max(widest_margin(group, tally) for group, tally in zip(groups, tallies, strict=True))
    if worst <= effort.precision:
        return []
    if all(tally.games < effort.cap for tally in tallies):
        return [
            f"A rate is known to ±{worst:.2g}, not ±{effort.precision:g}. More games would not "
            "help: the rest is how the learner's trainings differ."
        ]
    return [
        f"Stopped at the cap of {effort.cap:,} games with a rate known to ±{worst:.2g}, "
        f"not ±{effort.precision:g}. `--games` raises the cap."
    ]
