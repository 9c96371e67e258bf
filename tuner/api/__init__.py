"""The Python API. `tuner/__init__.py` lists what is public."""

from tuner.api.authoring import catalog, check, new, schema
from tuner.api.playing import load
from tuner.api.printing import print_pages
from tuner.api.result import Result, report
from tuner.api.sheets import table
from tuner.core.errors import InputError, NoSuchGame, RunFailed
from tuner.scenario.scenario import Scenario

__all__ = [
    "InputError",
    "NoSuchGame",
    "Result",
    "RunFailed",
    "Scenario",
    "catalog",
    "check",
    "load",
    "new",
    "print_pages",
    "report",
    "schema",
    "table",
]
