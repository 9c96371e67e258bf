"""Finds the levels and starts that make the expected gap smallest."""

from collections.abc import Iterator
from itertools import combinations, product

import numpy as np

from tuner.core.evaluate import Floats
from tuner.studies.skills.ranking import chances
from tuner.studies.skills.tables import Ints

HELP_COST, HINDRANCE_COST, MOVE_COST = 0.003, 0.006, 0.001
"""A level of help, a level of hindrance and a new start must each narrow the gap by this much.

People would rather help the one who loses than hold back all the others.
"""
CHANGE_COST = 0.01
"""Any change at all must gain this much besides, since the model is no more exact."""
FEW_GAMES = 4
"""Those costs are doubled for a player with this many logged games, and more so with fewer."""
TARGETS, POLISHED = 120, 8


def expected_gap(chances: Floats) -> Floats:
    """Return the mean of the best chance minus the worst. The last axes are draws and players."""
    return np.asarray(np.ptp(chances, axis=-1).mean(axis=-1))


def choices(
    strengths: Floats, partners: Floats, logged: Floats, regular: int, now: Ints, may_move: bool
) -> list[tuple[Ints, float]]:
    """Return good choices, best first, each with the gain that would justify it.

    A choice is a row of levels and a row of starts, and `now` is the one that changes nothing.
    `strengths` is by draw of the skills, player, level and start. `logged` is each player's games,
    or infinity where the skill is given.
    """
    from scipy.optimize import linear_sum_assignment

    _, count, levels, places = strengths.shape
    players, mean = np.arange(count), strengths.mean(axis=0)
    moving = (np.arange(places) != now[1, :, None]) * (MOVE_COST if may_move else 1e6)
    steps = np.arange(levels)[:, None] - regular
    costs = np.where(steps < 0, -HELP_COST, HINDRANCE_COST) * steps + moving[:, None]
    costs *= 1 + FEW_GAMES / np.maximum(logged, 1)[:, None, None]

    def price(choice: Ints) -> float:
        if (choice == now).all():
            return 0
        return CHANGE_COST + float(costs[players, choice[0], choice[1]].sum())

    def cost(choice: Ints) -> float:
        each = chances(strengths[:, players, choice[0], choice[1]], partners)
        return float(expected_gap(each)) + price(choice)

    def nearest(target: float) -> Ints:
        """Bring everybody as near as possible to one strength, as an assignment problem."""
        misses = (mean - target) ** 2 + costs
        seats = linear_sum_assignment(misses.min(axis=1))[1]
        return np.array([misses[players, :, seats].argmin(axis=1), seats])

    def polished(choice: Ints) -> Ints:
        while cost(best := min(_near(choice, levels, places), key=cost)) < cost(choice) - 1e-9:
            choice = best
        return choice

    tried = np.unique([*map(nearest, np.linspace(mean.min(), mean.max(), TARGETS))], axis=0)
    best = [now, *sorted(tried, key=cost)[:POLISHED]]
    found = np.unique([now, *tried, *map(polished, best)], axis=0)
    return [(choice, price(choice)) for choice in sorted(found, key=cost)]


def _near(choice: Ints, levels: int, places: int) -> Iterator[Ints]:
    """Yield the choices that move one player anywhere, or two players by one level each."""
    count = choice.shape[1]
    for player, level, start in product(range(count), range(levels), range(places)):
        other = choice.copy()
        other[1, choice[1] == start] = choice[1, player]
        other[:, player] = level, start
        yield other
    for pair, steps in product(combinations(range(count), 2), product((-1, 1), repeat=2)):
        other = choice.copy()
        other[0, pair] = (other[0, pair] + steps).clip(0, levels - 1)
        yield other
