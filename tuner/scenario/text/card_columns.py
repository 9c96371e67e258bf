"""What a column of a card sheet holds: numbers, yes and no, or text."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NoReturn

from tuner.core.setting_types import describe, plain_number, printable, read_decimal
from tuner.scenario.text import spreadsheets
from tuner.scenario.text.spreadsheets import EMPTY

Refuse = Callable[[str, int], NoReturn]
"""Raises an error with a message, at a row of the column."""

FEW_GAPS = 1 / 3
"""With no more gaps than this, a column is meant to be filled in."""
NEARLY_A_NUMBER = re.compile(r"[-+($€£\s]*\d[\d\s.,'\u2019]*[)$€£\s-]*")
_FLAGS = {"yes": True, "true": True, "no": False, "false": False}
_DASHES = ("-", "–", "—")
_GAPS = (*EMPTY, "??", "???", "tbd", "tba", "todo", "nan", "null")
_SPREADSHEET_ERROR = re.compile(r"#(REF!|DIV/0!|VALUE!|NAME\?|NUM!|NULL!|N/A)")
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = re.compile(
    rf"\d{{1,4}}([-/.])\d\d?\1\d+\b.*|\d\d?:\d\d.*|\d\d?[-. ]+{_MONTH}\b.*|{_MONTH}[-. ]+\d+",
    re.IGNORECASE,
)
_MISTYPED = re.compile(
    r"[-+]?[\d.,OolI]+|(?i:zero|one|two|three|four|five|six|seven|eight|nine|ten|-?inf)"
)
_NOTATION = re.compile(r"\d*[dD]\d+([-+]\d+)?|.*[X*].*|\d+(\+|[A-HJ-NP-Z]+|[-–/]\d+)")
"""What designers write among numbers on purpose: 2d6, X+1, 3+, 2W, 1-3."""


def as_typed(cell: str) -> str:
    """Return the cell without the mark that keeps a spreadsheet from running it."""
    return re.sub(r"^'(?=[-+=@])", "", cell)


def values_of(cells: Mapping[int, str], refuse: Refuse) -> list[Any]:
    """Read the value of each cell, by its row. At least half of them decide the column's kind."""
    filled = {row: cell for row, cell in cells.items() if cell.casefold() not in _GAPS}
    flags = {row: _FLAGS[c.casefold()] for row, c in filled.items() if c.casefold() in _FLAGS}
    numbers = {r: n for r, c in filled.items() if (n := _number(c, r, refuse)) is not None}
    slips = [row for row, cell in filled.items() if row not in numbers and _is_a_slip(cell)]
    if flags and 2 * len(flags) >= len(filled):
        for row in (row for row in filled if row not in flags):
            refuse(f"expected yes or no, got {_said(cells[row])}.", row)
        # Where nobody writes "no", an empty cell is the way to say it.
        if False in flags.values():
            _check_gaps(cells, "yes or no", refuse)
        return [flags.get(row, False) for row in cells]
    if not numbers or 2 * (len(numbers) + len(slips)) < len(filled):
        return [as_typed(cell) for cell in cells.values()]
    for row in (row for row in filled if row not in numbers):
        cell = cells[row]
        if _DATE.fullmatch(cell):
            cause = "A spreadsheet may have made it from something like 1/2"
            refuse(f"expected a number, got the date or time {_said(cell)}. {cause}.", row)
        if (
            row in flags
            or row in slips
            or (re.search(r"\d", cell) and not _NOTATION.fullmatch(cell))
        ):
            refuse(f"expected a number, got {_said(cell)}.", row)
    _check_gaps(cells, "its number, or 0", refuse)
    return [numbers.get(row, as_typed(filled[row]) if row in filled else 0) for row in cells]


def _said(cell: str) -> str:
    return describe(printable(cell))


def _is_a_slip(cell: str) -> bool:
    return bool(_DATE.fullmatch(cell) or _MISTYPED.fullmatch(cell))


def _check_gaps(cells: Mapping[int, str], wanted: str, refuse: Refuse) -> None:
    """Refuse a gap in a column that is otherwise filled in. A dash is a way to write 0."""
    gaps = [row for row, c in cells.items() if c.casefold() in _GAPS and c not in _DASHES]
    if gaps and len(gaps) <= FEW_GAPS * len(cells):
        has = _said(cells[gaps[0]]) if cells[gaps[0]] else "nothing"
        refuse(f"this card has {has} here, and most have a value. Write {wanted}.", gaps[0])


def _number(cell: str, row: int, refuse: Refuse) -> float | None:
    try:
        plain = spreadsheets.with_point(cell)
    except ValueError as error:
        refuse(str(error), row)
    if (number := read_decimal(re.sub(r"\s%", "%", plain))) is not None:
        return plain_number(number)
    mangled = NEARLY_A_NUMBER.fullmatch(cell) and ", " not in cell and not _DATE.fullmatch(cell)
    if mangled or _SPREADSHEET_ERROR.fullmatch(cell):
        refuse(f"expected a plain number, got {_said(cell)}.", row)
    return None
