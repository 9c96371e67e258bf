"""What `cards` and `tournament` cost, against the trainings and games that they rest on."""

import os
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import tuner
from benchmarks.measuring import Figure, in_turns, seconds
from tuner.api.requests import TournamentRequest
from tuner.runner.pool import Runner
from tuner.runner.workers import Threads

ROBOTS = ("stomper", "dragon", "sapper", "juggernaut", "tin-can")


def _cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def _tournament(name: str, source: str, entrants: tuple[str, ...], games: int) -> Figure:
    study = TournamentRequest(sources=[source], entrants=entrants, games=games).study()
    matches = []

    class Noting(Runner):
        def run(self, jobs):
            matches.extend((m, j.games) for j in jobs for p in j.points for m in p.matches)
            super().run(jobs)

    study.play(Noting(Threads(1)))
    whole = partial(tuner.tournament, source, *entrants, games=games, jobs=1)
    ratio, ours, bare = in_turns(
        partial(seconds, whole),
        partial(seconds, lambda: [match.play(1, numbers) for match, numbers in matches]),
        rounds=3,
    )
    note = f"{ours:.1f} s against {bare:.1f} s"
    return Figure(f"A tournament of {name} / its games", ratio, "x", at_most=1.3, note=note)


def _cards() -> Figure:
    with tempfile.TemporaryDirectory() as folder:
        scenario = tuner.new("orchard", Path(folder, "orchard.yaml"))
        match = tuner.load(scenario, set={"bot": "learner"}).base.match.trained_once()
        match.train(0)  # which compiles
        # Seeds that no cache holds yet, since a kept training would cost nothing.
        seed = int.from_bytes(os.urandom(4))
        before = _cpu_seconds(partial(match.train, seed))
        took = _cpu_seconds(partial(tuner.cards, scenario, seed=seed + 1, jobs=1))
        training = (before + _cpu_seconds(partial(match.train, seed + 2))) / 2
    note = f"{took:.0f} s against {training:.0f} s"
    return Figure("Orchard, cards / one training", took / training, "x", at_most=8, note=note)


def figures() -> Iterator[Figure]:
    yield _tournament("five robots", ROBOTS[0], ROBOTS[1:], 10_000)
    yield _tournament("three Robotron styles", "robotron", ("rush", "turtle", "balanced"), 1000)
    yield _cards()
