"""What to expect of a design at a table of a kind that the search never met."""

from collections.abc import Sequence

import numpy as np

from tuner.commands.tune.result import Strangers
from tuner.runner.pool import Runner
from tuner.scenario.experiment import mixture
from tuner.scenario.scenario import Scenario
from tuner.studies.players import against

MOST_TABLES = 0.9
LONGEST_WAIT = 20
"""In games. No class plays more."""


def at_each_table(
    scenarios: Sequence[Scenario], metric: str, games: int, runner: Runner
) -> list[float]:
    """The metric's mean at each table: a team that is held out, at one skill.

    The scenarios are a design at each point of `across`. Those of one skill are averaged.
    """
    by_skill: dict[frozenset[str | float], list[Scenario]] = {}
    for each in scenarios:
        by_skill.setdefault(frozenset(each.base.skills), []).append(each)
    found = []
    for group in by_skill.values():
        points = {s: mixture([e.against(s) for e in group]) for s in group[0].game.bots.held_out}
        found += against(points.__getitem__, points, games, runner)
    return [mean for point in found if (mean := point.of(metric).mean) is not None]


def forecast(tables: Sequence[float]) -> Strangers | None:
    """The mean over the tables, with the lowest and the highest. None if there are none."""
    if not tables:
        return None
    low, high = min(tables), max(tables)
    return Strangers(mean=float(np.clip(np.mean(tables), low, high)), low=low, high=high)


def games_to_see(rates: Sequence[float]) -> int | None:
    """How many games it takes until nine tables in ten have seen it, each at its own rate."""
    missed = 1 - np.array(rates)
    waits = range(1, LONGEST_WAIT + 1) if rates else ()
    return next((games for games in waits if 1 - np.mean(missed**games) >= MOST_TABLES), None)
