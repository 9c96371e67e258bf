"""A result in the terminal. Users' text goes through `Text`, so rich never reads it as markup."""

import sys
from itertools import accumulate
from typing import Any, Literal

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from tuner.reporting import words
from tuner.reporting.report import Report, terms
from tuner.reporting.tabulate import Answer, Grid
from tuner.results.types import Stored

PIPED_WIDTH = 120
WIDEST_TEXT = 50


def show(result: Stored, report: Report[Any]) -> None:
    console = Console(highlight=False, width=None if sys.stdout.isatty() else PIPED_WIDTH)
    said = report.answer(result)
    about = f" · {said.played}" if report.viewers is None else ""
    console.print(Text.assemble((result.name, "bold"), (f" · {result.game_title}{about}", "dim")))
    for sentence in said.opening:
        console.print(Text(sentence), soft_wrap=not console.is_terminal)
    if said.lead:
        console.print()
        _show_sentences(console, said, range(said.lead))
    if report.in_terminal:
        report.in_terminal(console, result, said)
    else:
        show_tables(console, said)
    _show_sentences(console, said, range(said.lead, len(said.sentences)))
    for line in terms(result, said):
        console.print(Text(line, "dim"), soft_wrap=not console.is_terminal)


def show_tables(console: Console, said: Answer) -> None:
    for grid in said.tables[: said.in_terminal]:
        if said.in_terminal > 1:
            console.print(Text(f"\n{grid.title}", "bold"), end="")
        _show_table(console, grid)


def _show_sentences(console: Console, said: Answer, numbers: range) -> None:
    for number in numbers:
        style = "bold" if number < said.headlines else ""
        console.print(Text(said.sentences[number], style), soft_wrap=not console.is_terminal)


def _show_table(console: Console, grid: Grid) -> None:
    rows, notes = list(range(len(grid.rows))), [grid.note] * bool(grid.note)
    if grid.excerpt:
        rows, which = grid.excerpt
        notes.append(which)
    elif len(rows) > grid.in_terminal:
        rows = rows[: grid.in_terminal]
        notes.append(f"The first {len(rows)} of {words.count(len(grid.rows), 'row')}.")
    # There is room for few intervals in a row. The report has them all.
    changes = [index for index, heading in enumerate(grid.headings) if heading == "Change"]
    columns = []
    for index, heading in enumerate(grid.headings):
        cells = [grid.rows[row][index] for row in rows]
        columns.append(_column(heading, [cell.text for cell in cells], index >= grid.keys))
        if index in (changes or [grid.keys]) and grid.likely and any(c.span for c in cells):
            columns.append(_column("(likely)", [cell.span for cell in cells], False, "dim"))
    widths = accumulate((column.width or 0) + 2 for column, _ in columns)
    fitting = max(grid.keys + 1, sum(width <= console.width for width in widths))
    if fitting < len(columns):
        notes.append("The report has more columns.")
    shown, texts = zip(*columns[:fitting], strict=True)
    table = Table(*shown, box=box.SIMPLE_HEAD, padding=(0, 1, 0, 0), show_edge=False)
    for row, line in zip(rows, zip(*texts, strict=True), strict=True):
        table.add_row(*map(Text, line), style="bold" if row in grid.best else "")
    console.print("", table, Text(" ".join(notes), "dim"), sep="")


def _column(
    heading: str, texts: list[str], right: bool, style: str = ""
) -> tuple[Column, list[str]]:
    """As wide as its figures need. Its heading wraps, and so does a sentence."""
    width = max(min(len(heading), 9), *map(cell_len, [*texts, *heading.split()]))
    width = width if right else min(width, WIDEST_TEXT)
    side: Literal["left", "right"] = "right" if right else "left"
    return Column(
        Text(heading), justify=side, width=width, style=style, header_style=style or "bold"
    ), texts
