"""Running a user's code: its faults become messages that say how to see that game again."""

import contextlib
import ctypes
import io
import json
import random
import threading
import time
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, TypeVar

import numpy as np

from tuner.adapters.python.program import Program
from tuner.core.command_lines import command_line
from tuner.core.errors import GameFault, RunFailed

Batch = TypeVar("Batch")

STUCK_SECONDS = 10
REPEATED = 8
_LOOKS_A_SECOND = 4


class Broke(Exception):
    """The game broke a rule of the interface."""


class NeverEnds(GameFault):
    pass


class _Stuck(BaseException):
    """The end of a game that is stuck. It is no Exception, which the game itself might catch."""


class _Nowhere(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)


class Watch:
    """The watched code keeps `game` current, and raises `beats` to show that it is moving."""

    def __init__(self) -> None:
        self.game, self.beats = 0, 0
        self._thread, self._seen, self._looks = threading.get_ident(), (0, 0), 0
        with _lock:
            _start_looking()
            _watches.add(self)

    def look(self) -> None:
        # Looks are counted rather than timed, so that a sleeping laptop stops no game.
        now = (self.game, self.beats)
        self._seen, self._looks = now, self._looks + 1 if now == self._seen else 0
        if self._looks >= STUCK_SECONDS * _LOOKS_A_SECOND:
            thread, stuck = ctypes.c_ulong(self._thread), ctypes.py_object(_Stuck)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, stuck)
            self._looks = 0

    def end(self) -> None:
        with _lock:
            _watches.discard(self)


_lock, _watches = threading.Lock(), set[Watch]()


@cache
def _start_looking() -> None:
    def look() -> None:
        while True:
            time.sleep(1 / _LOOKS_A_SECOND)
            with _lock:
                for watch in _watches:
                    watch.look()

    threading.Thread(target=look, daemon=True).start()


@contextlib.contextmanager
def watched(
    program: Program,
    seed: int,
    settings: dict[str, Any] | None,
    prints: io.TextIOBase | None = None,
) -> Iterator[Watch]:
    """Run a game under watch. `settings` are those that differ from its defaults, if not in
    practice."""

    def told(what: str) -> str:
        if settings is None:
            return f"in one of the learner's practice games, {program.file} {what}"
        words = ["tuner", "replay", program.file, "--game", str(watch.game), "--seed", str(seed)]
        for path, value in settings.items():
            words += ["--set", f"{path}={json.dumps(value, ensure_ascii=False)}"]
        return (
            f"in game {watch.game}, {program.file} {what}\nTo see that game: {command_line(words)}"
        )

    try:
        with program.running(), contextlib.redirect_stdout(prints or _Nowhere()):
            watch = Watch()
            try:
                yield watch
            finally:
                watch.end()
    except RunFailed:
        raise
    except Broke as error:
        raise GameFault(told(str(error))) from None
    except _Stuck as error:
        where = program.traceback(error).rpartition("\n")[0]
        raise NeverEnds(
            told(f"never ends. It was stopped after {STUCK_SECONDS} seconds.\n{where}")
        ) from None
    except (Exception, SystemExit) as error:
        said = (
            f"It had printed:\n{prints.getvalue()}"
            if isinstance(prints, io.StringIO) and prints.tell()
            else ""
        )
        raise GameFault(told(f"raised an exception.\n{said}{program.traceback(error)}")) from None


def _global_state() -> Any:
    theirs: Any = np.random.get_state()
    return random.getstate(), theirs[1].tobytes(), theirs[2]


_GLOBAL = "it uses global randomness. Write `rng.randint(1, 6)`, not `random.randint(1, 6)`"
_seeds_globals: set[Program] = set()


def repeatable(program: Program, play: Callable[[], Batch], games: range) -> Batch:
    """Play a batch. If it touched global randomness, play it again to see whether that mattered."""
    if program in _seeds_globals:
        return play()
    before, found = _global_state(), play()
    if (after := _global_state()) == before:
        return found
    if repr(play()) != repr(found):
        which = f"game {games[0]}" if len(games) == 1 else f"games {games[0]} to {games[-1]}"
        raise GameFault(f"in {which}, {program.file} does not repeat: {_GLOBAL}.")
    if _global_state() == after:
        _seeds_globals.add(program)
    return found


def tried(program: Program, play: Callable[[int], Any], games: int) -> list[Any]:
    """Play the first few games. One that fails is left for the run to meet, unless all do."""
    with program.running():  # once for them all
        return _tried(program, play, games)


def _tried(program: Program, play: Callable[[int], Any], games: int) -> list[Any]:
    found, faults, before = {}, [], _global_state()
    for game in range(1, games + 1):
        try:
            found[game] = play(game)
        except NeverEnds:
            raise
        except GameFault as fault:
            faults.append(fault)
    if not found:
        raise faults[0]
    if all(repr(play(game)) == repr(found[game]) for game in list(found)[:REPEATED]):
        return list(found.values())
    cause = (
        _GLOBAL
        if before != _global_state()
        else "it has dice of its own, keeps something between games, such as a shuffled deck, or "
        "loops over a set of objects. Set up each game afresh, take all luck from `rng`, and keep "
        "objects in lists"
    )
    raise program.refusal(f"this game does not repeat, so it could not be replayed: {cause}.")
