"""The page's controls, from a game's settings model and the values that a scenario gives it."""

import math
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from tuner.core.errors import KeyPath, dotted
from tuner.core.game import PLAYER_KEYS, Game
from tuner.core.game_features import Attachment, attachments_of, brushes_of
from tuner.core.match_features import elements_of, implied_of
from tuner.core.setting_types import as_list
from tuner.core.sheets import FILE_KEY
from tuner.reporting import words
from tuner.scenario.model import ForEditors, model_for
from tuner.scenario.scenario import Scenario
from tuner.scenario.text.splicing import written_at
from tuner.scenario.text.yaml_nodes import plain
from tuner.workbench.actions.wording import Wording
from tuner.workbench.folder import SCENARIOS

Control = dict[str, Any]
Schema = Mapping[str, Any]
BOARD = ("rules", "board")
MOST_CELLS = 5000
_YES_NO = ["yes", "no"]


@lru_cache(maxsize=16)
def _schema(game: Game) -> Schema:
    return model_for(game).model_json_schema(schema_generator=ForEditors)


def _is_number(value: Any) -> bool:
    return type(value) in (int, float)


def controls(scenario: Scenario) -> list[Control]:
    """In groups: the design first, then who plays it."""
    return list(_Form(scenario).groups())


def in_words(value: Any, inside: bool = False) -> str:
    """Write a value with no brackets or braces."""
    if isinstance(value, dict):
        given = ((key, each) for key, each in value.items() if each is not None)
        return ", ".join(f"{k.replace('_', ' ')} {in_words(v, True)}" for k, v in given) or "none"
    if isinstance(value, list | tuple):
        nested = any(isinstance(each, dict | list | tuple) for each in value)
        said = ("; " if nested else ", ").join(in_words(each, True) for each in value)
        return f"({said})" if inside and len(value) > 1 else said or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)


def suffixes_of(attachment: Attachment) -> tuple[str, ...]:
    """List the kinds of file that a setting may be given. A sheet is never YAML."""
    return (*attachment.importers, *(SCENARIOS if attachment.setting == BOARD else ()))


class _Form:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario, self._schema = scenario, _schema(scenario.game)
        self._values = scenario.settings.model_dump(
            include={"rules", "knobs", "games", "seed", *PLAYER_KEYS}
        )
        steps = [each for each in elements_of(scenario.base.match) if each.step]
        self._stepped = {each.path[:-1] for each in steps}
        self._typed, self._plainly = plain(scenario.document), Wording()
        self._files = {each.setting: each for each in attachments_of(scenario.game)}

    def groups(self) -> Iterator[Control]:
        keys, settings = self._schema["properties"], self._scenario.settings
        rules = self._control(("rules",), keys["rules"], self._values["rules"]).get("parts", [])
        groups = [each for each in rules if "parts" in each or each["kind"] == "table"]
        # The group that holds the steps is the design itself.
        groups.sort(key=lambda each: not any(p[:2] == each["path"] for p in self._stepped))
        yield from groups
        if others := [each for each in rules if each not in groups]:
            yield _group(("rules",), "Rules", others)
        if settings.knobs:
            yield self._control(("knobs",), keys["knobs"], self._values["knobs"])
        title = self._scenario.game.seats.noun.capitalize()
        yield _group(("players",), f"{title}: who plays", list(self._players()))
        run = [self._control((key,), keys[key], self._values[key]) for key in ("games", "seed")]
        yield _group((), "Games", [each | {"slider": None} for each in run])

    def _players(self) -> Iterator[Control]:
        keys, game, seats = (
            self._schema["properties"],
            self._scenario.game,
            self._scenario.settings.players,
        )
        if len(game.seats.counts) > 1:
            count = {
                "type": "integer",
                "minimum": game.seats.counts[0],
                "maximum": game.seats.counts[-1],
            }
            yield self._control(
                ("players",), {**count, "title": keys["players"]["title"]}, len(seats)
            )
        for key in (key for key in PLAYER_KEYS if key in keys):
            yield self._control((key,), keys[key], self._values[key])
        listed = next(way for way in self._ways(keys["players"]) if "items" in way)
        for index, seat in enumerate(seats):
            values = dict.fromkeys(type(seat).model_fields) | seat.model_dump()
            own = self._control(("players", index), listed["items"], values)
            yield own | {
                "title": f"Seat {index + 1}" + f": {seat.name}" * bool(seat.name),
                "help": "",
            }

    def _ways(self, schema: Schema) -> list[Schema]:
        """The forms that a value may take."""
        if "$ref" in schema:
            return self._ways(self._schema["$defs"][schema["$ref"].rpartition("/")[2]])
        inner = schema.get("anyOf") or schema.get("oneOf")
        return [way for each in inner for way in self._ways(each)] if inner else [schema]

    def _control(self, path: KeyPath, schema: Schema, value: Any) -> Control:
        ways, name = self._ways(schema), dotted(path[-1:]).replace("_", " ")
        common = {
            "path": path,
            "title": schema.get("title") or name[:1].upper() + name[1:],
            "help": self._plainly(schema.get("description", "")),
            "value": value,
            "optional": any(way.get("type") == "null" for way in ways),
        }
        if schema.get("examples") and isinstance(value, dict):
            return common | self._named(path, ways, value, schema["examples"])
        control = common | self._kind(path, ways, value)
        if {*re.findall(r"\w{4,}", control["help"].lower())} <= {*common["title"].lower().split()}:
            control["help"] = ""  # It would only repeat the title.
        if control["help"] and (control["kind"] == "flag" or control.get("options") == _YES_NO):
            # The description is of the rule when it is on, whether or not it is.
            control["help"] = f"If so: {words.lower(control['help'])}"
        return control

    def _named(
        self, path: KeyPath, ways: list[Schema], value: dict[str, Any], examples: list[Schema]
    ) -> Control:
        """Make a group of things that the user names. A new one starts as one of the examples."""
        kinds = {noun: start for example in examples for noun, start in example.items()}
        # A thing is of one kind, so the other kinds' boxes could only be filled in by mistake.
        telling = {key for start in kinds.values() for key in start}
        own = {
            name: {
                key: each for key, each in keys.items() if each is not None or key not in telling
            }
            for name, keys in value.items()
        }
        parts = [each | {"removable": True} for each in self._parts(path, ways, own)]
        return {"kind": "group", "value": None, "parts": parts, "kinds": kinds}

    def _brings(self, path: KeyPath) -> Control:
        found = next((each for setting, each in self._files.items() if setting == path), None)
        return {"brings": found and {"noun": found.noun, "suffixes": suffixes_of(found)}}

    def _as_typed(self, path: KeyPath, steps: list[str]) -> list[str]:
        """Give steps as they were typed, which may have been in English."""
        typed = written_at(self._typed, path)
        typed = [] if isinstance(typed, dict) else as_list(typed)
        return typed if len(typed) == len(steps) and _all_text(typed) else steps

    def _kind(self, path: KeyPath, ways: list[Schema], value: Any) -> Control:
        if isinstance(value, dict) and value:
            return self._table(path, value) or {
                "kind": "group",
                "value": None,
                "parts": [*self._parts(path, ways, value)],
            }
        options = [option for way in ways for option in way.get("enum", ())]
        if options and (value is None or isinstance(value, str) or _is_number(value)):
            return {
                "kind": "choice",
                "options": [*dict.fromkeys([*options, *[value] * (value is not None)])],
            }
        if isinstance(value, bool):
            return {"kind": "flag"}
        if value is None and any(way.get("type") == "boolean" for way in ways):
            return {"kind": "choice", "options": _YES_NO}
        numeric = next((way for way in ways if way.get("type") in ("integer", "number")), None)
        meant = implied_of(self._scenario.base.match).get(path) if value is None else value
        if isinstance(meant, str) and meant.isdecimal() and path[-1] != "name":
            meant = int(meant)
        if _is_number(meant) or (value is None and numeric):
            return {"kind": "number", "meant": meant, "slider": _slider(numeric or {}, meant)}
        if path in self._stepped or (_all(value, str) and any(" " in each for each in value)):
            return {"kind": "steps", "value": self._as_typed(path, value)}
        if _is_grid(value):
            return {"kind": "grid"}
        if _all(value, int) and len(value) > 2:
            return {"kind": "row"}
        if _is_a_square(path, value):
            return {"kind": "square"}
        scalars = isinstance(value, list) and not any(isinstance(e, dict | list) for e in value)
        items = [e for way in ways if way.get("items") for e in self._ways(way["items"])]
        nests = any(e.get("type") in ("object", "array") for e in items)
        structured = not value and (nests or any(way.get("type") == "object" for way in ways))
        if structured or (isinstance(value, dict | list) and not scalars):
            return {"kind": "summary", "value": in_words(value)}
        text = "" if value in (None, []) else in_words(value)
        return {"kind": "lines" if "\n" in text else "text", "value": text}

    def _parts(
        self, path: KeyPath, ways: list[Schema], values: dict[str, Any]
    ) -> Iterator[Control]:
        known = {key: each for way in ways for key, each in way.get("properties", {}).items()}
        others = (way.get("additionalProperties") for way in ways)
        other = next((each for each in others if isinstance(each, dict)), {})
        brushes = brushes_of(self._scenario.game) if path == BOARD else ()
        painted = {"map", *(each.key for each in brushes)} & {*values} if brushes else set()
        if brushes:
            board = {"kind": "board", "path": path, "title": "Board", "value": None}
            yield {**board, "paints": sorted(painted), **self._brings(path)}
        parts = [
            self._control((*path, key), known.get(key, other), value)
            for key, value in values.items()
            if key not in (FILE_KEY, *painted) and (path, key) != (BOARD, "about")
        ]
        yield from sorted(
            parts, key=lambda each: {"steps": 0, "group": 2, "summary": 3}.get(each["kind"], 1)
        )

    def _table(self, path: KeyPath, value: dict[str, Any]) -> Control | None:
        rows = {name: row for name, row in value.items() if row is not None and name != FILE_KEY}
        if len(rows) < (1 if path in self._files else 2) or not all(
            isinstance(row, dict) for row in rows.values()
        ):
            return None
        columns = list(next(iter(rows.values())))
        cells = [cell for row in rows.values() for cell in row.values()]
        flat = not any(isinstance(cell, dict | list) or cell is None for cell in cells)
        if not flat or len(cells) > MOST_CELLS or any([*row] != columns for row in rows.values()):
            return None
        listed = [[name, *row.values()] for name, row in rows.items()]
        return {"kind": "table", "value": listed, "columns": columns} | self._brings(path)


def _all(value: Any, kind: type) -> bool:
    return isinstance(value, list) and bool(value) and all(type(each) is kind for each in value)


def _all_text(items: list[Any]) -> bool:
    return all(isinstance(each, str) for each in items)


def _is_a_square(path: KeyPath, value: Any) -> bool:
    if value is None:
        return path[-1] in ("start", "at")
    return _all(value, int) and len(value) == 2 and path[-1] in ("start", "at", "from", "to")


def _group(path: KeyPath, title: str, parts: list[Control]) -> Control:
    return {"kind": "group", "path": path, "title": title, "help": "", "parts": parts}


def _slider(schema: Schema, value: float | None) -> dict[str, float] | None:
    """As far as a designer is likely to go. The box beside it takes any value."""
    if value is None:
        return None
    whole = schema.get("type") == "integer" or (
        schema.get("type") != "number" and type(value) is int
    )
    reach = max(3 * abs(value), 10 if whole else 1)
    low = max(schema.get("minimum", -reach if value < 0 else 0), -reach)
    high = min(schema.get("maximum", reach), reach)
    step = 1 if whole else 10 ** (math.floor(math.log10(reach)) - 2)
    return {"min": low, "max": high, "step": step} if low < high else None


def _is_grid(value: Any) -> bool:
    """Of single digits. Rows of two are squares."""
    if not _all(value, list) or not all(_all(row, int) for row in value):
        return False
    digits = all(0 <= cell <= 9 for row in value for cell in row)
    return digits and all(len(row) == len(value[0]) != 2 for row in value)
