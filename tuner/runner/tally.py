"""Running sums of a fixed size, identical however the games were split among tasks.

A float sum depends on its order. So games are summed in fixed blocks, and blocks in sequence.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tuner.core import stats
from tuner.core.evaluate import Floats
from tuner.core.game import Columns, Counts, Played
from tuner.core.stats import Estimate
from tuner.runner.spread import Spread

GROUPS = 200
"""Blocks are dealt round this many groups, which the bootstrap resamples."""
LARGEST_BLOCK = 100
KNOWN, TOTAL, SQUARES, CUBES, SCATTER, ABOVE, BELOW = range(7)
"""`SCATTER` is the squares about a first guess at the mean, for values that are far from zero."""
_EACH = BELOW + 1
"""From here on, a count and a total for each training."""
FAR = 1e4
"""Beyond this, rounding in the plain squares could hide how a value varies."""


def block_size(games: int) -> int:
    """Small enough that every group gets a block."""
    return max(1, min(LARGEST_BLOCK, games // GROUPS))


class Sums:
    """For each name: how many values are known, their first three powers, and their signs."""

    def __init__(
        self,
        names: Sequence[str],
        block: int,
        grouped: Collection[str] = (),
        signs: bool = False,
        spread: Collection[str] = (),
        trainings: int = 1,
    ) -> None:
        """`spread` names the columns whose distribution is kept too.

        With several `trainings`, which take turns game by game, each also has sums of its own.
        """
        self._trainings = trainings
        self._spread = list(spread)
        self.spreads: dict[tuple[str, int], Spread] = {}
        """By name and row. A point that stands for several may give a row for each."""
        self.names, self.block = list(names), block
        self.grouped = [name for name in names if name in grouped]
        self.blocks = 0
        width = _EACH + 2 * trainings if trainings > 1 else BELOW + 1 if signs else ABOVE
        self._totals = np.zeros((len(names), width))
        self._guesses = np.full(len(names), np.nan)
        self._groups = np.zeros((GROUPS, len(self.grouped), 2))

    def __getitem__(self, name: str) -> Floats:
        return np.asarray(self._totals[self.names.index(name)])

    def variance(self, name: str) -> float | None:
        """None where the plain sums tell it well enough."""
        (known, total), guess = self[name][:SQUARES], self._guesses[self.names.index(name)]
        if not known or abs(total / known) < FAR:
            return None
        return max(float(self[name][SCATTER] / known - (total / known - guess) ** 2), 0.0)

    def by_training(self, name: str) -> Floats:
        """Each training's mean, or NaN if it has no value. Empty where there is only one."""
        known, total = self[name][_EACH:].reshape(-1, 2).T
        return np.asarray(total / np.where(known, known, np.nan))

    def with_trainings(self, name: str, found: Estimate) -> Estimate:
        """From a range that holds the luck of the games, to one that holds the trainings' too."""
        return stats.with_trainings(found, self.by_training(name)) if self._trainings > 1 else found

    def groups(self, name: str) -> Floats:
        """Each group's count and total."""
        return self._groups[: self.blocks, self.grouped.index(name)]

    def by_block(self, columns: Columns, games: int, first: int = 1) -> Floats:
        blocks = -(-games // self.block)
        values: Floats = np.zeros((len(self.names), blocks * self.block))
        for row, name in zip(values, self.names, strict=True):
            row[:games] = columns[name]
        sums = np.empty((self._totals.shape[1], len(self.names), blocks))
        sums[KNOWN] = self.block
        sums[KNOWN, :, -1] -= blocks * self.block - games
        values = values.reshape(len(self.names), blocks, self.block)
        if (missing := np.isnan(values)).any():
            sums[KNOWN] -= missing.sum(axis=2)
            values[missing] = 0
        sums[TOTAL] = values.sum(axis=2)
        power = values * values
        sums[SQUARES] = power.sum(axis=2)
        means = sums[TOTAL] / np.maximum(sums[KNOWN], 1)
        sums[SCATTER] = sums[SQUARES] - means * sums[TOTAL]
        if (far := np.abs(means) > FAR / 10).any():
            sums[SCATTER][far] = np.square((values[far] - means[far, None]) * ~missing[far]).sum(
                axis=1
            )
        power *= values
        sums[CUBES] = power.sum(axis=2)
        if len(sums) > ABOVE:
            sums[ABOVE], sums[BELOW] = (values > 0).sum(axis=2), (values < 0).sum(axis=2)
        if self._trainings > 1:
            places = np.arange(blocks * self.block).reshape(blocks, self.block)
            for training in range(self._trainings):
                own = ((places + first - 1) % self._trainings == training) & (places < games)
                sums[_EACH + 2 * training] = (own & ~missing).sum(axis=2)
                sums[_EACH + 2 * training + 1] = (own * values).sum(axis=2)
        return sums.T

    def spread_of(self, columns: Columns, games: range) -> dict[tuple[str, int], Spread]:
        found = {}
        for name in (name for name in self._spread if name in columns):
            # A metric's own spread is only drawn. Any other column is a quantile's.
            groups = 1 if name in self.names else GROUPS
            group = (np.arange(games.start, games.stop) - 1) // self.block % groups
            for row, values in enumerate(np.atleast_2d(columns[name])):
                found[name, row] = Spread.of(values, group, groups)
        return found

    def add_spreads(self, spreads: dict[tuple[str, int], Spread]) -> None:
        for key, spread in spreads.items():
            self.spreads[key] = self.spreads[key] + spread if key in self.spreads else spread

    def add(self, blocks: Floats) -> None:
        known, blocks = blocks[:, :, KNOWN], blocks.copy()
        means, first = blocks[:, :, TOTAL] / np.maximum(known, 1), (known > 0).argmax(axis=0)
        unset = np.isnan(self._guesses) & known.any(axis=0)
        self._guesses[unset] = means[first, np.arange(len(first))][unset]
        blocks[:, :, SCATTER] += known * (means - np.nan_to_num(self._guesses)) ** 2
        # Unlike sum, cumsum and add.at promise to go in order.
        self._totals = np.concatenate([self._totals[None], blocks]).cumsum(axis=0)[-1].copy()
        if self.grouped:
            rows = [self.names.index(name) for name in self.grouped]
            turns = (self.blocks + np.arange(len(blocks))) % GROUPS
            np.add.at(self._groups, turns, blocks[:, rows, :SQUARES])
        self.blocks += len(blocks)

    def state(self) -> Floats:
        return np.concatenate(
            [[self.blocks], self._guesses, self._totals.ravel(), self._groups.ravel()]
        )

    def restore(self, state: Floats) -> None:
        ends = np.cumsum([self._guesses.size, self._totals.size])
        self._guesses, totals, groups = np.split(state[1:].copy(), ends)
        self.blocks = int(state[0])
        self._totals = totals.reshape(self._totals.shape)
        self._groups = groups.reshape(self._groups.shape)


@dataclass(frozen=True)
class _Part:
    games: int
    sums: list[Floats]
    differences: list[Floats]
    counts: list[Counts]
    spreads: list[dict[tuple[str, int], Spread]]


class Tally:
    """A collector for points played on the same games, each also minus the first, game by game."""

    def __init__(
        self,
        names: Sequence[Sequence[str]],
        block: int,
        grouped: Collection[str],
        spread: Collection[str] = (),
        trainings: int = 1,
    ) -> None:
        self.games = 0
        self.sums = [Sums(own, block, grouped, False, spread, trainings) for own in names]
        self.differences = [
            Sums([name for name in names[0] if name in own], block, (), True, (), trainings)
            for own in names[1:]
        ]
        self.counts: list[Counts] = [{} for _ in names]

    def reduce(self, played: Sequence[Played], games: range) -> _Part:
        first, count = played[0].columns, len(games)
        return _Part(
            count,
            [
                sums.by_block(p.columns, count, games.start)
                for sums, p in zip(self.sums, played, strict=True)
            ],
            [
                sums.by_block(
                    {name: p.columns[name] - first[name] for name in sums.names}, count, games.start
                )
                for sums, p in zip(self.differences, played[1:], strict=True)
            ],
            [each.counts for each in played],
            [sums.spread_of(p.columns, games) for sums, p in zip(self.sums, played, strict=True)],
        )

    def add(self, part: _Part) -> None:
        self.games += part.games
        every = zip([*self.sums, *self.differences], [*part.sums, *part.differences], strict=True)
        for sums, blocks in every:
            sums.add(blocks)
        for sums, spreads in zip(self.sums, part.spreads, strict=True):
            sums.add_spreads(spreads)
        for totals, counts in zip(self.counts, part.counts, strict=True):
            for name, count in counts.items():
                totals[name] = totals.get(name, 0) + count

    def state(self) -> dict[str, NDArray[Any]]:
        every = enumerate([*self.sums, *self.differences])
        counts = {f"counts {i} {k}": v for i, own in enumerate(self.counts) for k, v in own.items()}
        return {
            "games": np.array(self.games),
            **{f"sums {i}": s.state() for i, s in every},
            **counts,
            **{
                f"spread {i} {row} {name.encode().hex()}": spread.state()
                for i, sums in enumerate(self.sums)
                for (name, row), spread in sums.spreads.items()
            },
        }

    def restore(self, state: dict[str, NDArray[Any]]) -> None:
        self.games = int(state["games"])
        for index, sums in enumerate([*self.sums, *self.differences]):
            sums.restore(state[f"sums {index}"])
        for key in (key for key in state if key.startswith("counts ")):
            _, place, name = key.split(" ", 2)
            self.counts[int(place)][name] = state[key]
        for key in (key for key in state if key.startswith("spread ")):
            _, place, row, name = key.split()
            spreads = self.sums[int(place)].spreads
            spreads[bytes.fromhex(name).decode(), int(row)] = Spread.restored(state[key])
