"""Every figure is a statement about bots, so show how far a headline depends on them."""

from dataclasses import replace

from tuner.core import contest
from tuner.core.setting_types import SKILLS
from tuner.results.types import BySkill, PointResult
from tuner.runner.pool import Runner
from tuner.scenario.point import Point
from tuner.scenario.scenario import Scenario
from tuner.studies.shared.estimates import point_result
from tuner.studies.shared.measuring import measure

HUMAN_SKILLS = [name for name in SKILLS if name != "random"]


def by_skill(
    scenario: Scenario,
    known: Point,
    result: PointResult,
    most: int,
    runner: Runner,
) -> BySkill | None:
    """`known` has been measured already, as `result`. None if there is nothing to show."""
    # Making unequal rivals equal would answer another question.
    unequal = len({seat.skill for seat in scenario.settings.players}) > 1
    # Searching bots in plain Python are too slow for a check that nobody asked for.
    if scenario.game.holds_the_gil or (unequal and contest.wins(known.match.outcomes)):
        return None
    points = [scenario.with_values({("skill",): skill}).base for skill in HUMAN_SKILLS]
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
