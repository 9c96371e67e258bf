"""Planning a delivery: the best run of the hand's own cards that a robot could go on with."""

from tuner.core.kernel import inline, rule, wide
from tuner.games.shared_bots.bots.values import robot_worth
from tuner.games.shared_bots.cards import DROP, MOVES, PICKUP
from tuner.games.shared_bots.programs import printed
from tuner.games.shared_bots.robots import can_take, travel
from tuner.games.shared_bots.state import MAX_PLAN, NOBODY, ROBOT, Floor, Mind, Setup, Step, Table

_GUARDED, _NEXT_ROUND, _SHUT_OUT = 0.92, 0.38, 0.1
_A_CARD = 0.015
"""So that the shorter of two plans is the better."""


@inline
def _trust(setup: Setup, table: Table, mind: Mind, robot: int, slot: int, secured: bool) -> float:
    """The chance of getting this slot. Those past the last are the next round's."""
    if slot >= setup.slots:
        return 0.0 if table.round_number == setup.rounds else _NEXT_ROUND
    guard = table.programs[robot].firewalls[slot]
    if guard == NOBODY and not secured:
        return mind.trust
    return _GUARDED if guard == NOBODY or guard == mind.seat else _SHUT_OUT


@inline
def _extend(setup: Setup, floor: Floor, mind: Mind, step: Step, card: int, after: Step) -> bool:
    """Fill in the step that this card leads to, unless the card is no use here."""
    after.square, after.load, after.moves, after.took = (
        step.square,
        step.load,
        step.moves,
        step.took,
    )
    if card < MOVES:
        if step.moves == mind.reach:
            return False
        facing, squares = printed(card)
        after.square, stopped = travel(floor, step.square, facing, squares)
        after.moves += 1
        return not stopped
    if card == PICKUP:
        after.load, after.took = step.load + 1, 1
        return step.took == 0 and can_take(setup, floor, step.square, step.load)
    after.load -= 1
    return step.load > 0 and wide(setup.zone_owners[step.square]) == mind.seat


@rule
def best_plan(
    setup: Setup, table: Table, floor: Floor, mind: Mind, number: int, slot: int, secured: int
) -> float:
    """What the hand could gain with a robot from this slot on, given firewalls on `secured` more.

    Each card counts for less than the one before, as a rival may take its slot first.
    """
    robot, plan = floor.robots[number], mind.plan
    slot = setup.slots if robot.halted else slot
    start = plan[0]
    start.square, start.load, start.moves, start.took, start.option = (
        robot.square,
        robot.load,
        0,
        0,
        0,
    )
    start.worth, start.gain, start.trust = (
        robot_worth(floor, mind, robot.square, robot.load),
        0.0,
        1.0,
    )
    floor.closed[robot.square] = 0
    best, depth = 0.0, 0
    while depth >= 0:
        step = plan[depth]
        if step.option == mind.option_count or depth == MAX_PLAN:
            depth -= 1
            if depth >= 0:
                mind.hand[mind.options[plan[depth].option - 1]] += 1
            continue
        card, after = mind.options[step.option], plan[depth + 1]
        step.option += 1
        if mind.hand[card] and _extend(setup, floor, mind, step, card, after):
            after.worth = robot_worth(floor, mind, after.square, after.load)
            after.trust = step.trust * _trust(
                setup, table, mind, number, slot + depth, depth < secured
            )
            scored = 1.0 if card == DROP else 0.0
            after.gain = step.gain + after.trust * (scored + after.worth - step.worth - _A_CARD)
            # Moves are listed first, so a plan with none left to make skips them.
            after.option = mind.move_count if after.moves == mind.reach else 0
            best = max(best, after.gain)
            mind.hand[card] -= 1
            depth += 1
    floor.closed[robot.square] = ROBOT
    return best
