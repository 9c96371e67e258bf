"""The metrics that a user's game returns: what kind each is, and that every game has them all."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np

from tuner.adapters.python.watchdog import Broke
from tuner.core.errors import shorten
from tuner.core.expressions import check_new_name
from tuner.core.metrics import Metric

MOST_METRICS = 200
LARGEST = 1e90
"""Beyond it, the cubes that an interval needs would overflow."""
_ENDING = re.compile(r"win_[1-8]|draw|timeout")


def is_number(value: Any) -> bool:
    """Tell whether a value is a number. NaN is one: it stands for no value."""
    number: Any = value
    return isinstance(value, Real | np.bool_) and not abs(number) > LARGEST


def checked(returned: Any, names: Sequence[str] | None = None) -> dict[str, Any]:
    """Check a game's metrics against the `names` that other games returned. Raises Broke."""
    if not isinstance(returned, dict) or not 0 < len(returned) <= MOST_METRICS:
        expected = f'1 to {MOST_METRICS} metrics, as in `{{"turns": 9}}`'
        raise Broke(f"returned `{shorten(repr(returned))}`, not a dict of {expected}.")
    for name, value in returned.items():
        if value is not None and not is_number(value):
            raise Broke(f"returned `{shorten(repr(value))}` for `{name}`, which is no number.")
    if names is not None and (odd := sorted(map(str, returned.keys() ^ set(names)))):
        raise Broke(
            f"{'returned' if odd[0] in returned else 'did not return'} `{odd[0]}`, unlike its "
            "first game. No metric may be missing: return None where a game has no value."
        )
    return returned


def of_a_class(game: Any, names: Sequence[str] | None = None) -> dict[str, Any]:
    return checked(game.metrics(), names) if hasattr(game, "metrics") else {}


def metrics_of(games: Sequence[dict[str, Any]]) -> dict[str, Metric]:
    """Infer metrics, by the game's own spelling, from what a few games returned. Raises
    ValueError."""
    found: dict[str, Metric] = {}
    for key in games[0]:
        name = re.sub(r"[\s-]+", "_", str(key).strip().casefold())
        try:
            check_new_name(name, {"game", "games", *(metric.name for metric in found.values())})
        except ValueError as error:
            raise ValueError(f"it returns a metric called `{key}`: {error}") from None
        said = re.sub(r"^win (\d)$", r"seat \1 wins", name.replace("_", " "))
        if _is_rate(name, [game.get(key) for game in games]):
            phrase = said if said.endswith(" wins") else f"“{said}” happens"
            found[key] = Metric(name, said.capitalize(), phrase, "rate")
        else:
            found[key] = Metric(name, said.capitalize(), f"“{said}”", "number")
    return found


def never_negative(metrics: dict[str, Metric], games: Sequence[dict[str, Any]]) -> list[str]:
    return [m.name for key, m in metrics.items() if not any((g.get(key) or 0) < 0 for g in games)]


def as_numbers(metrics: Sequence[Metric]) -> list[Metric]:
    return [replace(metric, unit="number") for metric in metrics]


def _is_rate(name: str, values: list[Any]) -> bool:
    """Tell whether a metric is a rate. A number that has only been 0 or 1 may yet be anything."""
    known = [value for value in values if value is not None and not math.isnan(value)]
    if not known or not set(known) <= {0, 1}:
        return False
    as_flags = all(isinstance(value, bool | np.bool_) for value in known)
    return as_flags or bool(_ENDING.fullmatch(name))
