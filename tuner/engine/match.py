"""A compiled game behind the `Match` protocol. Numba is imported only to play, never to check."""

import contextlib
import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

import numpy as np

from tuner.core.bounds import ZERO_UP, Bounds
from tuner.core.game import Columns, Played, Position
from tuner.core.match_features import Compiles, HasTurns
from tuner.engine.compiling import when_compiling
from tuner.engine.interface import PackedMatch
from tuner.engine.tasks import Job

if TYPE_CHECKING:
    from tuner.engine.workspace import Workspace


class CompiledMatch(PackedMatch, HasTurns, Compiles):
    """A match that the referee plays. A game derives from it, and fills in `PackedMatch`."""

    def warm_up(self, compiling: Callable[[], None]) -> None:
        with when_compiling(compiling):
            self.play(0, range(0))

    def play(self, seed: int, games: range) -> Played:
        with self.workspace() as space:
            space.ask(Job.BATCH, seed, games.start)
            columns = self.results(space, len(games))
            return Played(columns, self.counts(space.state, columns))

    def play_on(self, seed: int, game: int, turn: int, endings: range) -> Columns:
        with self.workspace() as space:
            space.ask(Job.PLAY_ON, seed, endings.start, game, turn)
            return self.results(space, len(endings))

    def start(self, seed: int, game: int) -> Position:
        from tuner.engine.position import CompiledPosition
        from tuner.engine.workspace import Workspace

        return CompiledPosition(self, self._laid_out(Workspace(self.game)), seed, game)

    @contextlib.contextmanager
    def workspace(self) -> Iterator["Workspace"]:
        """Lend a workspace that is ready to play this match."""
        from tuner.engine.workspace import Workspace

        with Workspace.borrowed(self.game) as space:
            yield self._laid_out(space)

    def _laid_out(self, space: "Workspace") -> "Workspace":
        space.lay_out(self.setup)
        if space.mind_key != self.mind_key:
            space.mind_key = None
            space.bytes_of["mind"].fill(0)
            self.fill_mind(space.mind)
            space.mind_key = self.mind_key
        return space

    def results(self, space: "Workspace", games: int) -> Columns:
        return self.columns(space.run(np.empty((self.row_length, games))))

    def bounds(self) -> dict[str, Bounds]:
        own = self.ranges()
        kinds = {metric.name: re.sub(r"_\d+$", "", metric.name) for metric in self.metrics}
        return {name: own.get(kind, ZERO_UP) for name, kind in kinds.items()}
