"""`fairness`: are the seats fair, and what is each level of a handicap worth?"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from tuner.commands.fairness.result import Fairness
from tuner.commands.request import Request
from tuner.core import contest
from tuner.core.contest import SHARE
from tuner.core.errors import InputError, dotted
from tuner.core.stats import Estimate
from tuner.results.types import PointResult
from tuner.runner.pool import Runner
from tuner.scenario.experiment import Experiment, Observer, games_of
from tuner.scenario.point import Point
from tuner.scenario.scenario import Scenario
from tuner.scenario.vary import axes
from tuner.scenario.vary.axes import Combination
from tuner.scenario.vary.levels import as_equals
from tuner.studies.estimates import point_result
from tuner.studies.examples import examples
from tuner.studies.levels import meanings
from tuner.studies.measuring import measure
from tuner.studies.players import HUMAN_SKILLS
from tuner.studies.study import Study, axis_infos
from tuner.studies.worth import WIN, each_level, is_a_contest, require_contest, wins, worth

SKILL_CHECK_GAMES = 1000
MAX_TABLES = 20_000


@dataclass(frozen=True)
class _Setting:
    """What is played at one point of the sweep."""

    params: dict[str, Any]
    skill: str | float
    equals: Point
    unlike: list[str]
    """The keys in which the players differed, and which were left at their defaults."""
    matrix: list[Experiment[Observer]]
    """One for each level that the others are at."""
    other_skills: dict[str, Experiment[Observer]]
    styles: dict[str, Experiment[Observer]]


class FairnessStudy(Study):
    counts_sole_wins = True

    def __init__(self, scenario: Scenario) -> None:
        require_contest(scenario, "fairness")
        super().__init__("fairness", [scenario], [], scenario.warnings(True, scenario.fairness))
        self._levels = levels = scenario.fairness
        self._count, self._regular = (len(levels.names), levels.regular or 0) if levels else (0, 0)
        tables = self._count**2 * sum(len(c.point.skills) for c in scenario.combinations)
        if tables > MAX_TABLES:
            raise InputError(
                f"these levels, seats and sweep make {tables:,} tables to play, and the limit is "
                f"{MAX_TABLES:,}. Sweep fewer points, or list fewer levels under `fairness`."
            )
        self._settings = [self._setting(each) for each in scenario.combinations]
        played = [
            Combination(each.params, each.matrix[0] if each.matrix else each.equals, ())
            for each in self._settings
        ]
        idle = map(str, axes.without_effect(scenario.axes, played))
        self.warnings = list(dict.fromkeys([*self.warnings, *idle]))
        if levels and all(s.matrix and s.matrix[0].games_each == 1 for s in self._settings):
            cause = "it is overridden, or nothing uses it"
            self.warnings.append(
                f"fairness.{dotted(levels.key)}: varying this has no effect: {cause}."
            )

    def _setting(self, combination: Combination) -> _Setting:
        scenario, levels, base = self.scenario, self._levels, combination.point
        seats = len(contest.wins(base.match.outcomes))
        changes = levels.seating([self._regular] * seats) if levels else []
        document, unlike = as_equals(
            scenario.alone(combination).with_values(changes).document, scenario.game
        )
        table = Scenario(document, scenario.game)
        regulars = table.with_values(changes)
        settings, equals = regulars.settings, regulars.base
        if self._count < 2:
            return _Setting(combination.params, settings.skill, equals, unlike, [], {}, {})
        matrix = [self._rotation(table, seats, n, base.games) for n in range(self._count)]
        others = {}
        if self._checks_skills(combination, table):
            for skill in (skill for skill in HUMAN_SKILLS if skill != settings.skill):
                skilled = table.with_values({("skill",): skill})
                games = min(base.games, SKILL_CHECK_GAMES)
                others[skill] = self._rotation(skilled, seats, self._regular, games)
        # The seats get as many games as a cell of the matrix does.
        equals = replace(equals, games=base.games * seats)
        styles = self._in_styles(combination, table, seats, min(base.games, SKILL_CHECK_GAMES))
        return _Setting(combination.params, settings.skill, equals, unlike, matrix, others, styles)

    def _may_vary(self, key: str, combination: Combination) -> bool:
        """Not if the run does already. Bots in plain Python are too slow for an unasked check."""
        varied = key in combination.params or (self._levels and self._levels.key == (key,))
        return not varied and not self.scenario.cost.slow

    def _in_styles(
        self, combination: Combination, table: Scenario, seats: int, games: int
    ) -> dict[str, Experiment[Observer]]:
        """Empty if style changes nothing here."""
        named = table.game.bots.styles if self._may_vary("style", combination) else {}
        if all(a.same_as(b) for a, b in pairwise(map(table.against, named))):
            return {}
        return {s: self._rotation(table, seats, self._regular, games, s) for s in named}

    def _checks_skills(self, combination: Combination, table: Scenario) -> bool:
        if not self._may_vary("skill", combination):
            return False
        novice, expert = (table.with_values({("skill",): s}).base for s in ("novice", "expert"))
        return not novice.same_as(expert)

    def _rotation(
        self, table: Scenario, seats: int, others: int, games: int, style: str | None = None
    ) -> Experiment[Observer]:
        def seated(levels: Sequence[int]) -> Point:
            assert self._levels
            scenario = table.with_values(self._levels.seating(levels))
            return scenario.against(style) if style else scenario.base

        return each_level(seated, seats, self._count, others, games)

    @property
    def games_in_all(self) -> int:
        each = (
            (one.equals, *one.matrix, *one.other_skills.values(), *one.styles.values())
            for one in self._settings
        )
        return sum(point.games * games_of([point]) for points in each for point in points)

    def play(self, runner: Runner) -> Fairness:
        points = [
            p
            for s in self._settings
            for p in (s.equals, *s.matrix, *s.other_skills.values(), *s.styles.values())
        ]
        tallies = dict(zip(points, measure([[p] for p in points], runner), strict=True))
        levels, names = self._levels, self._levels.names if self._levels else []
        seats = [point_result(s.params, s.equals, tallies[s.equals]) for s in self._settings]
        cells, by_skill, by_style = [], [], []
        for setting in self._settings:
            columns = [wins(column, tallies[column]) for column in setting.matrix]
            shares = [wins(column, tallies[column], "share") for column in setting.matrix]
            cells += [
                _cell(
                    {**setting.params, "level": names[n], "against": names[m]},
                    column[n],
                    shares[m][n],
                )
                for n in range(len(columns))
                for m, column in enumerate(columns)
            ]
            own = {setting.skill: setting.matrix[self._regular]} if columns else {}
            skills = own | setting.other_skills
            by_skill += [
                worth(each, tallies[each], setting.params, skill, len(skills))
                for skill, each in skills.items()
            ]
            for style, each in setting.styles.items():
                found = worth(
                    each, tallies[each], setting.params, setting.skill, len(setting.styles)
                )
                by_style.append(found.model_copy(update={"style": style}))
        first = self._settings[0]
        heading = self.heading([setting.equals for setting in self._settings])
        heading["glossary"] = [WIN] * bool(cells) + heading["glossary"]
        if cells and all(metric.name != SHARE.name for metric in heading["glossary"]):
            heading["glossary"].append(SHARE)
        return Fairness(
            **heading,
            axes=axis_infos(self.scenario.axes, self.scenario.combinations),
            points=cells or seats,
            seats=seats,
            unlike=list(dict.fromkeys(key for s in self._settings for key in s.unlike)),
            key=dotted(levels.key) if levels else None,
            key_title=levels.title if levels else "",
            levels=names,
            regular=self._regular,
            falling=bool(levels and levels.falling),
            worth=by_skill,
            worth_by_style=by_style,
            styles=self.scenario.game.bots.all_styles if by_style else {},
            meanings=meanings(self.scenario, levels),
            examples=examples(first.equals, [], first.equals.games, runner),
        )


def _cell(params: dict[str, Any], win: Estimate, share: Estimate) -> PointResult:
    return PointResult(params=params, games=win.n, metrics={WIN.name: win, SHARE.name: share})


def plan(request: Request) -> Study:
    return FairnessStudy(request.load())


def suits(scenario: Scenario) -> bool:
    return is_a_contest(scenario)
