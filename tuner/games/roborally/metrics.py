"""What is measured in each race, in the words that reports use."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from tuner.core import contest
from tuner.core.game import Columns
from tuner.core.metrics import Metric, Outcome
from tuner.games.roborally import state

_OF_THE_RACE = {
    state.MARGIN: Metric(
        "margin",
        "Winning margin",
        "the winning margin",
        "number",
        "Squares that the runner-up had still to go, through every flag, when the race was won.",
    ),
    state.LEAD_CHANGES: Metric(
        "lead_changes",
        "Lead changes",
        "the number of lead changes",
        "number",
        "Turns that end with a new robot alone in front.",
    ),
    state.PUSHES: Metric(
        "pushes", "Pushes", "the number of pushes", "number", "Cards that push another robot."
    ),
}
_OF_A_SEAT = {
    state.RANK: ("rank", "rank", "1 is best. Tied seats share a rank."),
    state.FLAGS: ("flags", "flags", "Flags reached, in order."),
    state.DEATHS: ("deaths", "deaths", "Times destroyed or rebooted."),
    state.DAMAGE: ("damage", "damage", "All that it took, whether or not it was repaired later."),
    state.DEALT: ("dealt", "damage dealt", "To its rivals, by its shots and pushes."),
}


@lru_cache(32)
def metrics(names: tuple[str, ...], own: tuple[Metric, ...]) -> list[Metric]:
    common = contest.metrics(
        names,
        win="reaches every flag first",
        draw="Every robot has lost its last life.",
        timeout="Nobody has finished at the turn limit.",
    )
    seats = [
        Metric(f"{key}_{seat}", f"{name}'s {noun}", f"{name}'s {noun}", "number", meaning)
        for key, noun, meaning in _OF_A_SEAT.values()
        for seat, name in enumerate(names, 1)
    ]
    return [*common, *_OF_THE_RACE.values(), *own, *seats]


def outcomes(seats: int) -> list[Outcome]:
    return contest.outcomes(
        seats,
        draw="The floor destroys everyone: try fewer pits, walls along the edges, or more `lives`.",
        timeout="The race is too long for these players: try fewer or nearer flags.",
    )


def columns_of(results: NDArray[np.float64], own: Sequence[Metric]) -> Columns:
    seats = results[state.PER_SEAT :]
    count, winner = len(seats) // state.SEAT_ROWS, results[state.WINNER]
    wins = (winner == np.arange(count)[:, None]).astype(np.float64)
    return {
        **{f"win_{seat}": won for seat, won in enumerate(wins, 1)},
        "draw": results[state.ALL_OUT],
        "timeout": (winner == state.NOBODY) - results[state.ALL_OUT],
        "turns": results[state.TURNS],
        **{metric.name: results[row] for row, metric in _OF_THE_RACE.items()},
        **{metric.name: results[row] for row, metric in enumerate(own, state.TALLIES)},
        **{
            f"{key}_{seat + 1}": seats[seat * state.SEAT_ROWS + row]
            for row, (key, _, _) in _OF_A_SEAT.items()
            for seat in range(count)
        },
    }
