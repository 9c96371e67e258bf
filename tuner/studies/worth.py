"""What each of some levels is worth to one player, among others who are all at one level."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations, pairwise
from typing import Any

from tuner.core import contest, stats
from tuner.core.errors import InputError, Mistake, Place
from tuner.core.game import Played
from tuner.core.metrics import Metric
from tuner.core.stats import Estimate
from tuner.results.types import Worth
from tuner.runner.tally import KNOWN, SQUARES, TOTAL, Tally
from tuner.scenario.experiment import Batch, Experiment, Observer, experiment
from tuner.scenario.point import Point
from tuner.scenario.rotation import ITS_SHARE, ITS_WINS, Seating, rotate
from tuner.scenario.scenario import Scenario
from tuner.studies.estimates import per_game

WIN = Metric("win", "Wins", "it wins", "share", "The share won by one player, over every seat.")


def is_a_contest(scenario: Scenario) -> bool:
    return len(contest.wins(scenario.base.match.outcomes)) > 1


def require_contest(scenario: Scenario, command: str) -> None:
    if not is_a_contest(scenario):
        message = (
            f"`tuner {command}` needs seats that play to beat each other, "
            f"and this {scenario.game.title} scenario has none."
        )
        raise InputError(Mistake(message, place=Place(scenario.document.place.source)))


def each_level(
    seated: Callable[[Sequence[int]], Point], seats: int, levels: int, others: int, games: int
) -> Experiment[Observer]:
    """Rotate one player through every seat, at each level in turn.

    `seated` makes the point in which each seat has the given level.
    """
    tables: dict[bytes, Point] = {}

    def table(level: int, seating: Seating) -> Point:
        point = seated([level if ours else others for ours in seating])
        return tables.setdefault(point.match.fingerprint, point)

    parts = [rotate(partial(table, level), contest.apart(seats)) for level in range(levels)]
    metrics = [Metric(f"{k} {n}", "", "", "share") for k in ("win", "share") for n in range(levels)]
    for a, b in combinations(range(levels), 2):
        metrics += (Metric(f"{kind} {a} {b}", "", "", "number") for kind in ("step", "moved"))
    return experiment(parts, _observe, metrics, games=games)


def _observe(batch: Batch) -> Played:
    played = [each.columns for each in batch.played]
    columns = {f"win {level}": each[ITS_WINS] for level, each in enumerate(played)}
    columns |= {f"share {level}": each[ITS_SHARE] for level, each in enumerate(played)}
    for a, b in combinations(range(len(played)), 2):
        step = played[b][ITS_WINS] - played[a][ITS_WINS]
        columns |= {f"step {a} {b}": step, f"moved {a} {b}": (step != 0) * 1.0}
    return Played(columns, {})


def wins(point: Experiment[Observer], tally: Tally, kind: str = "win") -> list[Estimate]:
    """Estimate each level's sole wins, or with `share` its draws too."""
    found = per_game(point, tally.sums[0])
    return [found[f"{kind} {level}"] for level in range(len(point.parts))]


def worth(
    point: Experiment[Observer],
    tally: Tally,
    params: dict[str, Any],
    skill: str | float,
    runs: int = 1,
) -> Worth:
    """Estimate the levels and their differences, allowing for there being so many like `runs`."""
    levels = range(len(point.parts))
    steps, pairs = (
        [_change(point, tally, a, b, runs * len(each)) for a, b in each]
        for each in ([*pairwise(levels)], [*combinations(levels, 2)])
    )
    return Worth(params=params, skill=skill, wins=wins(point, tally), steps=steps, pairs=pairs)


def _change(
    point: Experiment[Observer], tally: Tally, a: int, b: int, comparisons: int
) -> Estimate:
    sums = tally.sums[0]
    n, total, squares = sums[f"step {a} {b}"][[KNOWN, TOTAL, SQUARES]].tolist()
    if point.parts[a].same_as(point.parts[b]):
        return Estimate(0.0, 0.0, 0.0, int(n))
    step = stats.paired_mean(int(n), total, squares, int(sums[f"moved {a} {b}"][TOTAL]))
    step = sums.with_trainings(f"step {a} {b}", step)
    return stats.within(stats.widened(step, stats.z_for(comparisons)), -1, 1)
