"""What a compiled game's match supplies to the engine."""

from abc import abstractmethod
from random import Random
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from tuner.core.bounds import Bounds
from tuner.core.game import Columns, Counts, Match
from tuner.core.views import View
from tuner.engine.recorder import Narrator
from tuner.engine.table import Table


class PackedMatch(Match):
    """A match whose settings are packed into a record, and which puts its states into words.

    A `state` here is a `State` record, with fields by `["name"]` or `.name`.
    """

    game: ClassVar[str]
    """The package that holds its `state`, `rules.turns` and `bots.player`."""
    setup: bytes
    """A `Setup` record. Trailing fields that are not used may be left off."""

    @property
    def mind_key(self) -> object:
        """Return a key that is equal for matches that may share the tables in the bots' mind."""
        return self.setup

    def fill_mind(self, mind: Any) -> None:
        """Put into a cleared mind whatever Python works out for the bots."""

    @property
    def row_length(self) -> int:
        """Count the figures that `score` writes."""
        return len(self.metrics)

    def columns(self, rows: NDArray[np.float64]) -> Columns:
        """Compute the metrics from the figures that `score` wrote for each game."""
        return {metric.name: row for metric, row in zip(self.metrics, rows, strict=True)}

    def ranges(self) -> dict[str, Bounds]:
        """Bound the metrics, by name less any seat's number. One that is left out counts up from
        0."""
        return {}

    def counts(self, state: Any, columns: Columns) -> Counts:
        """Copy what the state has counted over a batch. Its fields go by `["name"]` alone."""
        return {}

    @abstractmethod
    def narrator(self) -> Narrator: ...

    @abstractmethod
    def say(self, state: Any, move: int) -> str:
        """Put a legal move into the game's words."""

    @abstractmethod
    def view(self, state: Any, seat: int) -> View: ...

    @property
    def table(self) -> Table:
        return Table()

    def reshuffle(self, state: Any, seat: int, rng: Random) -> None:
        """Deal afresh whatever this seat cannot see, such as other hands and the deck."""
