"""What the recorder writes down."""

from enum import IntEnum, auto
from typing import Annotated

import numpy as np

from tuner.engine import recorder
from tuner.engine.records import Array, Size
from tuner.games.roborally.settings import MAX_ROBOTS

LOG_PAGE = 64
CARD_IDS = 84


class Happening(IntEnum):
    """A kind of event. `story.SENTENCES` shows what its `detail` and `amount` hold."""

    STARTS = auto()
    STYLE = auto()
    DRAWS = auto()
    PROGRAMS = auto()
    PLAYS = auto()
    CHANGES = auto()
    """Nothing to tell, but the frame must show it."""
    PUSHES = auto()
    STOPPED = auto()
    FLOOR_MOVES = auto()
    CARRIED = auto()
    HELD = auto()
    SHOVED = auto()
    GEARED = auto()
    FALLS_IN = auto()
    FALLS_OFF = auto()
    CRUSHED = auto()
    BOARD_LASER = auto()
    ROBOT_LASER = auto()
    FLAG = auto()
    FLAG_RIDES = auto()
    FLAG_FALLS = auto()
    SETTLED = auto()
    """A register or a turn is over."""

    # Classic
    PLAYS_AT_PRIORITY = auto()
    LOCKED = auto()
    ANNOUNCES = auto()
    POWERS_DOWN = auto()
    SHOT_TO_PIECES = auto()
    ARCHIVES = auto()
    REPAIRS = auto()
    RETURNS = auto()
    OUT = auto()

    # 2016
    BUYS = auto()
    USES = auto()
    FORCED = auto()
    SWAPS = auto()
    REPEATS = auto()
    TOP_CARD = auto()
    TAKES = auto()
    WORMED = auto()
    REBOOTS = auto()
    CUBE = auto()
    BANK = auto()
    RECHARGED = auto()
    APPLIES = auto()
    """An upgrade, while the registers run."""
    INSTALLS = auto()
    STACKS = auto()
    PLAYS_AS = auto()
    TRADES = auto()
    FOLDS = auto()
    MOVED = auto()
    DEFLECTS = auto()
    SCRAMBLED = auto()
    SHUTS_DOWN = auto()


class Snapshot:
    cell: int
    facing: int
    damage: int
    reached: int
    lives: int
    energy: int
    points: int
    cards: int
    """How many it has, counted pile by pile."""


class Event:
    """One happening, and how everything then stood."""

    kind: Happening
    turn: int
    register: int
    who: int
    detail: int
    amount: int
    robots: Annotated[Array[Snapshot], Size(MAX_ROBOTS)]
    census: Annotated[Array[int], Size(CARD_IDS, np.int16)]
    """How many there are of each card, wherever they lie."""


class Log(recorder.Log):
    events: Annotated[Array[Event], Size(LOG_PAGE)]
