"""A class game in words: its moves, its position, and what one seat may see of that."""

import re
from collections.abc import Callable, Hashable, Sequence
from itertools import takewhile
from random import Random
from typing import TYPE_CHECKING, Any

import numpy as np

from tuner.adapters.match import as_lines

if TYPE_CHECKING:
    from tuner.adapters.python.state import State

GUESSES = 40
"""A word counts as known to a seat if this many fresh deals all print it."""
HIDDEN = "?"
_ADDRESS = re.compile(r"<(?:[^<>]|<\w+>)*?(\w+)>?(?: object)? at 0x[0-9a-fA-F]+>")
_WORD = re.compile(r"""\s+|[][(){},:;=|'"]|[^][(){},:;=|'"\s]+""")


def defines(thing: Any, method: str) -> bool:
    return getattr(type(thing), method) is not getattr(object, method)


def name_of(thing: Any) -> Hashable:
    """Plain data that is the same in every game and process: the thing itself, if it is that."""
    if type(thing) is tuple:
        plain = all(name_of(part) is part for part in thing)
        return thing if plain else tuple(map(name_of, thing))
    if isinstance(thing, np.generic):
        return name_of(thing.item())
    plain = thing is None or type(thing) in (str, int, bool, float)
    name: Hashable = thing if plain else _part(thing)
    return name


def _printed(thing: Any) -> str:
    """A memory address differs from run to run, so the name of what is there stands for it."""
    return _ADDRESS.sub(r"\1", str(thing))


def said(move: Any) -> str:
    return " ".join(map(_part, move)) if type(move) is tuple else _part(move)


def _part(part: Any) -> str:
    if isinstance(part, set | frozenset):
        # A set's order differs from one process to the next.
        return f"{{{', '.join(sorted(_printed(repr(each)) for each in part))}}}"
    if defines(part, "__str__") or defines(part, "__repr__"):
        return _printed(part)
    plain = (
        f"{name}={value}"
        for name, value in getattr(part, "__dict__", {}).items()
        if isinstance(value, str | int | float) and not name.startswith("_")
    )
    return " ".join([type(part).__name__, *plain])


def shown(state: "State") -> list[str]:
    """With its secrets."""
    with state.keeping_luck():
        return as_lines(_printed(state.game)) if defines(state.game, "__str__") else []


def seen_by(seat: int, state: "State", lacks_reshuffle: bool) -> list[str]:
    """The game's own `view`, or else the words of `__str__` that no fresh deal changes."""
    with state.keeping_luck():
        if callable(getattr(state.game, "view", None)):
            return as_lines(_printed(state.copy(Random(0)).game.view(seat)), None)
        if not defines(state.game, "__str__"):
            return []
        if lacks_reshuffle:
            return ["Not shown: this game deals at random, and has no `reshuffle` or `view`."]
        guesses = [shown(state.as_seen_by(seat, Random(n))) for n in range(GUESSES)]
    return _common(guesses, _common_line)


def _common_line(lines: Sequence[str]) -> str:
    return "".join(_common([_WORD.findall(line) for line in lines], _common_word))


def _common_word(words: Sequence[str]) -> str:
    if _alike(words):
        return words[0]
    return " " if "".join(words).isspace() else HIDDEN


def _common(guesses: list[list[str]], merged: Callable[[Sequence[str]], str]) -> list[str]:
    """Part by part. Where the number of parts varies, only a shared start and end are kept."""
    if _alike([len(guess) for guess in guesses]):
        return [merged(parts) for parts in zip(*guesses, strict=True)]
    start = _shared_start(guesses)
    end = _shared_start([guess[len(start) :][::-1] for guess in guesses])
    return [*start, HIDDEN, *end[::-1]]


def _shared_start(guesses: list[list[str]]) -> list[str]:
    return [parts[0] for parts in takewhile(_alike, zip(*guesses, strict=False))]


def _alike(things: Sequence[object]) -> bool:
    return len(set(things)) == 1
