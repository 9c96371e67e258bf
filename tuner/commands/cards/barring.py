"""What one player loses by being barred from a move, from every seat and on the same luck."""

from collections.abc import Sequence
from dataclasses import replace

from tuner.core import contest, stats
from tuner.core.game import Match
from tuner.core.metrics import Metric
from tuner.core.stats import Estimate
from tuner.runner.pool import Runner
from tuner.scenario.point import Point
from tuner.scenario.rotation import ITS_SHARE, rotate
from tuner.studies.estimates import cut, paired
from tuner.studies.measuring import measure


def _from_each_seat(point: Point, matches: Sequence[Match], games: int) -> Point:
    """`matches` has, for each seat, the match with the one player there."""
    tables = {match: replace(point, match=match) for match in matches}
    rotated = rotate(lambda ours: tables[matches[ours.index(True)]], contest.apart(len(matches)))
    return replace(rotated, games=games, metrics=(Metric(ITS_SHARE, "", "", "number"),))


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
    sides = [_from_each_seat(point, matches, each) for matches in (free, *barred)]
    (tally,) = measure([sides], runner)
    gains = (paired(sides[0], sides[n], sums) for n, sums in enumerate(tally.differences, 1))
    return [_negated(gain[ITS_SHARE]) for gain in gains]


def _negated(found: Estimate) -> Estimate:
    assert found.mean is not None and found.low is not None and found.high is not None
    return Estimate(0.0 - found.mean, -found.high, -found.low, found.n)


def held_together(loss: Estimate, among: int, seats: int) -> Estimate:
    """With an interval that allows for there being so many."""
    most = max(1 / seats, loss.mean or 0)
    return cut(stats.widened(loss, stats.z_for(among)), 1 / seats - 1, most)
