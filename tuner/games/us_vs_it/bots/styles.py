"""How teams like to play. These are our guesses at people, and not measured from any."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from tuner.core.bots import MIXED
from tuner.games.us_vs_it.settings import BOTS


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
    # These drive to posts.
    CHASE = 2
    CAPTAIN = 3
    DECOY = 4
    AMBUSH = 5
    COPY = 6
    # These are held out.
    CHECKLIST = 7
    TRIAL = 8
    SKIRMISH = 9
    INTERCEPT = 10
    PINCER = 11


class LineUp(IntEnum):
    """How a bot picks its starting square."""

    NEAR_A_SHOT = 0
    BY_TASTE = 1
    EVENLY = 2
    ANYWHERE = 3


class Team(NamedTuple):
    """A style: how it plans, how it lines up, and its taste if either needs one."""

    family: Family
    lines_up: LineUp
    taste: Taste = LEAST


def _posted(family: Family, gap: float, spread: float) -> Team:
    return Team(family, LineUp.BY_TASTE, LEAST._replace(gap=gap, spread=spread))


TEAMS = {
    "standard": Team(Family.INSTINCT, LineUp.NEAR_A_SHOT),
    **{name: Team(Family.TASTE, LineUp.BY_TASTE, taste) for name, taste in TASTES.items()},
    "chargers": _posted(Family.CHASE, gap=0, spread=6),
    "captained": _posted(Family.CAPTAIN, gap=1, spread=3),
    "decoy": _posted(Family.DECOY, gap=1.5, spread=2),
    "ambushers": _posted(Family.AMBUSH, gap=2, spread=2),
    "copycats": _posted(Family.COPY, gap=0, spread=4),
    "drilled": Team(Family.CHECKLIST, LineUp.EVENLY),
    "improvisers": Team(Family.TRIAL, LineUp.ANYWHERE),
    "skirmishers": Team(Family.SKIRMISH, LineUp.ANYWHERE),
    "interceptors": Team(Family.INTERCEPT, LineUp.ANYWHERE),
    "pincers": _posted(Family.PINCER, gap=2.5, spread=2),
}
CODES = {name: code for code, name in enumerate([*BOTS.all_styles, MIXED])}
"""Above that of `MIXED`, a code stands for one draw of the mixed table."""
ANY_TABLE = CODES[MIXED]

PARTS = len(Taste._fields)
DAMAGE, LINED_UP, LEADS, CLOSING, BLOCKING, FLANKING, HOME, DANGER = range(8)
WHIMSY, GAP, SPREAD, SLIPS = range(8, PARTS)
FAMILY_OF, LINE_UP_OF, TASTE_OF = (
    np.ravel(part) for part in zip(*(TEAMS[name] for name in BOTS.all_styles), strict=True)
)
LOWS, WIDTHS = np.array(LEAST), np.subtract(MOST, LEAST)
