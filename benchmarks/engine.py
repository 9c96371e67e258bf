"""Games a second through the public API, against OpenSpiel's C++ playouts of Connect Four."""

from collections.abc import Iterator
from functools import partial

import pyspiel

import tuner
from benchmarks.measuring import AVENGER, Figure, in_turns, seconds

PLAYOUTS = 40_000
LEVELS = (("novice", 400_000, 2.4), ("casual", 400_000, 2), ("expert", 20_000, 0.065))


def yardstick() -> float:
    game = pyspiel.load_game("connect_four")
    playouts = pyspiel.RandomRolloutEvaluator(PLAYOUTS, 1)
    bot = pyspiel.MCTSBot(game, playouts, 2.0, 1, 1000, False, 1, False)
    return PLAYOUTS / seconds(lambda: bot.mcts_search(game.new_initial_state()))


def pace(skill: str, games: int, jobs: int, style: str | None = None) -> float:
    # A sweep of one skill, since `run` would also play its quick check of the other skills.
    sweep = partial(
        tuner.sweep, {**AVENGER, "style": style}, vary={"skill": [skill]}, games=games, jobs=jobs
    )
    return games / seconds(sweep)


def figures() -> Iterator[Figure]:
    pace("casual", 100, 1)
    for skill, games, target in LEVELS:
        ratio, ours, theirs = in_turns(partial(pace, skill, games, 1), yardstick)
        note = f"{ours:,.0f} games a second against {theirs:,.0f}"
        yield Figure(f"{skill.capitalize()} tanks / the yardstick", ratio, "x", target, note=note)
    ratio, two, one = in_turns(*(partial(pace, "casual", 600_000, jobs) for jobs in (2, 1)))
    note = f"{two:,.0f} games a second against {one:,.0f}"
    yield Figure("Two threads / one", ratio, "x", at_least=1.6, note=note)
