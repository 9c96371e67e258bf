"""The recorder. A replay is the same game with its log switched on."""

from collections.abc import Callable
from typing import Any, Protocol

import numpy as np

from tuner.core.game import Story


class Log:
    """A game's own log adds `events`: one page, as an array of whatever record it likes."""

    on: int
    count: int
    """Of the events since the referee last stopped, on this page or not."""
    skipped: int


class Narrator(Protocol):
    """Something that turns one game into frames."""

    def follow(self, state: Any, events: Any) -> None:
        """Take in the events since the referee last stopped."""

    def story(self, metrics: dict[str, float]) -> Story: ...


def record(log: Any, step: Callable[[], None], take_back: Callable[[], None] | None) -> Any:
    """Play a step and return its events. If they run over a page, it is replayed for the next."""
    pages: list[Any] = []
    page = len(log["events"])
    while True:
        log["on"], log["count"], log["skipped"] = 1, 0, page * len(pages)
        step()
        left = log["count"] - log["skipped"]
        pages.append(log["events"][:left].copy())
        if left <= page:
            return pages[0] if len(pages) == 1 else np.concatenate(pages)
        if take_back is None:
            raise RuntimeError("setting up, or choosing one move, wrote more than a page of events")
        take_back()
