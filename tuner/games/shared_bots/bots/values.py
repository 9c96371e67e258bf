"""What a bot thinks things are worth, in points of its own score."""

import numpy as np

from tuner.engine.kernel import inline, rule, wide
from tuner.games.shared_bots.bots.mind import Mind, Outlook
from tuner.games.shared_bots.bots.routes import clear_of_barriers
from tuner.games.shared_bots.cards import NOOP
from tuner.games.shared_bots.rules.robots import step_towards
from tuner.games.shared_bots.state import GRID, STRIDE, WALL, Floor, Setup, Tabletop

SPITE = 0.8
"""What it costs a bot when every rival gains a point. Every skill minds this equally."""
_IN_THE_ZONE = 0.5
"""An item that a robot has brought home, but not yet dropped."""
_STILL_TO_FETCH = 0.65
"""An item under a robot, against the same item on board."""
_A_HAND = 0.3
_A_SPECIAL = 5
"""Against an instruction."""

_FAR = 255
_NEARNESS = np.array([1.0, *(0.7 * 0.88**steps for steps in range(1, _FAR)), 0.0])
"""By steps. Being there is worth much more than being near, which still needs the right card."""

_ZONE = 0
"""This square is in the border, so its row of `walks` is free for mapping a zone."""


@inline
def _nearness(mind: Mind, goal: int, square: int) -> float:
    return float(_NEARNESS[wide(mind.walks[goal * GRID + square])])


@rule
def _map_walks(setup: Setup, floor: Floor, mind: Mind, goal: int, queued: int) -> None:
    """Count the steps from each square to the nearest of those in the queue, round the barriers."""
    row, head = goal * GRID, 0
    for square in range((setup.height + 2) * STRIDE):
        mind.walks[row + square] = _FAR
    for place in range(queued):
        mind.walks[row + mind.queue[place]] = 0
    while head < queued:
        square = mind.queue[head]
        head += 1
        steps = min(wide(mind.walks[row + square]) + 1, _FAR - 1)
        for facing in range(4):
            beside = square + step_towards(facing)
            known = wide(mind.walks[row + beside])
            # Without a branch, which would be mispredicted half the time.
            mind.walks[row + beside], mind.queue[queued] = min(known, steps), beside
            queued += (known == _FAR) & (floor.closed[beside] != WALL)


@inline
def survey(setup: Setup, table: Tabletop, mind: Mind) -> None:
    """Take in the board, if no bot has done so yet in this round."""
    if not mind.zones_surveyed:
        mind.zones_surveyed = 1
        _survey_zones(setup, table.floor, mind)
    if mind.items_surveyed != table.round_number:
        mind.items_surveyed = table.round_number
        mind.forecast.floor, mind.forecast.touched_count, mind.stale = table.floor, 0, 1
        _survey_items(setup, table.floor, mind)


@rule
def _survey_zones(setup: Setup, floor: Floor, mind: Mind) -> None:
    """Survey the zones, once a game. A load is worth more near the bot's own, and less near
    others."""
    squares = (setup.height + 1) * STRIDE
    for square in range(squares):
        mind.mapped[square] = 0
        if floor.closed[square] != WALL:
            mind.clear_moves[square] = clear_of_barriers(floor, square)
    for owner in range(setup.players):
        mind.outlooks[owner].version += 1
        queued = 0
        for square in range(squares):
            if wide(setup.zone_owners[square]) == owner:
                mind.queue[queued] = square
                queued += 1
        _map_walks(setup, floor, mind, wide(_ZONE), wide(queued))
        for seat in range(setup.players):
            weight = _IN_THE_ZONE * (1.0 if seat == owner else -SPITE / (setup.players - 1))
            hauls = mind.outlooks[seat].hauls
            for row in range(1, setup.height + 1):
                for square in range(row * STRIDE + 1, row * STRIDE + setup.width + 1):
                    so_far = hauls[square] if owner else 0.0
                    hauls[square] = so_far + weight * _nearness(mind, wide(_ZONE), square)


@rule
def _survey_items(setup: Setup, floor: Floor, mind: Mind) -> None:
    """Survey the items, once a round."""
    mind.pile_count = 0
    for row in range(1, setup.height + 1):
        for square in range(row * STRIDE + 1, row * STRIDE + setup.width + 1):
            if floor.items[square]:
                mind.piles[mind.pile_count] = square
                mind.pile_count += 1
                if not mind.mapped[square]:
                    mind.mapped[square], mind.queue[0] = 1, square
                    _map_walks(setup, floor, mind, square, wide(1))


@rule
def pick_targets(floor: Floor, mind: Mind) -> None:
    """Pick the items that would do the bot more good than harm on a robot, once a decision."""
    outlook, count, changed = mind.outlooks[mind.seat], 0, False
    for place in range(mind.pile_count):
        pile = mind.piles[place]
        wanted = (floor.items[pile] > 0) & (outlook.hauls[pile] > 0)
        changed |= wanted & (outlook.targets[count] != pile)
        outlook.targets[count] = pile if wanted else outlook.targets[count]
        count += wanted
    outlook.version += changed | (count != outlook.target_count)
    outlook.target_count = count


@rule
def _find_fetch(mind: Mind, outlook: Outlook, square: int) -> None:
    best = 0.0
    for place in range(outlook.target_count):
        pile = outlook.targets[place]
        best = max(best, outlook.hauls[pile] * _nearness(mind, pile, square))
    outlook.fetches[square], outlook.versions[square] = _STILL_TO_FETCH * best, outlook.version


@inline
def bare_worth(mind: Mind, outlook: Outlook, square: int, load: int) -> float:
    """Value a robot on this square by its load, or else by the best item to fetch."""
    if load:
        return load * outlook.hauls[square]
    if outlook.versions[square] != outlook.version:
        _find_fetch(mind, outlook, square)
    return outlook.fetches[square]


@inline
def robot_worth(floor: Floor, mind: Mind, square: int, load: int) -> float:
    """Value a robot, counting an item that lies under it even if that is not one of the targets."""
    outlook = mind.outlooks[mind.seat]
    worth = bare_worth(mind, outlook, square, load)
    if load:
        return worth
    return max(worth, _STILL_TO_FETCH * outlook.hauls[square] * min(wide(floor.items[square]), 1))


@inline
def instruction_worth(mind: Mind, held: int) -> float:
    """Value keeping an instruction in a hand of this size."""
    return mind.hope * _A_HAND / max(held, 3)


@inline
def card_worth(mind: Mind, card: int, held: int) -> float:
    """Value keeping one of the cards in the hand. Spare copies make it cheap."""
    if card == NOOP:
        return 0.0
    return instruction_worth(mind, held) * (1 if card < NOOP else _A_SPECIAL) / mind.hand[card]
