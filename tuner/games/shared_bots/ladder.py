"""The handicaps: points off the final score."""

from tuner.core.errors import KeyPath
from tuner.core.ladder import Effect, Ladder, LevelEffects

MOST_POINTS = 8


def _does(level: int) -> str:
    points = f"{abs(level)} point{'s' * (abs(level) != 1)}"
    if level == 0:
        return "plays by the usual rules"
    return f"has {points} taken off the score" if level > 0 else f"begins with {points}"


def _built(design: LevelEffects) -> tuple[dict[KeyPath, object], list[int]]:
    return {}, [sum(effect.written for effect in effects) for effects in design.values()]


LADDER = Ladder(
    "handicap",
    range(6),
    does=_does,
    effects=[Effect(n, "points", n < 0) for n in range(-MOST_POINTS, MOST_POINTS + 1) if n],
    built=_built,
)
