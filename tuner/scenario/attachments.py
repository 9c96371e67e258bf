"""Reading a file that a setting names, such as a board."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from tuner.core import confinement
from tuner.core.errors import InputError, KeyPath, Mistake, Place, suggest
from tuner.core.game_features import Attachment
from tuner.core.setting_types import describe
from tuner.scenario.text.yaml_nodes import (
    Entries,
    Node,
    Text,
    file_named,
    from_python,
    read_bytes,
    read_file,
)


class _Source(Text):
    """A file's name, with its importer's `warnings`: each with the keys that would settle it."""

    shown: str
    warnings: Mapping[str, Sequence[str]]


def bundled_files(attachment: Attachment) -> dict[str, Path]:
    return {path.stem: path for path in sorted(attachment.bundled.glob("*.yaml"))}


def attached(attachment: Attachment, name: Text, path: KeyPath) -> Entries:
    file = _find(attachment, name, path)
    shown = str(name) if file.parent == attachment.bundled else str(file)
    source = _Source(file.stem, name.place)
    source.shown, source.warnings = shown, {}
    if importer := attachment.importers.get(file.suffix.casefold()):
        data = read_bytes(file, Place(shown))
        try:
            imported = importer(data, partial(_beside, file))
            source.warnings = imported.pop("warnings", {})
            contents = from_python(imported, Place(shown))
        except ValueError as error:
            raise InputError(Mistake(str(error), place=Place(shown))) from None
    else:
        contents = read_file(file, shown)
    if not isinstance(contents, Entries):
        message = f"expected a {attachment.noun}'s keys and values, got {describe(contents)}."
        raise InputError(Mistake(message, place=Place(shown)))
    return contents.with_entry("taken_from", source)


def _beside(file: Path, name: str) -> bytes | None:
    other = file.parent / name
    try:
        confinement.allow(other, Place(name))
        return read_bytes(other, Place(name)) if other.is_file() else None
    except OSError:
        return None


def import_warnings(node: Node) -> Iterator[Mistake]:
    """Yield the warnings of every file that was imported into a scenario."""
    if isinstance(node, Text):
        return
    if isinstance(node, Entries) and isinstance(source := node.get("taken_from"), _Source):
        own = {key.casefold() for key, value in node.items() if value.place.source != source.shown}
        for message, keys in source.warnings.items():
            if not own.intersection(keys):
                yield Mistake(message, place=Place(source.shown))
    for inner in node.values() if isinstance(node, Entries) else node:
        yield from import_warnings(inner)


def _find(attachment: Attachment, name: Text, path: KeyPath) -> Path:
    bundled, suffixes = bundled_files(attachment), (".yaml", ".yml", *attachment.importers)
    try:
        file = file_named(name)
        if file.is_file():
            return file
        near = [each.name for each in file.parent.glob("*") if each.suffix in suffixes]
    except InputError:
        raise
    except (OSError, ValueError, RuntimeError):
        near = []
    if name.casefold() in bundled:
        return bundled[name.casefold()]
    hint = suggest(name, [*bundled, *(str(Path(name).parent / each) for each in near)])
    if not hint.startswith("Did"):
        hint = f"The bundled ones are {', '.join(bundled)}." if bundled else ""
    what = f"file or bundled {attachment.noun}" if bundled else "file"
    message = f"there is no {what} called {describe(name)}. {hint}".strip()
    raise InputError(Mistake(message, path, name.place))
