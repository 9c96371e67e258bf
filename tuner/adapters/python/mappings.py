"""Settings with keys inside them: a mapping, a record, and a sheet of cards."""

from collections.abc import Collection, Iterator, Mapping
from difflib import get_close_matches
from typing import Any

from tuner.core.errors import KeyPath, Mistake, suggest
from tuner.core.setting_types import as_mapping, is_nothing
from tuner.core.sheets import FILE_KEY, CardSheet, folded


def spellings(default: Any) -> dict[str, Any]:
    """Return a mapping's keys, by what a scenario calls them. Two that differ only in case stay
    so."""
    keys = list(default) if isinstance(default, dict) else []
    fold = folded if isinstance(default, CardSheet) else str.casefold
    found = {fold(str(key)): key for key in keys}
    return found if len(found) == len(keys) else {str(key): key for key in keys}


def key_among(keys: Collection[str], typed: str) -> str:
    return str(typed if typed in keys or typed.casefold() not in keys else typed.casefold())


def merged(default: Mapping[str, Any], given: Any) -> dict[str, Any]:
    """Return the default with these changes, at every depth."""
    found = dict(default)
    for typed, value in as_mapping(given).items():
        under = found.get(key := key_among(default, typed))
        deeper = isinstance(under, dict) and isinstance(value, dict)
        found[key] = merged(under or {}, value) if deeper else value
    return found


def merged_rows(default: Mapping[str, Any], given: Any) -> dict[str, Any]:
    """Merge changes into a sheet. Another file's rows take the place of the sheet's own."""
    rows = {
        folded(name): {folded(k): cell for k, cell in row.items()} if isinstance(row, dict) else row
        for name, row in as_mapping(given).items()
    }
    if rows.pop(FILE_KEY, None) is not None:
        return dict.fromkeys(default) | {n: row for n, row in rows.items() if not is_nothing(row)}
    for name, row in rows.items():
        columns = next(iter(default.values()))
        if name not in default and (not isinstance(row, dict) or columns.keys() - row.keys()):
            hint = suggest(name, default)
            hint = hint if hint.startswith("Did") else "A new row needs every column."
            if not is_nothing(row) or hint.startswith("Did"):
                raise ValueError(f"the sheet has no row `{name}`. {hint}")
    return {name: None if is_nothing(row) else row for name, row in merged(default, rows).items()}


def near_misses(usual: Any, given: Any, path: KeyPath) -> Iterator[Mistake]:
    """Warn of each new key that is much like an old one. It may be meant, so it is no error."""
    if not isinstance(usual, dict) or not isinstance(given, dict):
        return
    for key, value in given.items():
        if key in usual:
            yield from near_misses(usual[key], value, (*path, key))
        elif near := get_close_matches(key, [k for k in usual if given.get(k) is not None], 1, 0.7):
            yield Mistake(f"`{key}` is a new entry. Did you mean `{near[0]}`?", (*path, key))
