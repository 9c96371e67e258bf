"""Shared Bots behind the `Match` protocol."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tuner.core import contest
from tuner.core.bounds import Bounds
from tuner.core.errors import InputError
from tuner.core.game import Columns, Counts, Player, Story, seats_of_bots
from tuner.core.match_features import HasBoard, HasInvariants, HasSheet
from tuner.core.views import Board, HeatMap, Sheet, View
from tuner.engine.match import CompiledMatch
from tuner.engine.records import draft
from tuner.games.shared_bots import invariants, layout, metrics, setup, view, words
from tuner.games.shared_bots.moments import Retold
from tuner.games.shared_bots.moves import play_of
from tuner.games.shared_bots.reshuffling import deal_afresh
from tuner.games.shared_bots.settings import Rules, Seat
from tuner.games.shared_bots.state import SCORES, STRIDE, Setup
from tuner.games.shared_bots.story import Narrator
from tuner.games.shared_bots.table import Table


class Match(CompiledMatch, HasBoard, HasSheet, HasInvariants):
    game = "tuner.games.shared_bots"

    def __init__(
        self, rules: Rules, seats: Sequence[Seat], players: Sequence[Player], _: Mapping[str, float]
    ) -> None:
        skills = [player.skill for player in players]
        self._rules, self._seats, self._names = rules, seats, contest.seat_names(seats)
        self._layout = layout.lay_out(rules, len(seats))
        if mistakes := [
            *contest.name_clashes(self._names),
            *layout.mistakes(rules, self._layout, len(seats)),
            *setup.mistakes(rules, seats),
        ]:
            raise InputError(*mistakes)
        self.setup = self.fingerprint = setup.pack_setup(rules, self._layout, seats, skills)
        self._items = int(draft(Setup, self.setup)["items"])
        self.bot_seats = seats_of_bots(players)
        self.metrics = metrics.metrics(self._names, scripted=len(self.bot_seats) < len(seats))
        self.outcomes = metrics.outcomes(len(seats))
        self.warnings = list(dict.fromkeys(setup.warnings(rules, seats)))

    @property
    def row_length(self) -> int:
        return SCORES + len(self._seats)

    def columns(self, rows: NDArray[np.float64]) -> Columns:
        return metrics.columns_of(
            rows, self._items, scripted=len(self.bot_seats) < len(self._seats)
        )

    def counts(self, state: Any, columns: Columns) -> Counts:
        board = np.s_[1 : self._layout.height + 1, 1 : self._layout.width + 1]
        return {k: state[k].reshape(STRIDE, STRIDE)[board].copy() for k in ("crashes", "leftovers")}

    def narrator(self) -> Narrator:
        return Narrator(draft(Setup, self.setup), self._rules, self._layout, self._names)

    def say(self, state: Any, move: int) -> str:
        return words.say(self._rules, state.table, play_of(move))

    def view(self, state: Any, seat: int) -> View:
        return self.table.view(state, seat)

    @cached_property
    def table(self) -> Table:
        return Table(draft(Setup, self.setup), self._rules, self._layout, self._names)

    def reshuffle(self, state: Any, seat: int, rng: Random) -> None:
        deal_afresh(state, seat, len(self._seats), rng)

    def ranges(self) -> dict[str, Bounds]:
        handicaps = [seat.handicap for seat in self._seats]
        return {
            "turns": (0, self._rules.rounds),
            "score": (-max(handicaps), self._items - min(handicaps)),
            "items_stashed": (0, self._items),
        }

    def faults(self, story: Story) -> list[str]:
        assert isinstance(story, Retold)
        return list(invariants.faults(story, self._rules, self._seats, self._layout))

    def board(self) -> Board:
        return view.fixed_board(self._layout, self._names)

    def sheet(self) -> Sheet:
        return view.sheet(self._rules, self._layout, len(self._seats))

    def heat_maps(self, counts: Counts) -> list[HeatMap]:
        return [
            HeatMap("Where robots crashed", "crashes", counts["crashes"].tolist()),
            HeatMap("Where items were left", "items", counts["leftovers"].tolist()),
        ]
