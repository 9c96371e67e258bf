"""Changing a game's `rules.board` by clicking on its squares."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from tuner.core.views import Colour, Shape, Square

Keys = dict[str, Any]


@dataclass(frozen=True)
class Brush:
    name: str
    paint: Callable[[Mapping[str, Any], Square, str], Keys]
    """From the board's keys as a scenario writes them, a square and a facing: those that change."""
    faces: bool = False
    """Whether the facing matters."""
    shape: Shape = "tile"
    colour: Colour = "ink"
    """With the shape, how it looks on a palette."""
    key: str = ""
    """The key of the board that lists what it paints, unless only the map shows that."""
    numbered: bool = False
    """Whether the order of that list matters, so that a piece is moved and not painted again."""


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


def squares_brush(name: str, key: str, letter: str = "", **more: Any) -> Brush:
    """Make a brush for a key that lists squares, which a map may show by a letter instead."""
    return Brush(name, partial(_listed, key, letter), key=key, **more)


def square_of(item: Any) -> list[int]:
    """Say where an item of a board's list is. It is a square, or has one under `at`."""
    return list(item["at"] if isinstance(item, dict) else item)


def _lists(board: Mapping[str, Any], brushes: Sequence[Brush]) -> Keys:
    return {e.key: board[e.key] for e in brushes if isinstance(board.get(e.key), list)}


def amount(board: Mapping[str, Any], brushes: Sequence[Brush]) -> int:
    """Count the things that are painted on a board."""
    on_the_map = sum(token != "." for token in (board.get("map") or "").split())
    return on_the_map + sum(map(len, _lists(board, brushes).values()))


def erased(board: Mapping[str, Any], brushes: Sequence[Brush], square: Square) -> Keys:
    """Clear what is on top of a square: the map's token under a numbered piece, or else all."""
    lists = _lists(board, brushes)
    left = {k: [e for e in items if square_of(e) != list(square)] for k, items in lists.items()}
    changed = {key: items for key, items in left.items() if items != lists[key]}
    floor = square_of_map(board, square, ".") if board.get("map") else {}
    if floor and floor["map"].split() != board["map"].split():
        numbered = {each.key for each in brushes if each.numbered}
        return floor | {key: items for key, items in changed.items() if key not in numbered}
    return changed


def moved(board: Mapping[str, Any], brushes: Sequence[Brush], start: Square, end: Square) -> Keys:
    """Move the listed things on one square to another. Each keeps its place in its list."""

    def put(item: Any) -> Any:
        if square_of(item) != list(start):
            return item
        return item | {"at": list(end)} if isinstance(item, dict) else list(end)

    lists = _lists(board, brushes).items()
    return {key: new for key, items in lists if (new := [*map(put, items)]) != items}
