"""What one player loses by being barred from a move, from every seat and on the same luck."""

from collections.abc import Sequence
from dataclasses import replace

from tuner.core import contest, stats
from tuner.core.game import Match
from tuner.core.metrics import Metric
from tuner.core.stats import Estimate
from tuner.core.training import Barrable, Reseatable
from tuner.runner.pool import Runner
from tuner.scenario.point import Point
from tuner.scenario.rotation import ITS_SHARE, rotate
from tuner.studies.estimates import cut, paired, per_game
from tuner.studies.measuring import measure

HOPELESS_GAMES = 48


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
    return [stats.negated(gain[ITS_SHARE]) for gain in gains]


def never_wins(point: Point, move: str, runner: Runner) -> bool:
    """Tell whether a player without a move wins no game, even against rivals who play at random."""
    if not isinstance(match := point.match, Barrable) or not isinstance(match, Reseatable):
        return False

    def barred(seat: int, skill: float) -> Match:
        side = next(side for side in match.scoring.sides if seat in side)
        players = [replace(p, skill=skill * (n in side)) for n, p in enumerate(match.players)]
        table = match.reseated(players)
        for each in side:
            table = table.without(each, [move])
        return table

    # A learner may be lost without the card that it relies on, so random play is tried too.
    seats = range(len(match.players))
    tables = [[barred(seat, skill) for seat in seats] for skill in (0.0, 1.0)]
    points = [_from_each_seat(point, each, HOPELESS_GAMES // len(seats)) for each in tables]
    tallies = measure([[each] for each in points], runner)
    shares = (per_game(p, t.sums[0])[ITS_SHARE].mean for p, t in zip(points, tallies, strict=True))
    return not any(shares)


def held_together(loss: Estimate, among: int, seats: int) -> Estimate:
    """With an interval that allows for there being so many."""
    most = max(1 / seats, loss.mean or 0)
    return cut(stats.widened(loss, stats.z_for(among)), 1 / seats - 1, most)
