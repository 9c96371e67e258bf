"""Starting a plan. A bot reads its own robot and hand and the atlas, and no rival's cards."""

from tuner.engine.kernel import inline, rule
from tuner.engine.streams import below, uniform
from tuner.games.roborally.boards.settings import REGISTERS
from tuner.games.roborally.bots.foresight import (
    OVER,
    foresee,
    gamble,
    layer,
    layer_of,
    pictured,
    to_go,
)
from tuner.games.roborally.bots.records import BARE, HOVER2, HOVER3, TURN, Mind, Plan
from tuner.games.roborally.cards import AGAIN, LEFT, MOVE2, MOVE3, RIGHT, SPAM, WAIT
from tuner.games.roborally.rules.flags import drifted
from tuner.games.roborally.rules.packed import nibble, one, size, with_action
from tuner.games.roborally.state import BOTS, STANDARD, Floor, Robot, Setup, State

NO_PLAN = 2**50
_COLUMNS = sum(min(action, WAIT) << 4 * action for action in range(AGAIN))
"""Each action's column of the atlas, packed. The next two are added to it."""
_MIRRORED = (RIGHT - LEFT << 4 * LEFT) + (LEFT - RIGHT << 4 * RIGHT)
_HOVERING = (HOVER2 - MOVE2 << 4 * MOVE2) + (HOVER3 - MOVE3 << 4 * MOVE3)


@inline
def sit_down(setup: Setup, state: State, mind: Mind) -> None:
    mind.moment = 0
    for seat in range(setup.seats):
        mind.intents[seat].turn = mind.intents[seat].hunch = 0


@inline
def forget(mind: Mind, seat: int) -> None:
    mind.intents[seat].turn = 0


@inline
def happens(state: State, seat: int, chance: float) -> bool:
    return uniform(state.luck, BOTS + seat) < chance


@inline
def turns_left(mind: Mind, robot: Robot) -> int:
    """Count the robot's turns left, in thousandths, with this turn."""
    return to_go(mind.atlas, robot.reached, 4 * robot.cell + robot.facing) - TURN


@rule
def _follow_the_flags(floor: Floor, state: State, plan: Plan) -> None:
    for flag in range(plan.reached, floor.flag_count):
        cell = state.flag_cells[flag]
        for register in range(plan.first, REGISTERS):
            plan.goals[flag * REGISTERS + register] = cell = drifted(floor, flag, cell)
        if flag == plan.reached and drifted(floor, flag, cell) != cell:
            plan.chased, plan.quarry = flag, cell


@rule
def look(setup: Setup, state: State, mind: Mind, seat: int) -> None:
    """Start a plan from the next register to run. The edition then gives it a hand and prices.

    A weak bot misjudges how good each pose is. It also pictures some registers wrongly, the more
    often the further ahead they are: it takes left for right, or forgets what the floor will do.
    """
    plan, robot, skill = mind.plan, state.robots[seat], setup.entries[seat].skill
    first = max(state.register, 0)
    plan.pose, plan.reached, plan.home = 4 * robot.cell + robot.facing, robot.reached, robot.home
    plan.first, plan.locked, plan.last, plan.cost = first, REGISTERS, SPAM, NO_PLAN
    if first == 0:
        mind.intents[seat].hunch = below(state.luck, BOTS + seat, 2**24)
    plan.hunch, plan.blur = mind.intents[seat].hunch, skill.blur
    plan.seat, plan.style, plan.quarry, plan.steers = seat, STANDARD, 0, 0
    if setup.floor.riding:
        _follow_the_flags(setup.floor, state, plan)
    for register in range(first, REGISTERS):
        plan.layers[register] = layer_of(setup.floor, mind.atlas, register)
        plan.columns[register] = _COLUMNS + robot.hovers * _HOVERING
        if happens(state, seat, skill.slip * (register - first + 1) / 3):
            if happens(state, seat, 0.5):
                plan.layers[register] = layer(mind.atlas, BARE)
            else:
                plan.columns[register] += _MIRRORED


@rule
def picture(
    floor: Floor, mind: Mind, register: int, pose: int, flags: int, action: int
) -> tuple[int, int, int]:
    """Call `foresee`, with whatever slip the bot makes in this register."""
    return foresee(floor, mind, register, pose, flags, pictured(mind.plan, register, action))


@rule
def start_after(floor: Floor, mind: Mind, laid: int) -> int:
    """Leave alone the cards that are laid. Gives the first register whose outcome is unknown."""
    plan = mind.plan
    first, plan.first = plan.first, laid
    for register in range(first, laid):
        action = nibble(plan.program, register)
        plan.last = plan.last if action == AGAIN else action
        if plan.last >= SPAM:
            return register
        pose, flags, _ = picture(floor, mind, register, plan.pose, plan.reached, plan.last)
        if pose == OVER:
            return register
        plan.pose, plan.reached = pose, flags
    return laid


@rule
def at_random(state: State, plan: Plan, seat: int) -> None:
    hand = plan.hand
    for register in range(plan.first, plan.locked):
        but_again = hand & ~(15 << 4 * AGAIN)
        offer = but_again if register == 0 and but_again else hand
        place, action, passed = below(state.luck, BOTS + seat, size(offer)), 0, 0
        while offer:
            passed, offer = passed + (offer & 15), offer >> 4
            action += passed <= place
        plan.program, hand = with_action(plan.program, register, action), hand - one(action)


@rule
def judge(floor: Floor, mind: Mind) -> int:
    """Return what the plan's program costs, as the bot pictures it."""
    plan = mind.plan
    pose, flags, last, total = plan.pose, plan.reached, plan.last, 0
    for register in range(plan.first, REGISTERS):
        action = nibble(plan.program, register)
        last = last if action == AGAIN else action
        if last >= SPAM:
            for later in range(register, REGISTERS):
                total += plan.prices[nibble(plan.program, later)]
            return total + gamble(floor, mind, flags, register, pose)
        pose, flags, cost = picture(floor, mind, register, pose, flags, last)
        total += cost + plan.prices[action]
        if pose == OVER:
            break
    return total
