"""What the learner needs of a game."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Self

from tuner.adapters.learner.survey import Survey

if TYPE_CHECKING:  # It would import Numba.
    from tuner.adapters.learner.policy import Episode, Policy


class SelfPlay(ABC):
    """A game with its rules fixed, as the learner practises it. It must survive pickling."""

    @property
    @abstractmethod
    def fingerprint(self) -> bytes:
        """Return bytes that are equal for two games only if a training would be the same."""

    @abstractmethod
    def survey(self) -> Survey: ...

    @abstractmethod
    def play(
        self, policy: "Policy", seed: int, games: range
    ) -> Iterator[tuple["Episode", Sequence[float]]]:
        """Play with the learner in every seat, and give each game's episode and standings."""

    def as_written(self) -> Self | None:
        """Return the game with all its settings at their defaults, unless this is that game."""
        return None

    def easier(self) -> list[dict[str, Any]]:
        """Find rules under which random play sometimes wins, and some steps back to these."""
        return []

    def with_rules(self, rules: dict[str, Any]) -> Self:
        """Return the game under some of the `easier` rules."""
        return self
