"""A race that Python steps. Importing this imports Numba."""

from tuner.engine.position import CompiledPosition
from tuner.engine.tasks import NO_MOVE, Job


class RallyPosition(CompiledPosition):
    """A position that stops only where there is a choice.

    The rules also ask where one move is legal, because a bot draws on its luck even then.
    """

    def _moves(self) -> dict[str, int]:
        """List the moves. If two shelves hold one upgrade, the words mean the one that the bot
        chose."""
        moves, chosen = super()._moves(), int(self._task["move"])
        if chosen != NO_MOVE and chosen in self._space.legal_moves():
            moves[self._match.say(self._state, chosen)] = chosen
        return moves

    def _run_on(self) -> None:
        super()._run_on()
        while self.seat is not None and len(self._space.legal_moves()) == 1:
            self._choose()
            self._do(Job.STEP)
            super()._run_on()
