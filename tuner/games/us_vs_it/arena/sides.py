"""Which edge each robot has, and how the board looks from there."""

from tuner.core.setting_types import FACINGS
from tuner.core.views import Square
from tuner.games.us_vs_it.ground import Ground, survey

EDGES = {2: ("north", "south"), 4: FACINGS}
"""For each number of robots, the seats' edges."""


def seen_from(edge: int, column: int, row: int, width: int, height: int) -> Square:
    """Return a square's column and row once the board is turned to put this edge at the top."""
    for _ in range(edge & 3):
        column, row, width, height = row, width + 1 - column, height, width
    return column, row


def ground_from(edge: int, ground: Ground) -> Ground:
    size = (ground.width, ground.height)
    walls = frozenset(seen_from(edge, *wall, *size) for wall in ground.walls if ground.holds(wall))
    return survey(*(size[::-1] if edge % 2 else size), walls)


def start_columns(ground: Ground, robots: int) -> list[int]:
    """Return the open squares of the top row. With four robots a corner is on two edges, so on
    neither."""
    corners = (1, ground.width) if robots == 4 else ()
    return [column for column, _ in ground.edge(["north"]) if column not in corners]
