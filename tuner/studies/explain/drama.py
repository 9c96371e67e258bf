"""The chance of each ending as a game goes on, and what that says of its drama.

A chance is estimated by playing a position out many times. The formulas are in
docs/reference/method.md.
"""

import math
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

import numpy as np

from tuner.core import stats
from tuner.core.bounds import ZERO_UP
from tuner.core.evaluate import Floats
from tuner.core.stats import Estimate, within
from tuner.results.explain import Drama
from tuner.results.types import Chances
from tuner.runner.pool import Runner
from tuner.runner.workers import Work
from tuner.scenario.point import Point

MARKS = 16
"""About how many positions of a game are played out."""
FEWEST, MOST_ENDINGS, MOST_GAMES = 20, 400, 5000
CLEAR = 3.29
"""Standard errors that noise alone exceeds once in a thousand times."""
LOPSIDED = 0.18
"""The doubt before a game starts, if nine in ten end one way."""
SAMPLES = 6
AT_ONCE = 32


def _play_out(point: Point, endings: int, task: tuple[int, range]) -> Floats:
    """For each of a game's turns, how many of its endings are of each kind."""
    game, turns = task
    played = [point.match.play_on(point.seed, game, t, range(1, endings + 1)) for t in turns]
    return np.array([each[o.metric].sum() for each in played for o in point.match.outcomes])


class Course:
    """One game: how its positions played out, and how it really ended."""

    def __init__(self, turns: range, counts: Floats, ending: Floats, endings: int) -> None:
        self.turns, self.ending, self.endings = turns, ending, endings
        self.counts = counts.reshape(len(turns), len(ending))

    def at(self, marks: int) -> Floats:
        """The counts at that many marks. Once the game is over, its ending is certain."""
        over = np.tile(self.ending * self.endings, (max(marks - len(self.counts), 0), 1))
        return np.concatenate([self.counts, over])[:marks]

    def doubt(self, marks: int) -> Floats:
        """The chance that two endings differ. Counting pairs of distinct endings is unbiased."""
        counts = self.at(marks)
        return np.asarray(1 - (counts * (counts - 1)).sum(axis=1) / math.perm(self.endings, 2))

    def turns_in_doubt(self, most: float = 1) -> float:
        lengths = np.diff([*self.turns, self.turns.stop])
        return float(self.doubt(len(self.turns)).clip(max=most) @ lengths)

    @property
    def lead_changes(self) -> int:
        """A lead counts only when it is beyond the noise."""
        second, first = np.sort(self.counts, axis=1)[:, -2:].T
        clear = first - second > CLEAR * np.sqrt(first + second)
        leaders = [*self.counts.argmax(axis=1)[clear], self.ending.argmax()]
        return sum(before != after for before, after in pairwise(leaders))

    def came_back(self, usual: Floats) -> bool:
        """Whether the real ending was once, beyond the noise, under half its usual chance."""
        real = self.ending.argmax()
        lowest = int(self.counts[:, real].min(initial=self.endings))
        return bool((stats.rate(lowest, self.endings, CLEAR).high or 0) < usual[real] / 2)

    def chances(self, names: Sequence[str]) -> Chances:
        shares = np.round(self.at(len(self.turns) + 1).T / self.endings, 4).tolist()
        return Chances(
            turns=[*self.turns, self.turns.stop],
            outcomes=dict(zip(names, shares, strict=True)),
            endings=self.endings,
        )


def _names(point: Point) -> list[str]:
    return [outcome.metric for outcome in point.match.outcomes]


def chances(point: Point, game: int, endings: int, runner: Runner) -> Chances | None:
    """For a replay. It plays at most `MARKS` times `endings` games, and one more."""
    columns = point.play(range(game, game + 1)).columns
    if len(_names(point)) < 2 or not (last := int(columns["turns"][0])):
        return None
    turns, work = range(0, last, -(-last // MARKS)), Work(partial(_play_out, point, endings))
    counts = runner.map([(work, (game, range(turn, turn + 1))) for turn in turns])
    ending = np.array([columns[name][0] for name in _names(point)])
    return Course(turns, np.concatenate(list(counts)), ending, endings).chances(_names(point))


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
    work, courses = Work(partial(_play_out, point, endings)), list[Course]()
    real = np.array([columns[name] for name in _names(point)]).T
    for start in range(0, len(marks), AT_ONCE):
        tasks = [(work, (n + 1, marks[n])) for n in range(start, len(marks))[:AT_ONCE]]
        for n, counts in enumerate(runner.map(tasks), start):
            courses.append(Course(marks[n], counts, real[n], endings))
            runner.progress.advance(len(marks[n]) * endings, None)
    return _summed(courses, _names(point), usual, prior, mean_turns), played


def _open_turns(courses: list[Course], prior: float, mean_turns: float) -> Estimate:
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
    courses: list[Course], names: list[str], usual: Floats, prior: float, mean_turns: float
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
