"""The learner

These rows are in processor time, on one core. Orchard is the bundled deck-builder, and Pig is the
dice game that `tuner new my_game.py` writes. A study trains the learner four times for each set of
rules, so `cards` cannot take less than four times as long as one. It also has them practise without
each strong card, and goes on training at each other cost that it tries.
"""

import secrets
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import tuner
from benchmarks.measuring import Figure, in_turns, on_trial, seconds, sized

cpu_seconds = partial(seconds, clock=time.process_time)


def starters(folder: str) -> tuple[Path, Path]:
    """Write Orchard and Pig into a folder, and return their scenarios."""
    return tuner.new("orchard", Path(folder, "orchard.yaml")), tuner.new(
        str(Path(folder, "pig.py"))
    )


def expert(scenario: Path, **keys: Any) -> Any:
    """Return a match between expert learners, which share one training."""
    keys |= {"bot": "learner", "skill": "expert"}
    return tuner.load(scenario, set=keys).base.match.trained_once()


def _speed(name: str, scenario: Path, games: int, target: float | None) -> Figure:
    random = tuner.load(scenario, set={"bot": "search", "skill": "random"}).base.match
    learner, numbers = expert(scenario), range(1, sized(games) + 1)
    learner.play(1, range(1, 2))  # which trains it
    timed = (partial(cpu_seconds, partial(match.play, 1, numbers)) for match in (random, learner))
    ratio, plain, ours = in_turns(*timed)
    note = f"{len(numbers) / ours:,.0f} games a second against {len(numbers) / plain:,.0f}"
    return Figure(f"{name}: its speed, against random play's", ratio, "x", target, note=note)


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        orchard, pig = starters(folder)
        yield _speed("Pig", pig, 2000, 0.7)
        yield _speed("Orchard", orchard, 300, 0.6)
        # The seed is one that no cache holds, since a kept training would cost nothing.
        seed = secrets.randbits(30)
        training = cpu_seconds(partial(expert(orchard).play, seed, range(1, 2)))
        yield Figure("Orchard: one training", training, " s")
        if not on_trial():
            took = cpu_seconds(partial(tuner.cards, orchard, seed=seed + 1, jobs=1))
            name = "`cards` on Orchard, against one training"
            yield Figure(name, took / training, "x", at_most=5, note=f"{took:.0f} s")
