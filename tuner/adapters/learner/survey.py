"""What the learner finds out about a game from a few random games."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

from tuner.core.contest import Sides

SURVEY_GAMES = 40
MOST_MOVES = 500
"""With more distinct moves, each comes up too rarely to be learned."""
MOST_COUNTED = 48
BATCH = 48
"""Games between two improvements."""
TRAINING_MOVES, USUAL_FEATURES = 1_500_000, 50
"""A game with this many features gets half these moves, since each costs twice as much."""
GAME_IN_MOVES = 15
"""What starting and scoring a game costs."""
FEWEST_GAMES, MOST_GAMES = 480, 16_000
SIMPLEST, GAMES_A_POSITION = 3000, 80


@dataclass(frozen=True, eq=False)
class Survey:
    seats: int
    features: int = 0
    """How many numbers a seat sees."""
    moves: tuple[Hashable, ...] = ()
    games: int = 0
    """How many the training has."""
    sides: Sides = ()
    moves_a_game: float = 0.0
    counts_moves: bool = False
    """A seat also sees how often it has made each move."""
    bluffing: bool = False
    """A seat often has to choose without knowing what a rival chose."""
    layout: Any = None
    """The game's own note of what the features are, as plain data."""
    obstacle: str = ""
    """Why the learner cannot play, if so."""

    @property
    def together(self) -> bool:
        return len(self.sides) == 1

    @property
    def counted(self) -> int:
        """Return how many moves are counted, with room for a few that only good play reaches."""
        fits = self.counts_moves and len(self.moves) < MOST_COUNTED
        return len(self.moves) + 5 if fits else 0


def usual_games(moves_a_game: float, features: int, positions: int, bluffing: bool) -> int:
    """Choose a training's length, which is less for a long game or one with few positions."""
    cost = (moves_a_game + GAME_IN_MOVES) * (1 + features / USUAL_FEATURES)
    enough = MOST_GAMES if bluffing else SIMPLEST + GAMES_A_POSITION * positions
    games = min(TRAINING_MOVES / cost, enough)
    return round(min(max(games, FEWEST_GAMES), MOST_GAMES) / BATCH) * BATCH
