"""Which of a class game's numbers become the learner's inputs, judged from some random games."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import product
from operator import itemgetter

import numpy as np

from tuner.adapters.python.features import (
    COUNT_OF,
    HOLDS,
    IS,
    ITEM,
    ITEM_AT,
    KEY,
    KNOWN,
    LAST,
    LENGTH,
    LONGEST_HAND,
    NAMED_KEY,
    NUMBER,
    SEAT,
    WIDEST,
    Feature,
    Layout,
    Path,
    Sight,
    seat_word,
)

MOST_FEATURES, MOST_LABELS = 600, 64
FEW_POSITIONS, LONGEST_ROW = 100, 8
MOST_WITH_EXTRAS, MOST_VALUES, FEWEST_PLACES = 250, 20, 4
"""A small game gets extra inputs, which put its numbers in forms that are easier to learn."""

Values = dict[Feature, list[float]]
Derived = list[tuple[Feature, list[Feature]]]
"""Inputs, each with the features that it is made from."""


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
        # Of two numbers that are always equal, such as a seat's points and its score, one will do.
        numbers = [each for each in reversed(useful) if each.kind == NUMBER]
        columns = {tuple(seen.get(each) for seen in self._sights): each for each in numbers}
        values = {each: sorted(n for n in {*own} if n is not None) for own, each in columns.items()}
        inputs = [(each, [each]) for each in useful]
        for more in (self._looked_up(useful, values), self._each_value(useful, values)):
            inputs += more if len(inputs) + len(more) <= MOST_WITH_EXTRAS else []
        return len(inputs), tuple(
            tuple(
                (place, each)
                for place, (each, sources) in enumerate(inputs)
                if not any(source[:2] in own for source in sources)
            )
            for own in secrets
        )

    def _each_value(self, useful: list[Feature], values: Values) -> Derived:
        """Give each value of a small number an input, since 3 seeds may be nothing like 4."""
        few = self.positions(useful) <= min(FEW_POSITIONS, len(self._sights) / 2)
        return [
            (Feature(number.path, IS, value), [number])
            for number, own in values.items()
            if len(own) > 2 and (few or len(own) <= MOST_VALUES)
            for value in own
        ]

    def _looked_up(self, useful: list[Feature], values: Values) -> Derived:
        """Where a number names a square or a card, add what is there and on either side of it."""
        holders: dict[tuple[Path, int], dict[Hashable, Feature]] = {}
        for each in useful:
            if each.kind == HOLDS and each.path[-1][0] != KNOWN and type(each.label) is int:
                holders.setdefault((each.path, COUNT_OF), {})[each.label] = each
            elif each.kind == NUMBER and each.path[-1][0] == ITEM and each.path[-1] != LAST:
                holders.setdefault((each.path[:-1], ITEM_AT), {})[each.path[-1][1]] = each
        # A list with a square that is no input may have a secret there.
        holders = {
            (path, step): keys
            for (path, step), keys in holders.items()
            if step == COUNT_OF or self._sights[0].get(Feature(path, LENGTH)) == len(keys)
        }
        return [
            (Feature((*path, (step, (number.path, offset))), NUMBER), [number, *keys.values()])
            for (path, step), keys in holders.items()
            for number, own in values.items()
            if len(own) >= FEWEST_PLACES and keys.keys() == {*own} and number.path[:-1] != path
            for offset in (-1, 0, 1)
        ]

    def pointed_at(self, layout: Layout) -> dict[Hashable, list[tuple[Hashable, int, float]]]:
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
        found: dict[Hashable, list[tuple[Hashable, int, float]]] = {}
        for group, by_word in (each for each in kinds.items() if len(each[1]) > 1):
            values = [seen.get(f, 0) for _, f in by_word.values() for seen in self._sights]
            scale = 1 / (float(np.std(values)) + 0.5 + abs(float(np.mean(values))) / 4)
            for word, (place, _) in by_word.items():
                found.setdefault(word, []).append((group, place, scale))
        return found

    def tell_all(self) -> bool:
        """Tell whether a position is some open numbers, to which the past can add nothing."""
        first, *others = (
            {f: size for f, size in each.items() if f.kind == LENGTH} for each in self._sights
        )
        fixed = all(each == first for each in others) and max(first.values(), default=0) <= WIDEST
        return fixed and not any(self._secrets) and len(self._useful(set())) <= MOST_FEATURES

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
