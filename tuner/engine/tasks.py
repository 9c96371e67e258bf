"""What passes between Python and the referee. Reading it needs no Numba."""

from enum import IntEnum

OVER, TURN_OVER, PAUSE = -1, -2, -3
"""What `advance` gives in place of a seat. At a `PAUSE`, a replay looks at the state."""
NO_MOVE = -1


class Job(IntEnum):
    BATCH = 0
    PLAY_ON = 1
    BEGIN = 2
    CHOOSE = 3
    STEP = 4
    FORGET = 5
    FORK = 6
    SCORE = 7
    BATCHES = 8
    """Several batches, each with its first game, its length and its edits to the setup."""


class Task:
    """What Python asks of the referee, and where the game then stands."""

    job: int
    seed: int
    first: int
    """The number of the first game, or of the first ending; or the seat whose plans to forget."""
    game: int
    turn: int
    """Endings are played on from this turn of this game."""
    seat: int
    move: int
