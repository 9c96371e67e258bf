"""How dramatic a robot `tune` writes with no set-up, and what its search costs beyond its games."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from random import Random

import tuner
from benchmarks.measuring import AVENGER, Figure, seconds
from tuner.runner.pool import Runner
from tuner.studies.shared.measuring import measure
from tuner.studies.tune.goal import Goal
from tuner.studies.tune.judge import Judge
from tuner.studies.tune.search import search
from tuner.studies.tune.space import Space

ROBOTS = {"Stomper": {"extends": "stomper"}, "Avenger": AVENGER}
TARGETS = {"brink": 0.62, "hollywood": 0.25}
"""Against the teams that are kept back."""
STRETCH, SAMPLED = 500_000, 30


def figures() -> Iterator[Figure]:
    for goal, name, seed in product(TARGETS, ROBOTS, (1, 2, 3)):
        found = tuner.tune({**ROBOTS[name], "tune": {"maximize": goal}}, seed=seed).data
        teams = [
            p["metrics"][goal]["mean"] for p in found["by_style"]["points"] + found["held_out"]
        ]
        note = (
            f"mixed table {found['best']['metrics'][goal]['mean']:.2f}, worst team {min(teams):.2f}"
        )
        note += "" if found["met"] else "; a limit is not kept"
        label = f"{name} tuned for {goal}, seed {seed}: strangers"
        yield Figure(label, found["strangers"]["mean"], "", TARGETS[goal], note=note)
    yield overhead(tuner.load({**AVENGER, "skill": "casual"}).for_tuning(), "The search", 1.5)


class _Paced(Judge):
    """Stops now and then to play the same mix of games alone, so that noise hits both alike."""

    def __init__(self, *arguments: object) -> None:
        super().__init__(*arguments)
        self.designs, self.weights, self.rng = [], [], Random(1)
        self.alone = self.paused = 0.0

    def play(self, candidates, games) -> None:
        before = [candidate.games for candidate in candidates]
        super().play(candidates, games)
        self.designs += (candidate.design for candidate in candidates)
        self.weights += (c.games - had for c, had in zip(candidates, before, strict=True))
        if sum(self.weights) >= STRETCH:
            self.paused += seconds(self.play_alone)

    def play_alone(self) -> None:
        if each := sum(self.weights) // SAMPLED:
            sample = self.rng.choices(self.designs, self.weights, k=SAMPLED)
            points = [[replace(self.space.points(design)[0], games=each)] for design in sample]
            self.alone += seconds(lambda: measure(points, Runner()))
        self.designs, self.weights = [], []


def overhead(scenario: tuner.Scenario, name: str, target: float) -> Figure:
    runner = Runner()
    judge = _Paced(Space(scenario), Goal(scenario.tuning), scenario.base, runner)
    searching = seconds(lambda: search(judge, 1)) - judge.paused
    judge.play_alone()
    note = f"{searching:.1f} s against {judge.alone:.1f} s, on {runner.workers.count} threads"
    ratio = searching / judge.alone
    return Figure(f"{name} / just playing its games", ratio, "x", None, target, note)
