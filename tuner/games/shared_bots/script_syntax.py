"""A scripted play as it is written, such as `right3 A1`. Robots are letters, and slots numbers."""

import re
from string import ascii_uppercase
from typing import Annotated, Any

from tuner.core.errors import suggest
from tuner.core.setting_types import mismatch, typed
from tuner.games.shared_bots import cards
from tuner.games.shared_bots.moves import Play

LETTERS = ascii_uppercase
_HELD = [name for name in cards.NAMES if name != "noop"]
_SLOT = r" [a-z][1-9][0-9]?"


def _read_card(value: Any, names: list[str] = _HELD) -> str:
    name = str(value).strip().casefold()
    if name not in names:
        hint = suggest(name, names)
        hint = "NoOps come from the bank." if name == "noop" else hint * hint.startswith("Did")
        raise mismatch("a card, such as `up3`, `pickup` or `dual_core`", value, hint)
    return name


def _form(name: str) -> tuple[str, str]:
    """Return what must follow a play's first word: a pattern, and an example."""
    if name.startswith("firewall"):
        most = int(name[-1])
        return f"({_SLOT}){{0,{most}}}", " A2 A3 A4"[: 3 * most]
    return {
        "pass": ("", ""),
        "dual_core": ("", ""),
        "discard": (r" \S+", " drop"),
        "flush": ("( [a-z])?", " A"),
        "off_by_one": (f"{_SLOT} [+-]1", " A2 +1"),
    }.get(name, (_SLOT, " A2"))


def _read_play(value: Any) -> str:
    if not isinstance(value, str) or not value.strip():
        raise mismatch("a play, such as `right3 A1`", value)
    first, *rest = value.casefold().split()
    name = _read_card(first, [*cards.NAMES, "pass", "discard"])
    pattern, example = _form(name)
    if not re.fullmatch(pattern, "".join(f" {word}" for word in rest)):
        raise mismatch(f"a play like `{name}{example}`", value)
    return " ".join([name, *map(_read_card if name == "discard" else str.upper, rest)])


def lines_of(play: str) -> list[Play]:
    """Split a play that has been read into lines. A Firewall is followed by its markers."""
    name, *rest = play.split()
    if name == "pass":
        return [Play(cards.PASS)]
    if name == "discard":
        return [Play(cards.DISCARD, detail=cards.NAMES.index(rest[0]))]
    card, shorter = cards.NAMES.index(name), int(name == "off_by_one" and rest.pop() == "-1")
    places = [(LETTERS.index(word[0]), int(word[1:] or 1) - 1) for word in rest]
    if card in cards.SPECIALS["firewall"]:
        return [Play(card), *(Play(cards.MARKER, *place) for place in places)]
    return [Play(card, *place, shorter) for place in places] or [Play(card)]


CardName = Annotated[str, typed(_read_card, {"enum": _HELD})]
PlayText = Annotated[str, typed(_read_play, {"type": "string"})]
