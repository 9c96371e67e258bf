"""A replay in the terminal: the board after each side's turn, beside what happened in it."""

from itertools import groupby

from rich.console import Console
from rich.table import Table
from rich.text import Text

from tuner.commands.replay.result import Replayed
from tuner.core.views import Board, Colour, Frame
from tuner.reporting import pieces, shapes
from tuner.reporting.pieces import Token

_ARROWS = {"north": "^", "east": ">", "south": "v", "west": "<"}
_SEATS = ("cyan", "green", "magenta", "yellow", "blue")
_COLOURS = {"ink": "", "grey": "dim", "orange": "yellow", "purple": "magenta"}
MOST_NAMED = 10


def _style(colour: Colour | int) -> str:
    if isinstance(colour, int):
        return _SEATS[(colour - 1) % len(_SEATS)]
    return _COLOURS.get(colour, colour)


def _key(result: Replayed, first: dict[str, Token]) -> str:
    key = [f"{token.symbol} {name}" for name, token in first.items()][:MOST_NAMED]
    marks = [shapes.as_feature(mark) for frame in result.frames for mark in frame.marks]
    features = [*(result.board.features if result.board else ()), *marks]
    key += [f"{shapes.letter(each)} {each.kind}" for each in shapes.key(features)]
    key += ["# blocked"] * bool(result.board and result.board.blocked)
    facing = any(piece.get("facing") for piece in result.frames[0].pieces.values())
    return "   ".join(key + ["^ > v < facing"] * facing)


def show_replay(console: Console, result: Replayed) -> None:
    looks, shown = pieces.tokens(result.board, result.frames), 0
    if result.board:
        console.print(Text(_key(result, looks[0]), "dim"))
    for (turn, phase), group in groupby(result.frames, lambda frame: (frame.turn, frame.phase)):
        frames = list(group)
        shown += len(frames)
        heading = " · ".join(filter(None, [turn and f"Turn {turn}", phase]))
        console.print(Text(f"\n{heading}", "bold"))
        story = [
            Text(f"{'  ' * (index > 0 < turn)}{event}", "dim" if frame.fired is False else "")
            for frame in frames
            for index, event in enumerate(frame.events)
        ]
        story += (Text(line, "italic") for line in pieces.counters(result.board, frames[-1]))
        drawn = _board(result.board, frames[-1], looks[shown - 1]) if result.board else Text()
        if result.board and 3 * result.board.width + 45 > console.width:
            console.print(drawn, Text("\n").join(story), sep="\n", soft_wrap=True)
            continue
        side_by_side = Table.grid(padding=(0, 3))
        side_by_side.add_column(no_wrap=True)
        side_by_side.add_row(drawn, Text("\n").join(story))
        console.print(side_by_side)
    console.print()


def _board(board: Board, frame: Frame, tokens: dict[str, Token]) -> Text:
    """A square is three letters wide: the wall to its west, and two for what is on it."""
    squares = {square: Text("# ") for square in board.blocked}
    walls = set()
    for each in (*board.features, *map(shapes.as_feature, frame.marks)):
        if each.shape == "edge":
            east, south = (each.facing == side for side in ("east", "south"))
            upright = each.facing in ("east", "west")
            walls.add((each.at[0] + east, each.at[1] + south, upright))
        elif each.shape != "beam" or each.at not in squares:
            text = each.text if len(each.text) == 1 else " "
            squares[each.at] = Text(shapes.letter(each) + text, _style(each.colour))
    for name, piece in frame.pieces.items():
        if piece["at"]:
            arrow = "x" if piece.get("hp") == 0 else _ARROWS.get(piece.get("facing") or "", " ")
            style = f"bold {_style(tokens[name].colour) or 'red'}"
            squares[tuple(piece["at"])] = Text((tokens[name].symbol + arrow)[:2], style)
    columns = range(1, board.width + 1)
    lines = [Text("  " + "".join(f"{column:2} " for column in columns), "dim")]
    for row in range(1, board.height + 2):
        if any((column, row, False) in walls for column in columns):
            lines.append(
                Text("  " + "".join(" ──" if (c, row, False) in walls else "   " for c in columns))
            )
        if row <= board.height:
            line = Text.assemble((f"{row:2}", "dim"))
            for column in columns:
                line.append("│" if (column, row, True) in walls else " ")
                line.append(squares.get((column, row), Text(". ", "dim")))
            lines.append(line.append("│" * ((board.width + 1, row, True) in walls)))
    if "south" in board.edges:
        lines.append(Text("  " + f" {board.edges['south']} ".center(3 * board.width, "="), "dim"))
    return Text("\n").join(lines)
