"""A worker's process. It hears and answers in JSON, a line at a time, and ends with the server."""

import json
import os
import queue
import signal
import sys
import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

from pydantic import ValidationError, validate_call
from pydantic_core import to_json

import tuner
from tuner.core import confinement
from tuner.core.errors import InputError, Mistake, RunFailed
from tuner.runner.progress import Overall
from tuner.scenario import sources
from tuner.workbench.actions import (
    adopting,
    bringing,
    catalog,
    editing,
    figures,
    forms,
    playing,
    studying,
    table,
)
from tuner.workbench.actions.bench import Bench
from tuner.workbench.actions.wording import said
from tuner.workbench.folder import Folder

ACTIONS: tuple[Callable[..., Any], ...] = (
    *(
        catalog.catalog,
        catalog.start_own,
        editing.edit,
        editing.pages,
        bringing.bring,
        bringing.log,
    ),
    *(forms.forms, studying.weigh, studying.study, adopting.adopt),
    *(figures.figures, figures.watch, table.table),
    *(playing.deal, playing.look, playing.move, playing.plan, playing.take_back),
    *(playing.compare, playing.retell),
)
NEWS_SECONDS = 0.25


class Cancelled(BaseException):
    """Not an `Exception`, which a user's game might catch."""


class _Line(Overall):
    """To the server. Whenever there is news, it also looks whether it is still wanted."""

    def __init__(self, out: BinaryIO, cancelled: threading.Event) -> None:
        super().__init__()
        self._out, self._cancelled = out, cancelled
        self._told, self._spoke = self.title, time.monotonic()

    def say(self, **message: Any) -> None:
        self._out.write(to_json(message, inf_nan_mode="null") + b"\n")
        self._out.flush()
        self._spoke = time.monotonic()

    def part(self, found: Any) -> None:
        self._heed()
        self.say(part=found)

    def _heed(self) -> None:
        if self._cancelled.is_set():
            raise Cancelled

    def changed(self) -> None:
        self._heed()
        if self.title != self._told or time.monotonic() - self._spoke > NEWS_SECONDS:
            told = ("title", "done", "total", "share", "seconds_left", "learning")
            self._told = self.title
            self.say(progress={name: getattr(self, name) for name in told})

    def compiling(self) -> None:
        self._told = "Getting the game ready. This happens once, and takes up to half a minute"
        self.say(progress={"title": self._told, "compiling": True, "share": self.share})


def _listen(lines: BinaryIO, requests: "queue.SimpleQueue[tuple[Any, threading.Event]]") -> None:
    cancelled = threading.Event()
    for line in lines:
        if (request := json.loads(line)) is None:
            cancelled.set()
        else:
            requests.put((request, cancelled := threading.Event()))
    os._exit(0)


def _carry_out(act: Callable[[], Any], line: _Line) -> None:
    mistakes: list[Mistake]
    try:
        line.say(done=act())
        return
    except Cancelled:
        mistakes = [Mistake("Cancelled.")]
    except InputError as error:
        mistakes = error.mistakes
    except ValidationError:
        mistakes = [Mistake("The workbench cannot carry out this request.")]
    except RunFailed as error:
        mistakes = [Mistake(f"The run failed: {error}")]
    except Exception as error:
        if os.environ.get("TUNER_DEBUG"):
            raise
        mistakes = [Mistake(f"The run failed: {type(error).__name__}: {error}")]
    line.say(mistakes=[*map(said, mistakes)])


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A user's game may print or read, so the server's lines move out of its way.
    lines, out = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    ours = (Path(tuner.__file__).parent, next(iter(sources.bundled().values())).parent)
    confined = confinement.Confinement(Path.cwd().resolve(), (*(p.resolve() for p in ours),))
    confinement.confine(confined)
    requests: queue.SimpleQueue[tuple[Any, threading.Event]] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(lines, requests), daemon=True).start()
    checked = validate_call(config={"arbitrary_types_allowed": True})
    actions = {each.__name__: checked(each) for each in ACTIONS}
    _Line(out, threading.Event()).say(ready=True)
    while True:
        request, cancelled = requests.get()
        line = _Line(out, cancelled)
        confined.named.clear()
        bench = Bench(Folder(confined.folder), line, line.part, confined.named)
        _carry_out(partial(_act, actions, bench, request), line)


def _act(actions: dict[str, Callable[..., Any]], bench: Bench, request: Any) -> Any:
    return actions[request["action"]](bench, **request["arguments"])


if __name__ == "__main__":
    main()
