"""`games.csv`: a row for each game.

Any game can be played again from its number, so the rows are made afresh and never held in memory.
"""

import csv
import io
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TextIO

from tuner.core.game import Played
from tuner.core.setting_types import plain_number
from tuner.results.folder import replacing
from tuner.results.tables import csv_cell, flat
from tuner.results.types import Measured
from tuner.runner.pool import Job, Runner
from tuner.runner.tally import LARGEST_BLOCK
from tuner.scenario.point import Point


class _Rows:
    def __init__(self, file: TextIO, params: dict[str, Any], names: list[str]) -> None:
        self._file, self._names = file, names
        self._params = [csv_cell(value) for value in flat(params).values()]

    def __getstate__(self) -> dict[str, Any]:
        """A worker only reduces, and cannot be sent a file."""
        return {**vars(self), "_file": None}

    def reduce(self, played: Sequence[Played], games: range) -> str:
        columns, blank = played[0].columns, [""] * len(games)
        cells = [
            ["" if math.isnan(v) else plain_number(v) for v in columns[name].tolist()]
            if name in columns
            else blank
            for name in self._names
        ]
        text = io.StringIO()
        csv.writer(text).writerows([*self._params, *row] for row in zip(games, *cells, strict=True))
        return text.getvalue()

    def add(self, part: str) -> None:
        self._file.write(part)


def write_games(path: Path, result: Measured, points: Sequence[Point], runner: Runner) -> None:
    names = list({metric.name: None for point in points for metric in point.metrics})
    runner.progress.expect(sum(each.games for each in result.points))
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerow([*result.points[0].params, "game", *names])
        for each, point in zip(result.points, points, strict=True):
            rows = _Rows(file, each.params, names)
            runner.run([Job([point], range(1, each.games + 1), LARGEST_BLOCK, rows)])
