"""Imports the `gameMap` JSON in which programs for the 2016 edition exchange boards."""

import json
from collections.abc import Iterator
from typing import Any

from tuner.core.errors import shorten
from tuner.core.game_features import ReadBeside
from tuner.core.views import Square
from tuner.games.roborally.boards.draft import Draft
from tuner.games.roborally.boards.settings import ENERGY, PIT
from tuner.games.roborally.boards.squares import opposite

_SIDES = {"top": "north", "right": "east", "bottom": "south", "left": "west"}
_GEARS = {"clockwise": "R", "counterclockwise": "L"}
_OLD_WORDS = ("Belt", "RotatingBelt", "up", "down")
START_PLATE = 3
"""How many squares wide the strip that holds the starts is."""


def read(data: bytes, _: ReadBeside) -> dict[str, Any]:
    columns = _columns(data)
    importer = _Importer(len(columns), len(columns[0]))
    for at, element in _elements(columns):
        try:
            importer.add(at, element)
        except (KeyError, IndexError, TypeError, ValueError):
            raise ValueError(
                f"cannot read the element at {list(at)}: {shorten(json.dumps(element), 100)}."
            ) from None
    return importer.finished()


def _columns(data: bytes) -> list[list[Any]]:
    try:
        root = json.loads(data)
    except json.JSONDecodeError as error:
        raise ValueError(f"this is not valid JSON: {error.msg} on line {error.lineno}.") from None
    except (ValueError, RecursionError):
        raise ValueError("this is not valid JSON.") from None
    body = root.get("messageBody", root) if isinstance(root, dict) else None
    columns = body.get("gameMap") if isinstance(body, dict) else None
    if (
        not isinstance(columns, list)
        or not columns
        or not all(isinstance(c, list) for c in columns)
    ):
        raise ValueError("expected a `gameMap`, with a list of squares for each column.")
    for number, column in enumerate(columns, 1):
        if len(column) != len(columns[0]):
            raise ValueError(
                f"column {number} has {len(column)} squares, but column 1 has {len(columns[0])}."
            )
    return columns


def _elements(columns: list[list[Any]]) -> Iterator[tuple[Square, Any]]:
    for x, column in enumerate(columns, 1):
        for y, square in enumerate(column, 1):
            for element in filter(None, square if isinstance(square, list) else [square]):
                said = json.dumps(element)
                if old := [word for word in _OLD_WORDS if f'"{word}"' in said]:
                    raise ValueError(
                        f"`{old[0]}` at [{x}, {y}] is from the older dialect of this format, which "
                        "is not read. It needs `ConveyorBelt`, `top` and `bottom`."
                    )
                yield (x, y), element


class _Importer:
    def __init__(self, width: int, height: int) -> None:
        self._draft = Draft(width, height)
        self._starts: list[Square] = []
        self._reboots: list[tuple[Square, str | None]] = []
        self._antenna: dict[str, Any] | None = None

    def add(self, at: Square, element: dict[str, Any]) -> None:
        draft, kind = self._draft, element["type"]
        words, count = element.get("orientations") or [], int(element.get("count") or 1)
        if kind == "Gear":
            draft.lay(at, _GEARS[words[0]])
            return
        sides = [_SIDES[word] for word in words]
        match kind:
            case "Pit" | "EnergySpace":
                draft.lay(at, PIT if kind == "Pit" else ENERGY)
            case "ConveyorBelt":
                draft.belt(at, sides[0], {1: 1, 2: 2}[int(element["speed"])], sides[1:])
            case "Wall":
                draft.walls += ((at, side) for side in sides)
            case "Laser":
                draft.lasers.append((at, sides[0], count))
            case "PushPanel":
                draft.pushers.append((at, sides[0], [int(n) for n in element["registers"]]))
            case "CheckPoint":
                draft.flags.append((count, at))
            case "StartPoint":
                self._starts.append(at)
            case "RestartPoint":
                self._reboots.append((at, sides[0] if sides else None))
            case "Antenna":
                self._antenna = {"at": list(at), "facing": sides[0]}
            case _ if kind != "Empty":
                raise KeyError(kind)

    def finished(self) -> dict[str, Any]:
        draft = self._draft
        # Some files repeat a laser along its beam. Only the one with a wall behind it fires.
        walled = draft.walled()
        draft.lasers = [
            each
            for each in draft.lasers
            if (each[0], opposite(each[1])) in walled or not draft.in_a_beam(each)
        ]
        facing = self._antenna["facing"] if self._antenna else draft.far_side(self._starts)
        board = draft.board([(at, facing) for at in self._starts])
        board["reboots"] = [{"at": list(at), "facing": way or facing} for at, way in self._reboots]
        return board | {"antenna": self._antenna, "plates": self._plates()}

    def _plates(self) -> list[dict[str, list[int]]]:
        """Return the strip that holds all the starts, and the rest."""
        size = (self._draft.width, self._draft.height)
        for axis, length in enumerate(size):
            places = [start[axis] for start in self._starts]
            if not places or length <= START_PLATE:
                continue
            if max(places) <= START_PLATE or min(places) > length - START_PLATE:
                cut = START_PLATE if max(places) <= START_PLATE else length - START_PLATE
                on_strip = [(at[axis] <= cut) == (places[0] <= cut) for at, _ in self._reboots]
                if on_strip == [True]:
                    # The course's only token then serves all of it.
                    return []
                end, start = list(size), [1, 1]
                end[axis], start[axis] = cut, cut + 1
                return [{"from": [1, 1], "to": end}, {"from": start, "to": list(size)}]
        return []
