"""One game of a user's class, as the bots and the referee handle it."""

import contextlib
import copy
import inspect
import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache
from random import Random
from typing import Any

from tuner.adapters.python.returns import is_number
from tuner.adapters.python.watchdog import Broke
from tuner.core.errors import shorten

MAX_MOVES = 10_000


@lru_cache(maxsize=256)
def takes_rng(method: Any, others: int) -> bool:
    """Whether a method has a parameter after `self` and that many others."""
    return len(inspect.signature(method).parameters) > 1 + others


def defines(thing: Any, method: str) -> bool:
    return getattr(type(thing), method) is not getattr(object, method)


def kind_of(move: Any) -> str:
    """A tuple's first item, a text's first word, or an object's class."""
    if isinstance(move, tuple) and move and not hasattr(move, "_fields"):
        return kind_of(move[0])
    if isinstance(move, Enum):
        return move.name.casefold()
    name = str(move) if isinstance(move, str | int | float | None) else type(move).__name__
    return next(iter(name.casefold().split()), "")


@dataclass(slots=True)
class State:
    game: Any
    dice: Random
    barred: list[Collection[str]]
    """For each seat."""
    max_moves: int
    rolls: bool
    """Whether the game's `play` takes the dice."""
    moves: int = 0

    def to_move(self) -> int | None:
        """None once the game is over, or out of moves."""
        seat: int | None = self.game.whose_turn()
        if seat is not None and (seat is False or seat not in range(len(self.barred))):
            last = len(self.barred) - 1
            raise Broke(
                f"gave `{seat!r}` from `whose_turn`. Expected 0 to {last}, or None at the end."
            )
        return seat if self.moves < self.max_moves else None

    @property
    def timed_out(self) -> bool:
        return self.moves >= self.max_moves and self.game.whose_turn() is not None

    def legal_moves(self, seat: int) -> list[Any]:
        """A bar is lifted when it would leave no move."""
        given = self.game.legal_moves()
        # A set's order differs from one process to the next.
        moves = sorted(given, key=repr) if isinstance(given, set | frozenset) else list(given or ())
        if not moves:
            raise Broke("has no legal move, yet is not over. Offer a pass, or end the game.")
        barred = self.barred[seat]
        return [move for move in moves if kind_of(move) not in barred] or moves if barred else moves

    def play(self, move: Any) -> None:
        self.moves += 1
        if self.rolls:
            self.game.play(move, self.dice)
        else:
            self.game.play(move)

    def scores(self) -> list[float]:
        given = getattr(self.game, "scores", None)
        given = given() if callable(given) else given
        scores = (
            list(given) if isinstance(given, Collection) and not isinstance(given, dict) else []
        )
        numbers = all(is_number(score) and not math.isnan(score) for score in scores)
        if len(scores) != len(self.barred) or not numbers:
            said = shorten(repr(given))
            raise Broke(
                f"gave `{said}` as its `scores`. Expected a list with a number for each seat."
            )
        return scores

    @contextlib.contextmanager
    def keeping_luck(self) -> Iterator[None]:
        """Whatever is rolled meanwhile is put back."""
        luck = self.dice.getstate()
        try:
            yield
        finally:
            self.dice.setstate(luck)

    def copy(self, dice: Random) -> "State":
        """With other dice, even where the game has kept the real ones for itself."""
        game = copy.deepcopy(self.game, {id(self.dice): dice})
        return State(game, dice, self.barred, self.max_moves, self.rolls, self.moves)

    def as_seen_by(self, seat: int, dice: Random) -> "State":
        """A state that this player could not tell from the real one."""
        seen = self.copy(dice)
        if hasattr(seen.game, "reshuffle"):
            seen.game.reshuffle(seat, dice)
        return seen
