"""Finding every place where one setting is given, to replace a file's name with its contents."""

import re
from collections.abc import Callable
from typing import NamedTuple

from tuner.core.errors import KeyPath
from tuner.core.setting_types import is_nothing
from tuner.scenario.text.yaml_nodes import Entries, Items, Node, Text
from tuner.scenario.vary.ranges import read_values

Resolver = Callable[[Text, KeyPath], Entries]

FILE = "file"
"""`{file: NAME, flags: …}` is that file, with these keys in place of its own."""


class _Reference(NamedTuple):
    setting: tuple[str, ...]
    resolve: Resolver


def replace_names(document: Entries, setting: tuple[str, ...], resolve: Resolver) -> Entries:
    """Resolve the names at a `setting`, which is a path with `*` for every item of a list."""
    wanted = _Reference(setting, resolve)
    document = _filled_table(document, (), wanted)
    sweep, variants = document.find("sweep"), document.find("variants")
    if isinstance(sweep, Entries):
        document = document.with_entry("sweep", _filled_sweep(sweep, wanted))
    tune = document.find("tune")
    if isinstance(tune, Entries) and isinstance(across := tune.find("across"), Entries):
        tune = tune.with_entry("across", _filled_sweep(across, wanted))
        document = document.with_entry("tune", tune)
    if setting[:2] == ("players", "*") and isinstance(levels := document.find("fairness"), Entries):
        filled = ((key, _filled_axis(f"players.1.{key}", v, wanted)) for key, v in levels.items())
        document = document.with_entry("fairness", Entries(filled, levels.place))
    if isinstance(variants, Entries):
        each = ((name, _filled_variant(changes, wanted)) for name, changes in variants.items())
        document = document.with_entry("variants", Entries(each, variants.place))
    return document


def _keys(dotted: str) -> KeyPath:
    words = (word.strip() for word in dotted.casefold().split("."))
    return tuple(int(word) - 1 if re.fullmatch("[0-9]{1,8}", word) else word for word in words)


def _leads_to(wanted: _Reference, path: KeyPath) -> bool:
    return (
        tuple("*" if isinstance(key, int) else key for key in path) == wanted.setting[: len(path)]
    )


def _filled(node: Node, path: KeyPath, wanted: _Reference) -> Node:
    """Resolve the names inside `node`, which is the value at `path`."""
    if not _leads_to(wanted, path):
        return node
    if isinstance(node, Entries):
        if len(path) == len(wanted.setting) and isinstance(name := node.find(FILE), Text):
            whole = wanted.resolve(name, (*path, FILE))
            for key, value in node.without(FILE).items():
                whole = whole.without(key).with_entry(key, value)
            return whole
        return _filled_table(node, path, wanted)
    if isinstance(node, Items):
        return Items((_filled(item, (*path, n), wanted) for n, item in enumerate(node)), node.place)
    names_one = len(path) == len(wanted.setting) and not is_nothing(node)
    return wanted.resolve(node, path) if names_one else node


def _filled_table(table: Entries, path: KeyPath, wanted: _Reference) -> Entries:
    entries = (
        (key, _filled(value, (*path, key.casefold()), wanted)) for key, value in table.items()
    )
    return Entries(entries, table.place)


def _filled_variant(changes: Node, wanted: _Reference) -> Node:
    if not isinstance(changes, Entries):
        return changes
    entries = ((text, _filled(value, _keys(text), wanted)) for text, value in changes.items())
    return Entries(entries, changes.place)


def _filled_sweep(sweep: Entries, wanted: _Reference) -> Entries:
    return Entries(
        ((text, _filled_axis(text, v, wanted)) for text, v in sweep.items()), sweep.place
    )


def _filled_axis(text: str, values: Node, wanted: _Reference) -> Node:
    """Resolve the names in a sweep. Each becomes the label of the part that it stands for."""
    path = _keys(text)
    try:
        found = read_values(values) if _leads_to(wanted, path) else []
    except ValueError:
        return values  # Reading the sweep reports this, with its place.
    filled = [_filled(value.node, path, wanted) for value in found]
    if all(new == value.node for new, value in zip(filled, found, strict=True)):
        return values
    labels = [v.label or (v.node if isinstance(v.node, Text) else "") for v in found]
    if not all(labels) or len(set(labels)) < len(labels):
        return Items(filled, values.place)
    return Entries(zip((Text(x, values.place) for x in labels), filled, strict=True), values.place)
