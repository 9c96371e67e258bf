"""A scenario's numbers and switches, each a step down and a step up."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from pydantic import BaseModel

from tuner.core.errors import GameFault, InputError, KeyPath
from tuner.core.expressions import Expression
from tuner.core.game import Played
from tuner.core.game_features import attachments_of
from tuner.core.match_features import implied_of
from tuner.core.setting_types import plain_number
from tuner.scenario.experiment import Batch, experiment
from tuner.scenario.point import Point
from tuner.scenario.scenario import Scenario
from tuner.scenario.text.yaml_nodes import Items

BROKE = "broke"


@dataclass(frozen=True)
class Trial:
    to: Any
    point: Point


@dataclass(frozen=True)
class Setting:
    path: KeyPath
    value: Any
    down: Trial | None
    up: Trial | None


def _unless_it_breaks(batch: Batch) -> Played:
    """A user's game may not stand a value that the user never asked for, such as no dice."""
    try:
        return Played(batch.played[0].columns, {})
    except GameFault:
        nothing = {m.name: np.full(len(batch.games), np.nan) for m in batch.experiment.metrics}
        return Played(nothing, {BROKE: np.ones(1, np.int64)})


def trial(scenario: Scenario, path: KeyPath, to: Any) -> Trial | None:
    """None if the game does not allow that value."""
    try:
        point = scenario.with_values({path: to}).base
    except (InputError, GameFault):
        return None
    return Trial(to, experiment([point], _unless_it_breaks))


def numbers(scenario: Scenario) -> list[tuple[KeyPath, Any]]:
    """Single settings come before the cells of lists and grids."""
    settings, implied = scenario.settings, implied_of(scenario.base.match)
    # A board file is one design, not a hundred settings; and a seat's skill has its own section.
    files = [attachment.setting for attachment in attachments_of(scenario.game)]
    found = []
    for key in ("knobs", "rules", "players"):
        for path, value in _leaves((key,), getattr(settings, key)):
            value = implied.get(path) if value is None else value
            skipped = any(path[: len(file)] == file for file in files) or path[2:] == ("skill",)
            if isinstance(value, int | float) and not skipped:
                found.append((path, value))
    counted = any(path == ("rules", "players") for path, _ in found)
    if not counted and not isinstance(scenario.document.find("players"), Items):
        found.append((("players",), len(settings.players)))
    return sorted(found, key=lambda each: isinstance(each[0][-1], int))


def _leaves(path: KeyPath, value: Any) -> Iterator[tuple[KeyPath, Any]]:
    inner: Any = None
    if isinstance(value, BaseModel):
        inner = (
            (f.alias or name, getattr(value, name)) for name, f in type(value).model_fields.items()
        )
    elif isinstance(value, dict):
        inner = ((str(key), item) for key, item in value.items())
    elif isinstance(value, list | tuple):
        is_a_square = isinstance(value, tuple) and len(value) == 2
        inner = () if is_a_square else enumerate(value)
    if inner is None:
        is_number = isinstance(value, Expression) and value.kind == "number"
        yield path, plain_number(value.value) if is_number else value
    for key, item in inner or ():
        yield from _leaves((*path, key), item)


def nudged(scenario: Scenario, path: KeyPath, value: Any) -> Setting:
    """By a tenth, and a whole number by at least 1. A switch is flipped."""
    sides: list[Any] = [False if value else None, None if value else True]
    if not isinstance(value, bool):
        step = max(round(abs(value) / 10), 1) if isinstance(value, int) else abs(value) / 10 or 0.1
        sides = [type(value)(round(value + way * step, 12)) for way in (-1, 1)]
    down, up = (None if to is None else trial(scenario, path, to) for to in sides)
    return Setting(path, value, down, up)
