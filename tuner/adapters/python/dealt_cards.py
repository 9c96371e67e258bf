"""Which cards a class game deals from its decks into hidden hands, as its attributes show."""

from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from tuner.adapters.python.secrets import Secrets, held_in
from tuner.adapters.python.state import State
from tuner.adapters.python.words import said
from tuner.core.match_features import Dealt
from tuner.core.pile import Pile


@dataclass(frozen=True)
class Places:
    """The names of the attributes between which cards are dealt."""

    decks: frozenset[str]
    hands: frozenset[str]


def places_in(secrets: Secrets) -> Places:
    """Take for a deck what is nobody's and hidden from all, and for a hand a seat's secret."""
    unseen = frozenset.intersection(*secrets.hidden)
    decks = frozenset(part.name for part in unseen if part.owner is None)
    secret = frozenset().union(*secrets.replaced)
    return Places(decks, frozenset(p.name for p in secret if p.owner is not None) - decks)


def _name(card: Any) -> str:
    name = card if isinstance(card, str) else getattr(card, "name", None)
    return " ".join((name if isinstance(name, str) else said(card)).casefold().split())


def _cards(held: Any) -> list[str]:
    if isinstance(held, Pile | list | tuple | deque | set):
        return sorted(map(_name, held))
    return [] if held is None or isinstance(held, dict) else [_name(held)]


class Deals:
    """The deals of one game. It compares the decks and hands at each decision with the last."""

    def __init__(self, places: Places, state: State) -> None:
        self._places, self._mover, self._move = places, -1, ""
        self._decks, self._hands = self._look(state)
        whole = sum([*self._decks.values(), *self._hands], Counter[str]())
        self.found = [Dealt(seat, hand, whole) for seat, hand in enumerate(self._hands) if hand]
        self.elsewhere = 0
        """How many cards left a deck for anywhere but a hand."""

    def _look(self, state: State) -> tuple[dict[str, Counter[str]], list[Counter[str]]]:
        decks, hands, places = {}, [Counter[str]() for _ in state.barred], self._places
        for part, held in held_in(state).items():
            if part.name in places.hands and part.owner is not None:
                hands[part.owner].update(_cards(held))
            elif part.name in places.decks and part.owner is None:
                decks[part.shown] = Counter(_cards(held))
        return decks, hands

    def note(self, state: State, seat: int = -1, move: Any = "") -> None:
        """Look at the game before a move, or at its end."""
        decks, hands = self._look(state)
        for name, before in self._decks.items():
            # A deck that has gained a card was made anew, so nothing says what was in it.
            if name in decks and decks[name] != before and decks[name] <= before:
                self.found += self._dealt(before, before - decks[name], hands)
        self._decks, self._hands, self._mover = decks, hands, seat
        self._move = f" {state.said(move).casefold()} "

    def _dealt(
        self, deck: Counter[str], gone: Counter[str], hands: list[Counter[str]]
    ) -> Iterator[Dealt]:
        gained = []
        for before, hand in zip(self._hands, hands, strict=True):
            gained.append((hand - before) & gone)
            gone -= gained[-1]
        # A seat that plays a card and draws one like it has the same hand as before.
        for card in gone if self._mover >= 0 else ():
            if f" {card} " in self._move and hands[self._mover][card]:
                gained[self._mover][card] += 1
                gone[card] -= 1
        self.elsewhere += gone.total()
        return (Dealt(seat, cards, deck) for seat, cards in enumerate(gained) if cards)
