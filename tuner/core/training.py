"""What a match adds when its bots learn the game before they play it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Self

from tuner.core.game import Match, Player
from tuner.core.scoring import Scoring

AUTO, SEARCH, LEARNER = "auto", "search", "learner"


class Stage(ABC):
    """A few seconds of training or of an audition. It may be sent to another process to run."""

    key: str
    """Equal for all the stages of one training, whichever match asks for it."""
    title: str
    games: int
    games_left: int
    """In this stage and those after it."""

    @abstractmethod
    def run(self) -> Any: ...

    @abstractmethod
    def keep(self, result: Any) -> None: ...


def carry_on(next_stages: Callable[[], Sequence[Stage]]) -> None:
    """Run stages in this process until none is left."""
    while stages := next_stages():
        for stage in stages:
            stage.keep(stage.run())


@dataclass(frozen=True)
class Casting:
    """Which of our bots plays, and why."""

    bot: str
    games_trained: int = 0
    reason: str = ""
    """A sentence, if there was a choice."""
    obstacle: str = ""
    """A sentence, if the learner was wanted and cannot play this game."""


class Trainable(Match):
    """It trains by itself when first played. A runner does so beforehand, and shows progress."""

    players: Sequence[Player]
    named_bots: Sequence[str] = ()
    """The designer's own."""
    scoring: Scoring
    rules_played: bytes
    """Equal for two matches that differ only in who plays."""

    @property
    @abstractmethod
    def thinkers(self) -> Sequence[int]:
        """The seats in which one of our bots has choices to make, and not at random."""

    @abstractmethod
    def next_stages(self, seed: int) -> Sequence[Stage]:
        """Those that can run side by side now. There are none once it is ready to play."""

    def train(self, seed: int) -> None:
        carry_on(lambda: self.next_stages(seed))

    @abstractmethod
    def casting(self, seed: int, seat: int) -> Casting:
        """For one of `thinkers`."""

    @abstractmethod
    def reseated(self, players: Sequence[Player]) -> Self:
        """The same rules and the same training, with other players."""

    @abstractmethod
    def trained_once(self) -> Self:
        """With only the first of its trainings, for work that gives the user no range."""

    @abstractmethod
    def with_learner_of(self, other: Match) -> Self:
        """With the learner of other rules, which saves a training but may miss what has changed."""

    def without(self, seat: int, bars: Sequence[str], practice: int = 0) -> Self:
        """With moves barred to one seat, whose learner then adapts over that many games.

        The other seats play as they did. Only a game with `cards` has this.
        """
        raise TypeError("this game cannot bar a move.")

    @abstractmethod
    def affordable(self, player: Player) -> int:
        """How many games one such player can play in a few seconds."""
