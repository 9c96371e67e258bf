"""RoboRally: games a second, memory, skills, styles, and what each handicap is worth."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise

from benchmarks.measuring import Figure, in_turns, pace, python

Seat = dict[str, object]

RUN = ("-m", "tuner", "run", "roborally-2016", "--no-report")
WHOLE_GAME = {"extends": "roborally-2016", "rules": {"upgrades": "all"}}
MEMORY = {
    "RoboRally": ("--set", "skill=novice"),
    "Mixed, all upgrades": ("--set", "style=mixed", "--set", "rules.upgrades=all"),
}
LEVELS = (("expert", 3000, 0.0125), ("casual", 5000, 0.027))
EDITIONS = {
    "roborally-2016": ("loading-dock", "sorting-line", "foundry"),
    "roborally-classic": ("assembly-hall", "press-shop", "laser-lab"),
}
"""With the bundled boards of each."""
GAMES = 4000
"""In each seat."""


def totals(game: str, one: Seat, other: Seat, seats: int) -> Counter[str]:
    """Of one player in each seat in turn, on games of its own."""
    import tuner

    found = Counter[str]()
    for seat in range(seats):
        players = [one if n == seat else other for n in range(seats)]
        match = tuner.load({"game": game, "players": players, "style": "standard"}).base.match
        columns = match.play(1, range(1 + seat * GAMES, 1 + (seat + 1) * GAMES)).columns
        for metric in ("win", "dealt", "damage"):
            found[metric] += int(columns[f"{metric}_{seat + 1}"].sum())
    return found


def share_of_wins(game: str, one: Seat, other: Seat, seats: int) -> tuple[float, float, str]:
    """Per cent, margin and interval."""
    from tuner.core import stats

    rate = stats.rate(totals(game, one, other, seats)["win"], seats * GAMES)
    return 100 * rate.mean, 100 * rate.margin, f"{rate.low:.1%} to {rate.high:.1%}"


def styles(game: str) -> Iterator[Figure]:
    """One casual player of each style, among three standard ones."""
    import tuner

    means = {}
    for style in tuner.load({"game": game}).game.styles.named:
        means[style] = {
            k: n / (4 * GAMES) for k, n in totals(game, {"style": style}, {}, 4).items()
        }
        note = "deals {dealt:.1f} and takes {damage:.1f}".format_map(means[style])
        yield Figure(f"{game}: wins of {style}", 100 * means[style]["win"], "%", note=note)
    deals = means["brawler"]["dealt"] / means["racer"]["dealt"]
    takes = means["careful"]["damage"] / means["racer"]["damage"]
    yield Figure(f"{game}: damage dealt, brawler / racer", deals, "x", at_least=1.1)
    yield Figure(f"{game}: damage taken, careful / racer", takes, "x", at_most=0.9)


def boards(game: str, names: Sequence[str]) -> Iterator[Figure]:
    import tuner

    for name in names:
        keys = {"rules.board": name, "style": "standard"}
        games = tuner.load(game, set=keys).base.play(range(1, GAMES + 1)).columns
        wins, lost = ([games[f"{m}_{n}"].mean() for n in (1, 2, 3, 4)] for m in ("win", "deaths"))
        note = f"{sum(lost):.1f} robots lost; seats win {max(wins):.0%} to {min(wins):.0%}"
        yield Figure(f"Turns on {name}", games["turns"].mean(), "", note=note)


def figures() -> Iterator[Figure]:
    # A child inherits its parent's peak memory, so these run before any large import.
    python(*RUN, "--games", "1")
    for name, flags in MEMORY.items():
        few, many = (python(*RUN, *flags, "--games", games)[1] for games in ("2000", "200000"))
        note = f"{many:.0f} MB against {few:.0f} MB"
        yield Figure(f"{name}: memory for 200,000 games / 2,000", many / few, "x", None, 1.2, note)

    from benchmarks.engine import yardstick
    from tuner.core.setting_types import SKILLS

    def speed(name: str, games_a_second: Callable[[], float], target: float) -> Figure:
        ratio, ours, theirs = in_turns(games_a_second, yardstick)
        note = f"{ours:,.0f} games a second against {theirs:,.0f}"
        return Figure(f"{name} / the yardstick", ratio, "x", target, note=note)

    for scenario in EDITIONS:
        edition = partial(pace, {"extends": scenario})
        edition("casual", 10)
        for skill, games, target in LEVELS:
            yield speed(f"{scenario}: 4 {skill}", partial(edition, skill, games), target)
    whole_game = partial(pace, WHOLE_GAME, "casual", 5000, style="mixed")
    yield speed("Mixed, all upgrades: 4 casual", whole_game, 0.02)

    for game, names in EDITIONS.items():
        yield from boards(game, names)
        yield from styles(game)

    for game in EDITIONS:
        for weaker, stronger in pairwise(SKILLS):
            won, margin, note = share_of_wins(game, {"skill": stronger}, {"skill": weaker}, 2)
            yield Figure(f"{game}: {stronger} beats {weaker}", won, "%", 50 + margin, note=note)

    for level in range(-2, 4):
        won, margin, note = share_of_wins("roborally-2016", {"handicap": level}, {}, 4)
        least, most = {-2: (25 + margin, None), 3: (None, 25 - margin)}.get(level, (None, None))
        yield Figure(f"Handicap {level}, against three at 0", won, "%", least, most, note)
