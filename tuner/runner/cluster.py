"""Running tasks on Dask.

Tasks go straight to Dask's client, as plain bytes. Through joblib's Dask backend, a task that
keeps killing its worker would hang the run.
"""

import contextlib
import logging
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from typing import Any

from tuner.core.errors import InputError, Mistake, Place, RunFailed
from tuner.core.source_hash import this_release
from tuner.runner.workers import Out, Task, Threads, packed, perform

CONNECT_SECONDS = 3
DESERTED_SECONDS = 30
"""How long a run waits with no worker at all, since a nanny restarts one in a few seconds."""
_RELEASE = "__import__('tuner.core.source_hash').core.source_hash.this_release()"
"""As text, so that a worker with no tuner at all can still answer."""


class Cluster(Threads):
    task_seconds = 0.2

    def __init__(self, address: str) -> None:
        self._address = address
        try:
            import distributed
        except ImportError:
            raise self._refusal(
                "this needs Dask. Install tuner with its `cluster` extra."
            ) from None
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        try:
            with warnings.catch_warnings(action="ignore"):
                self._client: Any = distributed.Client(
                    address, timeout=CONNECT_SECONDS, set_as_default=False
                )
        except (OSError, ValueError, RuntimeError):
            hint = (
                "Check the address, as in `tcp://host:8786`, and that `dask scheduler` is running."
            )
            raise self._refusal(f"no Dask scheduler answers there. {hint}") from None
        try:
            super().__init__(self._checked_threads())
        except BaseException:
            self.close()
            raise

    def _refusal(self, message: str) -> InputError:
        return InputError(Mistake(message, place=Place(f"--scheduler {self._address}")))

    def _checked_threads(self) -> int:
        with contextlib.suppress(TimeoutError):
            self._client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        releases = self._client.run(eval, _RELEASE, {}, on_error="return")
        if not releases:
            raise self._refusal("this scheduler has no workers. Start some with `dask worker`.")
        for worker, release in releases.items():
            if release != this_release():
                raise self._refusal(_mismatch(worker))
        return max(sum(self._client.nthreads().values()), 1)

    def stream(self, tasks: Sequence[Task[Out]]) -> Iterator[Out]:
        from distributed import KilledWorker

        try:
            submit, release = self._client.submit, this_release()
            futures = [submit(_perform, release, *packed(task), pure=False) for task in tasks]
            yield from map(self._result, futures)
        except KilledWorker:
            raise RunFailed("the same games keep killing the workers that play them.") from None
        except RunFailed:
            raise
        except (CancelledError, OSError, RuntimeError) as error:
            raise RunFailed(f"lost the scheduler at {self._address}.") from error

    def once(self, work: Callable[[], Out], interruptible: bool) -> Out:
        return self._as_a_task(work)

    def _result(self, future: Any) -> Any:
        staffed = time.monotonic()
        while True:
            with contextlib.suppress(TimeoutError):
                return future.result(timeout=1)
            if self._client.nthreads():
                staffed = time.monotonic()
            elif time.monotonic() - staffed > DESERTED_SECONDS:
                raise RunFailed(f"the scheduler has had no worker for {DESERTED_SECONDS} seconds.")

    def close(self) -> None:
        with contextlib.suppress(Exception):
            self._client.close(timeout=1)


def _mismatch(worker: str) -> str:
    return (
        f"the worker {worker} has another version of tuner, or none, so its numbers could differ. "
        "Install the same one everywhere."
    )


def _perform(release: str, work: bytes, argument: bytes) -> Any:
    """A worker may join in mid-run, after the first check."""
    if release != this_release():
        raise RunFailed(_mismatch("that joined"))
    return perform(work, argument)
