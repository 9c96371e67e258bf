"""The registry of commands that play games.

A command is a folder here and a line in `NAMES`. The command line, the Python API, the workbench
and the reading of run folders all work from this list. `command.py` says what a folder holds.
"""

from importlib import import_module

from tuner.commands.command import Command

NAMES = [
    "run",
    "sweep",
    "compare",
    "explain",
    "replay",
    "tune",
    "cards",
    "fairness",
    "handicaps",
    "season",
    "tournament",
    "calibrate",
]


def find(name: str) -> Command:
    """Return the command of this name. Raises KeyError if there is none."""
    if name not in NAMES:
        raise KeyError(name)
    command: Command = import_module(f"{__name__}.{name}.options").COMMAND
    return command
