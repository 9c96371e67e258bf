"""What the matches of games in plain Python have in common."""

import re
from collections.abc import Collection, Iterable, Sequence
from random import Random

import numpy as np

from tuner.core.bounds import ZERO_UP, Bounds
from tuner.core.game import Columns, Cost, Match


def seed_of(seed: int, game: int, stream: int = 0) -> int:
    """Return the seed of one stream of one game. Python's generator takes any size."""
    return (stream << 128) + (seed << 64) + game


def stream(seed: int, game: int, number: int) -> Random:
    return Random(seed_of(seed, game, number))


def fork(turn: int, ending: int) -> int:
    """Return the first of a set of streams that neither the game nor any other ending uses."""
    return ((ending << 32) + turn + 1) << 16


def as_lines(view: str, most: int | None = 60) -> list[str]:
    """Split a game's picture of itself into lines, with nothing that a terminal would obey."""
    return [
        re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", line) for line in view.splitlines()[:most]
    ]


def distinct(moves: Iterable[str]) -> list[str]:
    """Number the moves that read alike: `draw`, `draw (2)`."""
    found: dict[str, None] = {}
    for said in moves:
        words, number = said, 1
        while not words or words in found:
            number += 1
            words = f"{said} ({number})".lstrip()
        found[words] = None
    return list(found)


class InterpretedMatch(Match):
    """A match that plain Python plays."""

    cost = Cost(slow=True, holds_the_gil=True)
    counted: Collection[str] = ("turns",)
    """The metrics that are taken to count up from 0, as no trial game had one below."""

    def bounds(self) -> dict[str, Bounds]:
        return dict.fromkeys(self.counted, ZERO_UP)

    def for_checking(self) -> Match:
        """Return the match as `tuner check` plays it, with quick bots and nothing trained."""
        return self

    def metrics_of(self, row: Sequence[float | None]) -> dict[str, float]:
        return {name: float(column[0]) for name, column in self.columns([row]).items()}

    def columns(self, rows: Sequence[Sequence[float | None]]) -> Columns:
        """Turn a row for each game into columns. None becomes NaN."""
        table = np.array(rows, np.float64).reshape(len(rows), len(self.metrics))
        return {metric.name: column for metric, column in zip(self.metrics, table.T, strict=True)}
