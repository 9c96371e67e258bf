"""What the learner needs of a game."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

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
