"""A checked scenario, and the changes that flags and arguments make to one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from tuner.core.errors import InputError, KeyPath, Mistake, Place, dotted
from tuner.core.game import Game
from tuner.scenario import sources
from tuner.scenario.model import Common, model_for
from tuner.scenario.own_game import game_of
from tuner.scenario.point import Point, build
from tuner.scenario.text.yaml_nodes import Entries, Items, Node, Text, from_python, plain
from tuner.scenario.vary import axes
from tuner.scenario.vary.axes import Axis, Change, Combination
from tuner.scenario.vary.levels import Levels, read_levels
from tuner.scenario.vary.paths import parse_path, with_value
from tuner.scenario.vary.tuning import Tuning, read_tuning


@dataclass(frozen=True, eq=False, repr=False)
class Scenario:
    """A scenario in which nothing is wrong. Make one with `tuner.load`."""

    document: Entries
    game: Game
    settings: Common
    base: Point
    """The scenario as written, without its sweep."""
    axes: list[Axis]
    tuning: Tuning | None
    fairness: Levels | None
    ladder: Levels | None
    """What moves between the games of a season."""
    fixed: dict[KeyPath, Node]
    """What was set by hand, down to the single settings."""

    @property
    def name(self) -> str:
        return self.settings.name

    @property
    def show(self) -> list[str]:
        """Unless told otherwise, the game's choice and then all of the user's own."""
        chosen = [name.casefold() for name in self.settings.show]
        usual = self.game.show or [metric.name for metric in self.base.match.metrics[:3]]
        return list(dict.fromkeys(chosen or [*usual, *list(self.base.formulas)[:6]]))

    @cached_property
    def combinations(self) -> list[Combination]:
        return axes.combine(self.document, self.axes, self.game)

    def warnings(self, swept: bool, levels: Levels | None = None) -> list[str]:
        """With `levels`, a setting that matters at any of them has an effect."""
        found = list(self.base.warnings)
        own_skills = all(seat.skill is not None for seat in self.settings.players)
        if ("skill",) in self.fixed and own_skills and not swept:
            found.append(Mistake("this has no effect, since every seat has its own.", ("skill",)))
        if swept:
            found += axes.overridden(self.fixed, self.axes)
            found += self._without_effect(levels)
            found += (warning for each in self.combinations for warning in each.point.warnings)
        return [str(warning) for warning in dict.fromkeys(found)]

    def _without_effect(self, levels: Levels | None) -> list[Mistake]:
        idle = axes.without_effect(self.axes, self.combinations)
        for node in levels.nodes if levels else ():
            if levels and idle:
                change = [(("players", 0, *levels.key), node)]
                at_level = [
                    replace(each, point=self.point(self.document_at(each), change))
                    for each in self.combinations
                ]
                idle = [each for each in axes.without_effect(self.axes, at_level) if each in idle]
        return idle

    def document_at(self, combination: Combination) -> Entries:
        """One point of its sweep, with nothing left to vary."""
        document = axes.varied(self.document, combination.changes, self.game)
        for key in ("sweep", "variants", "tune", "fairness", "season"):
            document = document.without(key)
        return document

    def point(self, document: Entries, changes: Iterable[Change] = ()) -> Point:
        return build(axes.varied(document, changes, self.game), self.game)[1]

    def at_skill(self, document: Entries, skill: str | float) -> Point:
        """With every seat at this skill."""
        return self.point(document, [(("skill",), Text(str(skill), document.place))])

    def resolved(self) -> dict[str, Any]:
        """Plain data that needs no other file and relies on no default."""
        data = self.settings.model_dump(exclude={"extends", "sweep", "variants", "tune"})
        for key in ("sweep", "variants", "fairness"):
            data[key] = _as_typed(self.document, key)
        if self.settings.season and isinstance(season := self.document.find("season"), Entries):
            data["season"] = _given(data["season"] | {"ladder": _as_typed(season, "ladder")})
        if self.settings.tune and isinstance(section := self.document.find("tune"), Entries):
            loose = {key: _as_typed(section, key) for key in ("vary", "target", "across")}
            data["tune"] = _given(loose | self.settings.tune.model_dump(exclude=set(loose)))
        data["game"] = self.game.name
        return _given(data)

    def __reduce__(self) -> tuple[Any, ...]:
        return from_document, (self.document, self.fixed)

    def __repr__(self) -> str:
        return f"<Scenario {self.name!r} of {self.game.name}>"


def _as_typed(table: Entries, key: str) -> Any:
    node = table.find(key)
    return plain(node) if isinstance(node, Entries) else None


def _given(data: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in data.items() if value not in (None, [], {})}


def load(
    source: "sources.Source | Scenario",
    changes: Mapping[str, Any] | None = None,
    vary: Mapping[str, Any] | None = None,
) -> Scenario:
    """`changes` are set in order. `vary` takes the place of the scenario's sweep."""
    if isinstance(source, Scenario) and not changes and not vary:
        return source
    document = source.document if isinstance(source, Scenario) else sources.read(source)
    fixed = dict(source.fixed) if isinstance(source, Scenario) else {}
    game = game_of(document)
    model = model_for(game)
    pinned: dict[str, Node] = {}
    for text, given in (changes or {}).items():
        value = _located(text, given, "set")
        path = parse_path(text, model, value.place)
        if path[0] in ("game", "extends", "sweep", "variants"):
            raise InputError(Mistake("this can only be set in the file.", path, value.place))
        axes.check_knobs(path, value, document)
        document = sources.with_files(with_value(document, path, value, model))
        fixed |= axes.leaves(path, value)
        pinned[dotted(path)] = Items([value], value.place)
    sweep = document.find("sweep")
    if vary:
        given_axes = {text: _located(text, values, "vary") for text, values in vary.items()}
        entries = [(Text(text, node.place), node) for text, node in given_axes.items()]
        document = document.without("sweep").with_entry(
            "sweep", Entries(entries, entries[0][1].place)
        )
    elif isinstance(sweep, Entries):
        # A setting that was fixed by hand stays fixed.
        kept = ((text, pinned.get(text.casefold(), values)) for text, values in sweep.items())
        document = document.with_entry("sweep", Entries(kept, sweep.place))
    return from_document(sources.with_files(document), fixed)


def from_document(document: Entries, fixed: dict[KeyPath, Node] | None = None) -> Scenario:
    game = game_of(document)
    settings, base = build(document, game)
    swept, tuning = axes.read_axes(document, game), read_tuning(document, game, settings, base)
    fairness = read_levels(document, game, settings, "fairness")
    ladder = read_levels(document, game, settings, "season", "ladder")
    return Scenario(document, game, settings, base, swept, tuning, fairness, ladder, fixed or {})


def _located(path: str, value: Any, argument: str) -> Node:
    return from_python(value, Place(f"{argument}={{{path!r}: …}}"))
