"""From a log's likelihood to the skills that could have given it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from tuner.core.evaluate import Floats
from tuner.core.stats import Z
from tuner.studies.skills import prior

Likelihood = Callable[[Floats], Floats]
"""From rows of everybody's skills, to the logarithm for each row."""

DRAWS = 400
MOVES, LAST_MOVES = 6, 30
FEEBLEST = 0.2
"""In finding one player's interval, nobody else is put below this unless the log points there."""
NUDGE = 1e-5


@dataclass(frozen=True)
class Skills:
    draws: Floats
    """From the posterior, by draw and player."""
    low: Floats
    high: Floats


def infer(likelihood: Likelihood, players: int, rng: np.random.Generator) -> Skills:
    draws = posterior(likelihood, players, rng)
    low, high = np.quantile(draws, [0.025, 0.975], axis=0)
    least, most = _profile(likelihood, draws, np.minimum(low, FEEBLEST))
    return Skills(draws, np.minimum(low, least), np.maximum(high, most))


def posterior(likelihood: Likelihood, players: int, rng: np.random.Generator) -> Floats:
    """Draw from the prior, and let in the log's likelihood by degrees: sequential Monte Carlo."""
    draws, heat = prior.sample(DRAWS, players, rng), 0.0
    scores = likelihood(draws)
    while heat < 1:
        step = 1 - heat
        while (weights := _weights(step * scores)) @ weights > 2 / DRAWS:
            step *= 0.7
        heat = 1 if step == 1 - heat else heat + step
        kept = np.searchsorted(weights.cumsum(), (np.arange(DRAWS) + 0.5) / DRAWS)
        draws, scores = draws[kept], scores[kept]
        for _ in range((LAST_MOVES if heat == 1 else MOVES) * max(players // 4, 1)):
            tried = draws + _leaps(draws, rng)
            inside = ((tried >= 0) & (tried <= 1)).all(axis=1)
            theirs = likelihood(tried.clip(0, 1))
            gain = heat * (theirs - scores) + prior.log_density(tried) - prior.log_density(draws)
            taken = inside & (np.log(rng.random(DRAWS)) < gain)
            draws[taken], scores[taken] = tried[taken], theirs[taken]
    return draws


def _weights(scores: Floats) -> Floats:
    weights = np.exp(scores - scores.max())
    return np.asarray(weights / weights.sum())


def _leaps(draws: Floats, rng: np.random.Generator) -> Floats:
    """Differences between draws, which lie along the ridge where all skills rise together."""
    count, players = draws.shape
    apart = draws[rng.permutation(count)] - draws[rng.permutation(count)]
    alone = np.eye(players)[rng.integers(players, size=count)]
    part = np.where(rng.random((count, 1)) < 0.5, alone, 1.2 / np.sqrt(players))
    return np.asarray(apart * part + rng.normal(0, 1e-3, draws.shape))


def _profile(likelihood: Likelihood, draws: Floats, floors: Floats) -> tuple[Floats, Floats]:
    """How far each skill can go, with the others set to suit it, before the log tells against it.

    An order says little of the whole table's level. The posterior fills that in from its prior, and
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
