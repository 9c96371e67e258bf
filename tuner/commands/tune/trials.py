"""These functions run on the workers, and boil a design's games down to a few numbers.

Each gives an empty array for a design that cannot be played.
"""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from tuner.commands.tune.opponents import Opponents
from tuner.commands.tune.space import Design, Space
from tuner.core import stats
from tuner.core.bots import MIXED
from tuner.core.errors import InputError
from tuner.core.evaluate import Floats
from tuner.core.match_features import MixesStyles, elements_of
from tuner.scenario.experiment import known_mean, play_all
from tuner.scenario.point import Point

Task = tuple[Design, range]
_NOTHING = np.empty(0)


def _shares(space: Space, opponents: Opponents, task: Task) -> list[tuple[Point, range]]:
    """The points of `across` share the games out, so more points cost no more."""
    design, games = task
    try:
        # A point with no share plays no games, so the designer's own can stand in for it.
        points = [space.point_at(design if s else None, n) for n, s in enumerate(opponents.shares)]
    except InputError:
        return []
    # With fewer games than points, the games' numbers say which points get one.
    total = sum(opponents.shares)
    so_far = accumulate(opponents.shares, initial=0)
    ends = [(len(games) * n + games.start % total) // total for n in so_far]
    shares = [games[start:end] for start, end in pairwise(ends)]
    # A matchup plays each number from every seat.
    return [(p, own[: -(-len(own) // p.games_each)]) for p, own in zip(points, shares, strict=True)]


def _played(
    point: Point, games: range, inputs: list[str], tables: Sequence[str]
) -> list[tuple[Floats, NDArray[np.int64]]]:
    """Give each side's inputs in each game, and which table played that game."""
    if tables and MIXED in point.styles:
        assert isinstance(point.match, MixesStyles)
        columns, which = point.match.play_among(point.seed, games, tables)
        sides = [point.with_own_metrics(columns)]
    else:
        sides = [each.columns for each in play_all(point.sides, games)]
        which = np.zeros(len(games), np.int64)
    for side in sides:
        side |= {q.name: _standing_in(side[q.name], q.share) for q in point.quantiles}
    shape = len(inputs), len(games)
    return [(np.array([side[name] for name in inputs]).reshape(shape), which) for side in sides]


def _standing_in(values: Floats, share: float) -> Floats:
    """Make values whose mean is the quantile of these, and whose spread gives its error."""
    known = values[~np.isnan(values)]
    if not known.size:
        return np.full(values.shape[-1], np.nan)
    low, own, high = np.sort(known)[np.subtract(stats.quantile_ranks(share, known.size), 1)]
    spread = (high - low) / (2 * stats.Z) * known.size**0.5
    signs = np.resize([1.0, -1.0], values.shape[-1])
    return np.asarray(own + spread * (signs - signs.mean()))


def _summed(values: Floats, group: NDArray[np.int64], groups: int) -> Floats:
    """Add up each input by group: how many values are known, their total and their squares."""
    known = ~np.isnan(values)
    values = np.where(known, values, 0)
    rows = np.concatenate([known, values, values * values])
    places = group + groups * np.arange(len(rows))[:, None]
    totals = np.bincount(places.ravel(), rows.ravel(), groups * len(rows))
    return np.asarray(totals.reshape(3, len(values), groups).transpose(2, 0, 1), np.float64)


def sums(space: Space, inputs: list[str], opponents: Opponents, task: Task) -> Floats:
    """Add up the inputs for each side of each point of `across`."""
    found, tables = [], opponents.tables
    for point, games in _shares(space, opponents, task):
        if not {*point.columns}.issuperset(inputs):
            return _NOTHING
        for values, which in _played(point, games, inputs, tables):
            found.append(_summed(values, opponents.group_of[which], opponents.groups))
    return np.ravel(found)


def checksums(space: Space, opponents: Opponents, task: Task) -> Floats:
    """Hash every figure of every game, for each side of each point."""
    shares = _shares(space, opponents, task)
    sides = (side for point, games in shares for side in play_all(point.sides, games))
    return np.array([zlib.crc32(np.vstack([*s.columns.values()]).tobytes()) for s in sides], float)


@dataclass(frozen=True)
class Behaviour:
    """A behaviour sums up how a design plays."""

    checksum: float
    """Two designs have the same checksum if every figure of every game is equal."""
    means: Floats
    spreads: Floats
    """Each metric has this standard deviation from game to game."""
    uses: Floats
    """Each of the match's elements was used this often."""

    def unlike(self, other: "Behaviour") -> float:
        """Find the largest gap in any metric, measured by how far its games spread."""
        with np.errstate(all="ignore"):
            gaps = np.abs(self.means - other.means) / np.maximum(self.spreads, other.spreads)
        return float(np.nan_to_num(gaps, posinf=1e9).max(initial=0))


def behaviour(space: Space, opponents: Opponents, task: Task) -> Floats:
    """Measure how a design plays, packed as one array for `as_behaviour`."""
    shares = _shares(space, opponents, task)
    if not shares:
        return _NOTHING
    played = [point.play(games) for point, games in shares]
    elements = elements_of(shares[0][0].match)

    def columns() -> Iterator[Floats]:
        for name in space.metrics:
            yield np.concatenate([p.columns.get(name, np.full(1, np.nan)) for p in played])

    values = list(columns())
    means = [known_mean(column, 0) for column in values]
    spreads = [known_mean((c - mean) ** 2, 0) ** 0.5 for c, mean in zip(values, means, strict=True)]
    uses = [sum(p.counts[e.counted[0]][e.counted[1] :][:1].sum() for p in played) for e in elements]
    checksum = zlib.crc32(np.concatenate(values).tobytes())
    return np.array([checksum, len(means), *means, *spreads, *uses], np.float64)


def as_behaviour(figures: Floats) -> Behaviour | None:
    if not figures.size:
        return None
    count = int(figures[1])
    return Behaviour(float(figures[0]), *np.split(figures[2:], [count, 2 * count]))
