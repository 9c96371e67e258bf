"""A class game's position as lines of text, and what one seat may see of them."""

import re
from collections.abc import Callable, Sequence
from itertools import takewhile
from random import Random

from tuner.adapters.match import as_lines
from tuner.adapters.python.state import State
from tuner.adapters.python.words import defines, printed

GUESSES = 40
"""A word counts as known to a seat if this many fresh deals all print it."""
HIDDEN = "?"
_WORD = re.compile(r"""\s+|[][(){},:;=|'"]|[^][(){},:;=|'"\s]+""")


def shown(state: State) -> list[str]:
    """Return the game's picture of itself, with its secrets."""
    with state.keeping_luck():
        return as_lines(printed(state.game)) if defines(state.game, "__str__") else []


def seen_by(seat: int, state: State, lacks_reshuffle: bool) -> list[str]:
    """Return the game's own `view`, or else the words of `__str__` that no fresh deal changes."""
    with state.keeping_luck():
        if callable(getattr(state.game, "view", None)):
            return as_lines(printed(state.copy(Random(0)).game.view(seat)), None)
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
    """Merge guesses part by part. If their lengths vary, only a shared start and end are kept."""
    if _alike([len(guess) for guess in guesses]):
        return [merged(parts) for parts in zip(*guesses, strict=True)]
    start = _shared_start(guesses)
    end = _shared_start([guess[len(start) :][::-1] for guess in guesses])
    return [*start, HIDDEN, *end[::-1]]


def _shared_start(guesses: list[list[str]]) -> list[str]:
    return [parts[0] for parts in takewhile(_alike, zip(*guesses, strict=False))]


def _alike(things: Sequence[object]) -> bool:
    return len(set(things)) == 1
