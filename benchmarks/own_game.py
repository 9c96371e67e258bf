"""Games of your own

The first rows time `tuner.run` on a game that is a plain function, against a bare loop that seeds
and calls it. The learner's rows are its share of the wins at expert skill, over both seats, on the
worst of three trainings. `spender` and `gardener` are Orchard's own simple bots.

Whisper is a game of hidden hands that is written with `turn`, `ask` and piles. Its bare loop calls
the same class, and picks each answer at random. A run trains the learner four times, so that
row is in time on the clock, on two cores.
"""

import secrets
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import tuner
from benchmarks.games.whisper import Whisper
from benchmarks.learner import cpu_seconds, expert, starters
from benchmarks.measuring import Figure, in_turns, memory_growth, on_trial, seconds, sized
from benchmarks.strength import SEEDS, share

WHISPER = Path(__file__).with_name("games") / "whisper.py"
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


def _bare_turns(kind: Any, players: int, games: int) -> None:
    def ask(seat: int, question: str, options: Any) -> Any:
        return rng.choice(list(options))

    rng = Random()
    for number in range(games):
        rng.seed(number)
        game, seat = kind(rng, players), 0
        while not game.over():
            game.turn(seat, ask)
            seat = (seat + 1) % players
        game.scores()


def asking() -> Iterator[Figure]:
    games = sized(2000)
    for players in (2, 4):
        match = tuner.load(WHISPER, set={"players": players, "skill": "random"}).base.match
        ratio, bare, ours = in_turns(
            partial(cpu_seconds, partial(_bare_turns, Whisper, players, games)),
            partial(cpu_seconds, partial(match.play, 1, range(1, games + 1))),
        )
        name = f"Whisper for {players}, at random: its speed, against a bare loop"
        note = f"{1e6 * ours / games:.0f} µs a game against {1e6 * bare / games:.0f}"
        yield Figure(name, ratio, "x", at_least=0.5, note=note)


def four_experts() -> Iterator[Figure]:
    # The seeds are ones that no cache holds, since a kept training would cost nothing.
    seed, table = secrets.randbits(30), {"players": 4, "skill": "expert"}
    one = seconds(partial(expert(WHISPER, players=4).play, seed, range(1, 2)))
    took = seconds(partial(tuner.run, WHISPER, set=table, seed=seed + 1, jobs=2))
    name = "Whisper for four experts: a first run, against one training"
    yield Figure(name, took / one, "x", at_most=3, note=f"{took:.0f} s against {one:.0f} s")


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        orchard, pig = starters(folder)
        # Memory comes first, since a child inherits its parent's peak.
        yield memory_growth("Orchard", (str(orchard), "--set", "bot=learner"), 2000, 20_000, 1.1)
        yield from _functions()
        yield from asking()
        yield from () if on_trial() else four_experts()
        yield from _strength(orchard, pig)
