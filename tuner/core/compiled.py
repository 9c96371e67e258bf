"""What the matches of compiled games have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from tuner.core.drawing import Element, HeatMap, Histogram, Sheet
from tuner.core.game import Counts, Played


class CompiledMatch(ABC):
    """One imports its engine only to play, so that checking a scenario does not wait for Numba."""

    @abstractmethod
    def play(self, seed: int, games: range) -> Played: ...

    def warm_up(self, compiling: Callable[[], None]) -> None:
        from tuner.core.kernel import when_compiling

        with when_compiling(compiling):
            self.play(0, range(0))

    def sheet(self) -> Sheet | None:
        return None

    def elements(self) -> list[Element]:
        return []

    def histograms(self, counts: Counts) -> list[Histogram]:
        return []

    def heat_maps(self, counts: Counts) -> list[HeatMap]:
        return []
