"""What goes on the table, as plain data for `tuner print`."""

from dataclasses import dataclass, field
from typing import ClassVar

from tuner.core.views import Board, Colour, Sheet


@dataclass(frozen=True)
class BoardPage:
    """A board at full size. Its `tile` features shade a square, and any other is an arrow."""

    layout: ClassVar[str] = "board"
    title: str
    board: Board


@dataclass(frozen=True)
class Token:
    kind: str
    """Its heading: "Tanks"."""
    picture: str
    """An SVG path that faces north, on a square from -50 to 50. Where it overlaps is a hole."""
    colour: Colour | int
    text: str = ""


@dataclass(frozen=True)
class TokenPage:
    """A page of pieces to cut out, which fit the board's squares."""

    layout: ClassVar[str] = "tokens"
    title: str
    board_size: tuple[int, int]
    tokens: list[Token]
    tracks: dict[str, int] = field(default_factory=dict)
    """Counters to tick off in play."""


@dataclass(frozen=True)
class RulesPage:
    layout: ClassVar[str] = "rules"
    title: str
    sections: dict[str, list[str]]
    """Each heading, with its rules."""


Page = Sheet | RulesPage | BoardPage | TokenPage
