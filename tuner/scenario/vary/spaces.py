"""The ways in which any game's settings can vary: a number, each cell of a grid, an order."""

import itertools
import math
from collections.abc import Iterator
from random import Random
from typing import Any

from tuner.core.setting_types import plain_number
from tuner.scenario.vary.ranges import Range

FINENESS = 1000
"""A continuous range is cut into at least this many steps, each a round number."""


class Numbers:
    parts = 1

    def __init__(self, span: Range, own: Any) -> None:
        self._first, self._values = span.first, dict[int, float]()
        width = span.last - span.first
        self._step = span.step or type(width)(10) ** ((width or width + 1) / FINENESS).adjusted()
        self._last = int(width / self._step)
        is_number = isinstance(own, int | float)
        inside = is_number and not span.step and span.first <= own <= span.last
        self.start = own if inside else self._at(self._place(own) if is_number else self._last / 2)
        self._few = span.step is not None

    def _at(self, place: float) -> float:
        if (step := min(max(round(place), 0), self._last)) not in self._values:
            self._values[step] = plain_number(self._first + self._step * step)
        return self._values[step]

    def _place(self, value: float) -> float:
        return (value - float(self._first)) / float(self._step)

    def options(self, most: int) -> list[float] | None:
        listed = self._few and self._last < most
        return [self._at(place) for place in range(self._last + 1)] if listed else None

    def nearest(self, number: float) -> float:
        return self._at(self._place(number))

    def spread(self, most: int) -> list[float]:
        """Values from end to end, in order, with its start among them."""
        places = (self._last * n / (most - 1) for n in range(most))
        return sorted({*map(self._at, places), self.start})

    def samples(self) -> list[float]:
        return [self._at(0), self._at(1), self._at(self._last)]

    def random(self, rng: Random) -> float:
        return self._at(rng.randint(0, self._last))

    def nudged(self, value: float, rng: Random) -> float:
        # Strides of every size, since nothing is known of how fast the score changes.
        stride = max(1.0, self._last * 0.5 * 0.02 ** rng.random()) * rng.choice((-1, 1))
        there = self._at(self._place(value) + stride)
        return there if there != value else self._at(self._place(value) - stride)

    def crossed(self, value: float, other: float, rng: Random) -> float:
        """Between the two, or a little beyond. A mean of good values averages their luck away."""
        start, end = self._place(value), self._place(other)
        return self._at(start + (end - start) * rng.uniform(-0.25, 1.25))

    def simpler(self, value: float) -> Iterator[float]:
        if value != self.start:
            yield self.start


def holds_numbers(value: Any) -> bool:
    """Whether this is a list of numbers, or a grid of them."""
    rows = value if isinstance(value, list) else []
    cells = [cell for row in rows for cell in (row if isinstance(row, list) else [row])]
    return bool(cells) and all(type(cell) in (int, float) for cell in cells)


class Cells:
    """A list or a grid, with one range for every cell."""

    def __init__(self, span: Range, own: list[Any]) -> None:
        self._widths = [len(row) for row in own] if isinstance(own[0], list) else None
        self._cells = [Numbers(span, cell) for cell in self._flat(own)]
        self._own = [cell.start for cell in self._cells]
        self._lowest = plain_number(span.first)
        self.parts, self.start = len(self._own), self._shaped(self._own)
        # Each cell's mirror image, left to right. Only a square grid has any.
        side = len(own) if self._widths and set(self._widths) == {len(own)} else 1
        self._mirror = [n - n % side + side - 1 - n % side for n in range(self.parts)]

    def _flat(self, value: list[Any]) -> list[float]:
        return [cell for row in value for cell in row] if self._widths else list(value)

    def _shaped(self, cells: list[float]) -> list[Any]:
        rest = iter(cells)
        return [list(itertools.islice(rest, n)) for n in self._widths] if self._widths else cells

    def options(self, most: int) -> list[Any] | None:
        each = self._cells[0].options(most)
        if each is None or len(each) ** self.parts > most:
            return None
        return [self._shaped(list(cells)) for cells in itertools.product(each, repeat=self.parts)]

    def nearest(self, number: float) -> list[Any]:
        """Fill every cell with the allowed value that is nearest to this number."""
        return self._shaped([self._cells[0].nearest(number)] * self.parts)

    def samples(self) -> list[Any]:
        return [self._shaped([value] * self.parts) for value in self._cells[0].samples()]

    def random(self, rng: Random) -> list[Any]:
        cells = [cell.random(rng) for cell in self._cells]
        # Independent cells would hardly ever all be high.
        cells = [max(cells)] * self.parts if rng.random() < 0.3 else cells
        return self._shaped([cells[min(n, twin)] for n, twin in enumerate(self._mirror)])

    def nudged(self, value: list[Any], rng: Random) -> list[Any]:
        cells, first = self._flat(value), rng.randrange(self.parts)
        move = self._cells[first]
        new = move.nudged(cells[first], rng) if rng.random() < 0.6 else move.random(rng)
        run = 1 if rng.random() < 0.75 else rng.randint(2, max(2, self.parts))
        mirrored = rng.random() < 0.7
        for index in range(first, min(first + run, self.parts)):
            cells[index] = cells[self._mirror[index] if mirrored else index] = new
        return self._shaped(cells)

    def crossed(self, value: list[Any], other: list[Any], rng: Random) -> list[Any]:
        cut = rng.randint(0, self.parts)
        return self._shaped(self._flat(value)[:cut] + self._flat(other)[cut:])

    def simpler(self, value: list[Any]) -> Iterator[list[Any]]:
        cells, places = self._flat(value), range(self.parts)
        if cells == self._own:
            return
        yield self.start
        proposals = [[cells[pick(n, self._mirror[n])] for n in places] for pick in (min, max)]
        for index in places:
            pair = (index, self._mirror[index])
            for new in (self._lowest, self._own[index], cells[index]):
                proposals.append([new if n in pair else cells[n] for n in places])
        for proposal in dict.fromkeys(map(tuple, proposals)):
            if self._effort(list(proposal)) < self._effort(cells):
                yield self._shaped(list(proposal))

    def _effort(self, cells: list[float]) -> tuple[int, int, int]:
        """Cells that break the symmetry, cells that are new and not empty, and all that are new."""
        new = [cell for cell, own in zip(cells, self._own, strict=True) if cell != own]
        lopsided = sum(cells[n] != cells[twin] for n, twin in enumerate(self._mirror))
        return lopsided, sum(cell != self._lowest for cell in new), len(new)


class Orders:
    """The same items, in any order."""

    def __init__(self, own: list[Any]) -> None:
        self.start, self.parts = own, len(own)

    def options(self, most: int) -> list[Any] | None:
        if math.factorial(self.parts) > most:
            return None
        return list({repr(o): list(o) for o in itertools.permutations(self.start)}.values())

    def samples(self) -> list[Any]:
        return []

    def random(self, rng: Random) -> list[Any]:
        return rng.sample(self.start, self.parts)

    def nudged(self, value: list[Any], rng: Random) -> list[Any]:
        places = range(self.parts)
        return _moved(value, rng.choice(places), rng.choice(places)) if value else value

    def crossed(self, value: list[Any], other: list[Any], rng: Random) -> list[Any]:
        head, rest = value[: rng.randint(0, self.parts)], list(other)
        for item in head:
            rest.remove(item)
        return head + rest

    def simpler(self, value: list[Any]) -> Iterator[list[Any]]:
        if value != self.start:
            yield self.start
        for index, item in enumerate(self.start):
            nearer = _moved(value, value.index(item), index)
            if self._misplaced(nearer) < self._misplaced(value):
                yield nearer

    def _misplaced(self, value: list[Any]) -> int:
        return sum(item != own for item, own in zip(value, self.start, strict=True))


def _moved(items: list[Any], source: int, destination: int) -> list[Any]:
    moved = list(items)
    moved.insert(destination, moved.pop(source))
    return moved
