"""Playing whole seasons, in which the players' levels rise and fall."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from statistics import fmean
from typing import Any
import numpy as np
from numpy.typing import NDArray
from tuner.commands.request import Request
from tuner.commands.season.result import Climb, Seasons, Standing
from tuner.core import contest, stats
from tuner.core.contest import Sides
from tuner.core.errors import InputError, Mistake, dotted, listed
from tuner.core.evaluate import Floats
from tuner.core.game import Columns, Counts, Played
from tuner.core.metrics import Metric
from tuner.results.types import PointResult
from tuner.runner.pool import Runner
from tuner.runner.tally import Tally
from tuner.scenario.experiment import as_shares, known_mean
from tuner.scenario.model import Season
from tuner.scenario.point import Point
from tuner.scenario.scenario import Scenario
from tuner.scenario.text.yaml_nodes import locate
from tuner.scenario.vary.axes import Combination
from tuner.scenario.vary.levels import Levels
from tuner.studies.estimates import Means, gap, interval, paired_change
from tuner.studies.levels import has_ladder, meanings, require_ladder
from tuner.studies.measuring import measure
from tuner.studies.worth import is_a_contest, require_contest
from tuner.studies.study import Study, axis_infos

MOST_MARKS = 100
TABLES_KEPT = 1500


@dataclass(frozen=True, eq=False)
class Run(Point):
    """Whole seasons, one for each number. Its metrics are means over a season's games."""

    table: Scenario
    ladder: Levels
    length: int
    start: tuple[int, ...] | None
    """Each seat's first level. None plays this point as it is, with no system."""
    tables: dict[tuple[int, ...], Point] = field(default_factory=dict)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "tables": {}}

    @property
    def games_each(self) -> int:
        return self.length

    def same_as(self, other: Point) -> bool:
        """Both of a pair hold the same match, which is all that a plain point would look at."""
        return other is self

    @property
    def marks(self) -> list[int]:
        """After how many games the levels are noted."""
        return sorted(set(np.linspace(0, self.length, MOST_MARKS + 1).round().astype(int).tolist()))

    def _numbers(self, season: int) -> range:
        """Its games. One training plays them all, so that seasons show how the trainings differ."""
        step = self.match.trainings
        before, training = divmod(season - 1, step)
        first = before * self.length * step + training + 1
        return range(first, first + self.length * step, step)

    def play(self, games: range) -> Played:
        counts: Counts = {}
        seasons = [self._numbers(season) for season in games]
        if self.start is not None:
            columns, counts["levels"] = self._climb(
                [n for each in seasons for n in each], self.start
            )
        else:
            # Seasons that follow each other are played in one batch.
            batches = seasons if seasons[0].step > 1 else [range(seasons[0][0], seasons[-1].stop)]
            played = [self.match.play(self.seed, batch).columns for batch in batches]
            columns = {name: np.concatenate([each[name] for each in played]) for name in played[0]}
        own = replace(self, metrics=tuple(m for m in self.metrics if " " not in m.name))
        by_season = {
            name: column.reshape(len(games), self.length)
            for name, column in own.with_own_metrics(columns).items()
        }
        means = {name: known_mean(values, 1) for name, values in by_season.items()}
        for win in contest.wins(self.match.outcomes):
            means[f"late {win}"] = by_season[win][:, self.length // 2 :].mean(axis=1)
        return Played(means, counts)

    def _climb(
        self, numbers: list[int], start: tuple[int, ...]
    ) -> tuple[Columns, NDArray[np.int64]]:
        rungs, seats = len(self.ladder.names), np.arange(len(start))
        columns = {metric.name: np.empty(len(numbers)) for metric in self.match.metrics}
        teams = tuple(side for side in contest.sides(self.match.outcomes) if side[1:])
        seen = np.zeros((self.length + 1, len(start), rungs), np.int64)
        for index, number in enumerate(numbers):
            if (played := index % self.length) == 0:
                levels = start
                seen[0, seats, levels] += 1
            one = self._table(levels).match.play(self.seed, range(number, number + 1)).columns
            for name, column in columns.items():
                column[index] = one[name][0]
            levels = moved(levels, rungs, {name: column[0] for name, column in one.items()}, teams)
            seen[played + 1, seats, levels] += 1
        return columns, seen[self.marks]

    def _table(self, levels: tuple[int, ...]) -> Point:
        if len(self.tables) > TABLES_KEPT:
            self.tables.clear()
        if (point := self.tables.get(levels)) is None:
            point = self.table.with_values(self.ladder.seating(levels)).base
            self.tables[levels] = point
        return point


def moved(
    levels: tuple[int, ...], rungs: int, game: dict[str, float], sides: Sides = ()
) -> tuple[int, ...]:
    """The winner goes up a level, and all who tie for last go down. With no winner, none move."""
    seats = range(1, len(levels) + 1)
    won = [game[f"win_{seat}"] == 1 for seat in seats]
    if not any(won):
        return levels
    behind = [game.get(f"rank_{seat}", -game.get(f"score_{seat}", 0)) for seat in seats]
    for side in sides:  # Partners lose together.
        together = fmean(behind[seat] for seat in side)
        behind = [together if seat in side else own for seat, own in enumerate(behind)]
    last = max(place for place, winner in zip(behind, won, strict=True) if not winner)
    return tuple(
        min(level + 1, rungs - 1) if winner else max(level - (place == last), 0)
        for level, winner, place in zip(levels, won, behind, strict=True)
    )
