"""The orders of a script, such as `launch big south` and `move 1 4 east east`."""

import re
from dataclasses import dataclass
from typing import Annotated, Any

from tuner.core.setting_types import FACINGS, mismatch, read_choice, typed
from tuner.core.views import Square

MAX_STEPS = 30
"""Of one move, whatever a robot's bonuses. A path is held in one number, two bits to a step."""

_SQUARE = r"(?P<column>[1-9]\d{0,2}) (?P<row>[1-9]\d{0,2})"
_FORMS = {
    "launch": (
        rf"launch(?: small|(?P<big> big))?(?P<path> [a-z]+)(?: from {_SQUARE})?",
        "`launch south` or `launch big west from 14 1`",
    ),
    "wait": (rf"wait(?: at {_SQUARE})?", "`wait` or `wait at 14 1`"),
    "move": (
        rf"move {_SQUARE}(?P<path>(?: [a-z]+){{1,{MAX_STEPS}}})",
        f"`move 1 4 south east`, with up to {MAX_STEPS} steps",
    ),
    "merge": (rf"merge {_SQUARE}(?P<path> [a-z]+)", "`merge 1 4 south`"),
}
VERBS = tuple(_FORMS)


@dataclass(frozen=True)
class Order:
    text: str
    verb: str
    at: Square | None
    """A robot or a headquarters. None is the seat's own corner."""
    path: tuple[str, ...]
    big: bool


def parse_order(value: Any) -> Order:
    words = re.sub(r"[][,]", " ", value).lower().split() if isinstance(value, str) else []
    if not words:
        raise mismatch("an order, such as `launch south`", value)
    verb, text = read_choice(words[0], VERBS), " ".join(words)
    form, example = _FORMS[verb]
    if not (found := re.fullmatch(form, text, re.ASCII)):
        raise mismatch(f"an order like {example}", value, "Write a square without a comma.")
    parts = found.groupdict("")
    at = (int(parts["column"]), int(parts["row"])) if parts["row"] else None
    path = tuple(read_choice(word, FACINGS) for word in parts.get("path", "").split())
    return Order(text, verb, at, path, bool(parts.get("big")))


OrderSetting = Annotated[Order, typed(parse_order, {"type": "string"}, lambda order: order.text)]
