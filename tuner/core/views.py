"""What a game shows in reports and replays, as plain data. All but a `View` is stored."""

from dataclasses import dataclass, field
from typing import Any, Literal

Square = tuple[int, int]
"""Column and row, from [1, 1] at the top left."""

Shape = Literal[
    "tile", "frame", "disc", "diamond", "star", "cross", "plus", "flag",
    "arrow", "double-arrow", "clockwise", "anticlockwise", "edge", "beam", "piston",
]  # fmt: skip
"""An `edge` lies along the side that it faces, and a `piston` along the side behind it."""
Colour = Literal["ink", "grey", "red", "orange", "green", "blue", "purple"]


@dataclass(frozen=True)
class Feature:
    """Something printed on a square, or standing on it. Later ones are drawn over earlier ones."""

    kind: str
    """Its name in the board's key: "express belt"."""
    at: Square
    shape: Shape
    colour: Colour | int = "ink"
    """A number is a seat, from 1, whose colour it takes."""
    facing: str = "north"
    text: str = ""
    """Up to three letters, such as a flag's number."""


@dataclass(frozen=True)
class Board:
    width: int
    height: int
    blocked: list[Square]
    edges: dict[str, str] = field(default_factory=dict)
    """A label for each side that matters, by facing."""
    starts: dict[str, Square] = field(default_factory=dict)
    """Of the pieces that belong to the board rather than to a seat."""
    features: list[Feature] = field(default_factory=list)
    counters: dict[str, str] = field(default_factory=lambda: {"hp": "Hit points"})
    """The pieces' own numbers that a replay lists, with their labels. A piece wears the first."""


@dataclass(frozen=True)
class Histogram:
    """A chart of games counted into labelled bins, each coloured as an outcome."""

    title: str
    axis: str
    bins: list[str]
    outcomes: list[str]
    counts: list[int]


@dataclass(frozen=True)
class HeatMap:
    """A count of events on each square of the board, a list to a row."""

    title: str
    what: str
    counts: list[list[int]]


@dataclass(frozen=True)
class Diagram:
    """A small grid of numbers, such as a weapon's damage. `origin` is where its user stands."""

    title: str
    cells: list[list[int]]
    origin: Square | None
    facing: str
    note: str = ""


@dataclass(frozen=True)
class Sheet:
    """The design that was played, as a designer would write it down."""

    title: str
    facts: dict[str, str]
    tracks: dict[str, int]
    """Counters to tick off in play, such as hit points."""
    steps: list[str]
    """As a scenario writes them."""
    plain: list[str]
    """The same, in plain English."""
    reminder: str
    diagrams: list[Diagram]
    notes: dict[str, str] = field(default_factory=dict)
    """What each of its actions and words means, by name."""
    board: Board | None = None
    seats: "dict[str, Sheet]" = field(default_factory=dict)
    """Where each seat has a design of its own, these are printed in its place."""


@dataclass(frozen=True)
class Element:
    """A piece of a design that may never come into play: a program's step, or a weapon's cell."""

    name: str
    """For a sentence: "step 3", "the laser's fourth cell"."""
    text: str
    path: tuple[str | int, ...]
    counted: tuple[str, int]
    """Which of the match's count arrays holds its uses, and where."""
    step: bool
    """A step is an item of a list, and could be left out."""


@dataclass(frozen=True)
class Frame:
    """One moment of a game: what just happened, and where everything then stands."""

    turn: int
    events: list[str]
    pieces: dict[str, dict[str, Any]]
    """By name: `at` (None off the board), `facing` (or None), and the game's own numbers.

    Pieces may come and go. They take the seats' colours and numbers in order, unless they have a
    `colour` (as a `Feature`'s) and a `symbol` of one or two letters. `big` draws one larger.
    `placed` says that it has just been put where it is, and did not travel there. `beyond` is
    where to draw one that has left the board in good health. Its `figure` may be "tank" or "robot".
    """
    phase: str = ""
    """The terminal draws the board once for each run of frames with the same turn and phase."""
    register: int | None = None
    status: list[str] = field(default_factory=list)
    """A few lines on how things stand off the board, such as scores or cards laid."""
    step: int | None = None
    """The step of the sheet that this frame is about, from 1."""
    fired: bool | None = None
    marks: list[dict[str, Any]] = field(default_factory=list)
    """Things on the board that can change, with a `Feature`'s keys. The default is a star."""
    shots: list[dict[str, Any]] = field(default_factory=list)
    """`from` and `to` for a beam, or `area` for a blast. `by` names a piece that fired it."""


@dataclass(frozen=True)
class Card:
    """A card as it lies on the table, or a slot for one."""

    name: str
    text: str = ""
    """What it does."""
    sign: str = ""
    """Up to three characters, drawn large."""
    cost: str = ""
    facts: dict[str, str] = field(default_factory=dict)
    count: int | None = None
    """How many like it lie here, where that is worth saying."""
    colour: Colour | int | None = None
    place: str = ""
    """The name by which an offer points at it."""
    look: Literal["face", "back", "slot", "lit"] = "face"
    """A `slot` is empty, and a `lit` card is the one in play."""


@dataclass(frozen=True)
class Zone:
    """Some cards that lie together, such as a hand, a market or a row of registers."""

    title: str
    cards: list[Card]
    unseen: int = 0
    """How many more lie there face down."""
    row: bool = False
    """Its cards are slots, in order."""
    colour: Colour | int | None = None


@dataclass(frozen=True)
class Gauge:
    """A number with its label, such as hit points or coins."""

    label: str
    value: int | str
    most: int | None = None


@dataclass(frozen=True)
class Panel:
    """What everybody knows of a player, or of a piece that belongs to the board."""

    name: str
    seat: int | None
    gauges: list[Gauge] = field(default_factory=list)
    zones: list[Zone] = field(default_factory=list)
    note: str = ""
    out: bool = False
    steps: list[str] = field(default_factory=list)
    """Its program, in which a frame's `step` lights up."""


@dataclass(frozen=True)
class Die:
    face: int
    label: str
    colour: Colour | int = "ink"


@dataclass(frozen=True)
class View:
    """A moment of a game as one seat sees it. The workbench's table is drawn from this alone."""

    frame: Frame
    """The board and what has just happened. Its status is for a game that has only text."""
    board: Board | None = None
    hand: list[Zone] = field(default_factory=list)
    """What lies in front of this seat, such as its cards."""
    panels: list[Panel] = field(default_factory=list)
    zones: list[Zone] = field(default_factory=list)
    """What lies in the middle of the table."""
    gauges: list[Gauge] = field(default_factory=list)
    """The numbers that belong to no player."""
    dice: list[Die] = field(default_factory=list)
    mover: int | None = None
    """The seat whose doing this moment is."""
