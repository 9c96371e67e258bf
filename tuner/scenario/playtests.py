"""A designer's log of real games: a row a game, with columns named for metrics and settings."""

import contextlib
import csv
import io
import json
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import NoReturn

import numpy as np

from tuner.core.errors import InputError, KeyPath, Mistake, Place, dotted, listed, shorten
from tuner.core.evaluate import Floats
from tuner.core.metrics import Metric
from tuner.core.setting_types import describe, plain_number, printable, read_decimal
from tuner.scenario.model import model_for
from tuner.scenario.scenario import Scenario
from tuner.scenario.text import spreadsheets
from tuner.scenario.text.spreadsheets import EMPTY, HEADER_WITHIN, SUMS, Reading, letters, readings
from tuner.scenario.text.yaml_nodes import Node, plain, read_flag
from tuner.scenario.vary import axes
from tuner.scenario.vary.axes import Change
from tuner.scenario.vary.paths import parse_path

MAX_GAMES = 5000
_YES_OR_NO = {"yes": 1, "y": 1, "true": 1, "no": 0, "n": 0, "false": 0}
_SETTING = re.compile(r"players|(rules|players|knobs)\..+")


@dataclass(frozen=True)
class Log:
    metrics: list[str]
    values: Floats
    """A row for each game and a column for each metric. NaN where a cell is empty."""
    rows: list[int]
    """Each game's row in the file."""
    changes: list[tuple[Change, ...]]
    ignored: list[str]
    warnings: list[str]
    text: str
    """All that was used of it, as plain CSV."""


def _folded(heading: str) -> str:
    return re.sub(r"[\s_-]+", "_", re.sub(r"\s*\.\s*", ".", heading.strip().casefold()))


def read_log(path: Path, scenario: Scenario) -> Log:
    return _Reader(path, scenario).read()


class _Reader:
    def __init__(self, path: Path, scenario: Scenario) -> None:
        self._shown, self._scenario = str(path), scenario
        metrics = scenario.base.metrics
        self._known = {_folded(m.label): m for m in metrics} | {m.name: m for m in metrics}
        self._known = {m.name.replace("_", ""): m for m in metrics} | self._known
        self._rows, self._top = self._table(readings(path, self._shown))
        self._header = self._rows[self._top]

    def _score(self, row: Sequence[str]) -> int:
        names = [_folded(cell) for cell in row]
        metrics = sum(name in self._known for name in names)
        return metrics and metrics + sum(bool(_SETTING.fullmatch(name)) for name in names)

    def _table(self, found: list[Reading]) -> tuple[list[list[str]], int]:
        """The rows, and the header: the row that names most, since a title may name one."""
        scores = [[self._score(row) for row in each.rows[:HEADER_WITHIN]] or [0] for each in found]
        best = max(range(len(found)), key=lambda index: max(scores[index]), default=None)
        if best is None or not max(scores[best]):
            names = listed(f"`{metric.name}`" for metric in self._scenario.base.metrics)
            self._refuse(f"found no row of headings that names a metric: {names}.")
        sheets = [
            f"`{f.name}`" for f, s in zip(found, scores, strict=True) if f.is_sheet and max(s)
        ]
        if len(sheets) > 1:
            self._refuse(f"the sheets {listed(sheets, 'and')} each look like a log. Keep just one.")
        if (row := found[best].misquoted) is not None:
            self._refuse(spreadsheets.MISQUOTED, self._place(row))
        return found[best].rows, scores[best].index(max(scores[best]))

    def _place(self, row: int, column: int | None = None) -> Place:
        where = f"{self._shown}, row {row + 1}"
        if column is not None:
            heading = self._header[column] if column < len(self._header) else ""
            where += f", column {letters(column)}"
            where += f" ({shorten(printable(heading), 40)})" if heading else ""
        return Place(where, folder=Path(self._shown).parent)

    def _refuse(self, message: str, place: Place | None = None) -> NoReturn:
        raise InputError(Mistake(message, place=place or Place(self._shown)))

    def _columns(self) -> tuple[dict[int, Metric], dict[int, KeyPath], list[str]]:
        metrics, settings, ignored, seen = {}, {}, [], dict[str, int]()
        for column, heading in enumerate(self._header):
            name, place = _folded(heading), self._place(self._top, column)
            if name in self._known:
                metrics[column] = self._known[name]
                name = metrics[column].name
            elif _SETTING.fullmatch(name):
                scenario = self._scenario
                settings[column] = axes.variable_path(name, place, scenario.document, scenario.game)
                if settings[column][2:] == ("skill",) and name.startswith("players"):
                    self._refuse("skill is what `calibrate` finds. Rename this column.", place)
            else:
                ignored += [printable(heading)] * bool(heading)
                continue
            if seen.setdefault(name, column) != column:
                self._refuse(f"column {letters(seen[name])} is `{name}` too. Keep one.", place)
        return metrics, settings, ignored

    def read(self) -> Log:
        metrics, settings, ignored = self._columns()
        values, numbers, changes, mistakes = [], [], [], []
        for row in range(self._top + 1, len(self._rows)):
            cells = self._rows[row] + [""] * len(self._header)
            if self._rows[row] == self._header or all(
                cells[c].casefold() in EMPTY for c in metrics
            ):
                continue
            try:
                self._check_is_a_game(row)
                values.append([self._value(cells[c], m, row, c) for c, m in metrics.items()])
                given = [c for c in settings if cells[c].casefold() not in EMPTY]
                changes.append(tuple((settings[c], self._setting(cells[c], row, c)) for c in given))
                numbers.append(row + 1)
            except InputError as error:
                mistakes += error.mistakes
        if mistakes:
            raise InputError(*mistakes)
        if not 1 <= len(values) <= MAX_GAMES:
            self._refuse(
                f"expected 1 to {MAX_GAMES:,} games under the headings, got {len(values):,}."
            )
        table, names = np.array(values), [metric.name for metric in metrics.values()]
        filled = ~np.isnan(table).all(axis=0)
        ignored += [name for name, has in zip(names, filled, strict=True) if not has]
        names, table = [n for n, has in zip(names, filled, strict=True) if has], table[:, filled]
        text = _as_csv(names, table, list(settings.values()), changes)
        return Log(names, table, numbers, changes, ignored, self._near_misses(ignored), text)

    def _check_is_a_game(self, row: int) -> None:
        for column, cell in enumerate(self._rows[row]):
            # Anywhere else, "average" or "total wipeout" is likely a note.
            first = not any(self._rows[row][:column]) and len(cell.split()) == 1
            if SUMS.fullmatch(cell) and (first or not any(map(any, self._rows[row + 1 :]))):
                self._refuse(spreadsheets.sums(cell), self._place(row, column))
            if cell and column >= len(self._header):
                self._refuse(spreadsheets.unheaded(cell), self._place(row, column))

    def _number(self, cell: str, place: Place) -> str:
        try:
            return spreadsheets.with_point(cell)
        except ValueError as error:
            self._refuse(str(error), place)

    def _value(self, cell: str, metric: Metric, row: int, column: int) -> float:
        word, place = cell.casefold(), self._place(row, column)
        if word in EMPTY:
            return math.nan
        if metric.unit == "rate" and word in _YES_OR_NO:
            return _YES_OR_NO[word]
        number = read_decimal(re.sub(r"\s%", "%", self._number(cell, place)))
        if number is None or abs(number) > 1e15 or (metric.unit == "rate" and number not in (0, 1)):
            expected = "yes or no" if metric.unit == "rate" else "a number"
            self._refuse(f"expected {expected}, got {describe(printable(cell))}.", place)
        return float(number)

    def _setting(self, cell: str, row: int, column: int) -> Node:
        place = self._place(row, column)
        return read_flag(self._number(cell, place), place)

    def _near_misses(self, ignored: list[str]) -> list[str]:
        names, found = [metric.name for metric in self._scenario.base.metrics], list[str]()
        for heading in (heading for heading in ignored if heading not in names):
            near = get_close_matches(_folded(heading), names, 1, 0.8)
            # `robot.hp` is a setting, however like the metric `robot_hp` it looks.
            with contextlib.suppress(InputError):
                path = f"rules.{_folded(heading)}"
                near = [dotted(parse_path(path, model_for(self._scenario.game), Place("")))]
            found += (f"The column `{heading}` is ignored. Did you mean `{name}`?" for name in near)
        return found


def _as_csv(
    names: list[str], table: Floats, paths: list[KeyPath], changes: list[tuple[Change, ...]]
) -> str:
    def cell(node: Node | None) -> str:
        # Quotes also keep a spreadsheet from running text as a formula.
        if node is None or (isinstance(node, str) and read_decimal(node) is not None):
            return _exact(node or "")
        return json.dumps(plain(node), ensure_ascii=False)

    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow([*names, *map(dotted, paths)])
    for values, own in zip(table.tolist(), changes, strict=True):
        numbers = ["" if math.isnan(v) else _exact(str(plain_number(v))) for v in values]
        writer.writerow([*numbers, *(cell(dict(own).get(path)) for path in paths)])
    return text.getvalue()


def _exact(text: str) -> str:
    """Written so that reading it again is not ambiguous."""
    return re.sub(r"^(-?\d+\.\d{3})$", r"\g<1>0", text)
