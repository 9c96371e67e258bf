"""How dramatic a robot the search writes, and what the search costs beyond its games."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

import tuner
from benchmarks.measuring import AVENGER, REPROGRAM, Figure, seconds
from tuner.runner.pool import Runner
from tuner.studies.shared.measuring import measure
from tuner.studies.tune.goal import Goal
from tuner.studies.tune.judge import Judge
from tuner.studies.tune.search import search
from tuner.studies.tune.space import Space

BUDGET = 5_000_000
STRETCH, SAMPLED = 500_000, 30


def _scenario(goal: str, seed: int) -> tuner.Scenario:
    tune = {"vary": REPROGRAM, "maximize": goal, "budget": BUDGET}
    return tuner.load({**AVENGER, "seed": seed, "tune": tune})


def figures() -> Iterator[Figure]:
    for goal, target in (("hollywood", 0.4), ("brink", 0.8)):
        for seed in (1, 2, 3):
            best = tuner.tune(_scenario(goal, seed)).data["best"]["metrics"][goal]
            note = f"{best['low']:.3f} to {best['high']:.3f} on fresh games"
            yield Figure(f"Tuned {goal}, seed {seed}", best["mean"], "", target, note=note)
    yield overhead(_scenario("hollywood", 1), "The search", 1.5)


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
