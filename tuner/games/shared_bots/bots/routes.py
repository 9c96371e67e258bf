"""Which move cards would run without a crash, as one bit for each card. Plans ask very often."""

import numpy as np

from tuner.engine.kernel import inline, wide
from tuner.games.shared_bots.bots.mind import Mind
from tuner.games.shared_bots.cards import LONGEST_MOVE, MOVES
from tuner.games.shared_bots.rules.robots import STEPS, step_towards
from tuner.games.shared_bots.state import GRID, WALL, Floor, Setup

_ONE_WAY = (1 << LONGEST_MOVE) - 1
_STOPPED = np.zeros(2 * GRID, np.int64)
"""The cards that a robot stops, by its square less the mover's, counting from `-GRID`."""
_WAYS = np.zeros(2 * MOVES, np.int64)
"""For each card 0, and then what it adds to a square's number."""
for _card in range(MOVES):
    _facing, _shorter = divmod(_card, LONGEST_MOVE)
    _WAYS[2 * _card + 1] = STEPS[_facing] * (_shorter + 1)
    _STOPPED[GRID + _WAYS[2 * _card + 1]] = _ONE_WAY >> _shorter << _card
_TRAVELS = np.array(
    [
        STEPS[card // LONGEST_MOVE] * min(clear.bit_count(), card % LONGEST_MOVE + 1)
        for card in range(MOVES)
        for clear in range(_ONE_WAY + 1)
    ]
)
_LOWEST = np.array([(cards & -cards).bit_length() - 1 for cards in range(256)], np.int8)


@inline
def lowest_card(cards: int) -> int:
    skipped = 8 * (cards & 255 == 0)
    return skipped + wide(_LOWEST[cards >> skipped & 255])


@inline
def travel_of(card: int, cards: int) -> int:
    """Return what a card adds to a square's number, up to any crash. These `cards` are open."""
    clear = cards >> (card & -LONGEST_MOVE) & _ONE_WAY
    return wide(_TRAVELS[(card & MOVES - 1) << LONGEST_MOVE | clear])


@inline
def clear_of_barriers(floor: Floor, square: int) -> int:
    cards = 0
    for facing in range(4):
        step, squares = step_towards(facing), 0
        while squares < LONGEST_MOVE and floor.closed[square + step * (squares + 1)] != WALL:
            squares += 1
        cards |= (1 << squares) - 1 << facing * LONGEST_MOVE
    return cards


@inline
def open_moves(setup: Setup, floor: Floor, mind: Mind, square: int) -> int:
    cards = mind.clear_moves[square]
    for robot in range(setup.robots):
        cards &= ~_STOPPED[GRID + floor.robots[robot].square - square]
    return cards


@inline
def way_of(card: int, cards: int) -> int:
    """Return what a card adds to a square's number, or 0 if not among these. A branch would be
    slow."""
    return wide(_WAYS[2 * (card & MOVES - 1) + (cards >> card & 1)])
