"""What is measured in each game, in the words that reports use."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from tuner.core import contest
from tuner.core.game import Columns
from tuner.core.metrics import Metric, Outcome


class Row(IntEnum):
    """The places of the figures that `score` writes. A turn of 0 means never."""

    WINNER = 0
    FIRST_SEAT = 1
    FIRST_CAPTOR = 2
    FIRST_CAPTURE_TURN = 3
    FIRST_OUT_TURN = 4
    TURNS = 5
    BIGS_LAUNCHED = 6
    MERGES = 7
    MERGES_BROKEN = 8
    FIGHTS = 9
    BONUSES_TAKEN = 10


def _count(name: str, label: str, meaning: str) -> Metric:
    return Metric(name, label, f"the number of {label.lower()}", "number", meaning)


_OWN = (
    Metric(
        "snowball",
        "First captor wins",
        "the first player to take a second headquarters wins",
        "rate",
        "Of the games in which a headquarters is taken.",
    ),
    Metric(
        "first_mover_wins",
        "First mover wins",
        "the player who starts wins",
        "rate",
        "The winner had the first go.",
    ),
    Metric(
        "first_capture_turn",
        "First capture",
        "the turn of the first capture",
        "number",
        "The turn in which a headquarters, white or not, is first taken.",
    ),
    Metric(
        "first_out_turn",
        "First player out",
        "the turn of the first knock-out",
        "number",
        "The turn in which a player first loses their last headquarters.",
    ),
    _count("bigs_launched", "Big launches", "Big robots launched, by all players."),
    _count("merges", "Merges", "Merges that end in a big robot, by all players."),
    _count("merges_broken", "Broken merges", "Merges that an attack cuts short."),
    _count("fights", "Fights", "Attacks on robots or headquarters that go to the dice."),
    _count("bonuses_taken", "Bonuses taken", "Bonuses picked up, by all players."),
)


def metrics(names: Sequence[str]) -> list[Metric]:
    common = contest.metrics(
        names,
        win="is the last with a headquarters",
        draw="Never: a fight always has a winner.",
        timeout="More than one player has a headquarters at the turn limit.",
    )
    return [*common, *_OWN]


def outcomes(players: int) -> list[Outcome]:
    advice = "Attacks seldom get through: try a lower `hq_multiplier`, or a higher `max_turns`."
    return contest.outcomes(players, timeout=advice)


def columns_of(results: NDArray[np.float64], players: int) -> Columns:
    winner, captured = results[Row.WINNER], results[Row.FIRST_CAPTURE_TURN]
    knocked_out = results[Row.FIRST_OUT_TURN]
    columns = {
        **{f"win_{seat + 1}": winner == seat for seat in range(players)},
        "draw": np.zeros_like(winner),
        "timeout": winner < 0,
        "snowball": np.where(captured, winner == results[Row.FIRST_CAPTOR], np.nan),
        "first_mover_wins": winner == results[Row.FIRST_SEAT],
        "first_capture_turn": np.where(captured, captured, np.nan),
        "first_out_turn": np.where(knocked_out, knocked_out, np.nan),
        **{row.name.lower(): results[row] for row in Row if row >= Row.TURNS},
    }
    return {name: np.asarray(column, np.float64) for name, column in columns.items()}
