"""What to believe of some people's skills before their log is read.

People who play together are mostly alike. So their skills are taken to be normal round the table's
own level, within 0 and 1. That level and the spread are unknown, and the log tells of both. One
loss then moves a newcomer only a little, while a long record can put anyone anywhere.
"""

from functools import cache

import numpy as np

from tuner.core.evaluate import Floats

LEVELS = np.linspace(0.3, 0.9, 9)
SPREADS = (0.07, 0.14, 0.22, 0.33)


@cache
def _tables() -> tuple[Floats, Floats, Floats, Floats]:
    """Return each kind of table's level and spread, and its normal's shares below 0 and 1."""
    from scipy.special import ndtr

    level, spread = (each.ravel() for each in np.meshgrid(LEVELS, SPREADS))
    return level, spread, ndtr(-level / spread), ndtr((1 - level) / spread)


def sample(count: int, players: int, rng: np.random.Generator) -> Floats:
    """Draw skills from the prior, by draw and player."""
    from scipy.special import ndtri

    kinds = np.arange(count)[:, None] % len(_tables()[0])
    level, spread, low, high = (each[kinds] for each in _tables())
    normal = ndtri(low + (high - low) * rng.random((count, players)))
    return np.asarray((level + spread * normal).clip(0, 1))


def log_density(skills: Floats) -> Floats:
    """Return the prior's log density for each row of skills, up to a constant."""
    level, spread, low, high = _tables()
    players = skills.shape[1]
    sums, squares = (each.sum(axis=1, keepdims=True) for each in (skills, skills**2))
    misses = (squares - 2 * level * sums + players * level**2) / (2 * spread**2)
    each = -misses - players * np.log(spread * (high - low))
    most = each.max(axis=1, keepdims=True)
    return np.asarray(most[:, 0] + np.log(np.exp(each - most).sum(axis=1)))
