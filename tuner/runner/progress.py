"""Telling the user how a run is going."""

import sys
import threading
import time
from collections import deque
from dataclasses import dataclass
from typing import Self

from rich import progress as bars
from rich.console import Console

LOOK_SECONDS, FIRST_SECONDS, QUIET_SECONDS, LONG_SECONDS = 0.5, 5, 30, 45
"""A pipe hears of a long wait after the first seconds, and is never left quiet for long."""


class Progress:
    """Says nothing. This is what the Python API uses unless asked."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        return

    def compiling(self) -> None:
        # Even a quiet run says this, or it would seem to have hung.
        _say("Compiling the game's rules. This happens once, and takes up to half a minute.")

    def preparing(self, title: str, done: int, total: int) -> None:
        """Bots are learning the game. The total of their games may grow."""

    def forecast(self, games: int) -> None:
        """The whole study will play about this many games."""

    def stage(self, title: str) -> None:
        """The study goes on to another part of its work."""

    def expect(self, games: int) -> None:
        """This many more games will be played."""

    def advance(self, games: int, seconds_left: float | None) -> None:
        """`seconds_left` is None if the runner cannot tell."""


class Overall(Progress):
    """One measure of a whole study, for a bar that never falls back and is full only at the end."""

    PLAYING = 0.95
    """The share of the bar that is for games. The report takes the rest."""
    MARGIN = 0.05
    """A forecast leaves out small checks, so this share of it is always thought to be to come."""
    RECENT_SECONDS = 20.0

    def __init__(self) -> None:
        self.title = self._stage = "Playing"
        self.share, self.done, self.total = 0.0, 0, 0
        """`done` and `total` count the games of what the title names."""
        self.seconds_left: float | None = None
        self.learning = False
        """While the bots learn, `seconds_left` is for that part of their training alone."""
        self._forecast, self._expected, self._played = 0, 0, 0
        self._recent = deque[tuple[float, int]]()

    def changed(self) -> None:
        """Show the new state."""

    def __exit__(self, *_: object) -> None:
        self.title, self.share, self.seconds_left = "Writing the report", self.PLAYING, None
        self.done = self.total = 0
        self.changed()

    def forecast(self, games: int) -> None:
        self._forecast = games

    def stage(self, title: str) -> None:
        self._stage = title
        self.advance(0, None)

    def preparing(self, title: str, done: int, total: int) -> None:
        title = f"Our bots are learning the game. {title}"
        if title != self.title or done < self.done:
            self._recent.clear()
        self.title, self.done, self.total, self.learning = title, done, max(total, done), True
        self._tell_time(self.total - done)

    def expect(self, games: int) -> None:
        self._expected += games
        # A search that ends early gives back the rest of its budget.
        self._forecast += min(games, 0)

    def advance(self, games: int, seconds_left: float | None) -> None:
        if self.learning:
            self.learning = False
            self._recent.clear()
        self._played += games
        whole = max(self._forecast, self._expected, self._played)
        left = whole - self._played + self.MARGIN * whole
        self.share += (self.PLAYING - self.share) * games / max(games + left, 1)
        self.title, self.done, self.total = self._stage, self._played, whole
        self._tell_time(left)

    def _tell_time(self, left: float) -> None:
        self._recent.append((now := time.monotonic(), self.done))
        while now - self._recent[0][0] > self.RECENT_SECONDS and len(self._recent) > 2:
            self._recent.popleft()
        seconds, played = now - self._recent[0][0], self.done - self._recent[0][1]
        self.seconds_left = left * seconds / played if played and seconds > 1 else None
        self.changed()


@dataclass
class _Phase:
    """Playing, or getting ready to."""

    title: str
    done: int = 0
    total: int = 0
    seconds: float = 0.0
    timed: int = 0
    """How many of its games those seconds were spent on."""
    forecast: float | None = None

    @property
    def seconds_left(self) -> float | None:
        if self.forecast is not None or not self.timed:
            return self.forecast
        return self.seconds / self.timed * max(self.total - self.done, 0)


class Bar(Progress):
    """A bar with the time left. Where standard error is no terminal, a line now and then."""

    def __init__(self) -> None:
        self._bar = bars.Progress(
            bars.TextColumn("{task.description}"),
            bars.BarColumn(),
            bars.TextColumn("{task.completed:,.0f} of {task.total:,.0f} games"),
            bars.TextColumn("{task.fields[left]}"),
            console=Console(stderr=True),
            transient=True,
            refresh_per_second=5,
        )
        self._task = self._bar.add_task("Playing", total=0, left="")
        self._now = self._playing = _Phase("Playing")
        self._preparing: _Phase | None = None
        self._since = self._spoke = time.monotonic()
        self._warned: str | None = None
        self._started, self._over = False, threading.Event()

    def __enter__(self) -> Self:
        if not sys.stderr.isatty():
            threading.Thread(target=self._keep_talking, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._over.set()
        if self._started:
            self._bar.stop()

    def _keep_talking(self) -> None:
        while not self._over.wait(LOOK_SECONDS):
            now, quiet = self._now, time.monotonic() - self._spoke
            left = now.seconds_left
            is_news = (left or 0) >= LONG_SECONDS and self._warned != now.title
            if quiet >= QUIET_SECONDS or (is_news and quiet >= FIRST_SECONDS):
                said = f", about {_clock(left)} left" if left else ""
                _say(f"{now.title}: {now.done:,} of {now.total:,} games{said}.")
                self._spoke, self._warned = time.monotonic(), now.title if is_news else self._warned

    def preparing(self, title: str, done: int, total: int) -> None:
        if self._preparing is None:
            _say("Our bots are learning this game. What they learn is kept for the next run.")
        if self._preparing is None or self._preparing.title != title or not done:
            self._preparing, self._since = _Phase(title, done), time.monotonic()
        self._preparing.total = total
        self._show(self._preparing, done - self._preparing.done)

    def expect(self, games: int) -> None:
        self._playing.total += games
        self._since = time.monotonic()  # Compiling and training say nothing of the games' pace.
        self._show(self._playing, 0)

    def advance(self, games: int, seconds_left: float | None) -> None:
        self._playing.forecast = seconds_left
        self._show(self._playing, games)

    def _show(self, phase: _Phase, games: int) -> None:
        self._now, phase.done = phase, phase.done + games
        if games:
            before, self._since = self._since, time.monotonic()
            phase.seconds, phase.timed = phase.seconds + self._since - before, phase.timed + games
        if not sys.stderr.isatty():
            return
        if not self._started:
            self._started = True
            self._bar.start()
        left = "" if phase.seconds_left is None else f"{_clock(phase.seconds_left)} left"
        self._bar.update(
            self._task, description=phase.title, completed=phase.done, total=phase.total, left=left
        )


def _say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def _clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds) + 1, 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
