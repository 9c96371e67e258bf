"""Personal decks, and the damage cards that get into them."""

from tuner.engine.kernel import inline, rule
from tuner.games.roborally.cards import NO_CARD, SANDBOX, SPAM, WEASEL, WORM
from tuner.games.roborally.edition_2016.state import DAMAGE_PLAYED, Setup, State
from tuner.games.roborally.happenings import Happening
from tuner.games.roborally.rules import piles
from tuner.games.roborally.rules.log import note
from tuner.games.roborally.state import DECKS

DAMAGE = sum(1 << card for card in range(SPAM, WORM + 1))


@inline
def is_damage(card: int) -> bool:
    return DAMAGE >> card & 1 == 1


@inline
def is_wild(card: int) -> bool:
    """Tell whether a card's player chooses what it does."""
    return WEASEL <= card <= SANDBOX


@rule
def top_card(state: State, seat: int) -> int:
    robot = state.robots[seat]
    if not robot.deck.count:
        piles.pour(robot.discards, robot.deck)
    return piles.draw(robot.deck, state.luck, DECKS + seat)


@rule
def draw_up_to(state: State, seat: int, size: int) -> None:
    hand = state.robots[seat].hand
    while hand.count < size:
        piles.add(hand, top_card(state, seat))


@rule
def take_damage(state: State, seat: int, kind: int, count: int, on_top: bool) -> int:
    """Deal damage cards, and count those taken. If that pile is empty, the victim picks the
    mildest."""
    robot, taken = state.robots[seat], 0
    for other in range(SPAM - 1, WORM + 1):
        card, before = kind if other < SPAM else other, taken
        while taken < count and piles.take(state.stock, card) != NO_CARD:
            if on_top:
                piles.stack(robot.deck, card)
            else:
                piles.add(robot.discards, card)
            taken += 1
        if taken > before:
            robot.damage += taken - before
            note(state, Happening.TAKES, seat, card, taken - before)
    robot.damage_taken += taken
    return taken


@inline
def hit(setup: Setup, state: State, seat: int, kind: int, count: int, hits: int) -> None:
    add_points(setup, state, seat, take_damage(state, seat, kind, count, False), hits)


@inline
def add_points(setup: Setup, state: State, seat: int, taken: int, hits: int) -> None:
    if setup.entrants[seat].damage_points:
        state.robots[seat].points += taken if setup.points_per_card else hits


@inline
def shed(state: State, seat: int, card: int) -> None:
    """Return a damage card to its pile."""
    piles.add(state.stock, card)
    state.robots[seat].damage -= 1
    state.tallies[DAMAGE_PLAYED] += 1


@inline
def scrap(state: State, seat: int, card: int) -> None:
    """Take a damage card out of the game."""
    piles.add(state.aside, card)
    state.robots[seat].damage -= 1
    state.tallies[DAMAGE_PLAYED] += 1
