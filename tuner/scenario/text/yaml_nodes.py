"""A scenario as mappings, lists and text, where every part remembers its place.

Nothing here is a number, a flag or null yet. The schema decides, so YAML's guesses never count.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, NoReturn, Self

import yaml

from tuner.core import confinement
from tuner.core.errors import InputError, KeyPath, Mistake, Place
from tuner.scenario.text import curly_quotes

MAX_FILE_BYTES = 1_000_000
MAX_PARTS = 200_000
MAX_NESTING = 30
_TYPOGRAPHY = str.maketrans({"\u00a0": " ", "\u202f": " ", "\ufeff": ""})
# Bytes of some other code page, such as in a comment. YAML would refuse them as control codes.
_TYPOGRAPHY |= dict.fromkeys({*range(0x80, 0xA0)} - {0x85}, "\ufffd")


class Text(str):
    place: Place

    def __new__(cls, text: str, place: Place) -> Self:
        located = super().__new__(cls, text)
        located.place = place
        return located

    def __getnewargs__(self) -> tuple[str, Place]:  # type: ignore[override]
        return str(self), self.place


class Items(list["Node"]):
    def __init__(self, items: Iterable["Node"], place: Place) -> None:
        super().__init__(items)
        self.place = place


class Entries(dict[str, "Node"]):
    """A mapping whose keys are `Text` too."""

    def __init__(self, entries: Iterable[tuple[str, "Node"]], place: Place) -> None:
        super().__init__(entries)
        self.place = place

    def spelling(self, key: str) -> str | None:
        """Return the key as it was typed, in whatever letter case."""
        folded = key.casefold()
        for typed in self:
            if typed.casefold() == folded:
                return typed
        return None

    def find(self, key: str) -> "Node | None":
        typed = self.spelling(key)
        return None if typed is None else self[typed]

    def with_entry(self, key: str, value: "Node") -> "Entries":
        typed = self.spelling(key)
        if typed is None:
            typed = key if isinstance(key, Text) else Text(key, value.place)
        return Entries([*self.items(), (typed, value)], self.place)

    def without(self, key: str) -> "Entries":
        typed = self.spelling(key)
        return Entries(((k, v) for k, v in self.items() if k != typed), self.place)


Node = Text | Items | Entries


def locate(node: Node, path: KeyPath, key_itself: bool = False) -> Place:
    """Return the place of a path, or of as much of it as was written down."""
    place = Place(node.place.source)
    for key in path:
        if isinstance(node, Entries) and (typed := node.spelling(str(key))) is not None:
            node = node[typed]
            own_line = isinstance(node, Text) and not key_itself
            moved = isinstance(typed, Text) and typed.place.source != node.place.source
            place = node.place if own_line or moved else getattr(typed, "place", node.place)
        elif isinstance(node, Items) and isinstance(key, int) and key < len(node):
            node = node[key]
            place = node.place
        else:
            break
    return place


def plain(node: Node) -> Any:
    if isinstance(node, Entries):
        return {str(key): plain(value) for key, value in node.items()}
    return [plain(item) for item in node] if isinstance(node, Items) else str(node)


def from_python(value: Any, place: Place, depth: int = 0) -> Node:
    if type(value) in (int, str):
        return Text(str(value), place)
    if isinstance(value, Node):
        return value
    if depth > MAX_NESTING:
        _refuse(f"nested more than {MAX_NESTING} deep.", place)
    if isinstance(value, Mapping):
        entries = [
            (Text(str(k), place), from_python(v, place, depth + 1)) for k, v in value.items()
        ]
        return _table(entries, place)
    if hasattr(value, "tolist"):
        return from_python(value.tolist(), place, depth + 1)
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | PathLike):
        return Items((from_python(item, place, depth + 1) for item in value), place)
    return Text("" if value is None else str(value), place)


def file_named(name: Text) -> Path:
    """Find a file from the folder of the file that names it."""
    path = (name.place.folder or Path()) / Path(name).expanduser()
    confinement.allow(path, name.place)
    return path


def read_bytes(path: Path, place: Place, copies: Path | None = None) -> bytes:
    """Read a file. Those in `copies`, where a game runs, were allowed as they were copied."""
    if not (copies and path.resolve().is_relative_to(copies.resolve())):
        confinement.allow(path, place)
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        _refuse(f"cannot read this file: {error.strerror}.", place)
    if len(data) > MAX_FILE_BYTES:
        _refuse(f"a file holds at most {MAX_FILE_BYTES:,} bytes.", place)
    return data


def read_file(path: Path, shown_as: str) -> Node:
    place = Place(shown_as, folder=path.parent)
    return read_text(decode(read_bytes(path, place)), place)


def read_text(text: str, place: Place) -> Node:
    return _Reader(text, place, numbered=True).read()


def events(text: str) -> list[yaml.Event]:
    """Parse valid text that has plain line ends. Each event's marks are places in that text."""
    masked = curly_quotes.masked(text.translate(_TYPOGRAPHY | {0xFEFF: " "}))
    found = list(yaml.parse(masked, yaml.BaseLoader))
    for event in found:
        if isinstance(event, yaml.ScalarEvent):
            event.value = curly_quotes.value_of(event)
    return found


def read_flag(text: str, place: Place) -> Node:
    """Read a value typed on the command line, where only brackets and quotes mean YAML."""
    if not text.lstrip().startswith(("[", "{", '"', "'", *curly_quotes.QUOTES)):
        return Text(text.strip(), place)
    return _Reader(text, place, numbered=False).read()


def decode(data: bytes) -> str:
    """Decode by the byte-order mark, or the first encoding that fits. A guess would misread
    names."""
    if data.isascii() and 0 not in data:  # most files, which need not wait for the import
        return data.decode()
    from bs4.dammit import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8", "cp1252", "latin-1"]).unicode_markup or ""


def _refuse(message: str, place: Place) -> NoReturn:
    raise InputError(Mistake(message, place=place)) from None


def _table(entries: list[tuple[Text, Node]], place: Place) -> Entries:
    seen: dict[str, Text] = {}
    for key, _ in entries:
        if (first := seen.get(key.casefold())) is not None:
            line = f", first on line {first.place.line}" if first.place.line else ""
            _refuse(f"duplicate key `{key}`{line}. Keep one of the two.", key.place)
        seen[key.casefold()] = key
    return Entries(entries, place)


class _Reader:
    def __init__(self, text: str, source: Place, numbered: bool) -> None:
        self._text = re.sub(r"\r\n?", "\n", text).translate(_TYPOGRAPHY)
        self._lines = self._text.split("\n")
        self._source, self._numbered = source, numbered
        self._parts = 0

    def read(self) -> Node:
        try:
            root = yaml.compose(curly_quotes.masked(self._text), yaml.BaseLoader)
        except yaml.MarkedYAMLError as error:
            self._refuse_syntax(error)
        except yaml.reader.ReaderError as error:
            line = self._text.count("\n", 0, error.position)
            _refuse("this is not plain text.", replace(self._place(line), text=""))
        except RecursionError:
            _refuse(f"nested more than {MAX_NESTING} deep.", self._source)
        except (ValueError, OverflowError):
            _refuse(
                "a `\\` in double quotes starts no valid escape. Use single quotes.", self._source
            )
        return Text("", self._source) if root is None else self._convert(root, 0)

    def _place(self, line: int) -> Place:
        if not self._numbered:
            return self._source
        line = min(line, len(self._lines) - 1)
        return replace(self._source, line=line + 1, text=self._lines[line])

    def _refuse_syntax(self, error: yaml.MarkedYAMLError) -> NoReturn:
        problem, context = error.problem or "", error.context or ""
        # An unclosed bracket or quote is noticed lines later, so point at where it opened.
        opened = any(word in context for word in ("flow", "quoted", "simple key"))
        mark = (error.context_mark if opened else None) or error.problem_mark
        if "'\\t'" in problem:
            cause = "YAML does not allow a tab here. Use spaces."
        elif "simple key" in context:
            cause = "expected `key: value`, with a space after the colon."
        elif opened:
            cause = f"a bracket or quote that opens here is not closed properly ({problem})."
        elif "mapping values" in problem:
            cause = "unexpected `:`. Check the indentation, or put text with a colon in quotes."
        elif "block end" in problem:
            cause = "this does not fit with the lines above. Check its indentation and quotes."
        elif "single document" in context:
            cause = "a file holds one scenario, but `---` starts a second."
        else:
            cause = f"this is not valid YAML: {problem}."
        _refuse(cause, self._place(mark.line if mark else 0))

    def _convert(self, node: yaml.Node, depth: int) -> Node:
        place = self._place(node.start_mark.line)
        self._parts += 1
        if depth > MAX_NESTING:
            _refuse(f"nested more than {MAX_NESTING} deep.", place)
        if self._parts > MAX_PARTS:
            _refuse(f"this expands to more than {MAX_PARTS:,} values.", place)
        if not node.tag.startswith("tag:yaml.org,2002:") or "python" in node.tag:
            _refuse(
                "YAML tags are not used. Write `not` for `!`, or put the text in quotes.", place
            )
        if isinstance(node, yaml.ScalarNode):
            return Text(curly_quotes.value_of(node), place)
        if isinstance(node, yaml.SequenceNode):
            items = [self._convert(item, depth + 1) for item in node.value]
            return Items(_rejoined(items, node.value) if node.flow_style else items, place)
        entries: list[tuple[Text, Node]] = []
        shared: list[Node] = []
        in_braces = isinstance(node, yaml.MappingNode) and node.flow_style
        for key_node, value_node in node.value:
            key, value = self._convert(key_node, depth + 1), self._convert(value_node, depth + 1)
            if not isinstance(key, Text):
                _refuse("a key must be plain text.", key.place)
            if in_braces and entries and value == "" and _is_cut(entries[-1][1]):
                entries[-1] = (entries[-1][0], Text(f"{entries[-1][1]}, {key}", place))
            elif key == "<<":
                shared += value if isinstance(value, Items) else [value]
            else:
                entries.append((key, value))
        return _with_shared(_table(entries, place), shared)


def _with_shared(table: Entries, shared: list[Node]) -> Entries:
    """Apply YAML's `<<: *anchor`, which lends the keys that a mapping does not have."""
    for lender in shared:
        if not isinstance(lender, Entries):
            _refuse("`<<` expects keys and values.", table.place)
        own = {key.casefold() for key in table}
        table.update({key: value for key, value in lender.items() if key.casefold() not in own})
    return table


def _is_cut(node: Node) -> bool:
    """Tell whether YAML ended this text at a comma inside an expression's parentheses."""
    return isinstance(node, Text) and node.count("(") > node.count(")")


def _rejoined(items: list[Node], typed: list[yaml.Node]) -> list[Node]:
    joined: list[Node] = []
    for item, before in zip(items, [None, *typed], strict=False):
        quoted = isinstance(before, yaml.ScalarNode) and curly_quotes.is_quoted(before)
        if joined and isinstance(item, Text) and _is_cut(joined[-1]) and not quoted:
            joined[-1] = Text(f"{joined[-1]}, {item}", joined[-1].place)
        else:
            joined.append(item)
    return joined
