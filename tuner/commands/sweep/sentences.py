"""What a sweep found: its best setting, or that the settings make no difference."""

import math
import re
from collections.abc import Iterator
from itertools import accumulate
from statistics import fmean

from tuner.core import contest, stats
from tuner.core.errors import listed
from tuner.core.metrics import Metric
from tuner.core.stats import Estimate
from tuner.reporting import players, words
from tuner.reporting.slices import along, split
from tuner.results import ranking
from tuner.results.types import AxisInfo, Measured, PointResult


def sentences(result: Measured) -> Iterator[str]:
    lead, (chosen, who) = result.metric(result.show[0]), split(result)
    figures = [point.of(lead.name) for point in result.points if point.of(lead.name).n]
    valued = [
        each for each in ranking.grouped(result, chosen) if any(p.of(lead.name).n for p in each)
    ]
    count = words.count(len(valued), "setting")
    count += " that have a value" if len(valued) < len(ranking.grouped(result, chosen)) else ""
    matter = ranking.settings_matter(result)
    if not figures:
        yield f"{lead.label} has no value at any of the {words.count(len(result.points), 'point')}."
    elif not chosen:
        differs = stats.differ(figures)
        opening = "It depends on who plays" if differs else "Who plays makes no clear difference"
        yield f"{opening}: “{lead.label}” {_by_player(result, result.points)}."
    elif lead.unit == "rate" and not any(each.mean for each in figures) and not matter:
        games = words.count(sum(figure.n for figure in figures), "game")
        yield f"{words.upper(lead.phrase)} in none of {games}, at any of the {count}."
    elif not matter:
        yield from _flat(result, lead, count)
    else:
        yield _best(result, lead)
        yield from _ties(result)
        if who:
            yield from _for_each_player(result, lead)
        else:
            yield from (_movement(result, axis, lead, len(chosen) > 1) for axis in chosen[:4])


def typical(points: list[PointResult], name: str) -> Estimate:
    """The mean of some figures. The settings share their luck, so it is no surer than each is."""
    known = [point.of(name) for point in points if point.of(name).n]
    ends = ([getattr(each, end) for each in known] for end in ("mean", "low", "high"))
    mean, low, high = (fmean(each) if each and None not in each else None for each in ends)
    return Estimate(mean, low, high, min((each.n for each in known), default=0))


def _flat(result: Measured, lead: Metric, count: str) -> Iterator[str]:
    chosen, who = split(result)
    names = [axis.title for axis in chosen]
    at_any = "at either setting" if count == "2 settings" else f"at any of the {count}"
    varied = listed([names[0], *map(words.lower, names[1:])], "and")
    opening = f"{varied} {'make' if names[1:] else 'makes'} no clear difference"
    kinds = ranking.grouped(result, who)
    wins = ranking.rivals(result)
    if any(
        stats.differ([p.of(n) for p in each], len(kinds) * len(wins))
        for each in kinds
        for n in wins
    ):
        moves = (
            [] if who else [_movement(result, axis, lead, len(chosen) > 1) for axis in chosen[:4]]
        )
        yield from (*moves, f"{opening} to how even the wins are.")
    elif not who:
        said = words.state(typical(result.points, lead.name), lead)
        yield f"{opening}: {at_any}, {said}."
    else:
        usual = [_over_players(result, each) for each in kinds]
        said = f"“{lead.label}” {_by_player(result, usual)}"
        yield f"{opening}, whoever plays: {at_any}, {said}."


def _best(result: Measured, lead: Metric) -> str:
    """A run from before the best was played again has only the sweep's own figures."""
    (chosen, who), points = split(result), ranking.picked(result)
    found, over = (
        result.best or _over_players(result, points),
        "over all these players, " * bool(who),
    )
    where = words.settings(chosen, points[0].params)
    if wins := ranking.rivals(result):
        low, high = (words.figure(end, words.SHARE) for end in ranking.extremes(found, wins))
        return words.upper(
            f"{over}the wins are most even with {where}: the seats win from {low} to {high}."
        )
    top, most = found.of(lead.name), "most often" if lead.unit == "rate" else "is highest"
    figure = f"{words.figure(top, lead)}{' of games' * (lead.unit == 'rate')}"
    return words.upper(
        f"{over}{lead.phrase} {most} with {where}: {figure}{words.likely(top, lead)}."
    )


def fresh_games(result: Measured) -> str:
    """Why the headline's figure is not the table's."""
    if result.best is None:
        return ""
    games = words.count(result.best.games, "fresh game")
    games += " for each kind of player" if split(result)[1] else ""
    return f"The best setting may have been lucky here, so the headline is from {games}."


def _over_players(result: Measured, points: list[PointResult]) -> PointResult:
    """One setting's leading figures, averaged over its kinds of player."""
    names = ranking.rivals(result) or result.show[:1]
    return points[0].model_copy(update={"metrics": {n: typical(points, n) for n in names}})


def _ties(result: Measured) -> Iterator[str]:
    picked, (chosen, _) = ranking.picked(result), split(result)
    others = (each for each in ranking.grouped(result, chosen) if each[0] is not picked[0])
    best, *rivals = (_over_players(result, each) for each in (picked, *others))
    tied = [p for p in rivals if p.of(result.show[0]).n and ranking.is_near(result, p, best)]
    if len(tied) > 2:
        yield f"{len(tied):,} other settings come too close to that to call."
    elif tied:
        named = " and with ".join(words.settings(chosen, point.params) for point in tied)
        yield f"It is too close to call with {named}."


def _by_player(result: Measured, points: list[PointResult]) -> str:
    """is 7% against novice tanks and 33% against casual tanks"""
    lead, who = result.metric(result.show[0]), split(result)[1]
    ranked = players.ranked(points, lead)
    ends = points if len(points) <= 3 else [ranked[0], ranked[-1]]
    said = [
        f"{words.figure(p.of(lead.name), lead)} {words.players(result, who, p.params)}"
        for p in ends
    ]
    return f"is {listed(said, 'and')}" if ends is points else f"runs from {' to '.join(said)}"


def _for_each_player(result: Measured, lead: Metric) -> Iterator[str]:
    (chosen, who), points = split(result), ranking.picked(result)
    kinds = ranking.grouped(result, who)
    bests = [max(each, key=lambda point: ranking.merit(result, point)) for each in kinds]
    # More is only known to be better for a rate that the design, and no seat, is after.
    aimed = lead.unit == "rate" and not contest.wins(result.outcomes)
    pairs = zip(points, bests, strict=True)
    suits = all(players.holds(own, best, lead, wanted=1) for own, best in pairs)
    if not (wins := ranking.rivals(result)):
        opening = "No one setting suits them all. " * (aimed and not suits)
        where = words.settings(chosen, points[0].params)
        yield f"{opening}With {where}, “{lead.label}” {_by_player(result, points)}."
    better = [
        best
        for own, best, each in zip(points, bests, kinds, strict=True)
        if not ranking.is_near(result, own, best) and ranking.differ(result, each, len(kinds))
    ]
    if not better:
        yield "No other setting is clearly better for any one kind of player."
    elif len(better) > players.MOST_SAID:
        yield "The report's table marks the best setting for each kind of player."
        return
    for best in better:
        whom = words.upper(words.players(result, who, best.params))
        setting, figure = (
            words.settings(chosen, best.params),
            words.figure(best.of(lead.name), lead),
        )
        said = f"it is highest with {setting}, at about {figure}"
        yield f"{whom} alone, {f'the wins are most even with {setting}' if wins else said}."


def _seat_that_moves(axis: AxisInfo, points: list[PointResult], wins: list[str]) -> str:
    """The one whose own key is varied. Or else the first, unless another's wins move far more."""
    if (own := re.match(r"players\.(\d)\.", axis.name)) and f"win_{own[1]}" in wins:
        return f"win_{own[1]}"

    def moves(name: str) -> float:
        means = [each.mean for point in points if (each := point.of(name)).mean is not None]
        return (max(means, default=0) - min(means, default=0)) * (2 if name == wins[0] else 1)

    return max(wins, key=moves)


def _falls_back(figures: list[Estimate]) -> bool:
    """Whether any is clearly below one that comes before it."""
    floors = accumulate((-math.inf if each.low is None else each.low for each in figures), max)
    pairs = zip(figures[1:], floors, strict=False)
    return any(each.high is not None and each.high < floor for each, floor in pairs)


def _movement(result: Measured, axis: AxisInfo, lead: Metric, held: bool) -> str:
    """How the leading metric moves along one axis, through the best point."""
    points = along(result, axis, result.top.params)
    if wins := ranking.rivals(result):
        lead = result.metric(_seat_that_moves(axis, points, wins))
    points = [point for point in points if point.of(lead.name).n]
    opening = f"{axis.title}{', with the others at their best' * held}:"
    subject = f"“{lead.label}”" if ranking.rivals(result) else "it"
    if not stats.differ([point.of(lead.name) for point in points], max(len(wins), 1)):
        return f"{opening} no clear difference in these games."
    names, ranked = words.labels(axis), players.ranked(points, lead)[::-1]

    def at(point: PointResult) -> str:
        name = names[axis.values.index(point.params[axis.name])]
        place = f"at {name}" if axis.numeric else f"with “{name}”"
        return f"{words.figure(point.of(lead.name), lead)} {place}"

    if not axis.numeric:
        named = f"{subject} is " * (subject != "it")
        if len(ranked) <= 4:
            return f"{opening} {named}{listed(map(at, ranked), 'and')}."
        return f"{opening} {named}from {at(ranked[0])} down to {at(ranked[-1])}."
    peak = max(range(len(points)), key=lambda n: points[n].of(lead.name).mean or 0)
    top, figures = points[peak].of(lead.name), [point.of(lead.name) for point in points]
    # Among many neighbours, some would part by luck alone.
    sure = [
        stats.widened(each, max(stats.Z, stats.z_for(len(points)) / 2**0.5)) for each in figures
    ]
    dips, climbs = _falls_back(sure[: peak + 1]), _falls_back(sure[peak:][::-1])
    rises, falls = sure[peak].above(sure[0]), sure[peak].above(sure[-1])
    if dips or climbs or not (rises or falls):
        way = "goes up and down," if dips or climbs else "varies"
        return f"{opening} {subject} {way} between {at(ranked[-1])} and {at(ranked[0])}."
    if rises and falls:
        story = f"rises from {at(points[0])} to {at(points[peak])}, then falls to {at(points[-1])}"
        return f"{opening} {subject} {story}."
    # More is only known to be better for a rate, and one that is certain has nowhere to go.
    open_ended = points[peak] is result.top and lead.unit == "rate" and top.mean != 1
    at_edge = peak in (0, len(points) - 1) and open_ended and not ranking.rivals(result)
    edge = " The best is at the edge of the range, so one beyond it may be better." * at_edge
    if rises:
        return f"{opening} {subject} rises from {at(points[0])} to {at(points[peak])}.{edge}"
    return f"{opening} {subject} falls from {at(points[peak])} to {at(points[-1])}.{edge}"
