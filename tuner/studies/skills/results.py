"""The evidence in a log's results, such as the length of each game and where the robot died.

Each column is binned, and the bots' games give each bin's chance at each skill and style.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import scipy  # which loads its parts only when they are used

from tuner.core.evaluate import Floats
from tuner.studies.skills.fit import GRID, at_skills
from tuner.studies.skills.tables import Ints

MOST_BINS = 12
IMITATIONS = 1200
UNSEEN = 0.5
"""This is added to each bin's count, so that one odd game cannot rule a skill out."""
MISFIT = 0.01
"""A log does not fit if under this share of the imitations fit as badly."""


def edges_of(simulated: Floats) -> Floats:
    """Return where one metric's bins start. There is one more bin beyond each end of its range."""
    known = simulated[~np.isnan(simulated)]
    if not known.size:
        return np.zeros(1)
    starts = np.unique(known)
    if len(starts) > MOST_BINS:
        starts = np.unique(np.quantile(known, np.arange(MOST_BINS) / MOST_BINS, method="lower"))
    return np.append(starts, np.nextafter(known.max(), np.inf))


@dataclass(frozen=True)
class Agreement:
    """How well a log agrees with the bots' games at one skill."""

    fits: bool
    worst_column: int
    observed: list[Floats]
    expected: list[Floats]
    """These two have, for each column, the log's count in each bin and the bots' expected count."""


class ResultEvidence:
    """The likelihood of a log's results, for one skill and style shared by the whole table."""

    players = 1

    def __init__(self, games: Sequence[Floats], logs: Sequence[Floats], seed: int) -> None:
        """`games` and `logs` each have an array for each group of settings.

        The bots' games are by style, skill, game and metric, at evenly spaced skills from 0 to 1.
        The logs are by game and metric, with NaN for an empty cell.
        """
        styles, skills, _, columns = games[0].shape
        self.edges = [
            edges_of(np.concatenate([g[..., c].ravel() for g in games])) for c in range(columns)
        ]
        self._starts = np.cumsum([0, *(len(edges) + 1 for edges in self.edges)])
        self._size, self._rng = int(self._starts[-1]), np.random.default_rng(seed)
        self._logs = [self._binned(log) for log in logs]
        binned = [self._binned(group) for group in games]
        # Imitations come from the other half of the games, or they would fit too well.
        self._spare = [group[:, :, 1::2] for group in binned]
        counts = np.array([self._counts(group[:, :, ::2]) for group in binned]) + UNSEEN
        self._chances = counts / self._totals(counts)
        played = np.linspace(0, 1, skills)
        self._interpolation = np.array([np.interp(GRID, played, row) for row in np.eye(skills)]).T
        self._real = [self._counts(log[None]) for log in self._logs]
        self._by_style = self._power(styles, skills) * self._scores(self._real)[0]

    def log_likelihood(self, skills: Floats) -> Floats:
        return at_skills(scipy.special.logsumexp(self._by_style, axis=0), skills)

    def styles(self, weights: Floats) -> Floats:
        """Return each style's chance, given the posterior's weight at each skill of `GRID`."""
        return np.asarray(scipy.special.softmax(self._by_style, axis=0) @ weights)

    def agreement(self, skill: float) -> Agreement:
        """Compare the log's G statistic with those of imitations, in the first style."""
        nearest = int(self._interpolation[np.abs(GRID - skill).argmin()].argmax())
        imitations = list(self._imitations([(0, nearest)], IMITATIONS))
        usual, _, _ = self._misfits(imitations)
        (misfits,), (observed,), (expected,) = self._misfits(self._real)
        return Agreement(
            fits=bool(np.mean(usual.sum(axis=1) >= misfits.sum() - 1e-9) >= MISFIT),
            worst_column=int(((misfits - usual.mean(axis=0)) / (usual.std(axis=0) + 0.5)).argmax()),
            observed=np.split(observed, self._starts[1:-1]),
            expected=np.split(expected, self._starts[1:-1]),
        )

    def _power(self, styles: int, skills: int) -> float:
        """Return the power of the likelihood that best finds the truth behind imitation logs.

        The likelihood treats a game's columns as independent. They are not, so it is too sure.
        """
        truths = list(np.ndindex(styles, skills))
        each = -(-IMITATIONS // len(truths))
        scores = self._scores(list(self._imitations(truths, each)))
        style, skill = np.repeat(truths, each, axis=0).T
        true = scores[np.arange(len(scores)), style, self._interpolation.argmax(axis=0)[skill]]
        peak = scores.max(axis=(1, 2))
        below = (scores - peak[:, None, None]).astype(np.float32)

        def log_loss(power: float) -> float:
            total = np.exp(np.float32(power) * below).sum(axis=(1, 2))
            return float(np.mean(np.log(total) + power * (peak - true)))

        found = scipy.optimize.minimize_scalar(log_loss, bounds=(0.01, 1), options={"xatol": 0.01})
        return float(found.x)

    def _imitations(self, truths: Sequence[tuple[int, int]], each: int) -> Iterator[Floats]:
        """Yield each group's counts, for `each` logs of bots at each true style and skill.

        An imitation has the same settings and empty cells as the real log.
        """
        for spare, log in zip(self._spare, self._logs, strict=True):
            counts = np.zeros((len(truths), each, self._size))
            patterns = np.unique(log < self._size, axis=0, return_counts=True)
            for filled, rows in zip(*patterns, strict=True):
                for number, truth in enumerate(truths):
                    cells = spare[truth][:, filled]
                    whole = cells[(cells < self._size).all(axis=1)]
                    cells = whole if len(whole) else cells
                    drawn = self._rng.integers(len(cells), size=(each, rows))
                    counts[number] += self._counts(cells[drawn])
            yield counts.reshape(-1, self._size)

    def _scores(self, counts: Sequence[Floats]) -> Floats:
        """Return the log-likelihood by log, style and skill of `GRID`, from each group's counts."""
        parts = (
            np.tensordot(own, np.log(self._interpolation @ chances), (1, 2))
            for own, chances in zip(counts, self._chances, strict=True)
        )
        return np.asarray(sum(parts))

    def _misfits(self, counts: Sequence[Floats]) -> tuple[Floats, Floats, Floats]:
        """Return each log's G statistics at its own best skill, and the counts behind them."""
        best = self._interpolation[self._scores(counts)[:, 0].argmax(axis=1)]
        groups = zip(counts, self._chances[:, 0], strict=True)
        observed = np.sum(counts, axis=0)
        expected = np.sum([self._totals(own) * (best @ chances) for own, chances in groups], axis=0)
        terms = observed * np.log(np.maximum(observed, 1) / np.maximum(expected, 1e-300))
        return np.add.reduceat(terms, self._starts[:-1], axis=1), observed, expected

    def _binned(self, values: Floats) -> Ints:
        """Number the bins through all the columns. A missing value gets the one past the end."""
        bins = [
            start + np.searchsorted(edges, values[..., column], "right")
            for column, (start, edges) in enumerate(zip(self._starts, self.edges, strict=False))
        ]
        return np.where(np.isnan(values), self._size, np.stack(bins, axis=-1))

    def _counts(self, binned: Ints) -> Floats:
        """Replace the last two axes, of games and columns, with the count in each bin."""
        shape, width = binned.shape[:-2], self._size + 1
        logs = int(np.prod(shape))
        apart = binned + width * np.arange(logs).reshape(*shape, 1, 1)
        counts = np.bincount(apart.ravel(), minlength=logs * width)
        return counts.reshape(*shape, width)[..., :-1].astype(np.float64)

    def _totals(self, counts: Floats) -> Floats:
        """Replace each bin's count with the total of its column."""
        sums = np.add.reduceat(counts, self._starts[:-1], axis=-1)
        return np.repeat(sums, np.diff(self._starts), axis=-1)
