"""Cuts work into short tasks, has workers run them, and hands the parts back in order."""

import math
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import accumulate
from typing import Any, Generic, Protocol, TypeVar, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from tuner.core.evaluate import Floats
from tuner.core.game import Played
from tuner.core.match_features import Compiles
from tuner.core.training import Selects, Stage, Trainable
from tuner.runner.progress import Progress
from tuner.runner.workers import Task, Threads, Work
from tuner.scenario.experiment import games_of, play_all
from tuner.scenario.point import Point

Part = TypeVar("Part")
Arrays = dict[str, NDArray[Any]]

TASK_GAMES = 16_000
TABLE_SECONDS, LONG_TASK_SECONDS = 0.01, 0.15
"""Each table of a task has a fixed cost in Python, so a task of many tables runs longer."""
# joblib buffers without limit behind a slow task, so tasks go out a window at a time.
WINDOW_SECONDS = 1.5
WINDOW_TASKS = 256
MAP_TASKS = 512
MOST_TOGETHER, MOST_SIDE_BY_SIDE = 64, 12
"""A task of `map_together` has up to this many items, on one worker and on several."""
MOST_TRAININGS = 32


class Collector(Protocol[Part]):
    """What a study keeps of the games. `reduce` runs on a worker; `add` gets the parts in order."""

    def reduce(self, played: Sequence[Played], games: range) -> Part: ...
    def add(self, part: Part) -> None: ...


@runtime_checkable
class Resumable(Protocol):
    """A collector that can be stored in mid-run."""

    def state(self) -> Arrays: ...
    def restore(self, state: Arrays) -> None: ...


class Journal(Protocol):
    """Where finished work is stored.

    A study asks for the same work in the same order every time, so a count names each piece.
    """

    def get(self, key: str) -> Arrays | None: ...
    def put(self, key: str, arrays: Arrays) -> None: ...


@dataclass
class Job(Generic[Part]):
    """Some points, all played over the same game numbers. It is only ever cut between blocks."""

    points: Sequence[Point]
    games: range
    block: int
    collector: Collector[Part]
    pace: float | None = None
    """Seconds for a game of every point, once measured."""

    @cached_property
    def work(self) -> Work[tuple[Part, float]]:
        return Work(partial(_task, self.points, self.collector.reduce))

    @cached_property
    def games_each(self) -> int:
        return games_of(self.points)

    def take(self, seconds: float) -> range:
        """The games of the next task. The first is a single block, to measure the pace."""
        most = TASK_GAMES // self.games_each
        seconds = max(seconds, min(TABLE_SECONDS * self.games_each, LONG_TASK_SECONDS))
        count = 0 if self.pace is None else min(most, int(seconds / self.pace))
        count = max(count // self.block, 1) * self.block
        taken, self.games = self.games[:count], self.games[count:]
        return taken


@dataclass
class Surprises:
    """What the games have shown to be wrong in what a match said of its metrics."""

    numbers: set[str] = field(default_factory=set)
    """Those that were taken for rates."""
    no_contest: bool = False
    """Some game did not end in exactly one way."""


class Runner:
    def __init__(
        self,
        workers: Threads | None = None,
        progress: Progress | None = None,
        journal: Journal | None = None,
    ) -> None:
        self.workers, self.progress = workers or Threads(), progress or Progress()
        self._journal, self._pieces = journal, 0
        self.surprises = Surprises()
        self._selecting: list[Selects] = []

    def select_bots_on(self, points: Iterable[Point]) -> None:
        """Have one bot play each game throughout: the one chosen at its first point here."""
        for point in points:
            if isinstance(match := point.match, Selects) and not self._follows(match):
                match.select_at(point.seed)
                self._selecting.append(match)

    def _follows(self, match: Selects) -> bool:
        return any(map(match.select_as, self._selecting))

    def warm_up(self, point: Point) -> None:
        if isinstance(point.match, Compiles):
            Threads(1).once(partial(point.match.warm_up, self.progress.compiling), False)
        self.train([point])

    def aside(self, point: Point, work: Callable[[], Part]) -> Part:
        """Do one short piece of work, such as telling a game, where the games are played."""
        return self.workers.once(work, point.match.cost.holds_the_gil)

    def train(self, points: Iterable[Point]) -> None:
        """Several trainings go on at once, each a stage at a time."""
        waiting = [(m, p.seed) for p in points for m in p.matches if isinstance(m, Trainable)]
        for match, _ in waiting:
            if isinstance(match, Selects):
                self._follows(match)
        title, done, at_once = "", 0, min(2 * self.workers.count, MOST_TRAININGS)
        while asked := [(m, seed, own) for m, seed in waiting if (own := m.next_stages(seed))]:
            waiting = [(match, seed) for match, seed, _ in asked]
            stages = list({stage.key: stage for _, _, own in asked for stage in own}.values())
            done, title = done * (stages[0].title == title), stages[0].title
            stages = [stage for stage in stages if stage.title == title]
            total, running = done + sum(stage.games_left for stage in stages), stages[:at_once]
            self.progress.preparing(title, done, total)
            results = self.workers.stream([(Work(_run_stage), stage) for stage in running])
            for result, stage in zip(results, running, strict=True):
                stage.keep(result)
                done += stage.games
                self.progress.preparing(title, done, total)

    def run(self, jobs: Sequence[Job[Any]]) -> None:
        """Play every job to its end, feeding its collector."""
        if not jobs:
            return
        self.train(point for job in jobs for point in job.points)
        self.warm_up(jobs[0].points[0])
        self.progress.expect(0)
        keys = {id(job): self._resume(job) for job in jobs}
        while window := list(self._window(jobs)):
            parts = self.workers.stream([(job.work, games) for job, games in window])
            pending = _seconds_left(jobs) + sum(len(g) * (j.pace or 0) for j, g in window)
            measured = all(job.pace for job in jobs if job.games)
            for (part, seconds), (job, games) in zip(parts, window, strict=True):
                job.collector.add(part)
                if self._journal and (key := keys[id(job)]):
                    self._journal.put(key, _stored(job.collector, games.stop))
                pending -= len(games) * (job.pace or 0)
                job.pace = max(seconds, 1e-6) / len(games)
                left = max(pending, 0) / self.workers.count if measured else None
                self.progress.advance(len(games) * job.games_each, left)

    def map(self, tasks: Sequence[Task[Floats]]) -> Iterator[Floats]:
        """Run short tasks that each give a few numbers, and give those in order."""
        return self._journalled(len(tasks), lambda some: self.workers.gather(tasks[some]))

    def map_together(
        self, work: Work[list[Floats]], items: Sequence[tuple[Any, range]]
    ) -> Iterator[Floats]:
        """As `map`, for work that takes a list of items, each with its games, at one fixed cost."""

        def gather(some: slice) -> list[Floats]:
            tasks = [(work, share) for share in _shared_out(items[some], self.workers.count)]
            return [each for found in self.workers.gather(tasks) for each in found]

        return self._journalled(len(items), gather)

    def _journalled(self, count: int, gather: Callable[[slice], list[Floats]]) -> Iterator[Floats]:
        for start in range(0, count, MAP_TASKS):
            key = self._next_key()
            if self._journal and (stored := self._journal.get(key)):
                yield from np.split(stored["numbers"], stored["ends"][:-1])
                continue
            found = gather(slice(start, start + MAP_TASKS))
            if self._journal:
                ends = np.cumsum([len(each) for each in found])
                self._journal.put(key, {"numbers": np.concatenate(found), "ends": ends})
            yield from found

    def _next_key(self) -> str:
        self._pieces += 1
        return str(self._pieces)

    def _resume(self, job: Job[Any]) -> str | None:
        """Skip what is stored of a job. Gives its key, if it can be stored."""
        if not self._journal or not isinstance(job.collector, Resumable):
            return None
        key = self._next_key()
        if stored := self._journal.get(key):
            done = int(stored.pop("next")) - job.games.start
            job.collector.restore(stored)
            job.games = job.games[done:]
            self.progress.advance(done * job.games_each, None)
        return key

    def _window(self, jobs: Sequence[Job[Any]]) -> Iterator[tuple[Job[Any], range]]:
        most, each = WINDOW_TASKS * self.workers.count, self.workers.task_seconds
        if unmeasured := [job for job in jobs if job.games and job.pace is None]:
            yield from ((job, job.take(each)) for job in unmeasured[:most])
            return
        seconds, fewest = WINDOW_SECONDS * self.workers.count, 4 * self.workers.count
        for job in jobs:
            while job.games:
                # Even slow tasks go out several to a worker, or the last would leave most idle.
                if (seconds <= 0 and fewest <= 0) or most == 0:
                    return
                games = job.take(each)
                seconds, most, fewest = seconds - len(games) * (job.pace or 0), most - 1, fewest - 1
                yield job, games


def _shared_out(items: Sequence[tuple[Any, range]], workers: int) -> list[list[tuple[Any, range]]]:
    """Cut items into runs of about equal games, and as many for each worker."""
    ends = list(accumulate(len(games) for _, games in items))
    # A task begins in Python, so with long ones each worker would wait for the others to begin.
    most = MOST_TOGETHER if workers == 1 else MOST_SIDE_BY_SIDE
    count = workers * math.ceil(len(items) / (workers * most))
    shares: dict[int, list[tuple[Any, range]]] = {}
    for item, end in zip(items, ends, strict=True):
        shares.setdefault((2 * end - len(item[1])) * count // (2 * ends[-1] or 1), []).append(item)
    return list(shares.values())


def _run_stage(stage: Stage) -> Any:
    return stage.run()


def _stored(collector: Any, following: int) -> Arrays:
    return {**collector.state(), "next": np.array(following)}


def _seconds_left(jobs: Sequence[Job[Any]]) -> float:
    return sum(len(job.games) * (job.pace or 0) for job in jobs)


def _task(
    points: Sequence[Point], reduce: Callable[[Sequence[Played], range], Part], games: range
) -> tuple[Part, float]:
    start = time.perf_counter()
    part = reduce(play_all(points, games), games)
    return part, time.perf_counter() - start
