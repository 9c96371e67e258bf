"""`run` and `sweep`: how does this game go, and what changes as its settings change?"""

from tuner.results.types import Measured
from tuner.runner.pool import Runner
from tuner.scenario.loading import load
from tuner.scenario.point import Point
from tuner.scenario.scenario import Scenario
from tuner.scenario.vary.axes import Combination
from tuner.studies.shared.estimates import point_result
from tuner.studies.shared.examples import examples
from tuner.studies.shared.measuring import Effort, measure, shortfall
from tuner.studies.shared.skills import HUMAN_SKILLS, by_skill
from tuner.studies.shared.study import Study, axis_infos

SKILL_CHECK_GAMES = 1000


class Sweep(Study):
    def __init__(self, scenario: Scenario, effort: Effort, command: str = "sweep") -> None:
        notes = []
        if command == "sweep" and not scenario.axes and ("skill",) in scenario.fixed:
            scenario = load(scenario, vary={"skill": [scenario.settings.skill]})
        elif command == "sweep" and not scenario.axes and not scenario.base.skills:
            notes = ["The scenario varies nothing. Give it a `sweep`, or use `--vary`."]
        elif command == "sweep" and not scenario.axes:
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
        axes = axis_infos(self._axes, self._combinations)
        measured = Measured(**self.heading(self.points), axes=axes, points=results)
        top = self._combinations[results.index(measured.top)]
        if "skill" not in top.params:
            measured.by_skill = by_skill(
                self.scenario.alone(top), top.point, measured.top, SKILL_CHECK_GAMES, runner
            )
        # A game's later headline metrics are the rarer, and so the better to watch.
        measured.examples = examples(top.point, self.scenario.game.show[::-1], measured.top.games)
        return measured
