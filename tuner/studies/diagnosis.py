"""Why a design does badly, and the single changes that help it most.

The game names the causes and the changes. These are raced on another seed's luck, and the winners
are then measured on the scenario's own.
"""

from collections.abc import Iterator
from dataclasses import replace

from tuner.core.diagnosis import Evidence, Remedy, Trouble
from tuner.core.errors import InputError, dotted
from tuner.core.game import Counts
from tuner.core.game_features import Diagnosable
from tuner.core.setting_types import SKILLS, skill_level
from tuner.results.diagnosis import Diagnosis, Fix
from tuner.results.types import PointResult
from tuner.runner.pool import Runner
from tuner.runner.tally import TOTAL, Sums
from tuner.scenario.model import MAX_SEED
from tuner.scenario.point import Point
from tuner.scenario.scenario import Scenario
from tuner.studies.estimates import paired, per_game
from tuner.studies.measuring import measure
from tuner.studies.racing import Heat, race

SHARE, MOST_GAMES = 0.3, 100_000
QUICK_GAMES = 25
"""About as many as cost the same as one game of the run's check against experts."""
FIRST_HEAT, SECOND_HEAT = 0.45, 0.25
"""Shares of the budget. The rest measures the winners."""
FINALISTS, MOST_FIXES = 8, 2
SLIGHT = 0.1
"""A change that is worth less than this much of the best is not offered."""
FEWEST_GAMES = 30
"""For each change. A budget that gives fewer tries none."""


def _trouble(scenario: Scenario, result: PointResult, counts: Counts) -> Trouble | None:
    game, point = scenario.game, scenario.base
    if not isinstance(game, Diagnosable):
        return None
    own = (metric.name for metric in point.metrics if metric.name not in point.formulas)
    means = {name: mean for name in own if (mean := result.of(name).mean) is not None}
    evidence = Evidence(result.games, means, counts)
    return game.trouble(scenario.settings.rules, point.knobs, evidence)


def causes(scenario: Scenario, result: PointResult, counts: Counts) -> Diagnosis | None:
    """From games already played, for `explain`, which names the unused parts itself."""
    trouble = _trouble(scenario, result, counts)
    return Diagnosis(trouble.causes, trouble.flawed, trouble.aim) if trouble else None


def diagnose(
    scenario: Scenario, result: PointResult, counts: Counts, checked: int, runner: Runner
) -> Diagnosis | None:
    """`checked` is how many games the run gives to each other skill and style."""
    if (trouble := _trouble(scenario, result, counts)) is None:
        return None
    found = Diagnosis([*trouble.causes, *trouble.unused], trouble.flawed, trouble.aim)
    budget = _budget(scenario, result.games, checked)
    if FIRST_HEAT * budget < FEWEST_GAMES * len(trouble.remedies):
        return found
    remedies = dict(_points(scenario, trouble.remedies))
    if not remedies:
        return found
    spent: list[int] = []

    def play(field: list[Point], games: int) -> list[Point]:
        spent.append(games * len(field))
        return _ranked(field, trouble, games, len(spent), runner)

    heats = [Heat(len(remedies), FIRST_HEAT), Heat(FINALISTS, SECOND_HEAT)]
    points = race(list(remedies), heats, int((FIRST_HEAT + SECOND_HEAT) * budget), play)
    played = sum(spent)
    kinds: dict[str, Point] = {}
    for point in points[:FINALISTS]:
        kinds.setdefault(remedies[point].kind, point)
    winners = {point: remedies[point] for point in list(kinds.values())[:MOST_FIXES]}
    games = min((budget - played) // (len(winners) + 1), result.games)
    fixes = list(_fixes(scenario.base, winners, trouble, games, runner))
    played += games * (len(winners) + 1)
    return replace(found, tried=len(remedies), games_played=played, fixes=fixes)


def _budget(scenario: Scenario, games: int, checked: int) -> int:
    """A share of what the run plays anyway. Bots above casual look ahead, and are far slower."""
    budget = int(SHARE * (games + checked * len(scenario.game.bots.styles)))
    if all(skill_level(skill) <= SKILLS["casual"] for skill in scenario.base.skills):
        budget += QUICK_GAMES * checked
    return min(budget, MOST_GAMES)


def _points(scenario: Scenario, remedies: list[Remedy]) -> Iterator[tuple[Point, Remedy]]:
    """Those that the game allows, and that each play in a way of their own."""
    seen = {scenario.base.match.fingerprint}
    for remedy in remedies:
        try:
            point = scenario.with_values({remedy.path: remedy.to}).base
        except InputError:
            continue
        if point.match.fingerprint not in seen:
            seen.add(point.match.fingerprint)
            yield replace(point, summaries=(), expectations=()), remedy


def _worth(trouble: Trouble, sums: Sums) -> float:
    return sum(weight * float(sums[name][TOTAL]) for name, weight in trouble.worth.items())


def _ranked(
    points: list[Point], trouble: Trouble, games: int, heat: int, runner: Runner
) -> list[Point]:
    """The best first. Each heat has its own luck, which all its points share."""
    seed = (points[0].seed + heat) % (MAX_SEED + 1)
    (tally,) = measure([[replace(point, games=games, seed=seed) for point in points]], runner)
    worth = {point: _worth(trouble, sums) for point, sums in zip(points, tally.sums, strict=True)}
    return sorted(points, key=lambda point: -worth[point])


def _fixes(
    base: Point, winners: dict[Point, Remedy], trouble: Trouble, games: int, runner: Runner
) -> Iterator[Fix]:
    """Only those that clearly help, the best first."""
    group = [replace(point, games=games) for point in (base, *winners)]
    (tally,) = measure([group], runner)
    before = per_game(group[0], tally.sums[0])
    least = max(0, *(SLIGHT * _worth(trouble, gaps) for gaps in tally.differences))
    tried = zip(winners.values(), group[1:], tally.sums[1:], tally.differences, strict=True)
    for remedy, point, sums, gaps in sorted(tried, key=lambda each: -_worth(trouble, each[2])):
        changes, after = paired(group[0], point, gaps), per_game(point, sums)
        name = trouble.aim if changes[trouble.aim].excludes_zero else trouble.nearer
        change, path = changes[name], dotted(remedy.path)
        helps = change.excludes_zero and trouble.worth[name] * (change.mean or 0) > 0
        if helps and _worth(trouble, gaps) > least:
            yield Fix(remedy.said, path, remedy.to, name, before[name], after[name], change)
