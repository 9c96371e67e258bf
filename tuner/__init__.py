"""Play a tabletop game design thousands of times with bots, and see how to tune it.

>>> import tuner
>>> scenario = tuner.load({"game": "us-vs-it", "games": 200})
>>> len(tuner.sweep(scenario, vary={"rules.robot.hp": "6..10 by 2"}).table)
3
"""

from typing import TYPE_CHECKING, Any

from tuner import commands
from tuner.core import source_hash  # noqa: F401  It notes when the package was imported.
from tuner.core.pile import Pile, seat

if TYPE_CHECKING:
    from tuner.api import (
        InputError,
        NoSuchGame,
        Result,
        RunFailed,
        Scenario,
        catalog,
        check,
        load,
        new,
        print_pages,
        report,
        schema,
        table,
    )

__all__ = [
    "InputError",
    "NoSuchGame",
    "Pile",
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
    "seat",
    "table",
]
__all__ += commands.NAMES


def __getattr__(name: str) -> Any:
    # Lazily, so that `tuner --help` does not wait for NumPy.
    if name not in __dir__():
        raise AttributeError(f"module 'tuner' has no attribute {name!r}")
    from tuner import api
    from tuner.api.playing import function_for

    return function_for(commands.find(name)) if name in commands.NAMES else getattr(api, name)


def __dir__() -> list[str]:
    return sorted({*__all__, *commands.NAMES})
