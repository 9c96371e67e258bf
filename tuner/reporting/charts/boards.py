"""Charts drawn on the game's board."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.path import Path
from numpy.typing import NDArray

from tuner.core.views import Board, Feature
from tuner.reporting import shapes, words
from tuner.reporting.charts import style
from tuner.reporting.charts.endings import held
from tuner.reporting.charts.style import Chart, safe
from tuner.reporting.slices import live_axes
from tuner.results.types import Measured

MOST_LAYOUTS = 6


def _outlines(feature: Feature) -> list[NDArray[np.float64]]:
    """In a chart's units, where [1, 1] is at the origin."""
    degrees, polygons = 90 * shapes.quarters(feature.facing), shapes.LOOKS[feature.shape].polygons
    return [np.divide(shapes.turned(p, degrees), 100) + feature.at - 1 for p in polygons]


def _draw_features(panel: Axes, features: list[Feature], faint: bool) -> None:
    """Under a heat map's colours, all but the walls and the lettered features fade."""
    outlines, colours = [], []
    for each in features:
        look, drawn = shapes.LOOKS[each.shape], _outlines(each)
        fading = 0.45 if faint and each.shape not in ("edge", "flag") else 1
        outlines += drawn
        colours += [to_rgba(shapes.colour_of(each.colour), look.opacity * fading)] * len(drawn)
        if each.text:
            ink, (x, y) = "white" if look.solid else style.INK, np.subtract(each.at, 1)
            label = panel.text(x, y - 0.04, safe(each.text), ha="center", va="center", color=ink)
            label.set(size=8, weight="bold", in_layout=False)
    drawing = PolyCollection(outlines, facecolors=colours, linewidths=0, clip_on=False)
    panel.add_collection(drawing, autolim=False)


def add_key(figure: Figure, features: list[Feature]) -> None:
    samples = []
    for each in shapes.key(features):
        look = shapes.LOOKS[each.shape]
        parts = (Path(np.multiply([*p, p[0]], (1, -1)), closed=True) for p in look.polygons)
        marker, colour = Path.make_compound_path(*parts), shapes.colour_of(each.colour)
        sample = Line2D([], [], marker=marker, markersize=11, markeredgewidth=0.4, linewidth=0)
        sample.set(color=colour, alpha=look.opacity, label=safe(each.kind))
        samples.append(sample)
    if samples:
        across = len(samples) if len(samples) <= 6 else -(-len(samples) // 2)
        across = 2 if style.NARROW.get() else across
        figure.legend(handles=samples, loc="outside lower center", ncols=across, handletextpad=0.2)


def _furnish(panel: Axes, board: Board, faint: bool = False) -> None:
    _draw_features(panel, board.features, faint)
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


def height_of(board: Board, across: int) -> float:
    each = style.width() / (1 if style.NARROW.get() else across)
    return min(0.9 * each * board.height / board.width, 6.4) + 0.7


def draw_plain(panel: Axes, board: Board) -> None:
    style.paint(panel, np.zeros((board.height, board.width)), 0, 1, None)
    _furnish(panel, board)


def layouts(result: Measured, starts_count: bool = False) -> Iterator[Chart]:
    """The boards that were played, where there is more to them than a heat map would show."""
    found: dict[str, tuple[Board, dict[str, Any]]] = {}
    for point in result.points:
        if point.board and point.board.features:
            # More seats use more of the starts, which makes no new layout.
            shared = [each for each in point.board.features if each.kind != "start"]
            key = repr(point.board if starts_count else replace(point.board, features=shared))
            found.setdefault(key, (point.board, point.params))
    if not found:
        return
    boards = list(found.values())[:MOST_LAYOUTS]
    axes = [a for a in result.axes if len({repr(params[a.name]) for _, params in boards}) > 1]
    height = max(height_of(board, 2 if len(boards) > 1 else 1) for board, _ in boards)
    figure, panels = style.panels(len(boards), 2, min(height, 5.6), 0.6)
    for panel, (board, params) in zip(panels, boards, strict=True):
        draw_plain(panel, board)
        panel.set_title(safe(words.value(words.upper(words.settings(axes, params)), 44)))
    add_key(figure, [each for board, _ in boards for each in board.features])
    caption = _key(boards[0][0]).strip()
    if len(found) > len(boards):
        caption += f" These are the first {len(boards)} of {len(found):,} boards."
    yield Chart("layout", "The boards" if len(boards) > 1 else "The board", caption, figure)


def heat_maps(result: Measured) -> Iterator[Chart]:
    board, maps = result.top.board, result.top.heat_maps
    if board is None or not maps:
        return
    figure, panels = style.panels(len(maps), 2, min(4.0 * board.height / board.width, 6) + 0.9)
    for panel, heat in zip(panels, maps, strict=True):
        total = int(np.sum(heat.counts))
        shares = np.divide(heat.counts, total or 1)
        texts = [[f"{share:.0%}" if share >= 0.01 else "" for share in row] for row in shares]
        roomy = board.width <= 10 and board.height <= 14 and not board.features
        mesh = style.paint(panel, shares, 0, shares.max(), texts if roomy else None)
        _furnish(panel, replace(board, features=[_ringed(f) for f in board.features]), faint=True)
        panel.set_title(safe(f"{heat.title} ({total:,} {heat.what})"))
        if not roomy and total:
            bar = figure.colorbar(mesh, ax=panel, shrink=0.6)
            bar.outline.set(visible=False)
            style.scale(bar.ax.yaxis)
    caption = f"Each square's share of the total.{_key(board)}{held(result, live_axes(result))}"
    yield Chart("board", "On the board", caption, figure)


def _ringed(feature: Feature) -> Feature:
    """A disc would hide its square's colour, and a pit's is the one that matters most."""
    return replace(feature, shape="frame") if feature.shape == "disc" else feature
