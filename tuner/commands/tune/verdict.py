"""A verdict has one design's figures on fresh games, and whether it meets each condition."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain
from typing import Any

import numpy as np

from tuner.commands.tune.goal import Goal, room
from tuner.commands.tune.result import Check
from tuner.commands.tune.space import Design, Space
from tuner.commands.tune.standings import STYLE_GAMES
from tuner.core.bots import MIXED
from tuner.core.evaluate import Floats
from tuner.core.expressions import Expression
from tuner.core.game import Counts
from tuner.core.stats import RESAMPLES, Estimate
from tuner.results.matchups import Matchups
from tuner.results.types import Expectation, PointResult
from tuner.runner.pool import Runner
from tuner.runner.tally import Sums, Tally
from tuner.scenario.experiment import Experiment, mixture
from tuner.scenario.point import Point
from tuner.scenario.scenario import Scenario
from tuner.scenario.vary.axes import Change
from tuner.scenario.vary.tuning import Target
from tuner.studies.estimates import Means, brief, interval, point_result
from tuner.studies.measuring import measure
from tuner.studies.round_robin import round_robin, who_beats_whom


@dataclass(frozen=True)
class Verdict:
    point: Point
    """This is the mixture of all the points of `across`."""
    result: PointResult
    means: Means
    counts: Counts
    checks: list[Check]
    across: list[PointResult]
    """Each has the targets and requirements as its `expect`, which only their average must meet."""
    room: Floats
    """Its tightest condition holds by this much, first in the games and then in each resample."""
    matchups: list[Matchups]
    """There is one, if the scenario has `matchups` and no `across`."""

    @property
    def met(self) -> bool:
        return all(check.met for check in self.checks)

    def nearer_than(self, other: "Verdict") -> bool:
        """Say whether it is clearly nearer to meeting conditions that the other fails."""
        # The same resamples serve both, which keeps them paired.
        clearly = (self.room > other.room).mean() >= 0.975
        return bool(other.room[0] < 0 and (self.room[0] >= 0 or clearly))


@dataclass(frozen=True)
class _Played:
    point: Point
    tally: Tally
    index: int
    params: dict[str, Any]

    @property
    def sums(self) -> Sums:
        return self.tally.sums[self.index]

    @cached_property
    def result(self) -> PointResult:
        return brief(point_result({}, self.point, self.tally, self.index), self.params)

    @cached_property
    def means(self) -> Means:
        return Means(self.point, self.sums)


def verdict(space: Space, design: Design | None, runner: Runner) -> Verdict:
    tuning, parts = space.tuning, space.points(design)

    point = mixture(parts)
    sides = list(point.parts) if isinstance(point, Experiment) else []
    params = [side for at in tuning.across for side in at.side_params] if sides else []
    table = [round_robin(parts, tuning.matchups)] if tuning.matchups and not tuning.sweep else []
    groups, named = [[point, *sides, *table]], [[{}, *params, *[{}] * len(table)]]
    for at, part in zip(tuning.across, parts, strict=True) if tuning.every else ():
        for style in space.game.bots.styles if MIXED in part.styles else ():
            styled = at.point_from(partial(_against, space.scenario(design), style))
            groups.append([replace(s, games=min(s.games, STYLE_GAMES)) for s in styled.sides])
            named.append([p | {"style": style} for p in at.side_params])
    inputs = {name for group in groups for each in group for name in Goal(tuning).inputs(each)}
    tallies = measure(groups, runner, grouped=inputs)
    (whole, *rest), *by_style = (
        [_Played(each, tally, n, own[n]) for n, each in enumerate(group)]
        for group, tally, own in zip(groups, tallies, named, strict=True)
    )
    each = rest[: len(sides)] or [whole]
    everywhere = [*each, *chain.from_iterable(by_style)]
    checks = _checks(tuning.targets, tuning.requirements, whole)
    checks += (_holds_everywhere(condition, everywhere) for condition in tuning.every)
    usual = [limit.text for limit in tuning.limits]
    checks = [check.model_copy(update={"usual": check.text in usual}) for check in checks]
    across = [_with_checks(space, table) for table in each] if sides else []
    rooms = [_room(tuning.requirements, whole), *(_room(tuning.every, t) for t in everywhere)]
    matchups = [who_beats_whom(each, "", rest[-1].sums) for each in table]
    tightest = np.min(rooms, axis=0)
    return Verdict(
        point, whole.result, whole.means, whole.tally.counts[0], checks, across, tightest, matchups
    )


def _against(scenario: Scenario, style: str, changes: Sequence[Change]) -> Point:
    return scenario.with_values(changes).against(style)


def figure(means: Means, formula: Expression, games: int) -> Estimate:
    named = formula.kind == "name"
    return means.estimates[formula.name] if named else interval(means.of(formula), games)


def _checks(targets: list[Target], requirements: list[Expression], table: _Played) -> list[Check]:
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


def _with_checks(space: Space, table: _Played) -> PointResult:
    tuning = space.tuning
    trees = [*(target.formula for target in tuning.targets), *tuning.requirements]
    checks = zip(trees, _checks(tuning.targets, tuning.requirements, table), strict=True)
    expect = [Expectation(text=c.text, met=c.met, sure=c.sure, uses=t.names()) for t, c in checks]
    return table.result.model_copy(update={"expect": expect})


def _holds_everywhere(condition: Expression, tables: list[_Played]) -> Check:
    judged = [table.means.expectation(condition) for table in tables]
    met = all(each.met for each in judged)
    sure = all(each.sure for each in judged) if met else any(e.sure and not e.met for e in judged)
    worst = min(tables, key=lambda table: _room([condition], table)[0])
    return Check(
        text=condition.text,
        met=met,
        sure=sure,
        uses=condition.names(),
        everywhere=True,
        unknown=any(each.unknown for each in judged),
        worst=worst.result,
    )


def _room(conditions: list[Expression], table: _Played) -> Floats:
    values = np.broadcast_to(room(conditions, table.means.values), table.means.size)
    return np.nan_to_num(values[: 1 + RESAMPLES], nan=-np.inf)
