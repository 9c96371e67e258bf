"""The 84 cards, and the damage track. A card is its place in the deck by priority."""

import numpy as np

from tuner.games.roborally import cards
from tuner.games.roborally.decisions import PRIORITY

PRIORITIES = {
    cards.UTURN: range(10, 61, 10),
    cards.LEFT: range(70, 411, 20),
    cards.RIGHT: range(80, 421, 20),
    cards.BACK: range(430, 481, 10),
    cards.MOVE1: range(490, 661, 10),
    cards.MOVE2: range(670, 781, 10),
    cards.MOVE3: range(790, 841, 10),
}
_DECK = sorted((priority, action) for action, each in PRIORITIES.items() for priority in each)
DECK_SIZE = len(_DECK)
PRIORITY_OF, ACTION_OF = (np.array(column) for column in zip(*_DECK, strict=True))
FACE_OF = PRIORITY_OF * PRIORITY + ACTION_OF
"""Each card as a move names it."""

HAND = 9
DESTROYED = 10
RETURN_DAMAGE = 2
