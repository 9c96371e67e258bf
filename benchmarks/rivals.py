"""Other optimizers

Each optimizer gets the same number of games, and is scored by the true value of the design that it
recommends, as a mean over five seeds. Random search and Optuna's TPE try 1,000 designs on shared
games, and recommend the best that they saw. The hill is a rate that depends on four real numbers
and peaks at a known 0.8, with a budget of 200,000. The robot is Avenger, tuned for `hollywood`
against standard tanks with a budget of 500,000, and judged on 100,000 fresh games.
"""

import statistics
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

import optuna

import tuner
from benchmarks.measuring import AVENGER, Figure
from tuner.commands.tune.space import Design, Space
from tuner.games.us_vs_it.program import vocabulary

REPROGRAM = {
    "rules.robot.program": "any",
    "rules.robot.max_actions": "2..10",
    "rules.robot.laser": "0..4",
    "rules.robot.fist": "0..4",
}
SEEDS = range(1, 6)
TRIALS = 1000
PEAK = (0.3, 0.75, 0.5, 0.1)
KNOBS = [f"k{index}" for index in range(len(PEAK))]


@dataclass(frozen=True)
class Problem:
    name: str
    scenario: dict[str, Any]
    suggest: Callable[[optuna.Trial], Design]
    truth: Callable[[Space, Design], float]
    allowance: float
    """How far below the best rival ours may be. The robot allows nothing."""


def _played(space: Space, design: Design, metric: str, games: range) -> float:
    return float(space.points(design)[0].play(games).columns[metric].mean())


def _robot() -> Problem:
    rules = tuner.load(AVENGER).settings.rules
    deeds = ["", *dict.fromkeys(map(str, vocabulary.deeds(rules.robot, None)))]
    tests = list(dict.fromkeys(vocabulary.conditions(rules, None).for_action("laser")))

    def step(trial: optuna.Trial, number: int) -> str:
        deed = trial.suggest_categorical(f"deed {number}", deeds)
        if deed and trial.suggest_categorical(f"if {number}", [False, True]):
            return f"{deed} if {trial.suggest_categorical(f'test {number}', tests)}"
        return deed

    def suggest(trial: optuna.Trial) -> Design:
        cells = [trial.suggest_int(f"cell {number}", 0, 4) for number in range(16)]
        program = list(filter(None, (step(trial, number) for number in range(10))))
        fist = [cells[7:10], cells[10:13], cells[13:]]
        return program, trial.suggest_int("actions", 2, 10), cells[:7], fist

    def truth(space: Space, design: Design) -> float:
        return _played(space, design, "hollywood", range(10**9, 10**9 + 100_000))

    # The rivals know of no conditions, so these take the place of the usual limits.
    free = ["turns > 0", "escaped >= 0", "idle <= 1", "staged <= 1"]
    tune = {"vary": REPROGRAM, "maximize": "hollywood", "require": free, "budget": 500_000}
    scenario = {**AVENGER, "skill": "casual", "style": "standard", "tune": tune | {"designs": 1}}
    return Problem("Robot", scenario, suggest, truth, 0)


def _hill() -> Problem:
    """The robot escapes with a chance that peaks at 0.8, where the knobs are at `PEAK`."""
    distance = " + ".join(f"({knob} - {at}) ** 2" for knob, at in zip(KNOBS, PEAK, strict=True))
    robot = {"start": [5, 8], "program": [f"move if chance(0.8 / (1 + 4 * ({distance})))"]}
    vary = {f"knobs.{knob}": "0.0..1.0" for knob in KNOBS}
    scenario = {
        "game": "us-vs-it",
        "players": [{"start": [1, 1], "script": []}],
        "knobs": dict.fromkeys(KNOBS, 1),
        "rules": {"max_turns": 1, "robot": robot},
        "tune": {"vary": vary, "maximize": "escaped", "budget": 200_000},
    }

    def truth(_: Space, design: Design) -> float:
        return 0.8 / (1 + 4 * sum((k - at) ** 2 for k, at in zip(design, PEAK, strict=True)))

    return Problem(
        "Hill", scenario, lambda t: tuple(t.suggest_float(k, 0, 1) for k in KNOBS), truth, 0.005
    )


def _contest(problem: Problem, seed: int) -> dict[str, float]:
    scenario = tuner.load({**problem.scenario, "seed": seed})
    space, tune = Space(scenario), problem.scenario["tune"]
    games = range(1, tune["budget"] // TRIALS + 1)

    def score(design: Design) -> float:
        return _played(space, design, tune["maximize"], games)

    rng = Random(seed)
    study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=seed))
    study.optimize(lambda trial: score(problem.suggest(trial)), n_trials=TRIALS)
    recommended = {
        "ours": tuple(tuner.tune(scenario).data["best"]["params"].values()),
        "random search": max((space.random(rng) for _ in range(TRIALS)), key=score),
        "TPE": problem.suggest(optuna.trial.FixedTrial(study.best_params)),
    }
    return {name: problem.truth(space, design) for name, design in recommended.items()}


def figures() -> Iterator[Figure]:
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    for problem in (_hill(), _robot()):
        contests = [_contest(problem, seed) for seed in SEEDS]
        scores = {name: [contest[name] for contest in contests] for name in contests[0]}
        means = {name: statistics.mean(each) for name, each in scores.items()}
        floor = max(means["random search"], means["TPE"]) - problem.allowance
        for name, each in scores.items():
            note = f"{min(each):.3f} to {max(each):.3f} over {len(each)} seeds"
            target = floor if name == "ours" else None
            yield Figure(f"{problem.name}, true score: {name}", means[name], "", target, note=note)
