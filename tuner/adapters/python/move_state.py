"""A game in play whose class has `whose_turn`, `legal_moves` and `play`."""

import math
from dataclasses import dataclass
from random import Random
from typing import Any

from tuner.adapters.python.copying import copied
from tuner.adapters.python.state import STOP, Players, State, listed, parameters
from tuner.adapters.python.watchdog import Broke
from tuner.core.errors import shorten


@dataclass(slots=True)
class MoveState(State):
    """A game that is told one move at a time. A turn is a run of moves by one seat, or a move by
    several at once."""

    names_seat: bool = False
    """Whether its `legal_moves` needs the seat, even when only one is to move."""
    mover: int | None = None
    """Who made the last move, if it was one seat."""

    def to_move(self) -> int | None:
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
        game = self.game
        by_seat = self.names_seat or (self.waiting and parameters(type(game).legal_moves))
        return _moves(game.legal_moves(seat) if by_seat else game.legal_moves())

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
                    moves = _moves(moves)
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

    def run(self, players: Players, last_turn: float = math.inf, copies: bool = True) -> int | None:
        while (seat := self.to_move()) is not None:
            starts = self._starts_turn(seat)
            if (starts and self.turns >= last_turn) or (move := players.decide(seat)) is STOP:
                break
            if starts:
                self.turns += 1
                self.mover = None if self.waiting or len(self.barred) == 1 else seat
            self.play(move)
        return seat

    def _starts_turn(self, seat: int) -> bool:
        return not self.chosen if self.waiting else seat != self.mover

    @property
    def next_turn(self) -> int:
        seat = self.to_move()
        return self.turns + (seat is not None and self._starts_turn(seat))

    def copy(self, dice: Random, memo: dict[int, Any] | None = None) -> "MoveState":
        memo = {} if memo is None else memo
        game = self._copy_of_game(dice, memo)
        chosen = copied(self.chosen, memo) if self.chosen else {}
        fixed = self.barred, self.max_moves, self.rolls, self.scoring
        so_far = self.moves, self.turns, self.waiting.copy(), chosen
        return MoveState(game, dice, *fixed, *so_far, self.names_seat, self.mover)

    def as_seen_by(self, seat: int, dice: Random) -> State:
        seen = self._dealt_afresh(seat, dice)
        for other in seen.chosen.keys() - {seat} if seen.chosen else ():
            seen.chosen[other] = dice.choice(seen.legal_moves(other))
        return seen


def _moves(given: Any) -> list[Any]:
    if given is None or not (moves := listed(given)):
        raise Broke("has no legal move, yet is not over. Offer a pass, or end the game.")
    return moves
