"""The robot search

This runs `tuner tune stomper` with its defaults, once on one core and once on two. The first is
timed against just playing its games: after every 500,000 games it is paused, and as many are played
in large batches on the designs that it has just tried.

The last rows are the robot that it finds, at tables of bots that the search never met. [Tuned
robots](#tuned-robots) has other robots, goals and seeds.
"""

from collections.abc import Iterator
from functools import partial

import tuner
from benchmarks.drama import TARGETS, tuned
from benchmarks.measuring import Figure, against_its_games, seconds

STOMPER = {"extends": "stomper"}


def figures() -> Iterator[Figure]:
    tuner.run(STOMPER, games=1)  # which compiles
    one, bare = against_its_games(partial(tuned, STOMPER, jobs=1))
    note = f"{one:.0f} s against {bare:.0f} s"
    yield Figure(
        "The whole of `tune`, against just playing its games", one / bare, "x", None, 1.2, note
    )
    found = {}
    two = seconds(lambda: found.update(tuned(STOMPER, jobs=2)))
    words = f"`tuner tune stomper` takes {two:.0f} seconds on two cores."
    yield Figure(
        "Its speed on two cores, against one", one / two, "x", 1.7, None, f"{two:.0f} s", words
    )
    mean, low = found["strangers"]["mean"], found["strangers"]["low"]
    words = (
        "At a table that the search never met, expect its robot to die one turn from escaping in "
        f"{mean:.0%} of games. At the hardest such table of bots, that is {low:.0%}."
    )
    yield Figure("`brink` at those tables, on average", mean, "", TARGETS["brink"], headline=words)
    yield Figure("`brink` at the hardest of them", low, "")
