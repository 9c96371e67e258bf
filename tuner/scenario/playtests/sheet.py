"""Finding a log's table in its file, and reading single cells."""

import json
import math
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn

from tuner.core.errors import InputError, Mistake, Place, listed, shorten
from tuner.core.setting_types import describe, printable, read_decimal
from tuner.scenario.playtests.headings import Headings
from tuner.scenario.text import spreadsheets
from tuner.scenario.text.spreadsheets import EMPTY, HEADER_WITHIN, Reading, letters
from tuner.scenario.text.yaml_nodes import Node, read_flag

YES = ("yes", "y", "true", "x", "✓", "✔", "w", "win", "won", "winner")
NO = ("no", "n", "false", "l", "loss", "lose", "lost")
BLANK = ("", "-", "–", "—")
"""Of the ways to leave a cell empty, those that may stand for "no"."""
MARKS = {"incomplete": "as unfinished", "nowinstats": "as marked not to count"}
"""BoardGameGeek's marks on a play that is to be left out, each with the reason."""
_TERM = r"\d{1,15}(?:\.\d{1,15})?"
_SUM = re.compile(rf"[+-]?{_TERM}(?:[-+*x×]{_TERM})+")
_SUMMARY = re.compile(r"summary|totals?|stats|statistics|averages?|overview", re.IGNORECASE)


@dataclass(frozen=True)
class Cell:
    text: str
    row: int
    column: int

    @property
    def empty(self) -> bool:
        return self.text.casefold() in EMPTY

    @property
    def name(self) -> str:
        """Return the name, less the quotes that keep a spreadsheet from running it as a formula."""
        try:
            return printable(json.loads(self.text) if self.text[:1] == '"' else self.text)
        except ValueError:
            return printable(self.text)


def quoted(text: str) -> str:
    return f"“{shorten(printable(text), 40)}”"


def added_up(text: str) -> float | None:
    """Add up a score that is typed as a sum: `5+7-2`, `3*4+1`."""
    text = re.sub(r"\s", "", text).replace(",", ".").removeprefix("=")
    if not _SUM.fullmatch(text):
        return None
    terms = re.findall(r"[+-]?[^+-]+", text)
    return round(sum(math.prod(map(float, re.split("[*x×]", term))) for term in terms), 9)


@dataclass
class Sheet:
    shown: str
    header: list[str]
    rows: list[list[str]]
    top: int
    """The row of the headings."""
    name: str = ""
    has_more: bool = False
    """The file goes on past these rows."""
    layout: str = ""
    """What an export is, in words."""
    wheres: list[str] = field(default_factory=list)
    """What to call each row of an export, which has no rows of its own."""
    unusable: dict[int, str] = field(default_factory=dict)
    """Rows that start a game which is to be left out, each with the reason."""
    lowest_wins: set[int] = field(default_factory=set)
    """Rows that start a game in which the lowest score is the best."""
    left_out: list[tuple[str, str]] = field(default_factory=list)

    @property
    def is_from_an_app(self) -> bool:
        """Tell whether the log's names were picked from a list, and not typed game by game."""
        return bool(self.layout) or "player 1 name" in self.header

    def cell(self, row: int, column: int) -> Cell:
        cells = self.rows[row]
        return Cell(cells[column] if column < len(cells) else "", row, column)

    def body(self) -> list[int]:
        rows = range(self.top + 1, len(self.rows))
        return [
            row for row in rows if any(self.rows[row]) and self.rows[row] != self.rows[self.top]
        ]

    def where(self, row: int) -> str:
        return self.wheres[row] if self.wheres else f"row {row + 1}"

    def place(self, row: int | None = None, column: int | None = None) -> Place:
        where = self.shown if row is None else f"{self.shown}, {self.where(row)}"
        if column is not None and not self.wheres:
            heading = self.header[column] if column < len(self.header) else ""
            where += f", column {letters(column)}"
            where += f" ({shorten(printable(heading), 40)})" if heading else ""
        return Place(where, folder=Path(self.shown).parent)

    def refuse(self, message: str, cell: Cell | None = None) -> NoReturn:
        place = self.place(cell.row, cell.column) if cell else self.place()
        raise InputError(Mistake(message, place=place))

    def _with_point(self, cell: Cell) -> str:
        try:
            return spreadsheets.with_point(cell.text)
        except ValueError as error:
            self.refuse(str(error), cell)

    def number(self, cell: Cell, is_rate: bool = False) -> float:
        """Read a cell's number, which is NaN if it is empty."""
        word = cell.text.casefold()
        if cell.empty:
            return math.nan
        if is_rate and word in (*YES, *NO):
            return float(word in YES)
        text = re.sub(
            r"\s%|(?<=\d)(st|nd|rd|th)$", lambda m: "%" * (not m[1]), self._with_point(cell)
        )
        exact = read_decimal(text)
        # Without a plus, `3-1` may be a result or a date.
        number = added_up(text * ("+" in text)) if exact is None else float(exact)
        if number is None or abs(number) > 1e15 or (is_rate and number not in (0, 1)):
            expected = "yes or no" if is_rate else "a number"
            self.refuse(f"expected {expected}, got {describe(printable(cell.text))}.", cell)
        return number

    def setting(self, cell: Cell) -> Node:
        return read_flag(self._with_point(cell), self.place(cell.row, cell.column))


def sheets_of(found: list[Reading], shown: str, headings: Headings) -> list[Sheet]:
    """Keep the sheets that look like a log. Of the ways to cut text, only the best is kept."""
    scored = [(*_best_header(each, shown, headings), each) for each in found]
    logs = [(sheet, each) for score, sheet, each in scored if score]
    logs = [(sheet, each) for sheet, each in logs if not each.is_hidden] or logs
    if logs and not found[0].is_sheet:
        _, sheet, reading = max(scored, key=lambda entry: entry[0])
        if reading.misquoted is not None:
            raise InputError(Mistake(spreadsheets.MISQUOTED, place=sheet.place(reading.misquoted)))
        return [sheet]
    kept = [sheet for sheet, each in logs if not _is_summary(sheet, each, headings)]
    kept = kept or [sheet for sheet, _ in logs]
    for score, sheet, each in scored:
        if not any(sheet is log for log in kept) and any(map(any, each.rows)):
            for log in kept:
                reason = "as a summary" if score else "with no heading that is known"
                reason = "as hidden" if each.is_hidden else reason
                log.left_out.append((f"the sheet {quoted(each.name)}", reason))
    return kept


def several(sheets: list[Sheet]) -> str:
    return (
        f"the sheets {listed((f'`{each.name}`' for each in sheets), 'and')} each look like a log."
    )


def _is_summary(sheet: Sheet, reading: Reading, headings: Headings) -> bool:
    columns = headings.of(sheet.header)
    under = [sheet.cell(row, column).text for row in sheet.body()[:20] for column in columns]
    no_games = all(not text or headings.of([text]) for text in under)
    return reading.sums_up or bool(_SUMMARY.fullmatch(reading.name.strip())) or no_games


def _best_header(reading: Reading, shown: str, headings: Headings) -> tuple[int, Sheet]:
    """Find the row that names most, since a title may name one."""

    def score(row: list[str]) -> int:
        found = headings.of(row).values()
        results = any(h.kind in ("metric", "player", "winner", "last") for h in found)
        return len(found) * results

    best, top, header = 0, 0, list[str]()
    for number, row in enumerate(reading.rows[:HEADER_WITHIN]):
        for each in (row, *_under_another(reading, number)):
            if (points := score(each)) > best:
                best, top, header = points, number, each
    name, rows = reading.name if reading.is_sheet else "", reading.unmerged(top) if best else []
    hidden = dict.fromkeys(reading.hidden_rows, "as hidden")
    return best, Sheet(shown, header, rows, top, name, reading.has_more, unusable=hidden)


def _under_another(reading: Reading, number: int) -> list[list[str]]:
    """Join headings that take two rows, such as "Red" across "Score" and "Handicap"."""
    above, row = reading.rows[number - 1] if number else [], reading.rows[number]
    if sum(map(bool, above)) < 2 or any(read_decimal(cell) is not None for cell in row):
        return []
    joined, over = [], ""
    for column in range(max(len(above), len(row))):
        upper, lower = (cells[column] if column < len(cells) else "" for cells in (above, row))
        over = upper or over
        joined.append(f"{over} {lower}".strip() if lower else upper)
        over *= bool(lower)
    # A row of games has no blank above it that is spanned.
    spanned = any(cell and not any(above[c : c + 1]) for c, cell in enumerate(row))
    return [joined] * spanned
