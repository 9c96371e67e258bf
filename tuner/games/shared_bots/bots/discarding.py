"""Whether to throw cards away, in order to go first."""

from tuner.engine.kernel import inline, rule, wide
from tuner.engine.streams import Streams, below
from tuner.games.shared_bots.bots.choosing import look_at_hand
from tuner.games.shared_bots.bots.mind import Mind
from tuner.games.shared_bots.bots.values import card_worth, robot_worth, survey
from tuner.games.shared_bots.cards import KINDS, PASS
from tuner.games.shared_bots.rules.luck import slips
from tuner.games.shared_bots.rules.ordering import discarding
from tuner.games.shared_bots.state import BOT_LUCK, Hand, Setup, Tabletop

_GOING_FIRST, _FOR_A_LOAD = 0.11, 0.25
"""What an expert would pay. Weaker players think less of the turn order."""


@inline
def _most_to_go_first(setup: Setup, table: Tabletop, mind: Mind, most: int) -> int:
    for other in range(setup.players):
        if other != mind.seat:
            behind = table.floor.scores[mind.seat] < table.floor.scores[other]
            most = min(most, table.held[other] - (0 if behind else 1))
    return most


@inline
def _cheapest(hand: Hand, mind: Mind, held: int, first: int) -> int:
    """Pick the cheapest card. Ties go to the soonest after `first`, so no direction is picked
    on."""
    chosen, least = 0, 1e9
    for place in range(hand.kind_count):
        card = hand.kinds[place]
        if mind.hand[card]:
            worth = card_worth(mind, card, held)
            if worth < least or (worth == least and chosen < first <= card):
                chosen, least = card, worth
    return chosen


@rule
def choose_discard(setup: Setup, table: Tabletop, hand: Hand, mind: Mind, luck: Streams) -> int:
    """Choose a discard. The bot settles at once what to keep, and drops the rest a card at a
    time."""
    decision = table.round_number * setup.players + table.turn.seat
    if mind.discards_planned != decision:
        mind.discards_planned = decision
        if not _plan_discards(setup, table, hand, mind, luck):
            return PASS
    for place in range(hand.kind_count):
        card = hand.kinds[place]
        if hand.cards[card] > mind.hand[card]:
            return discarding(card)
    return PASS


@inline
def _plan_discards(setup: Setup, table: Tabletop, hand: Hand, mind: Mind, luck: Streams) -> bool:
    """Decide whether to discard. If so, the mind's hand is what the bot keeps."""
    seat = table.turn.seat
    look_at_hand(setup, table, hand, mind)
    skill, held, stream = (
        setup.seats[seat].skill,
        table.held[seat] - hand.face_down,
        BOT_LUCK + seat,
    )
    if slips(skill, luck, seat):
        card = below(luck, stream, wide(KINDS))
        mind.hand[card] = max(mind.hand[card] - 1, 0)
        return True
    most = _most_to_go_first(setup, table, mind, held)
    if most < 0:
        return False
    # Going first gives the pick of the robots at every stage, which counts when one is loaded.
    survey(setup, table, mind)
    stake = 0.0
    for number in range(setup.robots):
        robot = table.floor.robots[number]
        if robot.load:
            stake = max(stake, abs(robot_worth(table.floor, mind, robot.square, robot.load)))
    spare = (_GOING_FIRST + _FOR_A_LOAD * stake) * skill * skill
    while held > most and spare > 0:
        card = _cheapest(hand, mind, held, below(luck, stream, wide(KINDS)))
        spare -= card_worth(mind, card, held)
        mind.hand[card] -= 1
        held -= 1
    return spare > 0
