"""In a sweep over the number of players: each seat against its even share."""

from collections.abc import Iterator

from tuner.core import contest
from tuner.core.errors import listed
from tuner.core.stats import Estimate, widened, z_for
from tuner.reporting import words
from tuner.reporting.slices import along, live_axes
from tuner.results.types import Measured


def tables(result: Measured) -> list[list[Estimate]]:
    """Each seat's wins, for each number of players. Any other setting is at its best."""
    names = contest.wins(result.outcomes)
    for axis in live_axes(result):
        points = along(result, axis, result.top.params)
        found = [
            [point.metrics[name] for name in names if name in point.metrics] for point in points
        ]
        if len(set(map(len, found))) == len(found):
            return sorted((wins for wins in found if len(wins) > 1 and even(wins)), key=len)
    return []


def even(wins: list[Estimate]) -> float:
    """Of the games that somebody wins."""
    return sum(win.mean or 0 for win in wins) / len(wins)


def by_number(result: Measured) -> Iterator[str]:
    found, level = tables(result), []
    z = z_for(sum(map(len, found)))
    for wins in found:
        ranked = sorted(enumerate(wins, 1), key=lambda seat: -(seat[1].mean or 0))
        sure = (widened(win, z) for win in wins)
        if not any(not (w.low or 0) <= even(wins) <= (w.high or 1) for w in sure):
            level.append(str(len(wins)))
            continue
        (best, most), (worst, least) = ranked[0], ranked[-1]
        fair = words.number(even(wins), words.SHARE, most.margin)
        yield (
            f"With {len(wins)} {result.players_noun}, an even share is {fair}% of games, but seat "
            f"{best} wins {words.figure(most, words.SHARE)} and seat {worst} wins "
            f"{words.figure(least, words.SHARE)}."
        )
    if level:
        yield f"With {listed(level, 'or')} {result.players_noun}, no seat is clearly off its share."
