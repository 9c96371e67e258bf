"""What tuner adds to a function game, and what a second process gains."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random

import tuner
from benchmarks.measuring import Figure, in_turns, seconds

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


def figures() -> Iterator[Figure]:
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
