"""A bot's look at the board before its go: what to attack, and what to fear."""

from tuner.engine.kernel import inline, rule
from tuner.games.robotron.bots.mind import FAR, Mind, lot
from tuner.games.robotron.bots.routes import steps_to, turns_for
from tuner.games.robotron.rules.table import ranks_of
from tuner.games.robotron.settings import CORNERS
from tuner.games.robotron.state import ABSENT, BIG, NOWHERE, WHITE, Robot, Setup, State

AT_HOME = 3
"""A robot this few steps from its own headquarters is guarding it."""
_WHITE_LURE, _MOST_DETERRED, _WHIM = 5.0, 3.0, 2.0
"""In steps."""
_ODDS_WANTED = 2.0
"""Defenders' strength to an intruder's."""


@inline
def strength(setup: Setup, robot: Robot) -> float:
    """Roughly, in small robots."""
    return (setup.big_worth if robot.kind == BIG else 1.0) * (1 + robot.roll_bonus)


@rule
def look_around(setup: Setup, state: State, mind: Mind) -> None:
    mind.intruder_count, mind.held = 0, state.armies[state.seat].headquarters
    for bonus in range(setup.bonus_count):
        mind.claimed[bonus] = 0
    for corner in range(CORNERS):
        mind.costs[corner], mind.posts[corner] = 0.0, setup.seats[state.seat].temper.guards
        if state.turn == 1:
            mind.whims[state.seat * CORNERS + corner] = _WHIM * lot(state)
    for seat in range(setup.players):
        if seat != state.seat:
            for who in ranks_of(state, seat):
                if state.robots[who].at != NOWHERE:
                    _size_up(setup, state, mind, who)
    for corner in range(CORNERS):
        owner = state.headquarters[corner].owner
        cost = -_WHITE_LURE if owner == WHITE else min(mind.costs[corner], _MOST_DETERRED)
        if owner == ABSENT or owner == state.seat:
            cost = 10.0 * FAR
        mind.costs[corner] = cost + mind.whims[state.seat * CORNERS + corner]


@inline
def _size_up(setup: Setup, state: State, mind: Mind, who: int) -> None:
    """An enemy is an intruder if it is about to strike, or is on its way here and not elsewhere."""
    enemy, temper = state.robots[who], setup.seats[state.seat].temper
    guarding, to_ours, to_others = False, FAR, FAR
    for corner in range(CORNERS):
        owner, steps = state.headquarters[corner].owner, steps_to(mind, corner, enemy.at)
        if owner == state.seat:
            to_ours = min(to_ours, steps)
        elif owner != enemy.seat:
            to_others = to_others if owner == ABSENT else min(to_others, steps)
        elif steps <= AT_HOME:
            guarding = True
            mind.costs[corner] += 0.5 * strength(setup, enemy)
    turns = turns_for(setup, enemy, to_ours)
    coming = turns <= 2 or (to_ours <= to_others and not guarding)
    if coming and turns <= temper.alarm and lot(state) >= temper.overlooks:
        intruder = mind.intruders[mind.intruder_count]
        intruder.who, intruder.corner, intruder.turns = (
            who,
            nearest_home(state, mind, enemy.at),
            turns,
        )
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
    """The headquarters to attack from here."""
    best = 0
    for corner in range(1, CORNERS):
        if effort(mind, corner, square) < effort(mind, best, square):
            best = corner
    return best


@inline
def effort(mind: Mind, corner: int, square: int) -> float:
    return steps_to(mind, corner, square) + mind.costs[corner]


@rule
def worst_intruder(setup: Setup, state: State, mind: Mind, robot: Robot) -> int:
    """The most pressing one that needs more defenders, of those it could head off. Else -1."""
    worst, soonest = -1, float(FAR)
    for index in range(mind.intruder_count):
        intruder = mind.intruders[index]
        if intruder.menace > 0 and state.robots[intruder.who].at != NOWHERE:
            home_in = turns_for(setup, robot, steps_to(mind, intruder.corner, robot.at) - 1)
            if home_in <= intruder.turns:
                turns = intruder.turns + lot(state)
                if turns < soonest:
                    worst, soonest = index, turns
    return worst


@rule
def danger_to(state: State, mind: Mind, corner: int) -> int:
    """The intruder that will attack this headquarters first, or -1."""
    worst, soonest = -1, float(FAR)
    for index in range(mind.intruder_count):
        intruder = mind.intruders[index]
        if intruder.corner == corner and state.robots[intruder.who].at != NOWHERE:
            turns = intruder.turns + lot(state)
            if turns < soonest:
                worst, soonest = index, turns
    return worst
