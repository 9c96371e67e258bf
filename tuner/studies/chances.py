"""The chance of each ending as one game goes on, found by playing its positions out many times."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

import numpy as np

from tuner.core import stats
from tuner.core.evaluate import Floats
from tuner.core.match_features import HasTurns
from tuner.results.types import Chances
from tuner.runner.pool import Runner
from tuner.runner.workers import Work
from tuner.scenario.point import Point

MARKS = 16
"""About how many positions of a game are played out."""
CLEAR = 3.29
"""Standard errors that noise alone exceeds once in a thousand times."""


def play_out(point: Point, endings: int, task: tuple[int, range]) -> Floats:
    """For each of a game's turns, how many of its endings are of each kind."""
    game, turns = task
    assert isinstance(point.match, HasTurns)
    played = [point.match.play_on(point.seed, game, t, range(1, endings + 1)) for t in turns]
    return np.array([each[o.metric].sum() for each in played for o in point.match.outcomes])


class PlayedOut:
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


def endings_of(point: Point) -> list[str]:
    return [outcome.metric for outcome in point.match.outcomes]


def chances(point: Point, game: int, endings: int, runner: Runner) -> Chances | None:
    """For a replay. It plays at most `MARKS` times `endings` games, and one more."""
    columns = point.play(range(game, game + 1)).columns
    if len(endings_of(point)) < 2 or not (last := int(columns["turns"][0])):
        return None
    turns, work = range(0, last, -(-last // MARKS)), Work(partial(play_out, point, endings))
    counts = runner.map([(work, (game, range(turn, turn + 1))) for turn in turns])
    ending = np.array([columns[name][0] for name in endings_of(point)])
    return PlayedOut(turns, np.concatenate(list(counts)), ending, endings).chances(
        endings_of(point)
    )
