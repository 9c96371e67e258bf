"""Finding a scenario, and filling it in from the others that it extends or borrows from."""

import os
import re
from collections.abc import Callable, Mapping
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from tuner import games
from tuner.adapters import LIBRARIES
from tuner.core.errors import InputError, KeyPath, Mistake, Place, suggest
from tuner.core.game import Game
from tuner.core.game_features import HasMap, ScenarioReference, attachments_of, references_of
from tuner.core.maps import is_a_new_board
from tuner.core.setting_types import describe, is_nothing
from tuner.scenario.attachments import attached
from tuner.scenario.own_game import as_scenario, game_of, is_python, with_game_file
from tuner.scenario.references import FILE, replace_names
from tuner.scenario.text.yaml_nodes import Entries, Node, Text, file_named, from_python, read_file

Source = str | PathLike[str] | Mapping[str, Any] | Callable[..., Any]

MAX_BASES = 20
_SHEET = re.compile(r"\.(csv|tsv|txt|xlsx)\b", re.IGNORECASE)
_REPLACED_WHOLE = ("sweep", "variants", "fairness")
_GOALS = ("maximize", "minimize", "target")


def bundled() -> dict[str, Path]:
    package = Path(__file__).parents[1]
    # A wheel carries them inside the package; a checkout keeps them beside it.
    folder = package / "bundled" if (package / "bundled").is_dir() else package.parent / "scenarios"
    return {path.stem: path for path in sorted(folder.glob("*.yaml"))}


def read(source: Source) -> Entries:
    """Read the whole scenario, with `extends` and all other files resolved, and a name."""
    source = as_scenario(source)
    if isinstance(source, Mapping):
        document = from_python(source, Place("scenario", folder=Path()))
        return with_game_file(_named(_extended(document, []), "Scenario"))
    name = str(source)
    if is_python(name) or (name.casefold() not in bundled() and _is_a_game(name)):
        # A game alone is a scenario too, with all its defaults.
        document = _extended(from_python({"game": name}, Place(name, folder=Path())), [])
        return with_game_file(_named(document, Path(name).stem))
    path = _find(Text(name, Place("", folder=Path())))
    return as_if_in(path, read_file(path, name))


def as_if_in(path: Path, document: Node) -> Entries:
    """Resolve a document as `read` would, were it this file's."""
    return with_game_file(_named(_extended(document, [path.resolve()]), path.stem))


def _is_a_game(name: str) -> bool:
    return not os.path.isfile(name) and games.exists(name.casefold())  # noqa: PTH113


def _named(whole: Entries, name: str) -> Entries:
    # A file's name may hold bytes that are no text.
    name = name.encode(errors="replace").decode()
    return whole if whole.find("name") else whole.with_entry("name", Text(name, whole.place))


def _find(name: Text, path: KeyPath = ()) -> Path:
    try:
        file = file_named(name)
        for candidate in (file, file / "scenario.yaml"):
            if candidate.exists() and not candidate.is_dir():
                return candidate
        neighbours = [str(Path(name).parent / near.name) for near in file.parent.glob("*.y*ml")]
    except InputError:
        raise
    except (OSError, ValueError, RuntimeError):
        neighbours = []
    if name.casefold() in bundled():
        return bundled()[name.casefold()]
    hint = suggest(name, [*neighbours, *bundled()])
    hint = hint if hint.startswith("Did") else "`tuner list` names the bundled ones."
    message = f"there is no file or bundled scenario called `{name}`. {hint}"
    raise InputError(Mistake(message, path, name.place))


def _extended(document: Node, files: list[Path], fill: bool = True) -> Entries:
    """Apply `extends`. A base is filled in first, so that a board's flags alone can be changed."""
    if not isinstance(document, Entries):
        message = f"expected keys and values, such as `game: …`; got {describe(document)}."
        raise InputError(Mistake(message, place=document.place))
    base = document.find("extends")
    document = document.without("extends")
    if base is None or is_nothing(base):
        return with_files(document) if fill else document
    if not isinstance(base, Text):
        message = f"expected a file or a bundled scenario's name, got {describe(base)}."
        raise InputError(Mistake(message, ("extends",), base.place))
    path = _find(base, ("extends",))
    if path.resolve() in files or len(files) > MAX_BASES:
        chain = " → ".join(file.name for file in [*files, path])
        cause = "a cycle" if path.resolve() in files else f"a chain of over {MAX_BASES}"
        raise InputError(Mistake(f"these form {cause}: {chain}.", ("extends",), base.place))
    under = _other(base, path, files, fill)
    for key in _REPLACED_WHOLE:
        if document.find(key) is not None:
            under = under.without(key)
    if isinstance(tune := document.find("tune"), Entries):
        document = document.with_entry("tune", _merged_tune(under.find("tune"), tune))
        under = under.without("tune")
    whole = _merged_tables(under, document, registered_game(document) or registered_game(under))
    return with_files(whole) if fill else whole


def _other(name: Text, path: Path, files: list[Path], fill: bool) -> Entries:
    shown = str(name) if path in bundled().values() else str(path)
    return _extended(read_file(path, shown), [*files, path.resolve()], fill)


def merged(under: Node | None, over: Node, key: str, game: Game | None) -> Node:
    """Merge two mappings, unless the new one is from another file or is a new board."""
    if not isinstance(under, Entries) or not isinstance(over, Entries):
        return over
    names_a_file = game and any(key.casefold() == each.setting[-1] for each in attachments_of(game))
    if names_a_file and over.find(FILE):
        return over
    if over.find("taken_from") or (isinstance(game, HasMap) and is_a_new_board(key, under, over)):
        return over
    return _merged_tables(under, over, game)


def _merged_tables(under: Entries, over: Entries, game: Game | None) -> Entries:
    entries = {key.casefold(): (key, value) for key, value in under.items()}
    for key, value in over.items():
        before = entries.get(key.casefold(), (key, None))[1]
        entries[key.casefold()] = (key, merged(before, value, key, game))
    return Entries(entries.values(), over.place)


def _merged_tune(under: Node | None, over: Entries) -> Entries:
    """Merge `tune` by key, and by path under `vary` and `across`. A goal replaces the base's."""
    under = under if isinstance(under, Entries) else Entries([], over.place)
    if any(not is_nothing(over.find(goal)) for goal in _GOALS):
        for goal in _GOALS:
            under = under.without(goal)
    for key in ("vary", "across"):
        if isinstance(paths := over.find(key), Entries):
            over = over.with_entry(key, _overlaid(under.find(key), paths))
    return _overlaid(under, over)


def _overlaid(under: Node | None, over: Entries) -> Entries:
    """Put each value in place of the one under it. A `null` takes its key out."""
    layers = (*(under.items() if isinstance(under, Entries) else ()), *over.items())
    entries = {key.casefold(): (key, value) for key, value in layers}
    return Entries((each for each in entries.values() if not is_nothing(each[1])), over.place)


def registered_game(document: Entries) -> Game | None:
    """Find a scenario's game, or give None if its name is wrong or it would have to be run."""
    name = _game_name(document)
    known = not is_python(name) and not name.startswith(LIBRARIES) and games.exists(name)
    return game_of(document) if known else None


def with_files(document: Entries) -> Entries:
    """Wherever a setting names another file, even in a sweep, put what it stands for."""
    game = registered_game(document)
    if is_python(_game_name(document)) and _names_a_sheet(document):
        document = with_game_file(document)
        game = game_of(document)
    if game:
        for reference in references_of(game):
            document = replace_names(document, reference.setting, partial(_borrowed, reference))
        for attachment in attachments_of(game):
            document = replace_names(document, attachment.setting, partial(attached, attachment))
    return document


def _names_a_sheet(document: Entries) -> bool:
    return bool(_SHEET.search("\n".join(_texts(document))))


def _game_name(document: Entries) -> str:
    return str(document.find("game") or "").strip().casefold()


def _borrowed(reference: ScenarioReference, name: Text, path: KeyPath) -> Entries:
    """Take a part of another scenario. Each value keeps its place, so a mistake is found there."""
    file = _find(name, path)
    # Its own references are left alone, or two files that name each other would never end.
    other = _named(_other(name, file, [], fill=False), file.stem)
    if (game := _game_name(other)) != reference.game:
        has = f"is of `{game}`" if game else "names no `game`"
        message = f"expected a scenario of `{reference.game}`, but `{name}` {has}."
        raise InputError(Mistake(message, path, name.place))
    part = _table_at(other, reference.part)
    words = set(re.findall(r"\w+", " ".join(_texts(part)).casefold()))
    knobs = _table_at(other, ("knobs",))
    used = Entries(((k, v) for k, v in knobs.items() if k.casefold() in words), knobs.place)
    return part.with_entry("knobs", used).with_entry("taken_from", other.find("name") or name)


def _table_at(table: Entries, path: tuple[str, ...]) -> Entries:
    for depth, key in enumerate(path, 1):
        node = table.find(key)
        if node is None or is_nothing(node):
            return Entries([], table.place)
        if not isinstance(node, Entries):
            message = f"expected keys and values, got {describe(node)}."
            raise InputError(Mistake(message, path[:depth], node.place))
        table = node
    return table


def _texts(node: Node) -> list[str]:
    if isinstance(node, Text):
        return [node]
    parts = node.values() if isinstance(node, Entries) else node
    return [text for part in parts for text in _texts(part)]
