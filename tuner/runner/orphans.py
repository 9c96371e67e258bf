"""Ends a worker process when the run that started it is killed.

The watcher is a process of its own, since a worker may be deep in a game that heeds nothing else.
"""

import contextlib
import os
import subprocess
import sys
import time

LOOK_SECONDS = 0.5


def end_with_parent(parent: int) -> None:
    """Start this worker's watcher. joblib calls this in each worker that it starts."""
    command = [sys.executable, "-P", __file__, str(parent), str(os.getpid())]
    quiet = subprocess.DEVNULL
    subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)


def _watch(parent_id: int, worker_id: int) -> None:
    import psutil

    worker = psutil.Process(worker_id)
    with contextlib.suppress(psutil.NoSuchProcess):
        both = psutil.Process(parent_id), worker
        while all(each.is_running() and each.status() != psutil.STATUS_ZOMBIE for each in both):
            time.sleep(LOOK_SECONDS)
    worker.kill()


if __name__ == "__main__":
    _watch(*map(int, sys.argv[1:]))
