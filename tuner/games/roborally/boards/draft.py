"""A board as an importer gathers it, square by square."""

from collections.abc import Sequence
from typing import Any

from tuner.core.errors import listed
from tuner.core.setting_types import FACINGS
from tuner.core.views import Square
from tuner.games.roborally.boards.settings import ARROWS, BELTS, FLOOR, MAX_SIDE
from tuner.games.roborally.boards.squares import beside, opposite


class Draft:
    def __init__(self, width: int, height: int) -> None:
        if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
            raise ValueError(f"expected 1 to {MAX_SIDE} squares a side, got {width} by {height}.")
        self.width, self.height = width, height
        self.walls: list[tuple[Square, str]] = []
        self.lasers: list[tuple[Square, str, int]] = []
        self.pushers: list[tuple[Square, str, list[int]]] = []
        self.flags: list[tuple[int, Square]] = []
        self._warnings: dict[str, list[str]] = {}
        self._tokens: dict[Square, str] = {}
        self._entries: dict[Square, Sequence[str]] = {}

    def warn(self, message: str, *settled_by: str) -> None:
        """Add a warning, which a scenario that sets one of these keys itself is spared."""
        self._warnings[message] = list(settled_by)

    def lay(self, at: Square, token: str) -> None:
        self._tokens[at] = token

    def belt(self, at: Square, facing: str, speed: int, entries: Sequence[str]) -> None:
        """Add a belt. `entries` are the sides from which its picture shows it being entered."""
        self.lay(at, ARROWS[facing] * speed)
        self._entries[at] = entries

    def walled(self) -> set[tuple[Square, str]]:
        return {*self.walls, *((beside(at, side), opposite(side)) for at, side in self.walls)}

    def in_a_beam(self, laser: tuple[Square, str, int]) -> bool:
        """Tell whether the square behind it has a laser that fires the same way."""
        at, facing, _ = laser
        return (beside(at, opposite(facing)), facing) in {each[:2] for each in self.lasers}

    def far_side(self, starts: Sequence[Square]) -> str:
        """Return the edge that is farthest from the nearest of these squares."""
        columns, rows = [at[0] for at in starts] or [1], [at[1] for at in starts] or [1]
        gaps = (min(rows) - 1, self.width - max(columns), self.height - max(rows), min(columns) - 1)
        return FACINGS[gaps.index(max(gaps))]

    def board(self, starts: Sequence[tuple[Square, str]]) -> dict[str, Any]:
        numbers = sorted(number for number, _ in self.flags)
        if not numbers or numbers != list(range(1, len(numbers) + 1)):
            found = ", ".join(map(str, numbers)) or "none"
            raise ValueError(f"expected flags numbered from 1 with none missing, got {found}.")
        if riding := [(n, at) for n, at in sorted(self.flags) if self._tokens.get(at) in BELTS]:
            flags = listed((f"flag {number} at {list(at)}" for number, at in riding), "and")
            self.warn(
                f"a belt runs under {flags}. Flags stay where they are, unless you set "
                "`rules.board.flags_ride` to `true`: then belts carry them along.",
                "flags_ride",
                "flags",
            )
        rows = (
            " ".join(self._tokens.get((x, y), FLOOR) for x in range(1, self.width + 1))
            for y in range(1, self.height + 1)
        )
        return {
            "map": "\n".join(rows),
            "flags": [list(at) for _, at in sorted(self.flags)],
            "starts": [{"at": list(at), "facing": facing} for at, facing in starts],
            "walls": [{"at": list(at), "side": side} for at, side in dict.fromkeys(self.walls)],
            "lasers": [
                {"at": list(at), "facing": way, "beams": n}
                for at, way, n in dict.fromkeys(self.lasers)
            ],
            "pushers": [
                {"at": list(at), "facing": way, "registers": on} for at, way, on in self.pushers
            ],
            "straight": [list(at) for at in self._entries if self._is_straight(at)],
            "warnings": self._warnings,
        }

    def _is_straight(self, at: Square) -> bool:
        """Tell whether another belt runs into a belt's side, and its picture has no curve from
        there."""
        if self._tokens[at] not in BELTS or not self._entries[at]:
            return False
        facing = BELTS[self._tokens[at]][0]
        flanks = [side for side in FACINGS if side not in (facing, opposite(facing))]
        fed = [
            side
            for side in flanks
            if self._tokens.get(beside(at, side), FLOOR)[0] == ARROWS[opposite(side)]
        ]
        return bool(fed) and not set(fed) & set(self._entries[at])
