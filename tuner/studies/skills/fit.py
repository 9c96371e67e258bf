"""The one fit, from any evidence to the skills that could have given it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from tuner.core.evaluate import Floats
from tuner.core.stats import Z
from tuner.studies.skills import prior

LogLikelihood = Callable[[Floats], Floats]

GRID = np.linspace(0, 1, 201)
"""A single skill is worked out at each of these, which are all as likely beforehand."""
DRAWS = 400
MOVES, LAST_MOVES = 6, 30
TAILS = (0.025, 0.975)
FLOOR = 0.2
"""In finding one player's range, nobody else is put below this unless the log points there."""
NUDGE = 1e-5


class Evidence(Protocol):
    """Something that people did, which is likelier at some skills than at others."""

    @property
    def players(self) -> int:
        """The number of unknown skills, which is 1 if the whole table shares one."""

    def log_likelihood(self, skills: Floats) -> Floats:
        """Return a log-likelihood for each row of `skills`, which has a column for each player."""


@dataclass(frozen=True)
class Posterior:
    """What to believe of the players' skills, as weighted draws, with each one's likely range."""

    draws: Floats
    """These are by draw and player. For a single skill they are `GRID`."""
    weights: Floats
    low: Floats
    high: Floats

    def quantile(self, share: float) -> float:
        """Return the skill that this share of a single skill's posterior does not pass."""
        return float(GRID[np.searchsorted(self.weights.cumsum(), share)])


def fit(evidence: Evidence, rng: np.random.Generator | None = None) -> Posterior:
    """Find the posterior of the skills. Only a fit of several players uses `rng`.

    A likely range covers both the posterior's middle 95% and the profile likelihood's interval.
    The middle alone would miss too often at the ends of the scale, where the prior pulls inward.
    """
    likelihood = evidence.log_likelihood
    if evidence.players == 1:
        draws = GRID[:, None]
        weights = _weights(scores := likelihood(draws))
        low, high = draws[np.searchsorted(weights.cumsum(), TAILS)]
        least, most = draws[scores >= scores.max() - Z * Z / 2][[0, -1]]
    else:
        draws, weights = sample(evidence, rng or np.random.default_rng(0)), np.ones(DRAWS) / DRAWS
        low, high = np.quantile(draws, TAILS, axis=0)
        least, most = _profile(likelihood, draws, np.minimum(low, FLOOR))
    return Posterior(draws, weights, np.minimum(low, least), np.maximum(high, most))


def at_skills(on_grid: Floats, skills: Floats) -> Floats:
    """Look up a function of one skill, which is known at `GRID`, for each row of `skills`."""
    return np.asarray(np.interp(skills[:, 0], GRID, on_grid))


def sample(evidence: Evidence, rng: np.random.Generator) -> Floats:
    """Draw several skills by sequential Monte Carlo, which lets in the evidence by degrees."""
    likelihood, players = evidence.log_likelihood, evidence.players
    draws, power = prior.sample(DRAWS, players, rng), 0.0
    scores = likelihood(draws)
    while power < 1:
        step = 1 - power
        while (weights := _weights(step * scores)) @ weights > 2 / DRAWS:
            step *= 0.7
        power = 1 if step == 1 - power else power + step
        kept = np.searchsorted(weights.cumsum(), (np.arange(DRAWS) + 0.5) / DRAWS)
        draws, scores = draws[kept], scores[kept]
        for _ in range((LAST_MOVES if power == 1 else MOVES) * max(players // 4, 1)):
            tried = draws + _proposals(draws, rng)
            inside = ((tried >= 0) & (tried <= 1)).all(axis=1)
            theirs = likelihood(tried.clip(0, 1))
            gain = power * (theirs - scores) + prior.log_density(tried) - prior.log_density(draws)
            taken = inside & (np.log(rng.random(DRAWS)) < gain)
            draws[taken], scores[taken] = tried[taken], theirs[taken]
    return draws


def _weights(scores: Floats) -> Floats:
    weights = np.exp(scores - scores.max())
    return np.asarray(weights / weights.sum())


def _proposals(draws: Floats, rng: np.random.Generator) -> Floats:
    """Step by differences between draws, which follow the ridge where all skills rise together."""
    count, players = draws.shape
    apart = draws[rng.permutation(count)] - draws[rng.permutation(count)]
    alone = np.eye(players)[rng.integers(players, size=count)]
    part = np.where(rng.random((count, 1)) < 0.5, alone, 1.2 / np.sqrt(players))
    return np.asarray(apart * part + rng.normal(0, 1e-3, draws.shape))


def _profile(likelihood: LogLikelihood, draws: Floats, floors: Floats) -> tuple[Floats, Floats]:
    """Find how far each skill can go, with the others set to suit it, while the log still fits.

    Rankings say little of the whole table's level. The posterior fills that in from its prior, and
    so would miss too often at a table that is all weak, or that has an expert.
    """
    from scipy.optimize import minimize

    players = draws.shape[1]

    def score(skills: Floats) -> float:
        return float(likelihood(skills[None])[0])

    def slope(skills: Floats) -> Floats:
        nudges = NUDGE * np.eye(players)
        up, down = np.split(likelihood(np.vstack([skills + nudges, skills - nudges])), 2)
        return np.asarray((up - down) / (2 * NUDGE))

    scores, bounds = likelihood(draws), [(floor, 1.0) for floor in floors]
    start = np.maximum(draws[scores.argmax()], floors)
    peak = minimize(lambda x: -score(x), start, jac=lambda x: -slope(x), bounds=bounds).x
    least = max(score(peak), scores.max()) - Z * Z / 2
    likely = np.vstack([peak, np.maximum(draws[scores >= least], floors)])
    within = {"type": "ineq", "fun": lambda x: score(x) - least, "jac": slope}

    def furthest(player: int, way: int) -> float:
        aim = -way * np.eye(players)[player]
        start = likely[(likely @ aim).argmin()]
        own = [(0.0, 1.0) if n == player else each for n, each in enumerate(bounds)]
        found = minimize(
            aim.dot, start, jac=lambda _: aim, method="SLSQP", bounds=own, constraints=within
        ).x
        return float((found if score(found) > least - 0.05 else start)[player])

    low, high = (np.array([furthest(n, way) for n in range(players)]) for way in (-1, 1))
    return low, high
