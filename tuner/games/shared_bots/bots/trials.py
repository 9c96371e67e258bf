"""What a play would gain: try it on the forecast by the real rules, then take it back."""

from tuner.engine.kernel import inline, rule, wide
from tuner.games.shared_bots.bots.mind import Mind
from tuner.games.shared_bots.bots.plans import best_plan
from tuner.games.shared_bots.bots.values import card_worth, robot_worth
from tuner.games.shared_bots.cards import DROP, MAX_SLOTS, NOOP, PICKUP
from tuner.games.shared_bots.rules.forecast import foresee, rehearse, start_of
from tuner.games.shared_bots.rules.programs import (
    change_programs,
    clear,
    copy_instruction,
    fill_with_noop,
    printed,
    robots_changed,
    unpack,
    write,
)
from tuner.games.shared_bots.rules.robots import copy_robot, move_to
from tuner.games.shared_bots.state import NOBODY, STASHED, STRIDE, Floor, Robot, Setup, Tabletop

UNSEEN = -1000.0
"""The gain of a play that the bot does not consider."""
_RESERVING = 1.7
"""Times the plan's worth. The stage waits for a guarded slot, so the plan loses no time."""
_GUARDING_A_DROP, _ANOTHER_MARKER = 0.25, 0.1
_SECURED = 2
"""Slots that a bot counts on getting when it thinks of a Firewall."""


@rule
def copy_programs(setup: Setup, table: Tabletop, mind: Mind, first: int, end: int) -> None:
    copies, programs = mind.programs, table.programs
    for robot in range(first, end):
        copies[robot].fallen_count = 0
        for slot in range(setup.slots):
            copy, laid = copies[robot].slots[slot], programs[robot].slots[slot]
            # A NoOp in an empty slot, the commonest play, leaves the forecast as it is.
            mind.stale |= (copy.action ^ laid.action) | (copy.squares ^ laid.squares)
            mind.stale |= copy.last ^ laid.last
            copy_instruction(copy, laid)
            copies[robot].firewalls[slot] = programs[robot].firewalls[slot]


@rule
def _change(setup: Setup, floor: Floor, mind: Mind) -> float:
    """Measure how much better this floor is than the one that the bot expects."""
    gain = 0.0
    for seat in range(setup.players):
        gain += mind.weights[seat] * (floor.scores[seat] - mind.scores[seat])
    for number in range(setup.robots):
        robot, expected = floor.robots[number], mind.expected[number]
        if robot.square != expected.square or robot.load != expected.load:
            worth = robot_worth(floor, mind, robot.square, robot.load)
            gain += mind.hope * (worth - mind.worths[number])
    return gain


@inline
def _rerun(setup: Setup, table: Tabletop, mind: Mind) -> float:
    mind.stale = 1
    foresee(setup, table, mind.programs, mind.forecast, setup.robots * setup.slots)
    return _change(setup, mind.forecast.floor, mind)


@inline
def refresh(setup: Setup, table: Tabletop, mind: Mind) -> None:
    if mind.stale:
        foresee(setup, table, mind.programs, mind.forecast, setup.robots * setup.slots)
        mind.stale = 0


@inline
def _wasted(setup: Setup, floor: Floor, robot: Robot, card: int) -> bool:
    """Tell whether a NoOp would do just as well."""
    if robot.halted:
        return card != NOOP
    if card == PICKUP:
        return floor.items[robot.square] == 0 and setup.empty_pickup_aborts == 0
    return card == DROP and robot.load == 0 and setup.empty_drop_aborts == 0


@inline
def _keeps_clear(
    setup: Setup, table: Tabletop, mind: Mind, robot: int, slot: int, squares: int
) -> bool:
    """Tell whether a card that ends a program is too far from all that runs later to meet any."""
    here, tick = mind.expected[robot].square, setup.ticks[robot * MAX_SLOTS + slot]
    for other in range(setup.robots):
        there, span, later = mind.expected[other].square, squares + 1, mind.lengths[other]
        while later > 0 and setup.ticks[other * MAX_SLOTS + later - 1] > tick:
            later -= 1
            span += table.programs[other].slots[later].squares
        apart = abs(here // STRIDE - there // STRIDE) + abs(here % STRIDE - there % STRIDE)
        if (later < mind.lengths[other]) & (apart <= span):
            return False
    return True


@rule
def try_instruction(setup: Setup, table: Tabletop, mind: Mind, move: int, careful: bool) -> float:
    """Value an instruction, with the plan that it begins.

    Unless it is `careful`, a bot takes the other robots to have finished their own programs, and
    overlooks a plan that starts by going the wrong way.
    """
    card, number, slot, _ = unpack(move)
    forecast, floor = mind.forecast, mind.forecast.floor
    robot, instruction = floor.robots[number], mind.programs[number].slots[slot]
    quick = slot >= mind.lengths[number]
    if quick and careful and card != NOOP:
        quick = _keeps_clear(setup, table, mind, number, slot, printed(card)[1])
    if quick:
        refresh(setup, table, mind)
        if not (careful or setup.passing) and _wasted(setup, floor, robot, card):
            return UNSEEN
    touched, items, owner = forecast.touched_count, floor.items[robot.square], NOBODY
    write(instruction, card, mind.seat)
    if quick:
        result = rehearse(setup, forecast, number, instruction)
        worth = robot_worth(floor, mind, robot.square, robot.load)
        gain = mind.hope * (worth - mind.worths[number])
        if result == STASHED:
            owner = wide(setup.zone_owners[robot.square])
            gain += mind.weights[owner]
    else:
        gain = _rerun(setup, table, mind)
    if careful or gain >= 0 or card == PICKUP:
        mind.hand[card] -= 1
        after = max(slot + 1, mind.lengths[number])
        gain += best_plan(setup, table, floor, mind, number, after, wide(0))
        mind.hand[card] += 1
    clear(instruction)
    if quick:
        move_to(floor, robot, mind.expected[number].square)
        copy_robot(robot, mind.expected[number])
        forecast.touched_count, floor.items[robot.square] = touched, items
        if owner != NOBODY:
            floor.scores[owner] -= 1
    return gain


@rule
def try_special(setup: Setup, table: Tabletop, mind: Mind, move: int) -> float:
    """Value a special that changes cards where they lie."""
    card, robot, _, _ = unpack(move)
    change_programs(setup, mind.programs, move, mind.seat)
    gain = _rerun(setup, table, mind)
    first, end = robots_changed(setup, card, robot)
    copy_programs(setup, table, mind, first, end)
    return gain


@rule
def try_opening(setup: Setup, table: Tabletop, mind: Mind, move: int, filling: bool) -> float:
    """Value a Shift or an Insert. The bot is `filling` the slot, or else leaves it to the
    others."""
    card, robot, slot, _ = unpack(move)
    change_programs(setup, mind.programs, move, mind.seat)
    opened = mind.programs[robot].slots[slot]
    gain = _rerun(setup, table, mind)
    if filling:
        for option in range(mind.option_count):
            card = mind.options[option]
            write(opened, card, mind.seat)
            cost = card_worth(mind, card, table.held[mind.seat])
            gain = max(gain, _rerun(setup, table, mind) - cost)
    else:
        # As likely as not, whatever goes in there wrecks the rest of the program.
        fill_with_noop(opened)
        opened.last = 1
        gain = (gain + _rerun(setup, table, mind)) / 2
    copy_programs(setup, table, mind, robot, robot + 1)
    return gain


@inline
def _delivers(setup: Setup, table: Tabletop, mind: Mind, robot: int, slot: int) -> bool:
    """Tell whether this slot holds a Drop that the bot expects to score by."""
    drops = table.programs[robot].slots[slot].action == DROP
    at_home = wide(setup.zone_owners[start_of(mind.forecast, robot, slot)]) == mind.seat
    return drops and at_home and mind.scores[mind.seat] > table.floor.scores[mind.seat]


@rule
def try_marker(setup: Setup, table: Tabletop, mind: Mind, robot: int, slot: int) -> float:
    """Value a firewall, which keeps the next slots for a plan, or keeps specials off a delivery."""
    refresh(setup, table, mind)
    ahead = slot - mind.lengths[robot]
    if ahead < 0:
        return _GUARDING_A_DROP if _delivers(setup, table, mind, robot, slot) else 0.0
    if mind.forecast.floor.robots[robot].halted:
        return 0.0
    if mind.stakes[robot] == UNSEEN:
        plan = best_plan(
            setup, table, mind.forecast.floor, mind, robot, mind.lengths[robot], wide(_SECURED)
        )
        # Even with no plan, it keeps a rival from finishing one.
        mind.stakes[robot] = max(plan, -mind.worths[robot] / 2)
    return _RESERVING * mind.stakes[robot] / (1 + ahead / 4)


@rule
def try_firewall(setup: Setup, table: Tabletop, mind: Mind, markers: int) -> float:
    best = 0.0
    for robot in range(setup.robots):
        for slot in range(min(mind.lengths[robot] + 1, setup.slots)):
            if table.programs[robot].firewalls[slot] == NOBODY:
                best = max(best, try_marker(setup, table, mind, robot, slot))
    return best * (1 + _ANOTHER_MARKER * (markers - 1))
