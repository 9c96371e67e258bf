"""The learner on games of many kinds

Each figure is the worst of three seeds, for one training of the learner at expert skill. A share is
of the wins, with draws split, over 1,000 games from every seat against a designer's own strategy.
The games are in `benchmarks/games/`, and each is written with different habits of code.

The learner was developed on the games marked so, and first played the others when it was finished.
We wrote all the games and strategies ourselves. By default the learner goes on to practise against
any strategy that it has not clearly beaten; the rows marked "unseen" switch that off.
"""

import time
from collections.abc import Iterator
from itertools import permutations, product
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np

from benchmarks.learner import expert
from benchmarks.measuring import Figure, sized
from tuner.adapters.learner.rounds import Coach
from tuner.adapters.learner.stages import Learner
from tuner.core import contest
from tuner.core.game import Player

GAMES = Path(__file__).with_name("games")
SEEDS = (1, 2, 3)
DEVELOPED_ON = ("harvest", "jewels", "tricks", "auction", "divers")
HELD_OUT = ("banquet", "kalah", "expeditions", "fleets", "refusals")
HISTORIES = ("", "p", "b", "pb")


def share(match: Any, rival: str, seed: int, games: int = 1000) -> float:
    """Return the learner's share of the wins, alone among copies of a named bot."""
    theirs = Player(0, bot=next(bot for bot in match.named_bots if bot.name == rival))
    seats, found = range(len(match.players)), []
    for seat in seats:
        table = match.reseated([match.players[0] if n == seat else theirs for n in seats])
        columns = table.play(seed, range(1, sized(games) // len(seats) + 1)).columns
        found.append(contest.shares(columns, match.outcomes)[seat])
    return float(np.mean(found))


def exploitable(columns: Any) -> tuple[float, float]:
    """Give what an exact best response wins at Kuhn poker, over both seats, and seat 1's value."""
    bets = {
        (card, said): np.nanmean(own) if np.isfinite(own).any() else 0.5
        for card, said in product(range(3), HISTORIES)
        if (own := columns[f"bet_{card}_{said}x"]) is not None
    }

    def value(bets: Any, cards: tuple[int, ...], said: str = "") -> float:
        if said not in HISTORIES:
            shown = (1 if cards[0] > cards[1] else -1) * (2 if "b" in said else 1)
            return {"bp": 1, "pbp": -1}.get(said, shown)
        bet = bets[cards[len(said) % 2], said]
        return bet * value(bets, cards, said + "b") + (1 - bet) * value(bets, cards, said + "p")

    def overall(bets: Any) -> float:
        return float(np.mean([value(bets, cards) for cards in permutations(range(3), 2)]))

    best = []
    for sign, own in ((1, ("", "pb")), (-1, ("p", "b"))):
        plans = (zip(product(range(3), own), p, strict=True) for p in product((0, 1), repeat=6))
        best.append(max(sign * overall(bets | dict(plan)) for plan in plans))
    return float(np.mean(best)), overall(bets)


def _worst(name: str, values: list[float], least: float | None, more: str = "") -> Figure:
    note = ", ".join(f"{value:.2f}" for value in values) + more
    return Figure(name, min(values), "", least, note=note)


def _against(
    game: str, label: str, targets: dict[str, float | None], **keys: Any
) -> Iterator[Figure]:
    match, start = expert(GAMES / f"{game}.py", **keys), time.process_time()
    for seed in SEEDS:
        match.play(seed, range(1, 2))  # which trains it
    spent = time.process_time() - start
    more = f"; a training takes {spent / len(SEEDS):.0f} s" if spent > 1 else ""
    more += f"; an even share is {1 / len(match.players):.2f}" if match.players[2:] else ""
    for bot in (bot.name for bot in match.named_bots):
        if (least := targets.get(bot, targets.get("*", 0))) != 0:
            shares = [share(match, bot, seed) for seed in SEEDS]
            yield _worst(f"{label}, against `{bot}`", shares, least, more)


def small_games() -> Iterator[Figure]:
    for game in HELD_OUT:
        yield from _against(game, game.capitalize(), {"*": 0.55})
    for game in DEVELOPED_ON:
        yield from _against(game, f"{game.capitalize()} (developed on)", {"*": None})


def deck_builders() -> Iterator[Figure]:
    key = Learner._key
    for game, label in (("market", "Market"), ("keep/keep", "Keep")):
        yield from _against(game, f"{label} (developed on)", {"big_money": 0.9, "*": 0.55})
        with (
            patch.object(Coach, "after", lambda *_: []),
            patch.object(Learner, "_key", lambda self, *parts: key(self, "unseen", *parts)),
        ):
            yield from _against(game, f"{label} (developed on), unseen", {"big_money": 0.8})


def secrets() -> Iterator[Figure]:
    match, numbers = expert(GAMES / "bluff.py"), range(1, sized(60_000) + 1)
    gains, values = zip(*(exploitable(match.play(s, numbers).columns) for s in SEEDS), strict=True)
    note = f"{', '.join(f'{each:.3f}' for each in gains)}; random play gives 0.46. Seat 1 wins "
    note += f"{', '.join(f'{each:.3f}' for each in values)} a hand, where −0.056 is exact"
    name = "Kuhn poker (developed on): chips a hand that an exact best response wins"
    yield Figure(name, max(gains), "", at_most=0.03, note=note)


def together() -> Iterator[Figure]:
    for players in (2, 3, 4):
        match, numbers = expert(GAMES / "tide.py", players=players), range(1, sized(2000) + 1)
        digger = match.reseated([Player(0, bot=match.named_bots[0])] * players)
        theirs = digger.play(1, numbers).columns["won"].mean()
        wins = [match.play(seed, numbers).columns["won"].mean() for seed in SEEDS]
        name = f"Tide (developed on), co-operative, for {players}: games won"
        yield _worst(name, wins, round(theirs, 2), "; the target is what `digger` wins")


def figures() -> Iterator[Figure]:
    for part in (small_games, deck_builders, secrets, together):
        yield from part()
