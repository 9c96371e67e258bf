"""Points that stand for several others, played on the same game numbers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from tuner.core.bounds import ANY, Bounds
from tuner.core.evaluate import Floats
from tuner.core.game import Columns, Match, Played
from tuner.core.metrics import Metric
from tuner.scenario.point import Point


@dataclass(frozen=True, eq=False)
class Blend(Point):
    """Several points as one: each game is played at them all, and its metrics are averaged."""

    parts: tuple[Point, ...] = ()

    @property
    def games_each(self) -> int:
        return games_of([self])

    @property
    def matches(self) -> Sequence[Match]:
        return [match for point in _tables([self]) for match in point.matches]

    def play(self, games: range) -> Played:
        return play_all([self], games)[0]

    def joined(self, played: Sequence[Played]) -> Played:
        """From what each part gave."""
        # Counts on boards of different sizes cannot be added, so the first board's stand.
        alike = [
            each
            for each, part in zip(played, self.parts, strict=True)
            if part.match.board() == self.match.board()
        ]
        counts = {
            name: np.sum([e.counts[name] for e in alike if e.counts[name].shape == own.shape], 0)
            for name, own in alike[0].counts.items()
        }
        return Played(self.averaged([each.columns for each in played]), counts)

    def averaged(self, columns: Sequence[Columns]) -> Columns:
        """A quantile's column keeps a row for each part."""
        means = {
            m.name: known_mean(np.array([c[m.name] for c in columns]), 0) for m in self.metrics
        }
        return means | {q.name: np.vstack([c[q.name] for c in columns]) for q in self.quantiles}

    @cached_property
    def bounds(self) -> dict[str, Bounds]:
        """Wide enough for every part."""
        each = {
            name: [part.bounds.get(name, ANY) for part in self.parts]
            for name in self.parts[0].bounds
        }
        return {
            n: (min(low for low, _ in own), max(high for _, high in own)) for n, own in each.items()
        }

    def same_as(self, other: Point) -> bool:
        theirs = other.parts if isinstance(other, Blend) else ()
        alike = len(theirs) == len(self.parts)
        return alike and all(a.same_as(b) for a, b in zip(self.parts, theirs, strict=True))


def blend(points: Sequence[Point]) -> Point:
    points = [side for point in points for side in point.sides]
    if len(points) == 1:
        return points[0]
    first = points[0]
    shared = set.intersection(*({metric.name for metric in point.metrics} for point in points))
    return Blend.like(
        first,
        metrics=as_shares(metric for metric in first.metrics if metric.name in shared),
        skills=tuple(skill for point in points for skill in point.skills),
        styles=tuple(style for point in points for style in point.styles),
        parts=tuple(points),
    )


def play_all(points: Sequence[Point], games: range) -> list[Played]:
    """A part that several of them have is played once."""
    known: dict[Point, Played] = {}
    return [_played(point, games, known) for point in points]


def _played(point: Point, games: range, known: dict[Point, Played]) -> Played:
    """A closure that called itself would keep the games until the next full collection."""
    if point not in known and isinstance(point, Blend):
        known[point] = point.joined([_played(part, games, known) for part in point.parts])
    elif point not in known:
        known[point] = point.play(games)
    return known[point]


def _tables(points: Iterable[Point]) -> list[Point]:
    each = (_tables(point.parts) if isinstance(point, Blend) else [point] for point in points)
    return list({table: None for tables in each for table in tables})


def games_of(points: Iterable[Point]) -> int:
    """How many `play_all` plays for each game number."""
    return sum(table.games_each for table in _tables(points))


def as_shares(metrics: Iterable[Metric]) -> tuple[Metric, ...]:
    """A mean of yeses and noes is no longer a yes or a no."""
    return tuple(replace(m, unit="share") if m.unit == "rate" else m for m in metrics)


def known_mean(values: Floats, axis: int) -> Floats:
    """NaN where no game has a value."""
    with np.errstate(invalid="ignore"):
        return np.asarray(np.nansum(values, axis=axis) / (~np.isnan(values)).sum(axis=axis))
