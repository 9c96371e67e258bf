"""`explain` and `calibrate` at their default budgets, against just playing their games."""

import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

import tuner
from benchmarks.measuring import Figure, in_turns, seconds
from tuner.engine.match import CompiledMatch
from tuner.runner.workers import Threads, Work

BATCH = 2000


def _alone(command: Callable[[], object]) -> Callable[[], object]:
    """The same games by the same rules, in large batches, with nothing done to the results."""

    def spy(name: str) -> Any:
        real = getattr(CompiledMatch, name)
        return patch.object(CompiledMatch, name, autospec=True, side_effect=real)

    with spy("play") as played, spy("play_on") as played_on:
        command()
    games, matches = Counter(), {}
    for call in (*played.call_args_list, *played_on.call_args_list):
        match, *which, numbers = call.args
        games[matches.setdefault(match.fingerprint, match), *which] += len(numbers)

    def play(task: tuple[Any, ...]) -> None:
        match, *arguments = task
        (match.play if len(arguments) == 2 else match.play_on)(*arguments)

    work = Work(play)
    tasks = [
        (work, (*which, range(1, count + 1)[start : start + BATCH]))
        for which, count in games.items()
        for start in range(0, count, BATCH)
    ]
    return partial(Threads().gather, tasks)


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        games = tuner.load("stomper", set={"seed": 99}).base.play(range(1, 41)).columns
        names = ("final_row", "turns", "tanks_alive")
        rows = [names, *zip(*(games[name].astype(int).tolist() for name in names), strict=True)]
        (log := Path(folder, "simulated.csv")).write_text(
            "\n".join(",".join(map(str, r)) for r in rows)
        )
        for name, command in (
            ("explain", partial(tuner.explain, "stomper")),
            ("calibrate", partial(tuner.calibrate, "stomper", log)),
        ):
            ratio, ours, alone = in_turns(
                partial(seconds, command), partial(seconds, _alone(command))
            )
            note = f"{ours:.1f} s against {alone:.1f} s"
            yield Figure(f"{name} / just playing its games", ratio, "x", None, 1.5, note)
