"""An OpenSpiel game that Python steps.

A batch draws its luck inside `evaluate_bots`, which cannot be resumed. To get the same draws, each
move runs it again from the start, with bots that repeat the moves so far and then stop it.
"""

from collections.abc import Iterator
from random import Random
from typing import Any, Protocol

import pyspiel

from tuner.adapters.match import as_lines, distinct
from tuner.adapters.openspiel.loading import dealt_afresh, hides_information
from tuner.core.game import Position, Story
from tuner.core.setting_types import printable
from tuner.core.views import Frame, View


class _Match(Protocol):
    """What a position needs of its match."""

    names: list[str]

    def seated(self, seed: int, game: int, rng: Random) -> tuple[list[Any], int]: ...
    def play_out(self, state: Any, bots: list[Any], luck: int) -> Any: ...
    def turns(self, state: Any, *to_come: int) -> list[int]: ...
    def story(self, end: Any) -> Story: ...
    def can_deal_afresh(self) -> bool: ...
    def failure(self, error: RuntimeError) -> Exception: ...


class _Undecided(Exception):
    def __init__(self, seat: int) -> None:
        self.seat = seat


class _Repeater(pyspiel.Bot):  # type: ignore[misc]
    def __init__(self, seat: int, moves: Iterator[int]) -> None:
        super().__init__()
        self._seat, self._moves = seat, moves

    def restart_at(self, state: Any) -> None:
        return

    def step(self, state: Any) -> int:
        if (move := next(self._moves, None)) is None:
            raise _Undecided(self._seat)
        return move


class OpenSpielPosition(Position):
    """A position in which seats that move at once decide in order, before the state hears any."""

    def __init__(
        self, match: _Match, first: Any, seed: int, game: int, rng: Random, made: list[int]
    ) -> None:
        self._match, self._first, self._seed, self._made = match, first, seed, made
        self._bots, self._luck = match.seated(seed, game, rng)
        self._game = game
        self._run_on()

    def _run_on(self) -> None:
        self._state, moves = self._first.clone(), iter(self._made)
        self._seat: int | None = None
        self._chosen: int | None = None
        repeaters = [_Repeater(seat, moves) for seat in range(len(self._bots))]
        try:
            self._match.play_out(self._state, repeaters, self._luck)
        except _Undecided as stop:
            self._seat = stop.seat

    @property
    def seat(self) -> int | None:
        return self._seat

    def view(self, seat: int) -> View:
        state, game = self._state, self._state.get_game()
        kind, hidden = game.get_type(), hides_information(game)
        if hidden and kind.provides_information_state_string:
            seen = state.information_state_string(seat)
        elif kind.provides_observation_string:
            seen = state.observation_string(seat)
        else:
            seen = "" if hidden else str(state)
        if self._seat is None:
            turns = self._match.turns(state)
        else:
            turns = self._match.turns(state, 0 if state.is_simultaneous_node() else self._seat)
        return View(Frame(max(turns, default=0), [], {}, status=as_lines(seen, None)))

    @property
    def has_secrets(self) -> bool:
        game = self._state.get_game()
        at_once = game.get_type().dynamics == pyspiel.GameType.Dynamics.SIMULTANEOUS
        return bool(hides_information(game) or at_once)

    def play_and_tell(self, move: str, seat: int) -> bool:
        before = len(self._state.history())
        self.play(move)
        # Chance's moves are in the history too.
        return self.has_secrets or len(self._state.history()) != before + 1

    def reshuffled(self, seat: int, seed: int) -> Position:
        """Deal afresh what OpenSpiel can. The rest stays as it is."""
        state, rng, made = self._state, Random(seed), list[int]()
        if state.is_simultaneous_node():
            decided = [each for each in range(self._seat or 0) if state.legal_actions(each)]
            for each, move in zip(decided[::-1], self._made[::-1], strict=False):
                made.insert(0, move if each == seat else rng.choice(state.legal_actions(each)))
        elif self._seat is not None and self._match.can_deal_afresh():
            state = dealt_afresh(state, seat, rng)
        return OpenSpielPosition(self._match, state, self._seed, self._game, rng, made)

    def story(self) -> Story:
        if self._seat is not None:
            raise ValueError("the game is not over.")
        return self._match.story(self._state)

    def _moves(self) -> dict[str, int]:
        moves = self._state.legal_actions(self._seat)
        words = (printable(self._state.action_to_string(self._seat, move)) for move in moves)
        return dict(zip(distinct(words), moves, strict=True))

    def _choose(self) -> int | None:
        if self._chosen is None and self._seat is not None:
            try:
                # The search's own `step` lets go of the GIL, which crashes a game in Python.
                self._chosen = pyspiel.Bot.step(self._bots[self._seat], self._state)
            except RuntimeError as error:
                raise self._match.failure(error) from None
        return self._chosen

    def _apply(self, move: int) -> None:
        self._made.append(move)
        self._run_on()
