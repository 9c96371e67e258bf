"""The chance of each ending as a game goes on, and what that says of its drama.

A chance is estimated by playing a position out many times. The formulas are in
docs/reference/method.md.
"""

import math
from functools import partial

import numpy as np

from tuner.commands.explain.result import Drama
from tuner.core import stats
from tuner.core.bounds import ZERO_UP
from tuner.core.evaluate import Floats
from tuner.core.stats import Estimate, within
from tuner.runner.pool import Runner
from tuner.runner.workers import Work
from tuner.scenario.point import Point
from tuner.studies.chances import MARKS, PlayedOut, endings_of, play_out

FEWEST, MOST_ENDINGS, MOST_GAMES = 20, 400, 5000
LOPSIDED = 0.18
"""The doubt before a game starts, if nine in ten end one way."""
SAMPLES = 6
AT_ONCE = 32


def _stride(mean_turns: float) -> int:
    return max(math.ceil(mean_turns / MARKS), 1)


def least(mean_turns: float) -> float:
    """The fewest games that give a curve."""
    return FEWEST**2 * (mean_turns / _stride(mean_turns) + 1)


def drama(
    point: Point, usual: Floats, mean_turns: float, budget: int, runner: Runner
) -> tuple[Drama | None, int]:
    """`usual` is each ending's share of all games. Also gives how many games this played."""
    stride, positions = _stride(mean_turns), FEWEST**2 * budget / least(mean_turns)
    endings = int(min(1.5 * math.sqrt(positions), positions / FEWEST, MOST_ENDINGS))
    prior = 1 - float(usual @ usual)
    if endings < FEWEST or not prior:
        return None, 0
    count = min(int(positions / endings), MOST_GAMES)
    columns = point.play(range(1, count + 1)).columns
    marks = [range(0, int(last), stride) for last in columns["turns"]]
    costs = count + np.cumsum([len(turns) * endings for turns in marks])
    marks = marks[: np.searchsorted(costs, budget, "right")]
    if len(marks) < 2:
        return None, count
    runner.progress.expect(played := int(costs[len(marks) - 1]))
    work, courses = Work(partial(play_out, point, endings)), list[PlayedOut]()
    real = np.array([columns[name] for name in endings_of(point)]).T
    for start in range(0, len(marks), AT_ONCE):
        tasks = [(work, (n + 1, marks[n])) for n in range(start, len(marks))[:AT_ONCE]]
        for n, counts in enumerate(runner.map(tasks), start):
            courses.append(PlayedOut(marks[n], counts, real[n], endings))
            runner.progress.advance(len(marks[n]) * endings, None)
    return _summed(courses, endings_of(point), usual, prior, mean_turns), played


def _open_turns(courses: list[PlayedOut], prior: float, mean_turns: float) -> Estimate:
    """Where one ending is usual, a rare close game has many times the doubt of a new one.

    That can add up to more turns than a game has. No turn then counts as more than one.
    """
    found, capped = (
        stats.mean_of(np.array([each.turns_in_doubt(most) for each in courses]) / prior)
        for most in (1, prior)
    )
    if (found.low or 0) > mean_turns or ((found.mean or 0) > mean_turns and prior < LOPSIDED):
        found = capped
    return within(found, 0, mean_turns)


def _summed(
    courses: list[PlayedOut], names: list[str], usual: Floats, prior: float, mean_turns: float
) -> Drama:
    first = courses[0]
    shown = int(np.quantile([len(course.turns) for course in courses], 0.98)) + 1
    shares = np.array([course.at(shown) for course in courses]) / first.endings
    doubts = np.array([course.doubt(shown) for course in courses]) / prior
    return Drama(
        games=len(courses),
        endings=first.endings,
        turns=[mark * first.turns.step for mark in range(shown)],
        doubt=[within(stats.mean_of(column), *ZERO_UP) for column in doubts.T],
        mean_chances={
            name: [within(stats.mean_of(column), 0, 1) for column in shares[:, :, index].T]
            for index, name in enumerate(names)
        },
        open_turns=_open_turns(courses, prior, mean_turns),
        lead_changes=within(stats.mean_of(np.array([c.lead_changes for c in courses])), *ZERO_UP),
        comebacks=stats.rate(sum(each.came_back(usual) for each in courses), len(courses)),
        samples=[course.chances(names) for course in courses[:SAMPLES]],
    )
