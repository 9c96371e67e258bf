"""Choosing a program. A bot reads its own robot and hand and the atlas, and no rival's cards."""

from tuner.engine.kernel import inline, rule, wide
from tuner.engine.streams import below, uniform
from tuner.games.roborally.boards.settings import REGISTERS
from tuner.games.roborally.bots.foresight import (
    OVER,
    foresee,
    gamble,
    layer,
    layer_of,
    reckoned,
    to_go,
)
from tuner.games.roborally.bots.records import BARE, HOVER2, TURN, Atlas, Line
from tuner.games.roborally.cards import (
    ACTIONS,
    AGAIN,
    LEFT,
    MOVE1,
    MOVE2,
    MOVE3,
    RIGHT,
    SPAM,
    VIRUS,
    WAIT,
)
from tuner.games.roborally.state import BOTS, Race

NO_PLAN = 2**50


@inline
def one(action: int) -> int:
    """A hand of one card."""
    return 1 << 4 * action


@inline
def nibble(packed: int, place: int) -> int:
    """A hand's count of an action, or a program's action in a register."""
    return packed >> 4 * place & 15


@inline
def with_action(program: int, register: int, action: int) -> int:
    return program & ~(15 << 4 * register) | action << 4 * register


@inline
def happens(race: Race, seat: int, chance: float) -> bool:
    return uniform(race.luck, BOTS + seat) < chance


@inline
def turns_left(race: Race, atlas: Atlas, seat: int) -> int:
    """In thousandths, with this turn."""
    robot = race.robots[seat]
    return to_go(atlas, robot.reached, 0, 4 * robot.cell + robot.facing) - TURN


@rule
def look(race: Race, atlas: Atlas, seat: int, first: int) -> None:
    """Start a plan from this register. The edition then gives it a hand and its prices.

    A weak bot misjudges how good each pose is. It also pictures some registers wrongly, the more
    often the further ahead they are: it takes left for right, or forgets what the floor will do.
    """
    plan, robot = race.plan, race.robots[seat]
    plan.pose, plan.reached, plan.home = 4 * robot.cell + robot.facing, robot.reached, robot.home
    plan.first, plan.locked, plan.last = first, REGISTERS, SPAM
    plan.hand, plan.program, plan.cost = 0, 0, NO_PLAN
    if first == 0:
        robot.hunch = below(race.luck, BOTS + seat, 2**24)
    plan.hunch, plan.blur = robot.hunch, race.setup.entries[seat].mind.blur
    for register in range(first, REGISTERS):
        slips = happens(race, seat, race.setup.entries[seat].mind.slip * (register - first + 1) / 3)
        forgets = slips and happens(race, seat, 0.5)
        start = layer(atlas, BARE) if forgets else layer_of(race, atlas, register)
        for action in range(AGAIN):
            column = min(action, WAIT)
            if slips and not forgets and LEFT <= action <= RIGHT:
                column = LEFT + RIGHT - action
            elif robot.hovers and MOVE2 <= action <= MOVE3:
                column = HOVER2 + action - MOVE2
            plan.pictured[register * SPAM + action] = start + column


@inline
def _size(hand: int, actions: int) -> int:
    cards = 0
    for action in range(actions):
        cards += nibble(hand, action)
    return cards


@rule
def at_random(race: Race, seat: int) -> None:
    plan, hand = race.plan, race.plan.hand
    for register in range(plan.first, plan.locked):
        but_again = hand - nibble(hand, AGAIN) * one(AGAIN)
        offer = but_again if register == 0 and but_again else hand
        place, action = below(race.luck, BOTS + seat, _size(offer, ACTIONS)), 0
        while place >= nibble(offer, action):
            place, action = place - nibble(offer, action), action + 1
        plan.program, hand = with_action(plan.program, register, action), hand - one(action)


@rule
def judge(race: Race, atlas: Atlas, program: int) -> int:
    """What a whole program costs, as the bot pictures it."""
    plan = race.plan
    pose, flags, last, total = plan.pose, plan.reached, plan.last, 0
    for register in range(plan.first, REGISTERS):
        action = nibble(program, register)
        last = last if action == AGAIN else action
        if last >= SPAM:
            for later in range(register, REGISTERS):
                total += plan.prices[nibble(program, later)]
            return total + gamble(race, atlas, flags, register, pose)
        column = plan.pictured[register * SPAM + last]
        pose, flags, cost = foresee(race, atlas, register, pose, flags, column)
        total += cost + plan.prices[action]
        if pose == OVER:
            break
    return total


@rule
def search(race: Race, atlas: Atlas, seat: int) -> None:
    """Improve on the plan's program, depth first. Cards of one kind are tried only once.

    Damage cards go last, where their surprises spoil the least.
    """
    plan, breadth = race.plan, race.setup.entries[seat].mind.breadth
    must = plan.locked - plan.first - _size(plan.hand, SPAM)
    gambles = max(must, nibble(plan.hand, SPAM) + nibble(plan.hand, VIRUS))
    root, count = plan.lines[0], 1
    root.register, root.program, root.hand = plan.first, plan.program, plan.hand
    root.last, root.pose, root.reached, root.cost = plan.last, plan.pose, plan.reached, 0
    while count:
        count -= 1
        line = plan.lines[count]
        if REGISTERS - line.register <= gambles:
            cost = gamble(race, atlas, line.reached, line.register, line.pose)
            cost += line.cost + (REGISTERS - line.register) * plan.prices[SPAM]
            if cost < plan.cost:
                _adopt(race, cost, line.program, line.register, line.hand, SPAM)
        branches = _branch(race, atlas, count)
        if branches > breadth:
            kept = wide(breadth + uniform(race.luck, BOTS + seat))
            branches = _prune(race, atlas, count, branches, kept)
        count += branches
    if plan.cost == NO_PLAN:
        at_random(race, seat)


@inline
def _branch(race: Race, atlas: Atlas, top: int) -> int:
    """Replace the top line with those that are one card longer, and say how many there are."""
    plan, count = race.plan, top
    line = plan.lines[top]
    register, program, hand, last = line.register, line.program, line.hand, line.last
    start, reached, spent = line.pose, line.reached, line.cost
    locked = register >= plan.locked
    offer = one(nibble(program, register)) if locked else hand
    for action in range(SPAM if last < SPAM else AGAIN):
        if not nibble(offer, action):
            continue
        done = last if action == AGAIN else action
        column = plan.pictured[register * SPAM + done]
        pose, flags, cost = foresee(race, atlas, register, start, reached, column)
        cost += spent + plan.prices[action]
        if pose == OVER and cost >= plan.cost:
            continue
        longer, left = with_action(program, register, action), hand - (0 if locked else one(action))
        if pose == OVER:
            _adopt(race, cost, longer, register + 1, left, MOVE1)
        else:
            line = plan.lines[count]
            line.register, line.program, line.hand, line.last = register + 1, longer, left, done
            line.pose, line.reached, line.cost = pose, flags, cost
            count += 1
    return count - top


@rule
def _adopt(race: Race, cost: int, program: int, laid: int, hand: int, action: int) -> None:
    """Make a line the plan. Its other registers get the first cards in hand from `action` up."""
    for register in range(laid, race.plan.locked):
        while not nibble(hand, action):
            action += 1
        program, hand = with_action(program, register, action), hand - one(action)
    race.plan.program, race.plan.cost = program, cost


@inline
def _prune(race: Race, atlas: Atlas, first: int, count: int, kept: int) -> int:
    lines = race.plan.lines
    for place in range(first, first + count):
        line = lines[place]
        line.promise = line.cost + reckoned(race, atlas, line.reached, line.register, line.pose)
    while count > kept:
        count, worst = count - 1, first
        for place in range(first + 1, first + count + 1):
            if lines[place].promise > lines[worst].promise:
                worst = place
        _copy(lines[worst], lines[first + count])
    return count


@inline
def _copy(copy: Line, line: Line) -> None:
    """Only between the branches of one line, which share a register."""
    copy.program, copy.hand, copy.last, copy.pose = line.program, line.hand, line.last, line.pose
    copy.reached, copy.cost, copy.promise = line.reached, line.cost, line.promise
