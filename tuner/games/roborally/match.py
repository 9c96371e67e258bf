"""What the two editions' matches have in common."""

import hashlib
from abc import abstractmethod
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from tuner.core import contest, views
from tuner.core.errors import InputError, Mistake
from tuner.core.game import Columns, Counts, Played, Story
from tuner.core.metrics import Metric
from tuner.core.views import HeatMap
from tuner.engine.unrefereed import Unrefereed
from tuner.games.roborally import invariants, metrics, packing
from tuner.games.roborally.boards.picture import picture
from tuner.games.roborally.boards.squares import Geometry
from tuner.games.roborally.invariants import Audited
from tuner.games.roborally.settings import Rules, Seat
from tuner.games.roborally.state import Race
from tuner.games.roborally.story import Storyteller

if TYPE_CHECKING:
    from tuner.games.roborally.batches import Engine, Table


class RallyMatch(Unrefereed):
    race: ClassVar[type[Race]]
    own_metrics: ClassVar[tuple[Metric, ...]]
    """One for each of the race's tallies."""
    counters: ClassVar[dict[str, str]]
    deaths_title: ClassVar[str]

    def __init__(
        self,
        rules: Rules,
        seats: Sequence[Seat],
        skills: Sequence[float],
        machinery: packing.Machinery,
        mistakes: Sequence[Mistake],
    ) -> None:
        """`mistakes` are those that the edition has found. It then adds its `house` to `parts`."""
        self.names = contest.seat_names(seats)
        if mistakes := [*contest.name_clashes(self.names), *mistakes]:
            raise InputError(*mistakes)
        self._rules, self._antenna = rules, not machinery.has_archives
        self.course = packing.course(rules, seats, machinery)
        self.parts = {
            "floor": self.course.floor,
            "setup": packing.setup(rules, seats, skills, self.course.starts),
        }
        self.metrics = metrics.metrics(tuple(self.names), self.own_metrics)
        self.outcomes = metrics.outcomes(len(seats))
        self.bots = [index for index, seat in enumerate(seats) if seat.script is None]
        self.warnings = list(self.course.warnings)

    @abstractmethod
    def engine(self) -> "Engine": ...

    @abstractmethod
    def storyteller(self) -> Storyteller: ...

    @abstractmethod
    def cards(self) -> Counter[int]:
        """How many there should always be of each card."""

    @abstractmethod
    def own_faults(self, story: Audited) -> list[str]: ...

    @property
    def fingerprint(self) -> bytes:  # type: ignore[override]
        return hashlib.sha256(b"".join(self.parts.values())).digest()

    def table(self) -> "Table":
        from tuner.games.roborally.batches import Table

        return Table(self.engine(), self.race, self.parts, bool(self.bots))

    def play(self, seed: int, games: range) -> Played:
        table, board = self.table(), self._rules.board
        columns = metrics.columns_of(table.play(seed, games), self.own_metrics)
        rows, stride = board.height + 2, board.width + 2
        counts = {
            name: table.race[name][: rows * stride].reshape(rows, stride)[1:-1, 1:-1].copy()
            for name in ("traffic", "graves")
        }
        return Played(columns, counts)

    def play_on(self, seed: int, game: int, turn: int, endings: range) -> Columns:
        return metrics.columns_of(self.table().play(seed, endings, (game, turn)), self.own_metrics)

    def retell(self, seed: int, game: int) -> Story:
        results, events = self.table().record(seed, game)
        columns = metrics.columns_of(results, self.own_metrics)
        figures = {name: float(column[0]) for name, column in columns.items()}
        return Audited(figures, self.storyteller().tell(events, figures), events=events)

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
