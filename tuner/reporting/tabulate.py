"""The table of a result, as cells of text for the page and the terminal."""

import math
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from tuner.core.bots import MIXED
from tuner.core.metrics import Metric
from tuner.core.scoring import WON
from tuner.core.stats import NOTHING, Estimate
from tuner.core.views import Sheet
from tuner.reporting import words
from tuner.reporting.slices import distinct, shown
from tuner.results.types import AxisInfo, Measured, PointResult


@dataclass(frozen=True)
class Cell:
    text: str
    span: str = ""


@dataclass(frozen=True)
class Grid:
    headings: list[str]
    keys: int
    """How many columns, from the left, name the row."""
    rows: list[list[Cell]]
    best: Collection[int] = ()
    """The rows to mark."""
    title: str = "The numbers"
    note: str = ""
    in_terminal: int = 40
    """The most rows that the terminal shows."""
    likely: bool = True
    """Whether the terminal shows the first column's intervals."""
    excerpt: tuple[list[int], str] | None = None
    """The rows that the terminal shows, if not the first ones, and a sentence that says which."""


@dataclass(frozen=True)
class Answer:
    """A result in words and tables, for the page and the terminal alike."""

    played: str
    """What was played, in a line."""
    sentences: list[str]
    """The first is the headline."""
    tables: list[Grid]
    """The terminal shows the first `in_terminal`."""
    more: Grid | None = None
    cards: tuple[tuple[str, str, str], ...] = ()
    """Headline figures, each with its label and its interval."""
    cards_at: str = ""
    in_terminal: int = 1
    opening: Sequence[str] = ()
    """What was read, which is said before the answer."""
    headlines: int = 1
    """How many of the sentences make the headline."""
    lead: int = 0
    """If not 0, so many sentences come first, then the first table and chart, and then the rest."""
    sheet_is: str = ""
    """Words that follow the name on the result's sheet."""
    other_sheets: Sequence[tuple[str, Sheet, str]] = ()
    """Each with its name, and a sentence on it."""


def cell(estimate: Estimate, metric: Metric) -> Cell:
    return Cell(words.figure(estimate, metric), words.span(estimate, metric))


def change_cell(estimate: Estimate, metric: Metric) -> Cell:
    return Cell(words.change(estimate, metric), words.span(estimate, metric, sign=True))


def setting_cells(axes: Sequence[AxisInfo], params: dict[str, Any]) -> list[Cell]:
    return [Cell(words.labels(a, 40)[a.values.index(params[a.name])]) for a in axes]


def row_cells(result: Measured, places: list[tuple[PointResult, str]]) -> list[Cell]:
    """One row's. Figures that can be set against each other are rounded alike."""

    def kind(name: str) -> str:
        return name if result.metric(name).unit == "number" else "%"

    widest: dict[str, float] = {}
    for point, name in places:
        if math.isfinite(margin := point.of(name).margin):
            widest[kind(name)] = max(widest.get(kind(name), 0), margin)
    cells = []
    for point, name in places:
        estimate, metric = point.of(name), result.metric(name)
        partly = f", in {words.count(estimate.n, 'game')}" if 0 < estimate.n < point.games else ""
        figure = words.figure(estimate, metric, widest.get(kind(name)))
        cells.append(Cell(figure, (words.span(estimate, metric) + partly).lstrip(", ")))
    return cells


def says_nothing(result: Measured, name: str) -> bool:
    """With no ties, being top is winning. And with no rival, a seat has no wins of its own."""
    if name in result.show or not re.fullmatch(r"(win|top)_\d|draw", name):
        return False
    if result.outcomes and result.outcomes[0].metric == WON.name:
        return True
    if not any(point.of("win_1").n for point in result.points):
        return "win_1" in result.points[0].metrics
    win = name.replace("top_", "win_", 1)
    return win != name and all(point.of(win) == point.of(name) for point in result.points)


def by_metric(result: Measured) -> Grid:
    """A row for each metric, for a run or a comparison."""
    names = dict.fromkeys([*result.show, *(metric.name for metric in result.glossary)])
    headings = ["", str(result.points[0].params.get("scenario", "Result"))]
    for point in result.points[1:]:
        headings += [str(point.params["scenario"]), "Change"]
    rows = []
    for name in (name for name in names if not says_nothing(result, name)):
        metric = result.metric(name)
        first, *others = row_cells(result, [(point, name) for point in result.points])
        row = [Cell(metric.label), first]
        for other, difference in zip(others, result.differences, strict=True):
            row += [other, change_cell(difference.metrics.get(name, NOTHING), metric)]
        rows.append(row)
    return Grid(headings, 1, rows, in_terminal=len(rows))


def played(result: Measured) -> str:
    """What was played, in a line."""
    games = {point.games for point in result.points}
    said = words.count(sum(point.games for point in result.points), "game")
    if len(result.points) > 1 and len(games) == 1:
        noun = "scenario" if result.differences else "setting"
        said = f"{words.count(games.pop(), 'game')} for each of {len(result.points):,} {noun}s"
    return said + against_whom(result)


def against_whom(result: Measured) -> str:
    """Return a clause on who played, from its comma on, if that is the same at every point."""
    skills = {frozenset(point.skills) for point in result.points}
    alike = len({frozenset(point.styles) for point in result.points}) == 1
    styles = result.points[0].styles if alike else []
    if len(skills) == 1 and result.points[0].skills:
        return f", {words.against(result, result.points[0].skills, styles)}"
    return ", with a new kind of table for each game" if set(styles) == {MIXED} else ""


def cards(result: Measured, point: PointResult) -> tuple[tuple[str, str, str], ...]:
    """Return one point's leading figures, for the top of the page."""
    metrics = map(result.metric, distinct(point, shown(result))[:4])
    return tuple(
        (each.label, words.figure(point.of(each.name), each), words.span(point.of(each.name), each))
        for each in metrics
    )
