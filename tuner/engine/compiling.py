"""Word that rules are being compiled, for whoever waits on them. Listening needs no Numba."""

import contextlib
from collections.abc import Callable, Iterator

_listeners: list[list[Callable[[], None]]] = []


@contextlib.contextmanager
def when_compiling(notify: Callable[[], None]) -> Iterator[None]:
    """Call `notify` once if anything inside has to be compiled rather than loaded."""
    _listeners.append(waiting := [notify])
    try:
        yield
    finally:
        _listeners.remove(waiting)


def announce() -> None:
    """Tell each listener that has not yet been told."""
    for waiting in [*_listeners]:
        if waiting:
            waiting.pop()()
