"""Playing a scenario as it is written. A sweep does the same at each of its points."""

from collections.abc import Sequence
from typing import Any

from tuner.commands.request import Request
from tuner.results.types import Measured, PointResult
from tuner.runner.pool import Runner
from tuner.runner.tally import Tally
from tuner.scenario.experiment import mixture
from tuner.scenario.scenario import Scenario
from tuner.scenario.vary.axes import Combination
from tuner.studies.course import course
from tuner.studies.diagnosis import diagnose
from tuner.studies.distributions import worth_drawing
from tuner.studies.estimates import point_result
from tuner.studies.examples import examples
from tuner.studies.levels import in_play
from tuner.studies.measuring import Effort, measure, shortfall
from tuner.studies.players import HUMAN_SKILLS, by_skill, by_style
from tuner.studies.study import Study

CHECK_GAMES = 1000
"""The most for each check that nobody asked for: at another skill, say."""


class Measuring(Study):
    """A study that plays some combinations of settings, and then looks closer at one."""

    def __init__(
        self,
        command: str,
        scenario: Scenario,
        combinations: Sequence[Combination],
        effort: Effort,
        warnings: list[str],
    ) -> None:
        super().__init__(command, [scenario], effort.flags, warnings)
        self._effort, self._combinations = effort, combinations
        self.points = [each.point for each in combinations]

    @property
    def games_in_all(self) -> int:
        checks = len(self.scenario.game.bots.styles) + len(HUMAN_SKILLS) - 1
        return super().games_in_all + checks * min(self.scenario.base.games, CHECK_GAMES)

    def _measure(self, runner: Runner) -> tuple[list[PointResult], list[Tally]]:
        groups = [[point] for point in self.points]
        tallies = measure(groups, runner, self._effort, drawn=worth_drawing(self.scenario))
        self.warnings += shortfall(groups, tallies, self._effort)
        played = zip(self._combinations, tallies, strict=True)
        return [point_result(each.params, each.point, tally) for each, tally in played], tallies

    def _look_closer(
        self,
        measured: Measured,
        top: Combination,
        picked: Sequence[Combination],
        setting: dict[str, Any],
        runner: Runner,
    ) -> None:
        """Add other skills, other styles and example games at the `top` combination.

        `picked` has the same `setting` for each kind of player.
        """
        runner.progress.stage("Checking with other players")
        result = measured.top
        if "skill" not in top.params:
            alone = self.scenario.alone(top)
            measured.by_skill = by_skill(alone, top.point, result, CHECK_GAMES, runner)
        if "style" not in top.params:
            tables = [self.scenario.alone(each) for each in picked]
            measured.by_style = by_style(
                lambda style: mixture([table.against(style) for table in tables]),
                self.scenario.game,
                result.model_copy(update={"params": setting}),
                -(-CHECK_GAMES // len(tables)),
                runner,
            )
        measured.course = course(top.params, top.point, result.games, runner)
        measured.styles = self.scenario.game.bots.all_styles
        changed = {path for each in self._combinations for path, _ in each.changes}
        measured.meanings = in_play(self.scenario, changed)
        # A game's later headline metrics are the rarer, and so the better to watch.
        measured.examples = examples(top.point, self.scenario.game.show[::-1], result.games, runner)


class Run(Measuring):
    def __init__(self, scenario: Scenario, effort: Effort) -> None:
        as_written = Combination({}, scenario.base, ())
        super().__init__("run", scenario, [as_written], effort, scenario.warnings(swept=False))

    def play(self, runner: Runner) -> Measured:
        (result,), (tally,) = self._measure(runner)
        measured = Measured(**self.heading(self.points), axes=[], points=[result])
        self._look_closer(measured, self._combinations[0], self._combinations, {}, runner)
        checked = min(CHECK_GAMES, result.games)
        measured.diagnosis = diagnose(self.scenario, result, tally.counts[0], checked, runner)
        return measured


def plan(request: Request) -> Study:
    return Run(request.load(), request.effort())
