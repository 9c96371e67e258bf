"""The cells of a result's rows, for `results.csv` and `.table`."""

import json
from collections.abc import Collection
from typing import Any

from tuner.core.stats import Estimate


def flat(params: dict[str, Any]) -> dict[str, Any]:
    return {
        key: json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value
        for key, value in params.items()
    }


def spread(metrics: dict[str, Estimate], counted: Collection[str] = ()) -> dict[str, Any]:
    columns: dict[str, Any] = {}
    for name, value in metrics.items():
        columns |= {name: value.mean, f"{name}_low": value.low, f"{name}_high": value.high}
        if name in counted:
            columns[f"{name}_n"] = value.n
    return columns


def csv_cell(value: Any) -> Any:
    """Text that a spreadsheet would run as a formula gets the apostrophe that marks it as text."""
    return f"'{value}" if isinstance(value, str) and value.startswith(tuple("=+-@")) else value
