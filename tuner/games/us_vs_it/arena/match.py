"""The arena behind the `Match` protocol."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tuner.core.bounds import Bounds
from tuner.core.game import Columns, Counts, Player, Story
from tuner.core.maps import size_settings
from tuner.core.match_features import HasBoard, HasInvariants, HasRemarks, HasSheet
from tuner.core.setting_types import FACINGS
from tuner.core.views import Board, Diagram, Frame, HeatMap, Sheet, View
from tuner.engine.match import CompiledMatch
from tuner.games.us_vs_it import view
from tuner.games.us_vs_it.arena import invariants, metrics, setup
from tuner.games.us_vs_it.arena.settings import Rules, Seat
from tuner.games.us_vs_it.arena.state import HIT_POINTS
from tuner.games.us_vs_it.arena.story import Narrator, on_the_board
from tuner.games.us_vs_it.ground import survey
from tuner.games.us_vs_it.printing.arena import sheets
from tuner.games.us_vs_it.state import STRIDE

_POSE_AND_HP = ("column", "row", "facing", "hp")
_OFTEN = 0.2


class Match(CompiledMatch, HasBoard, HasSheet, HasRemarks, HasInvariants):
    game = "tuner.games.us_vs_it.arena"
    mind_key = "none"
    bot_seats = ()

    def __init__(
        self,
        rules: Rules,
        seats: Sequence[Seat],
        players: Sequence[Player],
        knobs: Mapping[str, float],
    ) -> None:
        self._rules, self._ground = rules, survey(*rules.board.size, rules.board.walls)
        self._fighters = setup.enter(rules, seats, knobs, self._ground)
        self.setup = setup.pack(rules, self._fighters)
        self._on_points = rules.time_out == "hit_points"
        self.fingerprint = self.setup + bytes([self._on_points])
        self.metrics = metrics.metrics([each.name for each in self._fighters], self._on_points)
        self.outcomes = metrics.outcomes(len(seats))
        self._knobs = knobs
        self.implied = size_settings(*rules.board.size)
        self.warnings = list(setup.warnings(rules, seats, knobs))

    @property
    def row_length(self) -> int:
        return HIT_POINTS + len(self._fighters)

    def columns(self, rows: NDArray[np.float64]) -> Columns:
        return metrics.columns_of(rows, self._on_points)

    def counts(self, state: Any, columns: Columns) -> Counts:
        board = np.s_[1 : self._ground.height + 1, 1 : self._ground.width + 1]
        return {"deaths": state["deaths"].reshape(STRIDE, STRIDE)[board].copy()}

    def narrator(self) -> Narrator:
        return Narrator(self._fighters, self._ground)

    def say(self, state: Any, move: int) -> str:
        raise ValueError("nobody makes a move in the arena.")

    def view(self, state: Any, seat: int) -> View:
        pieces = {}
        for fighter, own in zip(self._fighters, state.views, strict=False):
            column, row, facing, hp = (int(own.robot[key]) for key in _POSE_AND_HP)
            at = list(on_the_board(fighter, column, row)) if hp else None
            facing = (facing + fighter.edge) % 4
            pieces[fighter.name] = {"at": at, "facing": FACINGS[facing], "hp": hp}
        return View(Frame(int(state.turn), [], pieces), self.board())

    def ranges(self) -> dict[str, Bounds]:
        return {"turns": (0, self._rules.max_turns), "robots_alive": (0, len(self._fighters))}

    def faults(self, story: Story) -> list[str]:
        return list(invariants.faults(story, self._ground, self._rules.max_turns, self._on_points))

    def remarks(self, means: Mapping[str, float]) -> list[str]:
        if self._on_points or means.get("timeout", 0) < _OFTEN:
            return []
        return ["time often runs out, which `time_out: hit_points` under `rules` would settle"]

    def board(self) -> Board:
        return Board(self._ground.width, self._ground.height, sorted(self._ground.walls))

    def sheet(self) -> Sheet:
        """Write a numbered line for each seat, which is also the key to the pieces in a replay."""
        lines: list[str] = []
        programs: list[str] = []
        diagrams: list[Diagram] = []
        for fighter in self._fighters:
            name, own = fighter.name, view.sheet(fighter.robot, fighter.robot.knobs)
            facts = {"edge": FACINGS[fighter.edge], **own.tracks, **own.facts}
            said = ", ".join(f"{fact.lower()}: {value}" for fact, value in facts.items())
            lines.append(f"{name} ({said})")
            programs.append(" · ".join(own.steps) or "no steps")
            diagrams += [replace(d, title=f"{name}: {d.title.lower()}") for d in own.diagrams]
        reminder = "Here a tank means another robot."
        seats = sheets(self._rules, self._fighters, self._knobs)
        return Sheet("The robots", {}, {}, programs, lines, reminder, diagrams, seats=seats)

    def heat_maps(self, counts: Counts) -> list[HeatMap]:
        return [HeatMap("Where robots died", "deaths", counts["deaths"].tolist())]
