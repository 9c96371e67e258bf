"""Mistakes in what a user gave us, each with its place and cause."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

KeyPath = tuple[str | int, ...]
"""Keys and zero-based list positions, from the top of a scenario."""


@dataclass(frozen=True)
class Place:
    """Where some text came from: a line of a file, or a command-line flag."""

    source: str
    line: int | None = None
    text: str = ""
    folder: Path | None = None

    def __str__(self) -> str:
        return self.source if self.line is None else f"{self.source}:{self.line}"


@dataclass(frozen=True)
class Mistake:
    """One thing that is wrong or doubtful. A game gives the path; the loader adds the place."""

    message: str
    path: KeyPath = ()
    place: Place | None = None

    def __str__(self) -> str:
        parts = (str(self.place or ""), dotted(self.path), self.message)
        said = ": ".join(part for part in parts if part)
        if self.place and self.place.text.strip():
            said += f"\n    line {self.place.line} | {shorten(self.place.text.strip(), 100)}"
        return said


class InputError(ValueError):
    """A scenario, flag or folder cannot be used. Nothing has been played."""

    def __init__(self, *mistakes: Mistake | str) -> None:
        self.mistakes = [Mistake(m) if isinstance(m, str) else m for m in dict.fromkeys(mistakes)]
        super().__init__("\n".join(map(str, self.mistakes)))


def dotted(path: KeyPath) -> str:
    """Write a path as users do, counting from 1."""
    return ".".join(str(key + 1) if isinstance(key, int) else key for key in path)


def shorten(text: str, most: int = 60) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def listed(words: Iterable[str], joiner: str = "or") -> str:
    *others, last = words
    return f"{', '.join(others)} {joiner} {last}" if others else last


def suggest(word: str, choices: Iterable[str]) -> str:
    """Offer the nearest choice in a sentence, or all of them when none is near."""
    options = list(choices)
    folded = word.casefold()
    near = get_close_matches(folded, options, n=1) or [
        option for option in options if len(folded) > 2 and folded in option
    ]
    if near:
        return f"Did you mean `{near[0]}`?"
    return f"Expected {listed(options)}." if options else ""


class RunFailed(RuntimeError):
    """A run could not go on. Its message is all that the user needs."""


class GameFault(RunFailed):
    """A user's own game raised an exception, or broke a rule of the interface."""


class NoSuchGame(LookupError):
    """The error when none of the games that were played matches `where`."""
