"""A board's geometry in plain Python, for checking and drawing it without the compiled rules."""

from collections.abc import Iterator, Sequence

from tuner.core.setting_types import FACINGS
from tuner.core.views import Square
from tuner.games.roborally.boards.settings import BELTS, PIT, SOLID, Board

_STEPS = dict(zip(FACINGS, ((0, -1), (1, 0), (0, 1), (-1, 0)), strict=True))


def beside(square: Square, facing: str) -> Square:
    return square[0] + _STEPS[facing][0], square[1] + _STEPS[facing][1]


def opposite(facing: str) -> str:
    return FACINGS[FACINGS.index(facing) - 2]


class Geometry:
    """A board's squares and walls. In an edition with no `antenna`, that square is plain floor."""

    def __init__(self, board: Board, antenna: bool) -> None:
        self._board = board
        self.solids = {square for square, token in board.squares() if token == SOLID}
        self.solids |= {board.antenna.at} if antenna and board.antenna else set()
        self._walls = {(wall.at, wall.side) for wall in board.walls}
        self._walls |= {(beside(at, side), opposite(side)) for at, side in self._walls}

    def blocked(self, square: Square, facing: str) -> bool:
        return (square, facing) in self._walls or beside(square, facing) in self.solids

    def safe(self, square: Square) -> bool:
        """Tell whether a robot can stand there."""
        board = self._board
        return board.holds(square) and square not in self.solids and board.token(square) != PIT

    def beam(self, square: Square, facing: str) -> Iterator[Square]:
        while self._board.holds(square):
            yield square
            if self.blocked(square, facing):
                return
            square = beside(square, facing)

    def carried(self, square: Square, belt_steps: Sequence[int]) -> Square | None:
        """Find where one register's belts take a flag, or None if it falls."""
        for speeds in belt_steps:
            facing, speed = BELTS.get(self._board.token(square), ("", 0))
            if speed & speeds and not self.blocked(square, facing):
                square = beside(square, facing)
                if not self.safe(square):
                    return None
        return square

    def circuit(self, flag: Square, belt_steps: Sequence[int]) -> list[Square]:
        """Return the squares round which a flag goes in the end: just one, if it comes to rest."""
        track, square = [], flag
        while square not in track:
            track.append(square)
            square = self.carried(square, belt_steps) or flag
        return track[track.index(square) :]

    def walks(self, *starts: Square) -> dict[Square, int]:
        """Return the fewest steps to each square that can be walked to."""
        steps, queue = dict.fromkeys(starts, 0), list(starts)
        for square in queue:
            for facing in FACINGS:
                there = beside(square, facing)
                if there not in steps and self.safe(there) and not self.blocked(square, facing):
                    steps[there] = steps[square] + 1
                    queue.append(there)
        return steps
