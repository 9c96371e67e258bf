"""A result as rows, for `results.csv` and `.table`."""

import json
from typing import Any

from tuner.core.stats import Estimate
from tuner.results.calibrate import Calibrated
from tuner.results.explain import Explained
from tuner.results.types import Measured, Replayed, Stored


def rows(result: Stored) -> list[dict[str, Any]]:
    """A row for each point: its settings, then each metric's mean, low and high."""
    if isinstance(result, Replayed):
        return [{"game": result.game_number, **result.metrics}]
    if isinstance(result, Explained):
        return _changes(result)
    if isinstance(result, Calibrated):
        skill = _spread({"skill": result.skill}, set())
        return [{**skill, "logged_games": result.skill.n, "fits": result.fits}]
    assert isinstance(result, Measured)
    sometimes_missing = {
        name for p in result.points for name, value in p.metrics.items() if value.n != p.games
    }
    table = [
        {**flat(point.params), "games": point.games, **_spread(point.metrics, sometimes_missing)}
        for point in result.points
    ]
    for row, difference in zip(table[1:], result.differences, strict=False):
        row |= _spread({f"{name}_change": v for name, v in difference.metrics.items()}, set())
    return table


def _changes(result: Explained) -> list[dict[str, Any]]:
    """A row for each nudge, and each step that was left out."""
    tried = [(each.path, each.value, nudge) for each in result.effects for nudge in each.nudges]
    tried += [(each.path, each.text, each.removed) for each in result.elements if each.removed]
    return [
        {"setting": path, "from": own, "to": nudge.to, "games": result.games_each}
        | _spread({f"{result.target}_change": nudge.change}, set())
        for path, own, nudge in tried
    ]


def flat(params: dict[str, Any]) -> dict[str, Any]:
    return {
        key: json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value
        for key, value in params.items()
    }


def _spread(metrics: dict[str, Estimate], counted: set[str]) -> dict[str, Any]:
    columns: dict[str, Any] = {}
    for name, value in metrics.items():
        columns |= {name: value.mean, f"{name}_low": value.low, f"{name}_high": value.high}
        if name in counted:
            columns[f"{name}_n"] = value.n
    return columns


def csv_cell(value: Any) -> Any:
    """Text that a spreadsheet would run as a formula gets the apostrophe that marks it as text."""
    return f"'{value}" if isinstance(value, str) and value.startswith(tuple("=+-@")) else value
