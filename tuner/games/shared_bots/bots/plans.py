"""Planning a delivery: the best run of the hand's own cards that a robot could go on with."""

from tuner.engine.kernel import inline, rule, wide
from tuner.games.shared_bots.bots.mind import Mind, Step
from tuner.games.shared_bots.bots.routes import lowest_card, open_moves, way_of
from tuner.games.shared_bots.bots.values import bare_worth, robot_worth
from tuner.games.shared_bots.cards import DROP, PICKUP
from tuner.games.shared_bots.rules.robots import can_take
from tuner.games.shared_bots.state import NOBODY, Floor, Program, Setup, Tabletop

_GUARDED, _NEXT_ROUND, _SHUT_OUT = 0.92, 0.38, 0.1
_A_CARD = 0.015
"""So that the shorter of two plans is the better."""


@inline
def _chance(setup: Setup, program: Program, mind: Mind, slot: int) -> float:
    """Estimate the chance of getting this slot. Those past the last are the next round's."""
    if slot >= setup.slots:
        return 0.0 if mind.last_round else _NEXT_ROUND
    guard = program.firewalls[slot]
    if guard == NOBODY:
        return _GUARDED if slot < mind.secured else mind.trust
    return _GUARDED if guard == mind.seat else _SHUT_OUT


@inline
def _lay(setup: Setup, program: Program, floor: Floor, mind: Mind, step: Step, points: int) -> None:
    """Count the card that has brought the plan to this square and load."""
    worth = robot_worth(floor, mind, step.square, step.load)
    step.trust *= _chance(setup, program, mind, step.slot)
    step.gain += step.trust * (points + worth - step.worth - _A_CARD)
    step.slot, step.worth = step.slot + 1, worth
    mind.best_plan = max(mind.best_plan, step.gain)


@inline
def _handle_items(setup: Setup, program: Program, floor: Floor, mind: Mind, step: Step) -> None:
    """Plan to drop all that the robot can at home, and to pick up once on the way."""
    if wide(setup.zone_owners[step.square]) == mind.seat:
        while step.load > 0 and step.drops > 0:
            step.load, step.drops = step.load - 1, step.drops - 1
            _lay(setup, program, floor, mind, step, wide(1))
    elif can_take(setup, floor, step.square, step.load) and step.pickups > 0:
        step.load, step.pickups = step.load + 1, 0
        _lay(setup, program, floor, mind, step, wide(0))


@rule
def _move(
    setup: Setup, program: Program, floor: Floor, mind: Mind, step: Step, way: int, after: Step
) -> None:
    """Fill in the step that a move leads to."""
    after.square, after.load, after.slot = step.square + way, step.load, step.slot
    after.pickups, after.drops = step.pickups, step.drops
    after.worth, after.gain, after.trust = step.worth, step.gain, step.trust
    _lay(setup, program, floor, mind, after, wide(0))
    _handle_items(setup, program, floor, mind, after)


@inline
def _last_move(
    setup: Setup, program: Program, floor: Floor, mind: Mind, step: Step, hand: int
) -> None:
    """Plan a last move. Of those that end at no item and not at home, only the best can matter."""
    outlook, start, load, worth = mind.outlooks[mind.seat], step.square, step.load, step.worth
    cards = hand & open_moves(setup, floor, mind, start)
    for option in range(mind.move_count):
        way = way_of(mind.options[option], cards)
        square = start + way
        worth = max(worth, bare_worth(mind, outlook, square, load))
        at_home = (load > 0) & (setup.zone_owners[square] == mind.seat)
        if (((floor.items[square] > 0) & (step.pickups > 0 or load == 0)) | at_home) & (way != 0):
            _move(setup, program, floor, mind, step, way, mind.plan[2])
    trust = step.trust * _chance(setup, program, mind, step.slot)
    mind.best_plan = max(mind.best_plan, step.gain + trust * (worth - step.worth - _A_CARD))


@rule
def best_plan(
    setup: Setup, table: Tabletop, floor: Floor, mind: Mind, number: int, slot: int, secured: int
) -> float:
    """Value the hand's best plan for a robot from this slot on, with firewalls on `secured` more.

    Each card counts for less than the one before, as a rival may take its slot first.
    """
    robot, program = floor.robots[number], table.programs[number]
    start, first = mind.plan[0], mind.plan[1]
    start.square, start.load = robot.square, robot.load
    start.slot, start.gain, start.trust = setup.slots if robot.halted else slot, 0.0, 1.0
    start.pickups, start.drops = mind.hand[PICKUP], mind.hand[DROP]
    start.worth = robot_worth(floor, mind, robot.square, robot.load)
    mind.best_plan, mind.secured = 0.0, slot + secured
    # With nothing to deliver and no Pickup, there is less to think about.
    reach = mind.reach - (0 if start.load or start.pickups else 1)
    _handle_items(setup, program, floor, mind, start)
    if reach <= 0:
        return mind.best_plan
    hand = mind.moves
    # Out in the corner of the border, the robot is not in its own way.
    robot.square = 0
    cards = hand & open_moves(setup, floor, mind, start.square) if reach > 1 else 0
    step, spent = start, 0
    while cards or reach == 1:
        if cards:
            card, cards = lowest_card(cards), cards & cards - 1
            _move(setup, program, floor, mind, start, way_of(card, hand), first)
            step, spent = first, wide(mind.hand[card] == 1) << card
        _last_move(setup, program, floor, mind, step, hand - spent)
        reach = 0
    robot.square = start.square
    return mind.best_plan
