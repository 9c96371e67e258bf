"""How teams like to play. These are our guesses at people, and not measured from any."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from tuner.core.game import MIXED
from tuner.games.us_vs_it.settings import STYLES


class Taste(NamedTuple):
    """What a player makes of each thing about a plan, and where they like to start."""

    damage: float
    lined_up: float
    """For a shot on the next turn."""
    leads: float
    """From 0 to 1: how far they aim at where the robot is heading, rather than where it is."""
    closing: float
    blocking: float
    """For standing in the robot's way."""
    flanking: float
    """For facing it from the side."""
    home: float
    """For staying on the last row."""
    danger: float
    whimsy: float
    gap: float
    """How many squares to one side of the robot they start."""
    spread: float
    slips: float
    """On top of those that their skill makes."""


TASTES = {
    "firing_line": Taste(2.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.5, 0.1, 0.0, 0.0, 0.5, 0.0),
    "chargers": Taste(1.5, 0.6, 0.2, 0.7, 0.2, 0.0, 0.0, 0.0, 0.1, 1.0, 3.0, 0.0),
    "flankers": Taste(2.0, 0.8, 1.0, 0.3, -1.5, 1.5, 0.0, 0.3, 0.1, 3.0, 1.0, 0.0),
    "blockers": Taste(1.2, 0.5, 0.5, 0.4, 2.0, 0.0, 0.0, 0.0, 0.1, 0.0, 3.0, 0.0),
    "wary": Taste(1.2, 0.8, 0.8, -0.05, -0.7, 0.3, 0.2, 0.8, 0.1, 2.0, 4.0, 0.0),
    "rabble": Taste(1.2, 0.6, 0.0, 0.15, 0.0, 0.0, 0.0, 0.1, 1.0, 0.0, 8.0, 0.2),
}
LEAST = Taste(1.0, 0.3, 0.0, -0.05, -1.5, -0.5, -0.5, 0.0, 0.0, 0.0, 0.5, -0.15)
MOST = Taste(3.0, 2.0, 1.0, 0.7, 2.0, 1.5, 1.5, 0.8, 1.0, 3.0, 8.0, 0.3)
"""A mixed table draws each part of a taste evenly between these. Slips below 0 are none."""


class Family(IntEnum):
    """How a bot comes to its plan."""

    INSTINCT = 0
    TASTE = 1
    CHECKLIST = 2
    TRIAL = 3


CODES = {name: code for code, name in enumerate([*STYLES.named, *STYLES.held_out, MIXED])}
"""Above that of `MIXED`, a code stands for one draw of the mixed table."""
STANDARD, DRILLED, IMPROVISERS = CODES["standard"], CODES["drilled"], CODES["improvisers"]
ANY_TABLE = CODES[MIXED]

PARTS = len(Taste._fields)
DAMAGE, LINED_UP, LEADS, CLOSING, BLOCKING, FLANKING, HOME, DANGER = range(8)
WHIMSY, GAP, SPREAD, SLIPS = range(8, PARTS)
NAMED_TASTES = np.ravel([TASTES.get(name, LEAST) for name in STYLES.named])
LOWS, WIDTHS = np.array(LEAST), np.subtract(MOST, LEAST)
