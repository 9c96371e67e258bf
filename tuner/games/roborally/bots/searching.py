"""The search of a hand for the program that ends best."""

import numpy as np

from tuner.engine.kernel import inline, rule, wide
from tuner.engine.streams import uniform
from tuner.games.roborally.boards.settings import REGISTERS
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
from tuner.games.roborally.bots.records import Line, Mind, Plan
from tuner.games.roborally.cards import AGAIN, MOVE1, SPAM, VIRUS
from tuner.games.roborally.rules.packed import nibble, one, size, with_action
from tuner.games.roborally.state import BOTS, LAST_REGISTER, LOWEST_BIT, Floor, Setup, State

_BITS_SET = np.array([kinds.bit_count() for kinds in range(2**SPAM)], np.int8)


@rule
def search(setup: Setup, state: State, mind: Mind, seat: int) -> None:
    """Improve on the plan's program, depth first. Cards of one kind are tried only once.

    Damage cards go last, where their surprises spoil the least. A line that cannot beat the plan
    is dropped, unless the bot would draw luck further down it: that would change its later play.
    """
    floor, plan, breadth = setup.floor, mind.plan, setup.entries[seat].skill.breadth
    must = plan.locked - plan.first - size(plan.hand & (1 << 4 * SPAM) - 1)
    gambles = max(must, nibble(plan.hand, SPAM) + nibble(plan.hand, VIRUS))
    _set_bounds(floor, mind, gambles)
    _plant(plan)
    count = 1
    while count:
        count -= 1
        line = plan.lines[count]
        register, hopeless = line.register, _at_best(mind, line) >= plan.cost
        if hopeless and (register == LAST_REGISTER or _BITS_SET[line.kinds] <= breadth):
            continue
        if REGISTERS - register <= gambles:
            cost = gamble(mind, line.reached, register, line.pose)
            cost += line.cost + (REGISTERS - register) * plan.prices[SPAM]
            if cost < plan.cost:
                _adopt(plan, cost, line.program, register, line.hand, wide(SPAM))
        branches = _branch(floor, mind, count)
        kept = wide(breadth + uniform(state.luck, BOTS + seat)) if branches > breadth else branches
        if not (hopeless and register + 1 == LAST_REGISTER):
            count += _prune(mind, count, branches, kept) if branches > kept else branches
    if plan.cost == NO_PLAN:
        at_random(state, plan, seat)


@inline
def _plant(plan: Plan) -> None:
    root = plan.lines[0]
    root.register, root.program, root.hand, root.kinds = plan.first, plan.program, plan.hand, 0
    root.last, root.pose, root.reached, root.cost = plan.last, plan.pose, plan.reached, 0
    for action in range(SPAM):
        root.kinds |= min(nibble(plan.hand, action), 1) << action


@inline
def _set_bounds(floor: Floor, mind: Mind, gambles: int) -> None:
    """Every price that can be below 0 must be allowed for here."""
    plan, cheapest = mind.plan, 0
    for action in range(SPAM):
        cheapest = min(cheapest, plan.prices[action])
    dying = plan.death_price + plan.blur
    for register in range(REGISTERS):
        cards = REGISTERS - register
        priced = cards * cheapest + min(cards, gambles) * min(plan.prices[SPAM], 0)
        plan.rebates[register] = plan.repair_price - priced - min(dying, 0)
    for flags in range(plan.reached, floor.flag_count):
        plan.from_home[flags] = NO_PLAN
        if mind.atlas.sends_home:
            plan.from_home[flags] = dying + to_go_from(mind.atlas, flags, plan.home)


@inline
def _at_best(mind: Mind, line: Line) -> int:
    """No program that starts with this line costs less."""
    best = wide(mind.atlas.at_best[entry(mind.atlas, line.reached, line.register, line.pose)])
    best = min(best, mind.plan.from_home[line.reached])
    return line.cost + best - mind.plan.rebates[line.register]


@inline
def _branch(floor: Floor, mind: Mind, top: int) -> int:
    """Replace the top line with those that are one card longer, and say how many there are."""
    plan, count = mind.plan, top
    line = plan.lines[top]
    register, program, hand, kinds = line.register, line.program, line.hand, line.kinds
    last, start, reached, spent = line.last, line.pose, line.reached, line.cost
    locked = register >= plan.locked
    offer = 1 << nibble(program, register) if locked else kinds
    offer &= -1 if last < SPAM else ~(1 << AGAIN)
    while offer:
        action, offer = wide(LOWEST_BIT[offer]), offer & offer - 1
        done = last if action == AGAIN else action
        column = pictured(plan, register, done)
        pose, flags, cost = foresee(floor, mind, register, start, reached, column)
        cost += spent + plan.prices[action]
        if pose == OVER and cost >= plan.cost:
            continue
        longer, left = with_action(program, register, action), hand - (0 if locked else one(action))
        if pose == OVER:
            _adopt(plan, cost, longer, register + 1, left, wide(MOVE1))
        else:
            line = plan.lines[count]
            line.register, line.program, line.hand, line.last = register + 1, longer, left, done
            line.kinds = kinds & ~((nibble(left, action) == 0) << action)
            line.pose, line.reached, line.cost = pose, flags, cost
            count += 1
    return count - top


@rule
def _adopt(plan: Plan, cost: int, program: int, laid: int, hand: int, action: int) -> None:
    """Make a line the plan. Its other registers get the first cards in hand from `action` up."""
    for register in range(laid, plan.locked):
        while not nibble(hand, action):
            action += 1
        program, hand = with_action(program, register, action), hand - one(action)
    plan.program, plan.cost = program, cost


@inline
def _prune(mind: Mind, first: int, count: int, kept: int) -> int:
    """Until few enough are left, the last branch takes the place of the least promising."""
    lines, promises = mind.plan.lines, mind.plan.promises
    for place in range(count):
        line = lines[first + place]
        ahead = wide(mind.atlas.to_go[entry(mind.atlas, line.reached, line.register, line.pose)])
        promises[place] = line.cost + ahead + misjudged(mind.plan, line.pose)
    while count > kept:
        # With its place in the low bits, the worst is found without a jump to mispredict.
        worst = -NO_PLAN
        for place in range(count):
            worst = max(worst, promises[place] << 4 | 15 - place)
        count, place = count - 1, 15 - (worst & 15)
        lines[first + place], promises[place] = lines[first + count], promises[count]
    return count
