"""A result in the terminal. Users' text goes through `Text`, so rich never reads it as markup."""

import sys
from itertools import accumulate
from typing import Literal

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from tuner.reporting import tuning, words
from tuner.reporting.answers import answer, terms
from tuner.reporting.tabulate import Answer, Grid
from tuner.reporting.terminal_board import show_replay
from tuner.results import ranking
from tuner.results.types import Measured, Replayed, Stored, Tuned

MOST_ROWS = 40
PIPED_WIDTH = 120
WIDEST_TEXT = 50


def show(result: Stored) -> None:
    console = Console(highlight=False, width=None if sys.stdout.isatty() else PIPED_WIDTH)
    said = answer(result)
    about = f" · {said.played}" if isinstance(result, Measured) else ""
    console.print(Text.assemble((result.name, "bold"), (f" · {result.game_title}{about}", "dim")))
    for sentence in said.opening:
        console.print(Text(sentence), soft_wrap=not console.is_terminal)
    if said.lead:
        console.print()
        _show_sentences(console, said, range(said.lead))
    if isinstance(result, Replayed):
        show_replay(console, result)
        if result.board is None:
            _show_table(console, result, said.tables[0])
    elif isinstance(result, Measured):
        for grid in said.tables[: said.in_terminal]:
            if said.in_terminal > 1:
                console.print(Text(f"\n{grid.title}", "bold"), end="")
            _show_table(console, result, grid)
    if isinstance(result, Tuned):
        # A single number is in the sentence on what changed.
        for change in (
            c for c in result.changes if c.before != c.after and isinstance(c.after, list)
        ):
            lines = "\n".join(f"  {line}" for line in tuning.as_lines(change.after))
            console.print(Text.assemble((f"{change.title}, now:\n", "bold"), lines))
        if smallest := tuning.smallest_change(result):
            console.print(Text("\nOr, with the smallest change:", "bold"))
        for change in (each for each in result.changes if each.path in smallest):
            lines = "\n".join(f"    {line}" for line in smallest[change.path])
            console.print(Text(f"  {change.title}:\n{lines}"))
        console.print()
    _show_sentences(console, said, range(said.lead, len(said.sentences)))
    for line in terms(result, said):
        console.print(Text(line, "dim"), soft_wrap=not console.is_terminal)


def _show_sentences(console: Console, said: Answer, numbers: range) -> None:
    for number in numbers:
        style = "bold" if number < said.headlines else ""
        console.print(Text(said.sentences[number], style), soft_wrap=not console.is_terminal)


def _show_table(console: Console, result: Stored, grid: Grid) -> None:
    rows, notes = list(range(len(grid.rows))), [grid.note] * bool(grid.note)
    if len(rows) > MOST_ROWS and isinstance(result, Measured) and result.command == "sweep":
        rows.sort(key=lambda row: -ranking.merit(result, result.points[row]))
        if ranking.settings_matter(result):
            rows, which = rows[: MOST_ROWS // 2], "The best"
        else:
            rows, which = sorted(rows)[:: -(-len(rows) // (MOST_ROWS // 2))], "An even spread of"
        notes.append(f"{which} {len(rows)} of {words.count(len(grid.rows), 'point')}.")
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
