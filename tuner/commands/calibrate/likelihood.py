"""How likely a log is at each skill, and how sure that makes us.

The likelihood treats a game's columns as independent, which they are not. So no textbook
threshold is used: logs of the same shape are drawn from the bots' own games, and set it.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tuner.core.evaluate import Floats

Whole = NDArray[np.int64]

PLAYED = np.linspace(0, 1, 21)
"""The skills at which games are played. Chances between them are interpolated."""
FINE = np.linspace(0, 1, 201)
MOST_BINS = 12
IMITATIONS = 600
UNSEEN = 0.5
"""Added to each bin's count, so that one odd game cannot rule a skill out."""
MISFIT = 0.01
COVERAGE = 0.96
"""A little over 95%, since the threshold itself comes from a sample."""
_BLEND = np.array([np.interp(FINE, PLAYED, row) for row in np.eye(len(PLAYED))])


def edges_of(simulated: Floats) -> Floats:
    """Where one metric's bins start. Beyond the bots' range there is one more bin on each side."""
    known = simulated[~np.isnan(simulated)]
    if not known.size:
        return np.zeros(1)
    starts = np.unique(known)
    if len(starts) > MOST_BINS:
        starts = np.unique(np.quantile(known, np.arange(MOST_BINS) / MOST_BINS, method="lower"))
    return np.append(starts, np.nextafter(known.max(), np.inf))


@dataclass(frozen=True)
class Fit:
    likelihood: Floats
    """At each of `FINE`, as a share of the highest."""
    best: int
    low: int
    high: int
    fits: bool
    worst: int
    """The column that fits least."""
    observed: list[Floats]
    expected: list[Floats]
    """For each column: the log's count in each bin, and the bots' at the best skill."""


class Bins:
    def __init__(self, games: Sequence[Floats]) -> None:
        """`games` has an array for each group of settings, by skill, game and metric."""
        columns = range(games[0].shape[2])
        self.edges = [
            edges_of(np.concatenate([g[:, :, c].ravel() for g in games])) for c in columns
        ]
        self._starts = np.cumsum([0, *(len(edges) + 1 for edges in self.edges)])
        self._size = int(self._starts[-1])

    def _binned(self, values: Floats) -> Whole:
        """Bins are numbered through all the columns. A missing value gets the one past the end."""
        bins = [
            start + np.searchsorted(edges, values[..., column], "right")
            for column, (start, edges) in enumerate(zip(self._starts, self.edges, strict=False))
        ]
        return np.where(np.isnan(values), self._size, np.stack(bins, axis=-1))

    def _counts(self, binned: Whole) -> Floats:
        """From logs, games and columns, to logs and bins."""
        apart = binned + (self._size + 1) * np.arange(len(binned))[:, None, None]
        counts = np.bincount(apart.ravel(), minlength=len(binned) * (self._size + 1))
        return counts.reshape(len(binned), -1)[:, :-1].astype(np.float64)

    def _totals(self, counts: Floats) -> Floats:
        """In each bin, the total of its column."""
        sums = np.add.reduceat(counts, self._starts[:-1], axis=-1)
        return np.repeat(sums, np.diff(self._starts), axis=-1)


class Model(Bins):
    def __init__(self, games: Sequence[Floats]) -> None:
        super().__init__(games)
        binned = [self._binned(group) for group in games]
        # Imitation logs come from the other half of the games, or they would fit too well.
        self._spare = [group[:, 1::2] for group in binned]
        counts = np.array([self._counts(group[:, ::2]) for group in binned]) + UNSEEN
        self._chances = np.einsum("gsb,sf->gbf", counts / self._totals(counts), _BLEND)
        self._logs = np.log(self._chances).reshape(-1, len(FINE))

    def _scores(self, counts: Floats) -> Floats:
        """From logs, groups and bins, to each log's log-likelihood at each fine skill."""
        return np.asarray(counts.reshape(len(counts), -1) @ self._logs)

    def _expected(self, counts: Floats, best: Whole) -> Floats:
        return np.asarray(np.einsum("lgb,gbl->lb", self._totals(counts), self._chances[:, :, best]))

    def _misfits(self, counts: Floats, best: Whole) -> Floats:
        """For each log and column: the G statistic at that log's own best skill."""
        observed, expected = counts.sum(axis=1), self._expected(counts, best)
        terms = observed * np.log(np.maximum(observed, 1) / np.maximum(expected, 1e-300))
        return np.asarray(np.add.reduceat(terms, self._starts[:-1], axis=1))

    def _imitations(self, skill: int, logs: Sequence[Floats], rng: np.random.Generator) -> Floats:
        """Logs with the real one's settings and empty cells, from the bots' games at this skill."""
        counts = np.zeros((IMITATIONS, len(logs), self._size))
        for group, log in enumerate(logs):
            spare = self._spare[group][skill]
            for filled, rows in zip(
                *np.unique(~np.isnan(log), axis=0, return_counts=True), strict=True
            ):
                cells = spare[:, filled]
                whole = cells[(cells < self._size).all(axis=1)]
                cells = whole if len(whole) else cells
                counts[:, group] += self._counts(
                    cells[rng.integers(len(cells), size=(IMITATIONS, rows))]
                )
        return counts

    def fit(self, logs: Sequence[Floats], seed: int) -> Fit:
        """`logs` has the real games of each group, by game and metric."""
        real = np.array([self._counts(self._binned(log)[None]) for log in logs]).swapaxes(0, 1)
        (scores,), rng = self._scores(real), np.random.default_rng(seed)
        best, limits = int(scores.argmax()), []
        for skill, level in enumerate(PLAYED):
            counts = self._imitations(skill, logs, rng)
            theirs = self._scores(counts)
            behind = theirs.max(axis=1) - theirs[:, np.abs(FINE - level).argmin()]
            limits.append(np.quantile(behind, COVERAGE, method="higher"))
            if skill == np.abs(PLAYED - FINE[best]).argmin():
                usual = self._misfits(counts, theirs.argmax(axis=1))
        plausible = np.flatnonzero(scores[best] - scores <= np.array(limits) @ _BLEND + 1e-9)
        (misfits,) = self._misfits(real, np.array([best]))
        return Fit(
            likelihood=np.exp(scores - scores[best]),
            best=best,
            low=int(plausible[0]),
            high=int(plausible[-1]),
            fits=bool(np.mean(usual.sum(axis=1) >= misfits.sum() - 1e-9) >= MISFIT),
            worst=int(((misfits - usual.mean(axis=0)) / (usual.std(axis=0) + 0.5)).argmax()),
            observed=np.split(real[0].sum(axis=0), self._starts[1:-1]),
            expected=np.split(self._expected(real, np.array([best]))[0], self._starts[1:-1]),
        )
