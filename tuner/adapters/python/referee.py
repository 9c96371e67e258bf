"""The one loop of a class game, for batches, training, playing on, replays and a person's seat."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from tuner.adapters.match import stream
from tuner.adapters.python.learner_seats import LearnerSeats
from tuner.adapters.python.state import State
from tuner.adapters.python.watchdog import Watch
from tuner.core.bots import Bot


class ClassBot(Bot, ABC):
    """A bot that can play any class game."""

    key = "bot"

    @abstractmethod
    def choose(self, referee: "Referee", seat: int, moves: list[Any], watch: Watch) -> Any:
        """Pick one of the legal `moves`, with no luck but that of `referee.rngs[seat]`.

        It must look only at `referee.state.as_seen_by(seat, rng)`. One that thinks for long adds
        to `watch.beats` as it goes, or the game would seem to be stuck.
        """

    def simulations(self, skill: float) -> int:
        """Count the games that it imagines for each move, which tells what it costs."""
        return 0


class _Random(ClassBot):
    def choose(self, referee: "Referee", seat: int, moves: list[Any], watch: Watch) -> Any:
        return referee.rngs[seat].choice(moves)


RANDOM = _Random("random", "Each of our bots plays so at skill 0.")


def at_skill_zero(bot: Bot) -> ClassBot:
    """Give a bot as it plays with no skill, which is at random unless it is a designer's own."""
    return bot if isinstance(bot, ClassBot) and not bot.has_skill else RANDOM


@dataclass(slots=True)
class Referee:
    state: State
    bots: Sequence[ClassBot]
    skills: Sequence[float]
    rngs: list[Random]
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
        """Play the given moves, then the bots'. Return the seat at whose decision it stopped."""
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
        """Ask a seat's bot. `moves` are the legal ones, if the game has already listed them."""
        return self.bots[seat].choose(self, seat, moves or self.state.legal_moves(seat), watch)

    def going_on(self, state: State, rngs: list[Random]) -> "Referee":
        """Make a referee for a copy of this game."""
        learner = self.learner and self.learner.copy(state.game)
        return Referee(state, self.bots, self.skills, rngs, learner, self.turn, self.mover)

    def _starts_turn(self, seat: int) -> bool:
        return not self.state.chosen if self.state.waiting else seat != self.mover

    @property
    def next_turn(self) -> int:
        """Return the turn of the decision to come, or the last one if the game is over."""
        seat = self.state.to_move()
        return self.turn + (seat is not None and self._starts_turn(seat))


def bot_rngs(seed: int, game: int, dice: int, seats: int) -> list[Random]:
    """Give each seat's bot one of the streams after that of the dice."""
    return [stream(seed, game, dice + 1 + seat) for seat in range(seats)]
