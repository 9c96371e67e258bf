"""The search of a hand for the program that ends best."""

import numpy as np

from tuner.engine.kernel import inline, rule, wide
from tuner.engine.streams import uniform
from tuner.games.roborally.boards.settings import REGISTERS
from tuner.games.roborally.bots.company import CHEAPEST
from tuner.games.roborally.bots.foresight import (
    OVER,
    entry,
    foresee,
    gamble,
    misjudged,
    pictured,
    to_go_from,
)
from tuner.games.roborally.bots.planning import NO_PLAN, at_random
from tuner.games.roborally.bots.records import COLUMNS, POSE_BITS, Line, Mind, Plan
from tuner.games.roborally.cards import AGAIN, MOVE1, SPAM, VIRUS
from tuner.games.roborally.rules.packed import nibble, one, size, with_action
from tuner.games.roborally.state import BOTS, LAST_REGISTER, LOWEST_BIT, Floor, Setup, State

_BITS_SET = np.array([kinds.bit_count() for kinds in range(2**SPAM)], np.int8)
_POSE, _FLAGS, _REGISTER, _COST = 4, 4 + POSE_BITS, 8 + POSE_BITS, 12 + POSE_BITS
"""Where each starts in a packed branch, above its last card. Most branches never become lines."""


@rule
def search(setup: Setup, state: State, mind: Mind, seat: int) -> None:
    """Improve on the plan's program, depth first. Cards of one kind are tried only once.

    Damage cards go last, where their surprises spoil the least. A line that cannot beat the plan
    is dropped, as far as that leaves the bot drawing the same luck as if it had searched it.
    """
    floor, plan, breadth = setup.floor, mind.plan, setup.entries[seat].skill.breadth
    must = plan.locked - plan.first - size(plan.hand & (1 << 4 * SPAM) - 1)
    gambles = max(must, nibble(plan.hand, SPAM) + nibble(plan.hand, VIRUS))
    _set_bounds(floor, mind, gambles)
    line, count = _root(plan), wide(0)
    while True:
        register, hopeless = line.register, _at_best(mind, line) >= plan.cost
        if not hopeless or (register + 1 < LAST_REGISTER and _BITS_SET[line.kinds] > breadth):
            if REGISTERS - register <= gambles:
                _gamble_on(floor, mind, line)
            branches = _branch(floor, mind, line, count)
            if branches > breadth:
                kept = wide(breadth + uniform(state.luck, BOTS + seat))
                branches = _prune(plan, count, branches, kept)
            count += branches
        elif register + 1 == LAST_REGISTER and _count_branches(floor, mind, line) > breadth:
            uniform(state.luck, BOTS + seat)
        if not count:
            break
        count -= 1
        line = _grow(plan, plan.branches[count])
    if plan.cost == NO_PLAN:
        at_random(state, plan, seat)


@inline
def _root(plan: Plan) -> Line:
    root = plan.lines[plan.first]
    root.register, root.program, root.hand, root.kinds = plan.first, plan.program, plan.hand, 0
    root.last, root.pose, root.reached, root.cost = plan.last, plan.pose, plan.reached, 0
    for action in range(SPAM):
        root.kinds |= min(nibble(plan.hand, action), 1) << action
    return root


@inline
def _grow(plan: Plan, branch: int) -> Line:
    register, action = branch >> _REGISTER & 15, branch & 15
    stem, line = plan.lines[register], plan.lines[register + 1]
    line.register, line.program = register + 1, with_action(stem.program, register, action)
    line.hand = hand = _without(plan, stem, action)
    line.kinds = stem.kinds & ~((nibble(hand, action) == 0) << action)
    line.last = stem.last if action == AGAIN else action
    line.pose, line.reached = branch >> _POSE & (1 << POSE_BITS) - 1, branch >> _FLAGS & 15
    line.cost = branch >> _COST
    return line


@inline
def _without(plan: Plan, line: Line, action: int) -> int:
    """Take an action's card from the hand. A locked register takes none."""
    return line.hand - (one(action) if line.register < plan.locked else 0)


@inline
def _set_bounds(floor: Floor, mind: Mind, gambles: int) -> None:
    """Set the search's bounds. Every price that can be below 0 must be allowed for here."""
    plan, cheapest = mind.plan, 0
    for action in range(SPAM):
        cheapest = min(cheapest, plan.prices[action])
    cheapest += wide(CHEAPEST[plan.style])
    dying = plan.death_price + plan.blur
    for register in range(REGISTERS):
        cards = REGISTERS - register
        priced = cards * cheapest + min(cards, gambles) * min(plan.prices[SPAM], 0)
        plan.rebates[register] = plan.repair_price - priced - min(dying, 0)
        if plan.steers:  # The atlas's bounds know nothing of that.
            plan.rebates[register] = NO_PLAN
    for flags in range(plan.reached, floor.flag_count):
        plan.from_home[flags] = NO_PLAN
        if mind.atlas.sends_home:
            plan.from_home[flags] = dying + to_go_from(mind.atlas, flags, plan.home)


@inline
def _at_best(mind: Mind, line: Line) -> int:
    """Bound the cost from below: no program that starts with this line costs less."""
    best = wide(mind.atlas.at_best[entry(mind.atlas, line.reached, line.register, line.pose)])
    best = min(best, mind.plan.from_home[line.reached])
    return line.cost + best - mind.plan.rebates[line.register]


@inline
def _gamble_on(floor: Floor, mind: Mind, line: Line) -> None:
    cost = line.cost + gamble(floor, mind, line.reached, line.register, line.pose)
    cost += (REGISTERS - line.register) * mind.plan.prices[SPAM]
    if cost < mind.plan.cost:
        _adopt(mind.plan, cost, line.program, line.register, line.hand, wide(SPAM))


@inline
def _offer(plan: Plan, line: Line) -> int:
    """Return a bit for each action that could come next."""
    offer = line.kinds if line.register < plan.locked else 1 << nibble(line.program, line.register)
    return offer if line.last < SPAM else offer & ~(1 << AGAIN)


@inline
def _branch(floor: Floor, mind: Mind, line: Line, first: int) -> int:
    """Try each next card. Stack those after which the turn goes on, and say how many they are."""
    plan, atlas, register, count = mind.plan, mind.atlas, line.register, 0
    last, start, reached, spent = line.last, line.pose, line.reached, line.cost
    offer = _offer(plan, line)
    while offer:
        action, offer = wide(LOWEST_BIT[offer]), offer & offer - 1
        column = pictured(plan, register, last if action == AGAIN else action)
        pose, flags, cost = foresee(floor, mind, register, start, reached, column)
        cost += spent + plan.prices[action]
        if pose != OVER:
            ahead = wide(atlas.to_go[entry(atlas, flags, register + 1, pose)])
            plan.promises[count] = cost + ahead + misjudged(floor, plan, flags, pose)
            branch = cost << _COST | register << _REGISTER | flags << _FLAGS | pose << _POSE
            plan.branches[first + count] = branch | action
            count += 1
        elif cost < plan.cost:
            longer, left = with_action(line.program, register, action), _without(plan, line, action)
            _adopt(plan, cost, longer, register + 1, left, wide(MOVE1))
    return count


@inline
def _count_branches(floor: Floor, mind: Mind, line: Line) -> int:
    """Return what `_branch` would give: the cards that neither destroy the robot nor win."""
    may_win = floor.flags_each_register and line.reached + 1 == floor.flag_count
    goal = floor.flag_cells[line.reached]
    if floor.riding:
        goal = mind.plan.goals[line.reached * REGISTERS + line.register]
    goal, offer, count = goal if may_win else 0, _offer(mind.plan, line), 0
    while offer:
        action, offer = wide(LOWEST_BIT[offer]), offer & offer - 1
        column = pictured(mind.plan, line.register, line.last if action == AGAIN else action)
        move = wide(mind.atlas.moves[column + line.pose * COLUMNS])
        count += (move >= 0) & ((move & (1 << POSE_BITS) - 1) >> 2 != goal)
    return count


@rule
def _adopt(plan: Plan, cost: int, program: int, laid: int, hand: int, action: int) -> None:
    """Make a line the plan. Its other registers get the first cards in hand from `action` up."""
    for register in range(laid, plan.locked):
        while not nibble(hand, action):
            action += 1
        program, hand = with_action(program, register, action), hand - one(action)
    plan.program, plan.cost = program, cost


@inline
def _prune(plan: Plan, first: int, count: int, kept: int) -> int:
    """Drop the least promising branches until few enough are left. The last takes each one's
    place."""
    branches, promises = plan.branches, plan.promises
    while count > kept:
        count, place, worst = count - 1, 0, promises[0]
        for other in range(1, count + 1):
            place, worst = other if promises[other] > worst else place, max(worst, promises[other])
        branches[first + place], promises[place] = branches[first + count], promises[count]
    return count
