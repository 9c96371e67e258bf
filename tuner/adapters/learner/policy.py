"""A learner as it plays: its weights, and what it keeps in mind during one game."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import cache
from struct import Struct
from typing import NamedTuple

import numpy as np

from tuner.adapters.learner.moves import Moves
from tuner.adapters.learner.network import Floats, pick
from tuner.adapters.learner.survey import Survey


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
        Episode(replace(self, guests=None)).choose(0, [0], [], 1.0, 0.0)


Decision = tuple[bytes, list[int], int, float]
"""What a seat saw, its legal moves, the place of the one that it picked, and that one's chance."""
_NO_GUESTS = Guests(())


@cache
def _packer(count: int) -> Callable[..., bytes]:
    return Struct(f"{count}q").pack


class Episode:
    """One game, for all the seats that a learner has in it.

    Each argument of a compiled function costs time, so all that changes is in one `memory`.
    First come the game's features, which are filled in before each `choose` and cleared by it. Then
    come the inputs that it saw. Last is the history: for each seat, how often it has made each
    counted move, and 1 more than the number of its last; and the same as the others know it.
    """

    def __init__(self, policy: Policy) -> None:
        survey, self.policy = policy.survey, policy
        self._shape = seats, features, counted = survey.seats, survey.features, survey.counted
        end, each = features + survey.inputs, counted + 1
        self.memory = np.zeros(end + (1 + survey.public_moves) * seats * each, np.float32)
        # Python writes single numbers far faster through these.
        self.features = cells = self.memory.data
        self._seen, self._history, self._each = cells[features:end], cells[end:], each
        self._weights, self.learns = [policy.weights] * seats, [policy.learning] * seats
        self.guests = guests = (policy.guests and policy.guests()) or _NO_GUESTS
        for seat in guests.seats:
            self._weights[seat], self.learns[seat] = guests.weights or policy.weights, guests.copied
        self.decisions: list[list[Decision]] = [[] for _ in self.learns] if policy.learning else []
        """For each seat, while it is learning."""

    def note(self, seat: int, move: int) -> None:
        """Count a move that was made."""
        history, last = self._history, self._each - 1
        history[(own := seat * self._each) + last] = move + 1
        if move < last:
            history[own + move] += 1

    def tell(self, seat: int, move: int) -> None:
        """Let the other seats know of a move."""
        self.note(len(self.learns) + seat, move)

    def choose(
        self, seat: int, legal: list[int], held: list[int], skill: float, luck: float
    ) -> int:
        """Pick a place in `legal`, which has the moves' numbers.

        Each feature in `held` is first raised by 1, but for -1.
        """
        norms, first, second, sharpness, least = self._weights[seat]
        numbers, terms = (len(legal), seat, *self._shape, *legal, *held), self.policy.moves.terms
        packed = _packer(len(numbers))(*numbers)
        picked, chance = pick(
            self.memory, packed, terms, norms, first, second, skill, sharpness, least, luck
        )
        if self.learns[seat]:
            self.decisions[seat].append((self._seen.tobytes(), legal, picked, chance))
        return picked

    def copy_choice(self, seat: int, legal: list[int], held: list[int], picked: int) -> None:
        """Note another bot's choice, to be copied."""
        self.choose(seat, legal, held, 1.0, 0.0)
        self.decisions[seat][-1] = (self.decisions[seat][-1][0], legal, picked, 0.0)
