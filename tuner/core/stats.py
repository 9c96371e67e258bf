"""95% intervals. docs/reference/method.md says why each was chosen."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np
from numpy.typing import NDArray

Z = 1.959963984540054
RESAMPLES = 2000
_FISHER = (
    (Z**3 + Z) / 4,
    (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
    (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
    (79 * Z**9 + 776 * Z**7 + 1482 * Z**5 - 1920 * Z**3 - 945 * Z) / 92160,
)
"""The terms by which Student's t exceeds Z, in powers of 1 / freedom."""


@dataclass(frozen=True)
class Estimate:
    """A mean and its 95% interval, from the `n` games that have a value. All None if none do."""

    mean: float | None
    low: float | None
    high: float | None
    n: int

    @property
    def margin(self) -> float:
        """Return the distance to the farther end of the interval."""
        if self.mean is None or self.low is None or self.high is None:
            return math.inf
        return max(self.mean - self.low, self.high - self.mean)

    def above(self, other: "Estimate") -> bool:
        """Tell whether this is higher beyond doubt, in that the two intervals do not meet."""
        return self.low is not None and other.high is not None and self.low > other.high

    @property
    def excludes_zero(self) -> bool:
        return self.low is not None and self.high is not None and not self.low <= 0 <= self.high


NOTHING = Estimate(None, None, None, 0)


def rate(hits: float, n: int, z: float = Z) -> Estimate:
    """Estimate a rate, with Wilson's score interval."""
    if n == 0:
        return NOTHING
    centre = (hits + z * z / 2) / (n + z * z)
    half = z * math.sqrt(hits * (n - hits) / n + z * z / 4) / (n + z * z)
    return Estimate(hits / n, centre - half if hits else 0.0, centre + half if hits < n else 1.0, n)


def within(found: Estimate, least: float, most: float) -> Estimate:
    """Clip an estimate to what is possible, since noise can carry it or its interval past that."""
    ends = (found.mean, found.low, found.high)
    mean, low, high = (None if end is None else min(max(end, least), most) for end in ends)
    return Estimate(mean, low, high, found.n)


def mean(
    n: int, total: float, squares: float, cubes: float, spread: float | None = None
) -> Estimate:
    """Estimate a mean, with a score interval that leans with the skew, as of a mostly-zero metric.

    `spread` is the variance, if it is known better than these sums can tell.
    """
    if n < 2:
        return Estimate(total, None, None, 1) if n else NOTHING
    average = total / n
    variance = squares / n - average**2 if spread is None else spread
    if variance <= (1e-12 if spread is None else 1e-26) * average**2:
        return _never_varied(average, n, below=average != 0)
    t = _student(n - 1)
    third = cubes / n - 3 * average * variance - average**3
    # Far from zero, the third moment is lost in rounding.
    lean = t * t * third / variance / (2 * n) if variance > 1e-8 * average**2 else 0.0
    half = math.sqrt(t * t * variance / (n - 1) + lean**2)
    # The long tail may hold larger values than any seen, so that side allows for one more.
    tail = math.sqrt(half**2 + 2 * lean**2)
    below, above = (half, tail) if lean > 0 else (tail, half)
    return Estimate(average, average + lean - below, average + lean + above, n)


def mean_of(values: NDArray[Any]) -> Estimate:
    total, squares, cubes = (float(np.sum(values**power)) for power in (1.0, 2.0, 3.0))
    return mean(len(values), total, squares, cubes)


def z_for(comparisons: int) -> float:
    """Return Bonferroni's z, with which that many intervals all hold 19 times in 20."""
    return NormalDist().inv_cdf(1 - 0.025 / max(comparisons, 1))


def widened(found: Estimate, z: float) -> Estimate:
    """Widen a 95% interval to one of `z` standard errors."""
    if found.mean is None or found.low is None or found.high is None:
        return found
    low, high = (found.mean + z / Z * (end - found.mean) for end in (found.low, found.high))
    return Estimate(found.mean, low, high, found.n)


def training_variance(found: Estimate, means: NDArray[np.float64]) -> float:
    """Estimate what trainings add to the variance of a mean, beyond the games' own luck."""
    means = means[~np.isnan(means)]
    if len(means) < 2 or found.low is None or found.high is None:
        return 0.0
    return max(float(means.var(ddof=1)) / len(means) - ((found.high - found.low) / 2 / Z) ** 2, 0.0)


def negated(found: Estimate) -> Estimate:
    assert found.mean is not None and found.low is not None and found.high is not None
    return Estimate(0.0 - found.mean, -found.high, -found.low, found.n)


def with_trainings(found: Estimate, means: NDArray[np.float64]) -> Estimate:
    """Widen a range by how far the means of separately trained bots differ.

    There are only a few, so their part has Student's t.
    """
    if not (variance := training_variance(found, means)):
        return found
    assert found.mean is not None and found.low is not None and found.high is not None
    more = _student(int(np.sum(~np.isnan(means))) - 1) * math.sqrt(variance)
    below, above = (math.hypot(end - found.mean, more) for end in (found.low, found.high))
    return Estimate(found.mean, found.mean - below, found.mean + above, found.n)


def training_luck(found: Estimate, means: NDArray[np.float64]) -> NDArray[np.float64] | float:
    """Draw what other trainings might have added to each bootstrap resample.

    Every metric gets the same draws, so those that move together still do.
    """
    if not (variance := training_variance(found, means)):
        return 0.0
    rng, strays = np.random.RandomState(len(means)), np.nan_to_num(means - np.nanmean(means))
    draws = rng.standard_normal((RESAMPLES, len(means)))
    draws /= np.sqrt(rng.chisquare(len(means) - 1, (RESAMPLES, 1)) / (len(means) - 1))
    return np.asarray(draws @ strays * math.sqrt(variance / (strays @ strays)))


def differ(figures: Sequence[Estimate], among: int = 1) -> bool:
    """Tell whether figures vary by more than their luck. If they do not, it errs 1 time in 50.

    Half of that is for a drift that is spread over many figures, and half for one that stands out.
    `among` such questions share that chance.
    """
    known = [f for f in figures if f.mean is not None and f.low is not None and f.high is not None]
    if len(known) < 2:
        return False
    means, lows, highs = np.array([(f.mean, f.low, f.high) for f in known], np.float64).T
    centre = np.average(means, weights=1 / np.maximum(highs - lows, 1e-100) ** 2)
    errors = np.maximum(np.where(means > centre, means - lows, highs - means) / Z, 1e-100)
    strays = np.minimum(np.abs(means - centre) / errors, 1e6) * (np.ptp(means) > 0)
    standing_out = NormalDist().inv_cdf(1 - 0.005 / among / len(known))
    if strays.max() > standing_out:
        return True
    from scipy.special import chdtri

    return bool(strays @ strays > chdtri(len(known) - 1, 0.01 / among))


def _never_varied(value: float, n: int, below: bool) -> Estimate:
    """Estimate a figure that never varied, supposing that another game might differ by 1."""
    unseen = Z * Z / (n + Z * Z)
    return Estimate(value, value - unseen * below, value + unseen, n)


def paired_rate(gained: int, lost: int, n: int, z: float = Z) -> Estimate:
    """Estimate a difference of two rates on the same games, with Tango's score interval."""
    if n == 0:
        return NOTHING

    def too_far(difference: float) -> bool:
        b = -gained - lost + (2 * n - gained + lost) * difference
        c = -lost * difference * (1 - difference)
        likeliest_lost = (math.sqrt(max(b * b - 8 * n * c, 0)) - b) / (4 * n)
        variance = n * (2 * likeliest_lost + difference * (1 - difference))
        return (gained - lost - n * difference) ** 2 > z * z * variance

    def edge(outside: float) -> float:
        """Find the last difference on the way to `outside` that is not too far."""
        inside, steps = (gained - lost) / n, range(2**53 + 1)

        def at(step: int) -> float:
            return outside + (inside - outside) * (1 - step / steps[-1]) if step else inside

        # scipy's root finders would add a quarter of a second of imports to every comparison.
        return at(bisect_left(steps, True, 1, key=lambda step: too_far(at(step))) - 1)

    return Estimate((gained - lost) / n, edge(-1.0), edge(1.0), n)


def paired_mean(n: int, total: float, squares: float, differing: int) -> Estimate:
    """Estimate a mean difference, with a t interval widened as if one more game went each way."""
    if n < 2:
        return Estimate(total, None, None, 1) if n else NOTHING
    if differing == 0:
        return _never_varied(0.0, n, below=True)
    average = total / n
    spread = max(squares - total * average, 0.0) + 2 * squares / max(differing, 1)
    half = _student(n - 1) * math.sqrt(spread / (n * (n - 1)))
    return Estimate(average, average - half, average + half, n)


def quantile_ranks(share: float, n: int) -> tuple[int, int, int]:
    """Return the ranks, from 1 to `n`, of a quantile's lower end, itself, and its upper end."""
    middle, half = share * n, Z * math.sqrt(n * share * (1 - share))
    ranks = round(middle + 0.5 - half), math.ceil(middle - 1e-9), round(middle + 0.5 + half)
    low, own, high = (min(max(rank, 1), n) for rank in ranks)
    return min(low, own), own, max(high, own)


def resampling(groups: int) -> NDArray[np.float64]:
    """Count how often each bootstrap resample draws each group. It is seeded, so runs repeat."""
    picks = np.random.RandomState(groups).randint(groups, size=(RESAMPLES, groups))
    flat = picks + groups * np.arange(RESAMPLES)[:, None]
    drawn = np.bincount(flat.ravel(), minlength=RESAMPLES * groups)
    return drawn.reshape(-1, groups).astype(np.float64)


def percentile(value: float, resampled: NDArray[Any], n: int) -> Estimate:
    """Return the middle 95% of a figure's resampled values."""
    known = resampled[~np.isnan(resampled)]
    if math.isnan(value):
        return NOTHING
    if n < 2 or not known.size:
        return Estimate(value, None, None, n)
    low, high = np.quantile(known, [0.025, 0.975])
    return Estimate(value, min(value, float(low)), max(value, float(high)), n)


def _student(freedom: int) -> float:
    """Return the 97.5% point of Student's t."""
    if freedom < 30:
        from scipy.special import stdtrit

        return float(stdtrit(freedom, 0.975))
    # Importing SciPy would be a sixth of a short run. Fisher's series is then within 1e-7.
    return Z + sum(term / freedom**power for power, term in enumerate(_FISHER, 1))
