"""Dealing afresh the cards of a game's piles that one seat has not seen."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from tuner.core.pile import Card, Pile, Shuffle, cards_in, face_key


class Guess(NamedTuple):
    """What an unseen card might be."""

    face_key: str
    knew: bool
    """Whether it is one of the cards that the seat knows to be in that shuffle."""


def all_cards(piles: Iterable[Pile]) -> list[Card]:
    """List the piles' cards, and then those that were shuffled with them and lie elsewhere."""
    found = dict.fromkeys(card for pile in piles for card in cards_in(pile))
    for shuffle in dict.fromkeys([card.shuffle for card in found]):
        found.update(dict.fromkeys(card for card in shuffle.cards if not card.became))
    return list(found)


def unseen(piles: Iterable[Pile], seat: int) -> list[Card]:
    return [card for card in all_cards(piles) if not card.seen >> seat & 1]


def guessed(cards: Sequence[Card], seat: int, rng: Random) -> list[Guess]:
    """Guess at each unseen card. They are sorted first, so that the true deal plays no part."""
    by_shuffle, found = defaultdict[Shuffle, list[Card]](list), dict[Card, Guess]()
    for card in cards:
        by_shuffle[card.shuffle].append(card)
    for own in by_shuffle.values():
        if known := sorted(face_key(card.face) for card in own if card.knew >> seat & 1):
            places = rng.sample(own, len(known))
            found.update(zip(places, (Guess(each, True) for each in known), strict=True))
    for stock in _stocks(by_shuffle, seat):
        mixed = [card for card in cards if card.shuffle in stock]
        rest = sorted(face_key(card.face) for card in mixed if not card.knew >> seat & 1)
        rng.shuffle(rest)
        places = [card for card in mixed if card not in found]
        found.update(zip(places, (Guess(each, False) for each in rest), strict=True))
    return [found[card] for card in cards]


def _stocks(shuffles: Iterable[Shuffle], seat: int) -> list[set[object]]:
    """Group the shuffles between which this seat cannot tell where a card has gone."""
    found: list[set[object]] = []
    for shuffle in shuffles:
        own = {shuffle, *(each for each, seats in shuffle.sources.items() if seats >> seat & 1)}
        joined = own.union(*(each for each in found if each & own))
        found = [*(each for each in found if not each & own), joined]
    return found


def arrange(cards: Sequence[Card], wanted: Sequence[str]) -> None:
    """Exchange these cards' faces so that each is as wanted, as far as there are such faces."""
    spare, unmet = defaultdict[str, list[object]](list), []
    wrong = [each for each in zip(cards, wanted, strict=True) if face_key(each[0].face) != each[1]]
    for card, _ in wrong:
        spare[face_key(card.face)].append(card.face)
    for card, name in wrong:
        if spare[name]:
            card.face = spare[name].pop()
        else:
            unmet.append(card)
    for card, face in zip(unmet, (face for each in spare.values() for face in each), strict=True):
        card.face = face


def deal_as_guessed(cards: Sequence[Card], seat: int, guesses: Sequence[Guess]) -> None:
    arrange(cards, [guess.face_key for guess in guesses])
    for card, guess in zip(cards, guesses, strict=True):
        card.knew = card.knew & ~(1 << seat) | guess.knew << seat


def redeal(piles: Iterable[Pile], seat: int, rng: Random) -> None:
    cards = unseen(piles, seat)
    deal_as_guessed(cards, seat, guessed(cards, seat, rng))


def made_from(pile: Pile, seats: int) -> tuple[tuple[str, ...], ...]:
    """Return the sets of cards from which its secret ones come. Bots take these to be known."""
    everybody = (1 << seats) - 1
    shuffles = {card.shuffle for card in cards_in(pile) if ~card.seen & everybody}
    sources = {source for each in shuffles for source in each.sources if source.faces}
    return tuple(sorted(tuple(sorted(map(face_key, source.faces))) for source in sources))


def as_seen(pile: Pile, seat: int) -> tuple[str | None, ...]:
    """Return a pile's cards from the top down, with None for each that this seat cannot place."""
    return tuple(face_key(c.face) if c.seen >> seat & 1 else None for c in cards_in(pile))
