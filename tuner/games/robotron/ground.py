"""The board's geometry: its size, its terrain and who has which corner."""

from dataclasses import dataclass

from tuner.core.views import Square
from tuner.games.robotron.settings import CORNERS, USUAL_SIDE, Rules

COMPASS = ((0, -1), (1, 0), (0, 1), (-1, 0))


@dataclass(frozen=True)
class Ground:
    width: int
    height: int
    blocked: frozenset[Square]
    corners: tuple[Square, ...]
    """Clockwise from [1, 1]."""
    homes: tuple[Square, ...]
    """By seat."""
    whites: tuple[Square, ...]

    @property
    def headquarters(self) -> tuple[Square, ...]:
        return self.homes + self.whites

    def obstacle(self, square: Square) -> str:
        """Say why no robot can stand here, if none can, in words to follow the square's name."""
        if not (1 <= square[0] <= self.width and 1 <= square[1] <= self.height):
            return f"is off the board, which is {self.width} by {self.height}"
        if square in self.headquarters:
            return "holds a headquarters"
        return "is blocked" * (square in self.blocked)

    def in_line(self, square: Square, reach: int) -> set[Square]:
        """Return the open squares up to `reach` away, in the four directions."""
        column, row = square
        lines = ((column + x * n, row + y * n) for x, y in COMPASS for n in range(1, reach + 1))
        return {each for each in lines if not self.obstacle(each)}

    def walkable_from(self, square: Square) -> set[Square]:
        found: set[Square] = set()
        waiting = [square]
        while waiting:
            new = self.in_line(waiting.pop(), 1) - found
            found |= new
            waiting += new
        return found


def survey(rules: Rules, players: int) -> Ground:
    board = rules.board
    rows = board.map or ()
    width = len(rows[0]) if rows else board.width or USUAL_SIDE
    height = len(rows) or board.height or USUAL_SIDE
    drawn = {(x, y) for y, row in enumerate(rows, 1) for x, on in enumerate(row, 1) if on == "X"}
    corners = ((1, 1), (width, 1), (width, height), (1, height))
    homes = corners[:: CORNERS // players][:players]
    whites = tuple(corner for corner in corners if rules.white_hqs and corner not in homes)
    return Ground(width, height, frozenset(drawn | {*board.blocked}), corners, homes, whites)
