"""`run` and `sweep`: how does this game go, and what changes as its settings change?"""

from dataclasses import replace
from typing import Any

from tuner.core.values import SKILLS
from tuner.results.types import AxisInfo, BySkill, Measured, PointResult
from tuner.runner.pool import Runner
from tuner.scenario.axes import Combination
from tuner.scenario.loading import Scenario, load
from tuner.scenario.point import Point
from tuner.studies.estimates import point_result
from tuner.studies.measuring import Effort, measure, shortfall
from tuner.studies.study import Study

HUMAN_SKILLS = [name for name in SKILLS if name != "random"]
SKILL_CHECK_GAMES = 1000


class Sweep(Study):
    def __init__(self, scenario: Scenario, effort: Effort, command: str = "sweep") -> None:
        notes = []
        if command == "sweep" and not scenario.axes:
            scenario = load(scenario, vary={"skill": HUMAN_SKILLS})
            notes = ["The scenario varies nothing, so this sweeps the players' skill."]
        swept = command == "sweep"
        super().__init__(command, [scenario], effort.flags, notes + scenario.warnings(swept))
        self._effort = effort
        self._axes = scenario.axes if swept else []
        self._combinations = (
            scenario.combinations if swept else [Combination({}, scenario.base, ())]
        )

    @property
    def points(self) -> list[Point]:
        return [each.point for each in self._combinations]

    def play(self, runner: Runner) -> Measured:
        groups = [[point] for point in self.points]
        tallies = measure(groups, runner, self._effort)
        self.warnings += shortfall(groups, tallies, self._effort)
        results = [
            point_result(each.params, each.point, tally)
            for each, tally in zip(self._combinations, tallies, strict=True)
        ]
        axes = [
            AxisInfo(name=axis.name, title=axis.title, values=_values(axis.name, results))
            for axis in self._axes
        ]
        measured = Measured(**self.heading(self.points), axes=axes, points=results)
        measured.by_skill = self._by_skill(results.index(measured.best), results, runner)
        return measured

    def _by_skill(self, index: int, results: list[PointResult], runner: Runner) -> BySkill | None:
        """Every figure is a statement about bots, so show how far the headline depends on them."""
        chosen, measured = self._combinations[index], results[index]
        if "skill" in chosen.params:
            return None
        games = min(measured.games, SKILL_CHECK_GAMES)
        points = [self.scenario.at_skill(chosen, skill) for skill in HUMAN_SKILLS]
        if all(point.same_as(points[0]) for point in points):
            return None
        found = []
        for skill, point in zip(HUMAN_SKILLS, points, strict=True):
            metrics, played = measured.metrics, measured.games
            if not point.same_as(chosen.point):
                tally = measure([[replace(point, games=games)]], runner)[0]
                metrics, played = point_result({}, point, tally).metrics, games
            found.append(PointResult(params={"skill": skill}, games=played, metrics=metrics))
        return BySkill(params=chosen.params, points=found)


def _values(name: str, results: list[PointResult]) -> list[Any]:
    return list({repr(point.params[name]): point.params[name] for point in results}.values())
