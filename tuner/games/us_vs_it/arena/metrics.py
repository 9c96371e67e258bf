"""What is measured in each arena game, in the words that reports use."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tuner.core import contest
from tuner.core.game import Columns
from tuner.core.metrics import Metric, Outcome
from tuner.games.us_vs_it.arena.state import FIRST_SEAT, HIT_POINTS, TURNS

_OWN = (
    Metric(
        "first_mover_wins",
        "First mover wins",
        "the robot that moves first wins",
        "rate",
        "The winner is the robot that drew the first turn.",
    ),
    Metric(
        "winner_hp",
        "Winner's hit points",
        "the winner's remaining health",
        "number",
        "At the end, in the games that have a winner.",
    ),
    Metric("robots_alive", "Robots alive", "the number of robots alive", "number", "At the end."),
)


def metrics(names: Sequence[str]) -> list[Metric]:
    common = contest.metrics(
        names,
        win="is the last standing",
        draw="The last robots die together.",
        timeout="More than one robot is standing at the turn limit.",
    )
    return [*common, *_OWN]


def outcomes(robots: int) -> list[Outcome]:
    return contest.outcomes(
        robots,
        draw="The last blast takes the winner too: try a weaker explosion.",
        timeout="The robots seldom meet: try a smaller board, or a `rotate nearest` step.",
    )


def columns_of(results: NDArray[np.float64]) -> Columns:
    hit_points = results[HIT_POINTS:]
    alive = (hit_points > 0).sum(axis=0)
    winner = np.where(alive == 1, hit_points.argmax(axis=0), -1)
    columns = {
        **{f"win_{seat + 1}": winner == seat for seat in range(len(hit_points))},
        "draw": alive == 0,
        "timeout": alive > 1,
        "turns": results[TURNS],
        "first_mover_wins": winner == results[FIRST_SEAT],
        "winner_hp": np.where(alive == 1, hit_points.max(axis=0), np.nan),
        "robots_alive": alive,
    }
    return {name: column.astype(np.float64) for name, column in columns.items()}
