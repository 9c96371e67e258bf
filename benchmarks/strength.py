"""The learner on games of many kinds

Each figure is the worst of its seeds, which the note lists, for one training of the learner at
expert skill; Kuhn poker has all four, as a run does. A share is of the wins, with draws split, over
1,000 games or more from every seat, against a designer's own strategy. The games are in
`benchmarks/games/`, and each is written with different habits of code.

The learner was developed on the games marked so, and its design owes nothing to the other five.
We wrote all the games and strategies ourselves. By default the learner goes on to practise against
any strategy that it has not clearly beaten; "unseen" figures are from just before that.
"""

import math
import time
from collections.abc import Iterator, Sequence
from itertools import permutations, product
from pathlib import Path
from typing import Any

import numpy as np

import tuner
from benchmarks.learner import expert
from benchmarks.measuring import Figure, sized
from tuner.adapters.learner.training import Training
from tuner.core import contest
from tuner.core.game import Player

GAMES = Path(__file__).with_name("games")
SEEDS = (1, 2, 3)
DEVELOPED_ON = ("harvest", "jewels", "tricks", "auction", "divers", "kalah", "refusals")
HELD_OUT = ("banquet", "expeditions", "fleets", "pilgrims", "caravans")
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


def _train(match: Any, seed: int, games: float = math.inf, training: Any = None) -> Training:
    """Train for a seed as a study would, or only for so many games, and seat the result."""
    learner = match._learner
    training = training or Training(learner.survey, seed, 0)
    training.go_on(learner.game, games)
    learner._policies[seed, 0] = training.policy()
    return training


def _against(
    game: str, label: str, least: float | None, seeds: Sequence[int] = SEEDS, **keys: Any
) -> Iterator[Figure]:
    match, spent = expert(GAMES / f"{game}.py", **keys), 0.0
    names = [bot.name for bot in match.named_bots]
    unseen, after = ({name: [] for name in names} for _ in range(2))
    for seed in seeds:
        training = None
        for shares, games in ((unseen, match._learner.survey.games), (after, math.inf)):
            start = time.process_time()
            training = _train(match, seed, games, training)
            spent += time.process_time() - start
            for name in names:
                shares[name].append(share(match, name, seed, 4000 if game == "whisper" else 1000))
    more = f"; a training takes {spent / len(seeds):.0f} s"
    more += f"; an even share is {1 / len(match.players):.2f}" if match.players[2:] else ""
    for name in names:
        before = ", ".join(f"{each:.2f}" for each in unseen[name])
        target = 0.9 if name == "big_money" else least
        yield _worst(f"{label}, against `{name}`", after[name], target, f"; unseen {before}{more}")
        if name == "big_money":
            yield _worst(f"{label}, against `{name}`, unseen", unseen[name], 0.8)
    if game == "whisper" and len(match.players) == 2:
        named = [_names_a_known_card(match, seed) for seed in seeds]
        yield _worst(f"{label}: names a card that it knows", named, 0.9)


def _names_a_known_card(match: Any, seed: int) -> float:
    """Find how often a guess is right where the seat has seen the card, and may name it."""
    right = []
    for game in range(1, sized(2000) + 1):
        position = match.start(seed, game)
        while (seat := position.seat) is not None:
            if (move := position.bots_move()).startswith("guess "):
                known = position._referee.state.game.hands[1 - seat].known_to(seat)
                right += (move == f"guess {card}" for card in known if card != "sentry")
            position.play(move)
    return float(np.mean(right))


def held_out() -> Iterator[Figure]:
    for game in HELD_OUT:
        yield from _against(game, game.capitalize(), 0.55)


def developed_on() -> Iterator[Figure]:
    for game in DEVELOPED_ON:
        yield from _against(game, f"{game.capitalize()} (developed on)", None, SEEDS[:1])


def deck_builders() -> Iterator[Figure]:
    for game, label in (("market", "Market"), ("keep/keep", "Keep")):
        yield from _against(game, f"{label} (developed on)", 0.55)


def deduction() -> Iterator[Figure]:
    for players, least in ((2, 0.55), (4, 0.28)):
        yield from _against(
            "whisper", f"Whisper (developed on) for {players}", least, players=players
        )


def secrets() -> Iterator[Figure]:
    # The four trainings take turns, as they do by default, and their mixture is what is measured.
    match = tuner.load(GAMES / "bluff.py", set={"skill": "expert"}).base.match
    numbers = range(1, sized(60_000) + 1)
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
    for part in (held_out, developed_on, deck_builders, deduction, secrets, together):
        yield from part()
