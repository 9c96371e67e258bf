"""A sweep's answer, and its table with a row for each point."""

from collections.abc import Iterator
from dataclasses import replace

from tuner.commands.sweep import seats, sentences
from tuner.reporting import findings, players, tabulate, words
from tuner.reporting.findings import detail
from tuner.reporting.report import Report
from tuner.reporting.slices import best_for_each, live_axes, split
from tuner.reporting.tabulate import Answer, Cell, Grid, row_cells, says_nothing
from tuner.results import ranking
from tuner.results.ranking import repeats
from tuner.results.types import Measured

EXCERPT = 20


def answer(result: Measured) -> Answer:
    chosen, who = split(result)
    table, more, where = (
        _main_table(result),
        others(result),
        words.settings(chosen, result.top.params),
    )
    cards = tabulate.cards(result, result.best or result.top)
    if result.best:
        where += ", over all these players" if who else ""
        table = replace(table, note=f"{table.note} {sentences.fresh_games(result)}".strip())
    elif who or (chosen and not ranking.settings_matter(result)):
        cards = ()  # No one point's figures stand for the rest.
    return Answer(
        tabulate.played(result),
        _sentences(result),
        [table, *players.table(result)],
        by_point(result, more) if more else None,
        cards,
        where,
        sheet_is=", before the sweep changes it",
    )


def _sentences(result: Measured) -> list[str]:
    if not live_axes(result):
        return findings.sentences(result)
    own = [*sentences.sentences(result), *_at_the_best(result), *seats.by_number(result)]
    return [*own, *findings.further(result)]


def _main_table(result: Measured) -> Grid:
    same = (
        f"“{result.metric(name).label}” is the same as “{result.metric(first).label}” throughout."
        for name, first in repeats(result, result.show).items()
    )
    table = replace(by_point(result, result.leading), note=" ".join(same))
    return replace(table, excerpt=_excerpt(result)) if table.rows[table.in_terminal :] else table


def _excerpt(result: Measured) -> tuple[list[int], str]:
    """Pick the points of a large sweep that the terminal shows."""
    rows, which = list(range(len(result.points))), "An even spread of"
    if ranking.settings_matter(result):
        rows.sort(key=lambda row: -ranking.merit(result, result.points[row]))
        rows, which = rows[:EXCERPT], "The best"
    else:
        rows = rows[:: -(-len(rows) // EXCERPT)]
    return rows, f"{which} {len(rows)} of {words.count(len(result.points), 'point')}."


def _at_the_best(result: Measured) -> Iterator[str]:
    chosen, who = split(result)
    if chosen and (result.best or not who):
        where = words.settings(chosen, result.top.params)
        where = "that setting" if result.best and chosen[1:] else where
        where += ", over all these players" if who else ""
        yield from detail(result, result.best or result.top, f"with {where}, ")


def others(result: Measured) -> list[str]:
    """A sweep's other metrics, less any that only repeat one."""
    names = list(dict.fromkeys([*result.leading, *(each.name for each in result.glossary)]))
    left_out = {*result.leading, *repeats(result, names)}
    return [name for name in names if name not in left_out and not says_nothing(result, name)]


def by_point(result: Measured, names: list[str]) -> Grid:
    """A row for each point. The best is marked, for each kind of player."""
    labels = [words.labels(axis, 40) for axis in result.axes]
    uneven = len({point.games for point in result.points}) > 1
    checked = any(point.expect for point in result.points)
    rows = []
    for point in result.points:
        row = [
            Cell(own[axis.values.index(point.params[axis.name])])
            for axis, own in zip(result.axes, labels, strict=True)
        ]
        row += row_cells(result, [(point, name) for name in names])
        row += [Cell(f"{point.games:,}")] * uneven
        row += [Cell("met" if all(each.met for each in point.expect) else "not met")] * checked
        rows.append(row)
    headings = [*(axis.title for axis in result.axes), *(result.metric(n).label for n in names)]
    headings += ["Games"] * uneven + ["Expectations"] * checked
    best = {id(point) for point in best_for_each(result)} if split(result)[0] else set()
    marked = [row for row, point in enumerate(result.points) if id(point) in best]
    return Grid(headings, len(result.axes), rows, marked)


REPORT = Report(answer)
