"""What is measured in each game, in the words that reports use."""

from collections.abc import Iterator, Mapping
from enum import IntEnum, auto

from tuner.core.metrics import Metric, Outcome


class Column(IntEnum):
    LAST_ROW = 0
    DIED_EARLY = auto()
    ESCAPED = auto()
    TIMEOUT = auto()
    BRINK = auto()
    HOLLYWOOD = auto()
    FINAL_ROW = auto()
    ROBOT_HP = auto()
    TURNS = auto()
    TANKS_ALIVE = auto()
    TANKS_SURVIVED = auto()
    IDLE = auto()
    STAGED = auto()
    TABLE = auto()
    """No metric: which of a search's tables played."""


METRICS = (
    Metric(
        "last_row",
        "Dies on the last row",
        "the robot dies on the last row",
        "rate",
        "The players' win.",
    ),
    Metric(
        "died_early",
        "Dies early",
        "the robot dies before the last row",
        "rate",
        "Destroyed on any earlier row.",
    ),
    Metric("escaped", "Escapes", "the robot escapes", "rate", "It crosses the goal line."),
    Metric(
        "timeout",
        "Time runs out",
        "time runs out",
        "rate",
        "It is neither dead nor across at the turn limit.",
    ),
    Metric(
        "brink",
        "Dies on the brink",
        "the robot dies on the brink",
        "rate",
        "It dies on the last row, and would have crossed on its very next turn.",
        is_a_term=True,
    ),
    Metric(
        "hollywood",
        "Hollywood ending",
        "there is a Hollywood ending",
        "rate",
        "It dies on the brink, to a shot from the only tank left.",
        is_a_term=True,
    ),
    Metric(
        "final_row",
        "Final row",
        "the robot's final row",
        "number",
        "Its row at the end; one more than the board's height after an escape.",
    ),
    Metric(
        "robot_hp",
        "Robot hit points left",
        "the robot's remaining health",
        "number",
        "At the end; 0 when it is destroyed.",
    ),
    Metric("turns", "Turns", "the number of turns", "number", "The turn in which the game ends."),
    Metric(
        "tanks_alive",
        "Tanks alive",
        "the number of tanks alive",
        "number",
        "At the end, before any death explosion.",
    ),
    Metric(
        "tanks_survived",
        "Tanks that survive",
        "the number of tanks that survive",
        "number",
        "After any death explosion.",
    ),
    Metric(
        "idle",
        "Idle turns",
        "the robot's share of idle turns",
        "share",
        "Its turns that hurt no tank, and bring it no nearer to the goal line than it has been.",
        is_a_term=True,
    ),
    Metric(
        "staged",
        "Staged ending",
        "the ending is staged",
        "rate",
        "It dies on the brink, but would not have crossed with the hit points that it had before "
        "the tanks' last turn.",
        is_a_term=True,
    ),
)

OUTCOMES = (
    Outcome("died_early", "under", "It is too weak for these tanks."),
    Outcome("last_row", "wanted"),
    Outcome("escaped", "over", "It is too strong for these tanks."),
    Outcome("timeout", "neutral", "It gets stuck: see whether a step turns it back to the goal."),
)

MUCH = 0.25
FEW_TURNS, ROWS_A_TURN = 3, 2.5


def remarks(means: Mapping[str, float]) -> Iterator[str]:
    """Say what flatters a robot's figures, and would fall flat at a table."""
    idle, staged = means.get("idle", 0), means.get("staged", 0)
    if staged > MUCH:
        verb = "waits to die" if idle > MUCH else "stages its ending"
        stands = f"it stands idle in {idle:.0%} of its turns, and " * (idle > MUCH)
        yield (
            f"the robot {verb}: {stands}in {staged:.0%} of games it dies on the brink "
            "but would not have crossed in better health"
        )
    elif idle > MUCH and means["last_row"] > MUCH:
        yield f"the robot waits to die: it stands idle in {idle:.0%} of its turns"
    if means["turns"] < FEW_TURNS and means["final_row"] - 1 >= ROWS_A_TURN * means["turns"]:
        yield f"the robot sprints: a game is over in {means['turns']:.1f} turns on average"
