"""One game of a user's class, as the bots and the referee handle it."""

import contextlib
import inspect
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import lru_cache
from numbers import Real
from random import Random
from typing import Any, ClassVar, Protocol

from tuner.adapters.python import words
from tuner.adapters.python.contents import piles_and_rest
from tuner.adapters.python.copying import copied, reseed
from tuner.adapters.python.redealing import redeal
from tuner.adapters.python.returns import is_number
from tuner.adapters.python.watchdog import Broke
from tuner.core.errors import shorten
from tuner.core.patterns import fits
from tuner.core.pile import Pile
from tuner.core.scoring import Scoring

MAX_MOVES = 10_000
STOP = object()


@lru_cache(maxsize=256)
def parameters(method: Any) -> list[inspect.Parameter]:
    """List a method's parameters after `self`."""
    return list(inspect.signature(method).parameters.values())[1:]


def kind_of(move: Any) -> str:
    """Return a tuple's first item, a text's first word, or an object's class."""
    if isinstance(move, tuple) and move and not hasattr(move, "_fields"):
        return kind_of(move[0]) or kind_of(move[1:] or "")
    if isinstance(move, Enum):
        return move.name.casefold()
    name = str(move) if isinstance(move, str | Real | None) else type(move).__name__
    return next(iter(name.casefold().split()), "")


def _fits_any(say: Callable[[Any], str], move: Any, *bars: str) -> bool:
    return kind_of(move) in bars or any(fits(bar, say(move)) for bar in bars)


_words_fit_any = lru_cache(maxsize=4096)(_fits_any)


class Players(Protocol):
    """Whoever makes a game's decisions."""

    def decide(self, seat: int) -> Any:
        """Give one of the legal moves, or `STOP` to leave the game at this decision."""

    def hear(self, seat: int, move: Any) -> None:
        """Take note of a move that needed no decision."""

    def end_turn(self) -> None:
        """Take note that a game which plays whole turns has finished one."""


@dataclass(slots=True, frozen=True)
class Moves:
    """Players that are one function, and take note of nothing."""

    decide: Callable[[int], Any]

    def hear(self, seat: int, move: Any) -> None:
        pass

    def end_turn(self) -> None:
        pass


@dataclass(slots=True)
class State(ABC):
    """A game in play. Seats that move at once decide in order, before the game hears any."""

    game: Any
    """The designer's object as it stands. A move may put another object in its place."""
    dice: Random
    barred: Sequence[Collection[str]]
    """For each seat."""
    max_moves: int
    rolls: bool
    """Whether the game's `play` or `turn` takes the dice."""
    scoring: Scoring
    moves: int = 0
    turns: int = 0
    waiting: list[int] = field(default_factory=list)
    """Of the seats that move at once, those that have yet to choose."""
    chosen: dict[int, Any] = field(default_factory=dict)

    answers_are_public: ClassVar[bool] = False
    """Whether every seat learns each move that is not `secret`."""

    @abstractmethod
    def to_move(self) -> int | None:
        """Return the seat to move, or None once the game is over or out of moves."""

    @property
    @abstractmethod
    def timed_out(self) -> bool: ...

    @property
    @abstractmethod
    def next_turn(self) -> int:
        """Return the turn of the decision to come, or the last one if the game is over."""

    @abstractmethod
    def offered(self, seat: int) -> list[Any]:
        """List the game's moves, with any that are barred."""

    @abstractmethod
    def play(self, move: Any) -> None: ...

    @abstractmethod
    def run(self, players: Players, last_turn: float = math.inf, copies: bool = True) -> int | None:
        """Play to the end of the game or of `last_turn`, or return the seat that gave `STOP`.

        Without `copies`, the players promise neither to copy the state nor to stop it.
        """

    @abstractmethod
    def play_at_random(self, rng: Random, most: int) -> None:
        """Play about so many random moves."""

    @abstractmethod
    def copy(self, dice: Random, memo: dict[int, Any] | None = None) -> "State":
        """Copy the game with other dice, even where it has kept the real ones or has its own."""

    @abstractmethod
    def as_seen_by(self, seat: int, dice: Random) -> "State":
        """Return a state that this player could not tell from the real one."""

    @property
    def is_over(self) -> bool:
        return self.to_move() is None

    @property
    def secret(self) -> bool:
        """Tell whether the other seats will not learn the pending move as it is made."""
        return bool(self.waiting)

    @property
    def stays_secret(self) -> bool:
        """Tell whether they will not learn it later either, as they do moves made at once."""
        return not self.answers_are_public

    @property
    def follows_a_secret(self) -> bool:
        """Tell whether this turn has had a secret answer, which an attribute may now hold."""
        return False

    @property
    def has_secrets(self) -> bool:
        """Tell whether the game has anything that `as_seen_by` could deal afresh."""
        return hasattr(self.game, "reshuffle") or bool(piles_and_rest(self.game)[0])

    @staticmethod
    def said(move: Any, names: Sequence[str] = ()) -> str:
        """Put a move into words. `names` are the players'."""
        return words.said(words.with_names(move, names))

    def legal_moves(self, seat: int) -> list[Any]:
        """List the moves that are not barred. A bar is lifted when it would leave none."""
        moves, bars = self.offered(seat), self.barred[seat]
        return [m for m in moves if not self._is_barred(m, bars)] or moves if bars else moves

    def _is_barred(self, move: Any, bars: Collection[str]) -> bool:
        plain = type(move) is tuple and all(type(part) is str for part in move)
        return (_words_fit_any if plain else _fits_any)(self.said, move, *bars)

    def scores(self) -> list[float]:
        given = getattr(self.game, "scores", None)
        given = given() if callable(given) else given
        if type(given) is list and len(given) == len(self.barred):  # noqa: SIM102
            if all(type(score) is int and -(2**63) < score < 2**63 for score in given):
                return given.copy()
        scores = (
            list(given) if isinstance(given, Collection) and not isinstance(given, dict) else []
        )
        numbers = all(is_number(score) and not math.isnan(score) for score in scores)
        if len(scores) != len(self.barred) or not numbers:
            shown = shorten(repr(given))
            raise Broke(
                f"gave `{shown}` as its `scores`. Expected a list with a number for each seat."
            )
        return scores

    def result(self) -> tuple[list[float], bool]:
        """Return the scores, if it has any, and whether a co-operative game is won."""
        won = self.game.won if self.scoring.has_won else False
        return self.scores() if self.scoring.has_scores else [], bool(
            won() if callable(won) else won
        )

    def standings(self) -> Sequence[float]:
        """Return what each seat's bot plays for."""
        return self.scoring.standings(*self.result())

    def scores_so_far(self) -> list[float] | None:
        """Return the scores, or None for a game that can be scored only once it is over."""
        try:
            return self.scores()
        except Exception:
            return None

    @contextlib.contextmanager
    def keeping_luck(self) -> Iterator[None]:
        """Put the dice back afterwards, whatever is rolled meanwhile."""
        luck = self.dice.getstate()
        try:
            yield
        finally:
            self.dice.setstate(luck)

    def _copy_of_game(self, dice: Random, memo: dict[int, Any]) -> Any:
        memo[id(self.dice)] = dice
        game = copied(self.game, memo)
        reseed(memo.values(), dice)
        return game

    def _dealt_afresh(self, seat: int, dice: Random) -> "State":
        memo: dict[int, Any] = {}
        seen = self.copy(dice, memo)
        if any(map(_is_a_pile, set(map(type, memo.values())))):
            redeal(piles_and_rest(seen.game)[0], seat, dice)
        if hasattr(seen.game, "reshuffle"):
            seen.game.reshuffle(seat, dice)
        return seen

    def choose_first(self, seat: int) -> None:
        """Put this seat first of those that move at once, as if none had chosen yet."""
        if self.waiting:
            others = sorted({*self.waiting, *self.chosen} - {seat})
            self.waiting, self.chosen = [seat, *others], {}


@lru_cache(maxsize=256)
def _is_a_pile(kind: type) -> bool:
    return issubclass(kind, Pile)


def listed(given: Any) -> list[Any]:
    """List some moves. A set is sorted, since its order differs from one process to the next."""
    return sorted(given, key=repr) if isinstance(given, set | frozenset) else list(given)
