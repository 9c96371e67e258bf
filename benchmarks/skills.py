"""Each skill against the one below

In Us vs. It, each skill plays 5,000 games in the standard style against each of six bundled robots.
In the other games, one stronger player takes each seat in turn against weaker ones, for 4,000 games
from each seat (2,000 in Shared Bots). Its *lead* is its share of the wins minus a weaker player's.
Each target is that the stronger player is surely ahead.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

import tuner
from benchmarks.measuring import Figure, in_each_seat, sized
from benchmarks.styles import GAMES, ROBOTS, destroyed
from tuner.core import stats
from tuner.core.setting_types import SKILLS

CONTESTS = (
    ("RoboRally 2016", {"game": "roborally-2016", "style": "standard"}, 2, 4000),
    ("Classic RoboRally", {"game": "roborally-classic", "style": "standard"}, 2, 4000),
    ("Robotron", {"game": "robotron"}, 2, 4000),
    ("Shared Bots", {"game": "shared-bots"}, 3, 2000),
)


def _tanks() -> Iterator[Figure]:
    below, games = None, sized(GAMES) * len(ROBOTS)
    for skill in SKILLS:
        rate = stats.rate(round(destroyed("standard", skill).mean() * games), games)
        floor = below and 100 * (below.high + rate.margin)
        name, note = f"Us vs. It: robots destroyed by {skill} tanks", f"±{100 * rate.margin:.1f}"
        yield Figure(name, 100 * rate.mean, "%", floor, note=note)
        below = rate


def figures() -> Iterator[Figure]:
    yield from _tanks()
    for name, scenario, seats, games in CONTESTS:
        for weaker, stronger in pairwise(SKILLS):
            own, others = in_each_seat(
                scenario, {"skill": stronger}, {"skill": weaker}, seats, games
            )
            leads = 100 * (own["win"] - others["win"])
            margin, note = (
                stats.Z * np.std(leads) / len(leads) ** 0.5,
                f"wins {own['win'].mean():.1%}",
            )
            label = f"{name}: lead of {stronger} over {weaker}"
            yield Figure(label, leads.mean(), " points", round(margin, 1), note=note)
    table = tuner.sweep("robotron", vary={"players": [2, 3, 4]}, games=sized(4000)).table
    name = "Robotron: casual games that time out, at the worst number of players"
    yield Figure(name, 100 * table.timeout.max(), "%", at_most=5)
