"""Whole commands: the first compile, start-up and memory.

These run before anything large is imported here, since a child inherits its parent's peak memory.
"""

import tempfile
from collections.abc import Iterator

from benchmarks.measuring import Figure, in_turns, python

RUN = ("-m", "tuner", "run", "stomper", "--no-report", "--games")


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as cache:
        took, _, said = python(*RUN, "1", TUNER_CACHE_DIR=cache)
    if "Compiling" not in said:
        raise RuntimeError("the first run did not say that it was compiling")
    yield Figure("First run, with its compile", took, " s", note="aims at 30 s")

    python(*RUN, "1")
    ratio, ours, imports = in_turns(
        lambda: python(*RUN, "10000")[0],
        lambda: python("-c", "import numba, pandas, matplotlib.pyplot")[0],
        rounds=5,
    )
    note = f"{ours:.2f} s against {imports:.2f} s"
    yield Figure("Warm run of 10,000 games / importing libraries", ratio, "x", at_most=2, note=note)

    few, many = (python(*RUN, games)[1] for games in ("50000", "5000000"))
    note = f"{many:.0f} MB against {few:.0f} MB"
    yield Figure("Memory for 5,000,000 games / 50,000", many / few, "x", at_most=1.2, note=note)
