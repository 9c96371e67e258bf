"""What a command supplies so that its result can be shown, in the terminal and as a page."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from rich.console import Console

from tuner.reporting import bots, levels, words
from tuner.reporting.tabulate import Answer
from tuner.results.types import Measured, Stored

R = TypeVar("R", bound=Stored)


@dataclass(frozen=True)
class Handout(Generic[R]):
    """A page for the printer, which is written beside the report."""

    file: str
    title: str
    html: Callable[[R], str | None]
    """It gives None for a result that has no such page."""


@dataclass(frozen=True)
class Report(Generic[R]):
    """A command's way of showing its result. Most need only their own sentences and tables."""

    own_answer: Callable[[R], Answer]
    in_terminal: Callable[[Console, R, Answer], None] | None = None
    """What the terminal shows in place of the answer's tables."""
    section: Callable[[R], str] | None = None
    """HTML that the page shows before the charts."""
    viewers: Callable[[R], list[dict[str, Any]]] | None = None
    """The games to step through, in place of the result's examples. They then lead the page."""
    handouts: Sequence[Handout[R]] = ()

    def answer(self, result: R) -> Answer:
        """Return the command's answer, with what every result says of its levels and its bots."""
        found = self.own_answer(result)
        # An answer with a lead says there what its levels do.
        if isinstance(result, Measured) and result.meanings and not found.lead:
            tables, shown_too = [*found.tables], found.in_terminal
            tables.insert(shown_too, levels.table(result))
            found = replace(found, tables=tables, in_terminal=shown_too + 1)
        if result.bots is None:
            return found
        return replace(found, sentences=[*found.sentences, *bots.sentences(result.bots)])


def terms(result: Stored, said: Answer) -> list[str]:
    """What the sentences' special words mean, for a reader who meets them here first."""
    text = " ".join(said.sentences).casefold()
    found = [
        f"“{metric.label}”: {words.lower(metric.meaning)}"
        for metric in result.glossary
        if metric.is_a_term
        and any(name.casefold() in text for name in (metric.label, metric.phrase))
    ]
    if "likely" in text:
        found.append("“Likely” ranges hold the true figure about 19 times in 20.")
    if re.search(r"[+−][\d.]+ points|\d points of", text):
        found.append("Points are percentage points: from 30% to 34% is 4 points.")
    return found
