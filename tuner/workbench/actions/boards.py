"""The board's editor: what it draws, what its palette holds, and what a stroke changes."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from tuner.core import painting
from tuner.core.errors import InputError
from tuner.core.game import Game
from tuner.core.game_features import HasMap, brushes_of
from tuner.core.painting import Keys
from tuner.core.views import Board, Frame
from tuner.reporting.shapes import colour_of
from tuner.reporting.viewer import viewer

Side = Annotated[int, Field(ge=1, le=1000)]
MOVE, ERASE = "Move", "Erase"


class Stroke(BaseModel):
    """A click or a drag with one brush. To move a thing is to give its square and the new one."""

    brush: str
    squares: Annotated[list[tuple[Side, Side]], Field(min_length=1, max_length=2000)]
    facing: Literal["north", "east", "south", "west"] = "north"


def painted(game: Game, board: Mapping[str, Any], size: Board | None, stroke: Stroke) -> Keys:
    """Give the board's keys that a stroke changes. A click may clear a square, but a drag adds."""
    brushes, now = brushes_of(game), dict(board)
    brush = next((each for each in brushes if each.name == stroke.brush), None)
    on_it = size and all(c <= size.width and r <= size.height for c, r in stroke.squares)
    if not on_it or not (brush or stroke.brush in (MOVE, ERASE)):
        raise InputError("this cannot be painted there.")
    if stroke.brush == MOVE:
        return painting.moved(board, brushes, stroke.squares[0], stroke.squares[-1])
    for square in stroke.squares:
        if brush is None:
            now |= painting.erased(now, brushes, square)
            continue
        after = now | brush.paint(now, square, stroke.facing)
        clears = painting.amount(after, brushes) < painting.amount(now, brushes)
        now = now if clears and len(stroke.squares) > 1 else after
    return {key: value for key, value in now.items() if value != board[key]}


def as_painted(game: Game, rules: Any) -> Board | None:
    return game.as_painted(rules) if isinstance(game, HasMap) else None


def drawn(board: Board) -> dict[str, Any]:
    """Give a board as the page draws it, with the pieces that start on it."""
    pieces = {name: {"at": at, "facing": None} for name, at in board.starts.items()}
    found: dict[str, Any] = viewer("", board, [Frame(0, [], pieces)], [], None)["game"]
    return found


def palette(game: Game, board: Mapping[str, Any]) -> list[dict[str, Any]]:
    """List the brushes, each with the squares of its numbered pieces."""
    return [
        {
            "name": each.name,
            "faces": each.faces,
            "shape": each.shape,
            "colour": colour_of(each.colour),
            "pieces": [*map(painting.square_of, board[each.key])] if each.numbered else None,
        }
        for each in brushes_of(game)
    ]
