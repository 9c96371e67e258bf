"""RoboRally: games a second, memory, the levels of skill, and what each handicap is worth."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from benchmarks.measuring import Figure, in_turns, python, seconds

Seat = dict[str, object]

RUN = ("-m", "tuner", "run", "roborally-2016", "--set", "skill=novice", "--no-report", "--games")
LEVELS = (("expert", 3000, 0.0125), ("casual", 5000, 0.027))
EDITIONS = ("roborally-2016", "roborally-classic")
GAMES = 4000
"""In each seat."""


def pace(scenario: str, skill: str, games: int) -> float:
    import tuner

    # A sweep of one skill, since `run` would also play its quick check of the other skills.
    alone = {"extends": scenario, "sweep": {"skill": [skill]}}
    return games / seconds(partial(tuner.sweep, alone, games=games, jobs=1))


def share_of_wins(game: str, one: Seat, other: Seat, seats: int) -> tuple[float, float, str]:
    """Of one player in each seat in turn, on games of its own: per cent, margin and interval."""
    import tuner
    from tuner.core import stats

    wins = 0
    for seat in range(seats):
        players = [one if n == seat else other for n in range(seats)]
        match = tuner.load({"game": game, "players": players}).base.match
        numbers = range(1 + seat * GAMES, 1 + (seat + 1) * GAMES)
        wins += int(match.play(1, numbers).columns[f"win_{seat + 1}"].sum())
    rate = stats.rate(wins, seats * GAMES)
    return 100 * rate.mean, 100 * rate.margin, f"{rate.low:.1%} to {rate.high:.1%}"


def figures() -> Iterator[Figure]:
    # A child inherits its parent's peak memory, so these run before any large import.
    python(*RUN, "1")
    few, many = (python(*RUN, games)[1] for games in ("2000", "200000"))
    note = f"{many:.0f} MB against {few:.0f} MB"
    yield Figure("RoboRally: memory for 200,000 games / 2,000", many / few, "x", None, 1.2, note)

    from benchmarks.engine import yardstick
    from tuner.core.setting_types import SKILLS

    for scenario in EDITIONS:
        pace(scenario, "casual", 10)
        for skill, games, target in LEVELS:
            ratio, ours, theirs = in_turns(partial(pace, scenario, skill, games), yardstick)
            note = f"{ours:,.0f} games a second against {theirs:,.0f}"
            yield Figure(f"{scenario}: 4 {skill} / the yardstick", ratio, "x", target, note=note)

    for game in EDITIONS:
        for weaker, stronger in pairwise(SKILLS):
            won, margin, note = share_of_wins(game, {"skill": stronger}, {"skill": weaker}, 2)
            yield Figure(f"{game}: {stronger} beats {weaker}", won, "%", 50 + margin, note=note)

    for level in range(-2, 4):
        won, margin, note = share_of_wins("roborally-2016", {"handicap": level}, {}, 4)
        least, most = {-2: (25 + margin, None), 3: (None, 25 - margin)}.get(level, (None, None))
        yield Figure(f"Handicap {level}, against three at 0", won, "%", least, most, note)
