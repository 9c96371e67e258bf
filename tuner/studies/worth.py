"""One player among others who differ from it, played from every seat on the same luck."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import Any

import numpy as np

from tuner.core import contest, stats
from tuner.core.errors import InputError, Mistake, Place
from tuner.core.game import Match, Played
from tuner.core.metrics import Metric
from tuner.core.stats import Estimate
from tuner.results.types import Worth
from tuner.runner.tally import KNOWN, SQUARES, TOTAL, Tally
from tuner.scenario.matchups import alone_among
from tuner.scenario.point import Point
from tuner.scenario.scenario import Scenario
from tuner.studies.estimates import per_game

WIN = Metric("win", "Wins", "it wins", "share", "The share won by one player, over every seat.")


def is_a_contest(scenario: Scenario) -> bool:
    return len(contest.wins(scenario.base.match.outcomes)) > 1


def require_contest(scenario: Scenario, command: str) -> None:
    if not is_a_contest(scenario):
        message = (
            f"`tuner {command}` needs seats that play to beat each other, "
            f"and this {scenario.game.title} scenario has none."
        )
        raise InputError(Mistake(message, place=Place(scenario.document.place.source)))


@dataclass(frozen=True, eq=False)
class Rotation(Point):
    """For each of some levels, the share won by one player at it. The others are at one level.

    A game number is played from every seat, and those games together are one observation.
    """

    tables: tuple[Point, ...] = ()
    """Each different seating, once."""
    seatings: tuple[tuple[int, ...], ...] = ()
    """For each level and seat: which table has the one player there."""

    @property
    def games_each(self) -> int:
        return len(self.tables)

    @property
    def matches(self) -> Sequence[Match]:
        return [table.match for table in self.tables]

    def same_as(self, other: Point) -> bool:
        theirs = other.tables if isinstance(other, Rotation) else ()
        return len(theirs) == len(self.tables) and all(map(Point.same_as, self.tables, theirs))

    def play(self, games: range) -> Played:
        played = [table.match.play(self.seed, games).columns for table in self.tables]
        wins = [
            np.mean([played[table][f"win_{seat}"] for seat, table in enumerate(row, 1)], axis=0)
            for row in self.seatings
        ]
        columns = {f"win {level}": each for level, each in enumerate(wins)}
        shares = [contest.shares(each, self.match.outcomes) for each in played]
        for level, row in enumerate(self.seatings):
            columns[f"share {level}"] = np.mean([shares[t][seat] for seat, t in enumerate(row)], 0)
        for (a, before), (b, after) in combinations(enumerate(wins), 2):
            columns |= {f"step {a} {b}": after - before, f"moved {a} {b}": (after != before) * 1.0}
        return Played(columns, {})

    def wins(self, tally: Tally, kind: str = "win") -> list[Estimate]:
        """Sole wins, or with `share` the draws too."""
        found = per_game(self, tally.sums[0])
        return [found[f"{kind} {level}"] for level in range(len(self.seatings))]

    def worth(
        self, tally: Tally, params: dict[str, Any], skill: str | float, runs: int = 1
    ) -> Worth:
        """Its verdicts allow for there being so many `runs` like it."""
        levels = range(len(self.seatings))
        steps, pairs = (
            [self._change(tally, a, b, runs * len(each)) for a, b in each]
            for each in ([*pairwise(levels)], [*combinations(levels, 2)])
        )
        return Worth(params=params, skill=skill, wins=self.wins(tally), steps=steps, pairs=pairs)

    def _change(self, tally: Tally, a: int, b: int, comparisons: int) -> Estimate:
        sums = tally.sums[0]
        n, total, squares = sums[f"step {a} {b}"][[KNOWN, TOTAL, SQUARES]].tolist()
        if self.seatings[a] == self.seatings[b]:
            return Estimate(0.0, 0.0, 0.0, int(n))
        step = stats.paired_mean(int(n), total, squares, int(sums[f"moved {a} {b}"][TOTAL]))
        step = sums.with_trainings(f"step {a} {b}", step)
        return stats.within(stats.widened(step, stats.z_for(comparisons)), -1, 1)


def rotation(
    seated: Callable[[Sequence[int]], Point], seats: int, levels: int, others: int, games: int
) -> Rotation:
    """`seated` makes the point in which each seat has the given level."""
    tables: dict[bytes, Point] = {}
    seatings = []
    for level in range(levels):
        row = [seated(each) for each in alone_among(level, others, contest.apart(seats))]
        tables |= {point.match.fingerprint: point for point in row}
        seatings.append(tuple(list(tables).index(point.match.fingerprint) for point in row))
    pairs = combinations(range(levels), 2)
    names = [f"{kind} {a} {b}" for a, b in pairs for kind in ("step", "moved")]
    metrics = [
        Metric(f"{kind} {n}", "", "", "share") for kind in ("win", "share") for n in range(levels)
    ]
    return Rotation.bare(
        row[0],
        (*metrics, *(Metric(name, "", "", "number") for name in names)),
        games=games,
        tables=tuple(tables.values()),
        seatings=tuple(seatings),
    )
