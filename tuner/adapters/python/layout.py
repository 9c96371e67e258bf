"""A class game's attributes as things on a table: its piles as cards, and its numbers as gauges."""

import zlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from enum import Enum
from numbers import Real
from types import SimpleNamespace
from typing import Any, NamedTuple

from tuner.adapters.python.contents import COLLECTIONS, piles_and_rest
from tuner.adapters.python.features import DEEPEST, attributes, is_machinery
from tuner.adapters.python.words import printed, said
from tuner.core.choices import capital
from tuner.core.errors import shorten
from tuner.core.pile import Pile, viewers_of
from tuner.core.setting_types import printable
from tuner.core.views import Card, Colour, Gauge, Zone

MOST_LOOSE, MOST_CARDS, LONGEST_VALUE = 6, 60, 80
"""A pile with more than `MOST_LOOSE` cards is drawn as a stack for each kind."""
_COSTS = ("cost", "price")
_SUPPLY = ("copies", "count", "quantity", "start", "stock")
"""Columns that say how many of a card there are, which no card has printed on it."""
_COLOURS: tuple[Colour, ...] = ("grey", "blue", "orange", "green", "purple", "red")

Thing = Gauge | Zone | list[str]
"""Lines of text stand for whatever cannot be drawn, such as a grid."""


class Spot(NamedTuple):
    """Where something lies on the table."""

    owner: int | None
    title: str
    kind: str
    """A `pile`, a seat's own `hand`, a `stock` of counted cards, some `tallies`, or any `other`."""


def _label(name: object) -> str:
    return shorten(printable(str(name)).replace("_", " ").strip(), LONGEST_VALUE)


def name_of_card(face: Any) -> str:
    return shorten(printable(said(face)), LONGEST_VALUE)


def _is_plain(thing: Any) -> bool:
    return isinstance(thing, str | Real | Enum)


def _may_be_a_card(thing: Any) -> bool:
    """A row of a grid is none, and nor is an empty cell."""
    return not isinstance(thing, list | None) and bool(name_of_card(thing).strip(" ."))


def _value(thing: Any) -> int | str:
    if isinstance(thing, bool):
        return "yes" if thing else "no"
    return f"{thing:g}" if isinstance(thing, float) else name_of_card(thing)


class Layout:
    """The way in which one match's games are laid out."""

    def __init__(self, settings: Mapping[str, Any], seats: int) -> None:
        self._settings, self._seats = settings, seats
        self._columns: dict[str, dict[str, Any]] = {}
        """What the settings say of each card: a sheet's row, or its entry in a dict."""
        for setting, value in settings.items():
            for name, row in value.items() if isinstance(value, Mapping) else ():
                cells = row if isinstance(row, Mapping) else {setting: row}
                self._columns.setdefault(name_of_card(name), {}).update(cells)
        self._marks = {
            setting: value
            for setting, value in settings.items()
            if isinstance(value, list | tuple) and setting not in _SUPPLY
            if len(value) == len(self._columns.keys() & map(name_of_card, value)) > 0
        }
        """Settings that list some of those cards. Each is printed on its cards."""
        for setting, cards in self._marks.items():
            for card in cards:
                self._columns[name_of_card(card)].setdefault(setting, True)
        # Cards whose first filled column is the same are likely to be of a kind.
        kinds = {
            name: next(
                (n for n, key in enumerate(row, 1) if row[key] and key not in (*_COSTS, *_SUPPLY)),
                0,
            )
            for name, row in self._columns.items()
        }
        if len(set(kinds.values())) == 1:
            kinds = {name: number for number, name in enumerate(kinds, 1)}
        self._colours = {name: _COLOURS[kind % len(_COLOURS)] for name, kind in kinds.items()}

    def of(self, game: Any, seat: int) -> dict[Spot, Thing]:
        """Lay out the piles as this seat knows them, and every other attribute as it is."""
        own = {n: thing for n, thing in attributes(game).items() if not n.startswith("_")}
        found: dict[Spot, Thing] = {}
        for name, thing in own.items():
            if not self._is_setting(name, thing):
                found.update(self._parts(thing, _label(name), None, seat, (id(game),)))
        return found

    def _is_setting(self, name: str, thing: Any) -> bool:
        if isinstance(thing, list | tuple):
            return name in self._marks and [*thing] == [*self._marks[name]]
        return isinstance(thing, Mapping) and any(
            isinstance(value, Mapping) and repr(value) == repr(thing)
            for setting, value in self._settings.items()
            if setting == name or not all(map(_is_plain, thing.values()))
        )

    def _parts(
        self,
        thing: Any,
        name: str,
        owner: int | None,
        seat: int,
        inside: tuple[int, ...],
    ) -> Iterator[tuple[Spot, Thing]]:
        title = capital(name)
        if thing is None or thing is False or is_machinery(thing) or id(thing) in inside:
            return
        if isinstance(thing, Pile):
            kind = "hand" if owner == seat and viewers_of(thing) == 1 << seat else "pile"
            stacked = owner is not None and kind == "pile"
            title = title.removesuffix("s") if owner is not None else title
            yield (
                Spot(owner, title, kind),
                self._zone(title, thing.known_to(seat), len(thing), stacked),
            )
        elif _is_plain(thing):
            yield Spot(owner, title, "other"), Gauge(title, _value(thing))
        elif shares := self._shares(thing) if owner is None else []:
            for each, share in enumerate(shares):
                plain = isinstance(share, COLLECTIONS) or _is_plain(share)
                yield from self._parts(share, name * plain, each, seat, (*inside, id(thing)))
        elif isinstance(thing, Mapping) and all(map(_is_plain, thing.values())):
            yield self._counted(thing, owner, title)
        elif isinstance(thing, COLLECTIONS) and not piles_and_rest(SimpleNamespace(it=thing))[0]:
            yield from self._collection(thing, owner, title, seat)
        elif len(inside) <= DEEPEST:
            for key, part in _inner(thing):
                if not str(key).startswith("_"):
                    named = _label(f"{name} {key}")
                    yield from self._parts(part, named, owner, seat, (*inside, id(thing)))

    def _shares(self, thing: Any) -> list[Any]:
        """Return each seat's part of a thing that has one for each."""
        seats = range(self._seats)
        if isinstance(thing, dict) and thing.keys() == set(seats):
            return [thing[seat] for seat in seats]
        if not isinstance(thing, list | tuple) or len(thing) != self._seats:
            return []
        are_cards = all(isinstance(each, str) and each in self._columns for each in thing)
        return [] if are_cards else list(thing)

    def _counted(
        self, counts: Mapping[Any, Any], owner: int | None, title: str
    ) -> tuple[Spot, Zone]:
        named = [(name_of_card(key), value) for key, value in counts.items()][:MOST_CARDS]
        if all(name in self._columns and type(value) is int for name, value in named):
            kept = (each for each in named if each[1] or owner is None)
            stock = [replace(self._card(name), count=count) for name, count in kept]
            return Spot(owner, title, "stock"), Zone(title, stock)
        tallies = [Card(name, sign=str(_value(value))) for name, value in named]
        return Spot(owner, title, "tallies"), Zone(title, tallies)

    def _collection(
        self, thing: Any, owner: int | None, title: str, seat: int
    ) -> Iterator[tuple[Spot, Thing]]:
        items = sorted(thing, key=repr) if isinstance(thing, set | frozenset) else thing
        if isinstance(items, Sequence) and items and all(map(_may_be_a_card, items)):
            kind = "hand" if owner == seat else "pile"
            yield Spot(owner, title, kind), self._zone(title, items, len(items))
            return
        rows = items if isinstance(items, list) and all(type(n) is list for n in items) else [items]
        lines = [printable(printed(row)) for row in rows[:MOST_CARDS] if printed(row) != "[]"]
        if lines and max(map(len, lines)) <= LONGEST_VALUE:
            yield Spot(owner, title, "other"), lines

    def _zone(self, title: str, faces: Sequence[Any], size: int, stacked: bool = False) -> Zone:
        names = list(map(name_of_card, faces))
        if (len(names) <= MOST_LOOSE and not stacked) or len(set(names)) == len(
            names
        ) <= MOST_CARDS:
            return Zone(title, [self._card(name) for name in names], size - len(names))
        stacks = sorted(Counter(names).items())[:MOST_CARDS]
        cards = [replace(self._card(name), count=count) for name, count in stacks]
        return Zone(title, cards, size - len(names))

    def _card(self, name: str) -> Card:
        row = {key: cell for key, cell in self._columns.get(name, {}).items() if cell}
        cost = next((str(_value(row.pop(key))) for key in _COSTS if key in row), "")
        marks = [key for key, cell in row.items() if cell is True and key not in _SUPPLY]
        row = {key: cell for key, cell in row.items() if key not in marks}
        cells = {_label(key): str(_value(cell)) for key, cell in row.items() if _is_plain(cell)}
        texts = [printable(cell) for cell in row.values() if isinstance(cell, str) and " " in cell]
        texts += (f"{capital(_label(key))}." for key in marks)
        facts = {k: cell for k, cell in cells.items() if " " not in cell and k not in _SUPPLY}
        colour = self._colours.get(name, _COLOURS[zlib.crc32(name.encode()) % len(_COLOURS)])
        if len(name) <= 2:
            return Card(name, " ".join(texts), name, cost, facts, colour=colour)
        return Card(name, " ".join(texts), "", cost, facts, colour=colour)


def _inner(thing: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(thing, Mapping):
        return iter(thing.items())
    return (
        enumerate(thing, 1) if isinstance(thing, COLLECTIONS) else iter(attributes(thing).items())
    )


def in_common(guesses: Sequence[dict[Spot, Thing]]) -> dict[Spot, Thing]:
    """Keep what is the same in every fresh deal. Of other cards, only their number is kept."""
    found: dict[Spot, Thing] = {}
    for spot, first in guesses[0].items():
        things = [guess.get(spot) for guess in guesses]
        if all(thing == first for thing in things):
            found[spot] = first
        elif len(sizes := set(map(_size, things))) == 1 and (size := sizes.pop()):
            found[spot] = Zone(spot.title, [], size)
    return found


def _size(thing: Thing | None) -> int:
    if not isinstance(thing, Zone) or any(card.sign not in ("", card.name) for card in thing.cards):
        return 0
    return thing.unseen + sum(1 if card.count is None else card.count for card in thing.cards)
