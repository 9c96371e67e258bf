"""More practice for one seat, after a training: without some moves, or to exploit the others."""

import numpy as np

from tuner.adapters.learner.network import AVERAGE, VALUE, Floats
from tuner.adapters.learner.policy import Guests, Policy
from tuner.adapters.learner.survey import BATCH, Survey
from tuner.adapters.learner.training import FIRST_GAME, HIDDEN, Scores, Training

OPEN_MIND = 0.25
"""An adaptation starts with this much of its preferences."""
LEAST_SHAPING = 0.2
"""A seat that seldom wins needs more to go by, to the end."""


class Adaptation(Training):
    """One seat, each in turn, goes on from a finished training. The others play on as they did."""

    def __init__(self, survey: Survey, seed: int, attempt: int, usual: Policy) -> None:
        super().__init__(survey, seed, attempt)
        self._usual, self._moves, self._seats = usual, usual.moves, [0]
        self._first_game += FIRST_GAME // 2
        self._norms, self._normed = usual.weights.norms.copy(), True
        first, second = usual.weights.first.copy(), usual.weights.second * np.float32(OPEN_MIND)
        first[:, HIDDEN:] *= OPEN_MIND
        self._actor = [_layer_from(first), _layer_from(second)]
        self._critic = [_layer_from(values) for values in usual.critic]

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


def _layer_from(values: Floats) -> Floats:
    layer = np.zeros((5, *values.shape), np.float32)
    layer[VALUE] = layer[AVERAGE] = values
    return layer
