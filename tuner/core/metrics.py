"""What a game measures, and the ways in which it can end. Both are stored with a run."""

from dataclasses import dataclass
from typing import Literal, get_args

Tone = Literal[
    "wanted", "under", "over", "neutral",
    "seat-1", "seat-2", "seat-3", "seat-4", "seat-5", "seat-6", "seat-7", "seat-8",
]  # fmt: skip
"""How an outcome stands to what a designer hopes for, or who won. It picks the colour."""
SEAT_TONES: tuple[Tone, ...] = get_args(Tone)[4:]


@dataclass(frozen=True)
class Metric:
    name: str
    label: str
    """For a chart or a column: "Dies on the last row"."""
    phrase: str
    """For a sentence: a rate's is a clause, "the robot escapes"; any other's is a noun."""
    unit: Literal["rate", "share", "number"]
    """A rate is 0 or 1 in each game. A share is any other figure shown as a percentage."""
    meaning: str = ""
    each_game: bool = True
    """False for a figure that is computed from the means."""
    is_a_term: bool = False
    """Its label is a word of ours, so a report that uses it gives its meaning."""


@dataclass(frozen=True)
class Outcome:
    """One of the ways in which a game ends. Their metrics add up to 1."""

    metric: str
    tone: Tone
    advice: str = ""
    """What it says about the design when this is the usual ending."""
    partners: tuple[int, ...] = ()
    """For a seat's win: the other seats, from 0, that win with it."""
