"""What a player can be asked, and the moves that answer. Reading this needs no Numba.

A new decision needs a `Question`, a call of `ask` where it arises, a branch in the edition's
`legal`, `apply` and `choose`, and its words in the edition's `view.py`.
"""

from enum import IntEnum, auto


class Question(IntEnum):
    NONE = 0
    """Between turns, and once the race is over."""
    CARD = auto()
    """For the robot's next empty register."""
    SQUARE = auto()
    """To return on, when its own is taken."""
    FACING = auto()

    # Classic
    POWER_DOWN = auto()
    POWER_DOWN_NOW = auto()
    """A scripted seat gives no notice."""

    # 2016
    SHOP = auto()
    NEW_HAND = auto()
    """Whether to use an upgrade that changes the hand."""
    SWAP = auto()


DETAIL = 2**20 - 1
"""A move is one of the deeds below, with a detail in these bits."""
PASS, LAY, RETURN, FACE, POWER_DOWN, BUY, USE, SWAP = range(0, 8 * (DETAIL + 1), DETAIL + 1)
"""The details are a card to lay, a cell, a facing, a shelf, an upgrade and a later register."""
PRIORITY = 16
"""A card to lay is its action, plus this times its priority."""
