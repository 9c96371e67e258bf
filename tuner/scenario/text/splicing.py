"""Changing one value in a scenario's text, and leaving every other character as it was typed.

A library that loads and dumps YAML would set the whole file out afresh, and read it by other rules.
"""

import contextlib
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import Any

import yaml

from tuner.core.errors import InputError, KeyPath, Mistake, Place
from tuner.scenario.text.yaml_nodes import Entries, events, plain, read_text

ONE_LINE = 80
Origins = Sequence[int | None]
"""For each item of a new list, its place in the old one, or None if it is new."""
_BARE = re.compile(r"[\w(.+-][\w ()+*/%<>=!.'-]*(?<! )")


@dataclass
class _Span:
    event: Any
    end: int
    parts: list["_Span"] = field(default_factory=list)
    """A list's items, or a mapping's keys and values in turn."""

    @property
    def start(self) -> int:
        return int(self.event.start_mark.index)

    @property
    def is_block(self) -> bool:
        return isinstance(self.event, yaml.CollectionStartEvent) and not self.event.flow_style

    def entry(self, key: str | int) -> "tuple[_Span | None, _Span] | None":
        """Find an entry's key, if it has one, and its value."""
        if isinstance(self.event, yaml.SequenceStartEvent):
            inside = isinstance(key, int) and key < len(self.parts)
            return (None, self.parts[int(key)]) if inside else None
        pairs = zip(self.parts[::2], self.parts[1::2], strict=True)
        return next((p for p in pairs if _same(getattr(p[0].event, "value", ""), key)), None)


def _same(typed: object, key: object) -> bool:
    return str(typed).casefold() == str(key).casefold()


def _spans(stream: Iterator[Any], event: Any, text: str) -> _Span:
    span = _Span(event, event.end_mark.index)
    if isinstance(event, yaml.CollectionStartEvent):
        while not isinstance(inner := next(stream), yaml.CollectionEndEvent):
            span.parts.append(_spans(stream, inner, text))
        closing: Any = inner.end_mark
        span.end = span.parts[-1].end if span.is_block else closing.index
    elif getattr(event, "style", None) in ("|", ">"):
        span.end = len(text[: span.end].rstrip())
    return span


def as_text(value: Any) -> Any:
    """Turn a value's numbers and flags into text, as YAML reads them back."""
    if isinstance(value, Mapping):
        return {str(key): as_text(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [as_text(each) for each in value]
    return value if isinstance(value, str) else json.dumps(value)


def inline(value: Any) -> str:
    """Write a value on one line."""
    value = as_text(value)
    if isinstance(value, dict):
        return "{" + ", ".join(f"{inline(k)}: {inline(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(inline, value))}]"
    bare = (
        _BARE.fullmatch(value)
        and not re.match(r"-( |$)", value)
        and value.count("(") == value.count(")")
    )
    return str(value) if bare else json.dumps(value, ensure_ascii=False)


def _in_block(value: Any, indent: int) -> str:
    """Write a value to follow a key or a dash whose parts start at this column."""
    margin, short = "\n" + " " * indent, inline(value)
    if isinstance(value, str) and value.endswith("\n") and value.strip() == value[:-1]:
        return " |" + "".join(margin + line for line in value.splitlines())
    sentences = isinstance(value, list) and any(isinstance(v, str) and " " in v for v in value)
    if isinstance(value, str) or (len(short) <= ONE_LINE and "\\n" not in short and not sentences):
        return f" {short}"
    if isinstance(value, list):
        return "".join(f"{margin}- {inline(item)}" for item in value)
    return "".join(f"{margin}{inline(k)}:{_in_block(v, indent + 2)}" for k, v in value.items())


def _line_end(text: str, index: int) -> int:
    return len(text) if (found := text.find("\n", index)) < 0 else found


def _column(text: str, index: int) -> int:
    return index - text.rfind("\n", 0, index) - 1


def _added(text: str, table: _Span, key: str, value: Any) -> str:
    if table.is_block:
        indent, at = _column(text, table.parts[0].start), _line_end(text, table.end)
        line = f"\n{' ' * indent}{inline(key)}:{_in_block(value, indent + 2)}"
        return text[:at] + line + text[at:]
    at = table.parts[-1].end if table.parts else table.end - 1
    return f"{text[:at]}{', ' * bool(table.parts)}{inline(key)}: {inline(value)}{text[at:]}"


def _replaced(text: str, parent: _Span, key: _Span | None, span: _Span, value: Any) -> str:
    if not parent.is_block or key is None:
        return text[: span.start] + inline(value) + text[span.end :]
    colon, rest = text.index(":", key.end) + 1, _line_end(text, span.end)
    first, *others = _in_block(value, _column(text, key.start) + 2).split("\n")
    # The comment beside the key stays there, and any inside the old value go below the new.
    one_line = rest == _line_end(text, colon)
    head = text[span.end : rest] if one_line else text[colon : _line_end(text, colon)]
    beside = found[0] if (found := re.search(r" +#.*", head)) else ""
    inside = [] if one_line else re.findall(r"(?<!\S)#.*", text[_line_end(text, colon) : rest])
    kept = [" " * _column(text, key.start) + comment for comment in inside]
    return "\n".join([text[:colon] + first + beside, *others, *kept]) + text[rest:]


def _item_ends(text: str, span: _Span) -> list[int]:
    """Cut a list into its items' lines. Each has the comments above it, and any indented below."""
    dash = text.rindex("-", 0, span.parts[0].start)
    ends = [text.rfind("\n", 0, dash)]
    while text[(above := text.rfind("\n", 0, ends[0])) + 1 : ends[0]].lstrip().startswith("#"):
        if _column(text, text.index("#", above + 1)) > _column(text, dash):
            break
        ends[0] = above
    indented = re.compile(rf"(\n {{{_column(text, dash) + 1},}}#.*)*")
    for part in span.parts:
        found = indented.match(text, _line_end(text, part.end))
        assert found
        ends.append(found.end())
    return ends


def _likely_origins(old: list[Any], new: list[Any]) -> list[int | None]:
    """Guess where each item was: it stayed, or moved, or was changed where it stood."""
    edits = SequenceMatcher(None, [*map(repr, old)], [*map(repr, new)]).get_opcodes()
    aligned = [p for _, a, b, c, d in edits for p in zip(range(a, b), range(c, d), strict=False)]
    equal = [(was, now) for now, item in enumerate(new) for was, e in enumerate(old) if e == item]
    origins: list[int | None] = [None] * len(new)
    for was, now in (*(pair for pair in aligned if old[pair[0]] == new[pair[1]]), *equal, *aligned):
        if origins[now] is None and was not in origins:
            origins[now] = was
    return origins


def _relisted(text: str, span: _Span, old: list[Any], new: list[Any], origins: Origins) -> str:
    """Rewrite a list. An item that stays keeps its lines and comments, wherever it moves."""
    ends, margin = _item_ends(text, span), _column(text, text.rindex("-", 0, span.parts[0].start))

    def lines(item: Any, was: int | None) -> str:
        if was is not None and old[was] == item:
            return text[ends[was] : ends[was + 1]]
        if was is None or (part := span.parts[was]).is_block:
            return f"\n{' ' * margin}- {inline(item)}"
        return text[ends[was] : part.start] + inline(item) + text[part.end : ends[was + 1]]

    written = map(lines, new, origins or _likely_origins(old, new))
    return text[: ends[0]] + "".join(written) + text[ends[-1] :]


def _top(text: str) -> _Span:
    stream = iter(events(text)[2:])
    return _spans(stream, next(stream), text)


def _spliced(text: str, path: KeyPath, old: Any, value: Any, origins: Origins) -> str:
    parent = _top(text)
    for depth, key in enumerate(path, 1):
        if (entry := parent.entry(key)) is None:
            return _added(text, parent, str(key), _nested(path[depth:], value))
        if depth < len(path):
            parent = entry[1]
    assert entry
    if entry[1].is_block and isinstance(old, list) and isinstance(value, list) and value:
        return _relisted(text, entry[1], old, value, origins)
    return _replaced(text, parent, *entry, value)


def _nested(path: KeyPath, value: Any) -> Any:
    return {str(path[0]): _nested(path[1:], value)} if path else value


def written_at(data: Any, path: KeyPath) -> Any:
    """Return what is written at a path, or None if nothing is."""
    for key in path:
        if isinstance(data, list):
            data = data[key] if isinstance(key, int) and key < len(data) else None
        else:
            pairs = data.items() if isinstance(data, dict) else ()
            data = next((value for typed, value in pairs if _same(typed, key)), None)
    return data


def put_at(data: Any, path: KeyPath, value: Any) -> Any:
    """Copy the data with a value at a path. Any list on the way must have the item."""
    if not path:
        return value
    inner = put_at(written_at(data, path[:1]), path[1:], value)
    if isinstance(key := path[0], int):
        return [*data[:key], inner, *data[key + 1 :]]
    data = data if isinstance(data, dict) else {}
    return data | {next((typed for typed in data if _same(typed, key)), key): inner}


def as_data(text: str, place: Place) -> dict[str, Any]:
    if not isinstance(document := read_text(text, place), Entries):
        raise InputError(Mistake("expected keys and values, such as `game: …`.", place=place))
    return dict(plain(document))


def with_setting(text: str, path: KeyPath, value: Any, place: Place, origins: Origins = ()) -> str:
    """Change one setting, and as little text as gives the right result. An alias takes more."""
    before = as_data(text, place)
    wanted = put_at(before, path, as_text(value))
    old, new = written_at(before, path), written_at(wanted, path)
    if old == new and not origins:
        return text
    if (
        isinstance(old, dict)
        and isinstance(new, dict)
        and all(written_at(new, (k,)) is not None for k in old)
    ):
        for key, inner in new.items():
            text = with_setting(text, (*path, key), inner, place)
        return text
    for whole in (path[:depth] for depth in range(len(path), 0, -1)):
        try:
            old, new = written_at(before, whole), written_at(wanted, whole)
            changed = _spliced(text, whole, old, new, origins if whole == path else ())
            if as_data(changed, place) == wanted:
                return changed
        except (ValueError, IndexError):
            continue
    message = "this is tied to another setting by a YAML anchor, so change it in the text."
    raise InputError(Mistake(message, path, place))


def without_setting(text: str, path: KeyPath, place: Place) -> str:
    """Take a key out of its mapping, if it is written there."""
    before = as_data(text, place)
    if written_at(before, path) is None:
        return text
    rest = {k: v for k, v in written_at(before, path[:-1]).items() if not _same(k, path[-1])}
    key, table, span = None, _top(text), _top(text)
    for step in path:
        table, (key, span) = span, span.entry(step) or (None, span)
    if key and table.is_block and rest:
        start = text.rfind("\n", 0, key.start) + 1
        changed = text[:start] + text[_line_end(text, span.end) + 1 :]
        with contextlib.suppress(InputError):
            if as_data(changed, place) == put_at(before, path[:-1], rest):
                return changed
    return with_setting(text, path[:-1], rest, place)
