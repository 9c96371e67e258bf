"""What the learner finds out about a game from a few random games."""

import math
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from tuner.core.contest import Sides

SURVEY_GAMES = 40
MOST_MOVES = 500
"""With more distinct moves, each comes up too rarely to be learned."""
MOST_COUNTED = 80
UNTOLD = MOST_COUNTED
"""The number of a move that was secret."""
LONGEST_OBSERVATION = 6000
"""In numbers, for a game from OpenSpiel or PettingZoo."""
NO_CHOICE = "no seat had a choice to make"
BATCH = 48
"""Games between two improvements."""
TRAINING_MOVES, USUAL_FEATURES = 1_500_000, 200
"""A game with this many features gets half these moves, since each costs twice as much."""
GAME_IN_MOVES = 15
"""What starting and scoring a game costs."""
FEWEST_GAMES, MOST_GAMES, MIXING_CHOICES = 480, 16_000, 136_000
FEW_CHOICES = 3
SIMPLEST, GAMES_A_POSITION = 3000, 80
BLUFFING = 0.1
"""Below this, a game hardly calls for bluffing."""
WARM_ROUNDS = 4
"""So many rounds from a warm start are as long as a training from nothing."""
WORTH_A_WARM_START, ALIKE = 3000, 0.7
"""In games of training, and as a share of the inputs and moves."""


@dataclass(frozen=True, eq=False)
class Survey:
    seats: int
    features: int = 0
    """How many numbers a seat sees."""
    moves: tuple[Hashable, ...] = ()
    """By name, the commonest first."""
    games: int = 0
    """How many the training has."""
    sides: Sides = ()
    moves_a_game: float = 0.0
    has_words: bool = False
    """Moves are named in words."""
    counts_moves: bool = False
    """The features may not tell all, so a seat also sees how often it has made each common move."""
    public_moves: bool = False
    """A seat also sees each rival's moves so far, but for the secret ones."""
    pointed_at: Mapping[Hashable, Sequence[tuple[Hashable, int, float]]] = field(
        default_factory=dict
    )
    """For a word, the features that it is a key of: each one's kind, its place, and a scale."""
    for_score: bool = False
    """Each seat plays for its mean score, and not for the win."""
    only_wins: bool = False
    """The game is co-operative, and gives no part marks."""
    rivals: tuple[str, ...] = ()
    """The designer's own bots."""
    choices_a_seat: float = 0.0
    has_secrets: bool = False
    """A seat knows something that its rivals do not, so its moves may give that away."""
    secret_choices: bool = False
    """A seat often has to choose without knowing what a rival chose."""
    feature_names: tuple[Hashable, ...] = ()
    starts_warm: bool = False
    """Its training goes on from that of the game as it is written."""
    layout: Any = None
    """The game's own note of what the features are, as plain data."""
    obstacle: str = ""
    """Why the learner cannot play, if so."""

    @property
    def together(self) -> bool:
        return len(self.sides) == 1

    @property
    def bluffing(self) -> float:
        """Tell, from 0 to 1, how much a seat should mix its moves so as not to be read.

        Mixing costs a little at each choice, so it pays where a game turns on a few of them.
        """
        if self.together or not (self.has_secrets or self.secret_choices):
            return 0.0
        return 1.0 if self.secret_choices else min((FEW_CHOICES / self.choices_a_seat) ** 2, 1.0)

    @cached_property
    def counted(self) -> int:
        """Return how many moves are counted, with room for a few that only good play reaches."""
        return min(len(self.moves) + 5, MOST_COUNTED) if self.counts_moves else 0

    @cached_property
    def inputs(self) -> int:
        """Count the critic's inputs. The policy has all but the last `counted` of them."""
        return 1 + self.seats + self.features + (self.histories + 1) * self.counted

    @property
    def histories(self) -> int:
        """Count a seat's sets of inputs about moves: its own, or everyone's and their last."""
        return 2 * self.seats if self.public_moves else 1

    @property
    def warm_games(self) -> int:
        return in_batches(self.games / WARM_ROUNDS)

    @property
    def could_start_warm(self) -> bool:
        """A mixture of moves takes all its games to settle, wherever it starts."""
        return self.games >= WORTH_A_WARM_START and self.bluffing < BLUFFING

    def is_like(self, other: "Survey") -> bool:
        """Tell whether what is learned under the other's rules is a good start under these."""
        names = [*self.feature_names, *self.moves]
        known = {*other.feature_names, *other.moves}
        alike = sum(name in known for name in names) >= ALIKE * len(names)
        return alike and 0.5 <= other.moves_a_game / self.moves_a_game <= 2


def with_usual_games(survey: Survey, positions: int) -> Survey:
    """Plan fewer games if they are long, or if the survey met few distinct positions."""
    cost = (survey.moves_a_game + GAME_IN_MOVES) * (1 + survey.features / USUAL_FEATURES)
    enough = min(SIMPLEST + GAMES_A_POSITION * positions, MOST_GAMES)
    # A mixture takes more games to get right than a best move does.
    mixing = MIXING_CHOICES / max(survey.choices_a_seat * survey.seats, 2)
    enough = max(enough, round(survey.bluffing * mixing))
    return replace(survey, games=in_batches(max(min(TRAINING_MOVES / cost, enough), FEWEST_GAMES)))


def in_batches(games: float) -> int:
    return math.ceil(games / BATCH) * BATCH
