"""A sheet of cards, as a game's code meets it."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from tuner.core.game_features import Importer

FILE_KEY = "taken_from"
"""Beside the rows, it says that they are another file's, and not changes to the game's own."""


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """Spell a name as a scenario's key: `Hit Points` is `hit_points`."""
    return re.sub(r"[\s_.-]+", "_", name.strip().casefold())


class Row(dict[str, Any]):
    """A row of a sheet, whose keys keep their spelling and are found in any letter case."""

    def _spelling(self, key: object) -> str | None:
        wanted = folded(key) if isinstance(key, str) else None
        return next((own for own in self if isinstance(own, str) and folded(own) == wanted), None)

    def __missing__(self, key: str) -> Any:
        if (own := self._spelling(key)) is None:
            raise KeyError(key)
        return self[own]

    def __contains__(self, key: object) -> bool:
        return super().__contains__(key) or self._spelling(key) is not None

    def get(self, key: str, default: Any = None) -> Any:
        try:
            return self[key]
        except KeyError:
            return default


class CardSheet(Row):
    """A sheet's rows, by name. As a keyword's default, it makes each of its cells a setting."""

    heading: str
    """Of the column of names."""
    sheet_title: str
    """Of the workbook's sheet that it came from. Empty for a file of text."""
    name_column: int
    """Where that column stands among the others, from 0."""
    importers: Mapping[str, Importer]
    """How to read another file in its place, by suffix."""

    def laid_out(self, rows: list[list[Any]]) -> list[list[Any]]:
        """Move each row's name from its start to the column where this sheet has it."""
        at = self.name_column
        return [[*cells[:at], name, *cells[at:]] for name, *cells in rows]
