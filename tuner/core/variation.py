"""How a search may change one setting. A game supplies these for its structured settings."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Protocol, runtime_checkable

from tuner.core.errors import KeyPath


class Variation(Protocol):
    """Values are plain data, as a scenario would write them, and are never changed in place."""

    @property
    def start(self) -> Any:
        """The allowed value that is nearest to the designer's own."""

    def options(self, most: int) -> list[Any] | None:
        """Every allowed value, or None if there are more than `most`."""

    def random(self, rng: Random) -> Any: ...

    def nudged(self, value: Any, rng: Random) -> Any:
        """A value a small change away."""

    def crossed(self, value: Any, other: Any, rng: Random) -> Any:
        """A value with something of both."""

    def simpler(self, value: Any) -> Iterator[Any]:
        """Allowed values that a person would rather use, the boldest first.

        Following these from one to the next must come to an end.
        """

    @property
    def parts(self) -> int:
        """About how many separate choices a value holds."""

    def samples(self) -> list[Any]:
        """A few values that would show up any mistake in what the designer allowed."""


@runtime_checkable
class ProgramVariation(Protocol):
    """A variation of a list of steps. Good ones come in kinds, and a search starts from each."""

    kinds: int
    kept: list[str]
    """The steps that the designer wants to stay, and so to go on firing."""

    def of_kind(self, kind: int, rng: Random) -> tuple[Any, Mapping[KeyPath, float]]:
        """Draw a value of this kind, counted from 0, and numbers to suit it in other settings."""


@dataclass(frozen=True)
class UsualTune:
    """What a game's `tune` key holds wherever the scenario does not say."""

    vary: Mapping[str, Any]
    maximize: str
    skills: Sequence[str]
    budget: int
    require: Sequence[str]
    every: Sequence[str]
    """With `require`, these are the limits that keep a winner worth playing, whatever the goal."""


class Choices:
    """One of a list, in no order."""

    parts = 1

    def __init__(self, values: list[Any], own: Any) -> None:
        self._values = values
        self.start = own if own in values else values[0]

    def options(self, most: int) -> list[Any] | None:
        return self._values if len(self._values) <= most else None

    def samples(self) -> list[Any]:
        return self._values

    def random(self, rng: Random) -> Any:
        return rng.choice(self._values)

    def nudged(self, value: Any, rng: Random) -> Any:
        return rng.choice([other for other in self._values if other != value] or [value])

    def crossed(self, value: Any, other: Any, rng: Random) -> Any:
        return rng.choice((value, other))

    def simpler(self, value: Any) -> Iterator[Any]:
        if value != self.start:
            yield self.start
