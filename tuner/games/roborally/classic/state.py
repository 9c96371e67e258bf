"""What the classic edition adds to a race."""

from typing import Annotated

import numpy as np

from tuner.engine.records import Array, Size
from tuner.games.roborally.boards.settings import REGISTERS
from tuner.games.roborally.settings import MAX_ROBOTS, MAX_SCRIPT
from tuner.games.roborally.state import Race

POWER_DOWNS = 0
"""The one tally."""
ASLEEP = -1
"""In place of the priorities of a scripted turn that is spent powered down."""


class Entrant:
    damage: int
    lives: int
    archive: int
    weary_at: int
    """The damage at which its bot thinks of powering down."""
    priorities: Annotated[Array[int], Size((MAX_SCRIPT + 1) * REGISTERS, np.int16)]
    """Of its script."""


class House:
    flags_archive: int
    entrants: Annotated[Array[Entrant], Size(MAX_ROBOTS)]


class Player:
    announced: int
    powered_down: int
    priorities: Annotated[Array[int], Size(REGISTERS)]


class Rally(Race):
    house: House
    players: Annotated[Array[Player], Size(MAX_ROBOTS)]
    wreck_count: int
    wrecks: Annotated[Array[int], Size(MAX_ROBOTS)]
    """The robots that are waiting to return, in order of death."""
