"""Charts drawn on the game's board."""

from collections.abc import Iterator
from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from tuner.core.drawing import Board
from tuner.reporting.charts import style
from tuner.reporting.charts.endings import held
from tuner.reporting.charts.style import Chart, safe
from tuner.reporting.slices import live_axes
from tuner.results.types import Measured, Replayed


def _furnish(panel: Axes, board: Board) -> None:
    for column, row in board.blocked:
        panel.add_patch(Rectangle((column - 1.5, row - 1.5), 1, 1, color=style.FAINT, linewidth=0))
    for column, row in board.starts.values():
        dashed = Rectangle((column - 1.42, row - 1.42), 0.84, 0.84, fill=False, linestyle="--")
        panel.add_patch(dashed).set(edgecolor=style.FAINT)
    style.name_ticks(panel.xaxis, [str(n + 1) for n in range(board.width)], 14)
    style.name_ticks(panel.yaxis, [str(n + 1) for n in range(board.height)], 14)
    panel.xaxis.tick_top()
    panel.set(aspect="equal", ylabel="Row")
    if "south" in board.edges:
        panel.axhline(board.height - 0.5, color=style.TONES["over"], linewidth=3, clip_on=False)
        panel.set_xlabel(safe(board.edges["south"]), color=style.TONES["over"], weight="bold")


def _key(board: Board) -> str:
    starts = "".join(f" The dashed square is where the {name} starts." for name in board.starts)
    return starts + " Grey squares are blocked." * bool(board.blocked)


def heat_maps(result: Measured) -> Iterator[Chart]:
    board, maps = result.top.board, result.top.heat_maps
    if board is None or not maps:
        return
    figure, panels = style.panels(len(maps), 2, min(4.0 * board.height / board.width, 6) + 0.9)
    for panel, heat in zip(panels, maps, strict=True):
        total = int(np.sum(heat.counts))
        shares = np.divide(heat.counts, total or 1)
        texts = [[f"{share:.0%}" if share >= 0.01 else "" for share in row] for row in shares]
        roomy = board.width <= 10 and board.height <= 14
        mesh = style.paint(panel, shares, 0, shares.max(), texts if roomy else None)
        _furnish(panel, board)
        panel.set_title(safe(f"{heat.title} ({total:,} {heat.what})"))
        if not roomy and total:
            style.scale(figure.colorbar(mesh, ax=panel, shrink=0.6).ax.yaxis)
    caption = f"Each square's share of the total.{_key(board)}{held(result, live_axes(result))}"
    yield Chart("board", "On the board", caption, figure)


def piece_colours(board: Board, names: list[str]) -> dict[str, str]:
    """Seats take their colours in order. A piece that belongs to the board is in ink."""
    seats = zip((name for name in names if name not in board.starts), cycle(style.SEATS))
    return dict.fromkeys(names, style.INK) | dict(seats)


def paths(result: Replayed) -> Iterator[Chart]:
    board, names = result.board, list(result.frames[0].pieces)
    if board is None:
        return
    figure, (panel,) = style.panels(1, 1, 5.2)
    style.paint(panel, np.zeros((board.height, board.width)), 0, 1, None)
    _furnish(panel, board)
    for index, name in enumerate(names):
        squares = [f.pieces[name]["at"] for f in result.frames if f.pieces[name]["at"]]
        # A small shift keeps paths over the same squares apart.
        x, y = np.transpose(squares) - 1 + 0.4 * (index / len(names) - 0.4)
        colour = piece_colours(board, names)[name]
        marker = style.MARKERS[index % len(style.MARKERS)]
        panel.plot(x, y, color=colour, marker=marker, markevery=[0], linewidth=2, label=str(index))
        if result.frames[-1].pieces[name].get("hp") == 0:
            panel.plot(x[-1], y[-1], "x", color=colour, markersize=12, markeredgewidth=2.5)
    style.legend(figure, panel, [name[:24] for name in names])
    caption = "A path starts at its marker. A cross is where a piece was destroyed."
    yield Chart("paths", "Where each piece went", caption, figure)
