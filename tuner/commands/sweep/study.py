"""Playing every combination of a sweep, and its best setting again on fresh games."""

from dataclasses import replace
from typing import Any

from tuner.commands.request import Request
from tuner.commands.run.study import Measuring
from tuner.commands.sweep.result import Swept
from tuner.core import contest
from tuner.core.game import PLAYER_KEYS
from tuner.results import ranking
from tuner.results.types import PointResult
from tuner.runner.pool import Runner
from tuner.scenario.experiment import mixture
from tuner.scenario.loading import load
from tuner.scenario.scenario import Scenario
from tuner.scenario.vary.axes import Combination
from tuner.studies.estimates import brief, point_result
from tuner.studies.measuring import Effort, measure
from tuner.studies.players import HUMAN_SKILLS
from tuner.studies.study import Study, axis_infos

FRESH_SEED = 0x5EED_F4E5


class Sweep(Measuring):
    def __init__(self, scenario: Scenario, effort: Effort) -> None:
        notes = []
        own_skills = any(seat.skill is not None for seat in scenario.settings.players)
        if not scenario.axes and ("skill",) in scenario.fixed:
            scenario = load(scenario, vary={"skill": [scenario.settings.skill]})
        elif not scenario.axes and (own_skills or not scenario.base.skills):
            notes = ["The scenario varies nothing, so it is played as written. Try `--vary`."]
        elif not scenario.axes:
            scenario = load(scenario, vary={"skill": HUMAN_SKILLS})
            notes = ["The scenario varies nothing, so this sweeps the players' skill."]
        if own_skills and any(axis.name == "skill" for axis in scenario.axes):
            notes = ["At each point every player has the same skill, in place of their own."]
        warnings = scenario.warnings(swept=True) + notes
        super().__init__("sweep", scenario, scenario.combinations, effort, warnings)

    def play(self, runner: Runner) -> Swept:
        results, _ = self._measure(runner)
        axes = axis_infos(self.scenario.axes, self._combinations)
        for axis in axes:
            axis.who_plays = _who_plays(axis.name, self.scenario)
        swept = Swept(**self.heading(self.points), axes=axes, points=results)
        combination_of = {id(r): c for r, c in zip(results, self._combinations, strict=True)}
        top = combination_of[id(swept.top)]
        picked = [combination_of[id(each)] for each in ranking.picked(swept)]
        setting = {axis.name: top.params[axis.name] for axis in axes if not axis.who_plays}
        if ranking.settings_matter(swept):
            swept.best = _again(setting, picked, swept.top.games, runner)
        self._look_closer(swept, top, picked, setting, runner)
        return swept


def _again(
    setting: dict[str, Any], picked: list[Combination], games: int, runner: Runner
) -> PointResult:
    """The best of many was also lucky. Another seed gives it fresh games, and fresh trainings."""
    fresh = [replace(each.point, seed=each.point.seed ^ FRESH_SEED, games=games) for each in picked]
    (tally,) = measure([[point := mixture(fresh)]], runner)
    return brief(point_result({}, point, tally), setting)


def _who_plays(path: str, scenario: Scenario) -> bool:
    """In a contest, to vary one seat's way of playing is to ask which way is best."""
    first, *rest = path.split(".")
    one_seat = first == "players" and rest[1:] in (["skill"], ["style"])
    return first in PLAYER_KEYS or (one_seat and not contest.wins(scenario.base.match.outcomes))


def plan(request: Request) -> Study:
    return Sweep(request.load(), request.effort())
