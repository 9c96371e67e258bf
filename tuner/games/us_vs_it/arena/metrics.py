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
_ON_POINTS = Metric(
    "on_points",
    "Won on hit points",
    "hit points settle it",
    "rate",
    "Time runs out, and one robot has the most hit points.",
)


def metrics(names: Sequence[str], on_points: bool) -> list[Metric]:
    common = contest.metrics(
        names,
        win="is the last standing" + ", or has the most hit points at the turn limit" * on_points,
        draw="The last robots die together.",
        timeout=f"More than one robot is standing at the turn limit{', and level' * on_points}.",
    )
    meaning = "It wins, or is one of those that draw or are left when time runs out."
    tops = [
        Metric(f"top_{n}", f"{name} is top", f"{name} is top", "rate", meaning)
        for n, name in enumerate(names, 1)
    ]
    return [*common, *_OWN, *tops, *[_ON_POINTS] * on_points]


def outcomes(robots: int) -> list[Outcome]:
    return contest.outcomes(
        robots,
        draw="The last blast takes the winner too: try a weaker explosion.",
        timeout="The robots seldom meet: try a smaller board, or a `rotate nearest` step.",
    )


def columns_of(results: NDArray[np.float64], on_points: bool) -> Columns:
    hit_points = results[HIT_POINTS:]
    alive = (hit_points > 0).sum(axis=0)
    standing = hit_points if on_points else np.minimum(hit_points, 1)
    tops = standing == standing.max(axis=0)
    won = (tops.sum(axis=0) == 1) & (alive > 0)
    winner = np.where(won, hit_points.argmax(axis=0), -1)
    columns = {
        **{f"win_{seat + 1}": winner == seat for seat in range(len(hit_points))},
        "draw": alive == 0,
        "timeout": (alive > 1) & ~won,
        "turns": results[TURNS],
        "first_mover_wins": winner == results[FIRST_SEAT],
        "winner_hp": np.where(won, hit_points.max(axis=0), np.nan),
        "robots_alive": alive,
        **{f"top_{seat}": top for seat, top in enumerate(tops, 1)},
        **({"on_points": won & (alive > 1)} if on_points else {}),
    }
    return {name: column.astype(np.float64) for name, column in columns.items()}
