"""A space holds the designs that a search may try. Each is a tuple of its parameters' values."""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import cached_property, lru_cache, partial
from random import Random
from typing import Any, TypeVar, cast

from tuner.core.errors import InputError, KeyPath
from tuner.core.match_features import PlaysDesigns
from tuner.core.variation import ProgramVariation
from tuner.scenario.experiment import games_of
from tuner.scenario.patching import Patch
from tuner.scenario.point import Point
from tuner.scenario.scenario import Scenario
from tuner.scenario.vary.axes import Change
from tuner.scenario.vary.paths import EVERY
from tuner.scenario.vary.spaces import Cells, Numbers, holds_numbers

Design = tuple[Any, ...]
T = TypeVar("T")

SMALL, LEAPS = 30, 0.15
PROGRAM_WEIGHT = 6
SUITED = 0.8
"""A founder takes each setting that suits its kind of program with this chance."""
ONE_NUDGE = 0.65
"""A child differs in only one way with this chance."""
NEAR_A_PART, MOST_NEAR = 60, 300
TIE_BREAK = 0.1
"""The largest change adds this to a distance, beyond the 1 of any change."""
POINTS_KEPT, PACKED_KEPT = 1800, 4000
"""This is room for the largest generation, whose designs play again after a first heat."""


def _kept(kept: dict[Any, T], key: Any, make: Callable[[], T], most: int) -> T:
    """Keep the most recently used values. Threads may share `kept`: at worst one is made twice."""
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
        self._variations = [parameter.variation for parameter in tuning.parameters]
        self._programs = [v if isinstance(v, ProgramVariation) else None for v in self._variations]
        self.kinds = max((each.kinds for each in self._programs if each), default=1)
        self.kept_steps = {step for each in self._programs if each for step in each.kept}
        self._weights = [math.sqrt(variation.parts) + 0.01 for variation in self._variations]
        if any(self._programs):
            # Beside a program, a whole grid matters no more than one number does.
            self._weights = [PROGRAM_WEIGHT if program else 1 for program in self._programs]
        self._bare = scenario.alone()
        self._paths = [parameter.path for parameter in tuning.parameters]
        if tuning.matchups:
            self._bare = Scenario(tuning.matchups.taken_out(self._bare.document), scenario.game)
        self._tables: dict[str, Scenario] = {}
        self._points: dict[str, dict[int, Point]] = {}
        self._packed: dict[str, list[bytes]] = {}
        self._kept = POINTS_KEPT // games_of(each.point for each in tuning.across) + 8
        self.game, self.metrics = scenario.game, [metric.name for metric in scenario.base.metrics]
        self.start: Design = tuple(variation.start for variation in self._variations)
        self.own: Design = tuple(parameter.own for parameter in tuning.parameters)
        self.parts = sum(variation.parts for variation in self._variations)
        self.plain = self.parts == len(self._variations)
        """Every parameter is a single number or choice."""

    def __reduce__(self) -> tuple[Any, ...]:
        return Space, (self.source,)

    def params(self, design: Design) -> dict[str, Any]:
        return {
            parameter.name: value
            for parameter, value in zip(self.tuning.parameters, design, strict=True)
        }

    def scenario(self, design: Design | None) -> Scenario:
        """Make a scenario with this design, or for None the designer's own, and nothing to vary."""
        return self._bare.with_values(self._values(design))

    def _values(self, design: Design | None) -> dict[KeyPath, Any]:
        return dict(zip(self._paths, design or (), strict=False))

    @cached_property
    def _changes_rules_alone(self) -> bool:
        """Say whether only rules vary, apart from `across`, whose points are then kept ready."""
        changed = [path for each in self.tuning.across for path, _ in each.changes]
        return all(
            own[0] == "rules" and not any(p[: len(own)] == own or EVERY in p for p in changed)
            for own in self._paths
        )

    def point(self, design: Design | None, changes: Sequence[Change]) -> Point:
        """Build a design with the changes of one point of `across`, or of one seating."""
        if not self._changes_rules_alone:
            return self.scenario(design).with_values(changes).base
        return self._table(changes).with_values(self._values(design)).base

    def _table(self, changes: Sequence[Change]) -> Scenario:
        if (key := repr(changes)) not in self._tables:
            self._tables[key] = self._bare.with_values(changes).checked()
        return self._tables[key]

    def points(self, design: Design | None) -> list[Point]:
        """Build a design at each point of `across`. Raises InputError if its values clash."""
        return [self.point_at(design, index) for index in range(len(self.tuning.across))]

    def point_at(self, design: Design | None, index: int) -> Point:
        """Build a design at one point of `across` when it is first needed, and then keep it."""
        known = _kept(self._points, repr(design), dict, self._kept)
        if index not in known:
            known[index] = self.tuning.across[index].point_from(partial(self.point, design))
        return known[index]

    @cached_property
    def tables(self) -> list[Point] | None:
        """Give the designer's own points of `across`, if they can play any design once packed."""
        points = self.points(None)
        first = points[0].match
        takes_all = isinstance(first, PlaysDesigns) and all(map(first.may_vary, self._paths))
        plain = all(type(point) is Point and not point.quantiles for point in points)
        return points if takes_all and plain and self._changes_rules_alone else None

    @cached_property
    def _packers(self) -> list[tuple[int, PlaysDesigns, Patch]]:
        """For each table, give the first that packs designs as it does, with what that takes."""
        matches = [cast(PlaysDesigns, point.match) for point in self.tables or ()]
        firsts = [next(n for n, e in enumerate(matches) if e.packs_as(own)) for own in matches]
        settings = [self._table(each.changes).settings for each in self.tuning.across]
        return [(n, matches[n], Patch(settings[n], self._paths)) for n in firsts]

    def packed(self, design: Design) -> list[bytes] | None:
        """Pack a design for each of `tables` and keep it, or give None if its values clash."""
        try:
            return _kept(self._packed, repr(design), partial(self._pack, design), PACKED_KEPT)
        except InputError:
            return None

    def _pack(self, design: Design) -> list[bytes]:
        found: list[bytes] = []
        for index, (first, match, patch) in enumerate(self._packers):
            if first < index:
                found.append(found[first])
                continue
            if (rules := patch.rules(design)) is None:
                table = self._table(self.tuning.across[index].changes)
                rules = table.with_values(self._values(design)).settings.rules
            found.append(match.packed(rules))
        return found

    def all(self, most: int) -> list[Design] | None:
        """List every design, the designer's own first, or give None if there are over `most`."""
        each = [variation.options(most) or [] for variation in self._variations]
        if not 0 < math.prod(map(len, each)) <= most:
            return None
        return sorted(itertools.product(*each), key=lambda design: design != self.start)

    def random(self, rng: Random) -> Design:
        return tuple(variation.random(rng) for variation in self._variations)

    def of_kind(self, number: int, rng: Random) -> Design:
        """Draw a design whose program is of one kind. Numbers take the kinds in turn.

        Most of its other settings suit the program. The rest are random, since the rules may differ
        from those that the kind was drafted for.
        """
        each = zip(self._variations, self._programs, strict=True)
        values = [None if program else variation.random(rng) for variation, program in each]
        for index, program in enumerate(self._programs):
            if program:
                values[index], suited = program.of_kind(number % program.kinds, rng)
                for other, path in enumerate(self._paths):
                    variation = self._variations[other]
                    suits = path in suited and rng.random() < SUITED
                    if suits and isinstance(variation, Numbers | Cells):
                        values[other] = variation.nearest(suited[path])
        return tuple(values)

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
        """The parameters take turns, so that each one's boldest proposals come early."""
        proposals = [
            [self.with_value(design, index, value) for value in variation.simpler(design[index])]
            for index, variation in enumerate(self._variations)
            if design[index] != self.own[index]
        ]
        yield from filter(None, itertools.chain.from_iterable(itertools.zip_longest(*proposals)))

    def with_value(self, design: Design, index: int, value: Any) -> Design:
        return (*design[:index], value, *design[index + 1 :])

    def distance(self, design: Design) -> float:
        """Count the changes from the designer's own, adding a little for the size of each."""
        parameters = zip(self.tuning.parameters, design, strict=True)
        return sum(
            _distance(parameter.meant, value)
            for parameter, value in parameters
            if value != parameter.own
        )

    def changes(self, design: Design) -> int:
        """Count the numbers, cells and steps that differ from the designer's own."""
        parameters = zip(self.tuning.parameters, design, strict=True)
        return round(sum(_distance(d.meant, value, 0) for d, value in parameters if value != d.own))

    def one_change_toward(self, design: Design, goal: Design, rng: Random) -> Design:
        """Make one step, one cell or one other setting as it is in `goal`, if any differs."""
        if not (changed := [n for n, value in enumerate(design) if value != goal[n]]):
            return design
        (index,) = rng.choices(changed, [self._weights[n] for n in changed])
        wanted, value = goal[index], design[index]
        if self._programs[index]:
            wanted = _step_toward(wanted, value, rng)
        elif isinstance(self._variations[index], Cells):
            wanted = _cell_toward(wanted, value, rng)
        return self.with_value(design, index, wanted)

    def near(self, design: Design, rng: Random) -> list[Design]:
        """List designs that differ from this in one parameter, nearest the designer's own first."""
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
        """Take a step out of the design, if it is in a parameter that may lose it."""
        if step[:-1] not in self._paths:
            return design
        index, place = self._paths.index(step[:-1]), int(step[-1])
        shorter = [*design[index][:place], *design[index][place + 1 :]]
        rewritten = design[index] != self.own[index]
        allowed = rewritten and shorter in self._variations[index].simpler(design[index])
        return self.with_value(design, index, shorter) if allowed else design


def _step_toward(goal: list[str], steps: list[str], rng: Random) -> list[str]:
    """Take out a step that `goal` lacks, put in one that it has, or swap one for the other."""
    edits = SequenceMatcher(None, goal, steps).get_opcodes()
    _, a, b, c, d = rng.choice([edit for edit in edits if edit[0] != "equal"])
    taken, given = rng.choice([(1, 1), (1, 0) if d - c > b - a else (0, 1)])
    taken, given = (taken or a == b) and c < d, (given or c == d) and a < b
    place = rng.randint(c, d - taken)
    new = [rng.choice(goal[a:b])] if given else []
    return [*steps[:place], *new, *steps[place + taken :]]


def _cell_toward(goal: Any, value: Any, rng: Random) -> Any:
    if not isinstance(goal, list):
        return goal
    place = rng.choice([n for n, cell in enumerate(value) if cell != goal[n]])
    return [*value[:place], _cell_toward(goal[place], value[place], rng), *value[place + 1 :]]


def _distance(own: Any, value: Any, tie_break: float = TIE_BREAK) -> float:
    if own == value:
        return 0
    if isinstance(own, int | float) and isinstance(value, int | float):
        return 1 + tie_break * abs(value - own) / (abs(value - own) + abs(own) + 1)
    if holds_numbers(own) and holds_numbers(value) and len(own) == len(value):
        return sum(_distance(a, b, tie_break) for a, b in zip(own, value, strict=True))
    if isinstance(own, list) and isinstance(value, list):
        return (1 + tie_break) * _edits((*map(repr, own),), (*map(repr, value),))
    return 1 + tie_break


@lru_cache(maxsize=4096)
def _edits(own: tuple[str, ...], steps: tuple[str, ...]) -> int:
    edits = SequenceMatcher(None, own, steps).get_opcodes()
    return sum(max(b - a, d - c) for kind, a, b, c, d in edits if kind != "equal")
