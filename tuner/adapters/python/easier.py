"""Easier rules for a co-operative game, so that a learner has some wins to learn from."""

from collections.abc import Callable
from random import Random
from typing import Any

from tuner.adapters.python.setup import Setup
from tuner.core.errors import GameFault

TRIES, GAMES, STEPS = 30, 40, 4
ENOUGH_WINS = 4

Rules = dict[str, Any]


def easier_rules(setup: Setup, wins: Callable[[Rules, int], int]) -> list[Rules]:
    """Find the nearest rules under which random play often wins, and steps from there back.

    Nothing says which way a number makes the game easier, so some are tried at random.
    """
    rng = Random(1)
    numbers = [key for key, value in setup.rules.items() if type(value) in (int, float) and value]

    def scaled(factors: dict[str, float], share: float) -> Rules:
        found = dict(setup.rules)
        for key, factor in factors.items():
            value = found[key] * factor**share
            found[key] = (round(value) or found[key]) if type(found[key]) is int else value
        return found

    def won(factors: dict[str, float]) -> int:
        try:
            return wins(scaled(factors, 1), GAMES)
        except GameFault:
            return 0

    for most in (2.0, 4.0, 8.0) if numbers else ():
        drawn = ((*rng.choices([1 / most, 1, most], k=len(numbers)),) for _ in range(TRIES))
        tried = [dict(zip(numbers, each, strict=True)) for each in dict.fromkeys(drawn)]
        if won(best := max(tried, key=won)) >= ENOUGH_WINS:
            return [scaled(best, 1 - step / STEPS) for step in range(STEPS)]
    return []
