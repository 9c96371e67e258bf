"""What a game must supply. Everything above `games/` works through these two protocols."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Protocol

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from tuner.core.drawing import Board, Element, Frame, HeatMap, Histogram, Metric, Outcome, Sheet
from tuner.core.errors import KeyPath, Mistake
from tuner.core.values import OR_NULL, Settings, Skill, Text
from tuner.core.variation import Variation

Columns = dict[str, NDArray[np.float64]]
"""For each metric, its value in each of some games. NaN where a game has none."""

Counts = dict[str, NDArray[np.int64]]
"""Named arrays of events, summed over games."""


class Seat(Settings):
    """The keys that a seat has in every game."""

    name: Text | None = Field(None, title="Name", description="Shown in replays.")
    skill: Annotated[Skill | None, OR_NULL] = Field(
        None, title="Skill", description="This seat's own skill, in place of the scenario's."
    )


@dataclass(frozen=True)
class Played:
    columns: Columns
    counts: Counts


@dataclass(frozen=True)
class Story:
    metrics: dict[str, float]
    frames: list[Frame]
    board: Board | None = None
    """This one game's board, if it is not the match's."""


class Match(Protocol):
    """A game with all its settings fixed and checked. Games are numbered from 1.

    It must survive pickling, which is how it reaches other processes and machines.
    """

    @property
    def fingerprint(self) -> bytes:
        """Equal for two matches only if they play identically."""

    @property
    def metrics(self) -> Sequence[Metric]: ...

    @property
    def outcomes(self) -> Sequence[Outcome]: ...

    @property
    def bots(self) -> Sequence[int]:
        """The seats, from 0, that a bot plays rather than a script."""

    @property
    def doubts(self) -> Sequence[Mistake]:
        """Settings that are legal but can hardly be what was meant."""

    def warm_up(self, compiling: Callable[[], None]) -> None:
        """Get ready to play, first calling `compiling` if that will take a while."""

    def play(self, seed: int, games: range) -> Played:
        """Safe to call from several threads at once."""

    def retell(self, seed: int, game: int) -> Story: ...

    def play_on(self, seed: int, game: int, turn: int, endings: range) -> Columns:
        """Play a game to the end of `turn`, then finish it with fresh luck for each ending."""

    def faults(self, story: Story) -> list[str]:
        """The game's invariants that this story breaks."""

    def board(self) -> Board | None: ...

    def sheet(self) -> Sheet | None: ...

    def elements(self) -> list[Element]: ...

    def histograms(self, counts: Counts) -> list[Histogram]: ...

    def heat_maps(self, counts: Counts) -> list[HeatMap]: ...


@dataclass(frozen=True)
class Loan:
    """A setting that may name another scenario, and then stands for a part of that one.

    The loader puts the part in the name's place, with two more keys that the setting must accept:
    `taken_from`, the other scenario's name, and `knobs`, those of its knobs that the part uses.
    """

    setting: tuple[str, ...]
    """Its path, with `*` for every item of a list."""
    game: str
    """The game that the other scenario must be of."""
    part: tuple[str, ...]


@dataclass(frozen=True)
class Attachment:
    """A setting that may name a file. The loader puts the file's contents in the name's place.

    It adds `taken_from`, the file's name, which the setting must accept.
    """

    setting: tuple[str, ...]
    noun: str
    bundled: Path
    """A folder of YAML files that go by name alone."""
    importers: Mapping[str, Callable[[bytes], dict[str, Any]]]
    """By suffix, for files that are not YAML. Each gives plain data, or raises ValueError."""


@dataclass(frozen=True)
class Ladder:
    """What changes between the games of a season: a seat's key, which a win moves up a level."""

    key: str
    levels: Sequence[int]
    """Ascending."""


@dataclass(frozen=True, eq=False)
class Game:
    """A game's entry in the registry. Loading one must not import its kernels."""

    name: str
    title: str
    about: str
    version: int
    """Rises whenever rules or bots change behaviour, and never for speed."""
    rules: type[Settings]
    seat: type[Seat]
    players: range
    default_players: int
    players_noun: str
    """What sentences call the bots: "tanks"."""
    show: tuple[str, ...]
    """The metrics that a report leads with. Higher is better for the first."""
    reserved: frozenset[str]
    """Names that the game's own expressions use, which a knob cannot take."""
    starter: Path
    """The commented scenario that `tuner new` writes."""
    prepare: Callable[[Any, Sequence[Any], Sequence[float], Mapping[str, float]], Match]
    """From rules, seats, each seat's skill and the knobs. Raises InputError with key paths."""
    variation: Callable[[Any, KeyPath, Any], Variation | None] = lambda rules, path, how: None
    """How a search varies the setting at a path, if the game knows. May raise ValueError."""
    loans: tuple[Loan, ...] = ()
    attachments: tuple[Attachment, ...] = ()
    ladder: Callable[[Any], Ladder | None] = lambda rules: None
    seat_places: tuple[str, ...] = ("start", "archive")
    """The keys of a seat that say where it is, rather than who plays it."""
    has_turns: bool = True
    """False for a game that cannot be stopped midway, and so has no `play_on`."""
    default_games: int = 10_000
    files: Mapping[str, str] = field(default_factory=dict)
    """The source of a user's own game, by file name. A run's folder keeps a copy."""
    holds_the_gil: bool = False
    """True for a game in plain Python, which is then played in processes rather than threads."""
    isolated: bool = False
    """True if it may ignore Ctrl-C or crash, so that even a short run needs another process."""
