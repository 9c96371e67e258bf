"""Styles of tank player

Each figure is the share of games in which casual tanks of one style destroy the robot, averaged
over six bundled robots. The detail has each robot's percentage, from 5,000 games, which is good to
±1.4 points. No two teams should play alike.
"""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

import tuner
from benchmarks.measuring import Figure, sized

ROBOTS = ("stomper", "tin-can", "juggernaut", "sapper", "dragon", "rulebook")
GAMES = 5000


def destroyed(style: str, skill: str = "casual") -> np.ndarray:
    """Return the share of its games in which each robot is destroyed."""
    points = (tuner.load(name, set={"skill": skill}).against(style) for name in ROBOTS)
    games = (point.play(range(1, sized(GAMES) + 1)).columns for point in points)
    return np.array([(each["last_row"] + each["died_early"]).mean() for each in games])


def figures() -> Iterator[Figure]:
    teams = {}
    for style in (*tuner.load("stomper").game.bots.all_styles, "mixed"):
        teams[style] = 100 * destroyed(style)
        note = ", ".join(f"{n} {d:.0f}" for n, d in zip(ROBOTS, teams[style], strict=True))
        yield Figure(f"`{style}`", teams[style].mean(), "%", note=note)
    del teams["mixed"]
    gap = min(abs(a - b).max() for a, b in combinations(teams.values(), 2))
    yield Figure("The two most alike teams, on the robot where they differ most", gap, " points", 5)
