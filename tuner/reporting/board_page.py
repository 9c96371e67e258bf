"""A page that shows a scenario's boards, before anything is played on them."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from tuner.core.views import Board
from tuner.reporting.charts import style
from tuner.reporting.charts.boards import MOST_LAYOUTS, _key, add_key, draw_plain, height_of
from tuner.reporting.charts.style import Chart
from tuner.reporting.html import render
from tuner.reporting.pictures import pictures
from tuner.results import folder as folders

PAGE = "board.html"


def write_boards(
    name: str, game: str, boards: Mapping[str, Board], warnings: Sequence[str], folder: Path
) -> Path:
    """`boards` are by their titles."""
    shown = list(boards.items())[:MOST_LAYOUTS]
    drawn = pictures(
        lambda: [_chart(number, *each) for number, each in enumerate(shown, 1)],
        folder / folders.FIGURES,
    )
    page = render(PAGE, name=name, game=game, pictures=drawn, warnings=warnings, count=len(boards))
    folders.write_text(folder / PAGE, page)
    return folder / PAGE


def _chart(number: int, title: str, board: Board) -> Chart:
    figure, (panel,) = style.panels(1, 1, height_of(board, 1), 0.6)
    draw_plain(panel, board)
    add_key(figure, board.features)
    caption = f"{board.width} columns by {board.height} rows. A square is [column, row]."
    return Chart(f"board-{number}", title, caption + _key(board), figure)
