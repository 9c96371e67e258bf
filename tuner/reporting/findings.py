"""The finding, in plain sentences made from the numbers. None claims more than its interval."""

from collections.abc import Iterator
from itertools import chain

from tuner.core import contest
from tuner.core.errors import listed
from tuner.core.metrics import Metric
from tuner.core.stats import NOTHING
from tuner.reporting import diagnosis, distributions, matchups, players, seats, sweep, tuning, words
from tuner.reporting.slices import distinct, live_axes, shown, split
from tuner.results.types import Difference, Measured, PointResult, Replayed, Tuned

MOSTLY = 0.6
"""An unwanted ending that is surely more common than this gets its advice."""


def sentences(result: Measured) -> list[str]:
    """The first is the headline."""
    if isinstance(result, Tuned):
        return [*tuning.sentences(result), *expectations(result, [result.top])]
    found: Iterator[str]
    if result.differences:
        found = chain(matchups.compared(result), _comparison(result))
    elif live_axes(result):
        found = chain(sweep.sentences(result), _at_the_best(result))
    else:
        found = _single(result)
    return [
        *found,
        *diagnosis.sentences(result),
        *seats.by_number(result),
        *distributions.sentences(result),
        *players.remarks(result),
        *skill(result),
        *players.style(result),
        *expectations(result, result.points),
    ]


def replay(result: Replayed) -> str:
    ending = next((o.metric for o in result.outcomes if result.metrics[o.metric]), None)
    # A game's later headline metrics are the rarer, and so say more.
    notable = [n for n in result.show if result.metric(n).unit == "rate" and result.metrics.get(n)]
    said = [result.metric(name).phrase for name in dict.fromkeys([ending, *notable[-1:]]) if name]
    if not result.frames[-1].turn:
        return f"In game {result.game_number:,}, {listed(said or ['it ends as below'], 'and')}."
    turns = words.count(result.frames[-1].turn, "turn")
    return f"Game {result.game_number:,} takes {turns}: {listed(said or ['it ends'], 'and')}."


def _single(result: Measured) -> Iterator[str]:
    point, lead = result.points[0], result.metric(result.show[0])
    against = words.against(result, point.skills, point.styles)
    opening, wins = f"{against}{', ' * bool(against)}", contest.wins(result.outcomes)
    if lead.name in wins and len(wins) > 1:
        yield from _winners(result, point, wins, opening)
        return
    yield words.upper(f"{opening}{words.state(point.metrics[lead.name], lead)}.")
    yield from _detail(result, point, "")


def _winners(result: Measured, point: PointResult, wins: list[str], opening: str) -> Iterator[str]:
    """A contest leads with whoever wins most, not with its first seat."""
    sides = [wins[side[0]] for side in contest.sides(result.outcomes)]
    usual = max((each.metric for each in result.outcomes), key=lambda n: point.of(n).mean or 0)
    if usual not in wins and (point.of(usual).mean or 0) > MOSTLY:
        # Who wins the few other games is not the news.
        yield words.upper(f"{opening}{words.state(point.of(usual), result.metric(usual))}.")
        yield from (each.advice for each in result.outcomes if each.metric == usual and each.advice)
        others = [name for name in result.show if name not in wins]
        yield from _detail(result.model_copy(update={"show": [usual, *others]}), point, "")
        return
    best, second = sorted(sides, key=lambda name: -(point.of(name).mean or 0))[:2]
    yield words.upper(f"{opening}{words.state(point.of(best), result.metric(best))}.")
    if point.of(best).mean and not point.of(best).above(point.of(second)):
        yield "That lead is within the noise of these games."
    others = [name for name in result.show if name not in wins]
    yield from _detail(result.model_copy(update={"show": [best, *others]}), point, "")


def _detail(result: Measured, point: PointResult, opening: str) -> Iterator[str]:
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


def _at_the_best(result: Measured) -> Iterator[str]:
    chosen, who = split(result)
    if chosen and (result.best or not who):
        where = words.settings(chosen, result.top.params)
        where = "that setting" if result.best and chosen[1:] else where
        where += ", over all these players" if who else ""
        yield from _detail(result, result.best or result.top, f"with {where}, ")


def _comparison(result: Measured) -> Iterator[str]:
    first, names = result.points[0], shown(result) or [result.glossary[0].name]
    lead, base = result.metric(names[0]), first.params["scenario"]
    for point, difference in zip(result.points[1:], result.differences, strict=True):
        name, games = point.params["scenario"], words.count(point.games, "game")
        if difference.identical:
            yield f"{name} and {base} play by the same rules, so their games are the same."
        elif not any(
            [*difference.differing.values(), *(m.mean for m in difference.metrics.values())]
        ):
            yield f"{name} made no difference from {base} in {games}."
        else:
            yield _contrast(point, first, difference, lead)
            clear = [
                f"“{metric.label}” {words.change(difference.metrics[n], metric)}"
                for n in dict.fromkeys([*names[1:], *(o.metric for o in result.outcomes)])
                if n != lead.name and difference.metrics.get(n, NOTHING).excludes_zero
                if (metric := result.metric(n))
            ]
            if clear:
                yield f"Other clear changes with {name}: {'; '.join(clear)}."


def _contrast(point: PointResult, first: PointResult, difference: Difference, lead: Metric) -> str:
    gap, name, base = difference.metrics[lead.name], *(p.params["scenario"] for p in (point, first))
    figures = " against ".join(words.figure(p.metrics[lead.name], lead) for p in (point, first))
    size = f"{words.change(gap, lead)}{words.likely(gap, lead, sign=True)}"
    if lead.each_game and gap.n < point.games:
        both = words.count(gap.n, "game")
        verdict = "changes by" if gap.excludes_zero else "does not clearly change:"
        where = f"In the {both} where {name} and {base} both have a value"
        return f"{where}, “{lead.label}” {verdict} {size}."
    if not gap.excludes_zero:
        return (
            f"In {words.count(point.games, 'game')}, {name} is not clearly different from {base} "
            f"for “{lead.label}”: {figures}, a change of {size}."
        )
    ways = ("more often", "less often") if lead.unit == "rate" else ("is higher", "is lower")
    way = ways[(gap.mean or 0) < 0]
    return f"With {name}, {lead.phrase} {way} than with {base}: {figures}, a change of {size}."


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
    if result.command != "compare" and len(points) > 1:
        for checks in zip(*(point.expect for point in points), strict=True):
            met, count = sum(check.met for check in checks), words.count(len(checks), "point")
            yield f"The expectation `{checks[0].text}` is met at {met} of {count}."
        return
    for point in points:
        whose = f" of {point.params['scenario']}" if len(points) > 1 else ""
        for check in point.expect:
            figures = [
                f"{n} is {words.judged(point.metrics[n], result.metric(n), check.sure)}"
                for n in check.uses
            ]
            because = f": {listed(figures, 'and')}" if figures else ""
            doubt = words.doubt(check, "That is too close to call: play more games.")
            verdict = "met" if check.met else "not met"
            yield f"The expectation `{check.text}`{whose} is {verdict}{because}.{doubt}"
