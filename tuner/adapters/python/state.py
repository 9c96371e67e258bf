"""One game of a user's class, as the bots and the referee handle it."""

import contextlib
import inspect
import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import lru_cache
from numbers import Real
from random import Random
from typing import Any

from tuner.adapters.python.copying import copied, reseed
from tuner.adapters.python.returns import is_number
from tuner.adapters.python.watchdog import Broke
from tuner.adapters.python.words import said
from tuner.core.errors import shorten
from tuner.core.patterns import fits
from tuner.core.scoring import Scoring

MAX_MOVES = 10_000


@lru_cache(maxsize=256)
def parameters(method: Any) -> list[inspect.Parameter]:
    """List a method's parameters after `self`."""
    return list(inspect.signature(method).parameters.values())[1:]


def kind_of(move: Any) -> str:
    """Return a tuple's first item, a text's first word, or an object's class."""
    if isinstance(move, tuple) and move and not hasattr(move, "_fields"):
        return kind_of(move[0])
    if isinstance(move, Enum):
        return move.name.casefold()
    name = str(move) if isinstance(move, str | Real | None) else type(move).__name__
    return next(iter(name.casefold().split()), "")


def _is_barred(move: Any, bars: Collection[str]) -> bool:
    if type(move) is tuple and all(type(part) is str for part in move):
        return _words_are_barred(move, *bars)
    return _fits_any(move, *bars)


def _fits_any(move: Any, *bars: str) -> bool:
    return kind_of(move) in bars or any(fits(bar, said(move)) for bar in bars)


_words_are_barred = lru_cache(maxsize=4096)(_fits_any)


@dataclass(slots=True)
class State:
    """A game in play. Seats that move at once decide in order, before the game hears any."""

    game: Any
    dice: Random
    barred: Sequence[Collection[str]]
    """For each seat."""
    max_moves: int
    rolls: bool
    """Whether the game's `play` takes the dice."""
    names_seat: bool
    """Whether its `legal_moves` needs the seat, even when only one is to move."""
    scoring: Scoring
    moves: int = 0
    waiting: list[int] = field(default_factory=list)
    """Of the seats that move at once, those that have yet to choose."""
    chosen: dict[int, Any] = field(default_factory=dict)

    def to_move(self) -> int | None:
        """Return the seat to move, or None once the game is over or out of moves."""
        if self.waiting:
            return self.waiting[0]
        seat: int | None = self.game.whose_turn()
        if seat is not None and not (type(seat) is int and 0 <= seat < len(self.barred)):
            seat = self._first_of(seat)
        return seat if self.moves < self.max_moves else None

    def _first_of(self, given: Any) -> int:
        at_once = isinstance(given, list | tuple | range | set)
        seats, count = list(given) if at_once else [given], len(self.barred)
        known = all(seat is not False and seat in range(count) for seat in seats)
        if not seats or not known or len(set(seats)) < len(seats):
            raise Broke(
                f"gave `{shorten(repr(given))}` from `whose_turn`. Expected 0 to {count - 1}, or "
                "None at the end, or a list of seats that move at once."
            )
        seats = sorted(map(int, seats))
        if at_once and self.moves < self.max_moves:
            self.waiting = seats
        return int(seats[0])

    @property
    def timed_out(self) -> bool:
        return self.moves >= self.max_moves and self.game.whose_turn() is not None

    def offered(self, seat: int) -> list[Any]:
        """List the game's moves, with any that are barred."""
        game = self.game
        by_seat = self.names_seat or (self.waiting and parameters(type(game).legal_moves))
        return _listed(game.legal_moves(seat) if by_seat else game.legal_moves())

    def legal_moves(self, seat: int) -> list[Any]:
        """List the moves that are not barred. A bar is lifted when it would leave none."""
        moves, bars = self.offered(seat), self.barred[seat]
        return [move for move in moves if not _is_barred(move, bars)] or moves if bars else moves

    def play(self, move: Any) -> None:
        if self.waiting:
            self.chosen[self.waiting.pop(0)] = move
            if self.waiting:
                return
            move, self.chosen = dict(sorted(self.chosen.items())), {}
        self.moves += 1
        if self.rolls:
            self.game.play(move, self.dice)
        else:
            self.game.play(move)

    def play_at_random(self, rng: Random, most: int) -> None:
        """Play random moves. The search spends its time here, so the usual case calls only the
        game."""
        game, dice, rolls, draw = self.game, self.dice, self.rolls, rng.random
        seats, first = len(self.barred), self.moves
        if not (self.waiting or self.names_seat or any(self.barred)):
            made, last = first, min(first + most, self.max_moves)
            while made < last and type(seat := game.whose_turn()) is int and 0 <= seat < seats:
                moves, made = game.legal_moves(), made + 1
                if type(moves) is not list or not moves:
                    moves = _listed(moves)
                if rolls:
                    game.play(moves[int(draw() * len(moves))], dice)
                else:
                    game.play(moves[int(draw() * len(moves))])
            self.moves = made
            if made < last and seat is None:
                return
        for _ in range(first + most - self.moves):
            if (seat := self.to_move()) is None:
                return
            moves = self.legal_moves(seat)
            self.play(moves[int(draw() * len(moves))])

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

    def copy(self, dice: Random, memo: dict[int, Any] | None = None) -> "State":
        """Copy the game with other dice, even where it has kept the real ones or has its own."""
        memo = {} if memo is None else memo
        memo[id(self.dice)] = dice
        game, chosen = copied(self.game, memo), copied(self.chosen, memo) if self.chosen else {}
        reseed(memo.values(), dice)
        fixed = self.barred, self.max_moves, self.rolls, self.names_seat, self.scoring
        return State(game, dice, *fixed, self.moves, self.waiting.copy(), chosen)

    def as_seen_by(self, seat: int, dice: Random) -> "State":
        """Return a state that this player could not tell from the real one."""
        seen = self.copy(dice)
        if hasattr(seen.game, "reshuffle"):
            seen.game.reshuffle(seat, dice)
        for other in seen.chosen.keys() - {seat} if seen.chosen else ():
            seen.chosen[other] = dice.choice(seen.legal_moves(other))
        return seen

    def choose_first(self, seat: int) -> None:
        """Put this seat first of those that move at once, as if none had chosen yet."""
        if self.waiting:
            others = sorted({*self.waiting, *self.chosen} - {seat})
            self.waiting, self.chosen = [seat, *others], {}


def _listed(given: Any) -> list[Any]:
    if isinstance(given, set | frozenset):
        # A set's order differs from one process to the next.
        given = sorted(given, key=repr)
    if given is None or not (moves := list(given)):
        raise Broke("has no legal move, yet is not over. Offer a pass, or end the game.")
    return moves
