"""Whether to throw cards away, in order to go first."""

from tuner.engine.kernel import inline, rule
from tuner.engine.streams import Streams, below
from tuner.games.shared_bots.bots.choosing import look_at_hand, slips
from tuner.games.shared_bots.bots.values import card_worth, robot_worth
from tuner.games.shared_bots.cards import KINDS
from tuner.games.shared_bots.state import BOT_LUCK, Hand, Mind, Setup, Table

_GOING_FIRST, _FOR_A_LOAD = 0.11, 0.25
"""What an expert would pay. Weaker players think less of the turn order."""


@inline
def _most_to_go_first(setup: Setup, table: Table, mind: Mind) -> int:
    most = mind.held[mind.seat]
    for other in range(setup.players):
        if other != mind.seat:
            behind = table.floor.scores[mind.seat] < table.floor.scores[other]
            most = min(most, mind.held[other] - (0 if behind else 1))
    return most


@inline
def _cheapest(mind: Mind, held: int, first: int) -> int:
    """Ties go to whichever comes soonest after `first`, so that no direction is picked on."""
    chosen, least = 0, 1e9
    for place in range(KINDS):
        card = (first + place) % KINDS
        if mind.hand[card] and card_worth(mind, card, held) < least:
            chosen, least = card, card_worth(mind, card, held)
    return chosen


@rule
def choose_discards(
    setup: Setup, table: Table, hand: Hand, mind: Mind, luck: Streams, seat: int
) -> bool:
    """Whether it discards. If so, the mind's hand is what it keeps."""
    look_at_hand(setup, table, hand, mind, seat)
    skill, held, stream = setup.seats[seat].skill, mind.held[seat], BOT_LUCK + seat
    if slips(skill, luck, seat):
        card = below(luck, stream, KINDS)
        mind.hand[card] = max(mind.hand[card] - 1, 0)
        return True
    most = _most_to_go_first(setup, table, mind)
    if most < 0:
        return False
    # Going first gives the pick of the robots at every stage, which counts when one is loaded.
    stake = 0.0
    for number in range(setup.robots):
        robot = table.floor.robots[number]
        if robot.load:
            stake = max(stake, abs(robot_worth(table.floor, mind, robot.square, robot.load)))
    spare = (_GOING_FIRST + _FOR_A_LOAD * stake) * skill * skill
    while held > most and spare > 0:
        card = _cheapest(mind, held, below(luck, stream, KINDS))
        spare -= card_worth(mind, card, held)
        mind.hand[card] -= 1
        held -= 1
    return spare > 0
