"""What the sections share: a figure, and ways to time things on a noisy machine."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from unittest.mock import patch

TRIAL = "TUNER_BENCH_TRIAL"
STRETCH, SAMPLES, BATCH = 500_000, 500, 5000

AVENGER = {
    "game": "us-vs-it",
    "name": "Avenger",
    "rules": {
        "robot": {
            "max_actions": 3,
            "laser": [0, 3, 2, 2, 1, 1, 0],
            "fist": [[0, 2, 0], [2, 0, 2], [0, 2, 0]],
            "program": [
                "laser if range_ahead <= 3",
                "rotate attacker if damage_last_turn > 0",
                "rotate attacker if damage_last_turn > 0",
                "fist if tank_adjacent",
                "rotate left if tank_at(1, 0) and tank_at(0, 1)",
                "rotate right if tank_at(1, 0) and tank_at(0, -1)",
                "move",
                "fist if tank_adjacent",
                "rotate goal",
                "move",
            ],
        }
    },
}
"""Restates a robot posted at cboydgame100.blogspot.com/2011/02/us-vs-it.html."""


@dataclass(frozen=True)
class Figure:
    """One measurement, with its target if it has one."""

    name: str
    value: float
    unit: str
    at_least: float | None = None
    at_most: float | None = None
    note: str = ""
    headline: str = ""
    """Its words in the README, if it is there."""

    @property
    def met(self) -> bool:
        low_enough = self.at_most is None or self.value <= self.at_most
        return low_enough and (self.at_least is None or self.value >= self.at_least)


def on_trial() -> bool:
    """Whether this run only shows that the sections work."""
    return bool(os.environ.get(TRIAL))


def sized(games: int) -> int:
    """Return that many games, or a hundredth of them in a trial."""
    return max(games // 100, 1) if on_trial() else games


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    start = clock()
    work()
    return clock() - start


def in_turns(
    first: Callable[[], float], second: Callable[[], float], rounds: int = 7
) -> list[float]:
    """Measure two things in turn, and return the medians of first / second, first and second."""
    pairs = [(first(), second()) for _ in range(1 if on_trial() else rounds)]
    columns = ([a / b for a, b in pairs], *zip(*pairs, strict=True))
    return [statistics.median(column) for column in columns]


def against_its_games(study: Callable[[], object]) -> tuple[float, float]:
    """Return the seconds that a study takes on one core, and that its games take alone.

    The study is paused now and then while a sample of its latest games is played in large batches,
    so that the machine's swings hit both alike.
    """
    import numpy as np

    from tuner.engine.match import CompiledMatch
    from tuner.games.us_vs_it.match import Match

    calls, games, spent = [], [], Counter[str]()

    together = Match.play_designs

    def play_alone() -> None:
        total = spent.pop("games", 0)
        marks = np.searchsorted(np.cumsum(games), (np.arange(SAMPLES) + 0.5) * total / SAMPLES)
        batches, matches = Counter[tuple[Any, ...]](), {}
        for method, match, *arguments in (calls[n] for n in marks if total):
            batches[method, matches.setdefault(match.fingerprint, match), *arguments] += 1
        start = time.perf_counter()
        for (method, *arguments, after), count in batches.items():
            numbers = range(1, round(count * total / SAMPLES) + 1)
            for first in range(0, len(numbers), BATCH):
                method(*arguments, numbers[first : first + BATCH], *after)
        spent["alone"] += time.perf_counter() - start
        calls.clear()
        games.clear()

    def note(method: Callable[..., Any], *arguments: Any) -> None:
        at = next(n for n, each in enumerate(arguments) if isinstance(each, range))
        calls.append((method, *arguments[:at], (*map(tuple, arguments[at + 1 :]),)))
        games.append(len(arguments[at]))
        spent["games"] += games[-1]
        if spent["games"] >= STRETCH:
            spent["paused"] += seconds(play_alone)

    def play_designs(match: Any, seed: int, designs: Any, tables: Any) -> Any:
        for setup, numbers in designs:
            note(play_design, match, seed, setup, numbers, tables)
        return together(match, seed, designs, tables)

    def play_design(match: Any, seed: int, setup: bytes, games: range, tables: Any) -> Any:
        return together(match, seed, [(setup, games)], tables)

    def watched(method: Callable[..., Any]) -> Callable[..., Any]:
        def play(*arguments: Any) -> Any:
            note(method, *arguments)
            return method(*arguments)

        return play

    methods = {name: watched(getattr(CompiledMatch, name)) for name in ("play", "play_on")}
    with (
        patch.multiple(CompiledMatch, **methods),
        patch.object(Match, "play_designs", play_designs),
    ):
        took = seconds(study) - spent["paused"]
    play_alone()
    return took, spent["alone"]


def in_each_seat(
    scenario: dict[str, Any], one: dict[str, Any], other: dict[str, Any], seats: int, games: int
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Seat one player in each place in turn. Return its figures by game, and its rivals' means."""
    import numpy as np

    import tuner

    own, rivals, games = {}, {}, sized(games)
    for seat in range(seats):
        players = [one if n == seat else other for n in range(seats)]
        match = tuner.load(scenario | {"players": players}).base.match
        columns = match.play(1, range(1 + seat * games, 1 + (seat + 1) * games)).columns
        for name in (name for name in ("win", "dealt", "damage") if f"{name}_1" in columns):
            each = [columns[f"{name}_{n + 1}"] for n in range(seats)]
            own[name] = np.append(own.get(name, []), each.pop(seat))
            rivals[name] = np.append(rivals.get(name, []), np.mean(each, axis=0))
    return own, rivals


def memory_growth(name: str, words: tuple[str, ...], few: int, many: int, most: float) -> Figure:
    """Compare the peak memory of a long `tuner run` with that of a short one."""
    run = ("-m", "tuner", "run", *words, "--no-report", "--jobs", "1", "--games")
    _, short, long = (python(*run, str(sized(games)))[1] for games in (1, few, many))
    name = f"{name}: memory for {many:,} games, against {few:,}"
    return Figure(name, long / short, "x", at_most=most, note=f"{long:.0f} MB")


def python(*words: str, **env: str) -> tuple[float, float, str]:
    """Run Python in a scratch folder. Returns seconds, peak megabytes and standard error."""
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        process = subprocess.Popen(
            [sys.executable, *words],
            cwd=folder,
            env={**os.environ, **env},
            stdout=subprocess.DEVNULL,
            stderr=errors,
        )
        _, status, usage = os.wait4(process.pid, 0)
        took = time.perf_counter() - start
        errors.seek(0)
        if status:
            raise RuntimeError(f"{words} failed: {errors.read()}")
        return took, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), errors.read()
