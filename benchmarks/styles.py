"""How the tanks' styles differ, and how fast a mixed table plays."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

import numpy as np

import tuner
from benchmarks.engine import yardstick
from benchmarks.measuring import AVENGER, Figure, in_turns, pace
from benchmarks.players import ROBOTS

GAMES = 5000


def _differences() -> Iterator[Figure]:
    robots, destroyed = [tuner.load(name) for name in ROBOTS], {}
    for style in (*robots[0].game.styles.about, "mixed"):
        games = [robot.against(style).play(range(1, GAMES + 1)).columns for robot in robots]
        destroyed[style] = np.array([100 * (g["last_row"] + g["died_early"]).mean() for g in games])
        note = ", ".join(f"{n} {d:.0f}" for n, d in zip(ROBOTS, destroyed[style], strict=True))
        yield Figure(f"Robots destroyed: {style}", destroyed[style].mean(), "%", note=note)
    del destroyed["mixed"]
    gap = min(abs(a - b).max() for a, b in combinations(destroyed.values(), 2))
    yield Figure("The two most alike teams, on the robot that parts them", gap, " points", 5)


def figures() -> Iterator[Figure]:
    yield from _differences()
    mixed = partial(pace, AVENGER, "casual", 200_000, style="mixed")
    ratio, ours, theirs = in_turns(mixed, yardstick)
    note = f"{ours:,.0f} games a second against {theirs:,.0f}"
    yield Figure("A casual mixed table / the yardstick", ratio, "x", 1, note=note)
