"""Reads and writes a `style` that gives each of several styles a share of the games."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from tuner.core.setting_types import read_choice


def write_shares(percents: Mapping[str, int]) -> str:
    """Write shares as a scenario does, the commonest first: `70% wary + 30% mixed`."""
    ordered = sorted((s for s in percents if percents[s]), key=lambda style: -percents[style])
    return " + ".join(f"{percents[s]}% {s}" for s in ordered) if ordered[1:] else ordered[0]


def read_shares(value: Any, styles: Iterable[str]) -> dict[str, int]:
    """Read each style's percentage of the games. A name alone has them all. Raises ValueError."""
    names, percents = list(styles), dict[str, int]()
    for part in re.split(r"[+,]|\band\b", str(value)) if "%" in str(value) else [value]:
        found = re.fullmatch(r"\s*(\d{1,3}) *%(.*)", str(part), re.DOTALL)
        if not found and "%" in str(value):
            raise ValueError(f"expected whole shares, as in `70% {names[0]} + 30% {names[-1]}`.")
        word = re.sub(r"[ -]+", "_", str(found[2] if found else part).strip())
        style = read_choice(word, names)
        percents[style] = percents.get(style, 0) + (int(found[1]) if found else 100)
    if (total := sum(percents.values())) != 100:
        raise ValueError(f"these shares add up to {total}%, not 100%.")
    return percents
