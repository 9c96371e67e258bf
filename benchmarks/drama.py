"""Tuned robots

`tuner tune` is given a robot and a goal, and nothing else. Each figure is the report's `strangers`:
how often the tuned robot reaches that ending at tables that the search never met. The detail has
the mixed table that it was tuned on, and the worst of all the teams, named or kept back. This
section makes twelve whole searches, so it is slow.
"""

from collections.abc import Iterator
from itertools import product
from typing import Any

import tuner
from benchmarks.measuring import AVENGER, Figure, on_trial

ROBOTS = {"Stomper": {"extends": "stomper"}, "Avenger": AVENGER}
TARGETS = {"brink": 0.62, "hollywood": 0.25}


def tuned(scenario: dict[str, Any], **options: int) -> dict[str, Any]:
    """Run the default search, and return its results."""
    brief = {"budget": 20_000, "games": 100} if on_trial() else {}
    return tuner.tune(scenario, **options, **brief).data


def figures() -> Iterator[Figure]:
    for goal, name, seed in product(TARGETS, ROBOTS, (1,) if on_trial() else (1, 2, 3)):
        found = tuned({**ROBOTS[name], "tune": {"maximize": goal}}, seed=seed)
        mixed, *teams = (
            point["metrics"][goal]["mean"]
            for point in (found["best"], *found["by_style"]["points"], *found["held_out"])
        )
        note = f"mixed table {mixed:.2f}, worst team {min(teams):.2f}"
        note += "" if found["met"] else "; a limit is not kept"
        label = f"{name} tuned for `{goal}`, seed {seed}"
        yield Figure(label, found["strangers"]["mean"], "", TARGETS[goal], note=note)
