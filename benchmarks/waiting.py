"""What a command costs

Each row times a whole command on one core, from start to exit, against `python -c "import numba"`.
A warm command finds its rules already compiled.

Of the warm sweep, nearly half is its games, most of that the experts', and a third is matplotlib.
Two thirds of the first compile are Numba's passes over the rules, and the rest is LLVM. A mixed
table uses every style of bot, so none can be left for later.
"""

import tempfile
from collections.abc import Iterator
from functools import partial

from benchmarks.measuring import Figure, in_turns, python

RUN = ("-m", "tuner", "run", "stomper", "--games", "1000", "--no-report", "--jobs", "1")
SWEEP = ("-m", "tuner", "sweep", "stomper", "--jobs", "1")


def _warm(*words: str) -> float:
    return python(*words)[0]


def _first_sweep() -> float:
    with tempfile.TemporaryDirectory() as cache:
        took, _, said = python(*SWEEP, TUNER_CACHE_DIR=cache)
    if "Compiling" not in said:
        raise RuntimeError("the first run did not say that it was compiling")
    return took


def figures() -> Iterator[Figure]:
    python(*RUN)
    for name, command, rounds, most, words in (
        ("A warm `run` of 1,000 games, with no report", partial(_warm, *RUN), 5, 2.5, ""),
        (
            "A warm `tuner sweep stomper`, with its report",
            partial(_warm, *SWEEP),
            3,
            10,
            "`tuner sweep stomper` takes {:.0f} seconds on one core,",
        ),
        ("The same with an empty cache", _first_sweep, 1, 35, "or {:.0f} the first time."),
    ):
        ratio, ours, bare = in_turns(command, partial(_warm, "-c", "import numba"), rounds)
        note = f"{ours:.1f} s against {bare:.2f} s"
        yield Figure(name, ratio, "x", at_most=most, note=note, headline=words.format(ours))
