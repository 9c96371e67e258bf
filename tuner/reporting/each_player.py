"""What a log tells of each player, in sentences and tables."""

from collections.abc import Collection, Iterator

from tuner.core.errors import listed
from tuner.core.stats import Estimate
from tuner.reporting import logs, words
from tuner.reporting.levels import UNSURE
from tuner.reporting.tabulate import Cell, Grid
from tuner.results.ratings import Rated, Ratings

ROUGH = 0.2
"""A range of chances wider than this is only a rough guide."""
UNEVEN_STARTS = 0.05
MOST_NAMED = 6
_TO_NOTE = {
    "last": "who came last",
    "order": "the whole order of finishing",
    "starts": "where each player started",
    "seats": "who sat where",
    "handicaps": "any handicaps",
    "turns": "the number of rounds",
    "scores": "everyone's score",
}


def percent(share: float | None) -> str:
    """To the whole point, which is as much as a log can tell."""
    share = share or 0
    return "under 1%" if 0 < share < 0.005 else "over 99%" if 0.995 <= share < 1 else f"{share:.0%}"


def span(chance: Estimate) -> str:
    return f"{100 * (chance.low or 0):.0f} to {chance.high or 0:.0%}"


def chance_cell(chance: Estimate) -> Cell:
    return Cell(percent(chance.mean), span(chance))


def name(player: Rated) -> str:
    return words.value(player.name, 40)


def ranked(ratings: Ratings) -> list[Rated]:
    return sorted(ratings.players, key=lambda player: -(player.share.mean or 0))


def what_was_read(ratings: Ratings, tonight: Collection[str] = ()) -> Iterator[str]:
    """How many games, of whom, and what was left out."""
    players = _of(ratings, tonight)[:MOST_NAMED]
    records = [
        f"{name(p)} {'' if number else 'won '}{p.wins:,} of {p.skill.n:,}"
        for number, p in enumerate(players)
    ]
    games, count = words.count(ratings.logged_games, "game"), len(ratings.players)
    among = f" among {count} players" if count > len(players) else ""
    yield f"Read {games}{among}: {listed(records, 'and')}."
    if ratings.with_guests:
        games = words.count(ratings.with_guests, "game")
        yield f"Guests were in {games}, and count as average players."
    yield from logs.in_brief(ratings.log)


def _of(ratings: Ratings, tonight: Collection[str]) -> list[Rated]:
    """Tonight's players, or else everyone, from those with most games."""
    players = [player for player in ratings.players if player.name in tonight] or ratings.players
    return sorted(players, key=lambda player: -player.skill.n)


def what_is_sure(ratings: Ratings) -> Iterator[str]:
    by_weaker: dict[tuple[str, ...], list[str]] = {}
    for player in (player for player in ranked(ratings) if player.above):
        by_weaker.setdefault(tuple(player.above), []).append(name(player))
    sure = [
        f"{listed(strong, 'and')} {'are' if strong[1:] else 'is'} stronger than "
        + listed((words.value(each, 40) for each in weak), "and")
        for weak, strong in list(by_weaker.items())[:MOST_NAMED]
    ]
    count = len(ratings.players)
    if not sure:
        yield f"There are {UNSURE} that anyone is stronger than anyone else."
    elif sum(len(player.above) for player in ratings.players) == count * (count - 1) // 2:
        yield f"The order is clear: {', then '.join(map(name, ranked(ratings)))}."
    else:
        yield f"It is clear that {'; '.join(sure)}. For the rest, there are {UNSURE}."


def how_much(ratings: Ratings, tonight: Collection[str] = ()) -> Iterator[str]:
    """How little the log tells, and what more to note down."""
    players = _of(ratings, tonight)
    regulars = [player for player in players if 2 * player.skill.n >= players[0].skill.n]
    player = max(regulars, key=lambda p: (p.share.high or 0) - (p.share.low or 0))
    chance, games = player.share, ratings.logged_games
    own = f"{name(player)}'s chance on even terms"
    if len(players) < len(ratings.players):
        own += " against everyone in the log"
    if (chance.high or 0) - (chance.low or 0) > ROUGH:
        enough = float(f"{max(4 * games, 20):.1g}")
        yield (
            f"{words.count(games, 'game')} can tell only a little: {own} could be anywhere from "
            f"{span(chance)}. It takes about {enough:,.0f} games to halve such a range."
        )
    else:
        yield f"From {words.count(games, 'game')}, {own} is known to be from {span(chance)}."
    if {"turns", "scores"} & set(ratings.lacks):
        yield (
            "Who beat whom shows who is stronger, but hardly how well the whole table plays. "
            "So the range of each skill stays wide."
        )
    least, best = min(ratings.by_start), max(ratings.by_start)
    for place in ("start", "seat"):
        if f"{place}s" in ratings.lacks and best - least > UNEVEN_STARTS:
            yield (
                f"The log does not give the {place}s, and they matter: equal players win from "
                f"{percent(least)} to {percent(best)} by {place}. Whoever always has a good one "
                "seems stronger than they are."
            )
    if notes := [_TO_NOTE[each] for each in ratings.lacks]:
        yield f"To learn more from each game, also note {listed(notes, 'and')}."


def table(ratings: Ratings) -> Grid:
    lasts = ratings.table_size > 2 and any(player.lasts for player in ratings.players)
    rows = [
        [
            Cell(name(player)),
            Cell(f"{player.skill.mean:.2f}", f"{player.skill.low:.2f} to {player.skill.high:.2f}"),
            chance_cell(player.share),
            *(Cell(f"{n:,}") for n in (player.skill.n, player.wins, *[player.lasts] * lasts)),
        ]
        for player in ranked(ratings)
    ]
    headings = ["Player", "Skill", "Chance on even terms", "Games", "Won", *["Last"] * lasts]
    note = (
        "A skill is that of our bots: 0.3 is a novice, 0.6 casual and 1 an expert. Even terms are "
        f"a game of {ratings.table_size}, with no handicaps and no better start."
    )
    return Grid(headings, 1, rows, title="Each player", note=note)
