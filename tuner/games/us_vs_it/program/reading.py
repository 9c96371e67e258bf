"""Settings that may be written in the language of steps, or else in English."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import lru_cache, partial
from typing import Annotated, Any

from pydantic import BeforeValidator, PlainSerializer, PlainValidator, ValidationInfo

from tuner.core.expressions import Expression, Formula, parse
from tuner.core.setting_types import as_list, fold_keys, mismatch, printable
from tuner.games.us_vs_it.program.steps import ACTIONS, Step, parse_step

_printable = lru_cache(maxsize=4096)(printable)
_ON_THE_SHEET = {"laser eye": "laser", "crush": "fist", "atomic mine": "mine"}
_BARE_ROTATE = re.compile(r"\s*rotate( 90( degrees|°)?)?\s*", re.IGNORECASE)
_SYMBOLS = re.compile(r"[_<>=*/|^]|\w\(")


def _can(read: Callable[[str], object], text: str) -> bool:
    try:
        read(text)
    except ValueError:
        return False
    return True


@lru_cache(maxsize=4096)
def read_step(text: str, weapons: tuple[str, ...] = ()) -> Step:
    """Read a step. One with an unknown action is let through, for the robot's checks to name."""
    known = (*ACTIONS, *weapons)
    formal = parse_step(text) if _can(parse_step, text) else None
    if formal and all(clause.action in known for clause in formal.clauses):
        return replace(formal, written=text)
    # Only here, since building the parser takes a while.
    from tuner.games.us_vs_it.program.translation import NotUnderstood, Reader

    try:
        return replace(Reader(weapons).step(text), written=text)
    except NotUnderstood:
        deed = re.split(r"\bif\b", text, flags=re.IGNORECASE)[0]
        if formal or (_SYMBOLS.search(text) and _can(parse_step, deed)):
            return parse_step(text)
        raise


@lru_cache(maxsize=4096)
def read_expression(text: str, start: str = "trigger", in_a_mine: bool = False) -> Expression:
    if _can(parse, text):
        return parse(text)
    from tuner.games.us_vs_it.program.translation import NotUnderstood, Reader

    try:
        return Reader((), in_a_mine).expression(text, start)
    except NotUnderstood:
        if _SYMBOLS.search(text) or not re.search(r"[a-z]{2}", text, re.IGNORECASE):
            return parse(text)
        raise


def _step_setting(value: Any, robot: ValidationInfo) -> Step:
    if isinstance(value, Step):
        return value
    # YAML takes `Laser Eye: a tank is ahead` for a key and its value.
    if isinstance(value, dict) and [isinstance(said, str) for said in value.values()] == [True]:
        value = "{}: {}".format(*next(iter(value.items()))).removesuffix(": ")
    if not isinstance(value, str) or not value.strip():
        raise mismatch("a step such as `laser if tank_ahead`", value)
    return read_step(_printable(value), tuple((robot.data or {}).get("weapons", ())))


def _expression_setting(value: Any, start: str, in_a_mine: bool = False) -> Any:
    is_text = isinstance(value, str) and value.strip()
    return read_expression(printable(value), start, in_a_mine) if is_text else value


StepSetting = Annotated[
    Step,
    PlainValidator(_step_setting, json_schema_input_type=str | dict[str, str]),
    PlainSerializer(str, return_type=str),
]
Trigger = Annotated[Formula, BeforeValidator(partial(_expression_setting, start="trigger"))]
MineTrigger = Annotated[
    Formula, BeforeValidator(partial(_expression_setting, start="trigger", in_a_mine=True))
]
Amount = Annotated[Formula, BeforeValidator(partial(_expression_setting, start="amount"))]


def as_on_the_sheet(robot: dict[str, Any]) -> dict[str, Any]:
    """Read the paper sheet's names for actions, where Rotate's trigger also says which way."""
    if not isinstance(robot.get("triggers"), dict):
        return robot
    own: Collection[str] = fold_keys(w) if isinstance(w := robot.get("weapons"), dict) else ()
    triggers = {
        name if name in own else _action_called(name): trigger
        for name, trigger in fold_keys(robot["triggers"]).items()
    }
    if len(triggers) < len(robot["triggers"]):
        raise ValueError("two of its `triggers` are for the same action.")
    turn = triggers.get("rotate")
    if isinstance(turn, str) and not _can(read_expression, turn) and "program" in robot:
        steps = as_list(robot["program"])
        program = [turn if _BARE_ROTATE.fullmatch(str(step)) else step for step in steps]
        if program != steps or _can(read_step, turn):
            del triggers["rotate"]
            robot = {**robot, "program": program}
    return {**robot, "triggers": triggers}


def _action_called(name: str) -> str:
    return "rotate" if _BARE_ROTATE.fullmatch(name) else _ON_THE_SHEET.get(name, name)
