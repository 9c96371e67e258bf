"""Every figure is a statement about bots, so show how far a headline depends on them."""

from collections.abc import Callable
from dataclasses import replace

from tuner.core.values import SKILLS
from tuner.results.types import BySkill, PointResult
from tuner.runner.pool import Runner
from tuner.scenario.point import Point
from tuner.studies.estimates import point_result
from tuner.studies.measuring import measure

HUMAN_SKILLS = [name for name in SKILLS if name != "random"]


def by_skill(
    at_skill: Callable[[str], Point], known: Point, result: PointResult, most: int, runner: Runner
) -> BySkill | None:
    """`known` has been measured already, as `result`. None if skill changes nothing."""
    points = [at_skill(skill) for skill in HUMAN_SKILLS]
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
