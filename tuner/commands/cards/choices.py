"""How often each move is on offer in the bots' own games, and how often they take it."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from tuner.core import stats
from tuner.core.game import Counts, Played
from tuner.core.match_features import HasTurns
from tuner.core.patterns import fits
from tuner.core.stats import Estimate
from tuner.core.training import trainings_of
from tuner.runner.pool import Job, Runner
from tuner.scenario.experiment import Batch, experiment
from tuner.scenario.point import Point

BLOCK = 10
OFFERS, TAKES, OFFERS_SQUARED, TAKES_SQUARED, PRODUCTS, OFFERED_TO, TAKEN_BY, GAMES = range(8)
"""A move's sums over games. After them come each training's, of the four in `_BY_TRAINING`."""
_BY_TRAINING = [OFFERS, TAKES, OFFERED_TO, TAKEN_BY]


@dataclass
class Choices:
    """By move. A decision with only one move on offer is no choice."""

    sums: Counts = field(default_factory=dict)
    follows: dict[str, frozenset[str]] = field(default_factory=dict)
    """The moves that a player has always made before it is first offered this one."""

    def add(self, part: "Choices") -> None:
        for move, sums in part.sums.items():
            self.sums[move] = self.sums.get(move, 0) + sums
            self.follows[move] = self.follows.get(move, part.follows[move]) & part.follows[move]

    @staticmethod
    def reduce(played: Sequence[Played], games: range) -> "Choices":
        assert isinstance(played[0], _Watched)
        return played[0].choices

    def taken(self, move: str) -> Estimate:
        """One game's decisions go together, so they count for less than so many separate ones."""
        sums: NDArray[np.int64] = self.sums[move]
        share = float(sums[TAKES] / sums[OFFERS])
        spread = sums[TAKES_SQUARED] - 2 * share * sums[PRODUCTS] + share**2 * sums[OFFERS_SQUARED]
        worth = share * (1 - share) * sums[OFFERS] ** 2 / spread if spread > 1e-9 else sums[GAMES]
        separate = max(math.floor(min(worth, sums[OFFERS])), 1)
        found = stats.rate(share * separate, separate)
        return self._with_trainings(
            Estimate(share, found.low, found.high, int(sums[OFFERS])), sums, 0
        )

    def takers(self, move: str) -> Estimate:
        sums = self.sums[move]
        return self._with_trainings(stats.rate(int(sums[TAKEN_BY]), int(sums[OFFERED_TO])), sums, 2)

    @staticmethod
    def _with_trainings(found: Estimate, sums: NDArray[np.int64], column: int) -> Estimate:
        offers, takes = sums[GAMES + 1 :].reshape(-1, len(_BY_TRAINING)).T[column : column + 2]
        return stats.within(
            stats.with_trainings(found, takes / np.where(offers, offers, np.nan)), 0, 1
        )


@dataclass(frozen=True)
class _Watched(Played):
    choices: Choices


@dataclass(frozen=True)
class _Watching:
    """Observes each decision of the bots."""

    patterns: Mapping[str, str]

    def __call__(self, batch: Batch) -> Played:
        found = Choices()
        for game in batch.games:
            found.add(self._of_game(batch.experiment, game))
        return _Watched({}, {}, found)

    def _names(self, moves: Sequence[str]) -> set[str]:
        if not self.patterns:
            return {" ".join(move.casefold().split()) for move in moves}
        return {n for n, pattern in self.patterns.items() if any(fits(pattern, m) for m in moves)}

    def _of_game(self, point: Point, game: int) -> Choices:
        offers, takes = Counter[tuple[str, int]](), Counter[tuple[str, int]]()
        made: dict[int, set[str]] = {}
        found = Choices()
        assert isinstance(point.match, HasTurns)
        for seat, offered, taken in point.match.decisions(point.seed, game):
            before, chosen = made.setdefault(seat, set()), self._names([taken])
            if len(set(offered)) > 1:
                for move in self._names(offered):
                    if not offers[move, seat]:
                        found.follows[move] = found.follows.get(move, frozenset(before)) & before
                    offers[move, seat] += 1
                    takes[move, seat] += move in chosen
            before |= chosen
        for move in sorted(found.follows):
            on, of = ([counts[move, seat] for seat in made] for counts in (offers, takes))
            n, k = sum(on), sum(of)
            by_seat = np.count_nonzero(on), np.count_nonzero(of)
            sums = np.array([n, k, n * n, k * k, n * k, *by_seat, 1], np.int64)
            trainings = np.zeros((trainings_of(point.match), len(_BY_TRAINING)), np.int64)
            trainings[(game - 1) % len(trainings)] = sums[_BY_TRAINING]
            found.sums[move] = np.append(sums, trainings)
        return found


def watch(point: Point, games: int, patterns: Mapping[str, str], runner: Runner) -> Choices:
    """Each pattern's moves count as one, under its name. With none, each move counts alone."""
    found = Choices()
    runner.train([point])
    runner.progress.expect(games)
    watching = experiment([point], _Watching(patterns), ())
    runner.run([Job([watching], range(1, games + 1), BLOCK, found)])
    return found
