"""`explain` and `calibrate` at their default budgets, against just playing their games."""

import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from unittest.mock import patch

import tuner
from benchmarks.measuring import Figure, in_turns, seconds
from tuner.games.us_vs_it import batches
from tuner.runner.workers import Threads, Work

BATCH = 2000


def _alone(command: Callable[[], object]) -> Callable[[], object]:
    """The same games by the same rules, in large batches, with nothing done to the results."""
    with patch.object(batches, "play", wraps=batches.play) as played:
        command()
    games = Counter()
    for packed, seed, numbers, *shared in (call.args for call in played.call_args_list):
        games[packed, seed, *shared] += len(numbers)
    work = Work(lambda task: batches.play(*task) and None)
    tasks = [
        (work, (packed, seed, range(1, count + 1)[start : start + BATCH], *shared))
        for (packed, seed, *shared), count in games.items()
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
