"""The designs that a search may try. A design is a tuple with a value for each dial."""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from random import Random
from typing import Any, TypeVar

import numpy as np

from tuner.core.game import Played
from tuner.scenario import patching
from tuner.scenario.loading import Scenario
from tuner.scenario.model import Common
from tuner.scenario.point import Point, build, point_of
from tuner.scenario.text.yaml_nodes import Entries, from_python
from tuner.scenario.vary import axes
from tuner.studies.shared.estimates import as_shares, known_mean

Design = tuple[Any, ...]
T = TypeVar("T")

SMALL, LEAPS = 30, 0.15
VALUES_KEPT = 2000
POINTS_KEPT = 1200
"""Room for the largest generation, whose designs play again after a first glance."""


@dataclass(frozen=True, eq=False)
class Blend(Point):
    """Several points as one: each game is played at them all, and its metrics are averaged."""

    parts: tuple[Point, ...] = ()

    @property
    def games_each(self) -> int:
        return len(self.parts)

    def play(self, games: range) -> Played:
        played = [part.play(games) for part in self.parts]
        columns = {
            metric.name: known_mean(np.array([each.columns[metric.name] for each in played]), 0)
            for metric in self.metrics
        }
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
        return Played(columns, counts)

    def same_as(self, other: Point) -> bool:
        theirs = other.parts if isinstance(other, Blend) else ()
        return len(theirs) == len(self.parts) and all(map(Point.same_as, self.parts, theirs))


def blend(points: Sequence[Point]) -> Point:
    if len(points) == 1:
        return points[0]
    first = points[0]
    shared = set.intersection(*({metric.name for metric in point.metrics} for point in points))
    return Blend.like(
        first,
        metrics=as_shares(metric for metric in first.metrics if metric.name in shared),
        skills=tuple(skill for point in points for skill in point.skills),
        parts=tuple(points),
    )


def _kept(kept: dict[Any, T], key: Any, make: Callable[[], T], most: int) -> T:
    """The most recently used stay. Threads may share `kept`: at worst a value is made twice."""
    found = kept.pop(key, None)
    kept[key] = found = make() if found is None else found
    if len(kept) > most:
        for old in list(kept)[: most // 4]:
            kept.pop(old, None)
    return found


class Space:
    def __init__(self, scenario: Scenario) -> None:
        assert scenario.tuning
        self._scenario, self._tuning = scenario, (tuning := scenario.tuning)
        self._variations = [dial.variation for dial in tuning.dials]
        self._weights = [math.sqrt(variation.parts) + 0.01 for variation in self._variations]
        # Validating these again for each design would be a waste.
        self._bare = scenario.document.without("tune").without("sweep").without("variants")
        self._values: dict[tuple[int, str], Any] = {}
        self._points: dict[str, Point] = {}
        self.start: Design = tuple(variation.start for variation in self._variations)
        self.own: Design = tuple(dial.own for dial in tuning.dials)
        self.parts = sum(variation.parts for variation in self._variations)
        self.plain = self.parts == len(self._variations)
        """Every dial is a single number or choice."""

    def __reduce__(self) -> tuple[Any, ...]:
        return Space, (self._scenario,)

    def params(self, design: Design) -> dict[str, Any]:
        return {dial.name: value for dial, value in zip(self._tuning.dials, design, strict=True)}

    def document(self, design: Design | None) -> Entries:
        """The scenario with this design, and nothing to vary. None is the designer's own."""
        values = zip(self._tuning.dials, design or (), strict=False)
        changes = [(dial.path, from_python(value, self._bare.place)) for dial, value in values]
        return axes.varied(self._bare, changes, self._scenario.game)

    def point(self, design: Design) -> Point:
        """Its points as one, for a search, which builds thousands and plays some again."""
        return _kept(self._points, repr(design), lambda: blend(self._quick(design)), POINTS_KEPT)

    @cached_property
    def _shortcut(self) -> tuple[list[Any], list[Common]] | None:
        """A reader for each dial, and the settings at each point of `across`, if that is safe."""
        game, dials = self._scenario.game, self._tuning.dials
        paths = [dial.path for dial in dials]
        paths += {path for each in self._tuning.across for path, _ in each.changes}
        if any(a[: len(b)] == b for a, b in itertools.permutations(paths, 2)):
            return None
        bases = [
            build(axes.varied(self._bare, a.changes, game), game)[0] for a in self._tuning.across
        ]
        readers = [patching.reader(bases[0], dial.path) for dial in dials]
        return (readers, bases) if all(readers) else None

    def _quick(self, design: Design) -> list[Point]:
        if self._shortcut is None:
            return self.points(design)
        (readers, bases), values = self._shortcut, {}
        try:
            for index, (dial, value) in enumerate(zip(self._tuning.dials, design, strict=True)):
                read = partial(self._typed, readers[index], value)
                values[dial.path] = _kept(self._values, (index, repr(value)), read, VALUES_KEPT)
        except ValueError:
            return self.points(design)
        game = self._scenario.game
        return [point_of(patching.patched(base, values), game, self._bare) for base in bases]

    def _typed(self, read: Callable[[Any], Any], value: Any) -> Any:
        return read(from_python(value, self._bare.place))

    def points(self, design: Design | None) -> list[Point]:
        """One for each point of `across`. Raises InputError if the values do not go together."""
        document, game = self.document(design), self._scenario.game
        return [build(axes.varied(document, a.changes, game), game)[1] for a in self._tuning.across]

    def all(self, most: int) -> list[Design] | None:
        """Every design, the designer's own first; None if there are more than `most`."""
        each = [variation.options(most) or [] for variation in self._variations]
        if not 0 < math.prod(map(len, each)) <= most:
            return None
        return sorted(itertools.product(*each), key=lambda design: design != self.start)

    def random(self, rng: Random) -> Design:
        return tuple(variation.random(rng) for variation in self._variations)

    def nudged(self, design: Design, rng: Random) -> Design:
        values = list(design)
        while True:
            (index,) = rng.choices(range(len(values)), self._weights)
            variation = self._variations[index]
            # A small setting is sometimes drawn afresh, to cross a valley that nudges cannot.
            leaps = variation.parts < SMALL and rng.random() < LEAPS
            values[index] = variation.random(rng) if leaps else variation.nudged(values[index], rng)
            if rng.random() < 0.55:
                return tuple(values)

    def crossed(self, design: Design, other: Design, rng: Random) -> Design:
        pairs = zip(self._variations, design, other, strict=True)
        return tuple(variation.crossed(mine, theirs, rng) for variation, mine, theirs in pairs)

    def simpler(self, design: Design) -> Iterator[Design]:
        """The dials take turns, so that each one's boldest proposals come early."""
        proposals = [
            [
                (*design[:index], value, *design[index + 1 :])
                for value in variation.simpler(design[index])
            ]
            for index, variation in enumerate(self._variations)
        ]
        yield from filter(None, itertools.chain.from_iterable(itertools.zip_longest(*proposals)))
