"""A seat's key and the levels that it can take, as `fairness` and `season` use them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any

from tuner.core.bots import MIXED
from tuner.core.errors import InputError, KeyPath, Mistake, dotted, suggest
from tuner.core.game import Game
from tuner.core.game_features import ladder_of
from tuner.core.setting_types import SKILLS, is_nothing, read_decimal
from tuner.scenario.model import Common, ForEditors, model_for
from tuner.scenario.sources import with_files
from tuner.scenario.text.yaml_nodes import Entries, Items, Node, Text, from_python, locate
from tuner.scenario.vary import axes
from tuner.scenario.vary.axes import Axis, Change, Option
from tuner.scenario.vary.paths import parse_path, title_of, validate
from tuner.scenario.vary.ranges import read_values

MAX_LEVELS = 20


@dataclass(frozen=True)
class Levels:
    key: KeyPath
    """Within a seat."""
    title: str
    nodes: list[Node]
    names: list[Any]
    """Each level's value, or its label."""
    values: list[Any]
    regular: int | None
    """Which level a seat has when it does not set the key, if any."""
    falling: bool
    """Whether later levels are meant to win less."""

    def seating(self, levels: Sequence[int]) -> list[Change]:
        """Return the changes that give each seat its level."""
        return [(("players", seat, *self.key), self.nodes[n]) for seat, n in enumerate(levels)]

    def as_section(self) -> Node:
        """Write the levels as `fairness` lists them."""
        plain = all(
            str(name) == str(node) for name, node in zip(self.names, self.nodes, strict=True)
        )
        levels = self.nodes if plain else dict(zip(map(str, self.names), self.nodes, strict=True))
        return from_python({dotted(self.key): levels}, self.nodes[0].place)

    def taken_out(self, document: Entries) -> Entries:
        """Take the key out of the seats, or a level that is a mapping would merge with theirs."""
        return without_key(document, str(self.key[0])) if len(self.key) == 1 else document

    def held(self, settings: Common) -> list[int | None]:
        """Return each seat's level as written, or None for one that is at none of them."""
        own = [_value(settings, seat, self.key) for seat in range(len(settings.players))]
        return [self.values.index(value) if value in self.values else None for value in own]


def without_key(document: Entries, key: str) -> Entries:
    """Take a key out of every seat."""
    if not isinstance(seats := document.find("players"), Items):
        return document
    plain = (seat.without(key) if isinstance(seat, Entries) else seat for seat in seats)
    return document.with_entry("players", Items(plain, seats.place))


def choices(game: Game) -> dict[str, list[str]]:
    """Return the keys of a seat that take one of some names, with those names."""

    def names(schema: dict[str, Any]) -> list[str]:
        inner = (name for each in schema.get("anyOf", ()) for name in names(each))
        return [name for name in schema.get("enum", inner) if isinstance(name, str)]

    keys = game.seats.model.model_json_schema(schema_generator=ForEditors)["properties"]
    found = {key: names(schema) for key, schema in keys.items() if key != "skill"}
    return {key: own for key, own in found.items() if own[1:]} | {"skill": list(SKILLS)}


def _value(settings: Common, seat: int, key: KeyPath) -> Any:
    value: Any = settings.players[seat].model_dump()
    for word in key:
        value = value and value[word]
    return value


def read_levels(document: Entries, game: Game, settings: Common, *where: str) -> Levels | None:
    """Read the levels from the mapping at `where`, or else from the game's own ladder."""
    section: Any = document
    for word in where:
        section = section.find(word) if isinstance(section, Entries) else None
    ladder = ladder_of(game, settings.rules)
    if isinstance(section, Text) and not is_nothing(section):
        section = _all_levels(section, document, game, settings, where)
    if not isinstance(section, Entries) or not section:
        if ladder is None:
            return None
        section = from_python({ladder.key: list(ladder.levels)}, locate(document, where))
    (text, given), *others = section.items()
    place = locate(section, (text,), key_itself=True)
    model = model_for(game)
    try:
        if others:
            raise ValueError(f"expected one key, got `{text}` and `{others[0][0]}`.")
        key = parse_path(f"players.1.{text}", model, place)[2:]
        found = read_values(given)
        # A ladder's order is the designer's to give.
        numbers = [read_decimal(each.node) if each.label is None else None for each in found]
        if where == ("fairness",) and None not in numbers:
            found.sort(key=lambda each: read_decimal(each.node) or 0)
        if len(found) > MAX_LEVELS:
            raise ValueError(f"expected at most {MAX_LEVELS} levels, got {len(found):,}.")
    except ValueError as error:
        message = error.mistakes[0].message if isinstance(error, InputError) else str(error)
        raise InputError(Mistake(message, (*where, text), place)) from None
    path = ("players", 0, *key)
    options = tuple(Option(((path, each.node),), each.label) for each in found)
    name = dotted((*where, text))
    each = axes.combine(document, [Axis(name, "", options, place)], game)

    def value(changed: Entries) -> Any:
        return _value(validate(with_files(changed), model), 0, key)

    values = [value(axes.varied(document, option.changes, game)) for option in options]
    default = _default(document, settings, game, key)
    return Levels(
        key=key,
        title=title_of(path, model).removeprefix("Seat 1 ").capitalize(),
        nodes=[level.node for level in found],
        names=[combination.params[name] for combination in each],
        values=values,
        regular=values.index(default) if default in values else None,
        falling=ladder is not None and key == (ladder.key,) and values == sorted(values),
    )


def _all_levels(key: Text, document: Entries, game: Game, settings: Common, at: KeyPath) -> Node:
    """Return the levels that `fairness` lists for this key, or else all that it can take."""
    word, known = key.strip().casefold(), choices(game)
    if word in map(str.casefold, settings.fairness) and (section := document.find("fairness")):
        return section
    if word not in known:
        hint = suggest(word, known)
        message = f"`{word}` is no key of a seat with named values. {hint}"
        raise InputError(Mistake(f"{message} Or list them: `{{{word}: [1, 2]}}`.", at, key.place))
    return from_python({word: [name for name in known[word] if name != MIXED]}, key.place)


def _default(document: Entries, settings: Common, game: Game, key: KeyPath) -> Any:
    if key == ("skill",):
        return settings.skill
    count = Text(str(len(settings.players)), document.place)
    return _value(validate(document.with_entry("players", count), model_for(game)), 0, key)


def as_equals(document: Entries, game: Game) -> tuple[Entries, list[str]]:
    """Take names, skills and keys in which players differ out of the seats, and list those keys."""
    seats = document.find("players")
    if not isinstance(seats, Items):
        return document, []
    keys = [seat.model_dump() for seat in validate(with_files(document), model_for(game)).players]
    unlike = [
        key
        for key in keys[0]
        if key not in ("name", "skill", *game.seats.places)
        if any(seat[key] != keys[0][key] for seat in keys)
    ]

    return reduce(without_key, ("name", "skill", *unlike), document), unlike
