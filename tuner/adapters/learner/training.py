"""Learning by self-play: a batch of games, then a small step towards the moves that won them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from tuner.adapters.learner import network
from tuner.adapters.learner.network import AVERAGE, MEAN, MINIBATCH, SCALE, VALUE, Floats
from tuner.adapters.learner.policy import Decision, Guests, Policy, Weights
from tuner.adapters.learner.self_play import SelfPlay
from tuner.adapters.learner.survey import BATCH, MOST_MOVES, Survey

FIRST_GAME = 2**50
"""Training games are numbered from here, so that no study plays one."""
HIDDEN, EPOCHS = 64, 2
BLOCK = 32
"""Layers are as wide as a multiple of this, which suits the processor's vectors."""
USUAL_INPUTS, QUIRK = 70, 6.0
OPEN_MIND = 0.25
"""An adaptation starts with this much of its preferences."""
LEAST_SHAPING = 0.2
"""A seat that seldom wins needs more to go by, to the end."""
DRIFT, LEAST_SCALE, DENSE = 0.1, 0.3, 0.3

Scores = NDArray[np.float64]


@dataclass(frozen=True)
class Recipe:
    """A pair is for the start of a training and for its end."""

    rate: tuple[float, float]
    small_boost: float
    """A network with few inputs bears a higher rate, and then needs more entropy at the end."""
    short_game_rate: float
    """A factor for where a whole batch of games fills less than one minibatch."""
    entropy_bonus: tuple[float, float]
    margin_share: tuple[float, float]
    """Of the reward. Below 0 it counts as 0."""
    patience: tuple[float, float]
    quirky_games: float
    averaged: float
    """About this share of the training so far counts in the average weights."""
    sharpness: float
    """What an expert's preferences are multiplied by."""


BEST_MOVE = Recipe(
    rate=(0.004, 0.0006),
    small_boost=4,
    short_game_rate=1.0,
    entropy_bonus=(0.1, 0.004),
    margin_share=(1.0, -0.7),
    patience=(0.9, 0.35),
    quirky_games=0.0,
    averaged=0.15,
    sharpness=4.0,
)
MIXED_MOVES = Recipe(
    rate=(0.003, 0.0006),
    small_boost=1,
    short_game_rate=0.2,
    entropy_bonus=(0.1, 0.05),
    margin_share=(1.0, 0.5),
    patience=(0.9, 0.9),
    quirky_games=0.25,
    averaged=0.5,
    sharpness=1.0,
)
"""Where choices are secret, a predictable player is beaten, and self-play goes round in circles."""


class Training:
    """A training in progress, with all that is needed to go on."""

    def __init__(self, survey: Survey, seed: int, attempt: int) -> None:
        self.survey, self.games = survey, 0
        self._recipe = MIXED_MOVES if survey.bluffing else BEST_MOVE
        self._seed, self._first_game = seed, FIRST_GAME * (1 + attempt)
        # NumPy promises that this generator's numbers never change.
        self._rng = np.random.RandomState([*divmod(seed, 2**32), attempt])
        self._outputs = {name: output for output, name in enumerate(survey.moves, 1)}
        inputs = 1 + survey.seats + survey.features + 2 * survey.counted
        self._norms = np.array([np.zeros(inputs), np.ones(inputs)], np.float32)
        self._actor = self._layers(inputs - survey.counted, HIDDEN, 0)
        self._critic = self._layers(inputs, HIDDEN - 1, 1)
        self._steps, self._normed = 0, False

    def _layers(self, inputs: int, hidden: int, outputs: int) -> list[Floats]:
        """Make the layers. The outputs start at zero, so that the first games are random."""
        first = np.zeros((5, inputs, hidden + outputs), np.float32)
        first[VALUE, :, :hidden] = self._rng.uniform(-1, 1, (inputs, hidden)) * np.sqrt(3 / inputs)
        return [first, np.zeros((5, hidden, outputs), np.float32)]

    def policy(self, learning: bool = False) -> Policy:
        """Return the policy. A trained one has its recent average weights, which are steadier."""
        first, second = (layer[VALUE if learning else AVERAGE].copy() for layer in self._actor)
        if not learning:
            first[:, HIDDEN:] *= self._recipe.sharpness
            second *= self._recipe.sharpness
        weights = Weights(self._norms.copy(), first, second)
        if learning:
            return Policy(self.survey, self._outputs, weights, (), self._guests, True, self._room)
        critic = tuple(layer[VALUE].copy() for layer in self._critic)
        return Policy(self.survey, self._outputs, weights, critic)

    @property
    def _room(self) -> int:
        return int(self._actor[1].shape[2])

    def _guests(self) -> Guests | None:
        """Draw rivals who play oddly, without whom it would be lost against anybody but itself."""
        if self.survey.together or self._rng.random_sample() >= self._recipe.quirky_games:
            return None
        first = self._actor[0][VALUE].copy()
        first[0, HIDDEN:] += self._rng.uniform(-QUIRK, QUIRK, first.shape[1] - HIDDEN)
        weights = Weights(self._norms, first, self._actor[1][VALUE])
        return Guests([self._rng.randint(self.survey.seats)], weights)

    def go_on(self, game: SelfPlay, games: int) -> None:
        self._make_room()
        self.policy().warm_up()
        for _ in range(0, games, BATCH):
            self._make_room()
            first = self._first_game + self.games
            played = list(game.play(self.policy(True), self._seed, range(first, first + BATCH)))
            runs = [run for table, _ in played for run in table.decisions]
            if any(runs):
                self._improve(runs, self._rewards([scores for _, scores in played]))
            self.games += BATCH
            share = np.float32(min(BATCH / (self._recipe.averaged * self.games), 1))
            for layer in self._actor:
                layer[AVERAGE] += share * (layer[VALUE] - layer[AVERAGE])

    def _make_room(self) -> None:
        """Add outputs for moves that have not come up yet."""
        while self._actor[1].shape[2] < min(len(self._outputs), 2 * MOST_MOVES) + 5:
            self._actor = [np.pad(layer, ((0, 0), (0, 0), (0, BLOCK))) for layer in self._actor]

    def _now(self, schedule: tuple[float, float]) -> float:
        return schedule[0] + (schedule[1] - schedule[0]) * self.games / self.survey.games

    def _rewards(self, scores: list[Sequence[float]]) -> Floats:
        """Compute each seat's reward in each game. The margin teaches early on, when wins say
        little."""
        table: Scores = np.array(scores, np.float64)
        if self.survey.together:
            rewards = (table - table.mean()) / (table.std() or 1)
        else:
            margins, share = table.copy(), max(self._now(self._recipe.margin_share), 0)
            for side in map(list, self.survey.sides):
                margins[:, side] -= np.delete(table, side, axis=1).max(axis=1, keepdims=True)
            rewards = (1 - share) * np.sign(margins) + self._shaping(share, table, margins)
        return np.asarray(rewards, np.float32).ravel()

    def _shaping(self, share: float, scores: Scores, margins: Scores) -> Scores:
        return np.asarray(share * margins / (np.sqrt(np.square(margins).mean()) or 1))

    def _improve(self, runs: list[list[Decision]], rewards: Floats) -> None:
        seen, legal, picked, chances = zip(*chain.from_iterable(runs), strict=True)
        raw = np.frombuffer(b"".join(seen), np.float32).reshape(len(seen), -1)
        self._rescale(raw)
        inputs = (raw - self._norms[MEAN]) / self._norms[SCALE]
        actor, critic = self._actor, self._critic
        lengths = np.array(list(map(len, runs)), np.int64)
        gains, aims = np.empty((2, len(inputs)), np.float32)
        room = np.empty(2 * (actor[0].shape[2] + max(map(len, legal))), np.float32)
        values, patience = (critic[0][VALUE], critic[1][VALUE]), self._now(self._recipe.patience)
        network.advantages(inputs, lengths, rewards, *values, patience, gains, aims, room)
        gains = (gains - gains.mean()) / (gains.std() + np.float32(1e-6))
        decisions = (
            np.fromiter(chain.from_iterable(legal), np.int64),
            np.cumsum([0, *map(len, legal)], dtype=np.int64),
            np.array(picked, np.int64),
            np.array(chances, np.float32),
        )
        boost = min(max(USUAL_INPUTS / len(actor[0][VALUE]), 1), self._recipe.small_boost)
        rate, (start, end) = boost * self._now(self._recipe.rate), self._recipe.entropy_bonus
        bonus = start * (boost * end / start) ** self._now((0, 1))
        short = len(inputs) <= MINIBATCH
        rate *= self._recipe.short_game_rate if short else 1
        # Very short games would otherwise make too few steps.
        for _ in range(2 * EPOCHS if short else EPOCHS):
            order, step = self._rng.permutation(len(inputs)).astype(np.int64), self._steps
            network.improve_policy(
                inputs, *decisions, gains, order, actor[0], actor[1], rate, step, bonus, room
            )
            network.improve_critic(inputs, aims, order, critic[0], critic[1], rate, step, room)
            self._steps += -(-len(inputs) // MINIBATCH)

    def _rescale(self, raw: Floats) -> None:
        """Follow the inputs' means and spreads, and adjust the weights so that outputs stay."""
        # An input that is mostly 0 is not centred, since the network skips a 0.
        dense = np.count_nonzero(raw, axis=0) > DENSE * len(raw)
        wanted = np.array([raw.mean(axis=0) * dense, raw.std(axis=0) + LEAST_SCALE], np.float32)
        wanted[:, 0] = 0, 1
        old, self._normed = self._norms if self._normed else wanted, True
        new = old + np.float32(DRIFT) * (wanted - old)
        new[MEAN, ~dense & (np.abs(new[MEAN]) < 0.1)] = 0
        for first in (self._actor[0][VALUE], self._actor[0][AVERAGE], self._critic[0][VALUE]):
            shift = ((new[MEAN] - old[MEAN]) / old[SCALE])[: len(first), None]
            first[0] += (first * shift).sum(axis=0)
            first *= (new[SCALE] / old[SCALE])[: len(first), None]
        self._norms = new


class Adaptation(Training):
    """One seat, each in turn, goes on from a finished training. The others play on as they did."""

    def __init__(self, survey: Survey, seed: int, attempt: int, usual: Policy) -> None:
        super().__init__(survey, seed, attempt)
        self._usual, self._outputs, self._seats = usual, usual.outputs, [0]
        self._first_game += FIRST_GAME // 2
        self._norms, self._normed = usual.weights.norms.copy(), True
        first, second = (layer.copy() for layer in usual.weights[1:])
        first[:, HIDDEN:] *= OPEN_MIND / self._recipe.sharpness
        second *= OPEN_MIND / self._recipe.sharpness
        self._actor = [_layer_from(first), _layer_from(second)]
        self._critic = [_layer_from(values) for values in usual.critic]

    @property
    def _room(self) -> int:
        """Allow no new outputs, since all seats count moves by the same ones."""
        return 0

    def _make_room(self) -> None:
        return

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
