"""A class game that Python steps."""

import copy
from collections.abc import Collection, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import Any, Protocol

from tuner.adapters.match import distinct, fork, stream, waiting_for
from tuner.adapters.python import viewing, words
from tuner.adapters.python.referee import Made, Referee, bot_rngs
from tuner.adapters.python.state import State
from tuner.adapters.python.watchdog import Watch
from tuner.core.errors import shorten
from tuner.core.game import IllegalMove, Position, Story
from tuner.core.setting_types import printable
from tuner.core.views import Frame, View

LONGEST_MOVE = 200


class _Match(Protocol):
    """What a position needs of its match."""

    names: list[str]

    @property
    def lacks_reshuffle(self) -> bool: ...
    def watching(self, seed: int, game: int) -> AbstractContextManager[Watch]: ...
    def row(self, referee: Referee) -> list[float | None]: ...
    def metrics_of(self, row: Sequence[float | None]) -> dict[str, float]: ...


@dataclass(eq=False)
class _Option:
    """A move that is equal only to itself, whatever the designer's moves take equality to mean."""

    move: Any
    luck: Any = None
    """The dice as a named bot left them in choosing it."""


class ClassPosition(Position):
    def __init__(self, match: _Match, referee: Referee, seed: int, game: int) -> None:
        self._match, self._referee, self._seed, self._game = match, referee, seed, game
        status = viewing.shown(referee.state)
        self._frames = [Frame(0, ["The game is set up."], {}, "Set-up", status=status)]
        self._made: list[Made] = []
        self._run((), range(len(match.names)))

    def _stop_at(self, seat: int | None) -> None:
        self._seat = None if seat is None else int(seat)
        self._options: dict[str, _Option] | None = None
        self._chosen: _Option | None = None

    @property
    def seat(self) -> int | None:
        return self._seat

    def let_bots_play(self, people: Collection[int] = ()) -> None:
        if self._options and self._seat not in people:
            self._apply(self._choose())
        if self._seat is not None and self._seat not in people:
            self._run((), people)

    def view(self, seat: int) -> View:
        self._moves()
        with self._match.watching(self._seed, self._game):
            status = viewing.seen_by(seat, self._referee.state, self._match.lacks_reshuffle)
            name = None if self._seat is None else self._match.names[self._seat]
            return View(waiting_for(name, self._referee.state.next_turn, status))

    def seen(self, seat: int) -> list[Frame]:
        """Return the public answers so far. In a game with secrets, any other move may be one."""
        state = self._referee.state
        if state.answers_are_public and self._seat is not None:
            pending = len(self._made) - len(state.chosen)
            told = [self._told(made, seat, n >= pending) for n, made in enumerate(self._made)]
            return [replace(self._frames[0], status=[]), *told]
        hides = self._match.lacks_reshuffle or state.has_secrets or hasattr(state.game, "view")
        return [] if self._seat is not None and (hides or state.waiting) else self._frames

    def reshuffled(self, seat: int, seed: int) -> Position:
        self._moves()
        twin, real, first = copy.copy(self), self._referee, fork(0, 0)
        with self._match.watching(self._seed, self._game), real.state.keeping_luck():
            state = real.state.as_seen_by(seat, stream(seed, self._game, first))
        twin._referee = real.going_on(state, bot_rngs(seed, self._game, first, len(real.bots)))
        twin._frames, twin._made = self._frames.copy(), self._made.copy()
        twin._stop_at(self._seat)
        return twin

    def story(self) -> Story:
        if self._seat is not None:
            raise ValueError("the game is not over.")
        with self._match.watching(self._seed, self._game), self._referee.state.keeping_luck():
            return Story(self._match.metrics_of(self._match.row(self._referee)), self._frames)

    def _moves(self) -> dict[str, _Option]:
        """List the moves. The game is asked once for each decision, since it may roll to answer."""
        if self._options is None and self._seat is not None:
            with self._match.watching(self._seed, self._game):
                moves = self._referee.state.legal_moves(self._seat)
                said = distinct(map(self._said, moves))
            self._options = dict(zip(said, map(_Option, moves), strict=True))
        return self._options or {}

    def _choose(self) -> _Option:
        if (seat := self._seat) is None:
            raise IllegalMove("The game is over.")
        if self._chosen is None:
            referee, options = self._referee, list(self._moves().values())
            state, moves = referee.state, [option.move for option in options]
            with self._match.watching(self._seed, self._game) as watch, state.keeping_luck():
                move = referee.choice(seat, watch, moves)
                self._chosen = options[_index(move, moves)]
                self._chosen.move, self._chosen.luck = move, state.dice.getstate()
        return self._chosen

    def _apply(self, move: _Option) -> None:
        if move.luck:
            self._referee.state.dice.setstate(move.luck)
        self._run([move.move], range(len(self._match.names)))

    def _run(self, given: Sequence[Any], people: Collection[int]) -> None:
        with self._match.watching(self._seed, self._game) as watch:
            seat = self._referee.run(
                watch, given=given, people=people, after_move=self._note, after_turn=self._end_turn
            )
        self._stop_at(seat)

    def _said(self, move: Any) -> str:
        return shorten(printable(self._referee.state.said(move, self._match.names)), LONGEST_MOVE)

    def _note(self, state: State, made: Made) -> None:
        self._made.append(made)
        self._frames.append(replace(self._told(made, made.seat), status=viewing.shown(state)))

    def _end_turn(self, state: State) -> None:
        """Give a turn that asked nothing a frame, or it would be missing from the replay."""
        if self._frames[-1].turn < state.turns:
            said = ["Nobody has a choice to make."]
            self._frames.append(Frame(state.turns, said, {}, status=viewing.shown(state)))

    def _told(self, made: Made, seat: int, pending: bool = False) -> Frame:
        hidden = made.seat != seat and (made.secret or pending)
        said = f"{self._said(made.move[0])} (in secret)" if hidden else self._said(made.move)
        return Frame(made.turn, [f"{printable(self._match.names[made.seat])}: {said}"], {})


def _index(move: Any, moves: list[Any]) -> int:
    """Find a move in a list. A named bot may give an equal one, or one that was made anew."""
    for index, each in enumerate(moves):
        if each is move:
            return index
    if move in moves:
        return moves.index(move)
    return [words.said(each) for each in moves].index(words.said(move))
