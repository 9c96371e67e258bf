"""A result in the terminal. Users' text goes through `Text`, so rich never reads it as markup."""

import sys
from typing import Literal

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from tuner.reporting import findings, tabulate, words
from tuner.reporting.terminal_board import show_replay
from tuner.results.types import Measured, Replayed, Stored

MOST_ROWS = 40
PIPED_WIDTH = 110


def show(result: Stored) -> None:
    console = Console(highlight=False, width=None if sys.stdout.isatty() else PIPED_WIDTH)
    about = f" · {tabulate.played(result)}" if isinstance(result, Measured) else ""
    console.print(Text.assemble((result.name, "bold"), (f" · {result.game_title}{about}", "dim")))
    if isinstance(result, Replayed):
        show_replay(console, result)
    elif isinstance(result, Measured):
        _show_table(console, result)
    headline, *rest = findings.sentences(result)
    console.print(Text(headline, "bold"), soft_wrap=not console.is_terminal)
    for sentence in rest:
        console.print(Text(sentence), soft_wrap=not console.is_terminal)


def _show_table(console: Console, result: Measured) -> None:
    grid = tabulate.main_table(result)
    # A sweep has room for one interval in a row. The report has them all.
    columns = range(grid.keys, grid.keys + 1 if result.command == "sweep" else len(grid.headings))
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for index, heading in enumerate(grid.headings):
        side: Literal["left", "right"] = "left" if index < grid.keys else "right"
        widest = max(9, *(len(row[index].text) for row in grid.rows))
        table.add_column(Text(heading), justify=side, max_width=widest + 3, overflow="fold")
        if index in columns:
            table.add_column("(likely)", style="dim", header_style="dim", no_wrap=True)
    rows = list(enumerate(grid.rows))
    if len(rows) > MOST_ROWS and result.command == "sweep":
        means = [point.metrics[result.show[0]].mean for point in result.points]
        rows.sort(key=lambda row: (means[row[0]] is None, -(means[row[0]] or 0)))
        rows = rows[: MOST_ROWS // 2]
        table.caption = f"The highest {len(rows)} of {words.count(len(grid.rows), 'point')}."
    for index, row in rows:
        cells = [
            Text(text)
            for column, cell in enumerate(row)
            for text in ([cell.text, cell.span] if column in columns else [cell.text])
        ]
        table.add_row(*cells, style="bold" if index == grid.best else "")
    console.print(table)
