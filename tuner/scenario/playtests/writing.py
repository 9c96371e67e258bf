"""All that was used of a log, as plain CSV that reads as the same games."""

import csv
import io
import json
import re
from collections.abc import Iterable

from tuner.core.errors import KeyPath, dotted
from tuner.core.setting_types import plain_number, read_decimal
from tuner.scenario.playtests.dates import written
from tuner.scenario.playtests.games import Entry
from tuner.scenario.text.spreadsheets import EMPTY, SUMS
from tuner.scenario.text.yaml_nodes import Node, plain


def as_csv(entries: list[Entry], metrics: list[str], paths: list[KeyPath], people: bool) -> str:
    """Write a log. With `people`, each player has columns, and `metrics` are the whole game's."""
    days = [written(e.game.day) for e in entries if e.game.day]
    columns = {"played on": days} if days else {}
    columns |= {name: _numbers(e.game.metrics.get(name) for e in entries) for name in metrics}
    columns |= {dotted(p): [_setting(dict(e.settings).get(p)) for e in entries] for p in paths}
    for seat in range(max(len(entry.stated) for entry in entries) * people):
        there, who = [e if seat < len(e.stated) else None for e in entries], f"player {seat + 1}"
        columns[f"{who} name"] = [_name(e.game.players[seat].name) if e else "" for e in there]
        columns[f"{who} seat"] = [str(seat + 1) if e and e.game.seated else "" for e in there]
        for kind in sorted({kind for e in there if e for kind in e.stated[seat]}):
            cells = _numbers(e.stated[seat].get(kind) if e else None for e in there)
            columns[f"{who} {kind}"] = [c * bool(e) for c, e in zip(cells, there, strict=True)]
        for key in sorted({key for e in there if e for key in e.keys[seat]}):
            columns[f"{who} {key}"] = [_setting(e.keys[seat].get(key)) if e else "" for e in there]
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerows([columns, *zip(*columns.values(), strict=True)])
    return text.getvalue()


def _numbers(numbers: Iterable[float | None]) -> list[str]:
    values = list(numbers)
    # Among nothing but ones, an empty cell would be a "no".
    gap = "?" * (set(values) <= {1, None})
    return [gap if value is None else _exact(str(plain_number(value))) for value in values]


def _name(name: str) -> str:
    safe = name[:1].isalpha() and name.casefold() not in EMPTY and not SUMS.fullmatch(name)
    return name if safe else json.dumps(name, ensure_ascii=False)


def _setting(node: Node | None) -> str:
    # Quotes also keep a spreadsheet from running text as a formula.
    if node is None or (isinstance(node, str) and read_decimal(node) is not None):
        return _exact(node or "")
    return json.dumps(plain(node), ensure_ascii=False)


def _exact(text: str) -> str:
    """Write a number so that reading it again is not ambiguous."""
    return re.sub(r"^(-?\d+\.\d{3})$", r"\g<1>0", text)
