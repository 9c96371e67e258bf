"""What a person at the table is asked and told, as plain data. None of it is stored."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from tuner.core.views import Colour, Square


@dataclass(frozen=True)
class Pose:
    """A square with a facing. As something to click, it is an arrow at that side of the square."""

    at: Square
    facing: str


Target = Square | Pose | str
"""Something to click: a square, an arrow on one, or the `place` of a card."""


@dataclass(frozen=True)
class Waypoint:
    at: Square
    facing: str | None = None
    text: str = ""
    """Up to two letters, such as the number of the card that ends here."""


@dataclass(frozen=True)
class Path:
    """Where a piece would go, from where it stands."""

    colour: Colour | int
    waypoints: list[Waypoint]


@dataclass(frozen=True)
class Offer:
    """One thing that a person can do with one gesture."""

    label: str
    moves: tuple[str, ...]
    """They are played in order, for as long as the same seat is asked and each is legal."""
    clicks: tuple[Target, ...] = ()
    """What to click, in order. Offers with the same clicks are told apart by their labels."""
    button: bool = False
    """It has a button on show, as every offer without clicks has."""
    verb: str = ""
    """One word for what its first click does, which is written on that card."""
    attack: bool = False
    path: Path | None = None
    """Drawn while the person points at it."""


@dataclass(frozen=True)
class Plan:
    """Cards that are laid into slots, changed freely, and then confirmed by an offer."""

    slots: list[str]
    """The places of the open slots, in order."""
    cards: list[str]
    """The places of the cards that may go in them."""


@dataclass(frozen=True)
class Choice:
    """The decision that a seat faces, put to the person who sits there."""

    prompt: str
    offers: list[Offer]
    plan: Plan | None = None
    piece: Square | None = None
    """Where the piece stands that the decision is about."""
    goal: Square | None = None
    paths: list[Path] = field(default_factory=list)
    then: str = ""
    """The prompt after the first click of an offer that takes two."""


@dataclass(frozen=True)
class Guide:
    """The aim of a game in a sentence, and a short card of its rules, by heading."""

    aim: str = ""
    rules: dict[str, list[str]] = field(default_factory=dict)
    turn: str = "Turn"
    """The game's word for what a frame's `turn` counts."""


@dataclass(frozen=True)
class Verdict:
    """Why a game ended as it did. Without a headline, the table names whoever won."""

    why: str = ""
    headline: str = ""


def capital(words: str) -> str:
    """Give a capital to words, but not to a notation such as `e4` or `bxc3`."""
    return (
        words[:1].upper() + words[1:] if words.partition(" ")[0].rstrip(",.").isalpha() else words
    )


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def buttons(moves: Iterable[str]) -> list[Offer]:
    """Offer each of these moves as a button with its own words."""
    return [Offer(capital(move), (move,)) for move in moves]


def any_of(moves: Iterable[str]) -> Choice:
    """Ask for one of these moves, in a game that has no better way to ask."""
    return Choice("Choose your move.", buttons(moves))
