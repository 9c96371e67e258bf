"""What a play would gain: try it on the forecast by the real rules, then take it back."""

from tuner.engine.kernel import inline, rule, wide
from tuner.games.shared_bots.bots.mind import Mind
from tuner.games.shared_bots.bots.plans import best_plan
from tuner.games.shared_bots.bots.routes import open_moves, travel_of
from tuner.games.shared_bots.bots.values import card_worth, robot_worth
from tuner.games.shared_bots.cards import DROP, MAX_SLOTS, NOOP, PICKUP
from tuner.games.shared_bots.rules.forecast import foresee, rehearse, start_of
from tuner.games.shared_bots.rules.legal import listed_play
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
from tuner.games.shared_bots.state import (
    NOBODY,
    STASHED,
    STRIDE,
    Floor,
    Plays,
    Robot,
    Setup,
    Tabletop,
)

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


@inline
def try_instructions(
    setup: Setup, table: Tabletop, mind: Mind, plays: Plays, kinds: int, careful: bool
) -> None:
    """Fill `mind.gains`. It builds on a program from the front, so a robot has one slot to try."""
    tried, first_move = wide(NOBODY), 1 - setup.passing
    for place in range(plays.places):
        _, number, slot, _ = listed_play(plays, place)
        for kind in range(kinds):
            mind.gains[kind * plays.places + place] = UNSEEN
        if number == tried:
            continue
        tried, left = number, (1 << kinds) - 1
        if slot >= mind.lengths[number] and not mind.expected[number].halted:
            first = first_move * plays.places + place
            left -= _try_moves(setup, table, mind, plays, first, careful) << first_move
        for kind in range(kinds):
            if left >> kind & 1:
                move = wide(plays.each[kind * plays.places + place])
                gain = _try_instruction(setup, table, mind, move, careful)
                mind.gains[kind * plays.places + place] = gain


@inline
def _try_moves(
    setup: Setup, table: Tabletop, mind: Mind, plays: Plays, first: int, careful: bool
) -> int:
    """Value moves that end a robot's program, as `_try_instruction` would, but all in one go.

    The first is at that place in the list. Returns a bit for each option that it has valued.
    """
    refresh(setup, table, mind)
    _, number, slot, _ = listed_play(plays, first)
    floor, start = mind.forecast.floor, mind.expected[number]
    robot, cards = floor.robots[number], open_moves(setup, floor, mind, start.square)
    valued, count = 0, 0
    for option in range(mind.move_count):
        card = mind.options[option]
        if careful and not _keeps_clear(setup, table, mind, number, slot, printed(card)[1]):
            continue
        worth = robot_worth(floor, mind, start.square + travel_of(card, cards), start.load)
        gain = mind.hope * (worth - mind.worths[number])
        mind.gains[first + option * plays.places], mind.promising[count] = gain, option
        valued, count = valued | 1 << option, count + (careful | (gain >= 0))
    for each in range(count):
        option = mind.promising[each]
        card = mind.options[option]
        robot.square, robot.halted = start.square + travel_of(card, cards), ~cards >> card & 1
        plan = _plan_after(setup, table, mind, card, number, slot + 1)
        mind.gains[first + option * plays.places] += plan
    copy_robot(robot, start)
    return valued


@inline
def _plan_after(
    setup: Setup, table: Tabletop, mind: Mind, card: int, robot: int, slot: int
) -> float:
    moves = mind.moves
    mind.hand[card] -= 1
    mind.moves &= ~(wide(mind.hand[card] == 0) << card)
    gain = best_plan(setup, table, mind.forecast.floor, mind, robot, slot, wide(0))
    mind.hand[card], mind.moves = mind.hand[card] + 1, moves
    return gain


@inline
def _try_instruction(setup: Setup, table: Tabletop, mind: Mind, move: int, careful: bool) -> float:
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
        if card == NOOP:
            return _plan_after(setup, table, mind, card, number, slot + 1)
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
        gain += _plan_after(setup, table, mind, card, number, max(slot + 1, mind.lengths[number]))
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
