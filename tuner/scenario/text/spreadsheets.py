"""A spreadsheet, however it was saved, as rows of text."""

import contextlib
import csv
import datetime
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from tuner.core.errors import InputError, Mistake, Place
from tuner.core.setting_types import describe, read_decimal
from tuner.scenario.text.yaml_nodes import decode

MAX_UNPACKED = 50_000_000
MAX_ROWS, MAX_COLUMNS = 100_000, 500
UNCOMPUTED = "=formula"
"""Stands for a formula that was saved without its value."""
HEADER_WITHIN = 50
EMPTY = ("", "-", "–", "—", "?", "n/a", "na")
SUMS = re.compile(r"(grand )?(totals?|sum|averages?|avg\.?|mean|median)\b.*", re.IGNORECASE)
MISQUOTED = "a quote here is not closed at the end of its cell. Close it, or remove it."
_FULL_WIDTH = {code + 0xFEE0: code for code in b"0123456789+-.,%"}
_LINE = re.compile(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n")
_SUMS_UP = re.compile(r"\b(SUM|AVERAGE|COUNT|MEDIAN|MIN|MAX|STDEV)[\w.]*\([^()]*!", re.IGNORECASE)


@dataclass(frozen=True)
class Reading:
    """One way to read the file: a sheet of a workbook, or text cut at one separator."""

    name: str
    rows: list[list[str]]
    has_more: bool = False
    """The file goes on past the rows that were asked for."""
    is_sheet: bool = False
    misquoted: int | None = None
    """The first row, from 0, whose quotes do not pair up. It may have swallowed others."""
    merged: tuple[tuple[range, range], ...] = ()
    """The rows and columns of each merged block. Only its first cell has the text."""
    hidden_rows: frozenset[int] = frozenset()
    """The rows that somebody hid. A filter or a folded group only changes the view."""
    is_hidden: bool = False
    sums_up: bool = False
    """It has formulas that total or average another sheet."""

    def unmerged(self, top: int) -> list[list[str]]:
        """Spread each merged cell under row `top` over its rows, and a number over its columns
        too."""
        rows = [list(row) for row in self.rows]
        for down, across in self.merged:
            inside = top < down.start < len(rows)
            text = "".join(rows[down.start][across.start :][:1]) if inside else ""
            columns = across if read_decimal(text) is not None else across[:1]
            for row in rows[down.start : down.stop] if text else ():
                row += [""] * (columns.stop - len(row))
                row[columns.start : columns.stop] = [text] * len(columns)
        return rows


def readings_of(data: bytes, place: Place, most: int = MAX_ROWS) -> list[Reading]:
    """Read a file in each possible way, as far as row `most`. A date becomes text: 2024-03-01."""
    if data.startswith(b"PK"):
        return _sheets(data, place, most)
    if data.startswith(b"\xd0\xcf"):
        raise _refusal("this is an old or locked Excel file. Save it as .xlsx or CSV.", place)
    text = decode(data)
    # Semicolons go first: a single column of decimal commas fits either.
    return [_cut(text, separator, place, most) for separator in ";\t,"]


def first_rows(rows: Iterable[list[str]], most: int, place: Place) -> tuple[list[list[str]], bool]:
    """Return up to `most` rows, and whether a filled one follows. None past that one is parsed."""
    rest = iter(rows)
    found = [row[:MAX_COLUMNS] for row in islice(rest, min(most, MAX_ROWS))]
    has_more = any(map(any, rest))
    if has_more and most >= MAX_ROWS:
        raise _refusal(f"a table has at most {MAX_ROWS:,} rows.", place)
    return found, has_more


def letters(column: int) -> str:
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def with_point(cell: str) -> str:
    """Turn a number's decimal comma into a point. Raises ValueError."""
    if cell == UNCOMPUTED:
        raise ValueError("this formula was saved without its value. Open the file and save it.")
    cell = cell.translate(_FULL_WIDTH)
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}[.,]\d{3}", cell):
        whole, decimal = re.sub("[.,]", "", cell), f"{cell.replace(',', '.')}0"
        raise ValueError(f"`{cell}` could mean two things. Write `{whole}` or `{decimal}`.")
    return cell.replace(",", ".") if re.fullmatch(r"[+-]?\d*,\d+ ?%?", cell) else cell


def sums(cell: str) -> str:
    return f"{describe(cell)} looks like a row of sums. Remove it, or reword it."


def unheaded(cell: str) -> str:
    return (
        f"{describe(cell)} has no heading, so the row may have slipped. "
        "Give the column one, or put quotes round a cell that holds a comma."
    )


def _refusal(message: str, place: Place) -> InputError:
    return InputError(Mistake(message, place=place))


def _cut(text: str, separator: str, place: Place, most: int) -> Reading:
    def read(strict: bool) -> Iterator[list[str]]:
        lines = (line[0] for line in _LINE.finditer(text))
        return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)

    try:
        rows, has_more = first_rows(([*map(_tidy, row)] for row in read(False)), most, place)
    except csv.Error as error:
        raise _refusal(f"this is not CSV: {error}.", place) from None
    sound = 0
    with contextlib.suppress(csv.Error):
        for _ in islice(read(True), len(rows)):
            sound += 1
    return Reading(separator, rows, has_more, misquoted=sound if sound < len(rows) else None)


def _tidy(cell: Any) -> str:
    if isinstance(cell, float):
        # An exponent keeps 1.125 from being taken for 1,125.
        return (
            str(int(cell)) if cell.is_integer() else re.sub(r"^(-?\d+\.\d{3})$", r"\1e0", str(cell))
        )
    if isinstance(cell, datetime.datetime):
        return cell.isoformat(" ", "minutes").removesuffix(" 00:00")
    text = "" if cell is None else unicodedata.normalize("NFC", str(cell))
    return text.replace("\u2212", "-").strip()


def _sheets(data: bytes, place: Place, most: int) -> list[Reading]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(each.file_size for each in archive.infolist()) > MAX_UNPACKED:
                raise _refusal(f"a workbook unpacks to at most {MAX_UNPACKED:,} bytes.", place)
        with warnings.catch_warnings(action="ignore"):
            return list(_workbook(data, place, most))
    except InputError:
        raise
    except Exception:
        # openpyxl names no errors of its own for a damaged file.
        raise _refusal("cannot read this as a workbook. Save it as .xlsx or CSV.", place) from None


def _workbook(data: bytes, place: Place, most: int) -> Iterator[Reading]:
    import openpyxl

    values, formulas = (
        openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=computed)
        for computed in (True, False)
    )
    for sheet in values.worksheets:
        yield _sheet(sheet, formulas[sheet.title], place, most)


def _sheet(values: Any, formulas: Any, place: Place, most: int) -> Reading:
    sums_up = False

    def read() -> Iterator[list[str]]:
        nonlocal sums_up
        for each in (values, formulas):
            # Some programs write a size that is too small.
            each.reset_dimensions()
        for cells, written in zip(values.iter_rows(), formulas.iter_rows(), strict=True):
            sums_up |= any(f.data_type == "f" and _SUMS_UP.search(str(f.value)) for f in written)
            pairs = zip(cells[:MAX_COLUMNS], written, strict=False)
            yield [UNCOMPUTED if _uncomputed(c, f) else _tidy(c.value) for c, f in pairs]

    rows, has_more = first_rows(read(), most, place)
    # openpyxl lists merged and hidden cells only if it loads every cell, of perhaps billions.
    with values._get_source() as source:
        xml = source.read().decode(errors="replace")
    return Reading(
        values.title,
        rows,
        has_more,
        is_sheet=True,
        merged=tuple(_merged(xml)),
        hidden_rows=frozenset(_hidden_rows(xml)),
        is_hidden=values.sheet_state != "visible",
        sums_up=sums_up,
    )


def _merged(xml: str) -> Iterator[tuple[range, range]]:
    from openpyxl.utils import range_boundaries

    for block in re.findall(r"mergeCell ref=.([A-Z]+\d+:[A-Z]+\d+)", xml):
        left, top, right, bottom = (edge or 1 for edge in range_boundaries(block))
        yield range(top - 1, bottom), range(left - 1, min(right, MAX_COLUMNS))


def _hidden_rows(xml: str) -> Iterator[int]:
    if re.search(r"<(\w+:)?filterColumn ", xml):
        return
    for tag in re.findall(r"<(?:\w+:)?row ([^<>]*hidden=.(?:1|true)[^<>]*)>", xml):
        if (row := re.search(r"\br=.(\d+)", tag)) and not re.search(r"outlineLevel=.[1-9]", tag):
            yield int(row[1]) - 1


def _uncomputed(cell: Any, written: Any) -> bool:
    return bool(cell.value is None and cell.data_type == "n" and written.data_type == "f")
