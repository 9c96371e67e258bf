"""A designer's own game: what tuner adds to a function, and how well and fast bots play a class."""

import os
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random

import numpy as np

import tuner
from benchmarks.measuring import Figure, in_turns, python, seconds
from tuner.core import contest
from tuner.core.game import Player
from tuner.core.training import Trainable

SEEDS = (1, 2, 3)

GAMES = {
    "Pig": """
def play(rng, goal: int = 100):
    banked, seat, turns = [0, 0], 0, 0
    while True:
        pot, turns = 0, turns + 1
        while pot < 20 and banked[seat] + pot < goal:
            die = rng.randint(1, 6)
            if die == 1:
                pot = 0
                break
            pot += die
        banked[seat] += pot
        if banked[seat] >= goal:
            return {"win_1": seat == 0, "turns": turns}
        seat = 1 - seat
""",
    "One roll": "def play(rng): return {'six': rng.randint(1, 6) == 6}",
}


def _bare(source: str, games: int) -> None:
    names, rng = {}, Random()
    exec(source, names)
    play = names["play"]
    for game in range(games):
        rng.seed(game)
        play(rng)


def _functions() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        for (name, source), games in zip(GAMES.items(), (30_000, 200_000), strict=True):
            (file := Path(folder, f"{name}.py")).write_text(source)
            ratio, ours, bare = in_turns(
                partial(seconds, partial(tuner.run, file, games=games, jobs=1)),
                partial(seconds, partial(_bare, source, games)),
            )
            note = f"{1e6 * ours / games:.1f} µs a game against {1e6 * bare / games:.1f}"
            yield Figure(f"{name} as a function / a bare loop", ratio, "x", None, 1.3, note)
        run = partial(tuner.run, Path(folder, "Pig.py"), games=400_000)
        ratio, one, two = in_turns(*(partial(seconds, partial(run, jobs=n)) for n in (1, 2)))
        note = f"{two:.1f} s against {one:.1f} s"
        yield Figure("Two processes / one", ratio, "x", at_least=1.6, note=note)


def _cpu_seconds(match: Trainable, games: int) -> float:
    start = time.process_time()
    match.play(SEEDS[0], range(1, games + 1))
    return time.process_time() - start


def _share(match: Trainable, rival: str, seed: int, games: int) -> float:
    """Of the wins, over both seats."""
    pair, numbers = [match.players[0], Player(0, bot=rival)], range(1, games // 2 + 1)
    played = [match.reseated(each).play(seed, numbers).columns for each in (pair, pair[::-1])]
    return float(np.mean([contest.shares(c, match.outcomes)[n] for n, c in enumerate(played)]))


def _learner(orchard: Path, pig: Path) -> Iterator[Figure]:
    expert = {"bot": "learner", "skill": "expert"}
    match = tuner.load(orchard, set=expert).base.match.trained_once()
    match.train(0)  # which compiles
    start = time.process_time()
    match.train(SEEDS[0])
    training, random = time.process_time() - start, match.reseated([Player(0, bot="search")] * 2)
    ratio, plain, ours = in_turns(*(partial(_cpu_seconds, each, 300) for each in (random, match)))
    note = f"{300 / ours:,.0f} games a second against {300 / plain:,.0f}"
    yield Figure("Orchard, the learner / random play", ratio, "x", at_least=0.6, note=note)
    cost, note = training / plain * 300, f"{training:.1f} s"
    yield Figure("Orchard, training in random games", cost / 1000, "k", at_most=15, note=note)
    pigs = tuner.load(pig, set=expert | {"rules.goal": 100}).base.match.trained_once()
    for name, played, rival, games, least in (
        ("Orchard", match, "spender", 1000, 0.55),
        ("Orchard", match, "gardener", 1000, 0.55),
        ("Pig to 100", pigs, "hold_at_20", 6000, 0.48),
    ):
        shares = [_share(played, rival, seed, games) for seed in SEEDS]
        note = "the worst of " + ", ".join(f"{share:.3f}" for share in shares)
        yield Figure(f"{name}, the learner against {rival}", min(shares), "", least, note=note)


def _memory(orchard: Path) -> Figure:
    words = [
        "-m",
        "tuner",
        "run",
        str(orchard),
        "--set",
        "bot=learner",
        "--no-report",
        "--jobs",
        "1",
    ]
    _, few, many = (python(*words, "--games", str(games))[1] for games in (2000, 2000, 20_000))
    note = f"{many:.0f} MB against {few:.0f}"
    return Figure("Orchard, memory for 20,000 games / 2,000", many / few, "x", None, 1.1, note)


def classes() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        # An empty cache, or there would be no training to time.
        os.environ["TUNER_CACHE_DIR"] = folder
        orchard = tuner.new("orchard", Path(folder, "orchard.yaml"))
        pig = tuner.new(str(Path(folder, "pig.py")))
        yield from _learner(orchard, pig)
        yield _memory(orchard)


def figures() -> Iterator[Figure]:
    yield from _functions()
    yield from classes()
