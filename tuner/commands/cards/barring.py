"""What one player loses by being barred from a move, from every seat and on the same luck."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tuner.core import contest, stats
from tuner.core.game import Match, Played
from tuner.core.metrics import Metric
from tuner.core.stats import Estimate
from tuner.runner.pool import Runner
from tuner.scenario.point import Point
from tuner.studies.estimates import cut, paired
from tuner.studies.measuring import measure

_SHARE = Metric("share", "", "", "number")


@dataclass(frozen=True, eq=False)
class _EachSeat(Point):
    tables: tuple[Match, ...] = ()
    """For each seat, the match with the one player there."""

    @property
    def games_each(self) -> int:
        return len(set(self.tables))

    @property
    def matches(self) -> Sequence[Match]:
        return self.tables

    def same_as(self, other: Point) -> bool:
        return self is other

    def play(self, games: range) -> Played:
        played = {table: table.play(self.seed, games).columns for table in set(self.tables)}
        shares = [contest.shares(played[t], t.outcomes)[seat] for seat, t in enumerate(self.tables)]
        return Played({_SHARE.name: np.mean(shares, axis=0)}, {})


def losses(
    point: Point,
    free: Sequence[Match],
    barred: Sequence[Sequence[Match]],
    games: int,
    runner: Runner,
) -> list[Estimate]:
    """`free` and each of `barred` have a match for each seat. `games` are over all the seats."""
    if not barred:
        return []
    each = max(-(-games // len(free)), 2)
    sides = [_EachSeat.bare(point, [_SHARE], games=each, tables=(*t,)) for t in (free, *barred)]
    (tally,) = measure([sides], runner)
    gains = (paired(sides[0], sides[n], sums) for n, sums in enumerate(tally.differences, 1))
    return [_negated(gain[_SHARE.name]) for gain in gains]


def _negated(found: Estimate) -> Estimate:
    assert found.mean is not None and found.low is not None and found.high is not None
    return Estimate(0.0 - found.mean, -found.high, -found.low, found.n)


def held_together(loss: Estimate, among: int, seats: int) -> Estimate:
    """With an interval that allows for there being so many."""
    most = max(1 / seats, loss.mean or 0)
    return cut(stats.widened(loss, stats.z_for(among)), 1 / seats - 1, most)
