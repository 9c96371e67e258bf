"""Games a second

Each row times `tuner.run` on one core, as a user meets it, so it includes the checks at other
skills and styles that every run makes. Those are not counted as games, and weigh most on a short
run. The detail has the same games with no checks. The players are the default mixed table, where
the game has styles. The robot is Avenger, a ten-step program in `benchmarks/measuring.py`. The
yardstick is OpenSpiel's C++ random playouts of Connect Four.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any

import pyspiel

import tuner
from benchmarks.measuring import AVENGER, BATCH, Figure, in_turns, seconds, sized

PLAYOUTS = 40_000
ROWS = (
    ("Us vs. It, casual tanks", AVENGER, 500_000, 2, "Us vs. It plays about {} games a second"),
    ("Us vs. It, expert tanks", AVENGER | {"skill": "expert"}, 30_000, 0.17, ""),
    ("RoboRally 2016, casual", {"game": "roborally-2016"}, 30_000, 0.12, "and RoboRally {}."),
    ("Classic RoboRally, casual", {"game": "roborally-classic"}, 30_000, 0.06, ""),
    ("Shared Bots, casual", {"game": "shared-bots"}, 15_000, 0.04, ""),
    ("Robotron, casual", {"game": "robotron"}, 20_000, 0.1, ""),
)
"""Each has a name, a scenario, the games to time, a target, and its words in the README."""


def yardstick() -> float:
    """Return OpenSpiel's playouts a second."""
    game = pyspiel.load_game("connect_four")
    playouts = pyspiel.RandomRolloutEvaluator(PLAYOUTS, 1)
    bot = pyspiel.MCTSBot(game, playouts, 2.0, 1, 1000, False, 1, False)
    return PLAYOUTS / seconds(lambda: bot.mcts_search(game.new_initial_state()))


def pace(scenario: dict[str, Any], games: int, jobs: int = 1) -> float:
    """Return our games a second."""
    return sized(games) / seconds(lambda: tuner.run(scenario, games=sized(games), jobs=jobs))


def pace_alone(scenario: dict[str, Any], games: int) -> float:
    """Return our games a second, in large batches with nothing done to the results."""
    match, numbers = tuner.load(scenario).base.match, range(1, sized(games) + 1)
    batches = [numbers[first : first + BATCH] for first in range(0, len(numbers), BATCH)]
    return len(numbers) / sum(seconds(partial(match.play, 1, each)) for each in batches)


def figures() -> Iterator[Figure]:
    for name, scenario, games, target, words in ROWS:
        pace(scenario, 1)  # which compiles
        ratio, ours, theirs = in_turns(partial(pace, scenario, games), yardstick, rounds=3)
        alone, _, _ = in_turns(partial(pace_alone, scenario, games // 3), yardstick, rounds=3)
        rounded = f"{float(f'{ours:.2g}'):,.0f}"
        note = f"{rounded} games a second against {theirs:,.0f}, in runs of {games:,}"
        note += f"; {alone:.2g}x with no checks"
        words = words.format(rounded) + (" on one core," if scenario is AVENGER else "")
        yield Figure(f"{name}, against the yardstick", ratio, "x", target, None, note, words)
    ratio, _, _ = in_turns(*(partial(pace, AVENGER, 500_000, jobs) for jobs in (2, 1)), rounds=3)
    yield Figure("Us vs. It on two cores, against one", ratio, "x", at_least=1.6)
