"""`tuner.table`, which a designer's game calls."""

import sys
from os import PathLike
from pathlib import Path
from typing import Any


def table(
    file: str | PathLike[str], *, sheet: str | None = None, names: str | None = None
) -> dict[str, dict[str, Any]]:
    """Read a CSV or xlsx file beside the calling one, as a row for each card's name.

    As the default of a game's keyword, its cells are settings: `rules.cards.witch.cost`.

    Args:
        file: The sheet's file.
        sheet: Which of a workbook's sheets to read.
        names: The heading of the column of names, where that is not plain.

    Raises:
        InputError: With the cell and the cause.

    Example:
        def __init__(self, players, rng, cards=tuner.table("cards.csv")): ...
    """
    from tuner.adapters.python.folder import reading_part
    from tuner.scenario.text.cards import read_sheet
    from tuner.scenario.text.workbook_copy import only_sheets

    caller = sys._getframe(1).f_globals.get("__file__") or "."
    folder = Path(caller).parent
    with reading_part(folder / file, only_sheets) as used:
        found = read_sheet(folder, Path(file), sheet, names)
        used(found.sheet_title)
    return found
