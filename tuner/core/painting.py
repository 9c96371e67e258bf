"""Changing a game's `rules.board` by clicking on its squares."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from tuner.core.views import Square

Keys = dict[str, Any]


@dataclass(frozen=True)
class Brush:
    name: str
    paint: Callable[[Mapping[str, Any], Square, str], Keys]
    """From the board's keys as a scenario writes them, a square and a facing: those that change."""
    faces: bool = False
    """Whether the facing matters."""


def square_of_map(board: Mapping[str, Any], square: Square, token: str) -> Keys:
    """Put a token on a square of a map, or clear the square if it has that token already."""
    rows = [line.split() for line in board["map"].splitlines()]
    row, column = rows[square[1] - 1], square[0] - 1
    row[column] = "." if row[column] == token else token
    width = max(len(each) for row in rows for each in row)
    lines = (" ".join(each.ljust(width) for each in row).rstrip() for row in rows)
    return {"map": "".join(f"{line}\n" for line in lines)}


def toggled(items: Any, item: Any, same: Callable[[Any], bool] | None = None) -> list[Any]:
    """Remove the item if it is there, or else add it, in place of any that is the `same`."""
    items = list(items) if isinstance(items, list) else []
    if item in items:
        return [each for each in items if each != item]
    place = next((n for n, each in enumerate(items) if same and same(each)), len(items))
    return [*items[:place], item, *items[place + 1 :]]


def _listed(key: str, letter: str, board: Mapping[str, Any], square: Square, _: str) -> Keys:
    squares = [list(each) for each in board[key]] if isinstance(board[key], list) else []
    if letter and board.get("map") and list(square) not in squares:
        return square_of_map(board, square, letter)
    return {key: toggled(squares, list(square))}


def squares_brush(name: str, key: str, letter: str = "") -> Brush:
    """Make a brush for a key that lists squares, which a map may show by a letter instead."""
    return Brush(name, partial(_listed, key, letter))
