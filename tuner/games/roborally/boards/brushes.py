"""What can be painted on a board."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from tuner.core.painting import Brush, Keys, square_of_map, squares_brush, toggled
from tuner.core.views import Square
from tuner.games.roborally.boards.settings import ARROWS, ENERGY, FLOOR, PIT, SOLID, WRENCH

Board = Mapping[str, Any]


def _floor(name: str, token: str) -> Brush:
    return Brush(name, lambda board, square, _: square_of_map(board, square, token))


def _belt(speed: int, board: Board, square: Square, facing: str) -> Keys:
    return square_of_map(board, square, ARROWS[facing] * speed)


def _wall(board: Board, square: Square, facing: str) -> Keys:
    return {"walls": toggled(board["walls"], {"at": list(square), "side": facing})}


def _posed(key: str, board: Board, square: Square, facing: str) -> Keys:
    """Place a piece. One that is there is turned this way, or taken off if it faces this way."""
    there = next((each for each in board[key] if each["at"] == list(square)), {"at": list(square)})
    return {key: toggled(board[key], there | {"facing": facing}, lambda each: each == there)}


_BOTH = (
    _floor("Pit", PIT),
    _floor("Block", SOLID),
    Brush("Belt", partial(_belt, 1), faces=True),
    Brush("Express belt", partial(_belt, 2), faces=True),
    _floor("Gear, clockwise", "R"),
    _floor("Gear, anticlockwise", "L"),
    Brush("Wall", _wall, faces=True),
    Brush("Laser", partial(_posed, "lasers"), faces=True),
    Brush("Pusher", partial(_posed, "pushers"), faces=True),
    squares_brush("Flag", "flags"),
    Brush("Start", partial(_posed, "starts"), faces=True),
    _floor("Plain floor", FLOOR),
)
CLASSIC = (*_BOTH, _floor("Wrench", WRENCH))
EDITION_2016 = (*_BOTH, _floor("Energy", ENERGY))
