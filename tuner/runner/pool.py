"""Cuts work into short tasks, runs them on threads, and hands the parts back in order."""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from operator import call
from typing import Any, Generic, Protocol, TypeVar

import joblib

from tuner.core.game import Played
from tuner.runner.progress import Progress
from tuner.scenario.point import Point

Part = TypeVar("Part")

# Ctrl-C waits for a running kernel, and a task's columns are held whole: both keep tasks small.
TASK_SECONDS = 0.04
TASK_GAMES = 16_000
# joblib buffers without limit behind a slow task, so tasks go out a window at a time.
WINDOW_SECONDS = 1.5
WINDOW_TASKS = 256


class Collector(Protocol[Part]):
    """What a study keeps of the games. `reduce` runs on a worker; `add` gets the parts in order."""

    def reduce(self, played: Sequence[Played], games: range) -> Part: ...
    def add(self, part: Part) -> None: ...


@dataclass
class Job(Generic[Part]):
    """Some points, all played over the same game numbers. It is only ever cut between blocks."""

    points: Sequence[Point]
    games: range
    block: int
    collector: Collector[Part]
    pace: float | None = None
    """Seconds for a game of every point, once measured."""

    def take(self) -> range:
        """The games of the next task. The first is a single block, to measure the pace."""
        most = TASK_GAMES // len(self.points)
        count = 0 if self.pace is None else min(most, int(TASK_SECONDS / self.pace))
        count = max(count // self.block, 1) * self.block
        taken, self.games = self.games[:count], self.games[count:]
        return taken


class Runner:
    def __init__(self, jobs: int | None = None, progress: Progress | None = None) -> None:
        self.threads = jobs or joblib.cpu_count()
        self.progress = progress or Progress()

    def run(self, jobs: Sequence[Job[Any]]) -> None:
        """Play every job to its end, feeding its collector."""
        if not jobs:
            return
        jobs[0].points[0].match.warm_up(self.progress.compiling)
        with joblib.Parallel(
            self.threads, backend="threading", batch_size=1, return_as="generator"
        ) as parallel:
            while window := list(self._window(jobs)):
                parts = parallel(joblib.delayed(_task)(job, games) for job, games in window)
                pending = _seconds_left(jobs) + sum(len(g) * (j.pace or 0) for j, g in window)
                measured = all(job.pace for job in jobs)
                for (part, seconds), (job, games) in zip(parts, window, strict=True):
                    job.collector.add(part)
                    pending -= len(games) * (job.pace or 0)
                    job.pace = max(seconds, 1e-6) / len(games)
                    left = max(pending, 0) / self.threads if measured else None
                    self.progress.advance(len(games) * len(job.points), left)

    def map(self, tasks: Sequence[Callable[[], Part]]) -> Iterator[Part]:
        """Run short tasks whose results are small, and give the results in order."""
        if self.threads == 1:
            yield from (task() for task in tasks)
            return
        # joblib polls for results every 10 ms, which a search's hundreds of rounds would feel.
        with ThreadPoolExecutor(self.threads) as pool:
            yield from pool.map(call, tasks)

    def _window(self, jobs: Sequence[Job[Any]]) -> Iterator[tuple[Job[Any], range]]:
        most = WINDOW_TASKS * self.threads
        if unmeasured := [job for job in jobs if job.games and job.pace is None]:
            yield from ((job, job.take()) for job in unmeasured[:most])
            return
        seconds = WINDOW_SECONDS * self.threads
        for job in jobs:
            while job.games:
                if seconds <= 0 or most == 0:
                    return
                games = job.take()
                seconds, most = seconds - len(games) * (job.pace or 0), most - 1
                yield job, games


def _seconds_left(jobs: Sequence[Job[Any]]) -> float:
    return sum(len(job.games) * (job.pace or 0) for job in jobs)


def _task(job: Job[Part], games: range) -> tuple[Part, float]:
    start = time.perf_counter()
    part = job.collector.reduce([point.play(games) for point in job.points], games)
    return part, time.perf_counter() - start
