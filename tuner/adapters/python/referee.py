"""The one loop of a class game, for batches, training, playing on, replays and a person's seat."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from tuner.adapters.match import stream
from tuner.adapters.python.learner_seats import LearnerSeats
from tuner.adapters.python.state import STOP, State
from tuner.adapters.python.watchdog import Watch
from tuner.core.bots import Bot


class ClassBot(Bot, ABC):
    """A bot that can play any class game."""

    key = "bot"
    imagines = True
    """Whether it copies the game. Play is quicker where no bot does."""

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
    imagines = False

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

    @property
    def turn(self) -> int:
        """Return the turn of the last move."""
        return self.state.turns

    def run(
        self,
        watch: Watch,
        *,
        given: Sequence[Any] = (),
        people: Collection[int] = (),
        last_turn: float = math.inf,
        before_move: Callable[[State, int, Any], None] | None = None,
        after_move: Callable[[State, "Made"], None] | None = None,
        after_turn: Callable[[State], None] | None = None,
        copies: bool = False,
    ) -> int | None:
        """Play the given moves, then the bots'. Return the seat at whose decision it stopped.

        `copies` says that `after_move` may copy the game.
        """
        copies = copies or bool(people) or any(bot.imagines for bot in self.bots)
        listens = bool(before_move or after_move or (self.learner and self.learner.counts_moves))
        hooks = before_move, after_move, after_turn
        players = _Players(self, watch, list(given), people, *hooks, listens)
        seat = self.state.run(players, last_turn, copies)
        players.report()
        return seat

    def choice(self, seat: int, watch: Watch, moves: list[Any] | None = None) -> Any:
        """Ask a seat's bot. `moves` are the legal ones, if the game has already listed them."""
        return self.bots[seat].choose(self, seat, moves or self.state.legal_moves(seat), watch)

    def going_on(self, state: State, rngs: list[Random]) -> "Referee":
        """Make a referee for a copy of this game."""
        learner = self.learner and self.learner.copy(state.game)
        return Referee(state, self.bots, self.skills, rngs, learner)


class Made(NamedTuple):
    """A move that has been played."""

    seat: int
    move: Any
    turn: int


@dataclass(slots=True)
class _Players:
    """The bots, the people and the moves that are given, for one stretch of a game."""

    referee: Referee
    watch: Watch
    given: list[Any]
    people: Collection[int]
    before_move: Callable[[State, int, Any], None] | None
    after_move: Callable[[State, Made], None] | None
    after_turn: Callable[[State], None] | None
    listens: bool
    """Whether anybody needs to `hear` the moves."""
    last: Made | None = None

    def decide(self, seat: int) -> Any:
        if self.last:
            self.report()
        self.watch.beats += 1
        referee = self.referee
        if self.given:
            move = self.given.pop(0)
        elif seat in self.people:
            return STOP
        else:
            moves = referee.state.legal_moves(seat)
            move = referee.bots[seat].choose(referee, seat, moves, self.watch)
        if self.listens:
            self.hear(seat, move)
        return move

    def hear(self, seat: int, move: Any) -> None:
        if (learner := self.referee.learner) and learner.counts_moves:
            learner.made_move(self.referee.state, seat, move)
        if self.before_move:
            self.before_move(self.referee.state, seat, move)
        if self.after_move:
            self.report()
            state = self.referee.state
            self.last = Made(seat, move, state.next_turn)

    def end_turn(self) -> None:
        if self.last:
            self.report()
        if self.after_turn:
            self.after_turn(self.referee.state)

    def report(self) -> None:
        if self.last and self.after_move:
            last, self.last = self.last, None
            self.after_move(self.referee.state, last)


def bot_rngs(seed: int, game: int, dice: int, seats: int) -> list[Random]:
    """Give each seat's bot one of the streams after that of the dice."""
    return [stream(seed, game, dice + 1 + seat) for seat in range(seats)]
