"""A small model of who wins at one table, fitted to the bots' games.

A finishing order is a run of choices, as in Plackett and Luce's model: who won, who of the rest
came last, and then the best of those left. Each of the three has its own strengths, since a weak
player comes last far more often than a strong one wins. A strength is a smooth curve in skill,
plus a term for each of the seat's traits, which may itself lean with skill. Partners have the sum
of their strengths.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tuner.core.evaluate import Floats
from tuner.studies.skills.tables import Ints, Lineups, Results

Flags = NDArray[np.bool_]

WINNER, LAST, MIDDLE = range(3)
KNOTS = (0, 0.1, 0.2, 0.35, 0.6, 1)
"""The knots are closer at the low end, where a little skill counts for most."""
CURVE = len(KNOTS) + 2
POWERS = (1, 3, 2)
"""For each trait, how many powers of skill its term has."""
CENTRE = 0.6
SMOOTHING, SHRINKING = 0.3, 0.3


@cache
def _spline() -> Any:
    from scipy.interpolate import BSpline

    return BSpline(np.pad(KNOTS, 3, "edge"), np.eye(CURVE), 3)


def terms(skills: Floats) -> Floats:
    """Add an axis with the spline's basis at each skill, and then the skill's powers."""
    powers = (skills[..., None] - CENTRE) ** np.arange(max(POWERS))
    return np.concatenate([_spline()(skills), powers], axis=-1)


def shares(strengths: Floats) -> Floats:
    """Turn strengths into chances that add up to 1 along the last axis."""
    weights = np.exp(strengths - strengths.max(axis=-1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


def chances(strengths: Floats, partners: Floats) -> Floats:
    return np.asarray(shares(strengths @ partners) @ partners)


def choices(first: Flags, last: Flags, places: Floats) -> Iterator[tuple[int, Flags, Flags]]:
    """Yield each choice's kind, its candidates and who was chosen. `places` may have NaN."""
    yield WINNER, np.ones_like(first), first
    left = ~first
    yield LAST, left, last & left
    left = left & ~last & ~np.isnan(places).any(axis=-1, keepdims=True)
    for _ in range(first.shape[-1] - 3):
        best = left & (places == np.where(left, places, np.inf).min(axis=-1, keepdims=True))
        yield MIDDLE, left, best
        left = left & ~best


def informative(among: Flags, chosen: Flags) -> Flags:
    """Mark the choices that set somebody apart from the other candidates."""
    return np.asarray(chosen.any(axis=-1) & (among & ~chosen).any(axis=-1))


@dataclass(frozen=True)
class Measure:
    """How a figure of the whole game, such as its length, follows from who plays."""

    weights: Floats
    """There is a column for the likely winner's part in it, and one for everybody's."""
    slope: float
    """This is how the figure rises with the strength of the whole table."""
    spreads: Floats
    """One row has some predicted values, and the other a game's standard deviation at each."""


class Ranking:
    """The ranking model of one table, fitted to the results of many lineups."""

    def __init__(
        self, sizes: list[int], lineups: Lineups, results: Results, partners: Floats
    ) -> None:
        self._sizes, self._results = sizes, results
        self.partners = partners
        own = np.einsum("nst,nstf->nsf", terms(lineups.skills), self.layout(lineups.traits))
        self._features = self.partners @ own
        places = results.places
        best = places == places.min(axis=-1, keepdims=True)
        drawn = ~results.won.any(axis=-1) & (results.timeout != 1)
        first = np.where(drawn[..., None], best, results.won == 1)
        made = list(choices(first, places == places.max(axis=-1, keepdims=True), places))
        self.weights = np.stack(
            [self._fitted([m[1:] for m in made if m[0] == kind]) for kind in range(3)], axis=1
        )
        """The weights are by feature and kind of choice."""

    def layout(self, traits: Ints) -> Floats:
        """Replace the traits' axis with a matrix that maps the terms of skill to features."""
        blocks = [
            np.broadcast_to(
                np.eye(CURVE + max(POWERS), CURVE), (*traits.shape[:-1], CURVE + max(POWERS), CURVE)
            )
        ]
        for trait, (size, powers) in enumerate(zip(self._sizes, POWERS, strict=True)):
            # The last row is for `ANY`.
            own = np.vstack([np.eye(size), np.full(size, 1 / size)])[traits[..., trait], None]
            blocks += (own * np.eye(CURVE + max(POWERS))[:, CURVE + n, None] for n in range(powers))
        return np.concatenate(blocks, axis=-1)

    def strengths(self, skills: Floats, traits: Ints) -> Floats:
        """Return strengths for winning. Skills broadcast with all but the traits' last axis."""
        return np.asarray((terms(skills) * (self.layout(traits) @ self.weights[:, WINNER])).sum(-1))

    @property
    def sides(self) -> int:
        return len(np.unique(self.partners, axis=0))

    def chances(self, skills: Floats, traits: Ints) -> Floats:
        """Return each seat's chance to be on the winning side."""
        return chances(self.strengths(skills, traits), self.partners)

    def _penalty(self) -> Floats:
        count = self._features.shape[-1]
        bends = np.diff(np.eye(count)[:CURVE], 2, axis=0)
        ridge = np.where(np.arange(count) < CURVE, 1e-3, SHRINKING)
        return np.asarray(SMOOTHING * bends.T @ bends + np.diag(ridge))

    def _fitted(self, made: list[tuple[Flags, Flags]]) -> Floats:
        """Fit a conditional logit by Newton's method. Seats that tie share the choice."""
        weights, penalty = np.zeros(self._features.shape[-1]), self._penalty()
        if not made:
            return weights
        among, chosen = (np.concatenate(each, axis=1) for each in zip(*made, strict=True))
        lineup, game = np.nonzero(informative(among, chosen))
        among, chosen = among[lineup, game], chosen[lineup, game]
        keys = lineup << among.shape[1] | among @ (1 << np.arange(among.shape[1]))
        _, rows, alike = np.unique(keys, return_index=True, return_inverse=True)
        counts = np.zeros((len(rows), among.shape[1]))
        np.add.at(counts, alike, chosen / chosen.sum(axis=1, keepdims=True))
        features, among = self._features[lineup[rows]], among[rows]
        flat, totals = features.reshape(-1, len(weights)), counts.sum(axis=1, keepdims=True)
        for _ in range(100):
            chances = shares(np.where(among, features @ weights, -np.inf))
            expected, means = totals * chances, np.einsum("ns,nsf->nf", chances, features)
            slope = (counts - expected).ravel() @ flat - penalty @ weights
            bend = flat.T @ (flat * expected.reshape(-1, 1)) - means.T @ (means * totals) + penalty
            step = np.linalg.solve(bend, slope)
            # A whole step can overshoot while the chances are still far out.
            weights += step / max(np.abs(step).max() / 2, 1)
            if np.abs(step).max() < 1e-9:
                break
        return weights

    def measure(self, name: str) -> Measure | None:
        """Fit the `scaled` values of `turns` or `score`. Give None for teams, or a constant."""
        values = scaled(name, getattr(self._results, name))
        if np.isnan(values).any() or np.ptp(values) == 0 or self.sides < len(self.partners):
            return None
        strengths, features = self._features @ self.weights[:, WINNER], self._features
        parts = [np.einsum("ns,nsf->nf", shares(strengths), features), features.mean(axis=1)]
        known = np.hstack([*parts, np.logaddexp.reduce(strengths, axis=1)[:, None]])
        ridge = 1e-3 * np.eye(known.shape[1])
        found = np.linalg.solve(known.T @ known + ridge, known.T @ values.mean(axis=1))
        predicted = known @ found
        squares = ((values - predicted[:, None]) ** 2).mean(axis=1)
        bands = np.array_split(predicted.argsort(), min(8, len(predicted)))
        spreads = [[predicted[band].mean(), np.sqrt(squares[band].mean()) + 1e-6] for band in bands]
        return Measure(found[:-1].reshape(2, -1).T, float(found[-1]), np.transpose(spreads))


def scaled(name: str, values: Floats) -> Floats:
    """Take the logarithm of a game's length, to remove its long tail."""
    return np.log1p(np.maximum(values, 0)) if name == "turns" else values
