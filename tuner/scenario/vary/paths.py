"""Dotted paths such as `players.2.skill`: checking, reading and setting them."""

from collections.abc import Iterator, Sequence
from functools import reduce
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from pydantic import BaseModel, ValidationError

from tuner.core.errors import InputError, KeyPath, Mistake, Place, dotted, suggest
from tuner.core.setting_types import is_nothing
from tuner.scenario.model import Common
from tuner.scenario.sources import merged, registered_game
from tuner.scenario.text.yaml_nodes import Entries, Items, Node, from_python, locate

Model = type[BaseModel]
EVERY = "*"


def _bare(kind: Any) -> Any:
    """Return a type without its annotations, or the None that it allows."""
    while get_origin(kind) in (Annotated, Union, UnionType):
        kind = get_args(kind)[0]
    return kind


def _fields(kind: Any) -> dict[str, Any]:
    is_model = isinstance(kind, type) and issubclass(kind, BaseModel)
    return {f.alias or name: f for name, f in kind.model_fields.items()} if is_model else {}


def has_keys(kind: Any) -> bool:
    return bool(_fields(_bare(kind))) or get_origin(_bare(kind)) is dict


def _inside(kind: Any, key: str | int) -> Any:
    if fields := _fields(kind):
        return _bare(fields[str(key)].annotation)
    return _bare(get_args(kind)[1 if get_origin(kind) is dict else 0])


def _all_paths(kind: Any, start: str = "") -> Iterator[str]:
    for name, field in _fields(kind).items():
        yield start + name
        yield from _all_paths(_bare(field.annotation), f"{start}{name}.")


def unknown_key(model: Model, path: KeyPath) -> str:
    """Say why the last key of a path is none, with a near spelling or the place where it
    belongs."""
    kind: Any = model
    for key in path[:-1]:
        kind = _inside(kind, key)
    word = str(path[-1])
    homes = [full for full in _all_paths(model) if f".{full}".endswith(f".{word}")]
    hint = suggest(word, _fields(kind))
    if homes and (not hint.startswith("Did") or len(path) == 1):
        hint = f"Did you mean {' or '.join(f'`{home}`' for home in homes)}?"
    return f"unknown key `{word}`. {hint}"


def parse_path(text: str, model: Model, place: Place) -> KeyPath:
    """Parse a path. From the first `*` on, its words are left for `matching` to read."""
    return _parsed([part.strip() for part in text.casefold().split(".")], (), model, text, place)


def _parsed(words: Sequence[str], path: KeyPath, model: Model, text: str, place: Place) -> KeyPath:
    kind = reduce(_inside, path, model)
    for index, word in enumerate(words):
        if word == EVERY and path and (has_keys(kind) or get_origin(kind) in (list, tuple)):
            return (*path, *words[index:])
        problem = ""
        key: str | int = word
        if get_origin(kind) in (list, tuple):
            if word.isascii() and word.isdigit() and len(word) < 9 and int(word) > 0:
                key = int(word) - 1
            else:
                problem = f"`{dotted(path)}` is a list, counted from 1; got `{word}`."
        elif _fields(kind) and word not in _fields(kind):
            problem = unknown_key(model, (*path, word))
        elif not _fields(kind) and get_origin(kind) is not dict:
            problem = f"`{dotted(path)}` has no keys inside it."
        if problem:
            raise InputError(Mistake(problem, (text,), place))
        path, kind = (*path, key), _inside(kind, key)
    return path


def matching(path: KeyPath, settings: Common, place: Place) -> list[KeyPath]:
    """Return the settings that a path stands for. Those that lack what follows a `*` are passed
    over."""
    if EVERY not in path:
        return [path]
    at, model = path.index(EVERY), type(settings)
    whole, rest = path[:at], [str(word) for word in path[at + 1 :]]
    held = value_at(settings, whole)
    held = [{}] * held if isinstance(held, int) else held or ()
    keys = [k for k in held if held[k] is not None] if isinstance(held, dict) else range(len(held))
    if EVERY in keys:
        return [path]  # A game's own key wins.
    found: list[KeyPath] = []
    mistakes = []
    for key in keys:
        try:
            inner = _parsed(rest, (*whole, key), model, dotted(path), place)
            found += (each for each in matching(inner, settings, place) if _is_set(each, settings))
        except InputError as error:
            mistakes += error.mistakes
    if not found:
        raise InputError(*mistakes[:1] or [Mistake("this matches no setting.", path, place)])
    return found


def _is_set(path: KeyPath, settings: Common) -> bool:
    """Tell whether the settings have this path already. A mapping would take any new key."""
    if get_origin(reduce(_inside, path[:-1], type(settings))) is not dict:
        return True
    return path[-1] in (value_at(settings, path[:-1]) or ())


def title_of(path: KeyPath, model: Model) -> str:
    """Name a setting in the game's words."""
    if EVERY in path:
        named = [str(word) for word in path if word != EVERY]
        return f"Every {named[-1].replace('_', ' ')}"
    kind: Any = model
    title, rest, is_grid = "", list[str](), False
    for key in path:
        field = _fields(kind).get(str(key))
        if field and field.title:
            title, rest, is_grid = field.title, [], get_origin(_inside(kind, key)) is tuple
        else:
            rest.append(dotted((key,)))
        kind = _inside(kind, key)
    if path[0] == "players" and len(path) > 1:
        return f"Seat {dotted(path[1:2])}" + (f" {title.lower()}" if len(path) > 2 else "")
    keys = [key for key in path if isinstance(key, str)]
    if path[0] == "rules" and keys[-1] in ("grid", "line") and len(keys) > 4:
        title = f"{keys[-2].capitalize()} {title.lower()}"
    if not title:
        return rest[-1].replace("_", " ").capitalize()
    if is_grid and len(rest) == 2:
        rest = [f"row {rest[0]}", f"column {rest[1]}"]
    return f"{title} ({', '.join(rest)})" if rest else title


def validate(document: Entries, model: type[Common]) -> Common:
    try:
        return model.model_validate(document)
    except ValidationError as error:
        raise InputError(*(_mistake(item, document, model) for item in error.errors())) from None


def _mistake(error: Any, document: Entries, model: Model) -> Mistake:
    path, unknown = tuple(error["loc"]), error["type"] == "extra_forbidden"
    if unknown:
        message = unknown_key(model, path)
    elif error["type"] == "missing":
        message = "this key is required."
    else:
        message = str(error.get("ctx", {}).get("error", error["msg"]))
    return Mistake(message, path, locate(document, path, key_itself=unknown))


def value_at(settings: Common, path: KeyPath) -> Any:
    """Return the setting at a path, as it would be written in a file."""
    value: Any = settings.model_dump(include={str(path[0])})
    for key in path:
        if isinstance(value, int):
            value = [{}] * value  # a count of players stands for that many seats
        if isinstance(value, str):
            value = value.splitlines()  # a map is written as a block of text
        value = value.get(key) if isinstance(value, dict) else value and value[key]
    return value


def with_value(document: Entries, path: KeyPath, value: Node, model: type[Common]) -> Entries:
    """Copy a document with one setting changed. The original is shared, and never altered."""
    if EVERY in path and (each := matching(path, validate(document, model), value.place)) != [path]:
        return reduce(lambda so_far, one: with_value(so_far, one, value, model), each, document)

    def spelled_out(depth: int) -> Items:
        """Spell out a list that was left to its default, or written in short."""
        items = value_at(validate(document, model), path[:depth])
        items = items.splitlines() if isinstance(items, str) else items
        items = [{}] * items if isinstance(items, int) else items or []
        return Items((from_python(item, value.place) for item in items), value.place)

    def changed(node: Node | None, depth: int) -> Node:
        if depth == len(path):
            return merged(node, value, str(path[-1]), registered_game(document))
        key = path[depth]
        if isinstance(key, str):
            if not isinstance(node, Entries):
                blank = node is None or is_nothing(node)
                written = {} if blank else value_at(validate(document, model), path[:depth])
                node = from_python(written, value.place)
            assert isinstance(node, Entries)
            return node.with_entry(key, changed(node.find(key), depth + 1))
        items = Items(node, node.place) if isinstance(node, Items) else spelled_out(depth)
        if key >= len(items):
            message = f"`{dotted(path[:depth])}` has {len(items)}, so there is no number {key + 1}."
            if not items:
                message = f"`{dotted(path[:depth])}` is not written out, so give it as a whole."
            raise InputError(Mistake(message, path, value.place))
        items[key] = changed(items[key], depth + 1)
        return items

    result = changed(document, 0)
    assert isinstance(result, Entries)
    return result
