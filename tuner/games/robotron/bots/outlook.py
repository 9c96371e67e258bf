"""A bot's look at the board before its go: what to attack, and what to fear."""

from tuner.engine.kernel import inline, rule, wide
from tuner.games.robotron.bots.mind import FAR, Mind, lot
from tuner.games.robotron.bots.routes import can_walk, steps_to, steps_to_nearest
from tuner.games.robotron.rules.moving import speed_of
from tuner.games.robotron.rules.table import ranks_of
from tuner.games.robotron.settings import CORNERS
from tuner.games.robotron.state import ABSENT, NOWHERE, WHITE, Robot, Setup, State

AT_HOME = 3
"""A robot this few steps from its own headquarters is guarding it."""
_WHITE_LURE, _MOST_DETERRED, _NOISE = 5.0, 3.0, 2.0
"""In steps."""
_EVERY_CORNER = 2**CORNERS - 1
_ODDS_WANTED = 2.0
"""Defenders' strength to an intruder's."""


@inline
def strength(setup: Setup, robot: Robot) -> float:
    """Estimate a robot's strength, in small robots."""
    return setup.worths[robot.kind] * (1 + robot.roll_bonus)


@rule
def look_around(setup: Setup, state: State, mind: Mind) -> None:
    mind.intruder_count, mind.held = 0, state.armies[state.seat].headquarters
    for bonus in range(setup.bonus_count):
        mind.claimed[bonus] = 0
    for corner in range(CORNERS):
        mind.costs[corner], mind.posts[corner] = 0.0, setup.seats[state.seat].bot.guards
        if state.turn == 1:
            mind.noise[state.seat * CORNERS + corner] = _NOISE * lot(state)
    ours, all_corners = (
        _corners_of(state, state.seat),
        _EVERY_CORNER - _corners_of(state, wide(ABSENT)),
    )
    for seat in range(setup.players):
        if seat != state.seat:
            theirs = _corners_of(state, seat)
            for who in ranks_of(state, seat):
                if state.robots[who].at != NOWHERE:
                    _size_up(setup, state, mind, who, ours, theirs, all_corners - ours - theirs)
    for corner in range(CORNERS):
        owner = state.headquarters[corner].owner
        cost = -_WHITE_LURE if owner == WHITE else min(mind.costs[corner], _MOST_DETERRED)
        if owner == ABSENT or owner == state.seat:
            cost = 10.0 * FAR
        mind.costs[corner] = cost + mind.noise[state.seat * CORNERS + corner]


@inline
def _corners_of(state: State, owner: int) -> int:
    """Return a bit for each corner that this player holds."""
    corners = 0
    for corner in range(CORNERS):
        corners |= (state.headquarters[corner].owner == owner) << corner
    return corners


@inline
def _size_up(
    setup: Setup, state: State, mind: Mind, who: int, ours: int, theirs: int, others: int
) -> None:
    """Note an enemy as an intruder if it is about to strike, or is on its way here."""
    enemy, bot = state.robots[who], setup.seats[state.seat].bot
    guarding = steps_to_nearest(mind, theirs, enemy.at) <= AT_HOME
    if guarding:
        weight = 0.5 * strength(setup, enemy)
        for corner in range(CORNERS):
            if theirs >> corner & (steps_to(mind, corner, enemy.at) <= AT_HOME):
                mind.costs[corner] += weight
    to_ours = steps_to_nearest(mind, ours, enemy.at)
    to_others = steps_to_nearest(mind, others, enemy.at)
    speed = speed_of(setup, enemy)
    coming = (to_ours <= 2 * speed) | ((to_ours <= to_others) & (not guarding))
    if coming & (to_ours <= bot.alarm * speed) and lot(state) >= bot.overlooks:
        intruder = mind.intruders[mind.intruder_count]
        intruder.who, intruder.turns = who, (to_ours + speed - 1) // speed
        intruder.corner = nearest_home(state, mind, enemy.at)
        intruder.menace = _ODDS_WANTED * strength(setup, enemy)
        mind.intruder_count += 1


@rule
def nearest_home(state: State, mind: Mind, square: int) -> int:
    best, least = 0, 10.0 * FAR
    for corner in range(CORNERS):
        if state.headquarters[corner].owner == state.seat:
            steps = steps_to(mind, corner, square) + lot(state)
            if steps < least:
                best, least = corner, steps
    return best


@inline
def objective(mind: Mind, square: int) -> int:
    """Return the headquarters to attack from here."""
    best = wide(0)
    least = effort(mind, best, square)
    for corner in range(1, CORNERS):
        each = effort(mind, corner, square)
        best, least = corner if each < least else best, min(least, each)
    return best


@inline
def effort(mind: Mind, corner: int, square: int) -> float:
    return steps_to(mind, corner, square) + mind.costs[corner]


@rule
def worst_intruder(setup: Setup, state: State, mind: Mind, robot: Robot) -> int:
    """Find the most pressing intruder that needs more defenders and can be headed off, or -1."""
    worst, soonest = -1, float(FAR)
    for index in range(mind.intruder_count):
        intruder = mind.intruders[index]
        if intruder.menace > 0 and state.robots[intruder.who].at != NOWHERE:
            steps = steps_to(mind, intruder.corner, robot.at) - 1
            if can_walk(setup, robot, steps, intruder.turns):
                turns = intruder.turns + lot(state)
                if turns < soonest:
                    worst, soonest = index, turns
    return worst


@rule
def danger_to(state: State, mind: Mind, corner: int) -> int:
    """Return the intruder that will attack this headquarters first, or -1."""
    worst, soonest = -1, float(FAR)
    for index in range(mind.intruder_count):
        intruder = mind.intruders[index]
        if intruder.corner == corner and state.robots[intruder.who].at != NOWHERE:
            turns = intruder.turns + lot(state)
            if turns < soonest:
                worst, soonest = index, turns
    return worst
