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
from tuner.scenario.experiment import Batch, Experiment, experiment
from tuner.scenario.matchups import TIMEOUT, UNDECIDED, pairings
from tuner.scenario.point import Point
from tuner.scenario.rotation import ITS_SHARE
from tuner.scenario.scenario import Scenario
from tuner.scenario.vary.axes import Change, Combination
from tuner.scenario.vary.levels import Levels, as_equals
from tuner.studies.estimates import Means

LEAN = "lean"


@dataclass(frozen=True)
class RoundRobin:
    """Observes each entrant's share against each other. The parts are the matchups."""

    key: str
    entrants: tuple[str, ...]

    @property
    def pairs(self) -> list[tuple[int, int]]:
        return list(combinations(range(len(self.entrants)), 2))

    def __call__(self, batch: Batch) -> Played:
        played = [each.columns for each in batch.played]
        columns = {n: np.mean([each[n] for each in played], 0) for n in (UNDECIDED, TIMEOUT)}
        totals = np.zeros((len(self.entrants), len(batch.games)))
        for (one, other), each in zip(self.pairs, played, strict=True):
            share = columns[f"pair_{one}_{other}"] = each[ITS_SHARE]
            totals[one] += share
            totals[other] += 1 - share
        shares = totals / (len(totals) - 1)
        return Played(columns | {f"entrant_{n}": share for n, share in enumerate(shares)}, {})


def round_robin(matchups: Sequence[Point], levels: Levels) -> Experiment[RoundRobin]:
    observe = RoundRobin(dotted(levels.key), tuple(map(str, levels.names)))
    pairs = [f"pair_{one}_{other}" for one, other in observe.pairs]
    names = [UNDECIDED, TIMEOUT, *pairs, *(f"entrant_{n}" for n in range(len(levels.names)))]
    leans = (parse(f"abs({pair} - 0.5) / {len(pairs)}") for pair in pairs)
    return experiment(
        matchups,
        observe,
        (Metric(name, "", "", "share") for name in names),
        summaries=(Metric(LEAN, "", "", "share", each_game=False),),
        formulas={LEAN: reduce(lambda a, b: Expression("+", "", (a, b)), leans)},
    )


def who_beats_whom(point: Experiment[RoundRobin], name: str, sums: Sums) -> Matchups:
    found, entrants = Means(point, sums).estimates, point.observe.entrants
    games = found[UNDECIDED].n
    shares = [[Estimate(0.5, 0.5, 0.5, 0)] * len(entrants) for _ in entrants]
    for one, other in point.observe.pairs:
        own = shares[one][other] = found[f"pair_{one}_{other}"]
        mean, high, low = (end if end is None else 1 - end for end in (own.mean, own.low, own.high))
        shares[other][one] = Estimate(mean, low, high, games)
    return Matchups(
        name=name,
        key=point.observe.key,
        entrants=list(entrants),
        seats=len(contest.sides(point.match.outcomes)),
        games=games * point.parts[0].games_each,
        shares=shares,
        lean=found[LEAN],
    )


def among_equals(scenario: Scenario, levels: Levels) -> tuple[Experiment[RoundRobin], list[str]]:
    """Make a round robin whose players differ in nothing else, and list where they did."""
    seats = len(scenario.settings.players)
    seated = scenario.alone().with_values(levels.seating([0] * seats))
    document, unlike = as_equals(seated.document, scenario.game)
    table = Scenario(levels.taken_out(document), scenario.game)

    def played(changes: Sequence[Change]) -> Point:
        point = table.with_values(changes).base
        return replace(point, metrics=(), summaries=(), expectations=(), quantiles=(), formulas={})

    found = pairings(Combination({}, scenario.base, ()), levels, played)
    return round_robin([replace(each.point, metrics=()) for each in found], levels), unlike
