"""A design as a flat list of labelled settings, and what differs between two designs."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from tuner.core.errors import dotted
from tuner.core.match_features import sheet_of
from tuner.scenario.scenario import Scenario
from tuner.scenario.vary.paths import value_at
from tuner.workbench.actions.controls import Control, controls, in_words

Outline = Mapping[str, Mapping[str, Any]]
"""By dotted path: each setting's `title`, and its value as it is `shown`."""


@lru_cache(maxsize=4)
def settings_of(scenario: Scenario) -> dict[str, Control]:
    """List every control that holds a value, by dotted path. Each title makes sense alone."""
    return {dotted(each["path"]): each for each in _flat(controls(scenario), "")}


def labels_of(scenario: Scenario) -> dict[str, str]:
    return {path: each["title"] for path, each in settings_of(scenario).items()}


def _flat(found: list[Control], inside: str) -> Iterator[Control]:
    for each in found:
        path, title = each["path"], each["title"]
        if inside and inside.casefold() not in title.casefold():
            title = f"{inside}, {title.lower()}"
        if "parts" not in each:
            yield from _cells(each) if each["kind"] == "table" else [each | {"title": title}]
        elif path[:1] == ("players",) and len(path) == 2:
            yield from _flat(each["parts"], title.partition(":")[0])
        else:
            yield from _flat(each["parts"], title if len(path) > 2 else "")


def _cells(table: Control) -> Iterator[Control]:
    for name, *cells in table["value"]:
        for column, cell in zip(table["columns"], cells, strict=True):
            yield {
                "kind": "number" if type(cell) in (int, float) else "text",
                "path": (*table["path"], name, column),
                "title": f"{name}, {column}".replace("_", " ").capitalize(),
                "value": cell,
                "meant": cell,
            }


def outline(scenario: Scenario) -> Outline:
    sheet = sheet_of(scenario.base.match)

    def shown(control: Control) -> Any:
        kind, value = control["kind"], control["value"]
        if kind == "board":
            board = value_at(scenario.settings, control["path"])
            return {key: board[key] for key in control["paints"]}
        if kind == "steps":
            return sheet.plain if sheet and len(sheet.plain) == len(value) else value
        if kind == "grid":
            return ["  ".join(str(cell or "·") for cell in row) for row in value]
        return in_words(control.get("meant") if value is None else value)

    found = settings_of(scenario).items()
    return {path: {"title": c["title"], "kind": c["kind"], "shown": shown(c)} for path, c in found}


def differences(before: Outline, after: Outline) -> list[dict[str, Any]]:
    """List what changed. A repainted board has no words for before and after."""
    found = []
    for path, each in {**before, **after}.items():
        was, now = (side[path]["shown"] if path in side else "none" for side in (before, after))
        if was != now:
            sides = {} if each["kind"] == "board" else {"before": was, "after": now}
            found.append({"title": each["title"], "kind": each["kind"], **sides})
    return found
