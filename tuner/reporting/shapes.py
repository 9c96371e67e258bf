"""How each kind of feature looks. Charts, the replay viewer and the terminal all draw from here.

A shape is polygons that face north, on a square from -50 to 50 with y growing downward.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields
from itertools import cycle
from typing import Any

from tuner.core.setting_types import FACINGS
from tuner.core.views import Colour, Feature, Shape

Polygon = list[tuple[float, float]]

INK, FAINT = "#1f2933", "#66727f"
SEATS = ("#0072B2", "#009E73", "#CC79A7", "#B87800", "#3D9BD1", "#7A5195", "#66727F", "#8C564B")
"""Dark enough for white text."""
_COLOURS: dict[Colour, str] = {
    "ink": INK,
    "grey": "#8893a0",
    "red": "#D55E00",
    "orange": "#E69F00",
    "green": "#009E73",
    "blue": "#0072B2",
    "purple": "#7A5195",
}
_NAMED = {
    **{"blue": SEATS[0], "green": SEATS[1], "pink": SEATS[2], "purple": SEATS[5]},
    **{"grey": SEATS[6], "gray": SEATS[6], "brown": SEATS[7], "black": INK},
    **{"red": "#D02F2F", "orange": "#E06C00", "yellow": "#C9A400"},
}


@dataclass(frozen=True)
class Look:
    polygons: list[Polygon]
    letters: str
    """For the terminal: one letter, or one for each facing."""
    opacity: float = 1.0
    solid: bool = False
    """Text on it is white."""


def _box(left: float, top: float, right: float, bottom: float) -> Polygon:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def _round(radius: float, degrees: float) -> tuple[float, float]:
    angle = math.radians(degrees)
    return round(radius * math.sin(angle), 1), round(-radius * math.cos(angle), 1)


def turned(polygon: Polygon, degrees: float) -> Polygon:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return [(round(x * cos - y * sin, 1), round(x * sin + y * cos, 1)) for x, y in polygon]


def _chevron(tip: float) -> Polygon:
    return [
        (0, tip),
        (28, tip + 24),
        (28, tip + 38),
        (0, tip + 14),
        (-28, tip + 38),
        (-28, tip + 24),
    ]


_ARC = range(40, 321, 20)
_CLOCKWISE = [
    *(_round(32, degrees) for degrees in _ARC),
    *(_round(44, 320), _round(28, 368), _round(10, 320)),
    *(_round(22, degrees) for degrees in reversed(_ARC)),
]
_PLUS = [_box(-8, -27, 8, 27), _box(-27, -8, 27, 8)]

LOOKS: dict[Shape, Look] = {
    "tile": Look([_box(-48, -48, 48, 48)], ":", 0.28),
    "frame": Look([turned(_box(-41, -41, 41, -35), 90 * side) for side in range(4)], "□"),
    "disc": Look([[_round(38, degrees) for degrees in range(0, 360, 12)]], "O", solid=True),
    "diamond": Look([[_round(30, 90 * corner) for corner in range(4)]], "◆", solid=True),
    "star": Look([[_round(16 if n % 2 else 28, 22.5 * n) for n in range(16)]], "*", solid=True),
    "cross": Look(
        [turned(bar, 45) for bar in (_box(-5, -44, 5, 44), _box(-44, -5, 44, 5))], "x", 0.6
    ),
    "plus": Look(_PLUS, "+"),
    "flag": Look(
        [[(-28, -36), (38, -36), (26, -6), (38, 24), (-21, 24), (-21, 44), (-28, 44)]], "F"
    ),
    "arrow": Look([_chevron(-19)], "↑→↓←", 0.8),
    "double-arrow": Look([_chevron(-34), _chevron(-6)], "⇑⇒⇓⇐", 0.8),
    "clockwise": Look([_CLOCKWISE], "↻", 0.8),
    "anticlockwise": Look([[(-x, y) for x, y in _CLOCKWISE]], "↺", 0.8),
    "edge": Look([_box(-54, -56, 54, -44)], "‾|_|"),
    "beam": Look([_box(-2.5, -50, 2.5, 50)], "¦-¦-", 0.85),
    "piston": Look([_box(-36, 20, 36, 30), _box(-7, 30, 7, 48)], "┴├┬┤"),
}


def colour_of(colour: Colour | int, seats: Sequence[str] = SEATS) -> str:
    return seats[(colour - 1) % len(seats)] if isinstance(colour, int) else _COLOURS[colour]


def seat_colours(names: Sequence[str]) -> list[str]:
    """Colour the seats in order, but give a player who is named for a colour that colour."""
    named = [_NAMED.get(name.casefold()) for name in names] + [None] * (len(SEATS) - len(names))
    spare = cycle(each for each in SEATS if each not in named)
    return [colour or next(spare) for colour in named]


def quarters(facing: str | None) -> int:
    return FACINGS.index(facing or "north")


def letter(feature: Feature) -> str:
    letters = LOOKS[feature.shape].letters
    return letters[quarters(feature.facing) % len(letters)]


def as_feature(mark: dict[str, Any]) -> Feature:
    known = {key: mark[key] for key in (each.name for each in fields(Feature)) if key in mark}
    return Feature(**{"shape": "star", **known, "at": tuple(mark["at"])})


def key(features: list[Feature]) -> list[Feature]:
    """The first of each kind."""
    return list({each.kind: each for each in reversed(features)}.values())[::-1]
