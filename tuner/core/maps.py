"""A board typed as rows of letters, one for each square."""

from typing import Any

from pydantic import GetPydanticSchema

from tuner.core.errors import listed
from tuner.core.setting_types import as_list, mismatch, typed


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
