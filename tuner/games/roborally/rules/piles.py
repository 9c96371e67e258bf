"""Piles of cards. No order is decided before it is needed, so no bot can peek at one."""

from tuner.engine.kernel import inline, rule
from tuner.engine.streams import Streams, below
from tuner.games.roborally.cards import NO_CARD
from tuner.games.roborally.state import Pile


@inline
def empty(pile: Pile) -> None:
    pile.count = pile.stacked = 0


@inline
def add(pile: Pile, card: int) -> None:
    """Add a card to a pile, which must have nothing stacked on it."""
    pile.cards[pile.count] = card
    pile.count += 1


@inline
def stack(pile: Pile, card: int) -> None:
    add(pile, card)
    pile.stacked += 1


@inline
def take_at(pile: Pile, place: int) -> int:
    card = pile.cards[place]
    pile.count -= 1
    pile.cards[place] = pile.cards[pile.count]
    return card


@inline
def draw(pile: Pile, luck: Streams, stream: int) -> int:
    if pile.stacked:
        pile.stacked -= 1
        return take_at(pile, pile.count - 1)
    return take_at(pile, below(luck, stream, pile.count))


@rule
def take(pile: Pile, card: int) -> int:
    """Take that card from the pile, or give `NO_CARD` if the pile has none."""
    for place in range(pile.count - 1, -1, -1):
        if pile.cards[place] == card:
            return take_at(pile, place)
    return NO_CARD


@rule
def pour(pile: Pile, onto: Pile) -> None:
    for place in range(pile.count):
        add(onto, pile.cards[place])
    empty(pile)


@rule
def kinds(pile: Pile) -> int:
    """Return a bit for each kind of card in a pile."""
    bits = 0
    for place in range(pile.count):
        bits |= 1 << pile.cards[place]
    return bits
