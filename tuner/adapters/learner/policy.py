"""A learner as it plays: its weights, and what it keeps in mind during one game."""

from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from tuner.adapters.learner.network import Floats, pick
from tuner.adapters.learner.survey import Survey

OTHER = 0
"""The output for every move that has none of its own."""


class Weights(NamedTuple):
    norms: Floats
    first: Floats
    second: Floats


class Guests(NamedTuple):
    """The seats that play one game with other weights, and learn nothing."""

    seats: Collection[int]
    weights: Weights


@dataclass
class Policy:
    """A network whose inputs are a constant, its seat, the game's features, and counts of moves."""

    survey: Survey
    outputs: dict[Hashable, int]
    """By the move's name."""
    weights: Weights
    critic: tuple[Floats, ...] = ()
    """Kept once it is trained, for a training that starts from it."""
    guests: Callable[[], Guests | None] | None = None
    """It is asked before each game."""
    learning: bool = False
    room: int = 0
    """While it learns, a new move gets an output of its own, up to this many."""

    def beside(self, other: "Policy", seat: int) -> "Policy":
        """Return this policy, with one that was trained from it in that seat."""
        return replace(self, guests=lambda: Guests([seat], other.weights))

    def warm_up(self) -> None:
        """Compile the network now, since in mid-game that would look like a game that is stuck."""
        Episode(self).choose(0, [OTHER], 1.0, 0.0)

    def output_of(self, name: Hashable) -> int:
        if len(self.outputs) + 1 < self.room:
            return self.outputs.setdefault(name, len(self.outputs) + 1)
        return self.outputs.get(name, OTHER)


class Decision(NamedTuple):
    seen: bytes
    legal: list[int]
    picked: int
    chance: float


class Episode:
    """One game, for all the seats that a learner has in it."""

    def __init__(self, policy: Policy) -> None:
        survey, self.policy = policy.survey, policy
        self.decisions: list[list[Decision]] = [[] for _ in range(survey.seats)]
        """For each seat, while it is learning."""
        self.made = np.zeros((survey.seats, survey.counted), np.float32)
        self._seen = np.zeros(policy.weights.norms.shape[1], np.float32)
        self._make_room(64)
        # Python writes single numbers far faster through these.
        self._made_cells, self._cells = self.made.reshape(-1).data, self._seen.data
        self._counted = survey.counted
        self._weights = [policy.weights] * survey.seats
        self.learns = [policy.learning] * survey.seats
        if policy.guests and (guests := policy.guests()):
            for seat in guests.seats:
                self._weights[seat], self.learns[seat] = guests.weights, False
        self.features = self._cells[1 + survey.seats : 1 + survey.seats + survey.features]
        """To be filled in before each `choose`, which clears it."""

    def _make_room(self, moves: int) -> None:
        self._legal = np.zeros(moves, np.int64)
        self._legal_cells = self._legal.data
        self._room = np.empty(sum(self.policy.weights.first.shape) + moves, np.float32)

    def note(self, seat: int, output: int) -> None:
        """Count a move that was made."""
        if output < self._counted:
            self._made_cells[seat * self._counted + output] += 1

    def choose(self, seat: int, legal: list[int], skill: float, luck: float) -> int:
        """Pick a place in `legal`, which holds the moves' outputs."""
        (norms, first, second), seen, count = self._weights[seat], self._seen, len(legal)
        if count > len(self._legal):
            self._make_room(2 * count)
        cells = self._legal_cells
        for place, output in enumerate(legal):
            cells[place] = output
        self._cells[0] = self._cells[1 + seat] = 1
        picked, chance = pick(
            seen,
            self.made,
            seat,
            self._legal,
            count,
            norms,
            first,
            second,
            skill,
            luck,
            self._room,
        )
        if self.learns[seat]:
            self.decisions[seat].append(Decision(seen.tobytes(), legal, picked, chance))
        seen.fill(0)
        return picked
