"""Turns what goes wrong into a message and an exit code, without a traceback."""

import atexit
import contextlib
import gc
import logging
import os
import signal
import sys
import warnings
from collections.abc import Iterator
from typing import Any, NoReturn

import click

from tuner.core import trust
from tuner.core.errors import InputError, RunFailed

NOT_MET, BAD_INPUT, FAILED, INTERRUPTED = 1, 2, 3, 130
MOST_MISTAKES = 12
LIBRARIES = ("asyncio", "concurrent", "distributed", "joblib", "matplotlib", "numba", "tornado")


def complain(error: InputError) -> None:
    for mistake in error.mistakes[:MOST_MISTAKES]:
        click.echo(f"{click.style('Error:', fg='red', bold=True)} {mistake}", err=True)
    if len(error.mistakes) > MOST_MISTAKES:
        click.echo(f"…and {len(error.mistakes) - MOST_MISTAKES} more.", err=True)


def warn(doubts: list[str]) -> None:
    for warning in doubts:
        click.echo(f"{click.style('Warning:', fg='yellow', bold=True)} {warning}", err=True)


def stop(message: str, code: int) -> NoReturn:
    click.echo(message, err=True)
    sys.exit(code)


def _agrees(notice: str) -> bool:
    try:
        return click.confirm(f"{notice}\nRun it?", err=True)
    except click.Abort:  # nobody is there to answer
        click.echo(err=True)
        return False


@contextlib.contextmanager
def _as_a_command() -> Iterator[None]:
    """A request to end is taken as Ctrl-C, and our own messages speak for the libraries."""
    if not os.environ.get("TUNER_DEBUG"):
        warnings.filterwarnings("ignore", module=rf"({'|'.join(LIBRARIES)})\b")
        for name in LIBRARIES:
            logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    trust.ask_with(_agrees)
    try:
        yield
    finally:
        trust.ask_with(None)
        signal.signal(signal.SIGTERM, before)


class Commands(click.Group):
    """A group whose commands end in a message and an exit code, whatever goes wrong."""

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            # A terminal that cannot show a character should not cost the user a run.
            getattr(stream, "reconfigure", lambda errors: None)(errors="replace")
        # Python's last collection would go over all of Numba, for a third of a second.
        atexit.register(gc.freeze)
        # Imports and charts make many objects that last, so frequent collections free little.
        gc.set_threshold(100_000)
        try:
            with _as_a_command():
                return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, BrokenPipeError):
            raise
        except InputError as error:
            complain(error)
            sys.exit(BAD_INPUT)
        except RunFailed as error:
            stop(f"The run failed: {error}", FAILED)
        except KeyboardInterrupt:
            stop("Interrupted.", INTERRUPTED)
        except Exception as error:
            if os.environ.get("TUNER_DEBUG"):
                raise
            hint = "" if isinstance(error, OSError) else "\nTUNER_DEBUG=1 shows the traceback."
            stop(f"The run failed: {type(error).__name__}: {error}{hint}", FAILED)
