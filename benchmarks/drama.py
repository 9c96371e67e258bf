"""How dramatic a robot the search writes, and what the search costs beyond its games."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

import tuner
from benchmarks.measuring import AVENGER, REPROGRAM, Figure, seconds
from tuner.runner.pool import Runner
from tuner.studies.measuring import measure
from tuner.studies.tune.goal import Goal
from tuner.studies.tune.judge import Judge
from tuner.studies.tune.search import search
from tuner.studies.tune.space import Space

BUDGET = 5_000_000
SAMPLED = 300


def _scenario(goal: str, seed: int) -> tuner.Scenario:
    tune = {"vary": REPROGRAM, "maximize": goal, "budget": BUDGET}
    return tuner.load({**AVENGER, "seed": seed, "tune": tune})


def figures() -> Iterator[Figure]:
    for goal, target in (("hollywood", 0.4), ("brink", 0.8)):
        for seed in (1, 2, 3):
            best = tuner.tune(_scenario(goal, seed)).data["best"]["metrics"][goal]
            note = f"{best['low']:.3f} to {best['high']:.3f} on fresh games"
            yield Figure(f"Tuned {goal}, seed {seed}", best["mean"], "", target, note=note)
    yield _overhead()


class _Logged(Judge):
    """Keeps the designs that it plays, so that the same mix of games can be played alone."""

    def __init__(self, *arguments: object) -> None:
        super().__init__(*arguments)
        self.designs, self.weights = [], []

    def play(self, candidates, games) -> None:
        before = [candidate.games for candidate in candidates]
        super().play(candidates, games)
        self.designs += (candidate.design for candidate in candidates)
        self.weights += (c.games - had for c, had in zip(candidates, before, strict=True))


def _overhead() -> Figure:
    scenario, runner = _scenario("hollywood", 1), Runner()
    space = Space(scenario)
    judge = _Logged(space, Goal(scenario.tuning), scenario.base, runner)
    searching = seconds(lambda: search(judge, 1))
    sample = Random(1).choices(judge.designs, judge.weights, k=SAMPLED)
    each = judge.games_played // SAMPLED
    points = [[replace(space.points(design)[0], games=each)] for design in sample]
    playing = seconds(lambda: measure(points, runner))
    note = f"{searching:.1f} s against {playing:.1f} s, on {runner.workers.count} threads"
    return Figure("The search / just playing its games", searching / playing, "x", None, 1.5, note)
