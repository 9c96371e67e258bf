"""Playing whole seasons, in which the players' levels rise and fall."""

from dataclasses import dataclass, field
from statistics import fmean
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tuner.core import contest
from tuner.core.contest import Sides
from tuner.core.game import Columns, Counts, Played
from tuner.core.training import trainings_of
from tuner.scenario.experiment import Batch, known_mean
from tuner.scenario.point import Point
from tuner.scenario.scenario import Scenario
from tuner.scenario.vary.levels import Levels

MOST_MARKS = 100
TABLES_KEPT = 1500


@dataclass(frozen=True, eq=False)
class WholeSeason:
    """Observes a season for each game number. Its metrics are means over the season's games."""

    table: Scenario
    ladder: Levels
    length: int
    start: tuple[int, ...] | None
    """Each seat's first level. None plays the experiment's point as it is, with no system."""
    tables: dict[tuple[int, ...], Point] = field(default_factory=dict)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "tables": {}}

    @property
    def marks(self) -> list[int]:
        """After how many games the levels are noted."""
        return sorted(set(np.linspace(0, self.length, MOST_MARKS + 1).round().astype(int).tolist()))

    def _numbers(self, season: int, step: int) -> range:
        """Number a season's games. One of `step` trainings plays them all, as one table would."""
        before, training = divmod(season - 1, step)
        first = before * self.length * step + training + 1
        return range(first, first + self.length * step, step)

    def __call__(self, batch: Batch) -> Played:
        (point,), games = batch.experiment.parts, batch.games
        counts: Counts = {}
        seasons = [self._numbers(season, trainings_of(point.match)) for season in games]
        if self.start is not None:
            columns, counts["levels"] = self._climb(
                point, [n for each in seasons for n in each], self.start
            )
        else:
            # Seasons that follow each other are played in one batch.
            batches = seasons if seasons[0].step > 1 else [range(seasons[0][0], seasons[-1].stop)]
            played = [point.match.play(point.seed, each).columns for each in batches]
            columns = {name: np.concatenate([each[name] for each in played]) for name in played[0]}
        by_season = {
            name: column.reshape(len(games), self.length)
            for name, column in point.with_own_metrics(columns).items()
        }
        means = {name: known_mean(values, 1) for name, values in by_season.items()}
        for win in contest.wins(point.match.outcomes):
            means[f"late {win}"] = by_season[win][:, self.length // 2 :].mean(axis=1)
        return Played(means, counts)

    def _climb(
        self, point: Point, numbers: list[int], start: tuple[int, ...]
    ) -> tuple[Columns, NDArray[np.int64]]:
        rungs, seats = len(self.ladder.names), np.arange(len(start))
        columns = {metric.name: np.empty(len(numbers)) for metric in point.match.metrics}
        teams = tuple(side for side in contest.sides(point.match.outcomes) if side[1:])
        seen = np.zeros((self.length + 1, len(start), rungs), np.int64)
        for index, number in enumerate(numbers):
            if (played := index % self.length) == 0:
                levels = start
                seen[0, seats, levels] += 1
            one = self._table(levels).match.play(point.seed, range(number, number + 1)).columns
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
