"""A scenario, and the one way to change its settings."""

import contextlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from tuner.core.errors import KeyPath, Mistake
from tuner.core.game import Cost, Game
from tuner.scenario import patching
from tuner.scenario.attachments import import_warnings
from tuner.scenario.model import Common
from tuner.scenario.own_game import game_of
from tuner.scenario.point import Point, build, point_of
from tuner.scenario.text.yaml_nodes import Entries, Node, from_python, plain
from tuner.scenario.vary.axes import (
    Axis,
    Combination,
    combine,
    overridden,
    read_axes,
    varied,
    without_effect,
)
from tuner.scenario.vary.levels import Levels, read_levels
from tuner.scenario.vary.tuning import Tuning, read_tuning
from tuner.scenario.vary.usual import completed

Values = Mapping[Any, Any] | Iterable[tuple[KeyPath, Any]]
"""Paths, each with plain data or with text as a user typed it."""


class Scenario:
    """A scenario in which nothing is wrong. Make one with `tuner.load`."""

    def __init__(
        self,
        document: Entries | Callable[[], Entries],
        game: Game,
        fixed: dict[KeyPath, Node] | None = None,
    ) -> None:
        self._document, self.game = document, game
        self.fixed = fixed or {}
        """What was set by hand, down to the single settings."""
        self._built: tuple[Common, Point] | None = None

    @property
    def document(self) -> Entries:
        if not isinstance(self._document, Entries):
            self._document = self._document()
        return self._document

    def _build(self) -> tuple[Common, Point]:
        if self._built is None:
            self._built = build(self.document, self.game)
        return self._built

    @property
    def settings(self) -> Common:
        return self._build()[0]

    @property
    def base(self) -> Point:
        """Return the scenario as written, without its sweep."""
        return self._build()[1]

    @property
    def cost(self) -> Cost:
        """Say what it takes to play this scenario."""
        return self.base.match.cost

    @cached_property
    def axes(self) -> list[Axis]:
        return read_axes(self.document, self.game)

    @cached_property
    def tuning(self) -> Tuning | None:
        return read_tuning(self.document, self.game, self.settings, self.base)

    def for_tuning(self) -> "Scenario":
        """Return the scenario with its game's usual search written under `tune`, where it is
        silent."""
        whole = completed(self.document, self.game, self.settings, self.base)
        return self if whole is self.document else Scenario(whole, self.game, self.fixed)

    @cached_property
    def fairness(self) -> Levels | None:
        return read_levels(self.document, self.game, self.settings, "fairness")

    @cached_property
    def ladder(self) -> Levels | None:
        """Return what moves between the games of a season."""
        return read_levels(self.document, self.game, self.settings, "season", "ladder")

    def checked(self) -> "Scenario":
        """Read every part of the scenario, and return it. Raises InputError."""
        _ = self.base, self.axes, self.tuning, self.fairness, self.ladder
        return self

    def with_values(self, values: Values) -> "Scenario":
        """Copy the scenario with these settings. If they clash, using the copy raises InputError.

        Wholes are set before their parts, and `skill` is then every seat's.
        """
        changes = list(values.items() if isinstance(values, Mapping) else values)
        place = self.document.place

        def document() -> Entries:
            as_text = [(path, from_python(value, place)) for path, value in changes]
            return varied(self.document, as_text, self.game)

        changed = Scenario(document, self.game)
        # A search changes a few rules thousands of times, so only those are read again. If that
        # fails, the text is read whole, which gives the mistake its place.
        with contextlib.suppress(ValueError):
            if self._built and (settings := patching.patched(self.settings, changes)):
                changed._built = settings, point_of(settings, self.game, self.document)
        return changed

    def alone(self, combination: Combination | None = None) -> "Scenario":
        """Return the scenario as written, or at one point of its sweep, with nothing left to
        vary."""
        document = varied(self.document, combination.changes if combination else (), self.game)
        for key in ("sweep", "variants", "tune", "fairness", "season"):
            document = document.without(key)
        return Scenario(document, self.game)

    @property
    def name(self) -> str:
        return self.settings.name

    @property
    def show(self) -> list[str]:
        """Name the leading metrics: by default the game's choice, and then all of the user's
        own."""
        chosen = [name.casefold() for name in self.settings.show]
        own = [name for name in self.base.formulas if name.isidentifier()]
        usual = self.game.show or [metric.name for metric in self.base.match.metrics[:3]]
        return list(dict.fromkeys(chosen or [*usual, *own[:6]]))

    @cached_property
    def combinations(self) -> list[Combination]:
        return combine(self.document, self.axes, self.game)

    def warnings(self, swept: bool, levels: Levels | None = None) -> list[str]:
        """List the warnings. With `levels`, a setting that matters at any of them has an effect."""
        found = [*import_warnings(self.document), *self.base.warnings]
        own_skills = all(seat.skill is not None for seat in self.settings.players)
        if ("skill",) in self.fixed and own_skills and not swept:
            found.append(Mistake("this has no effect, since every seat has its own.", ("skill",)))
        if swept:
            found += overridden(self.fixed, self.axes)
            found += self._without_effect(levels)
            found += (warning for each in self.combinations for warning in each.point.warnings)
        return [str(warning) for warning in dict.fromkeys(found)]

    def _without_effect(self, levels: Levels | None) -> list[Mistake]:
        idle = without_effect(self.axes, self.combinations)
        for node in levels.nodes if levels else ():
            if levels and idle:
                change = [(("players", 0, *levels.key), node)]
                at_level = [
                    replace(each, point=self.alone(each).with_values(change).base)
                    for each in self.combinations
                ]
                idle = [each for each in without_effect(self.axes, at_level) if each in idle]
        return idle

    def against(self, style: str) -> Point:
        """Return the point with every seat in this style, which may be one that is held out."""
        return point_of(self.settings, self.game, self.document, style)

    def resolved(self) -> dict[str, Any]:
        """Return plain data that needs no other file and relies on no default."""
        data = self.settings.model_dump(exclude={"extends", "sweep", "variants", "tune"})
        for key in ("sweep", "variants", "fairness"):
            data[key] = _as_typed(self.document, key)
        if self.settings.season and isinstance(season := self.document.find("season"), Entries):
            data["season"] = _given(data["season"] | {"ladder": _as_typed(season, "ladder")})
        if self.settings.tune and isinstance(section := self.document.find("tune"), Entries):
            loose = {key: _as_typed(section, key) for key in ("vary", "target", "across")}
            loose["matchups"] = (node := section.find("matchups")) and plain(node)
            data["tune"] = _given(loose | self.settings.tune.model_dump(exclude=set(loose)))
        data["game"] = self.game.name
        return _given(data)

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self.document, self.fixed)

    def __repr__(self) -> str:
        return f"<Scenario {self.name!r} of {self.game.name}>"


def _unpickled(document: Entries, fixed: dict[KeyPath, Node]) -> Scenario:
    return Scenario(document, game_of(document), fixed)


def _as_typed(table: Entries, key: str) -> Any:
    node = table.find(key)
    return plain(node) if isinstance(node, Entries) else None


def _given(data: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in data.items() if value not in (None, [], {})}
