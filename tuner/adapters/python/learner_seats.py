"""The learner's seats in one game of a class: what they see, and which moves they pick."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from random import Random
from typing import TYPE_CHECKING, Any

from tuner.adapters.learner.moves import Moves
from tuner.adapters.learner.survey import UNTOLD, Survey
from tuner.adapters.python.features import seat_word
from tuner.adapters.python.reader import Reader, reader
from tuner.adapters.python.returns import is_number
from tuner.adapters.python.state import State, parameters
from tuner.adapters.python.watchdog import Broke
from tuner.adapters.python.words import ByName, name_of
from tuner.core import pile
from tuner.core.errors import shorten

if TYPE_CHECKING:  # It would import Numba.
    from tuner.adapters.learner.policy import Episode, Policy


def own_method(game: Any, name: str) -> Callable[[Any, Any], Any] | None:
    """Return an optional method of one parameter."""
    method = getattr(type(game), name, None)
    return method if callable(method) and parameters(method) else None


def own_features(game: Any, seat: int, count: int | None = None) -> list[float]:
    given = game.features(seat)
    found = list(given.values() if isinstance(given, dict) else given if given is not None else ())
    if not found or len(found) != (count or len(found)) or not all(map(is_number, found)):
        expected = f"{count} numbers, as before" if count else "a list of numbers"
        raise Broke(f"gave `{shorten(repr(given))}` as its `features`. Expected {expected}.")
    return found


def renamed(game: Any, seat: int, seats: int, moves: Sequence[Any]) -> list[Any]:
    """Name moves as the game's `move_name` does, and each seat in them by its place."""
    if move_name := own_method(game, "move_name"):
        moves = [move_name(game, move) for move in moves]
    return [_placed(seat, seats, move) for move in moves]


def _placed(seat: int, seats: int, part: Any) -> Any:
    if type(part) is pile.seat:
        return seat_word((part - seat) % seats)
    return tuple(_placed(seat, seats, each) for each in part) if type(part) is tuple else part


@lru_cache(maxsize=64)
def _for_each_seat(moves: Moves, survey: Survey) -> tuple[list[Reader], list[ByName]]:
    """Make what reads each seat's features, and what numbers its moves."""

    def number_of(seat: int, move: Any) -> int:
        return moves.number_of(name_of(_placed(seat, survey.seats, move)))

    numbers = [ByName(partial(number_of, seat)) for seat in range(survey.seats)]
    return [reader(survey.layout, seat) for seat in range(len(survey.layout or ()))], numbers


@cache
def _episode() -> "type[Episode]":
    """Import the learner only once it plays, since that imports Numba."""
    from tuner.adapters.learner.policy import Episode

    return Episode


class LearnerSeats:
    """The learner's seats in one game."""

    def __init__(self, policy: "Policy", game: Any) -> None:
        self.episode, self._public = _episode()(policy), policy.survey.public_moves
        self._read, self._numbers = _for_each_seat(policy.moves, policy.survey)
        self._move_name = own_method(game, "move_name")
        self.counts_moves = policy.survey.counts_moves
        self._untold: list[tuple[int, int]] = []
        """Answers that the others will hear once everyone who is asked has chosen."""

    def copy(self, game: Any) -> "LearnerSeats":
        twin = LearnerSeats(self.episode.policy, game)
        twin.episode.memory[:], twin._untold = self.episode.memory, self._untold.copy()
        return twin

    def _named(self, game: Any, moves: list[Any]) -> list[Any]:
        return [self._move_name(game, move) for move in moves] if self._move_name else moves

    def _own_features(self, game: Any, seat: int) -> list[int]:
        found = own_features(game, seat, self.episode.policy.survey.features)
        self.episode.memory[: len(found)] = [max(-1e30, min(float(n), 1e30)) for n in found]
        return []

    def move(self, state: State, seat: int, moves: list[Any], skill: float, rng: Random) -> Any:
        if len(moves) == 1:
            return moves[0]
        game, episode, read = state.game, self.episode, self._read
        held = read[seat](game, episode.features) if read else self._own_features(game, seat)
        named = self._named(game, moves) if self._move_name else moves
        legal = self._numbers[seat].of_all(named)
        return moves[episode.choose(seat, legal, held, skill, rng.random())]

    def copy_move(self, state: State, seat: int, moves: list[Any], move: Any) -> None:
        """Note the move that another bot is about to make, to be copied."""
        if len(moves) > 1:
            game, episode, read = state.game, self.episode, self._read
            held = read[seat](game, episode.features) if read else self._own_features(game, seat)
            legal = self._numbers[seat].of_all(self._named(game, moves))
            episode.copy_choice(seat, legal, held, moves.index(move))

    def made_move(self, state: State, seat: int, move: Any) -> None:
        if self._move_name:
            move = self._move_name(state.game, move)
        try:
            number = self._numbers[seat][move]
        except TypeError:
            number = self._numbers[seat].number_of(move)
        self.episode.note(seat, number)
        if self._public:
            self._untold.append((seat, UNTOLD if state.stays_secret else number))
            while self._untold and len(state.waiting) < 2:
                self.episode.tell(*self._untold.pop())
