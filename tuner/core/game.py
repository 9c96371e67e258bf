"""What a game must supply. Everything above `games/` works through these."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from types import MappingProxyType
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import AfterValidator, Field

from tuner.core.bounds import Bounds
from tuner.core.design import Design
from tuner.core.errors import KeyPath, Mistake, shorten, suggest
from tuner.core.game_files import GameFiles
from tuner.core.ladder import Ladder
from tuner.core.metrics import Metric, Outcome
from tuner.core.pages import Page
from tuner.core.painting import Brush
from tuner.core.setting_types import OR_NULL, Settings, Skill, Text, skill_level
from tuner.core.variation import UsualTune, Variation
from tuner.core.views import Board, Element, Frame, HeatMap, Histogram, Sheet, View

Columns = dict[str, NDArray[np.float64]]
"""For each metric, its value in each of some games. NaN where a game has none."""

Counts = dict[str, NDArray[np.int64]]
"""Named arrays of events, summed over games."""


MIXED = "mixed"
"""The style that is drawn afresh for each game."""


def style_key(style: Any, description: str) -> tuple[Any, Any]:
    """A scenario's `style`, as a type and a `Field`. Left out or null, it is `MIXED`."""
    never_null = Annotated[style, AfterValidator(lambda given: given or MIXED)]
    return never_null, Field(MIXED, title="Style", description=description)


@dataclass(frozen=True)
class Styles:
    """The ways in which a game's bots may oppose a design, each with a sentence on it."""

    named: Mapping[str, str] = field(default_factory=dict)
    held_out: Mapping[str, str] = field(default_factory=dict)
    """No scenario can name these, and so no search can play them."""

    @property
    def about(self) -> dict[str, str]:
        return {**self.named, **self.held_out}


@dataclass(frozen=True)
class Player:
    """Who sits in a seat. A game reads the parts that its bots have."""

    skill: float
    style: str | None = None
    bot: str | None = None


PLAYER_KEYS = ("skill", "style", "bot")
"""A scenario's keys that say who plays, for seats without their own."""


class Seat(Settings):
    """The keys that a seat has in every game."""

    name: Text | None = Field(None, title="Name", description="Shown in replays.")
    skill: Annotated[Skill | None, OR_NULL] = Field(
        None, title="Skill", description="This seat's own skill, in place of the scenario's."
    )

    def player(self, usual: Player) -> Player:
        """The scenario's player, with whatever this seat has of its own."""
        return usual if self.skill is None else replace(usual, skill=skill_level(self.skill))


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


class Decision(NamedTuple):
    seat: int
    offered: Sequence[str]
    taken: str


class IllegalMove(ValueError):
    """The move is not one of the legal ones. Nothing has changed."""


class Position(ABC):
    """One game in play, stopped at a decision or at its end. Seats count from 0."""

    @property
    @abstractmethod
    def seat(self) -> int | None:
        """Whose decision it is. None once the game is over."""

    def legal_moves(self) -> list[str]:
        """In the game's words, each once."""
        return [] if self.seat is None else list(self._moves())

    def play(self, move: str) -> None:
        """Then the game runs on to the next decision."""
        moves = {} if self.seat is None else self._moves()
        if move not in moves:
            hint = suggest(move, list(moves)[:20]) if moves else "The game is over."
            raise IllegalMove(f"`{shorten(move)}` is not a legal move. {hint}")
        self._apply(moves[move])

    def bots_move(self) -> str:
        """What this seat's bot or script would play. Asking again gives the same answer."""
        if self.seat is None:
            raise IllegalMove("The game is over.")
        chosen = self._choose()
        for words, move in self._moves().items():
            if move == chosen:
                return words
        raise IllegalMove(f"the bot chose `{chosen}`, which is not a legal move.")

    def let_bots_play(self, people: Collection[int] = ()) -> None:
        """Until one of these seats has a decision, or the game ends."""
        while self.seat is not None and self.seat not in people:
            self._apply(self._choose())

    @abstractmethod
    def view(self, seat: int) -> View:
        """All that this seat may see, and nothing else."""

    def seen(self, seat: int) -> list[Frame]:
        """What has happened so far, as far as this seat may know. Empty if the game cannot tell."""
        return []

    @abstractmethod
    def reshuffled(self, seat: int, seed: int) -> "Position":
        """A position that this seat could not tell from this one, with other luck to come."""

    @abstractmethod
    def story(self) -> Story:
        """The whole game with its secrets, once it is over."""

    @abstractmethod
    def _moves(self) -> Mapping[str, Any]:
        """The legal moves as the game holds them, by their words."""

    @abstractmethod
    def _choose(self) -> Any: ...

    @abstractmethod
    def _apply(self, move: Any) -> None: ...


class Match(ABC):
    """A game with all its settings fixed and checked. Games are numbered from 1.

    It must survive pickling, which is how it reaches other processes and machines.
    """

    fingerprint: bytes
    """Equal for two matches only if they play identically."""
    metrics: Sequence[Metric]
    outcomes: Sequence[Outcome]
    bots: Sequence[int]
    """The seats, from 0, that a bot plays rather than a script."""
    warnings: Sequence[Mistake] = ()
    """Settings that are legal but can hardly be what was meant."""

    interruptible = False
    """True if it is plain Python, which Ctrl-C can stop in mid-game."""

    implied: Mapping[KeyPath, Any] = MappingProxyType({})
    """The values of settings that may be left empty, for the game to work out."""

    @property
    def trainings(self) -> int:
        """How many separately trained bots take turns: game N has number (N - 1) % trainings."""
        return 1

    def warm_up(self, compiling: Callable[[], None]) -> None:
        """Get ready to play, first calling `compiling` if that will take a while."""
        return

    @abstractmethod
    def play(self, seed: int, games: range) -> Played:
        """Safe to call from several threads at once."""

    @abstractmethod
    def play_on(self, seed: int, game: int, turn: int, endings: range) -> Columns:
        """Play a game to the end of `turn`, then finish it with fresh luck for each ending."""

    @abstractmethod
    def start(self, seed: int, game: int) -> Position:
        """This game at its first decision."""

    def retell(self, seed: int, game: int) -> Story:
        position = self.start(seed, game)
        position.let_bots_play()
        return position.story()

    def decisions(self, seed: int, game: int) -> Iterator[Decision]:
        """Each one in a game that the bots play."""
        position = self.start(seed, game)
        while (seat := position.seat) is not None:
            yield Decision(seat, position.legal_moves(), move := position.bots_move())
            position.play(move)

    def scores_by_turn(self, seed: int, game: int) -> list[list[float]]:
        """Each seat's score at the start and after each turn. Empty if the game cannot tell."""
        return []

    def play_among(
        self, seed: int, games: range, tables: Sequence[str | int]
    ) -> tuple[Columns, NDArray[np.int64]]:
        """For a game with `Styles`. In each game, mixed seats play as one of up to 128 tables.

        A table is a style, or the number of one draw of `MIXED`. It also gives which one played.
        """
        raise TypeError("this game has no styles.")

    def bounds(self) -> dict[str, Bounds]:
        """For each of its metrics that is a number and has any. No interval goes beyond them."""
        return {}

    def remarks(self, means: Mapping[str, float]) -> list[str]:
        """A clause for each thing in these figures that a designer should be warned of."""
        return []

    def character(self, counts: Counts) -> str:
        """A sentence on how the design plays, if the game can tell."""
        return ""

    def what_bots_see(self) -> list[str]:
        """A sentence for each seat, if a designer's own code decides that."""
        return []

    def faults(self, story: Story) -> list[str]:
        """The game's invariants that this story breaks."""
        return []

    def board(self) -> Board | None:
        return None

    def sheet(self) -> Sheet | None:
        return None

    def card_sheets(self) -> dict[str, list[list[Any]]]:
        """The settings that are sheets of cards, by key: the headings, and then each card."""
        return {}

    def elements(self) -> list[Element]:
        return []

    def histograms(self, counts: Counts) -> list[Histogram]:
        return []

    def heat_maps(self, counts: Counts) -> list[HeatMap]:
        return []


@dataclass(frozen=True)
class ScenarioReference:
    """A setting that may name another scenario, and then stands for a part of that one.

    The loader puts the part in the name's place, with two more keys that the setting must accept:
    `taken_from`, the other scenario's name, and `knobs`, those of its knobs that the part uses.
    """

    setting: tuple[str, ...]
    """Its path, with `*` for every item of a list."""
    game: str
    """The game that the other scenario must be of."""
    part: tuple[str, ...]


ReadBeside = Callable[[str], bytes | None]
"""Reads a file that another names, by its path from that one. None if it is not there."""
Importer = Callable[[bytes, ReadBeside], dict[str, Any]]
"""Turns a file into plain data, or raises ValueError."""


@dataclass(frozen=True)
class Attachment:
    """A setting that may name a file. The loader puts the file's contents in the name's place.

    It adds `taken_from`, the file's name, which the setting must accept.
    """

    setting: tuple[str, ...]
    noun: str
    bundled: Path
    """A folder of YAML files that go by name alone."""
    importers: Mapping[str, Importer]
    """By suffix, for files that are not YAML."""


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
    prepare: Callable[[Any, Sequence[Any], Sequence[Player], Mapping[str, float]], Match]
    """From rules, seats, each seat's player and the knobs. Raises InputError with key paths."""
    variation: Callable[[Any, KeyPath, Any], Variation | None] = lambda rules, path, how: None
    """How a search varies the setting at a path, if the game knows. May raise ValueError."""
    usual_tune: Callable[[Any, Collection[str]], UsualTune] | None = None
    """From the rules and the goal's metrics, if the game can be tuned with no `tune` key."""
    replaces: Callable[[str, Any, Any], bool] = lambda key, under, over: False
    """Whether the mapping `over` takes the place of `under` at this key, rather than merging."""
    references: tuple[ScenarioReference, ...] = ()
    attachments: tuple[Attachment, ...] = ()
    ladder: Callable[[Any], Ladder | None] = lambda rules: None
    cards: Callable[[Any], Mapping[str, str]] | None = None
    """For `tuner cards`: what a seat's `barred` calls each, and a pattern for its moves' words.

    A game whose `barred` takes the words themselves gives none.
    """
    brushes: tuple[Brush, ...] = ()
    seat_places: tuple[str, ...] = ()
    """The keys of a seat that say where it is, rather than who plays it."""
    player_keys: Mapping[str, Any] = field(default_factory=dict)
    """`style` or `bot`, as a type and a `Field`, if a scenario may set it for all its seats."""
    styles: Styles = field(default_factory=Styles)
    design: Design | None = None
    pages: Callable[[Any, Sequence[Any], Mapping[str, float]], list[Page]] | None = None
    """For `tuner print`, from rules, seats and knobs: what goes with the match's `sheet`."""
    has_turns: bool = True
    """False for a game that cannot be stopped midway, and so has no `play_on`."""
    default_games: int = 10_000
    files: GameFiles | None = None
    """A user's own game, and the files that it has read. A run's folder keeps a copy."""
    holds_the_gil: bool = False
    """True for a game in plain Python, which is then played in processes rather than threads."""
    isolated: bool = False
    """True if even a short run needs another process: the game may ignore Ctrl-C or crash, or
    depend on the order of a set."""
