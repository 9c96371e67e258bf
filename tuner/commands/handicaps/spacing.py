"""Choosing evenly spaced levels from many, whose worth is known only roughly."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from tuner.core.evaluate import Floats
from tuner.core.ladder import Effect

Level = tuple[Effect, ...]

INTERPLAY = 0.12
"""How far two effects together may be from the sum of their worths, in log odds."""
COMPLEXITY, WIDTH = 0.035, 0.06
"""These weigh a level's complexity, and a ladder's width, against squared errors in its steps."""
REACH = 0.8
"""The ends of a ladder stay within this part of an even share, either way."""


def levels_from(effects: Sequence[Effect]) -> list[Level]:
    """List the levels with no effect, with one, and with two that pull the same way."""
    pairs = ((a, b) for a, b in combinations(effects, 2) if a.kind != b.kind and a.helps == b.helps)
    return [(), *((effect,) for effect in effects), *pairs]


class Beliefs:
    """A Gaussian over the levels' worths in log odds. Levels with a shared effect correlate."""

    def __init__(self, levels: Sequence[Level]) -> None:
        effects = [level[0] for level in levels if len(level) == 1]
        has = np.array([[effect in level for effect in effects] for level in levels], np.float64)
        self.mean = np.zeros(len(levels))
        self.covariance = 4 * has @ has.T + np.diag(INTERPLAY**2 * (has.sum(axis=1) > 1))

    def see(self, level: int, worth: float, variance: float) -> None:
        along = self.covariance[level].copy()
        gain = along / (along[level] + variance)
        self.mean += gain * (worth - self.mean[level])
        self.covariance -= np.outer(gain, along)

    @property
    def doubt(self) -> Floats:
        return np.asarray(np.sqrt(self.covariance.diagonal().clip(0)))


def log_odds(share: float) -> float:
    return float(np.log(share / (1 - share)))


def share_at(worths: Floats, even: float) -> Floats:
    return np.asarray(1 / (1 + np.exp(-log_odds(even) - worths)))


def spaced(levels: Sequence[Level], wins: Floats, doubt: Floats, count: int) -> list[int]:
    """Pick evenly spaced levels, kindest first. Level 0 has no effect, and is always picked."""
    from scipy.optimize import linear_sum_assignment

    even, complexity = (
        wins[0],
        np.array([sum(effect.complexity for effect in level) for level in levels]),
    )
    side = np.array([0, *(1 if level[0].helps else -1 for level in levels[1:])])
    best: tuple[float, list[int]] = (np.inf, [])
    for helps in range(count):
        rungs = np.arange(helps, helps - count, -1)
        widest = REACH * min(even, 1 - even) / np.abs(rungs).max()
        for step in widest * np.geomspace(1, 0.1, 80):
            misses = ((wins - even - step * rungs[:, None]) ** 2 + doubt**2) / step**2
            costs = np.where(
                side == np.sign(rungs)[:, None], misses + COMPLEXITY * complexity, np.inf
            )
            picks = linear_sum_assignment(np.minimum(costs, 1e9))[1].tolist()
            cost = costs[np.arange(count), picks].sum() - WIDTH * count * np.log(step)
            if cost < best[0]:
                best = cost, picks
    return best[1]
