"""Runs the search, then measures its winner and the starting point on games that it never saw."""

from typing import Any

import numpy as np

from tuner.core.errors import InputError, Mistake, Place
from tuner.core.evaluate import Floats
from tuner.core.expressions import Expression
from tuner.core.stats import Estimate
from tuner.results.types import Aim, AxisInfo, Change, Check, PointResult, Tuned
from tuner.runner.pool import Runner
from tuner.runner.tally import Tally
from tuner.scenario.point import Point
from tuner.scenario.scenario import Scenario
from tuner.scenario.text.yaml_nodes import Text
from tuner.scenario.vary import axes
from tuner.studies.shared.estimates import Means, difference, interval, paired_change, point_result
from tuner.studies.shared.examples import examples
from tuner.studies.shared.measuring import measure
from tuner.studies.shared.skills import by_skill
from tuner.studies.shared.study import Study
from tuner.studies.tune.goal import Goal
from tuner.studies.tune.judge import Judge
from tuner.studies.tune.search import Found, search
from tuner.studies.tune.space import Design, Space, blend

RIVALS_CHECKED = 6
SKILL_CHECK_GAMES = 3000
SIDES = ["Before", "After"]


class Tune(Study):
    def __init__(self, scenario: Scenario) -> None:
        if scenario.tuning is None:
            message = (
                "this key is required, with `vary` and one of `maximize`, `minimize` or `target`."
            )
            raise InputError(Mistake(message, ("tune",), Place(scenario.document.place.source)))
        self._tuning, self._goal = scenario.tuning, Goal(scenario.tuning)
        self._space = Space(scenario)
        idle = axes.without_effect(self._tuning.across_axes, self._tuning.across)
        warnings = [*scenario.warnings(swept=False), *map(str, idle), *self._idle_dials()]
        super().__init__("tune", [scenario], [], warnings)

    def _idle_dials(self) -> list[str]:
        idle = []
        for index, dial in enumerate(self._tuning.dials):
            start, samples = self._space.start, dial.variation.samples()[:8]
            try:
                points = [
                    self._space.points((*start[:index], v, *start[index + 1 :])) for v in samples
                ]
            except InputError:
                continue
            if len(set(map(repr, samples))) > 1 and all(p[0].same_as(points[0][0]) for p in points):
                idle.append(f"{dial.name}: varying this has no effect on the scenario as written.")
        return idle

    def play(self, runner: Runner) -> Tuned:
        base = self.scenario.base
        runner.warm_up(base)
        judge = Judge(self._space, self._goal, base, runner)
        found = search(judge, base.seed)
        runner.progress.expect(judge.games_played - self._tuning.budget)

        parts = self._space.points(found.winner)
        pair = [blend(self._space.points(None)), blend(parts)]
        tally = self._fresh(pair, runner)
        before, after = (point_result({"scenario": SIDES[i]}, pair[i], tally, i) for i in (0, 1))
        gain = self._gain(pair, tally, 1)
        aims = Means(pair[0], tally.sums[0]), Means(pair[1], tally.sums[1])
        checks = self._checks(*aims, tally.games)
        tuned = self._tuned_scenario(found.winner)
        winner = self._space.scenario(found.winner)
        heading = self.heading([*parts, base])
        heading.update(show=self._shown(), sheet=tuned.base.match.sheet())
        return Tuned(
            **heading,
            axes=[AxisInfo(name="scenario", title="Scenario", values=SIDES)],
            points=[before, after],
            differences=[difference({"scenario": SIDES[1]}, pair, tally, 1)],
            baseline=_brief(before, self._space.params(self._space.own)),
            best=_brief(after, self._space.params(found.winner)),
            improved=gain.low is not None and gain.low > 0,
            met=all(check.met for check in checks),
            games_played=judge.games_played,
            designs_tried=judge.tried,
            exhaustive=found.exhaustive,
            gain=gain,
            aim=self._aim(*aims, tally.games),
            checks=checks,
            changes=self._changes(found.winner),
            ties=self._ties(found, pair[1], runner),
            across=self._across(parts, runner),
            by_skill=by_skill(winner, pair[1], after, SKILL_CHECK_GAMES, runner),
            progress=judge.milestones,
            tuned=tuned.resolved(),
            examples=examples(parts[0], self._wanted(), tally.games),
        )

    def _fresh(self, points: list[Point], runner: Runner) -> Tally:
        inputs = {name for point in points for name in self._goal.inputs(point)}
        return measure([points], runner, grouped=inputs)[0]

    def _gain(self, points: list[Point], tally: Tally, index: int) -> Estimate:
        def score(means: Means) -> Floats:
            return np.broadcast_to(self._goal.score(means.values), means.size)

        return paired_change(points, tally, index, score, self._goal.inputs(points[index]))

    def _shown(self) -> list[str]:
        """The goal's own metrics lead."""
        names = [name for formula in self._goal.formulas for name in formula.names()]
        return list(dict.fromkeys([*names, *self.scenario.show]))

    def _wanted(self) -> list[str]:
        raised = self._tuning.objective if self._tuning.sign > 0 else None
        return [*(raised.names() if raised else []), *reversed(self.scenario.game.show)]

    def _aim(self, before: Means, after: Means, games: int) -> Aim:
        tuning, formula = self._tuning, self._goal.headline
        kind = ("maximize" if tuning.sign > 0 else "minimize") if tuning.objective else "target"
        values = [_estimate(means, formula, games) for means in (before, after)]
        return Aim(
            kind=kind, text=formula.text, name=formula.name, before=values[0], after=values[1]
        )

    def _checks(self, before: Means, after: Means, games: int) -> list[Check]:
        checks = []
        for target in self._tuning.targets:
            values = after.of(target.formula)
            inside = (target.low - 1e-12 <= values) & (values <= target.high + 1e-12)
            checks.append(
                Check(
                    text=target.formula.text,
                    name=target.formula.name,
                    wanted=(target.low, target.high),
                    met=bool(inside[0]),
                    sure=after.is_sure(inside),
                    before=_estimate(before, target.formula, games),
                    after=_estimate(after, target.formula, games),
                )
            )
        for requirement in self._tuning.requirements:
            judged = after.expectation(requirement)
            checks.append(
                Check(text=judged.text, met=judged.met, sure=judged.sure, uses=judged.uses)
            )
        return checks

    def _changes(self, winner: Design) -> list[Change]:
        return [
            Change(path=dial.name, title=dial.title, before=dial.own, after=value)
            for dial, value in zip(self._tuning.dials, winner, strict=True)
        ]

    def _ties(self, found: Found, best: Point, runner: Runner) -> list[PointResult]:
        """Runners-up that fresh games cannot tell from the winner.

        Evolution's are near copies of a program or a grid, which would tell a designer nothing.
        """
        if not found.exhaustive and not self._space.plain:
            return []
        rivals = found.rivals[:RIVALS_CHECKED]
        points = [best, *(blend(self._space.points(design)) for design in rivals)]
        tally, tied = self._fresh(points, runner), []
        for index, design in enumerate(rivals, 1):
            gap = self._gain(points, tally, index)
            means = Means(points[index], tally.sums[index])
            allowed = all(means.expectation(each).met for each in self._tuning.requirements)
            if allowed and gap.high is not None and gap.high >= 0:
                params = self._space.params(design)
                tied.append(PointResult(params=params, games=tally.games, metrics=means.estimates))
        return tied

    def _across(self, parts: list[Point], runner: Runner) -> list[PointResult]:
        if len(parts) == 1:
            return []
        measured = zip(
            self._tuning.across, parts, measure([[p] for p in parts], runner), strict=True
        )
        return [_brief(point_result({}, p, tally), each.params) for each, p, tally in measured]

    def _tuned_scenario(self, winner: Design) -> Scenario:
        """A plain scenario. Its sweep, if any, is the points of `across`."""
        document = self._space.scenario(winner).document.without("about")
        for key in ("fairness", "season"):
            if (section := self.scenario.document.find(key)) is not None:
                document = document.with_entry(key, section)
        document = document.with_entry("name", Text(f"{self.name[:400]}, tuned", document.place))
        if self._tuning.sweep:
            document = document.with_entry("sweep", self._tuning.sweep)
        return Scenario(document, self.scenario.game).checked()


def _estimate(means: Means, formula: Expression, games: int) -> Estimate:
    return (
        means.estimates[formula.name]
        if formula.kind == "name"
        else interval(means.of(formula), games)
    )


def _brief(result: PointResult, params: dict[str, Any]) -> PointResult:
    return PointResult(
        params=params, games=result.games, metrics=result.metrics, skills=result.skills
    )
