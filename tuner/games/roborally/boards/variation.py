"""How a search moves a board's flags and starts."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from tuner.core.errors import KeyPath
from tuner.core.variation import Variation
from tuner.core.views import Square
from tuner.games.roborally.boards.checks import BOARD
from tuner.games.roborally.boards.settings import BELTS, Board
from tuner.games.roborally.boards.squares import Geometry

START_MARGIN = 2
"""How far a start may stray from the rectangle that holds the designer's starts."""


def variation(board: Board, antenna: bool, path: KeyPath, how: Any) -> Variation | None:
    if path not in ((*BOARD, "flags"), (*BOARD, "starts")) or str(how).strip().casefold() != "any":
        return None
    starts = [pose.at for pose in board.starts]
    machines = {e.at for key in ("pushers", "crushers", "reboots") for e in getattr(board, key)}
    reached = Geometry(board, antenna).walks(board.flags[0])
    quiet = [at for at in reached if board.token(at) not in BELTS and at not in machines]
    if path[-1] == "flags":
        return Places(board.flags, [at for at in quiet if not _among(at, starts, 1)], None)
    if not starts:
        raise ValueError("this board has no `starts` to move.")
    near = [at for at in quiet if _among(at, starts, START_MARGIN) and at not in board.flags]
    return Places(starts, near, [pose.facing for pose in board.starts])


def _among(square: Square, others: Sequence[Square], margin: int) -> bool:
    """Tell whether a square is within `margin` of the rectangle that holds the others."""
    sides = zip(square, zip(*others, strict=True), strict=False)
    return bool(others) and all(min(a) - margin <= n <= max(a) + margin for n, a in sides)


def _apart(square: Square, other: Square) -> int:
    return abs(square[0] - other[0]) + abs(square[1] - other[1])


class Places:
    """A variation of as many different squares as the designer has. Starts keep their facings."""

    def __init__(self, own: list[Square], allowed: list[Square], facings: list[str] | None) -> None:
        self._own, self._allowed, self._facings = own, sorted({*allowed, *own}), facings
        self.parts, self.start = len(own), self._written(own)

    def _written(self, squares: Sequence[Square]) -> list[Any]:
        if self._facings is None:
            return [list(at) for at in squares]
        pairs = zip(squares, self._facings, strict=True)
        return [{"at": list(at), "facing": facing} for at, facing in pairs]

    def _read(self, value: list[Any]) -> list[Square]:
        return [tuple(each if self._facings is None else each["at"]) for each in value]

    def _with(self, value: list[Any], index: int, square: Square) -> list[Any]:
        """Move one item to a square. If another has that square, the two change places."""
        squares = self._read(value)
        squares = [squares[index] if at == square else at for at in squares]
        squares[index] = square
        return self._written(squares)

    def options(self, most: int) -> list[Any] | None:
        few = self.parts == 1 and len(self._allowed) <= most
        return [self._written([at]) for at in self._allowed] if few else None

    def samples(self) -> list[Any]:
        return [self.start, self._written(self._allowed[-self.parts :])]

    def random(self, rng: Random) -> list[Any]:
        return self._written(rng.sample(self._allowed, self.parts))

    def nudged(self, value: list[Any], rng: Random) -> list[Any]:
        index = rng.randrange(self.parts)
        here = self._read(value)[index]
        others = [at for at in self._allowed if at != here] or [here]
        (there,) = rng.choices(others, [max(_apart(at, here), 1) ** -3 for at in others])
        return self._with(value, index, there)

    def crossed(self, value: list[Any], other: list[Any], rng: Random) -> list[Any]:
        for index, square in enumerate(self._read(other)):
            value = self._with(value, index, square) if rng.random() < 0.5 else value
        return value

    def simpler(self, value: list[Any]) -> Iterator[list[Any]]:
        """Yield values with more of the squares back where the designer put them."""
        if value != self.start:
            yield self.start
        for index, (square, own) in enumerate(zip(self._read(value), self._own, strict=True)):
            if square != own and (nearer := self._with(value, index, own)) != self.start:
                yield nearer
