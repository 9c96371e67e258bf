"""What can be painted on a board."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from tuner.core.painting import Brush, Keys, square_of_map, squares_brush, toggled
from tuner.core.views import Colour, Shape, Square
from tuner.games.roborally.boards.settings import ARROWS, ENERGY, PIT, SOLID, WRENCH

Board = Mapping[str, Any]


def _floor(name: str, token: str, shape: Shape, colour: Colour) -> Brush:
    return Brush(name, lambda board, at, _: square_of_map(board, at, token), False, shape, colour)


def _belt(speed: int, board: Board, square: Square, facing: str) -> Keys:
    return square_of_map(board, square, ARROWS[facing] * speed)


def _wall(board: Board, square: Square, facing: str) -> Keys:
    return {"walls": toggled(board["walls"], {"at": list(square), "side": facing})}


def _posed(key: str, board: Board, square: Square, facing: str) -> Keys:
    """Place a piece. One that is there is turned this way, or taken off if it faces this way."""
    there = next((each for each in board[key] if each["at"] == list(square)), {"at": list(square)})
    return {key: toggled(board[key], there | {"facing": facing}, lambda each: each == there)}


_BOTH = (
    _floor("Pit", PIT, "disc", "ink"),
    _floor("Block", SOLID, "tile", "ink"),
    Brush("Belt", partial(_belt, 1), True, "arrow", "green"),
    Brush("Express belt", partial(_belt, 2), True, "double-arrow", "blue"),
    _floor("Gear, clockwise", "R", "clockwise", "purple"),
    _floor("Gear, anticlockwise", "L", "anticlockwise", "purple"),
    Brush("Wall", _wall, True, "edge", "ink", "walls"),
    Brush("Laser", partial(_posed, "lasers"), True, "beam", "red", "lasers"),
    Brush("Pusher", partial(_posed, "pushers"), True, "piston", "grey", "pushers"),
    squares_brush("Flag", "flags", shape="flag", colour="orange", numbered=True),
    Brush("Start", partial(_posed, "starts"), True, "frame", "blue", "starts", numbered=True),
)
CLASSIC = (*_BOTH, _floor("Wrench", WRENCH, "plus", "grey"))
EDITION_2016 = (*_BOTH, _floor("Energy", ENERGY, "plus", "grey"))
