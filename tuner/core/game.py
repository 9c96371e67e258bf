"""What every game supplies. Everything above `games/` works through these.

What only some have is in `game_features.py`, `match_features.py` and `training.py`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from tuner.core.bots import BUILT_IN, Bot, Catalogue
from tuner.core.bounds import Bounds
from tuner.core.choices import Choice, Guide, Verdict, any_of
from tuner.core.errors import Mistake, shorten, suggest
from tuner.core.metrics import Metric, Outcome
from tuner.core.setting_types import OR_NULL, Settings, Skill, Text
from tuner.core.views import Board, Frame, View

Columns = dict[str, NDArray[np.float64]]
"""For each metric, its value in each of some games. NaN where a game has none."""

Counts = dict[str, NDArray[np.int64]]
"""Named arrays of events, summed over games."""


@dataclass(frozen=True)
class Player:
    """Who sits in one seat."""

    skill: float
    style: str | None = None
    """In a game with styles: one of them, or several with their shares."""
    bot: Bot = BUILT_IN


def seats_of_bots(players: Sequence[Player]) -> list[int]:
    """List the seats in which `skill` counts, as it does not for a script."""
    return [seat for seat, player in enumerate(players) if player.bot.has_skill]


PLAYER_KEYS = ("skill", "style", "bot")
"""A scenario's keys that say who plays, for seats without their own."""


class Seat(Settings):
    """The keys that a seat has in every game."""

    name: Text | None = Field(None, title="Name", description="Shown in replays.")
    skill: Annotated[Skill | None, OR_NULL] = Field(
        None, title="Skill", description="This seat's own skill, in place of the scenario's."
    )


@dataclass(frozen=True)
class Seats:
    """How many may play a game, and what a scenario may say of each."""

    counts: range
    usual: int
    model: type[Seat] = Seat
    noun: str = "players"
    """What sentences call them: "tanks"."""
    places: tuple[str, ...] = ()
    """The keys of a seat that say where it is, rather than who plays it."""


@dataclass(frozen=True)
class Cost:
    """What it takes to play a match. The defaults are those of a compiled game."""

    slow: bool = False
    """True if a study should leave out the checks that nobody asked for."""
    holds_the_gil: bool = False
    """True for plain Python, which needs processes to use several cores, and heeds Ctrl-C."""
    isolated: bool = False
    """True if even a short run needs another process, as the game may hang, crash or use sets."""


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


class IllegalMove(ValueError):
    """The move is not one of the legal ones. Nothing has changed."""


class Position(ABC):
    """One game in play, stopped at a decision or at its end. Seats count from 0."""

    @property
    @abstractmethod
    def seat(self) -> int | None:
        """Return the seat that has to decide, or None once the game is over."""

    def legal_moves(self) -> list[str]:
        """List the legal moves in the game's words, each once."""
        return [] if self.seat is None else list(self._moves())

    def play(self, move: str) -> None:
        """Make a move, and run on to the next decision. Raises IllegalMove."""
        moves = {} if self.seat is None else self._moves()
        if move not in moves:
            hint = suggest(move, list(moves)[:20]) if moves else "The game is over."
            raise IllegalMove(f"`{shorten(move)}` is not a legal move. {hint}")
        self._apply(moves[move])

    def bots_move(self) -> str:
        """Return what this seat's bot or script would play. Asking again gives the same answer."""
        if self.seat is None:
            raise IllegalMove("The game is over.")
        chosen = self._choose()
        for words, move in self._moves().items():
            if move == chosen:
                return words
        raise IllegalMove(f"the bot chose `{chosen}`, which is not a legal move.")

    def let_bots_play(self, people: Collection[int] = ()) -> None:
        """Let the bots play until one of these seats has a decision, or the game ends."""
        while self.seat is not None and self.seat not in people:
            self._apply(self._choose())

    @abstractmethod
    def view(self, seat: int) -> View:
        """Return all that this seat may see, and nothing else."""

    @property
    def has_secrets(self) -> bool:
        """Tell whether one seat may now know what another does not."""
        return True

    def choice(self, laid: Sequence[str] = ()) -> Choice:
        """Put the pending decision to a person. `laid` has each slot's card in a plan, or ""."""
        return any_of(self.legal_moves())

    def watch(self, people: Collection[int]) -> None:
        """Keep what these seats see, for `seen`. Call it before the first move."""
        return

    def seen(self, seat: int) -> list[View] | None:
        """Return each moment so far as a watching seat saw it, or None if the game cannot tell."""
        return None

    def play_and_tell(self, move: str, seat: int) -> bool:
        """Make a move, and tell whether it may have shown this seat any dice or any secret."""
        self.play(move)
        return True

    def guide(self) -> Guide:
        return Guide()

    def verdict(self) -> Verdict:
        """Say why the game ended as it did, once it is over."""
        return Verdict()

    @abstractmethod
    def reshuffled(self, seat: int, seed: int) -> "Position":
        """Return a position that this seat could not tell from this one, with other luck to
        come."""

    @abstractmethod
    def story(self) -> Story:
        """Return the whole game with its secrets, once it is over."""

    @abstractmethod
    def _moves(self) -> Mapping[str, Any]:
        """Return the legal moves as the game holds them, by their words."""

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
    bot_seats: Sequence[int]
    """The seats, from 0, in which a bot plays at some `skill`."""
    warnings: Sequence[Mistake] = ()
    """Settings that are legal but can hardly be what was meant."""
    cost = Cost()

    @abstractmethod
    def play(self, seed: int, games: range) -> Played:
        """Play these games. Several threads may call this at once."""

    @abstractmethod
    def start(self, seed: int, game: int) -> Position:
        """Set up one game, and stop at its first decision."""

    @abstractmethod
    def bounds(self) -> dict[str, Bounds]:
        """Give the least and the most of each number that has any. No interval passes them."""

    def retell(self, seed: int, game: int) -> Story:
        """Let the bots play one game, and give its story."""
        position = self.start(seed, game)
        position.let_bots_play()
        return position.story()


@dataclass(frozen=True, eq=False)
class Game:
    """A game's entry in the registry. Loading one must not import its kernels."""

    name: str
    title: str
    about: str
    version: int
    """This rises whenever rules or bots change behaviour, and never for speed."""
    rules: type[Settings]
    seats: Seats
    bots: Catalogue
    prepare: Callable[[Any, Sequence[Any], Sequence[Player], Mapping[str, float]], Match]
    """Makes a match from rules, seats, their players and the knobs, or raises InputError."""
    starter: Path
    """The commented scenario that `tuner new` writes."""
    show: tuple[str, ...] = ()
    """The metrics that a report leads with. Higher is better for the first."""
    default_games: int = 10_000
