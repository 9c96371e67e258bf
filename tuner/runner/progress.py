"""Telling the user how a run is going, on standard error."""

import sys
from typing import Self

from rich import progress as bars
from rich.console import Console


class Progress:
    """Says nothing. This is what the Python API uses unless asked."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        return

    def compiling(self) -> None:
        # Even a quiet run says this, or it would seem to have hung.
        print(
            "Compiling the game's rules. This happens once, and takes up to half a minute.",
            file=sys.stderr,
            flush=True,
        )

    def expect(self, games: int) -> None:
        """This many more games will be played."""

    def advance(self, games: int, seconds_left: float | None) -> None:
        """`seconds_left` is None if the runner cannot tell."""


class Bar(Progress):
    """A bar with the time left. It draws nothing unless standard error is a terminal."""

    def __init__(self) -> None:
        self._bar = bars.Progress(
            bars.TextColumn("Playing"),
            bars.BarColumn(),
            bars.TextColumn("{task.completed:,.0f} of {task.total:,.0f} games"),
            bars.TextColumn("{task.fields[left]}"),
            console=Console(stderr=True),
            transient=True,
            refresh_per_second=5,
        )
        self._task = self._bar.add_task("", total=0, left="")
        self._total = 0
        self._started = False

    def __exit__(self, *_: object) -> None:
        if self._started:
            self._bar.stop()

    def expect(self, games: int) -> None:
        self._total += games
        self._bar.update(self._task, total=self._total)

    def advance(self, games: int, seconds_left: float | None) -> None:
        if not sys.stderr.isatty():
            return
        if not self._started:
            self._started = True
            self._bar.start()
        if seconds_left is None:
            seconds_left = self._bar.tasks[0].time_remaining
        left = "" if seconds_left is None else f"{_clock(seconds_left)} left"
        self._bar.update(self._task, advance=games, left=left)


def _clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds) + 1, 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
