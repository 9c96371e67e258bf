"""What every game that a seat can win has in common."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from tuner.core.errors import Mistake
from tuner.core.game import Columns, Seat
from tuner.core.metrics import SEAT_TONES, Metric, Outcome

Sides = tuple[tuple[int, ...], ...]
"""The seats, from 0, that win and lose together."""

AGAINST = "against"
"""In the settings of one side of a matchup, this names the other."""
SHARE = Metric(
    "share",
    "Share of wins",
    "its share of the wins",
    "share",
    "Over every seat, with a draw split among those who drew.",
)


def seat_names(seats: Sequence[Seat]) -> list[str]:
    return [seat.name or f"Seat {number}" for number, seat in enumerate(seats, 1)]


def name_clashes(names: Sequence[str]) -> Iterator[Mistake]:
    for index, name in enumerate(names):
        if name in names[:index]:
            yield Mistake(f"another seat is called `{name}`.", ("players", index, "name"))


def metrics(names: Sequence[str], win: str, draw: str, timeout: str) -> list[Metric]:
    """Define `win_N`, `draw`, `timeout` and `turns`. The phrase `win` follows "Seat 1"."""
    return [
        *(
            Metric(f"win_{n}", f"{name} wins", f"{name} wins", "rate", f"Seat {n} {win}.")
            for n, name in enumerate(names, 1)
        ),
        Metric("draw", "Draw", "it is a draw", "rate", draw),
        Metric("timeout", "Time runs out", "time runs out", "rate", timeout),
        Metric(
            "turns", "Turns", "the number of turns", "number", "The turn in which the game ends."
        ),
    ]


def apart(seats: int) -> Sides:
    """Return the sides of a game in which each seat plays for itself."""
    return tuple((seat,) for seat in range(seats))


def outcomes(players: int | Sides, draw: str = "", timeout: str = "") -> list[Outcome]:
    """List the endings for so many seats, or these sides, with advice on draws and timeouts."""
    return [
        *(
            Outcome(f"win_{first + 1}", SEAT_TONES[first], partners=tuple(partners))
            for first, *partners in (apart(players) if isinstance(players, int) else players)
        ),
        Outcome("draw", "under", draw),
        Outcome("timeout", "neutral", timeout),
    ]


def sides(outcomes: Sequence[Outcome]) -> Sides:
    """Return the seats that win together. There are none unless the game is a contest."""
    winners = (outcome for outcome in outcomes if outcome.tone in SEAT_TONES)
    return tuple((SEAT_TONES.index(each.tone), *each.partners) for each in winners)


def wins(outcomes: Sequence[Outcome]) -> list[str]:
    """Name each seat's `win_N`, in order. There are none unless the game is a contest."""
    return [f"win_{seat + 1}" for seat in range(sum(map(len, sides(outcomes))))]


def shares(columns: Columns, outcomes: Sequence[Outcome]) -> NDArray[np.float64]:
    """Return, for each seat, its side's share of each game's win.

    With no winner, the sides that are level at the top split it.
    """
    teams = sides(outcomes)
    side_of = {seat: number for number, side in enumerate(teams) for seat in side}
    return _shares(columns, [side[0] for side in teams])[[side_of[n] for n in sorted(side_of)]]


def _shares(columns: Columns, seats: Sequence[int]) -> NDArray[np.float64]:
    def each(kind: str) -> NDArray[np.float64] | None:
        names = [f"{kind}_{seat + 1}" for seat in seats]
        return np.array([columns[n] for n in names]) if columns.keys() >= {*names} else None

    wins = each("win")
    assert wins is not None
    if (won := wins.any(axis=0)).all():
        return np.asarray(wins / wins.sum(axis=0))
    ways = ((each("top"), 1), (each("rank"), -1), (each("score"), 1), (wins, 1))
    standing = next(sign * values for values, sign in ways if values is not None)
    standing = np.where(won, wins, np.nan_to_num(standing, nan=-np.inf))
    tops = standing == standing.max(axis=0)
    # A draw is never one seat's, whatever its score.
    tops |= ~won & (tops.sum(axis=0) == 1) & (columns.get("draw", 0) == 1)
    return np.asarray(tops / tops.sum(axis=0))
