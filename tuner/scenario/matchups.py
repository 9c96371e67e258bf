"""Two levels of a seat's key against each other, with the seats rotated."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from tuner.core import contest
from tuner.core.contest import AGAINST, SHARE, Sides
from tuner.core.errors import dotted
from tuner.core.game import Columns, Played
from tuner.scenario.experiment import Batch, Experiment, as_shares, averaged, experiment
from tuner.scenario.point import Point
from tuner.scenario.rotation import ITS_SHARE, Rotation, Seating, rotate, swapped
from tuner.scenario.vary.axes import Change, Combination
from tuner.scenario.vary.levels import Levels

UNDECIDED, TIMEOUT = "no sole winner", "out of time"
"""Columns that every matchup has, beside `ITS_SHARE`."""


class Matchup(Rotation):
    """Observes all the game's metrics as the entrant sees them: seat 1 is always one of its own."""

    def __call__(self, batch: Batch) -> Played:
        whole, played, seen = batch.experiment, batch.played, []
        share = super().__call__(batch).columns[ITS_SHARE]
        for table, each, ours in zip(whole.parts, played, self.seatings, strict=True):
            won = np.sum([each.columns[f"win_{side[0] + 1}"] for side in self.sides], axis=0)
            own = table.with_own_metrics(_turned(each.columns, ours.index(True), len(ours)))
            ending = {UNDECIDED: won != 1, TIMEOUT: each.columns.get("timeout", 0 * won)}
            seen.append({SHARE.name: share, **own, **ending})
        endings = {name: np.mean([c[name] for c in seen], 0) for name in (UNDECIDED, TIMEOUT)}
        return Played(averaged(whole, seen) | endings | {ITS_SHARE: share}, played[0].counts)


def _turned(columns: Columns, first: int, seats: int) -> Columns:
    """Number the seats' metrics from this seat on."""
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
    """A combination of settings at which one level meets another."""

    levels: Levels
    pair: tuple[int, int]
    sides: Sides

    def point_from(self, changed: Callable[[Sequence[Change]], Point]) -> Experiment[Matchup]:
        def seated(seating: Seating) -> Point:
            held = [self.pair[0] if ours else self.pair[1] for ours in seating]
            return changed((*self.changes, *self.levels.seating(held)))

        rotated = rotate(seated, self.sides, both_ways=True)
        first, seatings = rotated.parts[0], rotated.observe.seatings
        taken = {*first.knobs, *(metric.name for metric in (*first.metrics, *first.summaries))}
        return replace(
            experiment(rotated.parts, Matchup(self.sides, seatings)),
            metrics=(*([] if SHARE.name in taken else [SHARE]), *as_shares(first.metrics)),
            other_side=Matchup(self.sides, swapped(seatings)),
        )

    @property
    def side_params(self) -> list[dict[str, object]]:
        *rest, (key, one), (against, other) = self.params.items()
        return [self.params, {**dict(rest), key: other, against: one}]


def pairings(
    at: Combination, levels: Levels, changed: Callable[[Sequence[Change]], Point]
) -> list[Pairing]:
    """Pair each two levels once, in the order of `itertools.combinations`."""
    found, sides = [], contest.sides(at.point.match.outcomes)
    for one, other in combinations(range(len(levels.names)), 2):
        params = {**at.params, dotted(levels.key): levels.names[one], AGAINST: levels.names[other]}
        pairing = Pairing(params, at.point, at.changes, levels, (one, other), sides)
        found.append(replace(pairing, point=pairing.point_from(changed)))
    return found
