"""The one loop of a class game, for batches, playing on, replays and a person's seat."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from tuner.adapters.python import search
from tuner.adapters.python.state import State, takes_rng
from tuner.adapters.python.watchdog import Broke, Watch
from tuner.core.errors import shorten


@dataclass(slots=True)
class Referee:
    state: State
    bots: list[Callable[..., Any] | None]
    """For each seat, the designer's named bot, or None for the search."""
    skills: list[float]
    whims: list[Random]
    turn: int = 0
    """That of the last move. A turn is a run of moves by one seat."""
    mover: int | None = None
    """Who made the last move."""

    def run(
        self,
        watch: Watch,
        *,
        given: Sequence[Any] = (),
        people: Collection[int] = (),
        last_turn: float = math.inf,
        after_move: Callable[[State, int, Any, int], None] | None = None,
    ) -> int | None:
        """Plays the given moves, then the bots'. Gives the seat at whose decision it stopped."""
        state, bots, skills, whims = self.state, self.bots, self.skills, self.whims
        alone = len(bots) == 1
        while (seat := state.to_move()) is not None:
            if people and seat in people and not given:
                break
            if seat != self.mover or alone:
                if self.turn >= last_turn:
                    break
                self.turn += 1
                self.mover = seat
            watch.beats += 1
            if given:
                move, *given = given
            elif bot := bots[seat]:
                move = asked(bot, state, seat, whims[seat])
            else:
                moves = state.legal_moves(seat)
                move = search.choose(state, seat, moves, skills[seat], whims[seat], watch)
            state.play(move)
            if after_move:
                after_move(state, seat, move, self.turn)
        return seat

    @property
    def next_turn(self) -> int:
        """That of the decision to come, or the last one if the game is over."""
        seat = self.state.to_move()
        return self.turn + (seat is not None and (seat != self.mover or len(self.bots) == 1))


def asked(bot: Callable[..., Any], state: State, seat: int, rng: Random) -> Any:
    move = bot(state.game, rng) if takes_rng(bot, 0) else bot(state.game)
    if move in (allowed := state.legal_moves(seat)):
        return move
    if move not in list(state.game.legal_moves()):
        raise Broke(f"has `{bot.__name__}` choose `{shorten(repr(move))}`, which is not legal.")
    return rng.choice(allowed)
