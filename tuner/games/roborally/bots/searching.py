"""The search of a hand for the program that ends best."""

import numpy as np

from tuner.engine.kernel import inline, rule, wide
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
from tuner.games.roborally.bots.records import POSE_BITS, TWINS, Line, Mind, Plan
from tuner.games.roborally.cards import AGAIN, MOVE1, SPAM, VIRUS
from tuner.games.roborally.rules.packed import nibble, one, size, with_action
from tuner.games.roborally.state import LAST_REGISTER, Floor, Setup, State

_POSE, _FLAGS, _STEM, _COST = 4, 4 + POSE_BITS, 8 + POSE_BITS, 22 + POSE_BITS
"""Where each starts in a packed branch, above its last card. Most branches never become lines."""
_HIGHEST_BIT = np.array([kinds.bit_length() - 1 for kinds in range(2**SPAM)], np.int8)
_FIRST_LOOK, _STEERING = 90, 150
"""The most breadth of a first look, and what steering adds, as no promise allows for that."""
_PATIENCE, _LETDOWN, _GREATEST_LETDOWN = 1000, 450, 4000
"""A bot looks again if its plan is worse than it had hoped by `_PATIENCE`, or less if it is
skilled. Past a `_LETDOWN`, it looks wider in proportion."""


@rule
def search(setup: Setup, state: State, mind: Mind, seat: int) -> None:
    """Improve on the plan's program. Damage cards go last, where their surprises spoil least.

    The bot takes a first look, and a wider one if that lets it down. An expert always takes both.
    """
    floor, plan, breadth = setup.floor, mind.plan, setup.entries[seat].skill.breadth
    must = plan.locked - plan.first - size(plan.hand & (1 << 4 * SPAM) - 1)
    gambles = max(must, nibble(plan.hand, SPAM) + nibble(plan.hand, VIRUS))
    _set_bounds(floor, mind, gambles)
    _plant(plan)
    first_look = min(breadth, _FIRST_LOOK) + _STEERING * (plan.steers != 0)
    hope = _beam_search(floor, mind, gambles, first_look)
    letdown = min(plan.cost - hope, _GREATEST_LETDOWN)
    if letdown + 3 * breadth > _PATIENCE:
        _beam_search(floor, mind, gambles, breadth * max(letdown, _LETDOWN) // _LETDOWN)
    if plan.cost == NO_PLAN:
        at_random(state, plan, seat)


@rule
def _beam_search(floor: Floor, mind: Mind, gambles: int, breadth: int) -> int:
    """Search a register at a time, following the lines that promise nearly as much as the best.

    That is within `breadth` for each register still to fill, as an early promise is the least sure.
    Cards of one kind are tried only once, and a line that cannot beat the plan is dropped. Returns
    the best promise that it saw.
    """
    plan, first, end, hope = mind.plan, 0, 1, NO_PLAN
    for register in range(plan.first, REGISTERS):
        if REGISTERS - register <= gambles:
            for stem in range(first, end):
                _gamble_on(floor, mind, plan.lines[stem], register)
        if register == LAST_REGISTER:
            # With the register spelt out, this copy of the loop compiles to much less.
            _branch(floor, mind, first, end, LAST_REGISTER)
            break
        count, best = _branch(floor, mind, first, end, register)
        best = min(best, plan.cost)
        first, hope = end, min(hope, best)
        for place in range(_prune(plan, count, best + breadth * (LAST_REGISTER - register))):
            _grow(plan, plan.lines[end], plan.branches[place], register)
            hopeful = _at_best(mind, plan.lines[end], register + 1) < plan.cost
            end += hopeful & _is_new(plan, first, end)
    return hope


@inline
def _is_new(plan: Plan, first: int, end: int) -> bool:
    """Tell whether the newest line is more than the cards of an earlier one in another order."""
    line = plan.lines[end]
    slot = (line.hand % 251 * 5 + line.pose) & TWINS - 1
    place, plan.twins[slot] = wide(plan.twins[slot]), end
    twin = plan.lines[place]
    differs = (twin.hand ^ line.hand) | (twin.pose ^ line.pose) | (twin.reached ^ line.reached)
    differs |= (twin.last ^ line.last) * (line.kinds >> AGAIN)
    new = (differs != 0) | (line.cost < twin.cost) | (place < first) | (place >= end)
    plan.twins[slot] = end if new else place
    return new


@inline
def _plant(plan: Plan) -> None:
    root = plan.lines[0]
    root.program, root.hand, root.kinds = plan.program, plan.hand, 0
    root.last, root.pose, root.reached, root.cost = plan.last, plan.pose, plan.reached, 0
    for action in range(SPAM):
        root.kinds |= min(nibble(plan.hand, action), 1) << action


@inline
def _stem_of(plan: Plan, branch: int) -> Line:
    return plan.lines[branch >> _STEM & (1 << _COST - _STEM) - 1]


@inline
def _grow(plan: Plan, line: Line, branch: int, register: int) -> None:
    stem, action = _stem_of(plan, branch), branch & 15
    line.program = with_action(stem.program, register, action)
    line.hand = hand = _without(plan, stem, register, action)
    line.kinds = stem.kinds & ~((nibble(hand, action) == 0) << action)
    line.last = stem.last if action == AGAIN else action
    line.pose, line.reached = branch >> _POSE & (1 << POSE_BITS) - 1, branch >> _FLAGS & 15
    line.cost = branch >> _COST


@inline
def _without(plan: Plan, line: Line, register: int, action: int) -> int:
    """Take an action's card from the hand. A locked register takes none."""
    return line.hand - (one(action) if register < plan.locked else 0)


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
def _at_best(mind: Mind, line: Line, register: int) -> int:
    """Bound the cost from below: no program that starts with this line costs less."""
    best = wide(mind.atlas.at_best[entry(mind.atlas, line.reached, register, line.pose)])
    best = min(best, mind.plan.from_home[line.reached])
    return line.cost + best - mind.plan.rebates[register]


@inline
def _gamble_on(floor: Floor, mind: Mind, line: Line, register: int) -> None:
    cost = line.cost + gamble(floor, mind, line.reached, register, line.pose)
    cost += (REGISTERS - register) * mind.plan.prices[SPAM]
    if cost < mind.plan.cost:
        _adopt(mind.plan, cost, line.program, register, line.hand, wide(SPAM))


@inline
def _offer(plan: Plan, line: Line, register: int) -> int:
    """Return a bit for each action that could come next."""
    offer = line.kinds if register < plan.locked else 1 << nibble(line.program, register)
    return offer if line.last < SPAM else offer & ~(1 << AGAIN)


@inline
def _branch(floor: Floor, mind: Mind, first: int, end: int, register: int) -> tuple[int, int]:
    """Try each next card on these lines, and list those after which the turn goes on.

    Returns how many they are, and the best of their promises.
    """
    plan, atlas, count, best = mind.plan, mind.atlas, 0, NO_PLAN
    least, ending = plan.cost, -1
    for stem in range(first, end):
        line = plan.lines[stem]
        last, start, reached, spent = line.last, line.pose, line.reached, line.cost
        offer = _offer(plan, line, register)
        while offer:
            action = wide(_HIGHEST_BIT[offer & len(_HIGHEST_BIT) - 1])
            offer ^= 1 << action
            column = pictured(plan, register, last if action == AGAIN else action)
            pose, flags, cost = foresee(floor, mind, register, start, reached, column)
            cost, branch = cost + spent + plan.prices[action], stem << _STEM | action
            if pose == OVER:
                least, ending = min(least, cost), branch if cost < least else ending
            else:
                promise = cost + wide(atlas.to_go[entry(atlas, flags, register + 1, pose)])
                promise += misjudged(floor, plan, flags, pose)
                plan.promises[count], best = promise, min(best, promise)
                plan.branches[count] = branch | cost << _COST | flags << _FLAGS | pose << _POSE
                count += 1
    if ending >= 0:
        line, action = _stem_of(plan, ending), ending & 15
        longer = with_action(line.program, register, action)
        left = _without(plan, line, register, action)
        _adopt(plan, least, longer, register + 1, left, wide(MOVE1))
    return count, best


@inline
def _prune(plan: Plan, count: int, most: int) -> int:
    """Keep the branches that promise to cost no more than this, and count them."""
    kept = 0
    for place in range(count):
        plan.branches[kept] = plan.branches[place]
        kept += plan.promises[place] <= most
    return kept


@rule
def _adopt(plan: Plan, cost: int, program: int, laid: int, hand: int, action: int) -> None:
    """Make a line the plan. Its other registers get the first cards in hand from `action` up."""
    for register in range(laid, plan.locked):
        while not nibble(hand, action):
            action += 1
        program, hand = with_action(program, register, action), hand - one(action)
    plan.program, plan.cost = program, cost
