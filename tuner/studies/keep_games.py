"""A row for each game, for `games.csv` and `Result.games`.

Any game can be played again from its number, so the rows are made only when asked for.
"""

import csv
import io
import math
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

import numpy as np

from tuner.core.evaluate import Floats
from tuner.core.files import replacing, sheet_encoding
from tuner.core.game import Played
from tuner.core.setting_types import plain_number
from tuner.results.tables import csv_cell, flat
from tuner.results.types import Measured
from tuner.runner.pool import Collector, Job, Runner
from tuner.runner.tally import LARGEST_BLOCK
from tuner.scenario.point import Point

if TYPE_CHECKING:
    import pandas as pd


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


class _Columns:
    def __init__(self, names: list[str]) -> None:
        self._names, self.parts = names, list[Floats]()

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "parts": []}

    def reduce(self, played: Sequence[Played], games: range) -> Floats:
        missing = np.full(len(games), np.nan)
        return np.array([played[0].columns.get(name, missing) for name in self._names]).T

    def add(self, part: Floats) -> None:
        self.parts.append(part)


@dataclass(frozen=True)
class KeptGames:
    result: Measured
    points: Sequence[Point]
    runner: Callable[[], AbstractContextManager[Runner]]

    @property
    def _names(self) -> list[str]:
        return list({metric.name: None for point in self.points for metric in point.metrics})

    def _play(self, collectors: Sequence[Collector[Any]]) -> None:
        with self.runner() as runner:
            runner.progress.expect(sum(each.games for each in self.result.points))
            for each, point, rows in zip(self.result.points, self.points, collectors, strict=True):
                runner.run([Job([point], range(1, each.games + 1), LARGEST_BLOCK, rows)])

    def write(self, path: Path) -> None:
        points, names = self.result.points, self._names
        encoding = sheet_encoding(f"{[each.params for each in points]} {names}")
        with replacing(path) as draft, draft.open("w", encoding=encoding, newline="") as file:
            csv.writer(file).writerow([*points[0].params, "game", *names])
            self._play([_Rows(file, each.params, names) for each in points])

    def frame(self) -> "pd.DataFrame":
        import pandas as pd

        names = self._names
        self._play(kept := [_Columns(names) for _ in self.points])
        frames = [
            pd.DataFrame(
                flat(each.params)
                | {"game": np.arange(1, each.games + 1)}
                | dict(zip(names, np.concatenate(rows.parts).T, strict=True))
            )
            for each, rows in zip(self.result.points, kept, strict=True)
        ]
        return pd.concat(frames, ignore_index=True)
