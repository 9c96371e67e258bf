"""What the two editions' matches have in common."""

import hashlib
from abc import abstractmethod
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from importlib import import_module
from random import Random
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from tuner.core import contest, views
from tuner.core.bounds import Bounds
from tuner.core.errors import InputError, Mistake
from tuner.core.game import Columns, Counts, Player, Position, Story, seats_of_bots
from tuner.core.match_features import HasBoard, HasInvariants, MixesStyles
from tuner.core.metrics import Metric
from tuner.core.views import HeatMap, View
from tuner.engine.match import CompiledMatch
from tuner.engine.tasks import Job
from tuner.games.roborally import invariants, metrics
from tuner.games.roborally.boards.picture import picture
from tuner.games.roborally.boards.squares import Geometry
from tuner.games.roborally.invariants import Audited
from tuner.games.roborally.settings import Rules, Seat
from tuner.games.roborally.setup import Machinery, course, style_code
from tuner.games.roborally.state import PER_SEAT, SEAT_ROWS, STYLE_TABLE
from tuner.games.roborally.table import Table
from tuner.games.roborally.view import Viewer


class RallyMatch(CompiledMatch, MixesStyles, HasBoard, HasInvariants):
    own_metrics: ClassVar[tuple[Metric, ...]]
    """One for each of the race's tallies."""
    counters: ClassVar[dict[str, str]]
    deaths_title: ClassVar[str]

    def __init__(
        self,
        rules: Rules,
        seats: Sequence[Seat],
        players: Sequence[Player],
        machinery: Machinery,
        mistakes: Sequence[Mistake],
    ) -> None:
        """Check the race, and add the edition's own `mistakes`. The edition then packs the
        `setup`."""
        self.names = contest.seat_names(seats)
        if mistakes := [*contest.name_clashes(self.names), *mistakes]:
            raise InputError(*mistakes)
        self._rules, self._antenna = rules, not machinery.has_archives
        self.course = course(rules, seats, machinery)
        self.metrics = metrics.metrics(tuple(self.names), self.own_metrics)
        self.outcomes = metrics.outcomes(len(seats))
        self.bot_seats = seats_of_bots(players)
        self.warnings = list(self.course.warnings)

    @abstractmethod
    def viewer(self) -> Viewer: ...

    @abstractmethod
    def cards(self) -> Counter[int]:
        """Count how many there should always be of each card."""

    @abstractmethod
    def own_faults(self, story: Audited) -> list[str]: ...

    @property
    def fingerprint(self) -> bytes:  # type: ignore[override]
        return hashlib.sha256(self.setup).digest()

    @property
    def mind_key(self) -> bytes:
        """Key the mind by the floor, on which alone the atlas depends. Scripts need none."""
        return self.course.floor if self.bot_seats else b""

    def fill_mind(self, mind: Any) -> None:
        if not self.bot_seats:
            return
        from tuner.games.roborally.bots.surveying import atlas_of

        records, player = (import_module(f"{self.game}.{n}") for n in ("state", "bots.player"))
        kinds, atlas = (records.Setup, records.State, player.Mind), mind["atlas"]
        for name, value in atlas_of(kinds, self.course.floor).items():
            if isinstance(value, int):
                atlas[name] = value
            else:
                atlas[name][: len(value)] = value

    @property
    def row_length(self) -> int:
        return PER_SEAT + SEAT_ROWS * len(self.names)

    def columns(self, rows: NDArray[np.float64]) -> Columns:
        return metrics.columns_of(rows, self.own_metrics)

    def counts(self, state: Any, columns: Columns) -> Counts:
        rows, stride = self._rules.board.height + 2, self._rules.board.width + 2
        return {
            name: state[name][: rows * stride].reshape(rows, stride)[1:-1, 1:-1].copy()
            for name in ("traffic", "graves")
        }

    def play_among(
        self, seed: int, games: range, tables: Sequence[str | int]
    ) -> tuple[Columns, NDArray[np.int64]]:
        with self.workspace() as space:
            space.setup["table_count"] = len(tables)
            space.setup["tables"][: len(tables)] = [*map(style_code, tables)]
            space.ask(Job.BATCH, seed, games.start)
            rows = space.run(np.empty((self.row_length, len(games))))
        return self.columns(rows), rows[STYLE_TABLE].astype(np.int64)

    def start(self, seed: int, game: int) -> Position:
        from tuner.engine.workspace import Workspace
        from tuner.games.roborally.position import RallyPosition

        return RallyPosition(self, self._laid_out(Workspace(self.game)), seed, game)

    def retell(self, seed: int, game: int) -> Story:
        """Replay a game without listing legal moves, and so without waiting for that to compile."""
        position = super().start(seed, game)
        position.let_bots_play()
        return position.story()

    @cached_property
    def _viewer(self) -> Viewer:
        return self.viewer()

    def say(self, state: Any, move: int) -> str:
        return self._viewer.say(state, move)

    def view(self, state: Any, seat: int) -> View:
        return self.table.view(state, seat, self._viewer.frame(state))

    @cached_property
    def table(self) -> Table:
        at_turns_end = getattr(self._rules, "flags_count", "") == "turn_end"
        pierce = getattr(self._rules, "lasers", "") == "pierce"
        return Table(self._viewer, self.board(), at_turns_end, pierce)

    def reshuffle(self, state: Any, seat: int, rng: Random) -> None:
        self._viewer.reshuffle(state, seat, rng)

    def ranges(self) -> dict[str, Bounds]:
        places = {"rank": (1, len(self.names)), "flags": (0, len(self._rules.board.flags))}
        return {"turns": (0, self._rules.max_turns), **places}

    def faults(self, story: Story) -> list[str]:
        if not isinstance(story, Audited):
            return ["its story has no count of the cards"]
        board = self._rules.board
        ground = Geometry(board, self._antenna)
        return [
            *invariants.of_the_floor(story, board, ground),
            *invariants.of_the_ending(story, self._rules, ground),
            *invariants.of_the_cards(story, self.cards()),
            *self.own_faults(story),
        ]

    def board(self) -> views.Board:
        return picture(self._rules.board, self.course.starts, self._antenna, self.counters)

    def heat_maps(self, counts: Counts) -> list[HeatMap]:
        return [
            HeatMap("Where robots went", "visits", counts["traffic"].tolist()),
            HeatMap(self.deaths_title, "deaths", counts["graves"].tolist()),
        ]
