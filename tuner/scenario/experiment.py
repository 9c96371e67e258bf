"""An experiment: some points to play on the same luck, and what to observe in their games."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, Generic, TypeVar

import numpy as np

from tuner.core.bounds import ANY, Bounds
from tuner.core.evaluate import Floats
from tuner.core.game import Columns, Match, Played
from tuner.core.match_features import board_of
from tuner.core.metrics import Metric
from tuner.scenario.point import Point


@dataclass(frozen=True)
class Batch:
    """Some game numbers of an experiment, as its observer gets them."""

    experiment: "Experiment[Any]"
    games: range
    known: dict[Point, Played]
    """What has been played on these numbers so far. A part that experiments share plays once."""

    @property
    def played(self) -> list[Played]:
        """Play each part. An observer that plays games in a way of its own never asks for this."""
        return [_played(part, self.games, self.known) for part in self.experiment.parts]


Observer = Callable[[Batch], Played]
"""Gives one value of each of the experiment's metrics for each game number.

It is sent to other processes. Two that are equal must observe the same thing.
"""
Observe = TypeVar("Observe", bound=Observer)


@dataclass(frozen=True, eq=False)
class Experiment(Point, Generic[Observe]):
    """A point made of others, such as a rotation of seats or a design at several skills.

    Tallies, intervals, resuming and clusters treat it as any other point.
    """

    parts: tuple[Point, ...]
    observe: Observe
    other_side: Observe | None = None
    """For a matchup: the observer of the same games from the rival's seats."""
    repeats: int = 1
    """How many games of each part one number stands for, as it does for a whole season."""

    def __post_init__(self) -> None:
        assert self.seed == self.parts[0].seed, "the parts play with their own seeds"

    def play(self, games: range) -> Played:
        return play_all([self], games)[0]

    @property
    def games_each(self) -> int:
        return games_of([self])

    @property
    def matches(self) -> Sequence[Match]:
        return [table.match for table in self.tables]

    @property
    def tables(self) -> list[Point]:
        """Return the plain points within it, each once."""
        return list(_tables([self]))

    @property
    def sides(self) -> Sequence[Point]:
        if self.other_side is None:
            return (self,)
        return self, replace(self, observe=self.other_side, other_side=self.observe)

    @cached_property
    def bounds(self) -> dict[str, Bounds]:
        """Wide enough for every part."""
        found = {}
        for name in self.parts[0].bounds:
            lows, highs = zip(*(part.bounds.get(name, ANY) for part in self.parts), strict=True)
            found[name] = min(lows), max(highs)
        return found

    def same_as(self, other: Point) -> bool:
        if not isinstance(other, Experiment) or len(other.parts) != len(self.parts):
            return False
        parts = zip(self.parts, other.parts, strict=True)
        return bool(self.observe == other.observe) and all(a.same_as(b) for a, b in parts)


def experiment(
    parts: Sequence[Point],
    observe: Observe,
    metrics: Iterable[Metric] | None = None,
    **changes: Any,
) -> Experiment[Observe]:
    """Make an experiment that is like its first part, but for `changes` to its fields.

    `metrics` are what `observe` gives, if not the game's and the user's own.
    """
    like = {field.name: getattr(parts[0], field.name) for field in fields(Point)}
    if metrics is not None:
        like |= {"metrics": tuple(metrics), "summaries": (), "expectations": (), "quantiles": ()}
    return Experiment(**like | changes, parts=tuple(parts), observe=observe)


def mixture(points: Sequence[Point]) -> Point:
    """Make several points one. Each game is played at them all, and its metrics are averaged."""
    points = [side for point in points for side in point.sides]
    if len(points) == 1:
        return points[0]
    shared = set.intersection(*({metric.name for metric in point.metrics} for point in points))
    return replace(
        experiment(points, _average),
        metrics=as_shares(metric for metric in points[0].metrics if metric.name in shared),
        skills=tuple(skill for point in points for skill in point.skills),
        styles=tuple(style for point in points for style in point.styles),
    )


def _average(batch: Batch) -> Played:
    whole, played = batch.experiment, batch.played
    # Counts on boards of different sizes cannot be added, so the first board's stand.
    alike = [
        each
        for each, part in zip(played, whole.parts, strict=True)
        if board_of(part.match) == board_of(whole.match)
    ]
    counts = {
        name: np.sum([e.counts[name] for e in alike if e.counts[name].shape == own.shape], 0)
        for name, own in alike[0].counts.items()
    }
    return Played(averaged(whole, [each.columns for each in played]), counts)


def averaged(point: Point, columns: Sequence[Columns]) -> Columns:
    """Average each of a point's metrics over some parts. A quantile keeps a row for each part."""
    means = {m.name: known_mean(np.array([c[m.name] for c in columns]), 0) for m in point.metrics}
    return means | {q.name: np.vstack([c[q.name] for c in columns]) for q in point.quantiles}


def play_all(points: Sequence[Point], games: range) -> list[Played]:
    """Play some points. A part that several of them have is played once."""
    known: dict[Point, Played] = {}
    return [_played(point, games, known) for point in points]


def _played(point: Point, games: range, known: dict[Point, Played]) -> Played:
    if point not in known and isinstance(point, Experiment):
        known[point] = point.observe(Batch(point, games, known))
    elif point not in known:
        known[point] = point.play(games)
    return known[point]


def _tables(points: Iterable[Point], repeats: int = 1) -> dict[Point, int]:
    """Find the plain points within these, and how often each is played for one game number."""
    found: dict[Point, int] = {}
    for point in points:
        inner = isinstance(point, Experiment) and _tables(point.parts, repeats * point.repeats)
        found |= inner or {point: repeats}
    return found


def games_of(points: Iterable[Point]) -> int:
    """Count the games that `play_all` plays for each game number."""
    return sum(_tables(points).values())


def as_shares(metrics: Iterable[Metric]) -> tuple[Metric, ...]:
    """Turn rates into shares, since a mean of yeses and noes is no longer a yes or a no."""
    return tuple(replace(m, unit="share") if m.unit == "rate" else m for m in metrics)


def known_mean(values: Floats, axis: int) -> Floats:
    """Average the values that are known. It is NaN where none is."""
    with np.errstate(invalid="ignore"):
        return np.asarray(np.nansum(values, axis=axis) / (~np.isnan(values)).sum(axis=axis))
