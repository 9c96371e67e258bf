"""A replay in the terminal: the board after each side's turn, beside what happened in it."""

from itertools import groupby

from rich.console import Console
from rich.table import Table
from rich.text import Text

from tuner.core.drawing import Board, Frame
from tuner.results.types import Replayed

_ARROWS = {"north": "^", "east": ">", "south": "v", "west": "<"}
_COLOURS = ("cyan", "yellow", "green", "magenta", "blue")


def symbols(board: Board | None, frame: Frame) -> dict[str, str]:
    """A piece with a start of its own on the board goes by its initial, the others by number."""
    named = board.starts if board else {}
    numbered = [name for name in frame.pieces if name not in named]
    return {n: n[0].upper() if n in named else str(numbered.index(n) + 1) for n in frame.pieces}


def show_replay(console: Console, result: Replayed) -> None:
    marks = symbols(result.board, result.frames[0])
    key = [f"{mark} {name}" for name, mark in marks.items()]
    key += [f"* {kind}" for kind in {m["kind"] for f in result.frames for m in f.marks}]
    key += ["# blocked"] * bool(result.board and result.board.blocked)
    console.print(Text("   ".join([*key, "^ > v < facing"]), "dim"))
    for (turn, phase), group in groupby(result.frames, lambda frame: (frame.turn, frame.phase)):
        frames = list(group)
        console.print(Text(f"\nTurn {turn} · {phase}" if turn else f"\n{phase}", "bold"))
        story = [
            Text(f"{'  ' * (index > 0 < turn)}{event}", "dim" if frame.fired is False else "")
            for frame in frames
            for index, event in enumerate(frame.events)
        ]
        health = [f"{n} {p['hp']}" for n, p in frames[-1].pieces.items() if "hp" in p]
        story += [Text(f"Hit points: {', '.join(health)}", "italic")] * bool(health)
        drawn = _board(result.board, frames[-1], marks) if result.board else Text()
        if result.board and 3 * result.board.width + 45 > console.width:
            console.print(drawn, Text("\n").join(story), sep="\n", soft_wrap=True)
            continue
        side_by_side = Table.grid(padding=(0, 3))
        side_by_side.add_column(no_wrap=True)
        side_by_side.add_row(drawn, Text("\n").join(story))
        console.print(side_by_side)
    console.print()


def _board(board: Board, frame: Frame, marks: dict[str, str]) -> Text:
    squares = {square: Text(" # ") for square in board.blocked}
    squares |= {tuple(mark["at"]): Text(" * ", "red") for mark in frame.marks}
    for index, (name, piece) in enumerate(frame.pieces.items()):
        if piece["at"]:
            colour = "red" if name in board.starts else _COLOURS[index % len(_COLOURS)]
            arrow = "x" if piece.get("hp") == 0 else _ARROWS[piece["facing"]]
            squares[tuple(piece["at"])] = Text(f" {marks[name]}{arrow}", f"bold {colour}")
    columns = range(1, board.width + 1)
    lines = [Text("  " + "".join(f"{column:2} " for column in columns), "dim")]
    for row in range(1, board.height + 1):
        cells = (squares.get((column, row), Text(" . ", "dim")) for column in columns)
        lines.append(Text.assemble((f"{row:2}", "dim"), *cells))
    if "south" in board.edges:
        lines.append(Text("  " + f" {board.edges['south']} ".center(3 * board.width, "="), "dim"))
    return Text("\n").join(lines)
