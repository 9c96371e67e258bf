"""Every figure is a statement about bots, so show how far a headline depends on them."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import pairwise

from tuner.core import contest
from tuner.core.game import Game
from tuner.core.setting_types import SKILLS
from tuner.results.types import BySkill, PointResult
from tuner.runner.pool import Runner
from tuner.scenario.point import Point
from tuner.scenario.scenario import Scenario
from tuner.studies.estimates import brief, point_result
from tuner.studies.measuring import measure

HUMAN_SKILLS = [name for name in SKILLS if name != "random"]


def at_skill(scenario: Scenario, skill: str) -> Point:
    return scenario.with_values({("skill",): skill}).base


def by_skill(
    scenario: Scenario,
    known: Point,
    result: PointResult,
    most: int,
    runner: Runner,
    point_for: Callable[[str], Point] | None = None,
) -> BySkill | None:
    """`known` has been measured already, as `result`. None if there is nothing to show."""
    # Making unequal rivals equal would answer another question.
    unequal = len({seat.skill for seat in scenario.settings.players}) > 1
    # Searching bots in plain Python are too slow for a check that nobody asked for.
    if scenario.cost.slow or (unequal and contest.wins(known.match.outcomes)):
        return None
    points = [*map(point_for or partial(at_skill, scenario), HUMAN_SKILLS)]
    if all(point.same_as(points[0]) for point in points):
        return None
    found = []
    for skill, point in zip(HUMAN_SKILLS, points, strict=True):
        measured = result
        if not known.same_as(point):
            (tally,) = measure([[replace(point, games=min(result.games, most))]], runner)
            measured = point_result({}, point, tally)
        found.append(
            PointResult(params={"skill": skill}, games=measured.games, metrics=measured.metrics)
        )
    return BySkill(params=result.params, points=found)


def against(
    point_for: Callable[[str], Point], styles: Iterable[str], games: int, runner: Runner
) -> list[PointResult]:
    """With every seat in each of these styles. Empty if style changes nothing here."""
    points = {style: replace(point_for(style), games=games) for style in styles}
    if all(a.same_as(b) for a, b in pairwise(points.values())):
        return []
    tallies = measure([[point] for point in points.values()], runner)
    return [
        brief(point_result({}, point, tally), {"style": style})
        for (style, point), tally in zip(points.items(), tallies, strict=True)
    ]


def by_style(
    point_for: Callable[[str], Point], game: Game, result: PointResult, most: int, runner: Runner
) -> BySkill | None:
    """`result` is that of the scenario as it is."""
    points = against(point_for, game.bots.styles, min(result.games, most), runner)
    return BySkill(params=result.params, points=points) if points else None
