"""What the matches of games in plain Python have in common."""

import re
from collections.abc import Callable, Sequence
from random import Random

import numpy as np

from tuner.core.errors import Mistake
from tuner.core.game import Columns, Story
from tuner.core.metrics import Metric
from tuner.core.views import Board
from tuner.engine.unrefereed import Unrefereed


def seed_of(seed: int, game: int, stream: int = 0) -> int:
    """One for each stream of each game. Python's generator takes a seed of any size."""
    return (stream << 128) + (seed << 64) + game


def stream(seed: int, game: int, number: int) -> Random:
    return Random(seed_of(seed, game, number))


def fork(turn: int, ending: int) -> int:
    """The first of a set of streams that neither the game nor any other ending uses."""
    return ((ending << 32) + turn + 1) << 16


def as_lines(view: str) -> list[str]:
    """A game's own picture of itself, with its spacing but nothing that a terminal would obey."""
    return [
        re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", line) for line in view.splitlines()[:60]
    ]


class InterpretedMatch(Unrefereed):
    metrics: Sequence[Metric]
    warnings: Sequence[Mistake] = ()

    def warm_up(self, compiling: Callable[[], None]) -> None:
        return

    def board(self) -> Board | None:
        return None

    def faults(self, story: Story) -> list[str]:
        return []

    def columns(self, rows: Sequence[Sequence[float | None]]) -> Columns:
        """From a row for each game. None becomes NaN."""
        table = np.array(rows, np.float64).reshape(len(rows), len(self.metrics))
        return {metric.name: column for metric, column in zip(self.metrics, table.T, strict=True)}
