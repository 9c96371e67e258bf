"""Us vs. It behind the `Match` protocol."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tuner.core.bounds import Bounds
from tuner.core.errors import KeyPath
from tuner.core.evaluate import Floats
from tuner.core.game import Columns, Counts, Player, Story, seats_of_bots
from tuner.core.maps import size_settings
from tuner.core.match_features import (
    HasBoard,
    HasElements,
    HasHistograms,
    HasInvariants,
    HasLikelihoods,
    HasRemarks,
    HasSheet,
    MixesStyles,
    PlaysDesigns,
)
from tuner.core.views import Board, Element, HeatMap, Histogram, Sheet, View
from tuner.engine.match import CompiledMatch
from tuner.engine.records import edits
from tuner.games.us_vs_it import checks, invariants, view
from tuner.games.us_vs_it.bots.styles import ANY_TABLE, CODES
from tuner.games.us_vs_it.ground import survey
from tuner.games.us_vs_it.metrics import METRICS, OUTCOMES, Column, remarks
from tuner.games.us_vs_it.printing import sheets
from tuner.games.us_vs_it.settings import Rules, Seat
from tuner.games.us_vs_it.setup import pack, with_tanks
from tuner.games.us_vs_it.state import STRIDE
from tuner.games.us_vs_it.story import Narrator
from tuner.games.us_vs_it.table import Table

_STEP_COUNTS = ("reached", "fired", "actions", "missed", "blocked", "unturned")


@lru_cache(maxsize=8)
def _codes(tables: tuple[str | int, ...]) -> NDArray[np.int64]:
    return np.array([CODES[t] if isinstance(t, str) else ANY_TABLE + 1 + t for t in tables])


class Match(
    CompiledMatch,
    MixesStyles,
    PlaysDesigns,
    HasLikelihoods,
    HasBoard,
    HasSheet,
    HasElements,
    HasHistograms,
    HasRemarks,
    HasInvariants,
):
    game = "tuner.games.us_vs_it"
    metrics = METRICS
    outcomes = OUTCOMES

    def __init__(
        self,
        rules: Rules,
        seats: Sequence[Seat],
        players: Sequence[Player],
        knobs: Mapping[str, float],
    ) -> None:
        self._rules, self._names = rules, checks.tank_names(seats)
        self._knobs, self._seats = knobs, seats
        self._ground = survey(*rules.board.size, rules.board.walls)
        mistakes = checks.mistakes(rules, seats, self._ground)
        self._tanks = with_tanks(rules, seats, players, knobs, self._ground)
        self._packed = pack(rules, self._tanks, self._ground, mistakes)
        self.setup = self.fingerprint = self._packed.setup
        self.bot_seats = seats_of_bots(players)
        self.implied = size_settings(*rules.board.size)
        self.warnings = list(checks.warnings(rules, seats, knobs))

    def play_among(
        self, seed: int, games: range, tables: Sequence[str | int]
    ) -> tuple[Columns, NDArray[np.int64]]:
        return self.play_designs(seed, [(edits(self.setup, self.setup), games)], tables)

    def may_vary(self, path: KeyPath) -> bool:
        return path[:2] == checks.ROBOT_KEY and path[2:3] not in ((), ("start",))

    def packed(self, rules: Rules) -> bytes:
        mistakes = checks.robot_mistakes(rules.robot, checks.ROBOT_KEY)
        return edits(self.setup, pack(rules, self._tanks, self._ground, mistakes).setup)

    def packs_as(self, other: object) -> bool:
        own = self._rules, self._seats, self._knobs
        return isinstance(other, Match) and own == (other._rules, other._seats, other._knobs)

    def play_designs(
        self, seed: int, designs: Sequence[tuple[bytes, range]], tables: Sequence[str | int]
    ) -> tuple[Columns, NDArray[np.int64]]:
        with self.workspace() as space:
            space.setup["table_count"] = len(tables)
            space.setup["tables"][: len(tables)] = _codes(tuple(tables))
            rows = space.run_batches(seed, designs, len(Column))
        return self.columns(rows[: Column.TABLE]), rows[Column.TABLE].astype(np.int64)

    def likelihoods(
        self, seed: int, game: int, moves: Sequence[str], people: Collection[int], skills: Floats
    ) -> Floats:
        from tuner.games.us_vs_it.likelihood import MoveLikelihoods

        return MoveLikelihoods(self, people, skills).watch(seed, game, moves)

    def remarks(self, means: Mapping[str, float]) -> list[str]:
        return list(remarks(means))

    def character(self, counts: Counts) -> str:
        return view.character(self._rules.robot, counts)

    @property
    def mind_key(self) -> object:
        return self._packed.tanks_key

    def counts(self, state: Any, columns: Columns) -> Counts:
        board = np.s_[1 : self._ground.height + 1, 1 : self._ground.width + 1]
        unkilled = [np.count_nonzero(columns[ending]) for ending in ("escaped", "timeout")]
        steps = state["steps"][: len(self._rules.robot.program)]
        ringed = np.s_[: self._ground.height + 2, : self._ground.width + 2]
        return {
            "robot_deaths": state["robot_deaths"].reshape(STRIDE, STRIDE)[board].copy(),
            "tank_deaths": state["tank_deaths"].reshape(STRIDE, STRIDE)[board].copy(),
            **{f"steps_{name}": steps[name].copy() for name in _STEP_COUNTS},
            "steps_cut_off": steps["ran_out"].cumsum(),
            "blocks": state["blocks"].reshape(STRIDE, STRIDE)[ringed].copy(),
            "cells_applied": state["applied"][: self._packed.cells].copy(),
            "unkilled": np.array(unkilled, np.int64),
        }

    def narrator(self) -> Narrator:
        actions = self._rules.tanks.action_names
        return Narrator(self._rules.robot, self._names, self._ground, self._packed, actions)

    def say(self, state: Any, move: int) -> str:
        return view.say(state, move, self._rules.tanks)

    def view(self, state: Any, seat: int) -> View:
        return self.table.view(view.frame(state, self._names, self._ground))

    @cached_property
    def table(self) -> Table:
        design = self._rules, self._seats, self._knobs
        return Table(*design, self.board(), self._ground, self._packed, self.sheet().plain)

    def ranges(self) -> dict[str, Bounds]:
        tanks = 0, len(self._names)
        return {
            "turns": (0, self._rules.max_turns),
            "final_row": (0, self._rules.board.size[1] + 1),
            "robot_hp": (0, self._rules.robot.hp),
            "tanks_alive": tanks,
            "tanks_survived": tanks,
        }

    def faults(self, story: Story) -> list[str]:
        return list(invariants.faults(story, self._ground, self._rules.max_turns))

    def board(self) -> Board:
        return view.board(self._rules, self._ground)

    def sheet(self) -> Sheet:
        return sheets.sheet(self._rules, self._knobs)

    def elements(self) -> list[Element]:
        return view.elements(self._rules.robot)

    def histograms(self, counts: Counts) -> list[Histogram]:
        return view.histograms(counts)

    def heat_maps(self, counts: Counts) -> list[HeatMap]:
        return view.heat_maps(counts)
