"""The study searches, and then measures the winner and the starting point on fresh games."""

import math
from dataclasses import replace
from itertools import chain
from random import Random
from typing import Any

import numpy as np

from tuner.commands.request import Request
from tuner.commands.tune import strangers
from tuner.commands.tune.evaluator import Evaluator
from tuner.commands.tune.goal import Goal
from tuner.commands.tune.limits import beyond_reach
from tuner.commands.tune.result import Aim, Alternative, Change, Tuned
from tuner.commands.tune.search import Found, search
from tuner.commands.tune.space import Design, Space
from tuner.commands.tune.standings import STYLE_GAMES
from tuner.commands.tune.verdict import Verdict, figure, verdict
from tuner.core.bots import MIXED
from tuner.core.errors import InputError, Mistake, Place, listed
from tuner.core.evaluate import Floats
from tuner.core.match_features import HasElements, card_sheets_of, sheet_of
from tuner.core.stats import Estimate
from tuner.results.types import AxisInfo, BySkill, PointResult
from tuner.runner.pool import Runner
from tuner.runner.tally import Tally
from tuner.scenario.experiment import mixture
from tuner.scenario.point import Point
from tuner.scenario.scenario import Scenario
from tuner.scenario.text.yaml_nodes import Text
from tuner.studies.estimates import Means, brief, difference, paired_change, point_result
from tuner.studies.examples import examples
from tuner.studies.left_out import seats_left_out
from tuner.studies.levels import in_play
from tuner.studies.measuring import measure
from tuner.studies.players import HUMAN_SKILLS, at_skill, by_skill, by_style
from tuner.studies.study import Study

RIVALS_CHECKED = 6
QUICK_BUDGET = 5000
"""The least that a quick search is cut down to."""
CHECKS = 20
"""About how many times the fresh games are played, in all the checks of the winner."""
SKILL_CHECK_GAMES, FEWEST_GAMES = 3000, 100
SIDES = ["Before", "After"]


class Tune(Study):
    def __init__(self, scenario: Scenario) -> None:
        scenario = scenario.for_tuning()
        if scenario.tuning is None:
            message = (
                "this key is required, with `vary` and one of `maximize`, `minimize` or `target`."
            )
            raise InputError(Mistake(message, ("tune",), Place(scenario.document.place.source)))
        self._tuning, self._goal = scenario.tuning, Goal(scenario.tuning)
        self._space = Space(scenario)
        idle = self._tuning.idle
        warnings = [
            *scenario.warnings(swept=False),
            *map(str, idle),
            *self._idle_parameters(scenario),
        ]
        warnings += (
            f"{parameter.name}: nobody can choose their players. To suit several, use `across`."
            for parameter in self._tuning.parameters
            if parameter.path in (("skill",), ("style",))
        )
        warnings += seats_left_out(scenario, self._goal.inputs(scenario.base))
        super().__init__("tune", [scenario], [], warnings)

    def _idle_parameters(self, scenario: Scenario) -> list[str]:
        """Warn of each parameter that changes nothing. A game in Python cannot say, unplayed."""
        idle, first = [], self._tuning.across[0].changes
        for index, parameter in enumerate([] if scenario.cost.slow else self._tuning.parameters):
            start, samples = self._space.start, parameter.variation.samples()[:8]
            try:
                points = [
                    self._space.point(self._space.with_value(start, index, v), first)
                    for v in samples
                ]
            except InputError:
                continue
            if len(set(map(repr, samples))) > 1 and all(p.same_as(points[0]) for p in points):
                idle.append(
                    f"{parameter.name}: varying this has no effect on the scenario as written."
                )
        return idle

    @property
    def games_in_all(self) -> int:
        tables = len(self._tuning.across)
        return self._tuning.budget + CHECKS * tables * self.scenario.base.games

    @property
    def quick(self) -> dict[str, int]:
        """The fresh games stay, so that the winner's figures are those of a run."""
        budget = self._tuning.budget
        # The usual budget is far more than a game in Python can play in a short wait.
        most = 2 * QUICK_BUDGET if self.scenario.cost.slow else budget
        return {"budget": min(max(budget // 10, QUICK_BUDGET), budget, most)}

    def play(self, runner: Runner) -> Tuned:
        base, space = self.scenario.base, self._space
        runner.warm_up(base)
        runner.progress.stage("Measuring your design")
        own = verdict(space, None, runner)
        runner.progress.stage("Searching")
        evaluator = Evaluator(space, self._goal, self._judged(), runner)
        if self._waived_limits(evaluator, own):
            own = verdict(space, None, runner)
        tuning, found = self._tuning, Found(space.own, [], [], False)
        # A design that already meets its goal is left alone.
        if tuning.objective or not own.met or tuning.designs > 1:
            found = search(evaluator, base.seed)
        runner.progress.expect(evaluator.spent - tuning.budget)
        runner.progress.stage("Checking the best design on fresh games")

        best, passed_over = verdict(space, found.winner, runner), None
        tally = self._fresh([own.point, best.point], runner)
        gain = self._gain([own.point, best.point], tally, 1)
        improved = gain.low is not None and gain.low > 0
        if not tuning.objective:
            improved = not own.met and (improved or best.met or best.nearer_than(own))
        if found.winner != space.own and not (improved or best.nearer_than(own)):
            passed_over = figure(best.means, self._goal.headline, tally.games)
            found = replace(found, winner=space.own, smallest_change=None, most_changes=0)
            best = own
            self.warnings += (
                f"{parameter.name}: your own value stays, though it is not one that `vary` allows."
                for parameter in tuning.parameters
                if parameter.meant is not None and parameter.variation.start != parameter.meant
            )
            tally = self._fresh([own.point, own.point], runner)
            gain = self._gain([own.point, own.point], tally, 1)

        pair, winner = [own.point, best.point], space.scenario(found.winner)
        before, after = (point_result({"scenario": SIDES[i]}, pair[i], tally, i) for i in (0, 1))
        tuned, parts = self._tuned_scenario(found.winner), space.points(found.winner)
        heading = self.heading([*parts, base])
        heading.update(show=self._shown(), sheet=sheet_of(tuned.base.match))
        return Tuned(
            **heading,
            styles=self.scenario.game.bots.all_styles,
            meanings=in_play(self.scenario, [each.path for each in self._tuning.parameters]),
            axes=[AxisInfo(name="scenario", title="Scenario", values=SIDES)],
            points=[before, after],
            differences=[difference({"scenario": SIDES[1]}, pair, tally, 1)],
            baseline=brief(before, space.params(space.own)),
            best=brief(after, space.params(found.winner)),
            improved=improved,
            met=best.met,
            games_played=evaluator.spent,
            designs_tried=evaluator.tried,
            exhaustive=found.exhaustive,
            gain=gain,
            passed_over=passed_over,
            aim=self._aim(own.means, best.means, tally.games),
            checks=[
                check.model_copy(update={"before": was.after})
                for check, was in zip(best.checks, own.checks, strict=True)
            ],
            changes=self._changes(found.winner),
            ties=self._ties(found, best.point, runner),
            across=best.across,
            **self._other_players(winner, best, after, runner),
            matchups=[
                table.model_copy(update={"name": side})
                for side, each in zip(SIDES, (own, best), strict=True)
                for table in each.matchups
            ],
            designs=self._designs(found, best, runner),
            most_changes=found.most_changes,
            designs_asked=tuning.designs,
            progress=evaluator.milestones,
            tuned=tuned.resolved(),
            card_sheets={
                key: rows
                for key, rows in card_sheets_of(tuned.base.match).items()
                if rows != card_sheets_of(base.match)[key]
            },
            examples=examples(
                space.point(found.winner, tuning.across[0].changes),
                self._wanted(),
                tally.games,
                runner,
            ),
        )

    def _waived_limits(self, evaluator: Evaluator, own: Verdict) -> bool:
        """Free the search of each usual limit that nothing under `vary` can keep, if any."""
        if own.met or not self._tuning.limits:
            return False
        if waived := beyond_reach(evaluator, Random(self.scenario.base.seed)):
            evaluator.waive(waived)
            self._tuning, self._goal = evaluator.goal.tuning, evaluator.goal
            limits = listed((f"`{limit.text}`" for limit in waived), "or")
            self.warnings.append(
                f"The search was not held to {limits}, as it usually is: in a sample of the "
                "designs that `vary` allows, none that suits your goal keeps that."
            )
        return bool(waived)

    def _judged(self) -> Point:
        """Pick a point that has all the goal's metrics."""
        return self._tuning.across[0].point if self._tuning.matchups else self.scenario.base

    def _other_players(
        self, winner: Scenario, best: Verdict, found: PointResult, runner: Runner
    ) -> dict[str, Any]:
        """Measure the winner against other players. Matchups average 50% whoever plays."""
        if self._tuning.matchups:
            return {}
        tables = [winner.with_values(each.changes) for each in self._tuning.across]

        def shared(games: int) -> int:
            """Share the games among the points of `across`, since each of them is played."""
            return max(games // len(tables), min(games, FEWEST_GAMES))

        def skilled(skill: str) -> Point:
            return mixture([at_skill(table, skill) for table in tables])

        def styled(style: str) -> Point:
            return mixture([table.against(style) for table in tables])

        games, lead = shared(min(found.games, 3 * STYLE_GAMES)), self._shown()[0]
        fewer = min(games, strangers.GAMES)
        held_out, *at_other_skills = strangers.at_each_table(tables, fewer, runner)
        means = (point.of(lead).mean for point in chain(held_out, *at_other_skills))
        never_met = [mean for mean in means if mean is not None]
        if at_other_skills:
            held_out = strangers.against_each_team(tables, fewer, runner)
        objective = self._tuning.objective
        raised = objective and objective.name == lead and self._tuning.sign > 0
        at_home = found.of(lead).mean if raised and set(found.styles) == {MIXED} else None
        forecast = strangers.forecast(never_met, math.inf if at_home is None else at_home)
        is_a_rate = any(m.name == lead and m.unit == "rate" for m in tables[0].base.metrics)
        wait = strangers.games_to_see(never_met, forecast.mean) if forecast and is_a_rate else None
        if [each.params for each in best.across] == [{"skill": skill} for skill in HUMAN_SKILLS]:
            skills: BySkill | None = BySkill(params=found.params, points=best.across)
        else:
            skills = by_skill(winner, best.point, found, shared(SKILL_CHECK_GAMES), runner, skilled)
        return {
            "strangers": forecast,
            "seen_within": wait,
            "by_skill": skills,
            "by_style": by_style(styled, winner.game, found, games, runner),
            "held_out": held_out,
        }

    def _designs(self, found: Found, best: Verdict, runner: Runner) -> list[Alternative]:
        """Measure the winner and the others, leaving out any that misses a condition it meets."""
        space, smallest = self._space, found.smallest_change
        if self._tuning.designs == 1 and smallest is None:
            return []

        def alternative(design: Design, judged: Verdict, suffix: str) -> Alternative:
            tuned = self._tuned_scenario(design, suffix)
            return Alternative(
                point=brief(judged.result, space.params(design)),
                met=judged.met,
                character=match.character(judged.counts)
                if isinstance(match := judged.point.match, HasElements)
                else "",
                sheet=sheet_of(tuned.base.match),
                tuned=tuned.resolved(),
                changes=space.changes(design) if design is smallest else None,
            )

        designs = [alternative(found.winner, best, "tuned")]
        for design in found.others if smallest is None else [smallest]:
            judged = verdict(space, design, runner)
            if judged.met >= best.met and not space.same(design, found.winner):
                suffix = "smallest change" if design is smallest else f"tuned {len(designs) + 1}"
                designs.append(alternative(design, judged, suffix))
        return designs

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
        values = [figure(means, formula, games) for means in (before, after)]
        return Aim(
            kind=kind, text=formula.text, name=formula.name, before=values[0], after=values[1]
        )

    def _changes(self, winner: Design) -> list[Change]:
        return [
            Change(path=parameter.name, title=parameter.title, before=parameter.own, after=value)
            for parameter, value in zip(self._tuning.parameters, winner, strict=True)
        ]

    def _ties(self, found: Found, best: Point, runner: Runner) -> list[PointResult]:
        """Find the runners-up that fresh games cannot tell from the winner.

        Evolution's are near copies of a program or a grid, which would tell a designer nothing.
        Each table of matchups would take as long to check as the winner's.
        """
        if not found.rivals or self._tuning.matchups or not (found.exhaustive or self._space.plain):
            return []
        rivals = [d for d in found.rivals if not self._space.same(d, found.winner)][:RIVALS_CHECKED]
        points = [best, *(mixture(self._space.points(design)) for design in rivals)]
        tally, tied = self._fresh(points, runner), []
        for index, design in enumerate(rivals, 1):
            gap = self._gain(points, tally, index)
            means = Means(points[index], tally.sums[index])
            allowed = all(means.expectation(each).met for each in self._tuning.requirements)
            allowed &= gap.high is not None and gap.high >= 0
            if allowed and (not self._tuning.every or verdict(self._space, design, runner).met):
                params = self._space.params(design)
                tied.append(PointResult(params=params, games=tally.games, metrics=means.estimates))
        return tied

    def _tuned_scenario(self, winner: Design, suffix: str = "tuned") -> Scenario:
        """Write a design as a scenario, whose sweep is the points of `across`."""
        document = self._space.scenario(winner).document.without("about")
        for key in ("fairness", "season"):
            if (section := self.scenario.document.find(key)) is not None:
                document = document.with_entry(key, section)
        if levels := self._tuning.matchups:
            document = document.with_entry("fairness", levels.as_section())
        # A design that is the least change can be checked again, after the next edit.
        if self._tuning.least_change and (section := self.scenario.document.find("tune")):
            document = document.with_entry("tune", section)
        document = document.with_entry("name", Text(f"{self.name[:400]}, {suffix}", document.place))
        if self._tuning.sweep:
            document = document.with_entry("sweep", self._tuning.sweep)
        return Scenario(document, self.scenario.game).checked()


def plan(request: Request) -> Study:
    return Tune(request.load())
