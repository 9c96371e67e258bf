"""What only some games have. A game derives from each that it has, and a command asks by type."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tuner.core.diagnosis import Evidence, Trouble
from tuner.core.errors import KeyPath
from tuner.core.game import Game
from tuner.core.game_files import GameFiles
from tuner.core.ladder import Ladder
from tuner.core.pages import Page
from tuner.core.painting import Brush
from tuner.core.variation import UsualTune, Variation
from tuner.core.views import Board


class HasMap:
    """A game whose `rules.board` can be painted. A new map replaces an inherited board whole."""

    brushes: tuple[Brush, ...]

    def as_painted(self, rules: Any) -> Board | None:
        """Draw the board from these rules, even if it cannot be played. None uses the match's."""
        return None


class HasExpressions:
    """A game whose own settings are expressions."""

    reserved: frozenset[str]
    """The names that those use, which a knob cannot take."""


class HasLadder(ABC):
    """A game with handicaps, for `season`, `fairness` and `handicaps`."""

    @abstractmethod
    def ladder(self, rules: Any) -> Ladder: ...


class HasCards(ABC):
    """A game in which `tuner cards` can bar a seat from a card."""

    @abstractmethod
    def cards(self, rules: Any) -> Mapping[str, str]:
        """Give what a seat's `barred` calls each card, and a pattern for its moves' words.

        A game whose `barred` takes the words themselves gives none.
        """


class Printable(ABC):
    """A game that `tuner print` can put on a table."""

    @abstractmethod
    def pages(self, rules: Any, seats: Sequence[Any], knobs: Mapping[str, float]) -> list[Page]:
        """Lay out the pages that go with the match's sheet."""


class HasVariations(ABC):
    """A game that knows how a search should vary its structured settings."""

    @abstractmethod
    def variation(self, rules: Any, path: KeyPath, how: Any) -> Variation | None:
        """Give None for a setting that needs nothing special. This may raise ValueError."""


class HasUsualTune(ABC):
    """A game that can be tuned with no `tune` key."""

    @abstractmethod
    def usual_tune(self, rules: Any, metrics: Collection[str]) -> UsualTune:
        """Give the usual search for these rules, and for a goal that names these metrics."""


class Diagnosable(ABC):
    """A game in which players build something, such as a robot, and can be told its faults."""

    design_noun: str
    """What a sentence calls that thing: "the robot"."""

    @abstractmethod
    def design_paths(self, rules: Any) -> Sequence[KeyPath]:
        """List the paths under which the design's own settings lie."""

    @abstractmethod
    def trouble(self, rules: Any, knobs: Mapping[str, float], evidence: Evidence) -> Trouble | None:
        """Say what is wrong with the design, or give None if it does well."""


class HasSource:
    """A user's own game. It declares no metrics, so their kinds are inferred from play."""

    files: GameFiles
    """Its source, and the files that it has read. A run's folder keeps a copy."""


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


class HasReferences:
    """A game with settings that may name another scenario."""

    references: tuple[ScenarioReference, ...]


ReadBeside = Callable[[str], bytes | None]
"""Reads a file that another names, by its path from that one. Gives None if it is not there."""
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
    """The readers of files that are not YAML, by suffix."""


class HasAttachments:
    """A game with settings that may name a file, such as a board or a sheet of cards."""

    attachments: tuple[Attachment, ...]


def ladder_of(game: Game, rules: Any) -> Ladder | None:
    return game.ladder(rules) if isinstance(game, HasLadder) else None


def brushes_of(game: Game) -> tuple[Brush, ...]:
    return game.brushes if isinstance(game, HasMap) else ()


def references_of(game: Game) -> tuple[ScenarioReference, ...]:
    return game.references if isinstance(game, HasReferences) else ()


def attachments_of(game: Game) -> tuple[Attachment, ...]:
    return game.attachments if isinstance(game, HasAttachments) else ()
