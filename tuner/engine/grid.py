"""Square-grid geometry for kernels. Rows grow southward; facings count clockwise from north."""

import numpy as np

from tuner.engine.kernel import inline, wide

NORTH, EAST, SOUTH, WEST = range(4)
_EASTWARD = np.array([0, 1, 0, -1])
_SOUTHWARD = np.array([-1, 0, 1, 0])


@inline
def forward(column: int, row: int, facing: int, squares: int) -> tuple[int, int]:
    # The mask shows the compiler that the index cannot be negative.
    east, south = wide(_EASTWARD[facing & 3]), wide(_SOUTHWARD[facing & 3])
    return column + squares * east, row + squares * south


@inline
def turned(facing: int, quarters_clockwise: int) -> int:
    return (facing + quarters_clockwise) & 3


@inline
def as_seen(facing: int, east: int, south: int) -> tuple[int, int]:
    """Turn an offset into squares ahead and to the right, for a piece with this facing."""
    x, y = forward(0, 0, facing, 1)
    return east * x + south * y, south * x - east * y


@inline
def king_moves(east: int, south: int) -> int:
    return max(abs(east), abs(south))
