"""Finding a scenario, and laying it over the ones that it extends."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from tuner.core.errors import InputError, Mistake, Place, suggest
from tuner.core.values import describe, is_nothing
from tuner.scenario.located import Node, Table, Text, from_python, read_file

Source = str | PathLike[str] | Mapping[str, Any]

MAX_BASES = 20
_REPLACED_WHOLE = ("sweep", "variants", "tune")


def bundled() -> dict[str, Path]:
    package = Path(__file__).parents[1]
    # A wheel carries them inside the package; a checkout keeps them beside it.
    folder = package / "bundled" if (package / "bundled").is_dir() else package.parent / "scenarios"
    return {path.stem: path for path in sorted(folder.glob("*.yaml"))}


def read(source: Source) -> Table:
    """The whole scenario, with `extends` resolved and a name."""
    if isinstance(source, Mapping):
        document, files, name = (
            from_python(source, Place("scenario", folder=Path())),
            [],
            "Scenario",
        )
    else:
        path = _find(Text(str(source), Place("", folder=Path())))
        document, files, name = read_file(path, str(source)), [path.resolve()], path.stem
    whole = _extended(document, files)
    return whole if whole.find("name") else whole.with_entry("name", Text(name, whole.place))


def _find(name: Text, path: tuple[str, ...] = ()) -> Path:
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
    shown = str(base) if path in bundled().values() else str(path)
    under = _extended(read_file(path, shown), [*files, path.resolve()])
    for key in _REPLACED_WHOLE:
        if document.find(key) is not None:
            under = under.without(key)
    return _merged_tables(under, document)


def merged(under: Node | None, over: Node, key: str) -> Node:
    """Mappings merge. Anything else is replaced, and so is a board that has a map."""
    if not isinstance(under, Table) or not isinstance(over, Table):
        return over
    resized = under.find("map") and (over.find("width") or over.find("height"))
    if key.casefold() == "board" and (over.find("map") or resized):
        return over
    return _merged_tables(under, over)


def _merged_tables(under: Table, over: Table) -> Table:
    entries = {key.casefold(): (key, value) for key, value in under.items()}
    for key, value in over.items():
        before = entries.get(key.casefold(), (key, None))[1]
        entries[key.casefold()] = (key, merged(before, value, key))
    return Table(entries.values(), over.place)
