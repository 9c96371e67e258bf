"""What a match adds when it can tell how much people play like each of its bots."""

import re
from abc import abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from tuner.core.evaluate import Floats
from tuner.core.game import Match
from tuner.core.setting_types import read_choice


class Recognising(Match):
    """Its game has `Styles`, and a scenario's `style` may give each a share of the games."""

    @abstractmethod
    def likelihoods(
        self, seed: int, game: int, moves: Sequence[str], people: Collection[int], skills: Floats
    ) -> Floats:
        """The chance that a bot would do as these seats did: by decision, style and skill.

        The styles are the named ones, and then `MIXED`. The moves are all of a game's, and legal.
        """


def write_shares(percents: Mapping[str, int]) -> str:
    """As a scenario writes it, the commonest first: `70% wary + 30% mixed`."""
    ordered = sorted((s for s in percents if percents[s]), key=lambda style: -percents[style])
    return " + ".join(f"{percents[s]}% {s}" for s in ordered) if ordered[1:] else ordered[0]


def read_shares(value: Any, styles: Iterable[str]) -> dict[str, int]:
    """Each style's percentage of the games. A name alone has them all. Raises ValueError."""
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
