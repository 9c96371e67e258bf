"""The players' working memory, and how their habits follow from `skill`."""

from functools import lru_cache
from typing import Annotated, NamedTuple

import numpy as np

from tuner.core.setting_types import SKILLS
from tuner.engine.records import Array, Size
from tuner.games.us_vs_it.bots.routes import ROUTES
from tuner.games.us_vs_it.bots.styles import PARTS
from tuner.games.us_vs_it.settings import MAX_SIDE, MAX_TANKS
from tuner.games.us_vs_it.state import BITS, SQUARES, Piece, State

MAPS = 64
NO_PLAN = -1
NO_WAY = 255
SAMPLES = 256
HIT_POINT = 2 * SAMPLES << BITS
"""The unit of an average hit. It leaves the lowest `BITS` free, so that one `max` finds the best
shot of a route, and the soonest of equals."""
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

    pose: int
    barred: int
    shot: int
    """An average hit, plus `MASK`, less the actions taken before it."""
    trodden: int
    danger: int
    worth: float
    claim: float
    """An expert shortlists the routes with the highest claims."""


class AimMap:
    """An aim map has each pose's fewest actions to a shot at the square `target`, and its range."""

    target: int
    actions: Annotated[Array[int], Size(4 * SQUARES, np.uint8)]
    ranges: Annotated[Array[int], Size(4 * SQUARES, np.uint8)]


class ThreatMap:
    """The damage to fear on each square from a robot in one pose."""

    pose: int
    fears_key: int
    damage: Annotated[Array[int], Size(SQUARES, np.int16)]


class Maps:
    """Each map is drawn when first needed. A square shares its place with those eight away."""

    aims: Annotated[Array[AimMap], Size(MAPS)]
    threats: Annotated[Array[ThreatMap], Size(4 * MAPS)]


class Sitter:
    """The player in a seat, for this game."""

    family: int
    lines_up: int
    slips: float
    weights: Annotated[Array[float], Size(PARTS)]


class Mind:
    """The mind holds plans and tables of the settings, and nothing from earlier games."""

    studied: int
    plan: int
    """This is the rest of the tank's actions, or `NO_PLAN`."""
    lined_up: int
    """Whether `line_up` has a pose for each tank that is still to be placed."""
    guessed_in: int
    """The turn in which `expected` was guessed."""
    expected: Piece
    """Where the players think that the robot's next turn will leave it."""
    expected_in_trial: Piece
    sitters: Annotated[Array[Sitter], Size(MAX_TANKS)]
    draws: Annotated[Array[np.uint64], Size(1)]
    line_up: Annotated[Array[int], Size(MAX_TANKS)]
    average_hit: Annotated[Array[int], Size(MAX_TANKS * 2 * RANGES)]
    worth_a_shot: Annotated[Array[int], Size(RANGES)]
    shots_next_turn: Annotated[Array[int], Size(NO_WAY + 1, np.uint8)]
    readiness: Annotated[Array[float], Size(NO_WAY + 1)]
    """By the actions needed for a shot: the shots to be had, and those less a little for each."""
    edge_columns: Annotated[Array[float], Size(4 * MAX_SIDE)]
    """Of each edge pose. Down the sides, it is the column that is like its row."""
    stops: Annotated[Array[Stop], Size(ROUTES)]
    shortlist: Annotated[Array[int], Size(ROUTES)]
    leanings: Annotated[Array[float], Size(ROUTES)]
    queue: Annotated[Array[int], Size(4 * SQUARES, np.int16)]
    closed: Annotated[Array[int], Size(SQUARES, np.uint8)]
    """The squares that no tank can enter, and for a moment those with a piece on them."""
    now: Maps
    later: Maps
    """The maps for where the robot is, and for where it is expected, are in use at once."""
    forecast: State
    trial: State
