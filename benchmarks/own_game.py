"""Games of your own

The first rows time `tuner.run` on a game that is a plain function, against a bare loop that seeds
and calls it. The learner's rows are its share of the wins at expert skill, over both seats, on the
worst of three trainings. `spender` and `gardener` are Orchard's own simple bots.
"""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random

import tuner
from benchmarks.learner import expert, starters
from benchmarks.measuring import Figure, in_turns, memory_growth, seconds, sized
from benchmarks.strength import SEEDS, share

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
        for (name, source), games in zip(GAMES.items(), map(sized, (30_000, 200_000)), strict=True):
            (file := Path(folder, f"{name}.py")).write_text(source)
            ratio, ours, bare = in_turns(
                partial(seconds, partial(tuner.run, file, games=games, jobs=1)),
                partial(seconds, partial(_bare, source, games)),
            )
            note = f"{1e6 * ours / games:.1f} µs a game against {1e6 * bare / games:.1f}"
            yield Figure(f"{name} as a function, against a bare loop", ratio, "x", None, 1.3, note)
        run = partial(tuner.run, Path(folder, "Pig.py"), games=sized(400_000))
        ratio, one, two = in_turns(*(partial(seconds, partial(run, jobs=n)) for n in (1, 2)))
        note = f"{two:.1f} s against {one:.1f} s"
        yield Figure(
            "Pig on two cores: its speed, against one", ratio, "x", at_least=1.6, note=note
        )


def _strength(orchard: Path, pig: Path) -> Iterator[Figure]:
    for name, match, rival, games, least in (
        ("Orchard", expert(orchard), "spender", 1000, 0.55),
        ("Orchard", expert(orchard), "gardener", 1000, 0.55),
        ("Pig to 100", expert(pig, **{"rules.goal": 100}), "hold_at_20", 6000, 0.48),
    ):
        shares = [share(match, rival, seed, games) for seed in SEEDS]
        note = "the worst of " + ", ".join(f"{each:.3f}" for each in shares)
        yield Figure(f"{name}: the learner against `{rival}`", min(shares), "", least, note=note)


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        orchard, pig = starters(folder)
        # Memory comes first, since a child inherits its parent's peak.
        yield memory_growth("Orchard", (str(orchard), "--set", "bot=learner"), 2000, 20_000, 1.1)
        yield from _functions()
        yield from _strength(orchard, pig)
