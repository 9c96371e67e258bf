"""Distances, as the crow flies and round the terrain."""

from tuner.engine.kernel import inline, rule, wide
from tuner.games.robotron.bots.mind import FAR, Mind, Route
from tuner.games.robotron.rules.moving import speed_of
from tuner.games.robotron.rules.table import beside
from tuner.games.robotron.settings import CORNERS
from tuner.games.robotron.state import NOBODY, SQUARES, STRIDE, Robot, Setup


@rule
def chart_routes(setup: Setup, mind: Mind) -> None:
    mind.charted = 1
    for corner in range(CORNERS):
        _flood(setup, mind, mind.routes[corner], setup.corners[corner])
    for square in range(SQUARES):
        mind.nearest[0].steps[square] = FAR
    for corner in range(CORNERS):
        for others in range(1 << corner):
            route, without = mind.nearest[others | 1 << corner], mind.nearest[others]
            for square in range(SQUARES):
                route.steps[square] = min(
                    wide(without.steps[square]), steps_to(mind, corner, square)
                )
    for bonus in range(setup.bonus_count):
        _flood(setup, mind, mind.routes[CORNERS + bonus], wide(setup.bonus_squares[bonus]))


@rule
def _flood(setup: Setup, mind: Mind, route: Route, goal: int) -> None:
    for square in range(SQUARES):
        route.steps[square] = FAR
    route.steps[goal], mind.stops[0].square = 0, goal
    done, found = 0, 1
    while done < found:
        here = mind.stops[done].square
        done += 1
        for facing in range(4):
            square = beside(here, facing)
            if setup.terrain[square] == NOBODY and route.steps[square] == FAR:
                route.steps[square], mind.stops[found].square = wide(route.steps[here]) + 1, square
                found += 1


@inline
def steps_to(mind: Mind, route: int, square: int) -> int:
    return wide(mind.routes[route].steps[square])


@inline
def steps_to_nearest(mind: Mind, corners: int, square: int) -> int:
    return wide(mind.nearest[corners].steps[square])


@inline
def can_walk(setup: Setup, robot: Robot, steps: int, turns: int) -> bool:
    speed = speed_of(setup, robot)
    return (speed > 0) & (steps <= turns * speed)


@inline
def apart(square: int, other: int) -> int:
    return abs(square % STRIDE - other % STRIDE) + abs(square // STRIDE - other // STRIDE)
