"""A comparison in sentences and tables."""

from collections.abc import Iterator

from tuner.core.errors import listed
from tuner.core.metrics import Metric
from tuner.core.stats import NOTHING
from tuner.reporting import distributions, findings, matchups, players, tabulate, words
from tuner.reporting.report import Report
from tuner.reporting.slices import shown
from tuner.reporting.tabulate import Answer
from tuner.results.types import Difference, Measured, PointResult


def answer(result: Measured) -> Answer:
    said = [*matchups.compared(result), *_comparison(result), *distributions.sentences(result)]
    for point in result.points:
        said += (f"In {point.params['scenario']}, {each}." for each in point.remarks)
    if result.by_style:
        said += _compared(result, result.metric(result.show[0]))
    for point in result.points:
        said += findings.expectations_at(result, point, f" of {point.params['scenario']}")
    tables = [*matchups.grids(result), tabulate.by_metric(result), *players.table(result)]
    return Answer(tabulate.played(result), said, tables, in_terminal=len(result.matchups) + 1)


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


REPORT = Report(answer)
