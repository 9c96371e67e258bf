"""What may be wrong with something that players build, such as a robot."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from tuner.core.errors import KeyPath


@dataclass(frozen=True)
class Evidence:
    """What some games of one scenario showed."""

    games: int
    means: Mapping[str, float]
    counts: Mapping[str, NDArray[Any]]


@dataclass(frozen=True)
class Remedy:
    """One change that might help."""

    said: str
    """As an order: "give it 14 hit points"."""
    path: KeyPath
    to: Any
    kind: str
    """Only the best of a kind is offered."""


@dataclass(frozen=True)
class Trouble:
    causes: list[str]
    """Sentences, the weightiest first."""
    unused: list[str]
    """Sentences on the parts that never come into play."""
    flawed: bool
    """The causes say more than its usual ending's `advice` would."""
    aim: str
    """The rate that should be higher."""
    worth: Mapping[str, float]
    """A change is ranked by these metrics, so weighted. They show progress before the aim does."""
    nearer: str
    """The one of them to quote for a change that does not clearly raise the aim."""
    remedies: list[Remedy]
