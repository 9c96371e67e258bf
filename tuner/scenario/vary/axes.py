"""`sweep` and `variants` as axes, and the points at every combination of them."""

import itertools
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from tuner.core.errors import InputError, KeyPath, Mistake, Place, dotted, suggest
from tuner.core.game import PLAYER_KEYS, Game
from tuner.core.setting_types import describe, is_nothing, printable
from tuner.scenario.model import Common, model_for
from tuner.scenario.point import Point, build
from tuner.scenario.text.yaml_nodes import Entries, Items, Node, Text, locate
from tuner.scenario.vary.paths import (
    EVERY,
    matching,
    parse_path,
    title_of,
    validate,
    value_at,
    with_value,
)
from tuner.scenario.vary.ranges import MAX_POINTS, around, is_relative, read_values

VARIABLE = ("rules", "players", "skill", "knobs", "games", "seed")

Change = tuple[KeyPath, Node]


@dataclass(frozen=True)
class Option:
    """One place along an axis. Without a label, it is known by its only change's value."""

    changes: tuple[Change, ...]
    label: str | None


@dataclass(frozen=True)
class Axis:
    name: str
    title: str
    options: tuple[Option, ...]
    place: Place


@dataclass(frozen=True)
class Combination:
    params: dict[str, Any]
    point: Point
    changes: tuple[Change, ...]

    def point_from(self, changed: Callable[[Sequence[Change]], Point]) -> Point:
        """Return its point in another design. `changed` gives that design with some changes."""
        return changed(self.changes)

    @property
    def side_params(self) -> list[dict[str, Any]]:
        """Return the parameters of each of its point's `sides`."""
        return [self.params]


def variable_path(text: str, place: Place, document: Entries, game: Game) -> KeyPath:
    path = parse_path(text, model_for(game), place)
    if path[0] not in (variable := (*VARIABLE, game.bots.key) if game.bots.key else VARIABLE):
        message = f"this cannot be varied. A path starts with one of {', '.join(variable)}."
        raise InputError(Mistake(message, (text,), place))
    check_knobs(path, Text("", place), document)
    return path


def leaves(path: KeyPath, value: Node) -> dict[KeyPath, Node]:
    """Return the single settings that a change makes, since a mapping merges."""
    if not isinstance(value, Entries):
        return {path: value}
    inner = (leaves((*path, key.casefold()), item) for key, item in value.items())
    return {leaf: item for each in inner for leaf, item in each.items()}


def check_knobs(path: KeyPath, value: Node, document: Entries) -> None:
    """Refuse a misspelled knob, which would otherwise become a new one and change nothing."""
    knobs = document.find("knobs")
    known = [name.casefold() for name in knobs] if isinstance(knobs, Entries) else []
    for leaf, item in leaves(path, value).items():
        if leaf[0] == "knobs" and len(leaf) > 1 and leaf[1] not in (*known, EVERY):
            hint = suggest(str(leaf[1]), known) or "Give it a value under `knobs` first."
            raise InputError(Mistake(f"unknown knob `{leaf[1]}`. {hint}", leaf, item.place))


def read_sweep(sweep: Node | None, document: Entries, game: Game) -> list[Axis]:
    axes: list[Axis] = []
    for text, values in sweep.items() if isinstance(sweep, Entries) else ():
        place = locate(sweep or document, (text,), key_itself=True)
        path = variable_path(text, place, document, game)
        if any(axis.name == dotted(path) for axis in axes):
            raise InputError(Mistake("this setting is swept twice.", path, place))
        try:
            if is_relative(values):
                settings = validate(document, model_for(game))
                own = None if EVERY in path else value_at(settings, path)
                values = Text(around(own, values), values.place)
            options = tuple(Option(((path, v.node),), v.label) for v in read_values(values))
        except InputError:
            raise
        except ValueError as error:
            raise InputError(Mistake(str(error), path, place)) from None
        axes.append(Axis(dotted(path), title_of(path, model_for(game)), options, place))
    return _limited(axes)


def read_axes(document: Entries, game: Game) -> list[Axis]:
    axes, variants = read_sweep(document.find("sweep"), document, game), document.find("variants")
    if isinstance(variants, Entries) and variants:
        options = tuple(
            _variant(name, changes, document, game) for name, changes in variants.items()
        )
        axes.append(Axis("variant", "Variant", options, locate(document, ("variants",))))
    return _limited(axes)


def _limited(axes: list[Axis]) -> list[Axis]:
    if (count := math.prod(len(axis.options) for axis in axes)) > MAX_POINTS:
        message = f"this makes {count:,} points, and the limit is {MAX_POINTS:,}."
        raise InputError(Mistake(message, ("sweep",), axes[0].place))
    return axes


def _variant(name: str, changes: Node, document: Entries, game: Game) -> Option:
    if is_nothing(changes):
        return Option((), printable(name))
    if not isinstance(changes, Entries):
        message = f"expected paths and their values, got {describe(changes)}."
        raise InputError(Mistake(message, ("variants", name), changes.place))
    paths = [
        variable_path(text, locate(changes, (text,), True), document, game) for text in changes
    ]
    found = list(zip(paths, changes.values(), strict=True))
    seats = changes.find("players")
    # Its `skill` is for every seat, except those to which the variant itself gives one.
    for key in (key for key in PLAYER_KEYS if (key,) in paths):
        for index, seat in enumerate(seats) if isinstance(seats, Items) else ():
            if isinstance(seat, Entries) and (own := seat.find(key)):
                found.append((("players", index, key), own))
    return Option(tuple(found), printable(name))


def varied(document: Entries, changes: Iterable[Change], game: Game) -> Entries:
    """Apply changes, wholes before parts, so that `players.2.skill` survives `players` and
    `skill`."""
    for path, value in sorted(
        changes, key=lambda change: (len(change[0]), change[0][0] in PLAYER_KEYS)
    ):
        document = with_value(document, path, value, model_for(game))
        seats = document.find("players")
        if (key := str(path[0])) in PLAYER_KEYS and isinstance(seats, Items):
            equal = (seat.without(key) if isinstance(seat, Entries) else seat for seat in seats)
            document = document.with_entry("players", Items(equal, seats.place))
    return document


def combine(document: Entries, axes: Sequence[Axis], game: Game) -> list[Combination]:
    """Return every point, with the last axis changing fastest."""
    combinations = []
    for options in itertools.product(*(axis.options for axis in axes)):
        # The variant comes last among the axes, but a swept path must win over it.
        changes = [change for option in reversed(options) for change in option.changes]
        for path, value in changes:
            check_knobs(path, value, document)
        try:
            settings, point = build(varied(document, changes, game), game)
        except InputError as error:
            when = ", ".join(f"{a.name} is {_said(o)}" for a, o in zip(axes, options, strict=True))
            mistakes = [replace(m, message=f"{m.message} (When {when}.)") for m in error.mistakes]
            raise InputError(*mistakes) from None
        params = {a.name: _param(o, settings) for a, o in zip(axes, options, strict=True)}
        combinations.append(Combination(params, point, tuple(changes)))
    _refuse_repeats(axes, combinations)
    return combinations


def _said(option: Option) -> str:
    return f"`{option.label}`" if option.label is not None else describe(option.changes[0][1])


def _param(option: Option, settings: Common) -> Any:
    if option.label is not None:
        return option.label
    path, node = option.changes[0]
    if path == ("players",) and not isinstance(node, Items):
        return len(settings.players)
    return value_at(settings, matching(path, settings, node.place)[0])


def _lines(axes: Sequence[Axis], index: int, points: Sequence[Combination]) -> list[list[Any]]:
    """Return the runs of points that differ along one axis only."""
    size, gap = len(axes[index].options), math.prod(len(a.options) for a in axes[index + 1 :])
    starts = (start for start in range(len(points)) if start // gap % size == 0)
    return [list(points[start : start + size * gap : gap]) for start in starts]


def _refuse_repeats(axes: Sequence[Axis], points: Sequence[Combination]) -> None:
    for index, axis in enumerate(axes):
        values = [str(point.params[axis.name]) for point in _lines(axes, index, points)[0]]
        if len(set(values)) < len(values):
            twice = next(value for value in values if values.count(value) > 1)
            raise InputError(Mistake(f"`{twice}` is listed twice.", (axis.name,), axis.place))


def without_effect(axes: Sequence[Axis], points: Sequence[Combination]) -> list[Mistake]:
    """Warn of what is varied, but overridden or unused."""
    warnings = []
    swept = {axis.name for axis in axes}
    for index, axis in enumerate(axes):
        lines = _lines(axes, index, points)
        idle = sum(all(p.point.same_as(line[0].point) for p in line) for line in lines)
        if idle and len(axis.options) > 1:
            where = "" if idle == len(lines) else " at some points"
            message = f"varying this has no effect{where}: it is overridden, or nothing uses it."
            warnings.append(Mistake(message, (axis.name,), axis.place))
        for option in axis.options if axis.name == "variant" else ():
            made = {leaf: v for change in option.changes for leaf, v in leaves(*change).items()}
            for path in (path for path in made if dotted(path) in swept):
                message = f"this has no effect in `{option.label}`: the sweep overrides it."
                warnings.append(Mistake(message, path, made[path].place))
    return warnings


def overridden(fixed: dict[KeyPath, Node], axes: Sequence[Axis]) -> list[Mistake]:
    """Warn of what was set by hand, and is then replaced at some point."""
    made = [
        leaf
        for axis in axes
        for option in axis.options
        for change in option.changes
        for leaf in leaves(*change).items()
    ]

    def replaces(path: KeyPath, value: Node, own: KeyPath) -> bool:
        a_seats_own = path[0] in PLAYER_KEYS and own[0] == "players" and own[2:] == path
        same = path == own and str(value) == str(fixed[own])
        return a_seats_own or (own[: len(path)] == path and not same)

    return [
        Mistake("this has no effect where the sweep overrides it.", own, fixed[own].place)
        for own in fixed
        if any(replaces(path, value, own) for path, value in made)
    ]
