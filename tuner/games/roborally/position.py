"""A race that Python steps. Importing this imports Numba."""

from tuner.engine.position import CompiledPosition
from tuner.engine.tasks import Job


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
