"""A class game as numbers: finding those that a seat may see, and reading them quickly."""

import math
from collections import Counter, deque
from collections.abc import Hashable, Iterable, Sequence
from enum import Enum
from functools import partial
from itertools import chain, product
from numbers import Real
from operator import itemgetter
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple

import numpy as np

from tuner.adapters.python.copying import GENERATORS
from tuner.adapters.python.returns import is_number
from tuner.adapters.python.words import name_of
from tuner.core.pile import Pile

DEEPEST, WIDEST, MOST_FEATURES = 6, 400, 600
FEW_POSITIONS, LONGEST_ROW = 100, 8
LONGEST_HAND, MOST_LABELS = 16, 64
"""The items of a list are counted if it is never longer than a hand, and has so few kinds."""

ATTRIBUTE, ITEM, KEY, NAMED_KEY, SEAT, SCORES, LEAD, TOGETHER, KNOWN = range(9)
"""The steps of a path. `SEAT` counts on from the seat that looks. `TOGETHER` joins some piles,
and `KNOWN` leads from a `Pile` to the cards in it that the seat knows."""
LAST = (ITEM, -1)
NUMBER, LENGTH, IS, HOLDS = range(4)

_CODE = (FunctionType, BuiltinFunctionType, MethodType, ModuleType, type, partial)
_MACHINERY = (*_CODE, *GENERATORS)

Path = tuple[tuple[int, Hashable], ...]


class Feature(NamedTuple):
    path: Path
    kind: int
    label: Hashable = None
    """What the thing there `IS`, or `HOLDS`."""


Sight = dict[Feature, float]
Layout = tuple[tuple[tuple[int, Feature], ...], ...]
"""For each seat: the features that it may see, each with its place among the inputs."""


def attributes(thing: Any) -> dict[str, Any]:
    slots = (name for kind in type(thing).__mro__ for name in vars(kind).get("__slots__", ()))
    found = {n: getattr(thing, n) for n in slots if hasattr(thing, n) and not n.startswith("__")}
    return found | getattr(thing, "__dict__", {})


def lead(scores: Sequence[float], seat: int) -> float:
    rivals = list(scores)
    return rivals.pop(seat) - max(rivals, default=0)


def sight(game: Any, seat: int, seats: int, scores: Sequence[float] | None) -> Sight:
    """Return every number in a game, secret or not, with the seat's own things first."""
    found: Sight = {}
    inside: set[int] = set()
    owned: dict[Hashable, dict[Path, Any]] = {}

    def look(thing: Any, path: Path) -> None:
        if isinstance(thing, str | Enum | None):
            found[Feature(path, IS, name_of(thing))] = 1
        elif isinstance(thing, Real | np.bool_):
            known = is_number(thing) and not math.isnan(thing)
            found[Feature(path, NUMBER)] = float(thing) if known else 0
        elif len(path) < DEEPEST and id(thing) not in inside and not is_machinery(thing):
            inside.add(id(thing))
            for step, part in parts(
                thing.tolist() if isinstance(thing, np.ndarray) else thing, path
            ):
                look(part, (*path, step))
            inside.remove(id(thing))

    def parts(thing: Any, path: Path) -> Iterable[tuple[tuple[int, Hashable], Any]]:
        if isinstance(thing, Pile):
            found[Feature(path, LENGTH)] = len(thing)
            return [((KNOWN, None), thing.known_to(seat))]
        if not isinstance(thing, list | tuple | deque | set | frozenset | dict):
            return (((ATTRIBUTE, name), part) for name, part in attributes(thing).items())
        found[Feature(path, LENGTH)] = len(thing)
        if len(thing) > WIDEST:
            return ()
        if isinstance(thing, dict):
            if thing.keys() != set(range(seats)):
                return (((_step_to(key), name_of(key)), part) for key, part in thing.items())
        elif (len(thing) <= LONGEST_HAND or path[-1][0] == KNOWN) and not any(
            isinstance(n, list | dict) for n in thing
        ):
            for label, count in Counter(map(name_of, thing)).items():
                found[Feature(path, HOLDS, label)] = count
        if isinstance(thing, set | frozenset):
            return ()
        owner = next((key for step, key in path if step == SEAT), None)
        if isinstance(thing, list | deque) and owner is not None and all(map(_is_a_card, thing)):
            owned.setdefault(owner, {})[path] = thing
        # A tuple of plain values is a card or a square, though it has one for each seat.
        is_one_thing = isinstance(thing, tuple) and name_of(thing) is thing
        if len(thing) == seats and not is_one_thing and path[-1][0] != KNOWN:
            each = [((SEAT, n), thing[(seat + n) % seats]) for n in range(seats)]
        else:
            each = [((ITEM, n), part) for n, part in enumerate(thing)]
        has_a_top = thing and not isinstance(thing, dict) and path[-1][0] != KNOWN
        return [*each, (LAST, thing[-1])] if has_a_top else each

    for name, part in attributes(game).items():
        look(part, ((ATTRIBUTE, name),))
    for piles in (piles for piles in owned.values() if len(piles) > 1):
        for card, count in Counter(chain.from_iterable(piles.values())).items():
            found[Feature(((TOGETHER, tuple(piles)),), HOLDS, name_of(card))] = count
    if scores is not None:
        found[Feature(((SCORES, None), (SEAT, 0)), NUMBER)] = scores[seat]
        found[Feature(((LEAD, None),), NUMBER)] = lead(scores, seat)
    return found


def seat_word(places_on: Hashable) -> str:
    """Name a seat by how far round the table it is from the one that looks."""
    return f"seat_{places_on}_on"


def _is_a_card(thing: Any) -> bool:
    """Whether equal ones are alike, so that a pile of them can be counted quickly."""
    hashing: object = type(thing).__hash__
    return hashing not in (None, object.__hash__) and not isinstance(thing, Real)


def is_machinery(thing: Any) -> bool:
    """Tell whether it is code or dice, and no part of a game's position."""
    return isinstance(thing, _MACHINERY)


def _step_to(key: Any) -> int:
    return KEY if name_of(key) is key else NAMED_KEY


class Sights:
    """A record of what seats saw in some games, and of what a fresh deal changed."""

    def __init__(self, seats: int) -> None:
        self._seats, self._sights = seats, list[Sight]()
        self._secrets: list[set[tuple[Path, int]]] = [set() for _ in range(seats)]
        self._asked: set[int] = set()

    def add(self, seat: int, real: Sight, guesses: Iterable[Sight]) -> None:
        self._sights.append(real)
        self._asked.add(seat)
        for guess in guesses:
            self._secrets[seat].update(feature[:2] for feature, _ in real.items() ^ guess.items())

    def layout(self) -> tuple[int, Layout]:
        """Return how many inputs there are, and which each seat fills in."""
        # A seat that had no choice in the survey keeps all the others' secrets.
        everyones = set().union(*self._secrets)
        secrets = [own if n in self._asked else everyones for n, own in enumerate(self._secrets)]
        useful = [f for f in self._useful(everyones) if any(f[:2] not in own for own in secrets)]
        useful = useful[:MOST_FEATURES]
        # Where positions are few, each value can be learned apart, as a game like Nim needs.
        few = self.positions(useful) <= min(FEW_POSITIONS, len(self._sights) / 2)
        inputs = [(each, each) for each in useful]
        for number in (each for each in useful if few and each.kind == NUMBER):
            values = sorted({seen[number] for seen in self._sights if number in seen})
            if len(values) > 2:
                inputs += ((Feature(number.path, IS, value), number) for value in values)
        placed = list(enumerate(inputs[:MOST_FEATURES]))
        return len(placed), tuple(
            tuple((place, each) for place, (each, source) in placed if source[:2] not in own)
            for own in secrets
        )

    def pointed_at(self, layout: Layout) -> dict[Hashable, list[tuple[int, int, float]]]:
        """Find, for each word that a move may have, the features in which it is a key or a label.

        Features that differ only in that word are of one kind, and have one scale.
        """
        kinds: dict[Hashable, dict[Hashable, tuple[int, Feature]]] = {}
        for place, feature in sorted({each for own in layout for each in own}, key=itemgetter(0)):
            path, kind, label = feature
            if kind in (IS, HOLDS):
                kinds.setdefault((path, kind), {})[label] = place, feature
            for n, (step, key) in enumerate(path):
                if step in (ITEM, KEY, NAMED_KEY, SEAT) and path[n] != LAST:
                    key = seat_word(key) if step == SEAT else key
                    kinds.setdefault((path[:n], path[n + 1 :], kind, label), {})[key] = (
                        place,
                        feature,
                    )
        found: dict[Hashable, list[tuple[int, int, float]]] = {}
        for number, by_word in enumerate(each for each in kinds.values() if len(each) > 1):
            values = [seen.get(f, 0) for _, f in by_word.values() for seen in self._sights]
            scale = 1 / (float(np.std(values)) + 0.5 + abs(float(np.mean(values))) / 4)
            for word, (place, _) in by_word.items():
                found.setdefault(word, []).append((number, place, scale))
        return found

    def positions(self, among: Sequence[Feature]) -> int:
        """Count the sights that differ in these features."""
        return len({tuple(map(each.get, among)) for each in self._sights})

    def _useful(self, secrets: set[tuple[Path, int]]) -> list[Feature]:
        """List the useful features, plain numbers first, in the same order in every process."""
        values: dict[Feature, set[float]] = {}
        times = Counter[Feature]()
        for each in self._sights:
            times.update(each.keys())
            for feature, value in each.items():
                values.setdefault(feature, set()).add(value)
        # A card that random play never showed in one pile may still turn up there.
        held = [f for f in values if f.kind == HOLDS and f.path[-1][0] == KNOWN]
        for path, card in product({f.path for f in held}, {f.label for f in held}):
            values.setdefault(Feature(path, HOLDS, card), set())
        varies = {f for f in values if len(values[f]) > 1 or times[f] < len(self._sights)}
        piles = {f.path for f in values if f.kind == LENGTH and len(values[f]) > 1}
        long = {f.path for f in values if f.kind == LENGTH and max(values[f]) > LONGEST_HAND}
        rows = {f.path for f in values if f.kind == LENGTH and max(values[f]) <= LONGEST_ROW}
        hands = {f.path for f in values if f.kind == HOLDS and isinstance(f.label, str | tuple)}
        rows -= {f.path for f in values if f.kind == HOLDS and isinstance(f.label, tuple)}
        hands -= long
        long = {path for path in long if path[-1][0] != KNOWN}
        labels = Counter(f[:2] for f in values)
        by_seat = {f.path[:-1] for f in values if f.path[-1][0] == SEAT} - piles
        # Good play may empty a pile that random play never touches, so a whole mapping is kept.
        mappings = {f.path[:-1] for f in varies if f.path[-1][0] == KEY and f.kind == NUMBER}
        mappings -= {path[:-1] for path, _ in secrets}

        def is_useful(feature: Feature) -> bool:
            path = feature.path
            for n, step in enumerate(path):
                if step == LAST and (
                    path[:n] not in piles or path[:n] in hands or path[:n] in long
                ):
                    return False
                # A move may name a place in a short row of cards, each with numbers of its own.
                in_a_row = step[0] == ITEM and path[:n] in rows and path[n + 1 :]
                if path[:n] in piles and step[0] in (ITEM, SEAT) and step != LAST and not in_a_row:
                    return False
            if feature.kind == HOLDS and (path in long or path in by_seat):
                return False
            whole = feature.kind == NUMBER and path[:-1] in mappings
            return (feature in varies or whole) and labels[feature[:2]] <= MOST_LABELS

        return sorted(filter(is_useful, values), key=lambda f: (f.kind > LENGTH, repr(f)))
