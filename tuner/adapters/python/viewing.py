"""A class game's position as lines of text, and what one seat may see of them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import takewhile
from random import Random
from types import SimpleNamespace
from typing import Any

from tuner.adapters.match import as_lines
from tuner.adapters.python.contents import piles_and_rest
from tuner.adapters.python.features import DEEPEST, attributes, is_machinery
from tuner.adapters.python.state import State
from tuner.adapters.python.words import defines, printed, said
from tuner.core.pile import Pile

GUESSES = 40
"""A word counts as known to a seat if this many fresh deals all print it."""
HIDDEN, LONGEST_VALUE = "?", 80
NOT_SHOWN = "Not shown: this game has secrets that no `Pile`, `reshuffle` or `view` hides."
_WORD = re.compile(r"""\s+|[][(){},:;=|'"]|[^][(){},:;=|'"\s]+""")


def shown(state: State) -> list[str]:
    """Return the game's picture of itself, with its secrets, or else ours."""
    with state.keeping_luck():
        if defines(state.game, "__str__"):
            return as_lines(printed(state.game))
        return as_lines("\n".join(_laid_out(state))) if _is_laid_out(state) else []


def own_view(seat: int, state: State) -> list[str]:
    with state.keeping_luck():
        return as_lines(printed(state.copy(Random(0)).game.view(seat)), None)


def in_common(guesses: list[list[str]]) -> list[str]:
    """Return the words that are the same in the pictures of all these fresh deals."""
    return _common(guesses, _common_line)


def _is_laid_out(state: State) -> bool:
    return state.answers_are_public or bool(piles_and_rest(state.game)[0])


def _laid_out(state: State) -> Iterator[str]:
    """Yield a line for each pile, and for each other attribute that is short."""

    def lines(name: str, thing: Any, depth: int) -> Iterator[str]:
        if isinstance(thing, Pile):
            yield f"{name}: {', '.join(map(said, thing)) or 'empty'}"
        elif not piles_and_rest(SimpleNamespace(it=thing))[0]:
            if not is_machinery(thing) and len(text := printed(thing)) <= LONGEST_VALUE:
                yield f"{name}: {text}"
        elif depth < DEEPEST and thing is not state.game:
            listed = (
                enumerate(thing, 1) if isinstance(thing, Iterable) else attributes(thing).items()
            )
            for key, part in thing.items() if isinstance(thing, dict) else listed:
                yield from lines(f"{name} {key}", part, depth + 1)

    for name, thing in attributes(state.game).items():
        if not name.startswith("_"):
            yield from lines(name.replace("_", " ").capitalize(), thing, 0)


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
