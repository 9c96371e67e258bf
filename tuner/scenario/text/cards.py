"""A designer's sheet of cards: a row of headings, and under it a row for each card."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from statistics import mean, median
from typing import Any, NoReturn

from tuner.core.errors import InputError, Mistake, Place, listed, shorten, suggest
from tuner.core.game_features import ReadBeside
from tuner.core.setting_types import describe, printable, read_decimal
from tuner.core.sheets import FILE_KEY, CardSheet, Row, folded
from tuner.scenario.text import card_names, spreadsheets
from tuner.scenario.text.card_columns import NEARLY_A_NUMBER, as_typed, values_of
from tuner.scenario.text.spreadsheets import HEADER_WITHIN, SUMS, Reading, letters
from tuner.scenario.text.yaml_nodes import read_bytes

_SUBTOTAL = re.compile(r"(sub-? ?|grand )?totals?:?", re.IGNORECASE)
_NOTE = re.compile(r"^(#|\*|//)|:( |$)|[.!?]$")


def read_sheet(folder: Path, file: Path, sheet: str | None, names: str | None) -> CardSheet:
    place = Place(str(folder / file))
    data = read_bytes(folder / file, place, folder)
    try:
        found = _Reader(data, sheet, names).read()
    except ValueError as error:
        raise InputError(Mistake(str(error), place=place)) from None
    other = partial(_other, sheet, names)
    found.importers = dict.fromkeys((".csv", ".tsv", ".txt", ".xlsx"), other)
    return found


def _other(sheet: str | None, names: str | None, data: bytes, _: ReadBeside) -> dict[str, Any]:
    return _Reader(data, sheet, names).read()


def _filled(row: Sequence[str]) -> int:
    return sum(map(bool, row))


def _has_number(row: Sequence[str]) -> bool:
    return any(NEARLY_A_NUMBER.fullmatch(cell) for cell in row)


def _header(rows: list[list[str]]) -> int | None:
    """Find the first row that is as wide as those under it, starts with words, and is no title."""
    wide = [number for number, row in enumerate(rows) if _filled(row) > 1]
    for place, number in enumerate(wide[:-1][:HEADER_WITHIN]):
        row, under = rows[number], [rows[n] for n in wide[place + 1 :][:HEADER_WITHIN]]
        if _filled(row) < median(map(_filled, under)) or _has_number([*filter(None, row)][:2]):
            continue
        if not (under[1:] and _is_title(row, under[0], wide[place + 1] > number + 1)):
            return number
    return None


def _is_title(row: list[str], below: list[str], apart: bool) -> bool:
    """Tell whether the headings are rather in the row below, which may be a card of no numbers."""
    own, theirs = (sum(map(card_names.is_usual, each)) for each in (row, below))
    if _has_number(below) or own != theirs:
        return not _has_number(below) and theirs > own
    return _filled(below) > _filled(row) or (apart and not own and _filled(below) == _filled(row))


class _Reader:
    """A reader of one sheet's cards. It raises ValueError."""

    def __init__(self, data: bytes, sheet: str | None, names: str | None) -> None:
        reading, self._top = self._table(spreadsheets.readings_of(data, Place("")), sheet)
        if reading.misquoted is not None:
            raise ValueError(f"row {reading.misquoted + 1}: {spreadsheets.MISQUOTED}")
        self._title = reading.name if reading.is_sheet else ""
        self._header, self._hidden = reading.rows[self._top], reading.hidden_rows
        width = len(self._header)
        self._rows = [row + [""] * (width - len(row)) for row in reading.unmerged(self._top)]
        self._banners = {down.start for down, across in reading.merged if across[1:]}
        self._headings = {column: text for column, text in enumerate(self._header) if text}
        self._body = [
            number
            for number, row in enumerate(self._rows)
            if number > self._top and any(row) and row != self._header
        ]
        full = [row for number in self._body if _filled(row := self._rows[number]) > 1]
        self._names = card_names.column_of_names(self._headings, full, names)

    def _table(self, found: list[Reading], sheet: str | None) -> tuple[Reading, int]:
        if sheet is not None and found[0].is_sheet:
            names = [each.name for each in found]
            if not (found := [each for each in found if folded(each.name) == folded(sheet)]):
                raise ValueError(f"there is no sheet `{sheet}`. {suggest(sheet, names)}")
        tables = [(each, top) for each in found if (top := _header(each.rows)) is not None]
        tables = [table for table in tables if not table[0].is_hidden] or tables
        if not tables:
            raise ValueError(
                "expected a row of two or more headings, with a card in each row below."
            )
        if len(tables) > 1 and tables[0][0].is_sheet:
            names = [f"`{each.name}`" for each, _ in tables]
            raise ValueError(
                f"the sheets {listed(names, 'and')} each hold a table. Name one, as in "
                f'`tuner.table("cards.xlsx", sheet="{tables[0][0].name}")`.'
            )
        return max(tables, key=lambda table: sum(_filled(row) > 1 for row in table[0].rows))

    def _refuse(self, message: str, row: int, column: int) -> NoReturn:
        heading = self._headings.get(column)
        heading = f" ({shorten(printable(heading), 40)})" if heading else ""
        raise ValueError(f"row {row + 1}, column {letters(column)}{heading}: {message}")

    def read(self) -> CardSheet:
        columns = [column for column in self._headings if column != self._names]
        self._differ([(self._header[c], self._top, c) for c in columns], "heading")
        cards = [number for number in self._body if not self._is_note(number)]
        if not cards:
            raise ValueError("there is no card under the headings.")
        for number in cards:
            self._check_is_a_card(number, cards)
        names = [self._rows[number][self._names] for number in cards]
        self._differ([(name, n, self._names) for name, n in zip(names, cards, strict=True)], "card")
        values = [self._column(cards, column) for column in columns]
        headings = [as_typed(self._header[column]) for column in columns]
        sheet = CardSheet(
            (as_typed(name), Row(zip(headings, cells, strict=True)))
            for name, *cells in zip(names, *values, strict=True)
        )
        sheet.sheet_title = self._title
        sheet.heading = as_typed(self._header[self._names])
        sheet.name_column = list(self._headings).index(self._names)
        return sheet

    def _differ(self, names: list[tuple[str, int, int]], noun: str) -> None:
        seen = {FILE_KEY}
        for name, row, column in names:
            if folded(name) in seen:
                message = f"another {noun} is called {describe(name)}. Rename one"
                if noun == "card" and not card_names.is_usual(self._header[column]):
                    message += ', or give the heading of the names: `tuner.table(..., names="…")`'
                self._refuse(f"{message}.", row, column)
            seen.add(folded(name))

    def _is_note(self, number: int) -> bool:
        """Tell whether the row is a remark. One that could be a card with no figures is not."""
        if _filled(self._rows[number]) > 1:
            return False
        text, apart = "".join(self._rows[number]), not any(self._rows[number - 1])
        words = text.split()
        sentence = len(words) > 2 and words[-1].islower()
        return number in self._banners or bool(_NOTE.search(text)) or (apart and sentence)

    def _check_is_a_card(self, number: int, cards: list[int]) -> None:
        row, name = self._rows[number], self._rows[number][self._names]
        for column, cell in enumerate(row):
            if cell and column > min(self._headings) and column not in self._headings:
                self._refuse(spreadsheets.unheaded(cell), number, column)
        if number in self._hidden:
            message = "this row is hidden. Show it if the card is in the game, or else delete it."
            self._refuse(message, number, self._names)
        if _filled(row) == 1:
            message = (
                f"{describe(''.join(row))} is alone in its row. Give a card its values, or start "
                "a note with #."
            )
            self._refuse(message, number, next(c for c, cell in enumerate(row) if cell))
        if not name:
            self._refuse("this card has no name.", number, self._names)
        if _SUBTOTAL.fullmatch(name) or (SUMS.fullmatch(name) and self._sums_up(number, cards)):
            self._refuse(spreadsheets.sums(name), number, self._names)

    def _sums_up(self, number: int, cards: list[int]) -> bool:
        """Tell whether a row such as "Mean cost" sums up those above it, as "Mean Streak" does
        not."""
        if not all(SUMS.fullmatch(self._rows[n][self._names]) for n in cards if n > number):
            return False
        words = folded(self._rows[number][self._names]).rstrip(":").split("_")
        nouns = {"", "cards", "deck", "total", *map(folded, self._header)}
        above = [n for n in cards if not SUMS.fullmatch(self._rows[n][self._names])]
        agree = []
        for column in self._headings:
            own, *others = (read_decimal(self._rows[n][column]) for n in (number, *above))
            if own is not None and (known := [each for each in others if each is not None]):
                agree.append(any(abs(own - way(known)) < 0.06 for way in (sum, mean, median)))
        return "_".join(words[1:]) in nouns or (len(above) > 1 and any(agree) and all(agree))

    def _column(self, cards: list[int], column: int) -> list[Any]:
        cells = {number: self._rows[number][column] for number in cards}
        if column < self._names and folded(self._header[column]) in card_names.COUNTS:
            # CardMaker's sheets start with a count, which is left empty for a single copy.
            cells = {number: cell or "1" for number, cell in cells.items()}
        return values_of(cells, lambda message, row: self._refuse(message, row, column))
