"""What only some matches have. A match derives from each that it has, and a study asks by type.

Those of a match whose bots search or learn are in `training.py`.
"""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tuner.core.errors import KeyPath
from tuner.core.game import Columns, Counts, Match, Story
from tuner.core.scoring import Scoring
from tuner.core.views import Board, Element, HeatMap, Histogram, Sheet


class Decision(NamedTuple):
    seat: int
    offered: Sequence[str]
    taken: str


class HasTurns(Match):
    """A match whose games can be stopped midway, as a plain function's cannot."""

    @abstractmethod
    def play_on(self, seed: int, game: int, turn: int, endings: range) -> Columns:
        """Play a game to the end of `turn`, then finish it with fresh luck for each ending."""

    def decisions(self, seed: int, game: int) -> Iterator[Decision]:
        """Let the bots play a game, and give each decision that they make."""
        position = self.start(seed, game)
        while (seat := position.seat) is not None:
            yield Decision(seat, position.legal_moves(), move := position.bots_move())
            position.play(move)


class Dealt(NamedTuple):
    """Some cards that a seat was dealt, and the deck as it was before."""

    seat: int
    cards: Counter[str]
    deck: Counter[str]


class DealsCards(Match):
    """A match that may deal cards at random into hands."""

    @abstractmethod
    def dealt_cards(self) -> list[str]:
        """Name the cards that are dealt, the commonest first."""

    @abstractmethod
    def deals(self, seed: int, game: int) -> tuple[list[Dealt], Columns]:
        """Let the bots play a game, and give its deals and its metrics."""


class Compiles(Match):
    """A match that may have to be compiled before it can play."""

    @abstractmethod
    def warm_up(self, compiling: Callable[[], None]) -> None:
        """Get ready to play, first calling `compiling` if that will take a while."""


class KeepsScore(Match):
    """A match that may have scores in mid-game."""

    scoring: Scoring

    @abstractmethod
    def scores_by_turn(self, seed: int, game: int) -> list[list[float]]:
        """Give each seat's score at the start and after each turn, or nothing if it cannot."""


class MixesStyles(Match):
    """A match whose `MIXED` seats can be told which styles to draw from."""

    @abstractmethod
    def play_among(
        self, seed: int, games: range, tables: Sequence[str | int]
    ) -> tuple[Columns, NDArray[np.int64]]:
        """Play each game with the mixed seats as one of up to 128 tables, and say which it was.

        A table is a style, or the number of one draw of `MIXED`.
        """


class PlaysDesigns(Match):
    """A match that packs other designs of some of its rules, and plays many in one call."""

    @abstractmethod
    def may_vary(self, path: KeyPath) -> bool:
        """Say whether `packed` takes rules that differ from its own in this setting."""

    @abstractmethod
    def packed(self, rules: Any) -> bytes:
        """Check and pack a design. Raises InputError."""

    @abstractmethod
    def packs_as(self, other: Match) -> bool:
        """Say whether it can play the designs that the other has packed."""

    @abstractmethod
    def play_designs(
        self, seed: int, designs: Sequence[tuple[bytes, range]], tables: Sequence[str | int]
    ) -> tuple[Columns, NDArray[np.int64]]:
        """Play each design on its games, one after another, as `MixesStyles.play_among` would.

        With no tables, the players are as written.
        """


class HasLikelihoods(Match):
    """A match that can tell how likely each style is to make a person's moves."""

    @abstractmethod
    def likelihoods(
        self,
        seed: int,
        game: int,
        moves: Sequence[str],
        people: Collection[int],
        skills: NDArray[np.float64],
    ) -> NDArray[np.float64]:
        """Give the chance that a bot would do as these seats did: by decision, style and skill.

        The styles are the named ones, and then `MIXED`. The moves are all of a game's, and legal.
        """


class HasBoard(Match):
    """A match that is played on a board of squares."""

    implied: Mapping[KeyPath, Any] = MappingProxyType({})
    """The values of settings that may be left empty, such as the size of a map."""

    @abstractmethod
    def board(self) -> Board: ...

    @abstractmethod
    def heat_maps(self, counts: Counts) -> list[HeatMap]: ...


class HasSheet(Match):
    """A match whose design can be written out for people to play by."""

    @abstractmethod
    def sheet(self) -> Sheet: ...


class HasElements(Match):
    """A match whose design has parts, such as a program's steps, that it counts in play."""

    @abstractmethod
    def elements(self) -> list[Element]: ...

    @abstractmethod
    def character(self, counts: Counts) -> str:
        """Say in a sentence how the design plays."""


class HasHistograms(Match):
    """A match that charts some of its counts."""

    @abstractmethod
    def histograms(self, counts: Counts) -> list[Histogram]: ...


class HasCardSheets(Match):
    """A match some of whose settings may be sheets of cards."""

    @abstractmethod
    def card_sheets(self) -> dict[str, list[list[Any]]]:
        """Give each sheet by its key: the headings, and then a row for each card."""


class HasRemarks(Match):
    """A match that knows which of its figures are signs of trouble."""

    @abstractmethod
    def remarks(self, means: Mapping[str, float]) -> list[str]:
        """Give a clause for each thing in these figures that a designer should be warned of."""


class HasSecrets(Match):
    """A match in which a designer's own code decides what each seat may see."""

    @abstractmethod
    def what_bots_see(self) -> list[str]:
        """Give a sentence for each seat."""


class HasInvariants(Match):
    """A match that can check a finished game against its rules, for the conformance suite."""

    @abstractmethod
    def faults(self, story: Story) -> list[str]:
        """Name the invariants that this story breaks."""


def board_of(match: Match) -> Board | None:
    return match.board() if isinstance(match, HasBoard) else None


def implied_of(match: Match) -> Mapping[KeyPath, Any]:
    return match.implied if isinstance(match, HasBoard) else {}


def sheet_of(match: Match) -> Sheet | None:
    return match.sheet() if isinstance(match, HasSheet) else None


def elements_of(match: Match) -> list[Element]:
    return match.elements() if isinstance(match, HasElements) else []


def histograms_of(match: Match, counts: Counts) -> list[Histogram]:
    return match.histograms(counts) if isinstance(match, HasHistograms) else []


def card_sheets_of(match: Match) -> dict[str, list[list[Any]]]:
    return match.card_sheets() if isinstance(match, HasCardSheets) else {}


def remarks_of(match: Match, means: Mapping[str, float]) -> list[str]:
    return match.remarks(means) if isinstance(match, HasRemarks) else []
