"""The chart of `replay`."""

from collections.abc import Iterator

import numpy as np

from tuner.commands.replay.result import Replayed
from tuner.reporting import pieces, shapes
from tuner.reporting.charts import (
    style,
)
from tuner.reporting.charts.boards import add_key, draw_plain, height_of
from tuner.reporting.charts.style import Chart


def paths(result: Replayed) -> Iterator[Chart]:
    board, tokens = result.board, pieces.tokens(result.board, result.frames)[0]
    # Where pieces come and go, their paths would be a tangle.
    steady = all(frame.pieces.keys() == tokens.keys() for frame in result.frames)
    visits = {n: [f.pieces[n]["at"] for f in result.frames] for n in tokens} if steady else {}
    visits = {name: squares for name, squares in visits.items() if any(squares)}
    if board is None or not visits:
        return
    figure, (panel,) = style.panels(1, 1, min(height_of(board, 1), 5.2), 0.6 * bool(board.features))
    draw_plain(panel, board)
    for index, name in enumerate(visits):
        # A piece that is put somewhere did not travel there.
        steps = (frame.pieces[name] for frame in result.frames)
        squares = [at for p in steps for at in (*[None] * p.get("placed", False), p["at"])]
        first = next(n for n, at in enumerate(squares) if at)
        last = max(n for n, at in enumerate(squares) if at)
        # A small shift keeps paths over the same squares apart. Time off the board leaves a gap.
        x, y = (
            np.transpose([at or (np.nan, np.nan) for at in squares])
            - 1
            + 0.4 * (index / len(visits) - 0.4)
        )
        colour = shapes.colour_of(tokens[name].colour)
        marker = style.MARKERS[index % len(style.MARKERS)]
        panel.plot(
            x, y, color=colour, marker=marker, markevery=[first], linewidth=2, label=str(index)
        )
        if result.frames[-1].pieces[name].get("hp") == 0:
            panel.plot(x[last], y[last], "x", color=colour, markersize=12, markeredgewidth=2.5)
    style.legend(figure, panel, [name[:24] for name in visits])
    add_key(figure, board.features)
    crosses = any("hp" in piece for piece in result.frames[0].pieces.values())
    gaps = any(p.get("placed") for frame in result.frames for p in frame.pieces.values())
    caption = "A path starts at its marker"
    caption += ", and breaks where a piece was put back on the board." if gaps else "."
    caption += " A cross is where a piece was destroyed." * crosses
    yield Chart("paths", "Where each piece went", caption, figure)


CHARTS = (paths,)
