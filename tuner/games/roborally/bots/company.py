"""What each style makes of the other robots, and of energy. These are our guesses at people."""

from itertools import product

import numpy as np

from tuner.engine.kernel import inline, wide
from tuner.games.roborally.settings import MAX_ROBOTS
from tuner.games.roborally.state import BRAWLER, CAREFUL, RACER, SHOPPER, STANDARD

AIMS, UNDER_FIRE, CONTACT, CUBE = 1, 1 << 4, 1 << 5, 1 << 6
"""The bits of a cell's outlook, which has a byte for each seat: a robot there would hit a rival,
with a bit for each facing; it would be hit; it would be in a rival's way; and there is a cube."""
EVERY_SEAT = sum(1 << 8 * seat for seat in range(MAX_ROBOTS))

_WEIGHTS = {
    # Per cent of the usual dread of damage; then the price of a register that ends with a rival in
    # its sights, in a rival's sights, in a rival's way, or with a new energy cube.
    STANDARD: (100, 0, 0, 0, 0),
    RACER: (25, 0, 0, 100, 0),
    BRAWLER: (100, -150, 0, -150, 0),
    CAREFUL: (200, 0, 200, 100, 0),
    SHOPPER: (100, 0, 40, 0, -300),
}


def _price(style: int, outlook: int, facing: int, moved: int) -> int:
    bits = (AIMS << facing, UNDER_FIRE, CONTACT * moved, CUBE * moved)
    return sum(each for each, bit in zip(_WEIGHTS[style][1:], bits, strict=True) if outlook & bit)


_CASES = (range(len(_WEIGHTS)), range(2 * CUBE), range(4), range(2))
_PRICES = np.array([_price(*case) for case in product(*_CASES)], np.int16)
CHEAPEST = _PRICES.reshape(len(_WEIGHTS), -1).min(axis=1)
DREAD, *_, ENERGY = np.array([_WEIGHTS[style] for style in _CASES[0]]).T.copy()


@inline
def price_of(style: int, seat: int, outlook: int, start: int, pose: int) -> int:
    """Price the end of a register, which takes a robot from `start` to a pose with this outlook."""
    case = (style & 7) * 2 * CUBE + (outlook >> 8 * seat & 2 * CUBE - 1)
    return wide(_PRICES[(case * 4 + (pose & 3)) * 2 + (pose >> 2 != start >> 2)])
