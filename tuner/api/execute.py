"""Carrying out a study: finding it workers, holding its folder, and storing what it finds."""

import contextlib
import json
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from tuner.api.result import Folder, Result, write
from tuner.core import caching, game_files, trust
from tuner.core.files import as_bytes
from tuner.results.journal import Journal, claim
from tuner.results.types import Measured
from tuner.runner.pool import Runner
from tuner.runner.progress import Bar, Progress
from tuner.runner.workers import Processes, Threads
from tuner.studies.keep_games import KeptGames
from tuner.studies.study import Study

MAX_JOBS = 1024


def carry_out(
    study: Study,
    jobs: int | None,
    scheduler: str | None,
    out: Folder | Callable[[], Folder] | None,
    progress: bool | Progress,
    report: bool = True,
    keep_games: bool = False,
) -> Result:
    """With no `out`, nothing is written. A function gives the folder for the study's `run_id`."""
    runner = partial(_runner, study, jobs, scheduler, progress)
    tried = set[str]()
    while True:
        # What an earlier attempt found out, so that this one goes straight to that run's folder.
        note = caching.folder("files", study.run_id)
        if note.name not in tried and (noted := caching.read(note)):
            tried.add(note.name)
            study.add_files(*json.loads(noted))
            continue
        try:
            folder = out() if callable(out) else out
            return _attempt(study, runner, folder, report, keep_games)
        except game_files.NewFiles as new:
            caching.write(note, json.dumps([new.game, new.names]).encode())
            study.add_files(new.game, new.names)


def _attempt(
    study: Study, runner: Any, out: Folder | None, report: bool, keep_games: bool
) -> Result:
    trust.note_as_run(as_bytes(text) for name, text in study.files.items() if name.endswith(".py"))
    if out is None:
        return _played(study, runner, None)
    with claim(Path(out), study.run_id, study.files) as journal:
        if journal.resumed:
            print(f"Resuming from the work stored in {out}.", file=sys.stderr, flush=True)
        result = _played(study, runner, journal)
        write(result, Path(out), report, keep_games)
    return result


def _played(study: Study, runner: Any, journal: Journal | None) -> Result:
    with runner(journal) as playing, game_files.fixed():
        stored = study.answer(playing)
    if not study.points or not isinstance(stored, Measured):
        return Result(stored)
    return Result(stored, KeptGames(stored, study.points, partial(runner, None)))


@contextlib.contextmanager
def _runner(
    study: Study,
    jobs: int | None,
    scheduler: str | None,
    progress: bool | Progress,
    journal: Journal | None,
) -> Iterator[Runner]:
    cost = study.scenario.cost
    workers = Processes(jobs, cost.isolated) if cost.holds_the_gil else Threads(jobs)
    if scheduler is not None:
        from tuner.runner.cluster import Cluster

        workers = Cluster(scheduler)
    if not isinstance(progress, Progress):
        progress = Bar() if progress else Progress()
    with contextlib.closing(workers), progress as shown:
        runner = Runner(workers, shown, journal)
        runner.select_bots_on(each.base for each in study.scenarios)
        yield runner
