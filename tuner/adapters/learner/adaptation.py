"""More practice for one seat, after a training: without some moves, or to exploit the others."""

import numpy as np

from tuner.adapters.learner.policy import Guests, Policy
from tuner.adapters.learner.rounds import Round
from tuner.adapters.learner.survey import BATCH, Survey
from tuner.adapters.learner.training import Scores
from tuner.adapters.learner.warm_start import WarmStart

LEAST_SHAPING = 0.2
"""A seat that seldom wins needs more to go by, to the end."""


class Adaptation(WarmStart):
    """One seat, each in turn, goes on from a finished training. The others play on as they did."""

    def __init__(self, survey: Survey, seed: int, attempt: int, usual: Policy) -> None:
        super().__init__(survey, seed, attempt, usual)
        self._usual, self._seats = usual, [0]
        self._rounds, self._before = [Round(survey.games)], None

    def _meet_moves(self, start: Policy) -> None:
        self._moves = start.moves
        self._widen(len(start.moves.outputs))

    def _make_room(self) -> None:
        """Add no outputs, since the other seats' weights have none to match."""

    def _guests(self) -> Guests:
        seat = (self._seats[-1] + 1) % self.survey.seats
        self._seats = [*self._seats[-BATCH:], seat]
        return Guests({*range(self.survey.seats)} - {seat}, self._usual.weights)

    def _shaping(self, share: float, scores: Scores, margins: Scores) -> Scores:
        """Shape the rewards. By the margin alone, a seat that is behind would learn to lose
        quickly."""
        gains = margins + scores
        learning = np.eye(self.survey.seats, dtype=bool)[self._seats[-len(scores) :]]
        standing = (gains - gains[learning].mean()) / (gains[learning].std() or 1)
        return np.asarray(max(share, LEAST_SHAPING) * standing)
