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

Scores = Sequence[Sequence[float]]


RIVALS = (
    "a method `won` makes a game co-operative, but these seats' scores are those of rivals. "
    "If they are rivals, rename that method."
)


def declared(game: Any, seats: int) -> Scoring | None:
    """From the `teams` or `won` of a game that is set up. Raises Broke."""
    teams = getattr(game, "teams", None)
    teams = teams() if callable(teams) else teams
    sides = _as_sides(teams, seats)
    # One that `__init__` sets may be anything else of the designer's, such as the teams' scores.
    if sides is None and hasattr(type(game), "teams"):
        raise Broke(
            f"has `{shorten(repr(teams))}` as its `teams`. Expected lists of seats, counted from "
            "0, with no seat twice: `[[0, 2], [1, 3]]`."
        )
    won = getattr(type(game), "won", None)
    asks_nothing = inspect.isfunction(won) and all(
        p.default is not p.empty for p in parameters(won)
    )
    if asks_nothing and (sides is None or len(sides) == 1):
        return Scoring((tuple(range(seats)),), has_won=True, has_scores=hasattr(game, "scores"))
    return Scoring(sides) if sides else None


def _as_sides(teams: Any, seats: int) -> Sides | None:
    """Seats that are empty at this table are passed over, and one that is in no team is alone."""
    try:
        named = [seat for team in teams for seat in team]
    except TypeError:
        return None
    if not all(type(n) is int and n >= 0 for n in named) or len(set(named)) < len(named):
        return None
    if named and 0 not in named and max(named) == seats:  # counted from 1
        return None
    sides = [tuple(sorted(seat for seat in team if seat < seats)) for team in teams]
    sides += ((seat,) for seat in range(seats) if seat not in named)
    return tuple(sorted(filter(None, sides))) if named else None


def are_rivals(scoring: Scoring, games: Scores) -> bool:
    """Whether a game with `won` has scores that only rivals would: one's gain is another's loss."""
    uneven = [game for game in games if len(set(game)) > 1]
    return scoring.has_won and len(uneven) > 1 and len({sum(game) for game in uneven}) == 1


def is_split(scoring: Scoring, scores: Sequence[float]) -> str:
    """If seats that were taken for partners have different scores, what to tell the designer."""
    if all(scores[seat] == scores[side[0]] for side in scoring.sides for seat in side):
        return ""
    each_alone = [list(side) for side in contest.apart(scoring.seats)]
    return (
        "gave different scores to seats that always had the same one in its trial games, and so "
        f"were taken for partners. Say who plays together, as in `teams = {each_alone}`."
    )
