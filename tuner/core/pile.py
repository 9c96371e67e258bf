"""Piles of cards that remember who has seen each card, and options that name a seat.

A set of seats is held as a number, with a bit for each seat.
"""

import copy
from collections.abc import Iterable, Iterator, Sequence
from contextvars import ContextVar
from operator import attrgetter
from random import Random
from typing import Any, Literal, NoReturn

MOST_SEATS = 8
EVERYBODY = (1 << MOST_SEATS) - 1

chosen_in_secret = ContextVar("chosen_in_secret", default=False)
"""Whether the turn in play has had a secret answer, so that rivals cannot follow a `move`."""

_face = attrgetter("face")


class seat(int):
    """An option that names a seat. It is that seat's number, and reads as the player's name.

    >>> ["ash", "birch"][seat(1)]
    'birch'
    """

    __slots__ = ()

    def __repr__(self) -> str:
        return f"seat {self + 1}"

    def __deepcopy__(self, memo: dict[int, Any]) -> "seat":
        return self


def face_key(face: Any) -> str:
    """Return a text that is the same for a card and its copy, in every process."""
    if type(face) is str:
        return face
    if type(face) in (tuple, list):
        return repr([face_key(part) for part in face])
    if not any("__repr__" in vars(kind) for kind in type(face).__mro__[:-1]):
        names = getattr(face, "__dict__", None) or getattr(face, "__slots__", ())
        values = (getattr(face, name, None) for name in names)
        plain = [each for each in values if isinstance(each, str | int | float)]
        return repr((type(face).__name__, plain))
    return repr(face)


class Card:
    """One card, from one shuffle until the next."""

    __slots__ = ("became", "face", "forgets", "knew", "seen", "shuffle")

    def __init__(self, face: Any, shuffle: "Shuffle", seen: int, knew: int, forgets: int) -> None:
        self.face, self.shuffle = face, shuffle
        self.seen = seen
        """The seats that know which card this is."""
        self.knew = knew
        """The seats that know that a card like it is somewhere among those of its shuffle."""
        self.forgets = forgets
        """The seats that see it only while it stays in the open pile in which it was shuffled."""
        self.became: Card | None = None
        """The card that stands for it since a later shuffle."""

    def show(self, seats: int) -> None:
        # A seat cannot tell this card from one like it that it knew to be in the same shuffle.
        if unsure := seats & self.shuffle.known & ~(self.seen | self.knew):
            for other in self.shuffle.cards:
                if (same := unsure & other.knew & ~other.seen) and other.face == self.face:
                    other.knew, self.knew, unsure = (
                        other.knew ^ same,
                        self.knew | same,
                        unsure ^ same,
                    )
        self.seen |= seats


class Source:
    """Some cards that were made together, or that a seat once knew to lie together."""

    __slots__ = ("faces",)

    def __init__(self, faces: Sequence[Any] = ()) -> None:
        self.faces = faces
        """Those that were made."""


class Shuffle:
    """The cards that were shuffled together, or made together, wherever they have gone since."""

    __slots__ = ("cards", "known", "sources")

    def __init__(self, sources: dict[Source, int], known: int = 0) -> None:
        self.cards: list[Card] = []
        self.sources = sources
        """Where its cards came from, each with the seats that cannot tell which ones did."""
        self.known = known
        """The seats that knew any of its cards."""

    def copy(self, memo: dict[int, Any]) -> None:
        """Put a copy of it, and of each of its cards, in the `memo`."""
        twin = memo[id(self)] = Shuffle(self.sources, self.known)
        for card in self.cards:
            other = memo[id(card)] = Card(card.face, twin, card.seen, card.knew, card.forgets)
            other.became = card.became and other
            twin.cards.append(other)
        for card in twin.cards:
            if type(card.face) not in (str, int) and not card.became:
                card.face = copy.deepcopy(card.face, memo)

    def give_up(self, taken: list[Card], into: "Shuffle") -> int:
        """Let another shuffle take some cards. Return the seats that have seen all the rest."""
        rest_seen, taken_seen, known, leaving = EVERYBODY, EVERYBODY, 0, set(taken)
        for card in self.cards:
            known |= card.knew & ~card.seen
            if card in leaving:
                taken_seen &= card.seen
            else:
                rest_seen &= card.seen
        if lost := known & ~rest_seen & ~taken_seen:
            self.sources = {**self.sources, Source(): lost}
            for card in self.cards:
                card.knew &= ~lost
        for source, seats in self.sources.items():
            if unsure := seats & ~taken_seen:
                into.sources[source] = into.sources.get(source, 0) | unsure
        return rest_seen


class Pile(Sequence[Any]):
    """A deck, a hand or any other pile. It is a read-only sequence whose first card is its top.

    It remembers which seats have seen each card, wherever the card goes, until it is shuffled.

    Args:
        cards: Its cards, from the top down. A card may be a text, a number or any other object.
        seen_by: Who sees all that is in it: a seat, some seats, or "all". By default, nobody.

    >>> deck, hand = Pile(["ace", "king", "queen"]), Pile(seen_by=0)
    >>> deck.deal(hand, 2)
    >>> hand.known_to(0), hand.known_to(1)
    (['ace', 'king'], [])
    """

    __slots__ = ("_cards", "_seen_by")

    def __init__(
        self, cards: Iterable[Any] = (), seen_by: int | Iterable[int] | Literal["all"] | None = None
    ) -> None:
        self._seen_by = seen = _seats(seen_by)
        self._cards: list[Card] = []
        if isinstance(cards, set | frozenset):
            cards = sorted(cards, key=face_key)
        if faces := list(cards):
            made = Shuffle({Source(faces): EVERYBODY})
            made.cards = [Card(face, made, seen, 0, 0) for face in faces]
            self._cards = made.cards.copy()

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[Any]:
        # A loop over a pile may move its cards.
        return iter(list(map(_face, self._cards)))

    def __contains__(self, card: object) -> bool:
        return card in map(_face, self._cards)

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, slice):
            return list(map(_face, self._cards[place]))
        try:
            return self._cards[place].face
        except IndexError:
            raise IndexError(f"a pile of {len(self)} cards has no card {place}") from None

    def __repr__(self) -> str:
        return repr(list(self))

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("a Pile changes only by its `deal`, `move`, `swap` and `shuffle(rng)`")

    append = extend = insert = pop = remove = clear = sort = __setitem__ = __iadd__ = _refuse

    def __deepcopy__(self, memo: dict[int, Any]) -> "Pile":
        twin = memo[id(self)] = object.__new__(type(self))
        twin._seen_by, twin._cards = self._seen_by, []
        for card in self._cards:
            if id(card) not in memo:
                card.shuffle.copy(memo)
            twin._cards.append(memo[id(card)])
        if hasattr(self, "__dict__"):
            vars(twin).update(copy.deepcopy(vars(self), memo))
        return twin

    def shuffle(self, rng: Random) -> None:
        """Mix it. Nobody then knows the order, though they may still know what is in it."""
        rng.shuffle(self._cards)
        self._lose_track(self._seen_by)

    def deal(self, to: "Pile", n: int = 1, *, bottom: bool = False) -> None:
        """Move `n` cards, or as many as there are, from its top to the top or bottom of another."""
        if n < 0:
            raise ValueError(f"cannot deal {n} cards")
        to, dealt = _pile(to), self._cards[:n]
        del self._cards[:n]
        for card in dealt:
            if card.forgets:
                card.seen &= ~card.forgets
        to._take(dealt, bottom)

    def move(self, card: Any, to: "Pile", *, bottom: bool = False) -> None:
        """Move that card to another pile. If a rival knew of one like it, that one leaves."""
        _pile(to)
        if len(self._cards) > 1 and chosen_in_secret.get():
            self._lose_track(0)
        alike = [each for each in self._cards if each.face is card or each.face == card]
        if not alike:
            raise ValueError(f"cannot move {card!r}, which is not in this pile: {self}")
        leaving = max(alike, key=lambda each: each.seen.bit_count()) if alike[1:] else alike[0]
        for other in alike:
            if seats := other.seen & ~leaving.seen:
                other.seen, other.knew = (
                    other.seen ^ seats,
                    other.knew & ~seats | leaving.knew & seats,
                )
                leaving.seen |= seats
        self._cards.remove(leaving)
        to._take([leaving], bottom)

    def swap(self, other: "Pile") -> None:
        """Exchange all the cards of two piles."""
        mine, theirs = self._cards, _pile(other)._cards
        if other is not self:
            self._cards, other._cards = [], []
            self._take(theirs)
            other._take(mine)

    def show(self, seat: int | Iterable[int] | Literal["all"]) -> None:
        """Let a seat see all that is in it now."""
        seats = _seats(seat)
        for card in self._cards:
            card.forgets &= ~seats
            card.show(seats)

    def known_to(self, seat: int) -> list[Any]:
        """List the cards in it that a seat knows: first those whose place it knows, in order."""
        return known_faces(self, seat, in_order=True)

    def _take(self, cards: list[Card], bottom: bool = False) -> None:
        for card in cards:
            card.forgets = 0
            if self._seen_by & ~card.seen:
                card.show(self._seen_by)
        place = len(self._cards) if bottom else 0
        self._cards[place:place] = cards

    def _lose_track(self, forgets: int) -> None:
        """Start a new shuffle of its cards, as they lie."""
        mixed, taken = Shuffle({}), dict[Shuffle, list[Card]]()
        for card in self._cards:
            taken.setdefault(card.shuffle, []).append(card)
        sure = {each: each.give_up(cards, mixed) for each, cards in taken.items()}
        for card in self._cards:
            knew = card.seen | card.knew & sure[card.shuffle]
            card.became = Card(card.face, mixed, self._seen_by, knew, forgets)
            mixed.cards.append(card.became)
            mixed.known |= knew
        self._cards = mixed.cards.copy()


def known_faces(pile: Pile, seat: int, in_order: bool = False) -> list[Any]:
    """List the cards in a pile that a seat knows. Unless `in_order`, the list is only to count."""
    cards = pile._cards
    if pile._seen_by & (bit := 1 << seat):
        return [card.face for card in cards]
    known, shuffled, last, whole = [], [], None, False
    for card in cards:
        if card.seen & bit:
            known.append(card.face)
        elif card.knew & bit:
            # A seat knows that a card is here if no unseen card of its shuffle is anywhere else.
            if card.shuffle is not last:
                last = card.shuffle
                whole = {each for each in last.cards if not each.seen & bit}.issubset(cards)
            if whole:
                shuffled.append(card.face)
    return known + (sorted(shuffled, key=face_key) if in_order else shuffled)


def cards_in(pile: Pile) -> Sequence[Card]:
    """Return a pile's cards, with what each seat knows of them."""
    return pile._cards


def viewers_of(pile: Pile) -> int:
    """Return the seats that see all that is in a pile."""
    return pile._seen_by


def _pile(given: Any) -> Pile:
    if type(given) is not Pile and not isinstance(given, Pile):
        raise TypeError(f"cards go to another `tuner.Pile`, and not to {given!r}")
    return given


def _seats(given: Any) -> int:
    if type(given) is int and 0 <= given < MOST_SEATS:
        return 1 << given
    if given is None or (isinstance(given, str) and given == "all"):
        return EVERYBODY if given else 0
    seats = list(given) if isinstance(given, Iterable) else [given]
    if any(isinstance(each, bool) or each not in range(MOST_SEATS) for each in seats):
        raise ValueError(f'expected a seat counted from 0, a list of seats or "all", got {given!r}')
    return sum({1 << int(each) for each in seats})
