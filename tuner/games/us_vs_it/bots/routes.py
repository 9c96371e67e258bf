"""Every way that a tank can drive in one turn, as a tree. Spare actions become shots."""

from typing import NamedTuple

import numpy as np

from tuner.games.us_vs_it.settings import MAX_TANK_ACTIONS
from tuner.games.us_vs_it.state import STRIDE, TankAction

MOVE, LEFT, RIGHT = TankAction.MOVE, TankAction.LEFT, TankAction.RIGHT


class _Route(NamedTuple):
    parent: int
    actions: tuple[TankAction, ...]


def _grow() -> list[_Route]:
    """Shortest first, and without turns that undo or duplicate each other."""
    routes = [_Route(0, ())]
    for parent, (_, so_far) in enumerate(routes):
        if len(so_far) == MAX_TANK_ACTIONS:
            break
        options: tuple[TankAction, ...] = (MOVE, LEFT, RIGHT)
        if so_far[-1:] == (RIGHT,) or so_far[-2:] == (LEFT, LEFT):
            options = (MOVE,)
        elif so_far[-1:] == (LEFT,):
            options = (MOVE, LEFT)
        routes.extend(_Route(parent, (*so_far, action)) for action in options)
    return routes


def pack(actions: tuple[int, ...] | list[int]) -> int:
    return sum(action << 3 * place for place, action in enumerate(actions))


def _step(route: _Route, facing: int) -> int:
    if route.actions[-1:] == (MOVE,):
        return 4 * (-STRIDE, 1, STRIDE, -1)[facing]
    return (facing + (1 if route.actions[-1:] == (RIGHT,) else -1)) % 4 - facing


_ROUTES = _grow()
ROUTES = len(_ROUTES)
PARENT = np.array([route.parent for route in _ROUTES])
DRIVES = np.array([route.actions[-1:] == (MOVE,) for route in _ROUTES], np.int64)
"""Whether its last action is a move."""
STEP = np.array([_step(route, facing) for route in _ROUTES for facing in range(4)])
"""For each route, and each facing before its last action: what that action adds to the pose."""
LENGTH = np.array([len(route.actions) for route in _ROUTES])
MOVES = np.array([route.actions.count(MOVE) for route in _ROUTES])
REPEATS = np.array([len(set(route.actions)) < len(route.actions) for route in _ROUTES])
PLAN = np.array([pack(route.actions) for route in _ROUTES])
WITHIN = np.array([np.sum(actions >= LENGTH) for actions in range(MAX_TANK_ACTIONS + 1)])
"""How many routes, from the first, fit in this many actions."""
VOLLEY = np.array([pack([TankAction.SHOOT] * shots) for shots in range(MAX_TANK_ACTIONS + 1)])
