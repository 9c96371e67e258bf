"""`compare`: is this variant really different, and by how much?"""

from collections.abc import Sequence
from pathlib import Path

from tuner.commands.request import Request
from tuner.core import contest
from tuner.core.errors import InputError
from tuner.core.game_features import HasSource
from tuner.results.matchups import Matchups
from tuner.results.types import AxisInfo, BySkill, Measured
from tuner.runner.pool import Runner
from tuner.scenario.experiment import Experiment
from tuner.scenario.loading import load
from tuner.scenario.point import Point
from tuner.scenario.scenario import Scenario
from tuner.scenario.vary.levels import Levels
from tuner.studies.estimates import difference, point_result
from tuner.studies.measuring import Effort, measure, shortfall
from tuner.studies.players import against
from tuner.studies.round_robin import LEAN, RoundRobin, among_equals, who_beats_whom
from tuner.studies.study import Study

MAX_SCENARIOS = 20
STYLE_CHECK_GAMES = 1000


class Compare(Study):
    def __init__(self, scenarios: Sequence[Scenario], effort: Effort) -> None:
        if not 2 <= len(scenarios) <= MAX_SCENARIOS:
            raise InputError(f"compare takes 2 to {MAX_SCENARIOS} scenarios, got {len(scenarios)}.")
        first, notes = scenarios[0], []
        shared = {"games": first.settings.games, "seed": first.settings.seed}
        for other in scenarios[1:]:
            # Two files may well be two versions of one game.
            if other.game.name != first.game.name and not (
                isinstance(other.game, HasSource) and isinstance(first.game, HasSource)
            ):
                raise InputError(
                    f"only scenarios of one game can be compared, but `{first.name}` is "
                    f"{first.game.name} and `{other.name}` is {other.game.name}."
                )
            if (other.settings.games, other.settings.seed) != tuple(shared.values()):
                notes.append(
                    f"To pair the games, all use those of `{first.name}`: "
                    f"{shared['games']:,} with seed {shared['seed']}."
                )
        self._labels = _labels(scenarios)
        named = zip(scenarios, self._labels, strict=True)
        scenarios = [load(scenario, {**shared, "name": label}) for scenario, label in named]
        notes += (warning for scenario in scenarios for warning in scenario.warnings(swept=False))
        super().__init__("compare", scenarios, effort.flags, notes)
        self.name = " vs. ".join(self._labels)
        self.points: list[Point] = [scenario.base for scenario in scenarios]
        self._scenarios, self._effort = scenarios, effort
        kinds = [{(m.name, m.each_game) for m in (*p.metrics, *p.summaries)} for p in self.points]
        shared_names = sorted(name for name, _ in set.intersection(*kinds))
        if not shared_names:
            raise InputError("these games have no metric in common.")
        own, games = (
            [n for n in names if n in shared_names] for names in (first.show, first.game.show)
        )
        self._show = own or games or shared_names[:3]
        self._round_robins = self._whole_tables()

    def _whole_tables(self) -> list[Experiment[RoundRobin]]:
        """Where a version names entrants that should be evenly matched, all versions seat them."""
        levels = next(filter(None, map(_entrants, self._scenarios)), None)
        if levels is None or any(len(contest.wins(p.match.outcomes)) < 2 for p in self.points):
            return []
        try:
            return [among_equals(scenario, levels)[0] for scenario in self._scenarios]
        except InputError as error:
            self.warnings.append(f"The versions' matchups cannot be compared: {error}")
            return []

    def _matchups(self, runner: Runner) -> list[Matchups]:
        if not (points := list[Point](self._round_robins)):
            return []
        (tally,) = measure([points], runner)
        named = zip(self._round_robins, self._labels, tally.sums, strict=True)
        tables = [who_beats_whom(each, label, sums) for each, label, sums in named]
        for index, table in enumerate(tables[1:], 1):
            table.change = difference({}, points, tally, index).metrics[LEAN]
        return tables

    @property
    def games_in_all(self) -> int:
        each = min(self.scenario.base.games, STYLE_CHECK_GAMES)
        return super().games_in_all + len(self.points) * len(self.scenario.game.bots.styles) * each

    def play(self, runner: Runner) -> Measured:
        tallies = measure([self.points], runner, self._effort)
        self.warnings += shortfall([self.points], tallies, self._effort)
        params = [{"scenario": label} for label in self._labels]
        indexes = range(len(self.points))
        heading = self.heading(self.points)
        heading.update(
            about=None, sheet=None, show=self._show, styles=self.scenario.game.bots.all_styles
        )
        named = self.scenario.game.bots.styles
        styled = [
            each.model_copy(update={"params": {**params[i], **each.params}})
            for i, scenario in enumerate(self._scenarios)
            for each in against(
                scenario.against, named, min(tallies[0].games, STYLE_CHECK_GAMES), runner
            )
        ]
        return Measured(
            **heading,
            axes=[AxisInfo(name="scenario", title="Scenario", values=self._labels)],
            points=[point_result(params[i], self.points[i], tallies[0], i) for i in indexes],
            matchups=self._matchups(runner),
            by_style=BySkill(params={}, points=styled) if styled else None,
            differences=[difference(params[i], self.points, tallies[0], i) for i in indexes[1:]],
        )


def _entrants(scenario: Scenario) -> Levels | None:
    """Numbered levels are handicaps, and skills are not meant to be even either."""
    if scenario.tuning and scenario.tuning.matchups:
        return scenario.tuning.matchups
    levels = scenario.fairness if scenario.settings.fairness else None
    named = levels and all(isinstance(name, str) for name in levels.names)
    return levels if levels and named and levels.names[1:] and levels.key != ("skill",) else None


def _labels(scenarios: Sequence[Scenario]) -> list[str]:
    """Names, or file names where a variant has inherited its name, or else numbers."""
    names = [scenario.name for scenario in scenarios]
    files = [Path(scenario.document.place.source).stem for scenario in scenarios]
    for labels in (names, files):
        if len(set(labels)) == len(labels):
            return labels
    return [f"{name[:400]} ({number})" for number, name in enumerate(names, 1)]


def plan(request: Request) -> Study:
    return Compare([request.load(each) for each in request["scenarios"] or ()], request.effort())
