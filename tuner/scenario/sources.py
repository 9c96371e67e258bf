"""Finding a scenario, and filling it in from the others that it extends or borrows from."""

import re
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from tuner import games
from tuner.core.errors import InputError, KeyPath, Mistake, Place, suggest
from tuner.core.game import Loan
from tuner.core.values import describe, is_nothing
from tuner.scenario.located import Items, Node, Table, Text, from_python, read_file
from tuner.scenario.ranges import read_values

Source = str | PathLike[str] | Mapping[str, Any]

MAX_BASES = 20
_REPLACED_WHOLE = ("sweep", "variants", "tune")


def bundled() -> dict[str, Path]:
    package = Path(__file__).parents[1]
    # A wheel carries them inside the package; a checkout keeps them beside it.
    folder = package / "bundled" if (package / "bundled").is_dir() else package.parent / "scenarios"
    return {path.stem: path for path in sorted(folder.glob("*.yaml"))}


def read(source: Source) -> Table:
    """The whole scenario, with `extends` and loans resolved, and a name."""
    if isinstance(source, Mapping):
        document, files, name = (
            from_python(source, Place("scenario", folder=Path())),
            [],
            "Scenario",
        )
    else:
        path = _find(Text(str(source), Place("", folder=Path())))
        document, files, name = read_file(path, str(source)), [path.resolve()], path.stem
    return with_loans(_named(_extended(document, files), name))


def _named(whole: Table, name: str) -> Table:
    return whole if whole.find("name") else whole.with_entry("name", Text(name, whole.place))


def _find(name: Text, path: KeyPath = ()) -> Path:
    try:
        file = (name.place.folder or Path()) / Path(name).expanduser()
        for candidate in (file, file / "scenario.yaml"):
            if candidate.exists() and not candidate.is_dir():
                return candidate
        neighbours = [str(Path(name).parent / near.name) for near in file.parent.glob("*.y*ml")]
    except (OSError, ValueError, RuntimeError):
        neighbours = []
    if name.casefold() in bundled():
        return bundled()[name.casefold()]
    hint = suggest(name, [*neighbours, *bundled()])
    hint = hint if hint.startswith("Did") else "`tuner list` names the bundled ones."
    message = f"there is no file or bundled scenario called `{name}`. {hint}"
    raise InputError(Mistake(message, path, name.place))


def _extended(document: Node, files: list[Path]) -> Table:
    if not isinstance(document, Table):
        message = f"expected keys and values, such as `game: …`; got {describe(document)}."
        raise InputError(Mistake(message, place=document.place))
    base = document.find("extends")
    document = document.without("extends")
    if base is None or is_nothing(base):
        return document
    if not isinstance(base, Text):
        message = f"expected a file or a bundled scenario's name, got {describe(base)}."
        raise InputError(Mistake(message, ("extends",), base.place))
    path = _find(base, ("extends",))
    if path.resolve() in files or len(files) > MAX_BASES:
        chain = " → ".join(file.name for file in [*files, path])
        cause = "a cycle" if path.resolve() in files else f"a chain of over {MAX_BASES}"
        raise InputError(Mistake(f"these form {cause}: {chain}.", ("extends",), base.place))
    under = _other(base, path, files)
    for key in _REPLACED_WHOLE:
        if document.find(key) is not None:
            under = under.without(key)
    return _merged_tables(under, document)


def _other(name: Text, path: Path, files: list[Path]) -> Table:
    shown = str(name) if path in bundled().values() else str(path)
    return _extended(read_file(path, shown), [*files, path.resolve()])


def merged(under: Node | None, over: Node, key: str) -> Node:
    """Mappings merge. Anything else is replaced, as is a board with a map, or a borrowed part."""
    if not isinstance(under, Table) or not isinstance(over, Table):
        return over
    if over.find("taken_from"):
        return over
    resized = _gives(under, "map") and (_gives(over, "width") or _gives(over, "height"))
    if key.casefold() == "board" and (_gives(over, "map") or resized):
        return over
    return _merged_tables(under, over)


def _gives(table: Table, key: str) -> bool:
    return not is_nothing(table.find(key))


def _merged_tables(under: Table, over: Table) -> Table:
    entries = {key.casefold(): (key, value) for key, value in under.items()}
    for key, value in over.items():
        before = entries.get(key.casefold(), (key, None))[1]
        entries[key.casefold()] = (key, merged(before, value, key))
    return Table(entries.values(), over.place)


def with_loans(document: Table) -> Table:
    """Wherever a setting names another scenario, even in a sweep, put the part that it borrows."""
    game = _game_name(document)
    for loan in games.find(game).loans if game in games.names() else ():
        document = _filled_table(document, (), loan)
        sweep, variants = document.find("sweep"), document.find("variants")
        if isinstance(sweep, Table):
            axes = ((text, _filled_axis(text, values, loan)) for text, values in sweep.items())
            document = document.with_entry("sweep", Table(axes, sweep.place))
        if isinstance(variants, Table):
            each = ((name, _filled_variant(changes, loan)) for name, changes in variants.items())
            document = document.with_entry("variants", Table(each, variants.place))
    return document


def _game_name(document: Table) -> str:
    return str(document.find("game") or "").strip().casefold()


def _keys(dotted: str) -> KeyPath:
    words = (word.strip() for word in dotted.casefold().split("."))
    return tuple(int(word) - 1 if re.fullmatch("[0-9]{1,8}", word) else word for word in words)


def _leads_to(loan: Loan, path: KeyPath) -> bool:
    return tuple("*" if isinstance(key, int) else key for key in path) == loan.setting[: len(path)]


def _filled(node: Node, path: KeyPath, loan: Loan) -> Node:
    """`node` is the value at `path`."""
    if not _leads_to(loan, path):
        return node
    if isinstance(node, Table):
        return _filled_table(node, path, loan)
    if isinstance(node, Items):
        return Items((_filled(item, (*path, n), loan) for n, item in enumerate(node)), node.place)
    names_one = len(path) == len(loan.setting) and not is_nothing(node)
    return _borrowed(node, path, loan) if names_one else node


def _filled_table(table: Table, path: KeyPath, loan: Loan) -> Table:
    entries = ((key, _filled(value, (*path, key.casefold()), loan)) for key, value in table.items())
    return Table(entries, table.place)


def _filled_variant(changes: Node, loan: Loan) -> Node:
    if not isinstance(changes, Table):
        return changes
    entries = ((text, _filled(value, _keys(text), loan)) for text, value in changes.items())
    return Table(entries, changes.place)


def _filled_axis(text: str, values: Node, loan: Loan) -> Node:
    """A name that is swept becomes the label of the part that it stands for."""
    path = _keys(text)
    try:
        found = read_values(values) if _leads_to(loan, path) else []
    except ValueError:
        return values  # Reading the sweep reports this, with its place.
    filled = [_filled(value.node, path, loan) for value in found]
    if all(new == value.node for new, value in zip(filled, found, strict=True)):
        return values
    labels = [v.label or (v.node if isinstance(v.node, Text) else "") for v in found]
    if not all(labels) or len(set(labels)) < len(labels):
        return Items(filled, values.place)
    return Table(zip((Text(x, values.place) for x in labels), filled, strict=True), values.place)


def _borrowed(name: Text, path: KeyPath, loan: Loan) -> Table:
    """Every value keeps its place, so that a mistake in it is found in the other file."""
    file = _find(name, path)
    other = _named(_other(name, file, []), file.stem)
    if (game := _game_name(other)) != loan.game:
        has = f"is of `{game}`" if game else "names no `game`"
        message = f"expected a scenario of `{loan.game}`, but `{name}` {has}."
        raise InputError(Mistake(message, path, name.place))
    part = _table_at(other, loan.part)
    words = set(re.findall(r"\w+", " ".join(_texts(part)).casefold()))
    knobs = _table_at(other, ("knobs",))
    used = Table(((k, v) for k, v in knobs.items() if k.casefold() in words), knobs.place)
    return part.with_entry("knobs", used).with_entry("taken_from", other.find("name") or name)


def _table_at(table: Table, path: tuple[str, ...]) -> Table:
    for depth, key in enumerate(path, 1):
        node = table.find(key)
        if node is None or is_nothing(node):
            return Table([], table.place)
        if not isinstance(node, Table):
            message = f"expected keys and values, got {describe(node)}."
            raise InputError(Mistake(message, path[:depth], node.place))
        table = node
    return table


def _texts(node: Node) -> list[str]:
    if isinstance(node, Text):
        return [node]
    parts = node.values() if isinstance(node, Table) else node
    return [text for part in parts for text in _texts(part)]
