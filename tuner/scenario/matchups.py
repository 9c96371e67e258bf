"""Two levels of a seat's key against each other, with the seats rotated."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from tuner.core import contest
from tuner.core.contest import AGAINST, SHARE, Sides
from tuner.core.errors import dotted
from tuner.core.game import Columns, Played
from tuner.scenario.blend import Blend, as_shares
from tuner.scenario.point import Point
from tuner.scenario.vary.axes import Change, Combination
from tuner.scenario.vary.levels import Levels

ITS_SHARE, UNDECIDED, TIMEOUT = ALWAYS = "its share", "no sole winner", "out of time"
"""Columns that every matchup has, under names that no user's can take."""


def seatings(one: int, other: int, sides: Sides) -> list[tuple[int, ...]]:
    """Each is alone on every side, so that a half is an even share however many play."""
    both = (*alone_among(one, other, sides), *alone_among(other, one, sides))
    return list(dict.fromkeys(both))


def alone_among(one: int, others: int, sides: Sides) -> list[tuple[int, ...]]:
    seats = range(sum(map(len, sides)))
    return [tuple(one if seat in side else others for seat in seats) for side in sides]


@dataclass(frozen=True, eq=False)
class Matchup(Blend):
    """Its metrics are as one side sees them: seat 1 is always one of that side's."""

    ours: tuple[tuple[bool, ...], ...] = ()
    """For each part and seat."""

    @property
    def sides(self) -> Sequence[Point]:
        return self, replace(self, ours=tuple(tuple(not s for s in row) for row in self.ours))

    def joined(self, played: Sequence[Played]) -> Played:
        seats, seen = len(self.ours[0]), []
        for table, each, ours in zip(self.parts, played, self.ours, strict=True):
            outcomes = table.match.outcomes
            firsts = [side[0] for side in contest.sides(outcomes)]
            share = contest.shares(each.columns, outcomes)[[n for n in firsts if ours[n]]].sum(0)
            won = np.sum([each.columns[f"win_{n + 1}"] for n in firsts], axis=0)
            own = table.with_own_metrics(_turned(each.columns, ours.index(True), seats))
            ending = {UNDECIDED: won != 1, TIMEOUT: each.columns.get("timeout", 0 * won)}
            seen.append({SHARE.name: share, **own, ITS_SHARE: share, **ending})
        always = {name: np.mean([c[name] for c in seen], 0) for name in ALWAYS}
        return Played(self.averaged(seen) | always, played[0].counts)


def _turned(columns: Columns, first: int, seats: int) -> Columns:
    """With the seats numbered from this one."""
    stems = [name.removesuffix("_1") for name in columns if name.endswith("_1")]
    names = ([f"{stem}_{seat + 1}" for seat in range(seats)] for stem in stems)
    return columns | {
        name: columns[each[(seat + first) % seats]]
        for each in names
        if columns.keys() >= {*each} and f"{each[0][:-1]}{seats + 1}" not in columns
        for seat, name in enumerate(each)
    }


@dataclass(frozen=True)
class Pairing(Combination):
    tables: tuple[tuple[Change, ...], ...]
    """The changes that make each seating."""
    ours: tuple[tuple[bool, ...], ...]

    def point_from(self, changed: Callable[[Sequence[Change]], Point]) -> Point:
        parts = tuple(map(changed, self.tables))
        first = parts[0]
        own = {*first.knobs, *(metric.name for metric in (*first.metrics, *first.summaries))}
        metrics = (*[SHARE] * (SHARE.name not in own), *as_shares(first.metrics))
        return Matchup.like(first, metrics=metrics, parts=parts, ours=self.ours)

    @property
    def side_params(self) -> list[dict[str, object]]:
        *rest, (key, one), (against, other) = self.params.items()
        return [self.params, {**dict(rest), key: other, against: one}]


def pairings(
    at: Combination, levels: Levels, changed: Callable[[Sequence[Change]], Point]
) -> list[Pairing]:
    """Each two levels once, in the order of `itertools.combinations`."""
    found, sides = [], contest.sides(at.point.match.outcomes)
    for one, other in combinations(range(len(levels.names)), 2):
        rows = seatings(one, other, sides)
        pairing = Pairing(
            {**at.params, dotted(levels.key): levels.names[one], AGAINST: levels.names[other]},
            at.point,
            at.changes,
            tuple((*at.changes, *levels.seating(row)) for row in rows),
            tuple(tuple(level == one for level in row) for row in rows),
        )
        found.append(replace(pairing, point=pairing.point_from(changed)))
    return found
