"""A learner as it plays: its weights, and what it keeps in mind during one game."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from tuner.adapters.learner.moves import Moves
from tuner.adapters.learner.network import Floats, pick
from tuner.adapters.learner.survey import UNTOLD, Survey


class Weights(NamedTuple):
    norms: Floats
    first: Floats
    second: Floats
    sharpness: float = 1.0
    """What the preferences are multiplied by, for an expert."""
    least: float = 0.0
    """An expert never makes a move that is less likely than this, against the likeliest."""


class Guests(NamedTuple):
    """The seats that play one game with other weights or as a designer's bot."""

    seats: Collection[int]
    weights: Weights | None = None
    bot: str | None = None
    copied: bool = False
    """Whether the learner is to copy that bot's moves."""


@dataclass
class Policy:
    """A network whose inputs are a constant, its seat, the game's features, and counts of moves."""

    survey: Survey
    moves: Moves
    weights: Weights
    critic: tuple[Floats, ...] = ()
    """Kept once it is trained, for a training that starts from it."""
    guests: Callable[[], Guests | None] | None = None
    """It is asked before each game."""
    learning: bool = False
    games: int = 0
    """How many it was trained on."""

    def beside(self, other: "Policy", seat: int) -> "Policy":
        """Return this policy, with one that was trained from it in that seat."""
        return replace(self, guests=lambda: Guests([seat], other.weights))

    def warm_up(self) -> None:
        """Compile the network now, since in mid-game that would look like a game that is stuck."""
        Episode(replace(self, guests=None)).choose(0, [0], 1.0, 0.0)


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
        self.made = np.zeros((1 + survey.public_moves, survey.seats, survey.counted), np.float32)
        """How often each seat has made each move, and then how often in public."""
        self.last = np.full((2, survey.seats), UNTOLD, np.int64)
        """Each seat's last move, and then its last as the others know it."""
        self._seen = np.zeros(policy.weights.norms.shape[1], np.float32)
        self._make_room(64)
        # Python writes single numbers far faster through these.
        self._made_cells, self._cells = self.made.reshape(-1).data, self._seen.data
        self._counted, self._last_cells = survey.counted, self.last[0].data
        self._weights = [policy.weights] * survey.seats
        self.learns = [policy.learning] * survey.seats
        self.guests = guests = (policy.guests and policy.guests()) or Guests(())
        for seat in guests.seats:
            self._weights[seat], self.learns[seat] = guests.weights or policy.weights, guests.copied
        self.features = self._cells[1 + survey.seats : 1 + survey.seats + survey.features]
        """To be filled in before each `choose`, which clears it."""

    def _make_room(self, moves: int) -> None:
        self._legal = np.zeros(moves, np.int64)
        self._legal_cells = self._legal.data
        self._room = np.empty(sum(self.policy.weights.first.shape) + moves, np.float32)

    def note(self, seat: int, move: int) -> None:
        """Count a move that was made."""
        self._last_cells[seat] = move
        if move < self._counted:
            self._made_cells[seat * self._counted + move] += 1

    def tell(self, seat: int, move: int) -> None:
        """Let the other seats know of a move."""
        self.last[1, seat] = move
        if move < self._counted:
            self._made_cells[(len(self.learns) + seat) * self._counted + move] += 1

    def choose(self, seat: int, legal: list[int], skill: float, luck: float) -> int:
        """Pick a place in `legal`, which holds the moves' numbers."""
        norms, first, second, sharpness, least = self._weights[seat]
        seen, count = self._seen, len(legal)
        if count > len(self._legal):
            self._make_room(2 * count)
        cells = self._legal_cells
        for place, move in enumerate(legal):
            cells[place] = move
        self._cells[0] = self._cells[1 + seat] = 1
        picked, chance = pick(
            seen,
            self.made,
            self.last,
            seat,
            self._legal,
            count,
            self.policy.moves.terms,
            norms,
            first,
            second,
            skill,
            sharpness,
            least,
            luck,
            self._room,
        )
        if self.learns[seat]:
            self.decisions[seat].append(Decision(seen.tobytes(), legal, picked, chance))
        seen.fill(0)
        return picked

    def copy_choice(self, seat: int, legal: list[int], picked: int) -> None:
        """Note another bot's choice, to be copied."""
        self.choose(seat, legal, 1.0, 0.0)
        self.decisions[seat][-1] = self.decisions[seat][-1]._replace(picked=picked, chance=0.0)
