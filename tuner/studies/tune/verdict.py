"""One design on fresh games: its figures, and whether it meets each target and condition."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from tuner.core.expressions import Expression
from tuner.core.game import MIXED, Counts
from tuner.core.stats import Estimate
from tuner.results.types import Check, Expectation, PointResult
from tuner.runner.pool import Runner
from tuner.scenario.point import Point
from tuner.scenario.vary.tuning import Target
from tuner.studies.shared.estimates import Means, brief, interval, point_result
from tuner.studies.shared.measuring import measure
from tuner.studies.tune.goal import Goal, room
from tuner.studies.tune.space import Design, Space, blend


@dataclass(frozen=True)
class Verdict:
    point: Point
    """Over all the points of `across`."""
    result: PointResult
    means: Means
    counts: Counts
    checks: list[Check]
    across: list[PointResult]
    """Each has the targets and requirements as its `expect`, which only their average must meet."""
    room: Estimate
    """By how much its tightest condition holds."""

    @property
    def met(self) -> bool:
        return all(check.met for check in self.checks)

    def nearer_than(self, other: "Verdict") -> bool:
        """To meeting conditions that the other fails."""
        fails = other.room.mean is None or other.room.mean < 0
        holds = self.room.mean is not None and self.room.mean >= 0
        return fails and (holds or self.room.above(other.room))


@dataclass(frozen=True)
class _Table:
    result: PointResult
    means: Means
    counts: Counts


def verdict(space: Space, design: Design | None, runner: Runner) -> Verdict:
    tuning, parts = space.tuning, space.points(design)

    def played(params: dict[str, Any], point: Point) -> _Table:
        (tally,) = measure([[point]], runner, grouped=Goal(tuning).inputs(point))
        result = brief(point_result({}, point, tally), params)
        return _Table(result, Means(point, tally.sums[0]), tally.counts[0])

    whole = played({}, point := blend(parts))
    pairs = list(zip(tuning.across, parts, strict=True))
    each = [played(at.params, part) for at, part in pairs] if len(parts) > 1 else [whole]
    everywhere = list(each)
    for at, part in pairs if tuning.every else ():
        if MIXED in part.styles:
            table = space.scenario(design).with_values(at.changes)
            styles = space.game.styles.named
            everywhere += (played({**at.params, "style": s}, table.against(s)) for s in styles)
    checks = _checks(tuning.targets, tuning.requirements, whole)
    checks += (_holds_everywhere(condition, everywhere) for condition in tuning.every)
    across = [_with_checks(space, table) for table in each] if len(parts) > 1 else []
    rooms = [_room(tuning.requirements, whole), *(_room(tuning.every, t) for t in everywhere)]
    return Verdict(
        point, whole.result, whole.means, whole.counts, checks, across, min(rooms, key=_mean)
    )


def figure(means: Means, formula: Expression, games: int) -> Estimate:
    named = formula.kind == "name"
    return means.estimates[formula.name] if named else interval(means.of(formula), games)


def _checks(targets: list[Target], requirements: list[Expression], table: _Table) -> list[Check]:
    checks, means = [], table.means
    for target in targets:
        values = means.of(target.formula)
        inside = (target.low - 1e-12 <= values) & (values <= target.high + 1e-12)
        checks.append(
            Check(
                text=target.formula.text,
                name=target.formula.name,
                wanted=(target.low, target.high),
                met=bool(inside[0]),
                sure=means.is_sure(inside),
                after=figure(means, target.formula, table.result.games),
            )
        )
    return [*checks, *(Check(**dict(means.expectation(each))) for each in requirements)]


def _with_checks(space: Space, table: _Table) -> PointResult:
    tuning = space.tuning
    trees = [*(target.formula for target in tuning.targets), *tuning.requirements]
    checks = zip(trees, _checks(tuning.targets, tuning.requirements, table), strict=True)
    expect = [Expectation(text=c.text, met=c.met, sure=c.sure, uses=t.names()) for t, c in checks]
    return table.result.model_copy(update={"expect": expect})


def _holds_everywhere(condition: Expression, tables: list[_Table]) -> Check:
    judged = [table.means.expectation(condition) for table in tables]
    met = all(each.met for each in judged)
    sure = all(each.sure for each in judged) if met else any(e.sure and not e.met for e in judged)
    worst = min(tables, key=lambda table: _mean(_room([condition], table)))
    return Check(
        text=condition.text,
        met=met,
        sure=sure,
        uses=condition.names(),
        everywhere=True,
        worst=worst.result,
    )


def _room(conditions: list[Expression], table: _Table) -> Estimate:
    values = np.broadcast_to(room(conditions, table.means.values), table.means.size)
    found = interval(np.minimum(values, 1e9), table.result.games)
    return replace(found, mean=None) if np.isnan(values[0]) else found


def _mean(estimate: Estimate) -> float:
    return -np.inf if estimate.mean is None else estimate.mean
