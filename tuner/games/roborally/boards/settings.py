"""The keys of a board. `checks` says whether they go together."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import yaml
from pydantic import ConfigDict, Field

from tuner.core.setting_types import (
    FACINGS,
    OR_NULL,
    Cell,
    Facing,
    Flag,
    Settings,
    Text,
    list_of,
    mismatch,
    typed,
    whole,
)
from tuner.core.views import Square

BUNDLED = Path(__file__).with_name("bundled")
MAX_SIDE = 40
MAX_FLAGS = 8
MAX_STARTS = 16
MAX_BEAMS = 4
MAX_LASERS = 200
REGISTERS = 5

FLOOR, PIT, SOLID, WRENCH, HAMMER, ENERGY = ".OXWHE"
GEARS = {"R": 1, "L": -1}
"""Quarter turns, clockwise."""
ARROWS = dict(zip(FACINGS, "^>v<", strict=True))
BELTS = {arrow * speed: (facing, speed) for facing, arrow in ARROWS.items() for speed in (1, 2)}
"""Each belt's direction, and 2 for an express one."""
TOKENS = (FLOOR, PIT, SOLID, *BELTS, *GEARS, WRENCH, HAMMER, ENERGY)

Rows = tuple[tuple[str, ...], ...]


def _read_map(value: Any) -> Rows:
    if isinstance(value, dict):
        raise mismatch("rows of squares, such as `. > O`", value)
    lines = value if isinstance(value, list | tuple) else str(value).splitlines()
    rows = [row if isinstance(row, list | tuple) else str(row).split() for row in lines]
    rows = [row for row in rows if row]
    if not rows or max(len(rows), *map(len, rows)) > MAX_SIDE:
        raise ValueError(
            f"expected a map of 1 to {MAX_SIDE} squares a side. Start a block of text with `|`."
        )
    read = tuple(tuple(str(token).upper().replace("V", "v") for token in row) for row in rows)
    for number, row in enumerate(read, 1):
        for column, token in enumerate(row, 1):
            if token not in TOKENS:
                hint = "Put a space between squares." if len(token) > 1 else ""
                expected = f"one of {' '.join(TOKENS)} at [{column}, {number}] of the map"
                raise mismatch(expected, rows[number - 1][column - 1], hint)
        if len(row) != len(read[0]):
            raise ValueError(f"row {number} has {len(row)} squares, but row 1 has {len(read[0])}.")
    return read


def _write_map(rows: Rows) -> str:
    return "".join(" ".join(f"{token:2}" for token in row).rstrip() + "\n" for row in rows)


Map = Annotated[Rows, typed(_read_map, {"type": ["string", "array"]}, _write_map)]
Registers = Annotated[list[Annotated[int, whole(1, REGISTERS)]], list_of(1, REGISTERS, "registers")]
_EVERY_SQUARE = MAX_SIDE**2


class Pose(Settings):
    at: Cell
    facing: Facing = "north"


class Wall(Settings):
    at: Cell
    side: Facing


class Laser(Settings):
    at: Cell = Field(description="The first square that it hits. It adds no wall.")
    facing: Facing
    beams: Annotated[int, whole(1, MAX_BEAMS)] = 1


class Pusher(Settings):
    at: Cell
    facing: Facing
    registers: Registers = Field([1, 3, 5])


class Crusher(Settings):
    at: Cell
    registers: Registers = Field([2, 4])


class Plate(Settings):
    """One of the physical boards. `from` is a word of Python's, so its field has an alias."""

    model_config = ConfigDict(serialize_by_alias=True)

    first: Cell = Field(alias="from")
    to: Cell

    def holds(self, square: Square) -> bool:
        ends = zip(self.first, square, self.to, strict=True)
        return all(min(a, b) <= between <= max(a, b) for a, between, b in ends)


class Board(Settings):
    map: Map = Field(title="Map", description="A row of squares to a line, with spaces between.")
    flags: Annotated[list[Cell], list_of(1, MAX_FLAGS, "flags")] = Field(
        title="Flags", description="In the order in which they must be reached."
    )
    flags_ride: Flag = Field(
        False, title="Flags ride belts", description="A flag on a belt moves with it."
    )
    starts: Annotated[list[Pose], list_of(0, MAX_STARTS, "starts")] = Field(
        [], title="Starts", description="Seats take them in order."
    )
    walls: Annotated[list[Wall], list_of(0, 4 * _EVERY_SQUARE, "walls")] = Field([], title="Walls")
    lasers: Annotated[list[Laser], list_of(0, MAX_LASERS, "lasers")] = Field([], title="Lasers")
    pushers: Annotated[list[Pusher], list_of(0, _EVERY_SQUARE, "pushers")] = Field(
        [], title="Pushers"
    )
    crushers: Annotated[list[Crusher], list_of(0, _EVERY_SQUARE, "crushers")] = Field(
        [], title="Crushers"
    )
    straight: Annotated[list[Cell], list_of(0, _EVERY_SQUARE, "squares")] = Field(
        [], title="Straight belts", description="They never turn a robot, even one from the side."
    )
    antenna: Annotated[Pose | None, OR_NULL] = Field(
        None, title="Antenna", description="2016 only."
    )
    reboots: Annotated[list[Pose], list_of(0, 16, "reboot tokens")] = Field(
        [], title="Reboot tokens", description="2016 only. At most one to a plate."
    )
    plates: Annotated[list[Plate], list_of(0, 16, "plates")] = Field(
        [], title="Plates", description="2016 only. Squares in none of them form one more."
    )
    about: Annotated[Text | None, OR_NULL] = Field(None, description="A line for `tuner list`.")
    taken_from: Annotated[Text | None, OR_NULL] = Field(
        None, title="Taken from", description="The file or bundled board that this came from."
    )

    @property
    def width(self) -> int:
        return len(self.map[0])

    @property
    def height(self) -> int:
        return len(self.map)

    def holds(self, square: Square) -> bool:
        return 1 <= square[0] <= self.width and 1 <= square[1] <= self.height

    def token(self, square: Square) -> str:
        return self.map[square[1] - 1][square[0] - 1]

    def rides(self, flag: Square) -> bool:
        """Tell whether the flag that starts here goes with the belts."""
        return self.flags_ride and self.token(flag) in BELTS

    def squares(self) -> Iterator[tuple[Square, str]]:
        for row, tokens in enumerate(self.map, 1):
            yield from (((column, row), token) for column, token in enumerate(tokens, 1))


@cache
def bundled(name: str) -> Board:
    text = (BUNDLED / f"{name}.yaml").read_text(encoding="utf-8")
    return Board.model_validate({**yaml.load(text, yaml.BaseLoader), "taken_from": name})
