"""What a training practises next: against itself, against a designer's bot, or on easier rules."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

import numpy as np

from tuner.adapters.learner.policy import Guests, Policy
from tuner.adapters.learner.self_play import SelfPlay
from tuner.adapters.learner.survey import Survey, in_batches
from tuner.core.errors import GameFault

FIRST_CHECK_GAME, QUICK_CHECK, CLOSE_CHECK = 2**49, 96, 720
"""A bot that is not plainly beaten in the quick check gets the close one."""
STEP_GAMES, REPEATS, WORTH_COPYING = 480, 3, 0.05
MOST_EXTRA = 3
"""How many more rounds it plays against bots that it has not clearly beaten."""
AHEAD, BEHIND, GAINING = 0.3, -0.05, 0.02
"""Edges over a bot, where 0 is level with it and -1 is never winning."""


@dataclass(frozen=True)
class Round:
    games: int
    span: tuple[float, float] = (0.0, 1.0)
    """The part of the recipe's schedules that it goes through."""
    rivals: tuple[str, ...] = ()
    """The designer's bots, which then take the other seats in most of the games."""
    copies: str | None = None
    """A bot that takes every seat, for the learner to copy."""
    rules: dict[str, Any] | None = None
    """Easier ones than the game's."""
    repeats: int = 0
    """How many more times it is played while its games are still seldom won."""


class Coach:
    """Plans one training's rounds, and keeps the best policy that any of them ended with."""

    def __init__(self, survey: Survey, seed: int) -> None:
        self._survey, self._seed = survey, seed
        self.rivals = survey.rivals
        self.best: Policy | None = None
        self._edge, self._extra = -np.inf, 0
        self._extra_games = survey.warm_games if survey.starts_warm else survey.games / 2

    def with_no_wins(self, game: SelfPlay, policy: Policy) -> list[Round]:
        """Plan another start for a co-operative game that practice has all but never won."""
        games, scores = self._survey.games, self._each(self._own_score, game, policy)
        best = max(scores.values(), default=0.0)
        # A bot that hardly ever wins leaves a copy of it with as little to learn from.
        steps = game.easier() if best < WORTH_COPYING else []
        if best and not steps:
            return self._from_a_copy(max(scores, key=scores.__getitem__), games)
        easier = [Round(STEP_GAMES, (0.1, 0.1), rules=each, repeats=REPEATS) for each in steps]
        return [*easier, Round(games, (0.1, 1.0))]

    def after(self, game: SelfPlay, policy: Policy) -> list[Round]:
        """Measure a policy against the designer's bots, and plan more rounds if it needs them."""
        edges = self._each(self._edge_over, game, policy)
        worst, before = min(edges.values(), default=np.inf), self._edge
        if self.best is None or worst >= before:
            self.best, self._edge = policy, worst
        stuck = self._edge >= 0 and worst < before + GAINING
        if worst >= AHEAD or stuck or self._extra == MOST_EXTRA:
            return []
        self._extra += 1
        games, behind = self._extra_games, tuple(n for n in edges if edges[n] < AHEAD)
        if worst < BEHIND and self._extra == 1:
            return self._from_a_copy(min(edges, key=edges.__getitem__), games, behind)
        return [Round(in_batches(games), (0.5, 1.0), behind)]

    def _from_a_copy(self, bot: str, games: float, rivals: tuple[str, ...] = ()) -> list[Round]:
        copying = Round(in_batches(games / 10), (0.0, 0.0), copies=bot)
        return [copying, Round(in_batches(games), (0.3, 1.0), rivals)]

    def _each(
        self, measure: Callable[[SelfPlay, Policy, str], float], game: SelfPlay, policy: Policy
    ) -> dict[str, float]:
        """A bot that breaks the game is dropped. The study's own test of it tells the designer."""
        found = {}
        for bot in self.rivals:
            try:
                found[bot] = measure(game, policy, bot)
            except GameFault:
                continue
        self.rivals = tuple(found)
        return found

    def _standings(
        self, game: SelfPlay, policy: Policy, guests: Sequence[Guests], games: int
    ) -> Any:
        """Play the same games each time, with these guests in turn."""
        turns = count()
        seated = replace(policy, guests=lambda: guests[next(turns) % len(guests)])
        numbers = range(FIRST_CHECK_GAME, FIRST_CHECK_GAME + games)
        return np.array([each for _, each in game.play(seated, self._seed, numbers)], np.float64)

    def _own_score(self, game: SelfPlay, policy: Policy, bot: str) -> float:
        everyone = Guests(range(self._survey.seats), bot=bot)
        return float(self._standings(game, policy, [everyone], CLOSE_CHECK).mean())

    def _edge_over(self, game: SelfPlay, policy: Policy, bot: str) -> float:
        quick = self.edge(game, policy, rival := Guests((), bot=bot), QUICK_CHECK)
        return quick if quick > 1.5 * AHEAD else self.edge(game, policy, rival, CLOSE_CHECK)

    def edge(self, game: SelfPlay, policy: Policy, rival: Guests, games: int) -> float:
        """Measure wins against an even share, or else scores against their spread."""
        survey, seats = self._survey, {*range(self._survey.seats)}
        if survey.together:
            theirs = self._standings(game, policy, [rival._replace(seats=seats)], games)[:, 0]
            ours = self._standings(game, policy, [Guests(())], games)[:, 0]
            return float((ours.mean() - theirs.mean()) / (np.std([ours, theirs]) or 1))
        rivals = [rival._replace(seats=seats - {*side}) for side in survey.sides]
        table = self._standings(game, policy, rivals, games)
        table, rows = table[:, [side[0] for side in survey.sides]], np.arange(len(table))
        own = rows, rows % len(survey.sides)
        if survey.for_score:
            return float((table[own].mean() - table.mean()) / (table.std() or 1))
        tops = table == table.max(axis=1, keepdims=True)
        return float((tops[own] / tops.sum(axis=1)).mean() * len(survey.sides) - 1)
