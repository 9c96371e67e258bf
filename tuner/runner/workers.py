"""Where tasks run on this machine: on threads, or in processes."""

import contextlib
import operator
import os
import pickle
import queue
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from functools import cached_property, lru_cache
from typing import Any, Generic, TypeVar

from tuner.core import game_files, hash_seed
from tuner.core.errors import RunFailed
from tuner.runner.orphans import end_with_parent

Out = TypeVar("Out")

WAKE_SECONDS = 0.2
PROCESSES_AFTER = 0.5
"""Seconds of play in this process, which is about what it takes to start others."""


class Work(Generic[Out]):
    """A function that many tasks share. For other processes it is pickled once, to plain bytes."""

    def __init__(self, function: Callable[[Any], Out]) -> None:
        self.function = function

    @cached_property
    def packed(self) -> bytes:
        return pickle.dumps(self.function)


Task = tuple[Work[Out], Any]

_unpacked = lru_cache(maxsize=16)(pickle.loads)


def packed(task: Task[Any]) -> tuple[bytes, bytes]:
    return task[0].packed, pickle.dumps(task[1])


def perform(work: bytes, argument: bytes) -> Any:
    with game_files.fixed():
        return _unpacked(work)(pickle.loads(argument))


def _perform_with(path: list[str], work: bytes, argument: bytes) -> Any:
    """Processes outlive a run, and a game may come from a folder that was added since."""
    sys.path[:] = path
    return perform(work, argument)


def _cores() -> int:
    import joblib

    return int(joblib.cpu_count())


class Threads:
    task_seconds = 0.04
    """Short, since a task's columns are held whole and an uneven last one leaves cores idle."""

    def __init__(self, count: int | None = None) -> None:
        self.count: int = count or _cores()

    def stream(self, tasks: Sequence[Task[Out]]) -> Iterator[Out]:
        """The results in order, as they come.

        This thread only waits, even with one job, so that Ctrl-C need not wait for a kernel.
        Python would wait at exit for the threads of `concurrent.futures`, and joblib's poll for
        results, which costs each call 10 ms or more.
        """
        waiting, stop = iter(list(enumerate(tasks))), threading.Event()
        done: queue.SimpleQueue[tuple[int, Any, BaseException | None]] = queue.SimpleQueue()

        def drain() -> None:
            for index, (work, argument) in waiting:
                try:
                    done.put((index, work.function(argument), None))
                except BaseException as error:
                    stop.set()
                    done.put((index, None, error))
                if stop.is_set():
                    return

        early: dict[int, tuple[Any, BaseException | None]] = {}
        try:
            for _ in tasks[: self.count]:
                threading.Thread(target=drain, daemon=True).start()
            for wanted in range(len(tasks)):
                while wanted not in early:
                    # On Windows, a wait with no end ignores Ctrl-C.
                    with contextlib.suppress(queue.Empty):
                        index, result, error = done.get(timeout=WAKE_SECONDS)
                        early[index] = result, error
                result, error = early.pop(wanted)
                if error:
                    raise error
                yield result
        finally:
            stop.set()

    def gather(self, tasks: Sequence[Task[Out]]) -> list[Out]:
        return list(self.stream(tasks))

    def once(self, work: Callable[[], Out], interruptible: bool) -> Out:
        """Compiled rules, and their compiler, would make Ctrl-C wait if they ran on this thread."""
        return work() if interruptible else Threads(1)._as_a_task(work)

    def _as_a_task(self, work: Callable[[], Out]) -> Out:
        return self.gather([(Work[Out](operator.call), work)])[0]

    def close(self) -> None:
        return


class Processes(Threads):
    """For games that hold the GIL. A short run never starts them, unless `always`."""

    def __init__(self, count: int | None = None, always: bool = False) -> None:
        super().__init__(count)
        self._always, self._spent = always, 0.0

    def once(self, work: Callable[[], Out], interruptible: bool) -> Out:
        return self._as_a_task(work) if self._always else work()

    def _elsewhere(self, tasks: Sequence[Task[Out]]) -> Iterator[Out]:
        import joblib

        # With one job joblib would stay in this process, so it gets two and one task at a time.
        at_once = 2 * self.count if self.count > 1 else 1
        parallel = joblib.Parallel(
            max(self.count, 2),
            "loky",
            "generator",
            batch_size=1,
            pre_dispatch=at_once,
            initializer=end_with_parent,
            initargs=(os.getpid(),),
        )
        call = joblib.delayed(_perform_with)
        hash_seed.hand_down()
        try:
            yield from parallel(call(sys.path, *packed(task)) for task in tasks)
        except BrokenExecutor:
            raise RunFailed("the game crashed, or ran out of memory. Check its settings.") from None

    def stream(self, tasks: Sequence[Task[Out]]) -> Iterator[Out]:
        for index, (work, argument) in enumerate(tasks):
            if self._always or (self.count > 1 and self._spent >= PROCESSES_AFTER):
                yield from self._elsewhere(tasks[index:])
                return
            start = time.perf_counter()
            result = work.function(argument)
            self._spent += time.perf_counter() - start
            yield result
