"""Every pairing of some entrants, on the same luck."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import combinations

import numpy as np

from tuner.core import contest
from tuner.core.errors import dotted
from tuner.core.expressions import Expression, parse
from tuner.core.game import Played
from tuner.core.metrics import Metric
from tuner.core.stats import Estimate
from tuner.results.matchups import Matchups
from tuner.runner.tally import Sums
from tuner.scenario.blend import Blend
from tuner.scenario.matchups import ITS_SHARE, TIMEOUT, UNDECIDED, Matchup, pairings
from tuner.scenario.point import Point
from tuner.scenario.scenario import Scenario
from tuner.scenario.vary.axes import Change, Combination
from tuner.scenario.vary.levels import Levels, as_equals
from tuner.studies.estimates import Means

LEAN = "lean"


@dataclass(frozen=True, eq=False)
class RoundRobin(Blend):
    """Its parts are the matchups. A game number, played at every table, is one observation."""

    parts: tuple[Matchup, ...] = ()
    key: str = ""
    entrants: tuple[str, ...] = ()

    @property
    def pairs(self) -> list[tuple[int, int]]:
        return list(combinations(range(len(self.entrants)), 2))

    def joined(self, played: Sequence[Played]) -> Played:
        columns = {
            n: np.mean([each.columns[n] for each in played], 0) for n in (UNDECIDED, TIMEOUT)
        }
        totals = np.zeros((len(self.entrants), len(columns[UNDECIDED])))
        for (one, other), each in zip(self.pairs, played, strict=True):
            share = columns[f"pair_{one}_{other}"] = each.columns[ITS_SHARE]
            totals[one] += share
            totals[other] += 1 - share
        shares = totals / (len(totals) - 1)
        return Played(columns | {f"entrant_{n}": share for n, share in enumerate(shares)}, {})

    def matchups(self, name: str, sums: Sums) -> Matchups:
        found, size = Means(self, sums).estimates, len(self.entrants)
        games = found[UNDECIDED].n
        shares = [[Estimate(0.5, 0.5, 0.5, 0)] * size for _ in range(size)]
        for one, other in self.pairs:
            own = shares[one][other] = found[f"pair_{one}_{other}"]
            mean, high, low = (
                end if end is None else 1 - end for end in (own.mean, own.low, own.high)
            )
            shares[other][one] = Estimate(mean, low, high, games)
        return Matchups(
            name=name,
            key=self.key,
            entrants=list(self.entrants),
            seats=len(contest.sides(self.match.outcomes)),
            games=games * self.parts[0].games_each,
            shares=shares,
            lean=found[LEAN],
        )


def round_robin(matchups: Sequence[Point], levels: Levels) -> RoundRobin:
    size = len(levels.names)
    pairs = [f"pair_{one}_{other}" for one, other in combinations(range(size), 2)]
    names = [UNDECIDED, TIMEOUT, *pairs, *(f"entrant_{n}" for n in range(size))]
    leans = (parse(f"abs({pair} - 0.5) / {len(pairs)}") for pair in pairs)
    return RoundRobin.bare(
        matchups[0],
        (Metric(name, "", "", "share") for name in names),
        summaries=(Metric(LEAN, "", "", "share", each_game=False),),
        formulas={LEAN: reduce(lambda a, b: Expression("+", "", (a, b)), leans)},
        parts=tuple(matchups),
        key=dotted(levels.key),
        entrants=tuple(map(str, levels.names)),
    )


def among_equals(scenario: Scenario, levels: Levels) -> tuple[RoundRobin, list[str]]:
    """The players differ in nothing else. It also gives the keys in which they did."""
    seats = len(scenario.settings.players)
    seated = scenario.alone().with_values(levels.seating([0] * seats))
    document, unlike = as_equals(seated.document, scenario.game)
    table = Scenario(levels.taken_out(document), scenario.game)

    def played(changes: Sequence[Change]) -> Point:
        point = table.with_values(changes).base
        return Point.bare(point, (), formulas={})

    found = pairings(Combination({}, scenario.base, ()), levels, played)
    return round_robin([replace(each.point, metrics=()) for each in found], levels), unlike
