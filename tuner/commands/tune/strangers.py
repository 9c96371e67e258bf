"""The forecast says what to expect of a design at a table of a kind that the search never met."""

import math
from collections.abc import Sequence

import numpy as np

from tuner.commands.tune.result import Strangers
from tuner.results.types import PointResult
from tuner.runner.pool import Runner
from tuner.scenario.experiment import mixture
from tuner.scenario.scenario import Scenario
from tuner.studies.players import against

GAMES = 400
"""A table plays at most this many. Tables differ by far more than the luck of so many games."""
MOST_TABLES = 0.9
LONGEST_WAIT = 20
"""No class plays more games than this."""


def at_each_table(
    scenarios: Sequence[Scenario], games: int, runner: Runner
) -> list[list[PointResult]]:
    """Play each team that is held out, and return the results by skill and then by team.

    The scenarios are a design at each point of `across`. Those of one skill are averaged.
    """
    by_skill: dict[frozenset[str | float], list[Scenario]] = {}
    for each in scenarios:
        by_skill.setdefault(frozenset(each.base.skills), []).append(each)
    return [against_each_team(group, games, runner) for group in by_skill.values()]


def against_each_team(
    scenarios: Sequence[Scenario], games: int, runner: Runner
) -> list[PointResult]:
    teams = scenarios[0].game.bots.held_out
    points = {team: mixture([each.against(team) for each in scenarios]) for team in teams}
    return against(points.__getitem__, points, games, runner)


def forecast(tables: Sequence[float], at_most: float = math.inf) -> Strangers | None:
    """Average the tables, if there are any, and give the lowest and the highest too.

    `at_most` is the figure at the mixed table, if the search raised it. The teams that are kept
    back are few, so where they beat it they have only happened to suit this design.
    """
    if not tables:
        return None
    low, high = min(tables), max(tables)
    mean = float(np.clip(min(float(np.mean(tables)), at_most), low, high))
    return Strangers(mean=mean, low=low, high=high)


def games_to_see(rates: Sequence[float], mean: float = 1) -> int | None:
    """Count the games until nine tables in ten have seen it, each at its own rate.

    The rates are first scaled down, if need be, to average no more than `mean`.
    """
    missed = 1 - np.array(rates) * min(mean * len(rates) / (sum(rates) or 1), 1)
    waits = range(1, LONGEST_WAIT + 1) if rates else ()
    return next((games for games in waits if 1 - np.mean(missed**games) >= MOST_TABLES), None)
