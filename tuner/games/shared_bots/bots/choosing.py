"""Choosing a play. Skill sets how far a bot plans, what it notices and how well it judges."""

from tuner.engine.kernel import inline, rule, wide
from tuner.engine.streams import Streams, uniform
from tuner.games.shared_bots.bots.mind import Mind
from tuner.games.shared_bots.bots.trials import (
    UNSEEN,
    copy_programs,
    refresh,
    try_firewall,
    try_instructions,
    try_marker,
    try_opening,
    try_special,
)
from tuner.games.shared_bots.bots.values import (
    SPITE,
    card_worth,
    instruction_worth,
    pick_targets,
    robot_worth,
    survey,
)
from tuner.games.shared_bots.cards import (
    DROP,
    DUAL_CORE,
    EMPTY,
    FIREWALL1,
    FIREWALL3,
    FLUSH,
    INSERT,
    KINDS,
    MARKER,
    MOVES,
    NOOP,
    PASS,
    SHIFT,
)
from tuner.games.shared_bots.rules.legal import listed_play
from tuner.games.shared_bots.rules.programs import length, unpack
from tuner.games.shared_bots.rules.robots import copy_robot
from tuner.games.shared_bots.state import BOT_LUCK, NOBODY, Hand, Plays, Setup, Tabletop

_SPITE_FOR_A_LEADER = 1.3
_FIRST_PICK, _LATE_PICK = 0.72, 0.22
"""The chance of going on with a robot at the next stage, and what picking late takes off it."""
_LAST_ROUND_HOPE = 0.4
_MISJUDGING = 0.06
"""The most by which a bot of no skill overrates a play."""


@rule
def look_at_hand(setup: Setup, table: Tabletop, hand: Hand, mind: Mind) -> None:
    mind.seat, options, move_count, moves = table.turn.seat, 0, 0, 0
    mind.last_round = table.round_number == setup.rounds
    mind.hope = _LAST_ROUND_HOPE if mind.last_round else 1.0
    for place in range(mind.kind_count):
        mind.hand[mind.options[place]] = 0
    mind.kind_count = hand.kind_count
    for place in range(hand.kind_count):
        card = mind.options[place] = hand.kinds[place]
        mind.hand[card] = hand.cards[card]
        options, move_count = options + (card < NOOP), move_count + (card < MOVES)
        moves |= 1 << card
    mind.option_count, mind.move_count, mind.moves = options, move_count, moves & (1 << MOVES) - 1


@inline
def _look_at_table(setup: Setup, table: Tabletop, mind: Mind) -> None:
    survey(setup, table, mind)
    copy_programs(setup, table, mind, wide(0), setup.robots)
    refresh(setup, table, mind)
    floor, seat = mind.forecast.floor, mind.seat
    for other in range(setup.players):
        mind.scores[other] = floor.scores[other]
        ahead = floor.scores[other] > floor.scores[seat]
        mind.weights[other] = -(_SPITE_FOR_A_LEADER if ahead else SPITE) / (setup.players - 1)
    mind.weights[seat] = 1.0
    pick_targets(floor, mind)
    waiting = mind.eye_catching = 0
    for number in range(setup.robots):
        robot, program = floor.robots[number], table.programs[number]
        copy_robot(mind.expected[number], robot)
        mind.worths[number] = robot_worth(floor, mind, robot.square, robot.load)
        mind.lengths[number], mind.best_gains[number] = length(setup, program), 0.0
        mind.stakes[number], eye_catching = UNSEEN, robot.load > 0
        for slot in range(setup.slots):
            eye_catching |= program.slots[slot].action == DROP
            waiting += (slot == table.stage) & (program.slots[slot].card == EMPTY)
        mind.eye_catching |= eye_catching << number
    # Rivals who have the rest of this stage to fill cannot take a slot of the next one.
    rivals = max(setup.players - (1 if setup.any_slot else waiting), 0)
    mind.trust = _FIRST_PICK - _LATE_PICK * min(rivals / setup.robots, 1.0)


@rule
def _special_gain(setup: Setup, table: Tabletop, mind: Mind, move: int, careful: bool) -> float:
    card, robot, _, _ = unpack(move)
    if card <= FIREWALL3:
        return try_firewall(setup, table, mind, card - FIREWALL1 + 1)
    everywhere = card == FLUSH and setup.flush_board != 0
    if not (careful or everywhere or mind.eye_catching >> robot & 1):
        return UNSEEN
    if card != SHIFT and card < INSERT:
        return try_special(setup, table, mind, move)
    filling = card != SHIFT or table.turn.plays_left > 1
    if not filling and mind.hand[DUAL_CORE]:
        gain = try_opening(setup, table, mind, move, not filling)
        mind.combination = max(
            mind.combination, gain - card_worth(mind, card, table.held[mind.seat])
        )
    return try_opening(setup, table, mind, move, filling)


@inline
def _two_plays(setup: Setup, mind: Mind) -> float:
    """Value what a Dual-Core allows: the best plays on two robots, or a Shift and a card after
    it."""
    best, second = 0.0, 0.0
    for robot in range(setup.robots):
        second = max(second, min(best, mind.best_gains[robot]))
        best = max(best, mind.best_gains[robot])
    return max(best + second, mind.combination)


@rule
def choose_play(
    setup: Setup,
    table: Tabletop,
    hand: Hand,
    plays: Plays,
    mind: Mind,
    luck: Streams,
) -> int:
    """Choose a place in the list of legal plays."""
    seat = table.turn.seat
    skill, stream, held = setup.seats[seat].skill, BOT_LUCK + seat, table.held[seat]
    look_at_hand(setup, table, hand, mind)
    _look_at_table(setup, table, mind)
    depth = skill * skill
    mind.reach, mind.combination = int(2 * depth + uniform(luck, stream)), 0.0
    notices = uniform(luck, stream) < 1.2 * skill
    careful = uniform(luck, stream) < depth * depth * depth
    blur = 0.001 + _MISJUDGING * (1 - skill)
    chosen, best, dual_core = 0, UNSEEN, NOBODY
    kinds = mind.option_count + 1 - setup.passing
    try_instructions(setup, table, mind, plays, kinds, careful)
    for kind in range(kinds if plays.places else 0):
        cost = card_worth(mind, listed_play(plays, kind * plays.places)[0], held)
        for place in range(kind * plays.places, (kind + 1) * plays.places):
            seen, robot = mind.gains[place] != UNSEEN, listed_play(plays, place)[1]
            gain = mind.gains[place] - cost
            mind.best_gains[robot] = max(mind.best_gains[robot], gain)
            if seen:
                gain += blur * uniform(luck, stream)
                chosen, best = place if gain > best else chosen, max(best, gain)
    for place in range(kinds * plays.places, plays.count):
        move, gain = wide(plays.each[place]), UNSEEN
        card, robot, slot, _ = unpack(move)
        if card == PASS:
            # Unlike a NoOp, a pass gives the slot away, and perhaps the rest of the round.
            gain = 0.0 if table.turn.begun else -instruction_worth(mind, held)
        elif card == MARKER:
            gain = try_marker(setup, table, mind, robot, slot)
        elif card == DUAL_CORE:
            dual_core = place
        elif notices or table.turn.begun or listed_play(plays, wide(0))[0] > NOOP:
            gain = _special_gain(setup, table, mind, move, careful)
        if gain == UNSEEN:
            continue
        if card < KINDS:
            gain -= card_worth(mind, card, held)
        if card > FIREWALL3:
            mind.best_gains[robot] = max(mind.best_gains[robot], gain)
        gain += blur * uniform(luck, stream)
        if gain > best:
            chosen, best = place, gain
    if dual_core != NOBODY and notices:
        gain = _two_plays(setup, mind) - card_worth(mind, wide(DUAL_CORE), held)
        if gain + blur * uniform(luck, stream) > best:
            return dual_core
    return chosen
