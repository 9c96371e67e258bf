"""An OpenSpiel game behind the `Match` protocol. Whole games are played in its C++."""

import math
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

import pyspiel

from tuner.adapters.match import InterpretedMatch, as_lines, fork, stream
from tuner.adapters.openspiel.loading import Parameters, cannot_deal, loaded, sides_of
from tuner.adapters.openspiel.position import OpenSpielPosition
from tuner.core import contest
from tuner.core.errors import GameFault, InputError, Mistake
from tuner.core.game import Columns, Cost, Played, Player, Position, Seat, Story
from tuner.core.match_features import HasTurns
from tuner.core.metrics import SEAT_TONES
from tuner.core.scoring import Scoring
from tuner.core.setting_types import Settings, printable
from tuner.core.views import Frame

_PLAYERS = ("players", "num_players")
_LIMITS = ("horizon", "max_game_length", "max_turns", "max_moves")
"""A game with such a parameter is cut short there. Any other that lasts its longest is a draw."""


class Match(InterpretedMatch, HasTurns):
    cost = Cost(slow=True, holds_the_gil=True, isolated=True)

    def __init__(
        self,
        name: str,
        rules: Settings,
        seats: Sequence[Seat],
        who: Sequence[Player],
    ) -> None:
        self._name, self._parameters = name, parameters_of(name, rules, len(seats))
        try:
            players = self._game.num_players()
        except ValueError as error:
            raise InputError(Mistake(str(error), ("rules",))) from None
        if players != len(seats):
            if any(seat != type(seat)() for seat in seats) or players > len(SEAT_TONES):
                message = f"with these rules the game has {players} players, not {len(seats)}."
                raise InputError(Mistake(message, ("players",)))
            self.bot_seats = range(1)
            seats, who = [seats[0]] * players, [who[0]] * players
        else:
            self.bot_seats = range(players)
        self.names = contest.seat_names(seats)
        self.players: Sequence[Player] = list(who)
        if mistakes := list(contest.name_clashes(self.names)):
            raise InputError(*mistakes)
        self.scoring = Scoring(sides_of(name, players))
        self.metrics, self.outcomes = self.scoring.metrics(self.names), self.scoring.outcomes
        limited = self._game.get_type().parameter_specification.keys() & _LIMITS
        self._limit = self._game.max_game_length() if limited else math.inf

    @property
    def _game(self) -> Any:
        return loaded(self._name, self._parameters)

    def can_deal_afresh(self) -> bool:
        return not cannot_deal(self._name, self._parameters)

    @abstractmethod
    def seated(self, seed: int, game: int, rng: Random) -> tuple[list[Any], int]:
        """Return a bot for each seat, and the seed of chance."""

    def failure(self, error: RuntimeError) -> GameFault:
        return GameFault(f"OpenSpiel failed in `{self._name}`: {error}")

    def play_out(self, state: Any, bots: list[Any], luck: int) -> Any:
        try:
            if not state.is_terminal():
                pyspiel.evaluate_bots(state, bots, luck)
        except RuntimeError as error:
            raise self.failure(error) from None
        return state

    def _finish(self, state: Any, seed: int, game: int, rng: Random) -> Any:
        return self.play_out(state, *self.seated(seed, game, rng))

    def _whole(self, seed: int, game: int) -> Any:
        return self._finish(self._game.new_initial_state(), seed, game, stream(seed, game, 0))

    def turns(self, state: Any, *to_come: int) -> list[int]:
        """Give each action its turn: a run of moves by one seat, or one move by all at once."""
        kind, turns = self._game.get_type(), []
        at_once = kind.dynamics == kind.Dynamics.SIMULTANEOUS
        turn, before = 0, None
        for seat in [*(each.player for each in state.full_history()), *to_come]:
            if seat >= 0:
                turn += seat == 0 if at_once else seat != before or len(self.names) == 1
                before = seat
            turns.append(turn)
        return turns

    def _row(self, state: Any) -> list[float]:
        scores, turns = state.returns(), self.turns(state)
        level = sum(scores[side[0]] == max(scores) for side in self.scoring.sides)
        timeout = level > 1 and len(turns) >= self._limit
        return self.scoring.verdict(scores, False, max(turns, default=0), timeout)

    def play(self, seed: int, games: range) -> Played:
        return Played(self.columns([self._row(self._whole(seed, game)) for game in games]), {})

    def _steps(self, end: Any) -> Iterator[tuple[int, list[str], Any]]:
        """Replay a game, and yield each move's turn, what was done, and the state after it."""
        state, actions, turns = self._game.new_initial_state(), end.full_history(), self.turns(end)
        done = 0
        while done < len(actions):
            at_once = state.is_simultaneous_node()
            taken = actions[done : done + (len(self.names) if at_once else 1)]
            events = [
                f"{self.names[each.player] if each.player >= 0 else 'Chance'}: "
                + printable(state.action_to_string(each.player, each.action))
                for each in taken
                if each.action >= 0
            ]
            if at_once:
                state.apply_actions([each.action for each in taken])
            else:
                state.apply_action(taken[0].action)
            done += len(taken)
            yield turns[done - 1], events, state

    def play_on(self, seed: int, game: int, turn: int, endings: range) -> Columns:
        paused = self._game.new_initial_state()
        for number, _, state in self._steps(self._whole(seed, game)):
            if number > turn:
                break
            paused = state.clone()
        ends = (
            self._finish(paused.clone(), seed, game, stream(seed, game, fork(turn, n)))
            for n in endings
        )
        return self.columns([self._row(end) for end in ends])

    def start(self, seed: int, game: int) -> Position:
        first = self._game.new_initial_state()
        return OpenSpielPosition(self, first, seed, game, stream(seed, game, 0), [])

    def retell(self, seed: int, game: int) -> Story:
        """Play the game in one go, since a position plays it again for each move."""
        return self.story(self._whole(seed, game))

    def story(self, end: Any) -> Story:
        start = as_lines(str(self._game.new_initial_state()))
        frames = [Frame(0, ["The game is set up."], {}, status=start)]
        frames += (Frame(t, said, {}, status=as_lines(str(s))) for t, said, s in self._steps(end))
        return Story(self.metrics_of(self._row(end)), frames)


def parameters_of(name: str, rules: Settings, seats: int) -> Parameters:
    """Return the parameters that differ from OpenSpiel's own. The seats stand for `players`."""
    game = loaded(name, ())
    usual, given = game.get_type().parameter_specification, rules.model_dump()
    values = {key: given.get(key.casefold()) for key in usual}
    found = {k: type(usual[k])(v) for k, v in values.items() if v is not None and v != usual[k]}
    for key in (key for key in _PLAYERS if key in usual and seats != game.num_players()):
        found.setdefault(key, seats)
    return tuple(found.items())
