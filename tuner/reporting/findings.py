"""The finding, in plain sentences made from the numbers. None claims more than its interval."""

from collections.abc import Iterator

from tuner.core import contest
from tuner.core.errors import listed
from tuner.reporting import diagnosis, distributions, players, words
from tuner.reporting.slices import distinct, live_axes, split
from tuner.results.types import Measured, PointResult

MOSTLY = 0.6
"""An unwanted ending that is surely more common than this gets its advice."""


def sentences(result: Measured) -> list[str]:
    """Say how the games went at a result's one point. The first sentence is the headline."""
    return [*_single(result), *diagnosis.sentences(result), *further(result)]


def further(result: Measured) -> Iterator[str]:
    """Say what follows the finding of a run or a sweep."""
    yield from distributions.sentences(result)
    yield from players.remarks(result)
    yield from skill(result)
    yield from players.style(result)
    yield from expectations(result, result.points)


def _single(result: Measured) -> Iterator[str]:
    point, lead = result.points[0], result.metric(result.show[0])
    against = words.against(result, point.skills, point.styles)
    opening, wins = f"{against}{', ' * bool(against)}", contest.wins(result.outcomes)
    if lead.name in wins and len(wins) > 1:
        yield from _winners(result, point, wins, opening)
        return
    yield words.upper(f"{opening}{words.state(point.metrics[lead.name], lead)}.")
    yield from detail(result, point, "")


def _winners(result: Measured, point: PointResult, wins: list[str], opening: str) -> Iterator[str]:
    """A contest leads with whoever wins most, not with its first seat."""
    sides = [wins[side[0]] for side in contest.sides(result.outcomes)]
    usual = max((each.metric for each in result.outcomes), key=lambda n: point.of(n).mean or 0)
    if usual not in wins and (point.of(usual).mean or 0) > MOSTLY:
        # Who wins the few other games is not the news.
        yield words.upper(f"{opening}{words.state(point.of(usual), result.metric(usual))}.")
        yield from (each.advice for each in result.outcomes if each.metric == usual and each.advice)
        others = [name for name in result.show if name not in wins]
        yield from detail(result.model_copy(update={"show": [usual, *others]}), point, "")
        return
    best, second = sorted(sides, key=lambda name: -(point.of(name).mean or 0))[:2]
    yield words.upper(f"{opening}{words.state(point.of(best), result.metric(best))}.")
    if point.of(best).mean and not point.of(best).above(point.of(second)):
        level = point.of(best).mean == point.of(second).mean
        yield "Another wins as often." if level else "That lead is within the noise of these games."
    others = [name for name in result.show if name not in wins]
    yield from detail(result.model_copy(update={"show": [best, *others]}), point, "")


def detail(result: Measured, point: PointResult, opening: str) -> Iterator[str]:
    """The other endings and leading metrics at one point."""
    endings = [o for o in result.outcomes if o.metric != result.show[0]]
    endings.sort(key=lambda outcome: -(point.of(outcome.metric).mean or 0))
    said = [
        f"{result.metric(o.metric).phrase} in {words.figure(seen, result.metric(o.metric))}"
        for o in endings
        if (seen := point.of(o.metric)).mean
    ]
    if said:
        usual = endings[0] if (point.of(endings[0].metric).low or 0) > MOSTLY else None
        if result.diagnosis and result.diagnosis.flawed:
            usual = None
        said[0] += " of games"
        sentence = words.upper(f"{opening}{listed(said, 'and')}.")
        yield f"{sentence} {usual.advice}".strip() if usual else sentence
    others = [n for n in distinct(point, result.show)[1:3] if n not in [o.metric for o in endings]]
    if others:
        clauses = [words.state(point.metrics[name], result.metric(name)) for name in others]
        yield words.upper(f"{opening if not said else ''}{', and '.join(clauses)}.")


def skill(result: Measured) -> Iterator[str]:
    if result.by_skill is None:
        return
    lead, points = result.metric(result.show[0]), result.by_skill.points
    figures = [point.metrics[lead.name] for point in points]
    if any(one.above(other) for one in figures for other in figures):
        said = [
            f"{words.figure(figure, lead)} {words.against(result, [point.params['skill']])}"
            for point, figure in zip(points, figures, strict=True)
        ]
        where = words.settings(live_axes(result), result.by_skill.params) * bool(split(result)[1])
        label = f"With {where}, “{lead.label}”" if where else lead.label
        yield f"It depends on who plays. {label}: {listed(said, 'and')}."


def expectations(result: Measured, points: list[PointResult]) -> Iterator[str]:
    if len(points) == 1:
        yield from expectations_at(result, points[0])
        return
    for checks in zip(*(point.expect for point in points), strict=True):
        met, count = sum(check.met for check in checks), words.count(len(checks), "point")
        yield f"The expectation `{checks[0].text}` is met at {met} of {count}."


def expectations_at(result: Measured, point: PointResult, whose: str = "") -> Iterator[str]:
    for check in point.expect:
        figures = [
            f"{n} is {words.judged(point.metrics[n], result.metric(n), check.sure)}"
            for n in check.uses
        ]
        because = f": {listed(figures, 'and')}" if figures else ""
        doubt = words.doubt(check, "That is too close to call: play more games.")
        verdict = "met" if check.met else "not met"
        yield f"The expectation `{check.text}`{whose} is {verdict}{because}.{doubt}"
