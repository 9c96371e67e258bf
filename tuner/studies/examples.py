"""A typical game and a best one, for a report to replay."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from tuner.core.match_features import board_of, sheet_of
from tuner.results.types import Example
from tuner.runner.pool import Runner
from tuner.scenario.point import Point

LOOKED_AT = 500
LONGEST = 1500
"""A game with more frames would make the report heavy, and nobody would watch it."""


def examples(point: Point, wanted: Sequence[str], games: int, runner: Runner) -> list[Example]:
    """The best game shows the first of the `wanted` rates that happens at all."""
    return runner.aside(point, partial(_examples, point, wanted, games))


def _examples(point: Point, wanted: Sequence[str], games: int) -> list[Example]:
    board, sheet = board_of(point.match), sheet_of(point.match)
    if board is None:
        return []
    columns = point.play(range(1, min(games, LOOKED_AT) + 1)).columns
    table = np.nan_to_num(np.array([columns[metric.name] for metric in point.match.metrics]))
    # Typical: it has the commonest ending, and is otherwise nearest to the median.
    spread = table.std(axis=1, keepdims=True) + 1e-9
    oddness = (np.abs(table - np.median(table, axis=1, keepdims=True)) / spread).sum(axis=0)
    if point.match.outcomes:
        usual = max((columns[outcome.metric] for outcome in point.match.outcomes), key=np.sum)
        oddness += 1e6 * (1 - usual)
    chosen = {int(oddness.argmin()): "A typical game"}
    rates = {metric.name: metric for metric in point.metrics if metric.unit == "rate"}
    for name in (name for name in wanted if name in rates):
        if others := [int(n) for n in np.flatnonzero(columns[name] == 1) if n not in chosen]:
            chosen[others[0]] = f"A game in which {rates[name].phrase}"
            break
    steps = sheet.plain if sheet else []
    stories = {index: point.match.retell(point.seed, index + 1) for index in chosen}
    return [
        Example(
            title=chosen[index],
            game=index + 1,
            board=story.board or board,
            steps=steps,
            frames=story.frames,
        )
        for index, story in stories.items()
        if len(story.frames) <= LONGEST
    ]
