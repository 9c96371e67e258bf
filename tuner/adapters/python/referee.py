"""The one loop of a class game, for batches, training, playing on, replays and a person's seat."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from tuner.adapters.match import stream
from tuner.adapters.python import search
from tuner.adapters.python.learner_seats import LearnerSeats
from tuner.adapters.python.state import State, parameters
from tuner.adapters.python.watchdog import Broke, Watch
from tuner.core.errors import shorten
from tuner.core.training import LEARNER, SEARCH

Bot = str | Callable[..., Any]
"""The search, the learner, or one of the designer's named bots."""


@dataclass(slots=True)
class Referee:
    state: State
    bots: Sequence[Bot]
    skills: Sequence[float]
    whims: list[Random]
    learner: LearnerSeats | None = None
    turn: int = 0
    """That of the last move. A turn is a run of moves by one seat, or a move by several at once."""
    mover: int | None = None
    """Who made the last move, if it was one seat."""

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
        state, bots, learner = self.state, self.bots, self.learner
        while (seat := state.to_move()) is not None:
            if people and seat in people and not given:
                break
            if self._starts_turn(seat):
                if self.turn >= last_turn:
                    break
                self.turn += 1
                self.mover = None if state.waiting or len(bots) == 1 else seat
            watch.beats += 1
            if given:
                move, *given = given
            else:
                move = self.choice(seat, watch)
            if learner:
                learner.made_move(state, seat, move)
            state.play(move)
            if after_move:
                after_move(state, seat, move, self.turn)
        return seat

    def choice(self, seat: int, watch: Watch, moves: list[Any] | None = None) -> Any:
        """`moves` are the legal ones, if the game has been asked for them already."""
        state, bot, whim = self.state, self.bots[seat], self.whims[seat]
        if not isinstance(bot, str):
            return _asked(bot, state, seat, whim)
        moves = moves or state.legal_moves(seat)
        if bot == LEARNER and self.learner:
            return self.learner.move(state, seat, moves, self.skills[seat], whim)
        assert bot == SEARCH
        return search.choose(state, seat, moves, self.skills[seat], whim, watch)

    def going_on(self, state: State, whims: list[Random]) -> "Referee":
        """For a copy of its game."""
        learner = self.learner and self.learner.copy(state.game)
        return Referee(state, self.bots, self.skills, whims, learner, self.turn, self.mover)

    def _starts_turn(self, seat: int) -> bool:
        return not self.state.chosen if self.state.waiting else seat != self.mover

    @property
    def next_turn(self) -> int:
        """That of the decision to come, or the last one if the game is over."""
        seat = self.state.to_move()
        return self.turn + (seat is not None and self._starts_turn(seat))


def whims(seed: int, game: int, dice: int, seats: int) -> list[Random]:
    """Each seat's bot takes one of the streams after that of the dice."""
    return [stream(seed, game, dice + 1 + seat) for seat in range(seats)]


def _asked(bot: Callable[..., Any], state: State, seat: int, rng: Random) -> Any:
    wanted = parameters(bot)
    if any(each.name == "seat" for each in wanted[:2]):
        move = bot(state.game, *(seat if each.name == "seat" else rng for each in wanted[:2]))
    else:
        move = bot(state.game, rng) if wanted else bot(state.game)
    if move in (allowed := state.legal_moves(seat)):
        return move
    if move not in state.offered(seat):
        raise Broke(f"has `{bot.__name__}` choose `{shorten(repr(move))}`, which is not legal.")
    return rng.choice(allowed)
