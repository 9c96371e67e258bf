"""A game's handicaps."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from tuner.core.errors import KeyPath


@dataclass(frozen=True)
class Start:
    """Where a seat may begin."""

    said: str
    """After "starts at": "column 2, row 4"."""
    keys: Mapping[str, Any]
    """The keys of a seat that begins there."""


@dataclass(frozen=True)
class Effect:
    """Something that a newly designed level may do."""

    written: Any
    """As a scenario has it."""
    kind: str
    """A level has at most one effect of a kind."""
    helps: bool
    complexity: float = 1
    """How much there is to explain and to remember. The simplest have 1."""


LevelEffects = Mapping[int, Sequence[Effect]]
"""Each level's effects. Level 0 has none, and helps are below it."""


@dataclass(frozen=True)
class Ladder:
    """What changes between the games of a season: a seat's key, which a win moves up a level."""

    key: str
    levels: Sequence[int]
    """Ascending."""
    does: Callable[[int], str] = lambda level: ""
    """A level in words, to follow a player's name: "draws 8 cards instead of 9"."""
    starts: Callable[[Sequence[Any]], list[Start]] = lambda seats: []
    """Those that these seats have, in order, and then the spare ones."""
    effects: Sequence[Effect] = ()
    built: Callable[[LevelEffects], tuple[dict[KeyPath, Any], list[int]]] = lambda design: ({}, [])
    """The settings that put a design in this ladder's place, and the key's value at each level."""
