"""`tuner.table`, which a designer's game calls."""

import sys
from os import PathLike
from pathlib import Path
from typing import Any

from tuner.scenario.text.cards import read_sheet


def table(
    file: str | PathLike[str], *, sheet: str | None = None, names: str | None = None
) -> dict[str, dict[str, Any]]:
    """Read a CSV or xlsx file beside the calling one, as a row for each card's name.

    As the default of a game's keyword, its cells are settings: `rules.cards.witch.cost`.
    `sheet` picks one of a workbook's sheets, and `names` is the heading of the column of names,
    where that is not plain. Raises `InputError`.
    """
    caller = sys._getframe(1).f_globals.get("__file__") or "."
    return read_sheet(Path(caller).parent, Path(file), sheet, names)
