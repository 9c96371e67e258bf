"""What a match adds when its bots know nothing of the game, and must search it or learn it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self, TypeVar

from tuner.core.bots import Bot
from tuner.core.game import Match, Player
from tuner.core.scoring import Scoring

M = TypeVar("M", bound=Match)


class Stage(ABC):
    """A few seconds of training or of bot selection. It may be sent to another process to run."""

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
class BotSelection:
    """The bot of ours that plays a seat, and why."""

    bot: Bot
    games_trained: int = 0
    reason: str = ""
    """A sentence, if there was a choice."""
    obstacle: str = ""
    """A sentence, if the learner was wanted and cannot play this game."""


class Reseatable(Match):
    """A match that can seat other bots under the same rules, so that ours can be tested."""

    players: Sequence[Player]
    named_bots: Sequence[Bot] = ()
    """The designer's own bots."""
    scoring: Scoring
    rules_played: bytes
    """This is equal for two matches that differ only in who plays."""

    @property
    @abstractmethod
    def skilled_seats(self) -> Sequence[int]:
        """List the seats in which one of our bots has choices to make, and not at random."""

    @abstractmethod
    def selection(self, seed: int, seat: int) -> BotSelection:
        """Say which bot plays one of the `skilled_seats`."""

    @abstractmethod
    def reseated(self, players: Sequence[Player]) -> Self:
        """Give the same rules and the same training, with other players."""

    @abstractmethod
    def affordable(self, player: Player) -> int:
        """Estimate how many games one such player can play in a few seconds."""


def unskilled(match: M, seats: Container[int] | None = None) -> M:
    """Give the match with no bot to be trained for these seats, or for any if none is named."""
    if not isinstance(match, Reseatable):
        return match
    return match.reseated(
        [
            replace(each, skill=0.0) if seats is None or seat in seats else each
            for seat, each in enumerate(match.players)
        ]
    )


class Trainable(Match):
    """A match that trains its bots when it is first played. A runner does so beforehand."""

    @property
    @abstractmethod
    def trainings(self) -> int:
        """Count the separately trained bots. Game N has number (N - 1) % trainings."""

    @abstractmethod
    def next_stages(self, seed: int) -> Sequence[Stage]:
        """List the stages that can run side by side now. There are none once it is ready."""

    @abstractmethod
    def trained_once(self) -> Self:
        """Keep only the first training, for work that gives the user no range."""


class Selects(Trainable):
    """A match that chooses a bot for its `auto` seats, on its own rules or as another does."""

    @abstractmethod
    def select_at(self, seed: int) -> None:
        """Choose on its own rules, with the learner that this seed trains."""

    @abstractmethod
    def select_as(self, other: Match) -> bool:
        """Follow another match's choice, if that is of the same game, and tell whether it is."""


class BorrowsLearner(Trainable):
    """A match that can be played by a learner that was trained on other rules."""

    @abstractmethod
    def with_learner_of(self, other: Match) -> Self:
        """Take the other's learner, which saves a training but may miss what has changed."""


class Barrable(Trainable):
    """A match whose learner can adapt to losing some moves."""

    @abstractmethod
    def without(self, seat: int, bars: Sequence[str], practice: int = 0) -> Self:
        """Bar moves to one seat, which then practises that many games. The rest play as before."""


def trainings_of(match: Match) -> int:
    return match.trainings if isinstance(match, Trainable) else 1


class Exploitable(Trainable):
    """A match with secrets, in which a rival might learn to read our bots."""

    @abstractmethod
    def with_exploiter(self, seed: int, seat: int) -> tuple[Self, int] | None:
        """Give a seat a bot that practises against the others, and say for how many games.

        There is none unless the game calls for bluffing, and our learner plays it.
        """
