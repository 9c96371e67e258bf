"""Learning by self-play: a batch of games, then a small step towards the moves that won them."""

import copy
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from tuner.adapters.learner import network
from tuner.adapters.learner.moves import Moves
from tuner.adapters.learner.network import AVERAGE, MEAN, MINIBATCH, SCALE, VALUE, Floats
from tuner.adapters.learner.policy import Decision, Guests, Policy, Weights
from tuner.adapters.learner.recipe import recipe_for
from tuner.adapters.learner.rounds import Coach, Round
from tuner.adapters.learner.self_play import SelfPlay
from tuner.adapters.learner.survey import BATCH, Survey
from tuner.core.errors import GameFault

FIRST_GAME = 2**50
"""Training games are numbered from here, so that no study plays one."""
HIDDEN, EPOCHS = 64, 2
BLOCK = 16
"""Layers are as wide as a multiple of this, which suits the processor's vectors."""
USUAL_INPUTS, QUIRK = 70, 6.0
PATIENT_GAMES, FEWEST_WINS = 10 * BATCH, 10
"""A co-operative game that is won less often than this at first has too little to teach."""
AMONG_RIVALS, OFTEN_WON = 0.7, 0.3
USUAL_BATCH, SHORT_BATCH = 2500, 3.5 * BATCH
"""Decisions. A larger batch is learned from more gently."""
DRIFT, LEAST_SCALE, DENSE = 0.1, 0.3, 0.3

Scores = NDArray[np.float64]


class Training:
    """A training in progress, with all that is needed to go on."""

    def __init__(self, survey: Survey, seed: int, attempt: int) -> None:
        self.survey, self.games = survey, 0
        self._recipe, self._coach = recipe_for(survey), Coach(survey, seed)
        self._rounds, self._round_began = [Round(survey.games)], 0
        self._wins = 0
        self._seed, self._first_game = seed, FIRST_GAME * (1 + attempt)
        # NumPy promises that this generator's numbers never change.
        self._rng = np.random.RandomState([*divmod(seed, 2**32), attempt])
        self._moves = Moves(survey)
        inputs = survey.inputs
        self._norms = np.array([np.zeros(inputs), np.ones(inputs)], np.float32)
        self._actor = self._layers(inputs - survey.counted, HIDDEN, 0)
        self._critic = self._layers(inputs, HIDDEN - 1, 1)
        self._steps, self._normed = 0, False
        self._make_room()

    def _layers(self, inputs: int, hidden: int, outputs: int) -> list[Floats]:
        """Make the layers. The outputs start at zero, so that the first games are random."""
        first = np.zeros((5, inputs, hidden + outputs), np.float32)
        first[VALUE, :, :hidden] = self._rng.uniform(-1, 1, (inputs, hidden)) * np.sqrt(3 / inputs)
        return [first, np.zeros((5, hidden, outputs), np.float32)]

    @property
    def games_left(self) -> int:
        """Count the games that are planned. A designer's bot may yet call for more."""
        return sum(each.games for each in self._rounds) - (self.games - self._round_began)

    def policy(self) -> Policy:
        """Return the best policy that any round ended with, or else the latest."""
        return replace(self._coach.best or self._latest(), games=self.games)

    def _latest(self) -> Policy:
        """Make a policy of the recent average weights, which are steadier than the last."""
        first, second = (layer[AVERAGE].copy() for layer in self._actor)
        recipe, critic = self._recipe, tuple(layer[VALUE].copy() for layer in self._critic)
        moves = copy.deepcopy(self._moves, {id(self.survey): self.survey})
        moves.close()
        weights = Weights(self._norms.copy(), first, second, recipe.sharpness, recipe.least)
        return Policy(self.survey, moves, weights, critic)

    def _learning(self) -> Policy:
        weights = Weights(self._norms, self._actor[0][VALUE], self._actor[1][VALUE])
        return Policy(self.survey, self._moves, weights, guests=self._guests, learning=True)

    def _guests(self) -> Guests | None:
        """Draw who else sits down. With only itself for a rival, it would be lost among others."""
        now, seats, luck = self._rounds[0], {*range(self.survey.seats)}, self._rng.random_sample()
        if now.copies:
            return Guests(seats, bot=now.copies, copied=True)
        if self.survey.together:
            return None
        if now.rivals and luck >= 1 - AMONG_RIVALS:
            own = self.survey.sides[self._rng.randint(len(self.survey.sides))]
            return Guests(seats - {*own}, bot=now.rivals[self._rng.randint(len(now.rivals))])
        if luck >= self._recipe.quirky_games:
            return None
        first = self._actor[0][VALUE].copy()
        first[0, HIDDEN:] += self._rng.uniform(-QUIRK, QUIRK, first.shape[1] - HIDDEN)
        weights = Weights(self._norms, first, self._actor[1][VALUE])
        return Guests([self._rng.randint(self.survey.seats)], weights)

    def go_on(self, game: SelfPlay, games: int) -> None:
        """Practise for up to this many games."""
        self._learning().warm_up()
        end = self.games + games
        while self._rounds and self.games < end:
            self._practise(game)
            if self.games == PATIENT_GAMES and self.survey.only_wins and self._wins < FEWEST_WINS:
                self._begin(self._coach.with_no_wins(game, self._latest()))
            elif self.games - self._round_began >= (now := self._rounds[0]).games:
                again = now.repeats and self._wins < OFTEN_WON * now.games
                rest = [
                    *([replace(now, repeats=now.repeats - 1)] if again else []),
                    *self._rounds[1:],
                ]
                self._begin(rest or self._more_rounds(game))

    def _more_rounds(self, game: SelfPlay) -> list[Round]:
        return self._coach.after(game, self._latest())

    def _begin(self, rounds: list[Round]) -> None:
        if rounds and self._rounds and rounds[0].rules != self._rounds[0].rules:
            # Other rules move the inputs far from their usual range, which would swamp the network.
            self._normed = False
        self._rounds, self._round_began, self._wins = rounds, self.games, 0

    def _practise(self, game: SelfPlay) -> None:
        """Play one batch, and learn from it."""
        now, first = self._rounds[0], self._first_game + self.games
        self._make_room()
        try:
            game = game.with_rules(now.rules) if now.rules else game
            played = list(game.play(self._learning(), self._seed, range(first, first + BATCH)))
        except GameFault:
            if not (now.rivals or now.copies or now.rules):
                raise
            # Nobody asked for this bot or these rules, so their fault must not stop the run.
            self._rounds[0], played = Round(now.games, now.span), []
        runs, standings = [run for e, _ in played for run in e.decisions], [s for _, s in played]
        if any(runs):
            self._improve(runs, self._rewards(standings))
        self.games += BATCH
        self._wins += sum(each[0] > 0 for each in standings)
        lately = self.games - self._round_began + BATCH * 10 * bool(self._round_began)
        share = np.float32(min(BATCH / (self._recipe.averaged * lately), 1))
        for layer in self._actor:
            layer[AVERAGE] += share * (layer[VALUE] - layer[AVERAGE])

    def _make_room(self) -> None:
        """Add outputs for the moves that came up in the last batch."""
        self._moves.adopt()
        self._widen(len(self._moves.outputs))

    def _widen(self, outputs: int) -> None:
        while self._actor[1].shape[2] < outputs:
            self._actor = [np.pad(layer, ((0, 0), (0, 0), (0, BLOCK))) for layer in self._actor]

    def _now(self, schedule: tuple[float, float]) -> float:
        (start, end), games = self._rounds[0].span, self._rounds[0].games
        gone = start + (end - start) * (self.games - self._round_began) / games
        return schedule[0] + (schedule[1] - schedule[0]) * gone

    def _rewards(self, scores: list[Sequence[float]]) -> Floats:
        """Compute each seat's reward in each game. The margin teaches early on, when wins say
        little."""
        table: Scores = np.array(scores, np.float64)
        if self.survey.together or self.survey.for_score:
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
        raw = np.frombuffer(bytearray().join(seen), np.float32).reshape(len(seen), -1)
        self._rescale(raw)
        inputs = (raw - self._norms[MEAN]) / self._norms[SCALE]
        actor, critic = self._actor, self._critic
        lengths = np.array(list(map(len, runs)), np.int64)
        gains, aims = np.empty((2, len(inputs)), np.float32)
        values, patience = (critic[0][VALUE], critic[1][VALUE]), self._now(self._recipe.patience)
        network.advantages(inputs, lengths, rewards, *values, patience, gains, aims)
        gains = (gains - gains.mean()) / (gains.std() + np.float32(1e-6))
        offered = np.fromiter(chain.from_iterable(legal), np.int64)
        starts = np.cumsum([0, *map(len, legal)], dtype=np.int64)
        made = np.array(picked, np.int64), np.array(chances, np.float32)
        batch = (inputs, raw, self._moves.terms, offered, starts, *made, gains)
        boost = min(max(USUAL_INPUTS / len(actor[0][VALUE]), 1), self._recipe.small_boost)
        rate, (start, end) = boost * self._now(self._recipe.rate), self._recipe.entropy_bonus
        if len(inputs) <= SHORT_BATCH:
            rate, end = rate * self._recipe.short_game_rate, end * self._recipe.short_game_entropy
        bonus = start * (boost * end / start) ** self._now((0, 1))
        # A long game's batch has many steps but few results, whose luck it would learn by heart.
        timid = min(USUAL_BATCH / len(inputs), 1) ** 0.5
        bonus *= timid
        # Very short games would otherwise make too few steps.
        for _ in range(2 * EPOCHS if len(inputs) <= MINIBATCH else EPOCHS):
            order, step = self._rng.permutation(len(inputs)).astype(np.int64), self._steps
            network.improve_policy(*batch, order, actor[0], actor[1], rate * timid, step, bonus)
            network.improve_critic(inputs, aims, order, critic[0], critic[1], rate, step)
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
