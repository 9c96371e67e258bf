"""`run` and `sweep`: how does this game go, and what changes as its settings change?"""

from dataclasses import replace
from typing import Any

from tuner.core import contest
from tuner.core.game import PLAYER_KEYS
from tuner.results import ranking
from tuner.results.types import Measured, PointResult
from tuner.runner.pool import Runner
from tuner.scenario.blend import blend
from tuner.scenario.loading import load
from tuner.scenario.point import Point
from tuner.scenario.scenario import Scenario
from tuner.scenario.vary.axes import Combination
from tuner.studies.diagnosis import diagnose
from tuner.studies.shared.course import course
from tuner.studies.shared.distributions import worth_drawing
from tuner.studies.shared.estimates import brief, point_result
from tuner.studies.shared.examples import examples
from tuner.studies.shared.levels import in_play
from tuner.studies.shared.measuring import Effort, measure, shortfall
from tuner.studies.shared.players import HUMAN_SKILLS, by_skill, by_style
from tuner.studies.shared.study import Study, axis_infos

SKILL_CHECK_GAMES = 1000
FRESH_SEED = 0x5EED_F4E5


class Sweep(Study):
    def __init__(self, scenario: Scenario, effort: Effort, command: str = "sweep") -> None:
        notes, seats = [], scenario.settings.players
        own_skills = any(seat.skill is not None for seat in seats)
        if command == "sweep" and not scenario.axes and ("skill",) in scenario.fixed:
            scenario = load(scenario, vary={"skill": [scenario.settings.skill]})
        elif command == "sweep" and not scenario.axes and (own_skills or not scenario.base.skills):
            notes = ["The scenario varies nothing, so it is played as written. Try `--vary`."]
        elif command == "sweep" and not scenario.axes:
            scenario = load(scenario, vary={"skill": HUMAN_SKILLS})
            notes = ["The scenario varies nothing, so this sweeps the players' skill."]
        if command == "sweep" and own_skills and any(a.name == "skill" for a in scenario.axes):
            notes = ["At each point every player has the same skill, in place of their own."]
        swept = command == "sweep"
        super().__init__(command, [scenario], effort.flags, scenario.warnings(swept) + notes)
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
        tallies = measure(groups, runner, self._effort, drawn=worth_drawing(self.scenario))
        self.warnings += shortfall(groups, tallies, self._effort)
        results = [
            point_result(each.params, each.point, tally)
            for each, tally in zip(self._combinations, tallies, strict=True)
        ]
        axes = axis_infos(self._axes, self._combinations)
        for axis in axes:
            axis.who_plays = _who_plays(axis.name, self.scenario)
        measured = Measured(**self.heading(self.points), axes=axes, points=results)
        combination_of = {id(r): c for r, c in zip(results, self._combinations, strict=True)}
        top = combination_of[id(measured.top)]
        picked = [combination_of[id(each)] for each in ranking.picked(measured)]
        setting = {axis.name: top.params[axis.name] for axis in axes if not axis.who_plays}
        if ranking.settings_matter(measured):
            measured.best = _again(setting, picked, measured.top.games, runner)
        if "skill" not in top.params:
            measured.by_skill = by_skill(
                self.scenario.alone(top), top.point, measured.top, SKILL_CHECK_GAMES, runner
            )
        if "style" not in top.params:
            tables = [self.scenario.alone(each) for each in picked]
            measured.by_style = by_style(
                lambda style: blend([table.against(style) for table in tables]),
                self.scenario.game,
                measured.top.model_copy(update={"params": setting}),
                -(-SKILL_CHECK_GAMES // len(tables)),
                runner,
            )
        measured.course = course(top.params, top.point, measured.top.games, runner)
        if self.command == "run":
            checked = min(SKILL_CHECK_GAMES, measured.top.games)
            counts = tallies[0].counts[0]
            measured.diagnosis = diagnose(self.scenario, measured.top, counts, checked, runner)
        measured.styles = self.scenario.game.styles.about
        measured.meanings = in_play(
            self.scenario, {p for c in self._combinations for p, _ in c.changes}
        )
        # A game's later headline metrics are the rarer, and so the better to watch.
        measured.examples = examples(
            top.point, self.scenario.game.show[::-1], measured.top.games, runner
        )
        return measured


def _again(
    setting: dict[str, Any], picked: list[Combination], games: int, runner: Runner
) -> PointResult:
    """The best of many was also lucky. Another seed gives it fresh games, and fresh trainings."""
    fresh = [replace(each.point, seed=each.point.seed ^ FRESH_SEED, games=games) for each in picked]
    (tally,) = measure([[point := blend(fresh)]], runner)
    return brief(point_result({}, point, tally), setting)


def _who_plays(path: str, scenario: Scenario) -> bool:
    """In a contest, to vary one seat's way of playing is to ask which way is best."""
    first, *rest = path.split(".")
    one_seat = first == "players" and rest[1:] in (["skill"], ["style"])
    return first in PLAYER_KEYS or (one_seat and not contest.wins(scenario.base.match.outcomes))
