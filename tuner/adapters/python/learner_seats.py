"""The learner's seats in one game of a class: what they see, and which moves they pick."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING, Any

from tuner.adapters.learner.survey import UNTOLD, Survey
from tuner.adapters.python.features import seat_word
from tuner.adapters.python.reader import reader
from tuner.adapters.python.returns import is_number
from tuner.adapters.python.state import State, parameters
from tuner.adapters.python.watchdog import Broke
from tuner.adapters.python.words import name_of
from tuner.core import pile
from tuner.core.errors import shorten

if TYPE_CHECKING:  # It would import Numba.
    from tuner.adapters.learner.policy import Policy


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

    def placed(part: Any) -> Any:
        if type(part) is pile.seat:
            return seat_word((part - seat) % seats)
        return tuple(map(placed, part)) if type(part) is tuple else part

    if move_name := own_method(game, "move_name"):
        moves = [move_name(game, move) for move in moves]
    return [*map(placed, moves)]


@lru_cache(maxsize=64)
def _readers(survey: Survey) -> list[Callable[[Any, Any], None]]:
    return [reader(survey.layout, seat) for seat in range(len(survey.layout or ()))]


class LearnerSeats:
    """The learner's seats in one game."""

    def __init__(self, policy: "Policy", game: Any) -> None:
        from tuner.adapters.learner.policy import Episode

        self.episode, self._numbers = Episode(policy), policy.moves.numbers
        self._read, self._survey = _readers(policy.survey), policy.survey
        self._renames = policy.survey.names_seats or own_method(game, "move_name")
        self._untold: list[tuple[int, int]] = []
        """Answers that the others will hear once everyone who is asked has chosen."""

    def copy(self, game: Any) -> "LearnerSeats":
        twin = LearnerSeats(self.episode.policy, game)
        twin.episode.made[:], twin.episode.last[:] = self.episode.made, self.episode.last
        twin._untold = self._untold.copy()
        return twin

    def _numbers_of(self, game: Any, seat: int, moves: Sequence[Any]) -> list[int]:
        if self._renames:
            moves = renamed(game, seat, self._survey.seats, moves)
        try:
            return list(map(self._numbers.__getitem__, moves))
        except (KeyError, TypeError):
            return [self.episode.policy.moves.number_of(name_of(move)) for move in moves]

    def _look(self, game: Any, seat: int) -> None:
        features = self.episode.features
        if self._read:
            self._read[seat](game, features)
            return
        for place, value in enumerate(own_features(game, seat, len(features))):
            features[place] = max(-1e30, min(float(value), 1e30))  # type: ignore[call-overload]

    def move(self, state: State, seat: int, moves: list[Any], skill: float, rng: Random) -> Any:
        if len(moves) == 1:
            return moves[0]
        self._look(state.game, seat)
        legal = self._numbers_of(state.game, seat, moves)
        return moves[self.episode.choose(seat, legal, skill, rng.random())]

    def copy_move(self, state: State, seat: int, moves: list[Any], move: Any) -> None:
        """Note the move that another bot is about to make, to be copied."""
        if len(moves) > 1:
            self._look(state.game, seat)
            self.episode.copy_choice(
                seat, self._numbers_of(state.game, seat, moves), moves.index(move)
            )

    def made_move(self, state: State, seat: int, move: Any) -> None:
        (number,) = self._numbers_of(state.game, seat, (move,))
        self.episode.note(seat, number)
        if self._survey.public_moves:
            self._untold.append((seat, UNTOLD if state.stays_secret else number))
            while self._untold and len(state.waiting) < 2:
                self.episode.tell(*self._untold.pop())
