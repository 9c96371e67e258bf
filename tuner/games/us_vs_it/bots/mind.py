"""The players' working memory, and how their habits follow from `skill`."""

from functools import lru_cache
from typing import Annotated, NamedTuple

import numpy as np

from tuner.core.setting_types import SKILLS
from tuner.engine.records import Array, Size
from tuner.games.us_vs_it.bots.routes import ROUTES
from tuner.games.us_vs_it.settings import MAX_SIDE, MAX_TANKS
from tuner.games.us_vs_it.state import SQUARES, Battle, Piece

AIM_MAPS = 64
RANGES = MAX_SIDE + 1


class Habits(NamedTuple):
    slips: float
    """The chance that an action is replaced by a random one."""
    care: float
    """The chance, each turn, of minding the robot's weapons and where it is heading."""
    foresight: float
    """The chance, each turn, of searching ahead."""


_LEVELS = {
    "random": Habits(slips=1.0, care=0, foresight=0),
    "novice": Habits(slips=0.2, care=0, foresight=0),
    "casual": Habits(slips=0.05, care=1, foresight=0),
    "expert": Habits(slips=0.0, care=1, foresight=1),
}


@lru_cache(maxsize=256)
def habits(skill: float) -> Habits:
    """Each chance runs smoothly between the named levels."""
    levels = [SKILLS[name] for name in _LEVELS]
    slips, care, foresight = zip(*_LEVELS.values(), strict=True)
    # A turn needs several actions to go right, so a straight line would start far too flat.
    slipping = np.interp(skill, levels, np.cbrt(slips)) ** 3
    chances = (slipping, np.interp(skill, levels, care), np.interp(skill, levels, foresight))
    return Habits(*(round(float(chance), 9) for chance in chances))


class Stop:
    """Where a route ends, and the best shot on the way there."""

    column: int
    row: int
    facing: int
    shot: float
    shot_after: int
    trodden: int
    danger: int
    worth: float
    claim: float
    """Its claim to a place on the shortlist."""


class AimMap:
    """For each pose, the fewest actions to a shot at a robot on the square `target`."""

    target: int
    actions: Annotated[Array[int], Size(4 * SQUARES, np.uint8)]


class Mind:
    """Holds nothing that depends on earlier games: only scratch, and tables of the settings."""

    studied: int
    """The `Setup.tanks_key` for which the tables hold."""
    average_hit: Annotated[Array[float], Size(MAX_TANKS * 2 * RANGES)]
    worth_a_shot: Annotated[Array[int], Size(RANGES)]
    stops: Annotated[Array[Stop], Size(ROUTES)]
    shortlist: Annotated[Array[int], Size(ROUTES)]
    leanings: Annotated[Array[float], Size(ROUTES)]
    line_up: Annotated[Array[Piece], Size(MAX_TANKS)]
    queue: Annotated[Array[int], Size(4 * SQUARES, np.int16)]
    aim_maps: Annotated[Array[AimMap], Size(AIM_MAPS)]
    forecast: Battle
    trial: Battle
