"""Every way that a tank can drive in one turn, as a tree. Spare actions become shots."""

import numpy as np

from tuner.games.us_vs_it.settings import MAX_TANK_ACTIONS
from tuner.games.us_vs_it.state import BITS, STRIDE, TankAction

MOVE, LEFT, RIGHT = TankAction.MOVE, TankAction.LEFT, TankAction.RIGHT
REVERSE = TankAction.REVERSE
LONGEST_WITH_REVERSE = 4


_Actions = tuple[TankAction, ...]


def _grow(drives: _Actions, longest: int) -> list[_Actions]:
    """List the routes, shortest first, without actions that undo or duplicate each other."""
    routes: list[_Actions] = [()]
    for so_far in routes:
        if len(so_far) == longest:
            break
        options = (*drives, LEFT, RIGHT)
        if so_far[-1:] == (RIGHT,) or so_far[-2:] == (LEFT, LEFT):
            options = drives
        elif so_far[-1:] == (LEFT,):
            options = (*drives, LEFT)
        elif so_far:
            options = (so_far[-1], LEFT, RIGHT)
        routes.extend((*so_far, action) for action in options)
    return routes


def pack(actions: tuple[int, ...] | list[int]) -> int:
    return sum(action << BITS * place for place, action in enumerate(actions))


def _step(route: _Actions, facing: int) -> int:
    if route[-1:] in ((MOVE,), (REVERSE,)):
        return (4 if route[-1] == MOVE else -4) * (-STRIDE, 1, STRIDE, -1)[facing]
    return (facing + (1 if route[-1:] == (RIGHT,) else -1)) % 4 - facing


_FORWARD = _grow((MOVE,), MAX_TANK_ACTIONS)
_BACKWARD = [route for route in _grow((MOVE, REVERSE), LONGEST_WITH_REVERSE) if REVERSE in route]
_ROUTES = {route: number for number, route in enumerate([*_FORWARD, *_BACKWARD])}
ROUTES, FIRST_BACKWARD = len(_ROUTES), len(_FORWARD)
PARENT = np.array([_ROUTES[route[:-1]] for route in _ROUTES])
DRIVES = np.array([route[-1:] in ((MOVE,), (REVERSE,)) for route in _ROUTES], np.int64)
"""Whether its last action is a move."""
STEP = np.array([_step(route, facing) for route in _ROUTES for facing in range(4)])
"""For each route, and each facing before its last action: what that action adds to the pose."""
ACTION_STEP = np.array([_step((action,), facing) for action in TankAction for facing in range(4)])
"""The same, for one action that drives or turns."""
LENGTH = np.array([len(route) for route in _ROUTES])
MOVES = np.array([route.count(MOVE) + route.count(REVERSE) for route in _ROUTES])
REPEATS = np.array([len(set(route)) < len(route) for route in _ROUTES])
PLAN = np.array([pack(route) for route in _ROUTES])
WITHIN, BACKWARD_WITHIN = (
    np.searchsorted(lengths, range(MAX_TANK_ACTIONS + 1), "right")
    for lengths in np.split(LENGTH, [FIRST_BACKWARD])
)
"""How many routes of each kind, from its first, fit in this many actions."""
VOLLEY = np.array([pack([TankAction.SHOOT] * shots) for shots in range(MAX_TANK_ACTIONS + 1)])
