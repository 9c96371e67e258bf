"""A match whose game still has a loop of its own."""

from collections.abc import Callable

from tuner.core.game import Match, Position


class Unrefereed(Match):
    def warm_up(self, compiling: Callable[[], None]) -> None:
        from tuner.engine.kernel import when_compiling

        with when_compiling(compiling):
            self.play(0, range(0))

    def start(self, seed: int, game: int) -> Position:
        raise NotImplementedError
