"""What a run of seasons found, in sentences and tables."""

import math
from collections.abc import Iterator

import numpy as np

from tuner.commands.season.result import Climb, Seasons, Standing
from tuner.core.errors import listed
from tuner.core.stats import Estimate
from tuner.reporting import findings, words
from tuner.reporting.levels import MOST_TOLD, level_names
from tuner.reporting.report import Report
from tuner.reporting.slices import live_axes
from tuner.reporting.tabulate import Answer, Cell, Grid, cell, change_cell, setting_cells
from tuner.reporting.words import SHARE

STUCK = 0.5
"""A player who ends this share of seasons at one end of the ladder has run out of levels."""


def wins_at(result: Seasons, index: int) -> tuple[list[Estimate], list[Estimate]]:
    """Each player's share without the system, and with it."""
    seats = range(1, len(result.standings[index].players) + 1)
    without, with_it = (
        [p.metrics[f"win_{n}"] for n in seats] for p in result.points[2 * index :][:2]
    )
    return without, with_it


def answer(result: Seasons) -> Answer:
    axes, said = live_axes(result), []
    for index, standing in enumerate(result.standings[:MOST_TOLD]):
        own = list(_sentences(result, index))
        said += [words.where(axes, standing.params, s) for s in (own[:2] if axes else own)]
    if len(result.standings) > MOST_TOLD:
        said.append(f"The tables have all {len(result.standings):,} points of the sweep.")
    said += findings.expectations(result, result.points[1::2])
    played = f"{words.count(result.repeats, 'season')} of {words.count(result.length, 'game')}"
    return Answer(played, said, [_players(result), _gaps(result)])


def _points(gap: Estimate) -> str:
    return words.number(gap.mean, SHARE, gap.margin)


def _sentences(result: Seasons, index: int) -> Iterator[str]:
    standing, (without, with_it) = result.standings[index], wins_at(result, index)
    before, after, change = standing.gap_without, standing.gap_with, standing.gap_change
    gap = "the gap between the most and the fewest wins"
    likely = words.likely(after, SHARE).replace("%", "")
    if change.excludes_zero:
        way = "narrows" if (change.mean or 0) < 0 else "widens"
        yield f"the system {way} {gap} from {_points(before)} points to {_points(after)}{likely}."
    else:
        yield (
            f"the system makes no clear difference to {gap}: "
            f"{_points(before)} points without it, and {_points(after)}{likely} with it."
        )
    moves = [
        f"{player.name} goes from {words.figure(old, SHARE)} to {words.figure(new, SHARE)}"
        for player, old, new in zip(standing.players, without, with_it, strict=True)
    ]
    yield f"in games won, {listed(moves, 'and')}."
    if not any(one.above(other) for one in with_it for other in with_it):
        noise = _luck(len(with_it), result.repeats * result.length)
        yield (
            "with the system, these games cannot tell the players apart. Even equal players "
            f"would show a gap of about {words.number(noise, SHARE, noise)} points."
        )
    names = level_names(result)
    ends = [
        f"{names[usual_level(p)]} for {p.name} "
        f"({max(p.seasons_at[-1]) / result.repeats:.0%} of seasons)"
        for p in standing.players
    ]
    key = words.lower(result.key_title)
    yield f"a win moves a player's {key} toward {names[-1]}, and coming last toward {names[0]}."
    yield f"the commonest {key} at a season's end is {listed(ends, 'and')}."
    yield from _stuck(result, standing)


def _luck(players: int, games: int) -> float:
    """The mean gap among equals, from the mean range of that many normal draws."""
    from scipy.special import ndtri

    return 2 * float(ndtri((players - 0.375) / (players + 0.25))) / math.sqrt(players * games)


def usual_level(player: Climb) -> int:
    return int(np.argmax(player.seasons_at[-1]))


def _stuck(result: Seasons, standing: Standing) -> Iterator[str]:
    even = np.mean([player.late_win.mean or 0 for player in standing.players])
    for player in standing.players:
        late, seen = player.late_win, player.seasons_at[-1]
        for end, side, unfair, need in (
            (-1, "top", (late.low or 0) > even, "harder"),
            (0, "bottom", (late.high or 1) < even, "kinder"),
        ):
            if unfair and seen[end] > STUCK * result.repeats:
                yield (
                    f"{player.name} ends {seen[end] / result.repeats:.0%} of seasons at the {side} "
                    f"of the ladder, and wins {words.figure(late, SHARE)} of a season's later "
                    f"games. An even table would need a {need} level."
                )


def _players(result: Seasons) -> Grid:
    names, rows = level_names(result, 40), []
    for index, standing in enumerate(result.standings):
        for player, old, new in zip(standing.players, *wins_at(result, index), strict=True):
            row = [*setting_cells(result.axes, standing.params), Cell(words.value(player.name, 40))]
            row += [cell(each, SHARE) for each in (new, old, player.late_win)]
            rows.append([*row, Cell(names[usual_level(player)])])
    headings = [*(axis.title for axis in result.axes), "Player", "Wins with the system"]
    headings += [
        "Wins without",
        "In the second half",
        f"Commonest final {words.lower(result.key_title)}",
    ]
    return Grid(headings, len(result.axes) + 1, rows, title="Each player")


def _gaps(result: Seasons) -> Grid:
    rows = [
        [
            *setting_cells(result.axes, each.params),
            cell(each.gap_without, SHARE),
            cell(each.gap_with, SHARE),
            change_cell(each.gap_change, SHARE),
        ]
        for each in result.standings
    ]
    headings = [*(axis.title for axis in result.axes), "Without", "With the system", "Change"]
    note = "The highest share of wins minus the lowest. Luck always adds a little to such a gap."
    return Grid(headings, len(result.axes), rows, (), "The gap", note)


REPORT = Report(answer)
