"""Shares a budget of games among the questions that `explain` asks, and asks them."""

import contextlib
import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tuner.commands.explain import drama, nudges
from tuner.commands.explain.nudges import Setting, Trial
from tuner.commands.explain.result import Drama, Effect, Explained, Nudge, Use
from tuner.commands.request import Request
from tuner.core import contest, stats
from tuner.core.errors import InputError, Mistake, Place, dotted, suggest
from tuner.core.game_features import Diagnosable
from tuner.core.match_features import HasTurns, board_of, elements_of
from tuner.core.setting_types import SKILLS
from tuner.core.stats import Estimate
from tuner.core.views import Element
from tuner.results.types import BySkill, Example, PointResult
from tuner.runner.pool import Runner
from tuner.runner.tally import ABOVE, BELOW, KNOWN, Tally
from tuner.scenario.experiment import Experiment, Observer
from tuner.scenario.model import model_for
from tuner.scenario.point import Point
from tuner.scenario.scenario import Scenario
from tuner.scenario.vary.paths import title_of, value_at
from tuner.studies import diagnosis
from tuner.studies.chances import MARKS, chances
from tuner.studies.estimates import difference, point_result
from tuner.studies.examples import LOOKED_AT, examples
from tuner.studies.measuring import measure
from tuner.studies.players import by_style
from tuner.studies.study import Study
from tuner.studies.worth import each_level, wins

DEFAULT_BUDGET = 2_000_000
MOST_SETTINGS = 200
FEWEST_GAMES = 20
GROUP = 10
"""Nudges that share one replay of the scenario. More would make each task's batches too small."""
MOST_FOR_A_SKILL, MOST_FOR_A_STYLE = 5000, 1000
# Shares of the budget. The nudges get the rest.
AS_WRITTEN, FOR_SKILLS, FOR_DRAMA, FOR_REPLAYS = 0.08, 0.08, 0.27, 0.02


class Explain(Study):
    def __init__(self, scenario: Scenario, metric: str | None, budget: int | None) -> None:
        self.scenario, base = scenario, scenario.base
        self._alone = scenario.alone()
        self._target = _metric(scenario, metric)
        numbers, warnings = nudges.numbers(scenario), scenario.warnings(swept=False)
        if len(numbers) > MOST_SETTINGS:
            warnings.append(f"Only {MOST_SETTINGS} of the {len(numbers):,} numbers are nudged.")
        found = (nudges.nudged(self._alone, *n) for n in numbers[:MOST_SETTINGS])
        self._settings = [replace(s, down=self._fit(s.down), up=self._fit(s.up)) for s in found]
        self._removals = {element: self._without(element) for element in elements_of(base.match)}
        trials = [*(t for s in self._settings for t in (s.down, s.up)), *self._removals.values()]
        points = [trial.point for trial in trials if trial]
        self._groups = [[base, *points[n : n + GROUP]] for n in range(0, len(points), GROUP)]
        self._skills, self._edge = self._at_skills()
        self._dramatic = isinstance(base.match, HasTurns) and len(base.match.outcomes) > 1
        self._share = 1 - AS_WRITTEN - FOR_SKILLS - FOR_REPLAYS - FOR_DRAMA * self._dramatic
        self._budget = self._checked(budget)
        options = ["--metric", self._target, "--budget", str(self._budget)]
        super().__init__("explain", [scenario], options, warnings)

    def _fit(self, trial: Trial | None) -> Trial | None:
        """One seat fewer has no `win_4` to compare."""
        names = [m.name for m in (*trial.point.metrics, *trial.point.summaries)] if trial else []
        return trial if self._target in names else None

    def _without(self, element: Element) -> Trial | None:
        if not element.step:
            return None
        steps = list(value_at(self.scenario.settings, element.path[:-1]))
        del steps[int(element.path[-1])]
        trial = nudges.trial(self._alone, element.path[:-1], steps)
        return trial and replace(trial, to=None)

    def _at_skills(self) -> tuple[dict[str, Point], Experiment[Observer] | None]:
        scenario, found = self.scenario, {}
        for skill in SKILLS:
            # A game may have no bot for some skills.
            with contextlib.suppress(InputError):
                found[skill] = self._alone.with_values({("skill",): skill}).base
        if all(point.same_as(scenario.base) for point in found.values()):
            return {}, None
        seats, own = len(contest.wins(scenario.base.match.outcomes)), scenario.settings.skill
        levels = [*found, own]

        def seated(chosen: Sequence[int]) -> Point:
            changes = [(("players", seat, "skill"), levels[n]) for seat, n in enumerate(chosen)]
            return self._alone.with_values(changes).base

        return found, each_level(seated, seats, len(found), len(found), 1) if seats > 1 else None

    @property
    def _skill_tables(self) -> int:
        return len(self._skills) + (self._edge.games_each if self._edge else 0)

    def _checked(self, budget: int | None) -> int:
        tables = sum(map(len, self._groups))
        shares = (tables / self._share, self._skill_tables / FOR_SKILLS, 1 / AS_WRITTEN)
        least = int(FEWEST_GAMES * max(shares)) + 1
        if budget is None:
            spare = 4 if self.scenario.cost.slow else 100
            return max(min(self.scenario.base.games * (tables + spare), DEFAULT_BUDGET), least)
        if budget < least:
            message = f"this scenario needs at least {least:,} games to be explained."
            raise InputError(Mistake(message, place=Place("--budget")))
        return budget

    @property
    def games_in_all(self) -> int:
        return self._budget

    def play(self, runner: Runner) -> Explained:
        base = replace(self.scenario.base, games=int(AS_WRITTEN * self._budget))
        each = int(self._share * self._budget) // max(sum(map(len, self._groups)), 1)
        few = min(int(FOR_SKILLS * self._budget) // max(self._skill_tables, 1), MOST_FOR_A_SKILL)
        groups = [[replace(point, games=each) for point in group] for group in self._groups]
        skilled = [replace(p, games=few) for p in (*self._skills.values(), self._edge) if p]
        played = [[base], *groups, *([point] for point in skilled)]
        tally, *rest = measure(played, runner)
        as_written = point_result({}, base, tally)
        changes, at_skills = self._changes(groups, rest), rest[len(groups) :]
        curve, curve_games = self._drama(as_written, runner)
        replays, replay_games = self._replays(runner)
        by_skill = [
            PointResult(params={"skill": name}, games=few, metrics=point_result({}, p, t).metrics)
            for (name, p), t in zip(self._skills.items(), at_skills, strict=False)
        ]
        edges = wins(self._edge, at_skills[-1]) if self._edge else []
        effects = [self._effect(setting, changes) for setting in self._settings]
        heading = self.heading([base])
        heading["show"] = list(dict.fromkeys([self._target, *heading["show"]]))
        measured = sum(point.games * point.games_each for group in played for point in group)
        measured += curve_games + replay_games
        # The styles get what the rest has left of the budget.
        heading["styles"] = self.scenario.game.bots.all_styles
        spare = min((self._budget - measured) // max(len(heading["styles"]), 1), MOST_FOR_A_STYLE)
        styled = (
            by_style(self._alone.against, self._alone.game, as_written, spare, runner)
            if spare >= FEWEST_GAMES
            else None
        )
        return Explained(
            by_style=styled,
            diagnosis=diagnosis.causes(self.scenario, as_written, tally.counts[0]),
            design=game.design_noun if isinstance(game := self.scenario.game, Diagnosable) else "",
            **heading,
            axes=[],
            points=[as_written],
            by_skill=BySkill(params={}, points=by_skill) if by_skill else None,
            examples=replays,
            target=self._target,
            games_played=measured + sum(point.games for point in (styled.points if styled else [])),
            games_each=each,
            effects=sorted(
                (effect for effect in effects if effect.nudges), key=_size, reverse=True
            ),
            elements=[self._use(element, tally, changes) for element in self._removals],
            edge=dict(zip(self._skills, edges, strict=False)),
            drama=curve,
            drama_needs=None if curve or not self._dramatic else _needed(as_written),
        )

    def _changes(
        self, groups: list[list[Point]], tallies: list[Tally]
    ) -> dict[Point, tuple[Estimate, int]]:
        z, found = stats.z_for(sum(len(group) - 1 for group in groups)), {}
        for tried, group, tally in zip(self._groups, groups, tallies, strict=False):
            for index, sums in enumerate(tally.differences, 1):
                if nudges.BROKE in tally.counts[index]:
                    continue
                gap = difference({}, group, tally, index)
                change = stats.widened(gap.metrics[self._target], z)
                rates = [metric.name for metric in group[0].metrics if metric.unit == "rate"]
                if self._target in rates and not gap.identical:
                    gained, lost, n = map(int, sums[self._target][[ABOVE, BELOW, KNOWN]])
                    change = stats.paired_rate(gained, lost, n, z)
                found[tried[index]] = change, max(gap.differing.values())
        return found

    def _effect(self, setting: Setting, changes: dict[Point, tuple[Estimate, int]]) -> Effect:
        game, rules = self.scenario.game, self.scenario.settings.rules
        paths = game.design_paths(rules) if isinstance(game, Diagnosable) else ()
        return Effect(
            own=any(setting.path[: len(path)] == path for path in paths),
            path=dotted(setting.path),
            title=title_of(setting.path, model_for(self.scenario.game)),
            value=setting.value,
            down=_nudge(setting.down, changes),
            up=_nudge(setting.up, changes),
        )

    def _use(
        self, element: Element, tally: Tally, changes: dict[Point, tuple[Estimate, int]]
    ) -> Use:
        counts, index = element.counted
        return Use(
            name=element.name,
            text=element.text,
            path=dotted(element.path),
            step=element.step,
            uses=int(tally.counts[0][counts][index]),
            removed=_nudge(self._removals[element], changes),
        )

    def _drama(self, as_written: PointResult, runner: Runner) -> tuple[Drama | None, int]:
        if not self._dramatic:
            return None, 0
        base = self.scenario.base
        usual = np.array([as_written.of(outcome.metric).mean for outcome in base.match.outcomes])
        turns, budget = as_written.of("turns").mean or 0, int(FOR_DRAMA * self._budget)
        return drama.drama(base, usual, turns, budget, runner)

    def _replays(self, runner: Runner) -> tuple[list[Example], int]:
        base, budget = self.scenario.base, int(FOR_REPLAYS * self._budget)
        looked = min(budget // 4, LOOKED_AT)
        if not looked or board_of(base.match) is None:
            return [], 0
        found = examples(base, [*reversed(self.scenario.game.show)], looked, runner)
        endings = min((budget - looked - 4) // (2 * MARKS), drama.MOST_ENDINGS)
        played = looked + len(found)
        for example in found if self._dramatic and endings >= drama.FEWEST else ():
            example.chances = chances(base, example.game, endings, runner)
            played += 1 + endings * (len(example.chances.turns) - 1 if example.chances else 0)
        return found, played


def _needed(as_written: PointResult) -> int:
    return 1000 * math.ceil(1.2 * drama.least(as_written.of("turns").mean or 0) / FOR_DRAMA / 1000)


def _metric(scenario: Scenario, wanted: str | None) -> str:
    names = [metric.name for metric in (*scenario.base.metrics, *scenario.base.summaries)]
    name = (wanted or scenario.show[0]).strip().casefold()
    if name not in names:
        message = f"unknown metric `{wanted}`. {suggest(name, names)}"
        raise InputError(Mistake(message, place=Place("--metric")))
    return name


def _nudge(trial: Trial | None, changes: dict[Point, tuple[Estimate, int]]) -> Nudge | None:
    if trial is None or trial.point not in changes:
        return None
    change, differing = changes[trial.point]
    return Nudge(to=trial.to, change=change, differing=differing)


def _size(effect: Effect) -> tuple[float, bool]:
    return max(abs(nudge.change.mean or 0) for nudge in effect.nudges), not effect.idle


def plan(request: Request) -> Study:
    return Explain(request.load(), request["metric"], request.count("budget"))
