"""What `replay` stores."""

from typing import Any

from tuner.core.views import Board, Frame
from tuner.results.types import Chances, Stored


class Replayed(Stored):
    game_number: int
    where: str | None
    skills: list[str | float]
    board: Board | None
    metrics: dict[str, int | float | None]
    frames: list[Frame]
    chances: Chances | None = None

    def rows(self) -> list[dict[str, Any]]:
        return [{"game": self.game_number, **self.metrics}]


RESULT = Replayed
