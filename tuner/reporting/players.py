"""How far a result depends on who plays: by style, and in a sweep over the players."""

from collections.abc import Iterator

from tuner.core import contest
from tuner.core.errors import listed
from tuner.core.metrics import Metric
from tuner.reporting import tabulate, words
from tuner.reporting.slices import best_for_each, grouped, live_axes, split
from tuner.reporting.tabulate import Cell, Grid
from tuner.results.types import Measured, PointResult

FRAGILE = 0.5
"""A result holds for other players if at least this share of it is left there."""
MOST_SAID = 7


def at(point: PointResult, lead: Metric) -> str:
    """12% against the flankers"""
    team = words.team(point.params["style"])
    return f"{words.figure(point.of(lead.name), lead)} against {team}"


def ranked(points: list[PointResult], lead: Metric) -> list[PointResult]:
    return sorted(points, key=lambda point: point.of(lead.name).mean or 0)


def holds(there: PointResult, here: PointResult, lead: Metric, wanted: int = 0) -> bool:
    """`wanted` is 1 if more is only better, and -1 if less is."""
    other, own = there.of(lead.name), here.of(lead.name).mean
    if other.low is None or other.high is None or own is None:
        return True
    too_low = other.high < own - FRAGILE * abs(own) and wanted >= 0
    return not (too_low or (other.low > own + FRAGILE * abs(own) and wanted <= 0))


def for_few(points: list[PointResult], holding: list[PointResult]) -> str:
    """A warning, or nothing if it holds for most."""
    if 2 * len(holding) > len(points):
        return ""
    named = [words.team(point.params["style"]) for point in holding]
    if not named:
        return f"Take care: this holds for none of the {len(points)} styles of play."
    few = f"{len(named)} of the {len(points)} styles of play"
    return f"Take care: this holds for only {few}: {listed(named, 'and')}."


def style(result: Measured) -> Iterator[str]:
    if result.by_style is None:
        return
    lead = result.metric(result.show[0])
    if result.differences:
        yield from _compared(result, lead)
        return
    points = ranked(result.by_style.points, lead)
    if not points[-1].of(lead.name).above(points[0].of(lead.name)):
        yield f"The players' style makes no clear difference to “{lead.label}”."
        return
    holding = [point for point in points if holds(point, result.top, lead, wanted=1)]
    where = words.settings(live_axes(result), result.by_style.params)
    span = f"“{lead.label}” runs from {at(points[0], lead)} to {at(points[-1], lead)}"
    opening = for_few(points, holding) or "It depends on the players' style."
    yield f"{opening} {f'With {where}, ' * bool(where)}{span}."


def _compared(result: Measured, lead: Metric) -> Iterator[str]:
    assert result.by_style
    figures = {tuple(p.params.values()): p.of(lead.name) for p in result.by_style.points}
    first, *others = (point.params["scenario"] for point in result.points)
    for name in others:
        styles = [s for scenario, s in figures if scenario == name and (first, s) in figures]
        higher = [words.team(s) for s in styles if figures[name, s].above(figures[first, s])]
        lower = [words.team(s) for s in styles if figures[first, s].above(figures[name, s])]
        ways = [("higher", higher), ("lower", lower)]
        if said := [f"{way} against {listed(teams, 'and')}" for way, teams in ways if teams]:
            yield f"By style, “{lead.label}” with {name} is clearly {', and '.join(said)}."


def remarks(result: Measured) -> Iterator[str]:
    """What the game says of the design, as written or against the first style that shows it."""
    if result.command == "compare":
        for point in result.points:
            yield from (f"In {point.params['scenario']}, {each}." for each in point.remarks)
        return
    where = words.settings(live_axes(result), result.top.params) * (result.command == "sweep")
    yield from (words.upper(f"{f'with {where}, ' * bool(where)}{r}.") for r in result.top.remarks)
    styled = [
        point for point in (result.by_style.points if result.by_style else []) if point.remarks
    ]
    if styled and not result.top.remarks:
        yield f"Against {words.team(styled[0].params['style'])}, {styled[0].remarks[0]}."


def table(result: Measured, held_out: list[PointResult]) -> list[Grid]:
    if result.by_style is None:
        return []
    names, rows = tabulate.leading(result)[:7], []
    for point in (*result.by_style.points, *held_out):
        style = point.params["style"]
        name = words.upper(words.style(style)) + " (never met)" * (point in held_out)
        keys = [Cell(str(point.params["scenario"]))] if "scenario" in point.params else []
        rows.append(
            [*keys, Cell(name), *(tabulate.cell(point.of(n), result.metric(n)) for n in names)]
        )
    headings = ["Scenario"] * (result.command == "compare") + ["Style"]
    shown = dict.fromkeys(p.params["style"] for p in (*result.by_style.points, *held_out))
    about = " ".join(
        f"{words.upper(words.style(s))}: {words.lower(result.styles[s])}" for s in shown
    )
    labels = [result.metric(name).label for name in names]
    note = f"The styles are our guesses at how people play. {about}"
    return [Grid([*headings, *labels], len(headings), rows, title="By style", note=note)]


def swept(result: Measured) -> Iterator[str]:
    """The best setting for each kind of player, and the one that suits them all."""
    lead, (chosen, players) = result.metric(result.show[0]), split(result)

    def whom(point: PointResult) -> str:
        return words.players(result, players, point.params)

    def span(points: list[PointResult]) -> str:
        ends = points if len(points) <= 3 else [points[0], points[-1]]
        said = [f"{words.figure(p.of(lead.name), lead)} {whom(p)}" for p in ends]
        return f"is {listed(said, 'and')}" if ends == points else f"runs from {' to '.join(said)}"

    def worst_first(group: list[PointResult]) -> list[float]:
        return [point.of(lead.name).mean or 0 for point in group]

    if not any(point.of(lead.name).n for point in result.points):
        yield f"{lead.label} has no value at any of the {words.count(len(result.points), 'point')}."
        return
    suits = max((ranked(group, lead) for group in grouped(result, chosen)), key=worst_first)
    if not chosen:
        differs = suits[-1].of(lead.name).above(suits[0].of(lead.name))
        opening = "It depends on who plays" if differs else "Who plays makes no clear difference"
        yield f"{opening}: “{lead.label}” {span(suits)}."
        return
    bests = best_for_each(result)
    best_there = {whom(point): point for point in bests}
    fair = all(
        holds(p, best_there[whom(p)], lead, wanted=1) and p.of(lead.name).mean for p in suits
    )
    where = words.settings(chosen, suits[0].params)
    opening = f"{words.upper(where)} suits all these players best"
    # More is only known to be better for a rate that the design, and no seat, is after.
    aimed = lead.unit == "rate" and not contest.wins(result.outcomes)
    figures = [[point.of(lead.name) for point in group] for group in grouped(result, players)]
    if not any(a.above(b) for group in figures for a in group for b in group):
        opening = f"These games cannot tell the settings apart, whoever plays. With {where}"
        yield f"{opening}, “{lead.label}” {span(suits)}."
        return
    if not aimed:
        opening = f"Over all these players, {where} keeps the figure highest"
    elif not fair:
        opening = f"No one setting suits all these players. The nearest is {where}"
    yield f"{opening}: “{lead.label}” {span(suits)}."
    if len(bests) > MOST_SAID:
        yield "The report's table marks the best setting for each."
        return
    for best, group in zip(bests, grouped(result, players), strict=True):
        top = best.of(lead.name)
        if lead.unit == "rate" and not top.mean:
            yield f"{words.upper(whom(best))}, it never happens at any setting."
            continue
        tied = sum(not top.above(point.of(lead.name)) for point in group) - 1
        close = f" Within the noise of that: {words.count(tied, 'other setting')}." * bool(tied)
        figure = f"{words.figure(top, lead)}{words.likely(top, lead)}"
        setting = words.settings(chosen, best.params)
        verdict = "the best is" if aimed else "it is highest with"
        yield f"{words.upper(whom(best))}, {verdict} {setting}: {figure}.{close}"
