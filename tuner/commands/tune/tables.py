"""These are the cards and tables of a search's report."""

from typing import Any

from tuner.commands.tune import at_other_tables
from tuner.commands.tune.reading import is_for_strangers, leading, worst_of
from tuner.commands.tune.result import Tuned
from tuner.core.bots import MIXED
from tuner.reporting import words
from tuner.reporting.tabulate import Cell, Grid
from tuner.results.types import PointResult


def cards(result: Tuned) -> list[tuple[str, str, str]]:
    """Give the leading metric against strangers, as tuned, at its worst style, and as it was."""
    assert result.by_style
    lead, worst = leading(result), worst_of(result, [*result.by_style.points, *result.held_out])
    table = "at the mixed table" if set(result.best.styles) == {MIXED} else "at your table"
    figures = {
        f"{lead.label}, {table}": result.best.of(lead.name),
        "The same, before tuning": result.baseline.of(lead.name),
        f"Worst style: {words.style(worst.params['style'])}": worst.of(lead.name),
    }
    found = [(name, words.figure(f, lead), words.span(f, lead)) for name, f in figures.items()]
    if result.strangers:
        card = (
            f"{lead.label}, at a new table",
            at_other_tables.figure(result.strangers.mean, lead),
            "",
        )
        found.insert(0 if is_for_strangers(result) else len(found), card)
    return found


def as_lines(value: Any) -> list[str]:
    """Write a setting with a line for each step of a program, or for each row of a grid."""
    if not isinstance(value, list) or not any(isinstance(v, list | str | dict) for v in value):
        return [words.value(value, 500)]
    # A grid's side is odd, so rows of two are squares.
    if all(isinstance(item, list) and len(item) != 2 for item in value):
        return [" ".join(map(str, row)) for row in value]
    return [f"{number}. {words.value(item, 1100)}" for number, item in enumerate(value, 1)]


def designs_table(result: Tuned) -> Grid:
    """List each design by its file. Their settings are on their sheets, if the game has any."""
    if not result.sheet:
        titles = [change.title for change in result.changes]
        return points_table(result, [design.point for design in result.designs], titles)
    files = zip(result.written_scenarios(), result.designs, strict=True)
    points = [design.point.model_copy(update={"params": {"file": name}}) for name, design in files]
    return points_table(result, points, ["File"])


def smallest_change(result: Tuned) -> dict[str, list[str]]:
    """Give the lines of each setting that the smallest change alters, by its path."""
    return {
        change.path: as_lines(design.point.params[change.path])
        for design in result.designs
        for change in result.changes
        if design.changes and design.point.params[change.path] != change.before
    }


def points_table(result: Tuned, points: list[PointResult], titles: list[str]) -> Grid:
    metrics = [result.metric(name) for name in result.show[:5]]
    rows = [
        [Cell(words.value(value, 200)) for value in point.params.values()]
        + [
            Cell(words.figure(point.metrics[m.name], m), words.span(point.metrics[m.name], m))
            for m in metrics
        ]
        for point in points
    ]
    return Grid([*titles, *(metric.label for metric in metrics)], len(titles), rows)
