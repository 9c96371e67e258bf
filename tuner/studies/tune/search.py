"""The optimizer: the whole space if it is small, evolution if not, and then simplifying."""

from dataclasses import dataclass
from random import Random

from tuner.core.errors import InputError
from tuner.studies.tune.evolution import evolve
from tuner.studies.tune.judge import Judge
from tuner.studies.tune.racing import race
from tuner.studies.tune.simplify import simplify
from tuner.studies.tune.space import Design

MOST_LISTED = 3000
GAMES_TO_LIST = 2000
"""A space is raced whole if the budget has this many games for each design, or it is tiny."""
TINY = 30


@dataclass(frozen=True)
class Found:
    winner: Design
    rivals: list[Design]
    exhaustive: bool


def search(judge: Judge, seed: int) -> Found:
    space = judge.space
    # Plain numbers have little to simplify, and their finalists are closer.
    searching = int(judge.budget * (0.92 if space.plain else 0.87))
    evolving = int(searching * ((0.85 if judge.only_compares else 0.55) if space.plain else 0.96))
    everything = space.all(min(max(searching // GAMES_TO_LIST, TINY), MOST_LISTED))
    finalists = everything or evolve(judge, evolving, Random(seed))
    ranked = race(judge, finalists or [space.start], searching - judge.spent)
    if not ranked:
        raise InputError("none of the designs that `tune.vary` allows could be played.")
    winner = simplify(judge, ranked[0])
    return Found(winner, [design for design in ranked if design != winner], bool(everything))
