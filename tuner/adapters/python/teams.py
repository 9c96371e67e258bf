"""Which seats of a class game win together: as the class says, or as random games show."""

import inspect
from collections.abc import Sequence
from typing import Any

from tuner.adapters.python.state import parameters
from tuner.adapters.python.watchdog import Broke
from tuner.core import contest
from tuner.core.contest import Sides
from tuner.core.errors import shorten
from tuner.core.scoring import Scoring

RIVALS = (
    "a method `won` makes a game co-operative, but this one is true whenever one seat is ahead. "
    "If the seats are rivals, rename it. If not, list them all as one team: `teams = [[0, 1]]`."
)
CHANGING = (
    "`teams` must be the same in every game. Draw the players' roles but not their seats, or "
    "rename it."
)
ALWAYS_LEVEL = "If the players win or lose together, give the class a method `won(self)`."
FEWEST_UNEVEN = 5


def declared(game: Any, seats: int) -> Scoring | None:
    """Read the scoring from the `teams` or `won` of a game that is set up. Raises Broke."""
    teams, of_the_class = getattr(game, "teams", None), hasattr(type(game), "teams")
    teams = teams() if callable(teams) else teams
    sides = _as_sides(teams, seats, of_the_class)
    # One that `__init__` sets may be anything else of the designer's, such as each seat's pieces.
    if sides is None and of_the_class:
        raise Broke(
            f"has `{shorten(repr(teams))}` as its `teams`. Expected lists of seats, counted from "
            "0, with no seat twice: `[[0, 2], [1, 3]]`. If it means something else, rename it."
        )
    won = getattr(type(game), "won", None)
    asks_nothing = inspect.isfunction(won) and all(
        p.default is not p.empty for p in parameters(won)
    )
    if (asks_nothing or isinstance(won, property)) and (sides is None or len(sides) == 1):
        return Scoring((tuple(range(seats)),), has_won=True, has_scores=hasattr(game, "scores"))
    return Scoring(sides) if sides else None


def _as_sides(teams: Any, seats: int, for_any_table: bool) -> Sides | None:
    """Read teams as sides. A seat in no team is alone, and a class's teams may name empty seats."""
    try:
        named = [seat for team in teams for seat in team]
    except TypeError:
        return None
    if not all(type(n) is int and n >= 0 for n in named) or len(set(named)) < len(named):
        return None
    if not named or (max(named) >= seats and not (for_any_table and 0 in named)):
        return None
    sides = [tuple(sorted(seat for seat in team if seat < seats)) for team in teams]
    sides += ((seat,) for seat in range(seats) if seat not in named)
    filled = tuple(sorted(filter(None, sides)))
    return None if len(filled) == 1 < min(len(sides), seats) else filled


def are_rivals(games: Sequence[tuple[Sequence[float], bool]]) -> bool:
    """Tell whether `won` only says that somebody has won, as a helper in a game of rivals might."""
    uneven = [won for scores, won in games if len(set(scores)) > 1]
    return len(uneven) >= FEWEST_UNEVEN and all(uneven)


def is_split(scoring: Scoring, scores: Sequence[float]) -> str:
    """Write a complaint if seats that were taken for partners have different scores."""
    if all(scores[seat] == scores[side[0]] for side in scoring.sides for seat in side):
        return ""
    each_alone = [list(side) for side in contest.apart(scoring.seats)]
    return (
        "gave different scores to seats that always had the same one in its trial games, and so "
        f"were taken for partners. Say who plays together, as in `teams = {each_alone}`."
    )
