"""These functions run on the workers, and boil a design's games down to a few numbers.

Each gives an empty array for a design that cannot be played.
"""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import cast

import numpy as np
from numpy.typing import NDArray

from tuner.commands.tune.opponents import Opponents
from tuner.commands.tune.space import Design, Space
from tuner.core import stats
from tuner.core.bots import MIXED
from tuner.core.errors import InputError
from tuner.core.evaluate import Floats
from tuner.core.match_features import MixesStyles, PlaysDesigns, elements_of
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
    shares = opponents.shared(games)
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
    found, games = np.empty((3, len(values), groups)), np.bincount(group, minlength=groups)
    for index, row in enumerate(values):
        found[0, index] = games
        if (unknown := np.isnan(row)).any():
            found[0, index] -= np.bincount(group[unknown], minlength=groups)
            row = np.where(unknown, 0, row)
        found[1, index] = np.bincount(group, row, groups)
        found[2, index] = np.bincount(group, row * row, groups)
    return found.transpose(2, 0, 1)


def sums(space: Space, inputs: list[str], opponents: Opponents, task: Task) -> Floats:
    """Add up the inputs for each side of each point of `across`."""
    found, tables = [], opponents.tables
    for point, games in _shares(space, opponents, task):
        if not {*point.columns}.issuperset(inputs):
            return _NOTHING
        for values, which in _played(point, games, inputs, tables):
            found.append(_summed(values, opponents.group_of[which], opponents.groups))
    return np.ravel(found)


def sums_together(
    space: Space, inputs: list[str], opponents: Opponents, tasks: Sequence[Task]
) -> list[Floats]:
    """Give each task's `sums` from its packed design, with one call to each of `space.tables`."""
    assert space.tables
    packed = [space.packed(design) for design, _ in tasks]
    playable = [
        (own, opponents.shared(games)) for own, (_, games) in zip(packed, tasks, strict=True) if own
    ]
    if not all({*point.columns}.issuperset(inputs) for point in space.tables):
        return [_NOTHING] * len(tasks)
    places = len(playable) * len(space.tables) * opponents.groups
    firsts = np.arange(0, places, opponents.groups).reshape(len(playable), len(space.tables))
    values, groups = [], []
    for index, point in enumerate(space.tables):
        designs = [(own[index], shares[index]) for own, shares in playable if shares[index]]
        tables = opponents.tables if MIXED in point.styles else ()
        columns, which = cast(PlaysDesigns, point.match).play_designs(point.seed, designs, tables)
        columns = point.with_own_metrics(columns)
        values.append(np.array([columns[name] for name in inputs]).reshape(len(inputs), len(which)))
        counts = [len(shares[index]) for _, shares in playable]
        groups.append(firsts[:, index].repeat(counts) + opponents.group_of[which])
    summed = _summed(np.concatenate(values, axis=1), np.concatenate(groups), places)
    found = iter(summed.reshape(len(playable), summed.size // max(len(playable), 1)))
    return [next(found) if own else _NOTHING for own in packed]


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
