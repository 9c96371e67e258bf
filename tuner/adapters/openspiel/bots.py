"""OpenSpiel's bots, seeded so that every game can be played again."""

import math
from collections import Counter
from typing import Any

import pyspiel

from tuner.adapters.openspiel.loading import hides_information
from tuner.core.bots import Bot

EXPLORATION, MEMORY_MB, MOST_SIMULATIONS = 2.0, 100, 1000


class Search(Bot):
    """OpenSpiel's Monte Carlo tree search."""

    key, is_entrant = "bot", False

    def simulations(self, skill: float) -> int:
        """Count the simulations for each move. With only one, it moves at random."""
        count: int = round(MOST_SIMULATIONS**skill)
        return count

    def for_seat(self, game: Any, seat: int, skill: float, seed: int) -> Any:
        """Make the `pyspiel.Bot` that plays one seat in one game."""
        if (simulations := self.simulations(skill)) == 1:
            return pyspiel.make_uniform_random_bot(seat, seed)
        if not hides_information(game):
            return _searcher(game, simulations, seed)
        return _Guesser(game, seat, simulations, seed)


SEARCH = Search("search", "It imagines many games from each position, and needs no training.")


def _searcher(game: Any, simulations: int, seed: int) -> Any:
    playouts = pyspiel.RandomRolloutEvaluator(1, seed)
    boldness = EXPLORATION * (game.max_utility() - game.min_utility()) / 2
    return pyspiel.MCTSBot(game, playouts, boldness, simulations, MEMORY_MB, False, seed, False)


class _Guesser(pyspiel.Bot):  # type: ignore[misc]
    """A bot that searches several guesses at what is hidden, and takes the move most favour.

    OpenSpiel's own bot for hidden information seeds its guesses from the clock.
    """

    def __init__(self, game: Any, seat: int, simulations: int, seed: int) -> None:
        super().__init__()
        self._seat, self._guesses = seat, max(int(math.sqrt(simulations) / 2), 1)
        self._searcher = _searcher(game, max(simulations // self._guesses, 2), seed)
        self._dice = pyspiel.UniformProbabilitySampler(seed, 0.0, 1.0)

    def restart_at(self, state: Any) -> None:
        return

    def step(self, state: Any) -> Any:
        worlds = (
            state.resample_from_infostate(self._seat, self._dice) for _ in range(self._guesses)
        )
        votes, legal = Counter(map(self._searcher.step, worlds)), state.legal_actions()
        return next((move for move, _ in votes.most_common() if move in legal), legal[0])
