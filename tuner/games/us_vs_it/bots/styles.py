"""How teams like to play. These are our guesses at people, and not measured from any."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from tuner.core.bots import MIXED
from tuner.games.us_vs_it.settings import BOTS


class Weights(NamedTuple):
    """The weights say what each thing about a plan is worth, and where a player starts."""

    damage: float
    lined_up: float
    """This rewards having a shot on the next turn."""
    leads: float
    """At 0 they aim at where the robot is, and at 1 at where it is heading."""
    closing: float
    blocking: float
    """This rewards standing in the robot's way."""
    flanking: float
    """This rewards facing the robot from the side."""
    home: float
    """This rewards staying on the last row."""
    danger: float
    noise: float
    gap: float
    """They start this many squares to one side of the robot."""
    spread: float
    slips: float
    """They slip this often, on top of the slips that their skill makes."""


WEIGHTS = {
    "firing_line": Weights(2.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.5, 0.1, 0.0, 0.0, 0.5, 0.0),
    "flankers": Weights(2.0, 0.8, 1.0, 0.3, -1.5, 1.5, 0.0, 0.3, 0.1, 3.0, 1.0, 0.0),
    "blockers": Weights(1.2, 0.5, 0.5, 0.4, 2.0, 0.0, 0.0, 0.0, 0.1, 0.0, 3.0, 0.0),
    "wary": Weights(1.2, 0.8, 0.8, -0.05, -0.7, 0.3, 0.2, 0.8, 0.1, 2.0, 4.0, 0.0),
    "rabble": Weights(1.2, 0.6, 0.0, 0.15, 0.0, 0.0, 0.0, 0.1, 1.0, 0.0, 8.0, 0.2),
}
LEAST = Weights(1.0, 0.3, 0.0, -0.05, -1.5, -0.5, -0.5, 0.0, 0.0, 0.0, 0.5, -0.15)
MOST = Weights(3.0, 2.0, 1.0, 0.7, 2.0, 1.5, 1.5, 0.8, 1.0, 3.0, 8.0, 0.3)
"""A mixed table draws each weight evenly between these. Slips below 0 are none."""


class Family(IntEnum):
    """A family is a way in which a bot comes to its plan."""

    STANDARD = 0
    WEIGHTED = 1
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
    SWARM = 12
    DAYDREAM = 13
    REHEARSE = 14
    EACH_ALONE = 15


class LineUp(IntEnum):
    """A line-up is a way in which a bot picks its starting square."""

    NEAR_A_SHOT = 0
    BY_WEIGHTS = 1
    EVENLY = 2
    ANYWHERE = 3


class Team(NamedTuple):
    """A team is a way to plan and a way to line up, with the weights that either needs."""

    family: Family
    lines_up: LineUp
    weights: Weights = LEAST


def _posted(family: Family, gap: float, spread: float) -> Team:
    return Team(family, LineUp.BY_WEIGHTS, LEAST._replace(gap=gap, spread=spread))


TEAMS = {
    "standard": Team(Family.STANDARD, LineUp.NEAR_A_SHOT),
    **{name: Team(Family.WEIGHTED, LineUp.BY_WEIGHTS, each) for name, each in WEIGHTS.items()},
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
    "swarmers": Team(Family.SWARM, LineUp.ANYWHERE),
    "daydreamers": Team(Family.DAYDREAM, LineUp.ANYWHERE),
    "planners": Team(Family.REHEARSE, LineUp.EVENLY),
    "loners": Team(Family.EACH_ALONE, LineUp.ANYWHERE),
}
CODES = {name: code for code, name in enumerate([*BOTS.all_styles, MIXED])}
"""Above that of `MIXED`, a code stands for one draw of the mixed table."""
ANY_TABLE = CODES[MIXED]

PARTS = len(Weights._fields)
DAMAGE, LINED_UP, LEADS, CLOSING, BLOCKING, FLANKING, HOME, DANGER = range(8)
NOISE, GAP, SPREAD, SLIPS = range(8, PARTS)
FAMILY_OF, LINE_UP_OF, WEIGHTS_OF = (
    np.ravel(part) for part in zip(*(TEAMS[name] for name in BOTS.all_styles), strict=True)
)
LOWS, WIDTHS = np.array(LEAST), np.subtract(MOST, LEAST)
