"""RoboRally

Every row has four casual players, of the `standard` style unless it names another. A board is
played 4,000 times. For a style or a handicap, one player has it and the other three do not, in
4,000 games from each seat on the default board. Those wins are good to 1 point, and an even share
is 25%.
"""

from collections.abc import Iterator, Sequence

import tuner
from benchmarks.measuring import Figure, in_each_seat, sized

EDITIONS = {
    "2016": ("loading-dock", "sorting-line", "foundry"),
    "classic": ("assembly-hall", "press-shop", "laser-lab"),
}
GAMES = 4000


def _one_among_three(edition: str, seat: dict[str, object]) -> dict[str, float]:
    scenario = {"game": f"roborally-{edition}", "style": "standard"}
    own, _ = in_each_seat(scenario, seat, {}, 4, GAMES)
    return {name: column.mean() for name, column in own.items()}


def _boards(edition: str, names: Sequence[str]) -> Iterator[Figure]:
    for name in names:
        scenario = tuner.load(
            f"roborally-{edition}", set={"rules.board": name, "style": "standard"}
        )
        games = scenario.base.play(range(1, sized(GAMES) + 1)).columns
        wins, lost = ([games[f"{m}_{n}"].mean() for n in (1, 2, 3, 4)] for m in ("win", "deaths"))
        note = f"{sum(lost):.1f} robots lost; seats win {min(wins):.0%} to {max(wins):.0%}"
        yield Figure(f"Turns on `{name}`", round(games["turns"].mean(), 1), "", note=note)


def _styles(edition: str) -> Iterator[Figure]:
    means, name = {}, edition.capitalize()
    for style in tuner.load(f"roborally-{edition}").game.bots.styles:
        means[style] = _one_among_three(edition, {"style": style})
        note = "deals {dealt:.1f} damage and takes {damage:.1f}".format_map(means[style])
        yield Figure(f"{name}: wins of `{style}`", 100 * means[style]["win"], "%", note=note)
    deals = means["brawler"]["dealt"] / means["racer"]["dealt"]
    takes = means["careful"]["damage"] / means["racer"]["damage"]
    yield Figure(f"{name}: damage dealt by `brawler`, against `racer`", deals, "x", at_least=1.1)
    yield Figure(f"{name}: damage taken by `careful`, against `racer`", takes, "x", at_most=0.9)


def figures() -> Iterator[Figure]:
    for edition, names in EDITIONS.items():
        yield from _boards(edition, names)
    for edition in EDITIONS:
        yield from _styles(edition)
    for level in range(-2, 4):
        won = 100 * _one_among_three("2016", {"handicap": level})["win"]
        targets = {-2: (26, None), 3: (None, 24)}.get(level, ())
        yield Figure(f"2016: wins at handicap {level}", won, "%", *targets)
