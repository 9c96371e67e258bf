"""Robotron behind the `Match` protocol."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tuner.core import contest
from tuner.core.bounds import Bounds
from tuner.core.errors import InputError
from tuner.core.game import Columns, Counts, Player, Story, seats_of_bots
from tuner.core.maps import size_settings
from tuner.core.match_features import HasBoard, HasInvariants
from tuner.core.views import Board, HeatMap, View
from tuner.engine.match import CompiledMatch
from tuner.games.robotron import checks, decisions, invariants, metrics, view
from tuner.games.robotron.ground import survey
from tuner.games.robotron.settings import Rules, Seat
from tuner.games.robotron.setup import pack
from tuner.games.robotron.state import STRIDE
from tuner.games.robotron.story import Narrator
from tuner.games.robotron.table import Table


class Match(CompiledMatch, HasBoard, HasInvariants):
    game = "tuner.games.robotron"

    def __init__(
        self,
        rules: Rules,
        seats: Sequence[Seat],
        players: Sequence[Player],
        knobs: Mapping[str, float],
    ) -> None:
        self._rules, self._seats, self._ground = rules, seats, survey(rules, len(seats))
        if mistakes := list(checks.mistakes(rules, seats, self._ground)):
            raise InputError(*mistakes)
        self._names = contest.seat_names(seats)
        self.setup = self.fingerprint = pack(rules, seats, players, self._ground)
        self.metrics = metrics.metrics(self._names)
        self.outcomes = metrics.outcomes(len(seats))
        self.bot_seats = seats_of_bots(players)
        self.implied = size_settings(self._ground.width, self._ground.height)
        self.warnings = list(checks.warnings(rules, seats, self._ground))

    @property
    def row_length(self) -> int:
        return len(metrics.Row)

    def columns(self, rows: NDArray[np.float64]) -> Columns:
        return metrics.columns_of(rows, len(self._seats))

    def counts(self, state: Any, columns: Columns) -> Counts:
        board = np.s_[1 : self._ground.height + 1, 1 : self._ground.width + 1]
        return {k: state[k].reshape(-1, STRIDE)[board].copy() for k in ("losses", "visits")}

    def narrator(self) -> Narrator:
        return Narrator(self._rules, self._seats, self._ground)

    def say(self, state: Any, move: int) -> str:
        return decisions.say(state, move, self._rules, self._ground)

    def view(self, state: Any, seat: int) -> View:
        """Show the whole game to every seat, since nothing is hidden but the dice to come."""
        return self.table.view(state)

    @cached_property
    def table(self) -> Table:
        return Table(self._rules, self._seats, self._ground)

    def ranges(self) -> dict[str, Bounds]:
        timed = ("turns", "first_capture_turn", "first_out_turn")
        return dict.fromkeys(timed, (0, self._rules.max_turns))

    def faults(self, story: Story) -> list[str]:
        return list(invariants.faults(story, self._rules, self._names, self._ground))

    def board(self) -> Board:
        return view.board(self._rules, self._ground)

    def heat_maps(self, counts: Counts) -> list[HeatMap]:
        return [
            HeatMap("Where robots went", "visits", counts["visits"].tolist()),
            HeatMap("Where robots fell", "losses", counts["losses"].tolist()),
        ]
