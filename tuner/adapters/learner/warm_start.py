"""A training that starts from a finished one, of the same game under other rules."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

import numpy as np

from tuner.adapters.learner.network import AVERAGE, MEAN, SCALE, VALUE, Floats, Whole
from tuner.adapters.learner.policy import Guests, Policy, Weights
from tuner.adapters.learner.rounds import Round
from tuner.adapters.learner.self_play import SelfPlay
from tuner.adapters.learner.survey import WARM_ROUNDS, Survey
from tuner.adapters.learner.training import FIRST_GAME, HIDDEN, Training

OPEN_MIND = 0.25
"""It starts with this much of its preferences, so that it tries moves that it had given up."""
CHECK_GAMES, GAINING = 480, 0.1
"""A round that changes its edge over its earlier self by less than this is the last."""


class WarmStart(Training):
    def __init__(self, survey: Survey, seed: int, attempt: int, start: Policy) -> None:
        super().__init__(survey, seed, attempt)
        self._first_game += FIRST_GAME // 2
        self._earlier_games, self._rounds = start.games, [Round(survey.warm_games)]
        self._meet_moves(start)
        self._take_weights(start)
        self._before: Weights | None = self._latest().weights
        self._actor[1] *= np.float32(OPEN_MIND)
        self._actor[0][:, :, HIDDEN:] *= np.float32(OPEN_MIND)

    def _meet_moves(self, start: Policy) -> None:
        for name in start.moves.numbers:
            self._moves.number_of(name)
        self._make_room()

    def _take_weights(self, start: Policy) -> None:
        """Copy each weight by the names of its input and its output. New ones start at 0."""
        rows = _shared(self._moves.input_names(), start.moves.input_names())
        outputs = _shared([*self._moves.outputs], [*start.moves.outputs])
        hidden = np.array([np.arange(HIDDEN)] * 2)
        seen = rows[:, rows[1] < len(start.weights.first)]
        _copy(self._actor[0], start.weights.first, seen, np.hstack([hidden, HIDDEN + outputs]))
        _copy(self._actor[1], start.weights.second, hidden, outputs)
        _copy(self._critic[0], start.critic[0], rows, hidden)
        self._critic[1][VALUE] = start.critic[1]
        for part in (MEAN, SCALE):
            self._norms[part, rows[0]] = start.weights.norms[part, rows[1]]
        self._normed = True

    def policy(self) -> Policy:
        return replace(super().policy(), games=self._earlier_games + self.games)

    def _more_rounds(self, game: SelfPlay) -> list[Round]:
        """Go on for as long as a round makes a difference, and only then meet the named bots."""
        before, self._before, latest = self._before, None, self._latest()
        if before and self.games < WARM_ROUNDS * self.survey.warm_games:
            wider = ((0, 0), (0, latest.weights.second.shape[1] - before.second.shape[1]))
            first, second = np.pad(before.first, wider), np.pad(before.second, wider)
            earlier = Guests((), before._replace(first=first, second=second))
            if abs(self._coach.edge(game, latest, earlier, CHECK_GAMES)) > GAINING:
                self._before = latest.weights
                return [Round(self.survey.warm_games, (0.3, 1.0))]
        return super()._more_rounds(game)


def _shared(ours: Sequence[Hashable], theirs: Sequence[Hashable]) -> Whole:
    """Return the places of the names that both lists have: a row for each list."""
    places = {name: place for place, name in enumerate(theirs)}
    both = [(place, places[name]) for place, name in enumerate(ours) if name in places]
    return np.array(both, np.int64).reshape(-1, 2).T


def _copy(layer: Floats, values: Floats, rows: Whole, columns: Whole) -> None:
    layer[VALUE] = 0
    layer[VALUE][np.ix_(rows[0], columns[0])] = values[np.ix_(rows[1], columns[1])]
    layer[AVERAGE] = layer[VALUE]
