"""The values of one swept setting: a list, a range, or a mapping of labels."""

import re
from dataclasses import dataclass
from decimal import Decimal

from tuner.core.setting_types import printable, read_decimal, split_commas
from tuner.scenario.text.yaml_nodes import Entries, Items, Node, Text, read_flag

MAX_POINTS = 10_000
_RANGE = re.compile(r"([^\s]*?\d%?) *\.\. *(\S+?)(?: +by +(\S+))?", re.IGNORECASE)
_RELATIVE = re.compile(r"(?:±|\+ */? *[-−]) *(\S+?)(?: +by +(\S+))?", re.IGNORECASE)


@dataclass(frozen=True)
class Value:
    node: Node
    label: str | None = None


@dataclass(frozen=True)
class Range:
    first: Decimal
    last: Decimal
    step: Decimal | None
    """None for a continuous range."""

    def values(self) -> list[Decimal]:
        step = self.step or (self.last - self.first) / 10 or Decimal(1)
        count = int((self.last - self.first) / step) + 1
        if count > MAX_POINTS:
            raise ValueError(f"this range has over {MAX_POINTS:,} values. Give it a larger `by`.")
        return [self.first + step * index for index in range(count)]


def read_range(text: str) -> Range | None:
    """Read a range, or give None if the text is no range at all."""
    found = _RANGE.fullmatch(text.strip())
    if not found:
        return None
    first, last, step = (read_decimal(part) for part in (found[1], found[2], found[3] or 1))
    if first is None or last is None or step is None or step <= 0:
        raise ValueError(f"expected `A..B` or `A..B by STEP` with a step above 0, got `{text}`.")
    if first > last:
        raise ValueError(f"a range runs upward. Did you mean `{found[2]}..{found[1]}`?")
    continuous = not found[3] and re.search(r"[.%]|e-", f"{found[1]} {found[2]}", re.IGNORECASE)
    return Range(first, last, None if continuous else step)


def is_relative(node: Node) -> bool:
    return isinstance(node, Text) and bool(_RELATIVE.fullmatch(node.strip()))


def around(own: object, node: Node) -> str:
    """Turn `+-2` or `+-20%` into a range. It never takes a number below 0 that was not."""
    found = _RELATIVE.fullmatch(str(node).strip())
    assert found
    reach, step = read_decimal(found[1]), read_decimal(found[2] or 1)
    if reach is None or step is None or reach <= 0 or step <= 0:
        raise ValueError(f"expected a number above 0, as in `+-2` or `+-20%`; got `{node}`.")
    if type(own) not in (int, float):
        hint = " End the path in `.*` for each number in it." * isinstance(own, list | dict)
        raise ValueError(f"`{node}` needs one number to start from, and this is none.{hint}")
    middle = Decimal(str(own))
    reach *= abs(middle) if "%" in found[1] else 1
    if not found[2] and not (type(own) is int and ("%" in found[1] or reach % 1 == 0)):
        least = middle - reach if middle < 0 else max(middle - reach, Decimal(0))
        return f"{least + Decimal('0.0'):f}..{middle + reach:f}"
    up = max(int(reach / step), 1)
    down = up if middle < 0 else min(up, int(middle / step))
    return f"{middle - down * step:f}..{middle + up * step:f} by {step:f}"


def read_values(node: Node) -> list[Value]:
    if isinstance(node, Entries):
        values = [Value(value, printable(label)) for label, value in node.items()]
    else:
        items = node if isinstance(node, Items) else _split(node)
        values = [Value(value) for item in items for value in _expanded(item)]
    if not values:
        raise ValueError("expected a list of values, or a range such as `6..14 by 2`.")
    return values


def _split(text: Text) -> list[Node]:
    return [read_flag(part, text.place) for part in split_commas(text) if part]


def _expanded(item: Node) -> list[Node]:
    found = read_range(item) if isinstance(item, Text) else None
    return [Text(f"{value:f}", item.place) for value in found.values()] if found else [item]
