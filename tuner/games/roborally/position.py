"""A race that Python steps. Importing this imports Numba."""

from tuner.core.game import Position
from tuner.engine.position import CompiledPosition
from tuner.engine.tasks import NO_MOVE, Job
from tuner.games.roborally.settings import MAX_ROBOTS


class RallyPosition(CompiledPosition):
    """It stops only where there is a choice.

    The rules also ask where one move is legal, because a bot draws on its luck even then.
    """

    def _run_on(self) -> None:
        super()._run_on()
        while self.seat is not None and len(self._space.legal_moves()) == 1:
            self._choose()
            self._do(Job.STEP)
            super()._run_on()

    def reshuffled(self, seat: int, seed: int) -> Position:
        """The bots' plans were for the cards that they held before."""
        twin = super().reshuffled(seat, seed)
        assert isinstance(twin, RallyPosition)
        for other in range(MAX_ROBOTS):
            twin._task["seat"] = other
            twin._space.ask(Job.FORGET, seed, 0)
            twin._space.run()
        twin._task["seat"], twin._task["move"] = self._task["seat"], NO_MOVE
        return twin
