"""The designs that a search may try. A design is a tuple with a value for each dial."""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import cached_property, partial
from random import Random
from typing import Any, TypeVar

from tuner.core.errors import InputError, KeyPath
from tuner.core.variation import ProgramVariation
from tuner.scenario.experiment import games_of
from tuner.scenario.point import Point
from tuner.scenario.scenario import Scenario
from tuner.scenario.vary.axes import Change
from tuner.scenario.vary.paths import EVERY
from tuner.scenario.vary.spaces import Cells, holds_numbers

Design = tuple[Any, ...]
T = TypeVar("T")

SMALL, LEAPS = 30, 0.15
PROGRAM_WEIGHT = 6
ONE_NUDGE = 0.65
"""The chance that a child differs in one way only."""
NEAR_A_PART, MOST_NEAR = 60, 300
TIE_BREAK = 0.1
"""What the largest change adds to a distance, beyond the 1 of any change."""
POINTS_KEPT = 1800
"""Room for the largest generation, whose designs play again after a first glance."""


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
        self.source, self.tuning = scenario, (tuning := scenario.tuning)
        self._variations = [dial.variation for dial in tuning.dials]
        self._programs = [v if isinstance(v, ProgramVariation) else None for v in self._variations]
        self.kinds = max((each.kinds for each in self._programs if each), default=1)
        self.kept_steps = {step for each in self._programs if each for step in each.kept}
        self._weights = [math.sqrt(variation.parts) + 0.01 for variation in self._variations]
        if any(self._programs):
            # Beside a program, a whole grid matters no more than one number does.
            self._weights = [PROGRAM_WEIGHT if program else 1 for program in self._programs]
        self._bare, self._paths = scenario.alone(), [dial.path for dial in tuning.dials]
        if tuning.matchups:
            self._bare = Scenario(tuning.matchups.taken_out(self._bare.document), scenario.game)
        self._tables: dict[str, Scenario] = {}
        self._points: dict[str, dict[int, Point]] = {}
        self._kept = POINTS_KEPT // games_of(each.point for each in tuning.across) + 8
        self.game, self.metrics = scenario.game, [metric.name for metric in scenario.base.metrics]
        self.start: Design = tuple(variation.start for variation in self._variations)
        self.own: Design = tuple(dial.own for dial in tuning.dials)
        self.parts = sum(variation.parts for variation in self._variations)
        self.plain = self.parts == len(self._variations)
        """Every dial is a single number or choice."""

    def __reduce__(self) -> tuple[Any, ...]:
        return Space, (self.source,)

    def params(self, design: Design) -> dict[str, Any]:
        return {dial.name: value for dial, value in zip(self.tuning.dials, design, strict=True)}

    def scenario(self, design: Design | None) -> Scenario:
        """With this design, and nothing to vary. None is the designer's own."""
        return self._bare.with_values(self._values(design))

    def _values(self, design: Design | None) -> dict[KeyPath, Any]:
        return dict(zip(self._paths, design or (), strict=False))

    @cached_property
    def _changes_rules_alone(self) -> bool:
        """And no point of `across` changes a part of a design, so its table can be kept ready."""
        changed = [path for each in self.tuning.across for path, _ in each.changes]
        return all(
            own[0] == "rules" and not any(p[: len(own)] == own or EVERY in p for p in changed)
            for own in self._paths
        )

    def point(self, design: Design | None, changes: Sequence[Change]) -> Point:
        """With the changes of one point of `across`, or of one seating."""
        if not self._changes_rules_alone:
            return self.scenario(design).with_values(changes).base
        if (key := repr(changes)) not in self._tables:
            self._tables[key] = self._bare.with_values(changes).checked()
        return self._tables[key].with_values(self._values(design)).base

    def points(self, design: Design | None) -> list[Point]:
        """One for each point of `across`. Raises InputError if the values do not go together."""
        return [self.point_at(design, index) for index in range(len(self.tuning.across))]

    def point_at(self, design: Design | None, index: int) -> Point:
        """At one point of `across`. Each is built when it is first needed, and then kept."""
        known = _kept(self._points, repr(design), dict, self._kept)
        if index not in known:
            known[index] = self.tuning.across[index].point_from(partial(self.point, design))
        return known[index]

    def all(self, most: int) -> list[Design] | None:
        """Every design, the designer's own first; None if there are more than `most`."""
        each = [variation.options(most) or [] for variation in self._variations]
        if not 0 < math.prod(map(len, each)) <= most:
            return None
        return sorted(itertools.product(*each), key=lambda design: design != self.start)

    def random(self, rng: Random) -> Design:
        return tuple(variation.random(rng) for variation in self._variations)

    def of_kind(self, number: int, rng: Random) -> Design:
        """A random design. Where a dial's values come in kinds, numbers take them in turn."""
        return tuple(
            program.of_kind(number % program.kinds, rng) if program else each.random(rng)
            for each, program in zip(self._variations, self._programs, strict=True)
        )

    def nudged(self, design: Design, rng: Random) -> Design:
        values = list(design)
        while True:
            (index,) = rng.choices(range(len(values)), self._weights)
            variation = self._variations[index]
            # A small setting is sometimes drawn afresh, to cross a valley that nudges cannot.
            leaps = variation.parts < SMALL and rng.random() < LEAPS
            values[index] = variation.random(rng) if leaps else variation.nudged(values[index], rng)
            if rng.random() < ONE_NUDGE:
                return tuple(values)

    def crossed(self, design: Design, other: Design, rng: Random) -> Design:
        pairs = zip(self._variations, design, other, strict=True)
        return tuple(variation.crossed(mine, theirs, rng) for variation, mine, theirs in pairs)

    def simpler(self, design: Design) -> Iterator[Design]:
        """The dials take turns, so that each one's boldest proposals come early."""
        proposals = [
            [self.with_value(design, index, value) for value in variation.simpler(design[index])]
            for index, variation in enumerate(self._variations)
            if design[index] != self.own[index]
        ]
        yield from filter(None, itertools.chain.from_iterable(itertools.zip_longest(*proposals)))

    def with_value(self, design: Design, index: int, value: Any) -> Design:
        return (*design[:index], value, *design[index + 1 :])

    def distance(self, design: Design) -> float:
        """How many things differ from the designer's own. Of two as many, the smaller is nearer."""
        dials = zip(self.tuning.dials, design, strict=True)
        return sum(_distance(dial.meant, value) for dial, value in dials if value != dial.own)

    def changes(self, design: Design) -> int:
        """How many numbers, cells and steps differ from the designer's own."""
        dials = zip(self.tuning.dials, design, strict=True)
        return round(sum(_distance(d.meant, value, 0) for d, value in dials if value != d.own))

    def one_change_back(self, design: Design, rng: Random) -> Design:
        """With one step, one cell or one other dial as it is at the start. It must not be that."""
        changed = [n for n, value in enumerate(design) if value != self.start[n]]
        (index,) = rng.choices(changed, [_distance(self.start[n], design[n]) for n in changed])
        start, value = self.start[index], design[index]
        if self._programs[index]:
            return self.with_value(design, index, _step_back(start, value, rng))
        is_grid = isinstance(self._variations[index], Cells)
        return self.with_value(design, index, _cell_back(start, value, rng) if is_grid else start)

    def near(self, design: Design, rng: Random) -> list[Design]:
        """Designs that differ from this in one dial, the nearest to the designer's own first."""
        found = {}
        for index, variation in enumerate(self._variations):
            now = variation.start if design[index] == self.own[index] else design[index]
            tries = range(min(NEAR_A_PART * variation.parts, MOST_NEAR))
            values = variation.options(MOST_NEAR) or [variation.nudged(now, rng) for _ in tries]
            for value in (*values, *variation.simpler(now), self.own[index]):
                other = self.with_value(design, index, value)
                found[repr(other)] = other
        found.pop(repr(design), None)
        return sorted(found.values(), key=self.distance)

    def same(self, design: Design, other: Design) -> bool:
        try:
            return all(
                a.same_as(b) for a, b in zip(self.points(design), self.points(other), strict=True)
            )
        except InputError:
            return False

    def without_step(self, design: Design, step: KeyPath) -> Design:
        """As it is, unless the step is in a dial that may lose it."""
        if step[:-1] not in self._paths:
            return design
        index, place = self._paths.index(step[:-1]), int(step[-1])
        shorter = [*design[index][:place], *design[index][place + 1 :]]
        rewritten = design[index] != self.own[index]
        allowed = rewritten and shorter in self._variations[index].simpler(design[index])
        return self.with_value(design, index, shorter) if allowed else design


def _step_back(start: list[str], steps: list[str], rng: Random) -> list[str]:
    """With one new step taken out, one old step put back, or one in place of the other."""
    edits = SequenceMatcher(None, start, steps).get_opcodes()
    _, a, b, c, d = rng.choice([edit for edit in edits if edit[0] != "equal"])
    if d - c > b - a:
        place = rng.randrange(c, d)
        return steps[:place] + steps[place + 1 :]
    old = rng.randrange(a, b)
    place = min(c + old - a, d)
    return [*steps[:place], start[old], *steps[place + (d - c == b - a) :]]


def _cell_back(start: Any, value: Any, rng: Random) -> Any:
    if not isinstance(start, list):
        return start
    place = rng.choice([n for n, cell in enumerate(value) if cell != start[n]])
    return [*value[:place], _cell_back(start[place], value[place], rng), *value[place + 1 :]]


def _distance(own: Any, value: Any, tie_break: float = TIE_BREAK) -> float:
    if own == value:
        return 0
    if isinstance(own, int | float) and isinstance(value, int | float):
        return 1 + tie_break * abs(value - own) / (abs(value - own) + abs(own) + 1)
    if holds_numbers(own) and holds_numbers(value) and len(own) == len(value):
        return sum(_distance(a, b, tie_break) for a, b in zip(own, value, strict=True))
    if isinstance(own, list) and isinstance(value, list):
        edits = SequenceMatcher(None, [*map(repr, own)], [*map(repr, value)]).get_opcodes()
        steps = sum(max(b - a, d - c) for kind, a, b, c, d in edits if kind != "equal")
        return (1 + tie_break) * steps
    return 1 + tie_break
