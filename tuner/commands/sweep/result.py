"""What `sweep` stores."""

from tuner.results import ranking
from tuner.results.types import Measured, PointResult


class Swept(Measured):
    @property
    def top(self) -> PointResult:
        """The best point of the setting that a designer would pick."""
        return max(ranking.picked(self), key=lambda point: ranking.merit(self, point))

    @property
    def leading(self) -> list[str]:
        """The leading metrics, less any that only repeats another at every point."""
        names = super().leading
        same = ranking.repeats(self, names)
        return [name for name in names if name not in same]


RESULT = Swept
