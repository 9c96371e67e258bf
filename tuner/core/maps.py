"""For games whose `rules.board` has a `width` and a `height`, or a `map` of letters."""

from typing import Any

from pydantic import GetPydanticSchema

from tuner.core.errors import KeyPath, listed
from tuner.core.setting_types import as_list, fold_keys, is_nothing, mismatch, typed


def read_map(value: Any, letters: str, sides: range) -> tuple[str, ...]:
    allowed = listed((f"`{letter}`" for letter in letters), "and")
    if isinstance(value, dict):
        raise mismatch(f"rows of {allowed}", value)
    lines = str(value).splitlines()
    if isinstance(value, list | tuple):
        lines = ["".join(map(str, as_list(row))) for row in value]
    rows = tuple(filter(None, ("".join(line.upper().split()) for line in lines)))
    for number, row in enumerate(rows, 1):
        if strange := [letter for letter in row if letter not in letters]:
            raise mismatch(f"only {allowed} in row {number} of the map", strange[0])
        if len(row) != len(rows[0]):
            raise ValueError(f"row {number} has {len(row)} squares, but row 1 has {len(rows[0])}.")
    if len(rows) not in sides or len(rows[0]) not in sides:
        hint = " Start a block of text with `|`." * (len(rows) <= 1)
        raise ValueError(f"expected a map of {sides[0]} to {sides[-1]} squares a side.{hint}")
    return rows


def map_of(letters: str, sides: range) -> GetPydanticSchema:
    return typed(
        lambda value: read_map(value, letters, sides),
        {"type": ["string", "array"]},
        lambda rows: "".join(f"{' '.join(row)}\n" for row in rows),
    )


def size_settings(width: int, height: int) -> dict[KeyPath, int]:
    """Give a map's size as `HasBoard.implied` has it."""
    return {("rules", "board", "width"): width, ("rules", "board", "height"): height}


def is_a_new_board(key: str, under: Any, over: Any) -> bool:
    """Tell whether `over` starts the board afresh, with a new map or a size in place of one."""
    had, has = ({k for k, v in fold_keys(b).items() if not is_nothing(v)} for b in (under, over))
    resized = "map" in had and bool(has & {"width", "height"})
    return key.casefold() == "board" and ("map" in has or resized)
