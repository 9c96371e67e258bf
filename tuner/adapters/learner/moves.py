"""The moves that a learner knows, each as a sum of terms.

A move's preference is a weighted sum of the network's outputs. It has an output of its own. It also
shares one with every move that has the same word in it, and one for each kind of feature that its
words point at: for `buy witch`, the witches in the supply, and those that the seat owns. So what is
learned about one card carries over to the next, and to a move that never came up in practice.
"""

import re
from collections.abc import Hashable, Iterator
from statistics import fmean, pstdev

import numpy as np

from tuner.adapters.learner.survey import MOST_MOVES, Survey

MOST_TERMS, MOST_OUTPUTS = 31, 2 * MOST_MOVES
CONSTANT = 0
"""The input that is always 1."""
_WORD = re.compile(r"-?\w[\w.]*(?![\w.(=])")
"""In `Card(rank=3)`, only the 3 says which card it is."""


def words_of(name: Hashable) -> list[Hashable]:
    """Split a move's name into its words and numbers."""
    if isinstance(name, tuple):
        return [word for part in name for word in words_of(part)]
    if isinstance(name, str):
        return [int(w) if w.lstrip("-").isdecimal() else w for w in _WORD.findall(name)] or [name]
    return [name]


class Moves:
    """A number for each move that has come up, and its terms."""

    def __init__(self, survey: Survey) -> None:
        self._survey, self._names = survey, list[Hashable]()
        self.numbers: dict[Hashable, int] = {}
        self.outputs: dict[Hashable, int] = {}
        self.terms = np.zeros((len(survey.moves) + 8, MOST_TERMS + 1, 3), np.float32)
        """For each move and term: its output, its input and a factor. Row 0 has how many."""
        self._adopted, self._spread = 0, self._spreads()
        for name in survey.moves:
            self.number_of(name)
        self.adopt()

    def number_of(self, name: Hashable) -> int:
        """A new move has only the terms that it shares with others, until it is adopted."""
        if (number := self.numbers.get(name)) is None:
            number = self.numbers[name] = len(self._names)
            self._names.append(name)
            while number >= len(self.terms):
                self.terms = np.concatenate([self.terms, np.zeros_like(self.terms)])
            self._write(number)
        return number

    def adopt(self) -> None:
        """Give the new moves outputs of their own. Those start at 0, so no preference changes."""
        for number in range(self._adopted, len(self._names)):
            for key, _, _ in self._terms_of(self._names[number]):
                if len(self.outputs) < MOST_OUTPUTS:
                    self.outputs.setdefault(key, len(self.outputs))
            self._write(number)
        self._adopted = len(self._names)

    def close(self) -> None:
        """From now on, no new move is counted: which came first would differ between workers."""
        self._names += [None] * (self._survey.counted - len(self._names))
        self._adopted = len(self._names)

    def input_names(self) -> list[Hashable]:
        """Name each of the critic's inputs, in a way that holds under other rules."""
        survey = self._survey
        names: list[Hashable] = [("seat", n) for n in range(-1, survey.seats)]
        names += survey.feature_names or range(survey.features)
        # The last part is the critic's own, however many come before it.
        parts = [*range(survey.histories), "rivals"]
        moves = [*self._names, *[None] * survey.counted][: survey.counted]
        return names + [object() if m is None else (part, m) for part in parts for m in moves]

    def _write(self, number: int) -> None:
        every = self._terms_of(self._names[number])
        known = [(self.outputs[key], *rest) for key, *rest in every if key in self.outputs]
        self.terms[number, : len(known) + 1] = [(len(known), 0, 0), *known]

    def _terms_of(self, name: Hashable) -> list[tuple[Hashable, int, float]]:
        found: list[tuple[Hashable, int, float]] = [(("move", name), CONSTANT, 1.0)]
        for kind, rest in self._readings(name):
            words = words_of(rest)
            found += [(("kind", kind), CONSTANT, 1.0)] if kind is not None else []
            for place, word in enumerate(words):
                if words[1:]:
                    found.append((("word", kind, place, word), CONSTANT, 1.0))
                if type(word) is int and (known := self._spread.get((kind, place))):
                    size = max(-3.0, min((word - known[0]) / known[1], 3.0))
                    found.append((("size", kind, place), CONSTANT, size))
            parts = rest if isinstance(rest, tuple) else ()
            for word in dict.fromkeys([rest, *parts, *words]):
                for group, feature, factor in self._survey.pointed_at.get(word, ()):
                    found.append((("at", kind, group), 1 + self._survey.seats + feature, factor))
        return found[:MOST_TERMS]

    def _readings(self, name: Hashable) -> Iterator[tuple[Hashable, Hashable]]:
        """Read a name as a kind of move and what it applies to, or as a thing such as a card."""
        if not self._survey.has_words:
            return
        parts = tuple(name.split(maxsplit=1)) if isinstance(name, str) else name
        if isinstance(parts, tuple) and parts[1:] and isinstance(parts[0], str):
            yield parts[0], parts[1:]
            if not (parts[0] in self._survey.pointed_at and name in self._survey.pointed_at):
                return
        yield None, name

    def _spreads(self) -> dict[tuple[Hashable, int], tuple[float, float]]:
        """Find the mean and the spread of each number that moves have in them."""
        values: dict[tuple[Hashable, int], list[int]] = {}
        for kind, rest in (each for name in self._survey.moves for each in self._readings(name)):
            for place, word in enumerate(words_of(rest)):
                if type(word) is int:
                    values.setdefault((kind, place), []).append(word)
        return {key: (fmean(own), pstdev(own)) for key, own in values.items() if len({*own}) > 2}
