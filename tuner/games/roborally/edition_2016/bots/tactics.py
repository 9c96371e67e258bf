"""When a 2016 bot uses an upgrade as the registers run. It puts a worth on each of its choices.

It plans its program round Crab Legs and a Teleporter. The others better or mend it.
"""

from tuner.engine.kernel import inline, rule, wide
from tuner.engine.streams import below
from tuner.games.roborally.boards.settings import REGISTERS
from tuner.games.roborally.bots import planning
from tuner.games.roborally.bots.foresight import (
    OVER,
    entry,
    gamble,
    misjudged,
    sidestepped,
    stepped,
    to_go,
    to_go_from,
)
from tuner.games.roborally.bots.planning import NO_PLAN, happens
from tuner.games.roborally.bots.records import TURN
from tuner.games.roborally.cards import AGAIN, MOVE1, SANDBOX, SPAM, STAND_IN, WAIT
from tuner.games.roborally.decisions import DETAIL, OPTION, PASS, USE, Question
from tuner.games.roborally.edition_2016 import components as box
from tuner.games.roborally.edition_2016.bots.hands import worth_caching
from tuner.games.roborally.edition_2016.bots.programming import ENERGY_PRICE, Mind, set_prices
from tuner.games.roborally.edition_2016.bots.shopping import wish_for
from tuner.games.roborally.edition_2016.rules import choices
from tuner.games.roborally.edition_2016.rules.decks import is_damage, is_wild
from tuner.games.roborally.edition_2016.rules.holding import works
from tuner.games.roborally.edition_2016.rules.registers import REBOOT_SPAM
from tuner.games.roborally.edition_2016.state import Setup, State
from tuner.games.roborally.rules.moving import next_way, squares_apart, under
from tuner.games.roborally.state import BOTS, BRAWLER

TEMPORARY_PRICE, BOTHER = 250, 30
"""What a use must gain: of a temporary upgrade, and of any other."""
UPSET = 100
"""What it is worth to knock a rival off its program, wherever that leaves it."""
CLOSE = 2
_WEAPONS = box.ONCE_A_STRIKE | box.group(box.HOWITZER)


@rule
def choose(setup: Setup, state: State, mind: Mind, seat: int) -> int:
    """Choose a move. A script fires every weapon that it has, and otherwise takes the first."""
    count, moves = choices.offers(setup, state, mind.moves), mind.moves
    if setup.entries[seat].scripted:
        for place in range(count):
            if moves[place] & ~DETAIL == USE and _WEAPONS >> moves[place] % OPTION & 1:
                return moves[place]
        return moves[0]
    if happens(state, seat, setup.entries[seat].skill.noise):
        return moves[below(state.luck, BOTS + seat, count)]
    question = state.question
    steers = Question.BEFORE_CARD <= question <= Question.AFTER_CARD
    steers = steers and question != Question.BEFORE_PUSH
    if steers:
        planning.look(setup, state, mind, seat)
        set_prices(setup, state, mind, seat)
        mind.plan.steers_from = state.register + (question == Question.BEFORE_MOVE)
    best, most = moves[0], -2 * NO_PLAN
    for place in range(count):
        if steers:
            worth = -_cost_of(setup, state, mind, seat, moves[place])
        else:
            worth = _worth_of(setup, state, mind, seat, moves[place])
        if worth > most:
            best, most = moves[place], worth
    return best


@inline
def _cost_of(setup: Setup, state: State, mind: Mind, seat: int, move: int) -> int:
    """Estimate the cost of the rest of the race, after a choice that steers the bot's own robot."""
    robot, plan = state.robots[seat], mind.plan
    pose, card, last = plan.pose, WAIT, state.players[seat].last
    upgrade, option, price = move % OPTION, (move & DETAIL) // OPTION, 0
    if state.question == Question.BEFORE_CARD:
        laid = robot.program[state.register]
        card = laid if move == PASS else option
        card = last = last if card == AGAIN else card
        price = plan.prices[SPAM] * (move != PASS and is_damage(laid))
    elif state.question == Question.WILD_CARD:
        return _prospects(setup, state, mind, pose, move & DETAIL, last)
    elif move == PASS:
        card = state.action if state.question == Question.BEFORE_MOVE else WAIT
    elif upgrade == box.HACK:
        card = state.action
    elif upgrade == box.ZOOP:
        pose = 4 * robot.cell + option
    elif upgrade == box.TELEPORTER:
        pose = 4 * choices.landing(setup, state, seat) + robot.facing
    elif upgrade == box.BOINK:
        pose = stepped(mind.atlas, pose, option)
    elif upgrade == box.CRAB_LEGS:
        pose = sidestepped(mind.atlas, pose, option)
    elif upgrade == box.REBOOT:
        token = under(setup, state, seat).token
        back = to_go_from(mind.atlas, robot.reached, token if token else robot.home)
        return back + plan.blur + plan.death_price + REBOOT_SPAM * plan.prices[SPAM]
    if move != PASS:
        price += TEMPORARY_PRICE if upgrade >= box.FIRST_TEMPORARY else BOTHER
        price += ENERGY_PRICE * (box.PAID_FOR >> upgrade & 1)
    return NO_PLAN if pose == OVER else price + _prospects(setup, state, mind, pose, card, last)


@rule
def _prospects(setup: Setup, state: State, mind: Mind, pose: int, card: int, last: int) -> int:
    """Return the cost of playing this card from this pose, and then the rest of the program."""
    floor, robot, total = setup.floor, state.robots[state.seat], 0
    flags, brakes = robot.reached, works(state, state.seat, box.BRAKES)
    for register in range(state.register, REGISTERS):
        if register > state.register:
            card = robot.program[register] if register < robot.laid else SANDBOX
            card = last = last if card == AGAIN else card
            if card == MOVE1 and brakes and stepped(mind.atlas, pose, pose & 3) == OVER:
                card = WAIT
        if is_damage(card):
            return total + gamble(floor, mind, flags, register, pose)
        if is_wild(card):
            total += wide(mind.atlas.to_go[entry(mind.atlas, flags, register, pose)])
            return total + misjudged(floor, mind.plan, flags, pose) - TURN * (register == 0)
        action = wide(STAND_IN[card])
        pose, flags, cost = planning.picture(floor, mind, register, pose, flags, action)
        total += cost
        if pose == OVER:
            break
    return total


@rule
def _setback(state: State, mind: Mind, rival: int, way: int) -> int:
    """Return what it would cost a rival to be moved a square."""
    robot = state.robots[rival]
    pose = 4 * robot.cell + robot.facing
    there = stepped(mind.atlas, pose, way)
    if there == OVER:
        return TURN
    return to_go(mind.atlas, robot.reached, there) - to_go(mind.atlas, robot.reached, pose)


@inline
def _worth_of(setup: Setup, state: State, mind: Mind, seat: int, move: int) -> int:
    """Value a choice that does not steer the bot's own robot. To use nothing is worth 0."""
    robot, upgrade, option = state.robots[seat], move % OPTION, (move & DETAIL) // OPTION
    if state.question == Question.BEFORE_PUSH:
        way = next_way(robot) if move == PASS else option
        return _setback(state, mind, choices.in_the_way(setup, state, seat), way)
    if move == PASS:
        return 0
    if upgrade == box.CACHE_MEMORY:
        return worth_caching(setup, state, seat, option)
    if state.question == Question.BEFORE_REGISTER:
        return wide(_is_called_for(setup, state, seat, upgrade))
    if upgrade == box.MODULAR_CHASSIS:
        return wish_for(state, seat, option)
    if upgrade == box.BLUE_SCREEN or upgrade == box.CORRUPTION_WAVE:
        return 1
    worth = UPSET + ENERGY_PRICE * (upgrade == box.HOWITZER and robot.style == BRAWLER)
    if choices.still_there(state, seat):
        worth += _setback(state, mind, state.victim, choices.beam_way(state, seat, upgrade))
    return worth


@inline
def _is_called_for(setup: Setup, state: State, seat: int, upgrade: int) -> bool:
    """Tell whether a shield is needed for a rival's sights, or going first for one nearby."""
    here = under(setup, state, seat)
    for other in range(setup.seats):
        rival, there = state.robots[other], under(setup, state, other)
        if other == seat or not rival.beams:
            continue
        apart = squares_apart(setup, state.robots[seat].cell, rival.cell)
        if upgrade == box.DEFLECTOR_SHIELD:
            in_line = here.row == there.row or here.column == there.column
            ahead = rival.cell + apart * setup.floor.step[rival.facing]
            if in_line and ahead == state.robots[seat].cell:
                return True
        elif apart <= CLOSE and there.nearness > here.nearness:
            return not state.players[seat].precedence
    return False
