"""How a search places blocked squares: `rules.board.blocked: {any: 4}`."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import Any

from tuner.core.setting_types import read_whole
from tuner.games.us_vs_it.checks import robot_start
from tuner.games.us_vs_it.settings import Rules

MOST = 40
Squares = list[list[int]]


def _tidy(squares: Iterable[Iterable[int]]) -> Squares:
    return [list(square) for square in sorted(set(map(tuple, squares)))]


class Obstacles:
    """A variation of up to that many obstacles, on any squares but the robot's start."""

    def __init__(self, rules: Rules, limits: dict[str, Any]) -> None:
        for key in limits.keys() - {"any"}:
            raise ValueError(f"unknown key `{key}`. Expected only `any`, as in `{{any: 4}}`.")
        self._most, (width, height) = read_whole(limits["any"], 1, MOST), rules.board.size
        taken = {robot_start(rules), *(rules.board.walls - set(rules.board.blocked))}
        board = ((column, row) for column in range(1, width + 1) for row in range(1, height + 1))
        self._free = [list(square) for square in board if square not in taken]
        if not self._free:
            raise ValueError("the board has no square left for an obstacle.")
        self.start = [list(square) for square in rules.board.blocked[: self._most]]
        self.parts = 3 * self._most

    def options(self, most: int) -> list[Squares] | None:
        few = self._most == 1 and len(self._free) < most
        return [[], *([square] for square in self._free)] if few else None

    def samples(self) -> list[Squares]:
        return []

    def random(self, rng: Random) -> Squares:
        return _tidy(rng.choices(self._free, k=rng.randint(0, self._most)))

    def nudged(self, value: Squares, rng: Random) -> Squares:
        """Add one, take one away, or move one: next door, or anywhere."""
        squares, roll = list(value), rng.random()
        if not squares or (roll < 0.3 and len(squares) < self._most):
            return _tidy([*squares, rng.choice(self._free)])
        column, row = squares.pop(rng.randrange(len(squares)))
        beside = [s for s in self._free if max(abs(s[0] - column), abs(s[1] - row)) == 1]
        if roll < 0.85:
            squares.append(rng.choice(beside if beside and roll < 0.65 else self._free))
        return _tidy(squares)

    def crossed(self, value: Squares, other: Squares, rng: Random) -> Squares:
        return _tidy([square for square in (*value, *other) if rng.random() < 0.5][: self._most])

    def simpler(self, value: Squares) -> Iterator[Squares]:
        if value != self.start:
            yield self.start
            yield from (value[:index] + value[index + 1 :] for index in range(len(value)))
