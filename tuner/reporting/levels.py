"""A ladder's levels in words: what each does, and whether they are in order."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from tuner.core.errors import listed
from tuner.core.stats import Estimate, Z, z_for
from tuner.reporting import words
from tuner.reporting.slices import live_axes
from tuner.reporting.tabulate import Cell, Grid
from tuner.reporting.words import SHARE
from tuner.results.types import AxisInfo, Meaning, Measured, Worth

SAME = 0.03
"""Two levels are worth the same if their shares are known to differ by no more than this."""
WAYS = {1: "helps", 0: "", -1: "hinders"}
UNSURE = "too few games to be sure"


def table(result: Measured) -> Grid:
    def level(meaning: Meaning) -> str:
        where = meaning.params and words.settings(live_axes(result), meaning.params)
        return words.value(meaning.level) + (f", with {where}" if where else "")

    rows = [[Cell(level(each)), Cell(words.upper(each.does))] for each in result.meanings]
    return Grid(["Handicap", "A player at it"], 2, rows, title="What each level does")


def beats(one: Estimate, other: Estimate, comparisons: int) -> bool:
    """For figures from different games, allowing for how many such pairs are looked at."""
    noise = math.hypot(one.margin, other.margin) * z_for(comparisons) / Z
    return (one.mean or 0) - (other.mean or 0) > noise


@dataclass(frozen=True)
class Order:
    names: list[str]
    worth: Worth
    falling: bool
    """Whether later levels are meant to win less, rather than more."""

    @property
    def _shares(self) -> list[float]:
        return [win.mean or 0 for win in self.worth.wins]

    @property
    def _way(self) -> float:
        return -1 if self.falling else 1

    def settled(self, a: int, b: int) -> bool:
        """Whether these two levels surely differ. `a` is the earlier."""
        worth, pairs = self.worth, list(combinations(range(len(self.names)), 2))
        if b == a + 1 and worth.steps[a].excludes_zero:
            return True
        if worth.pairs:
            return worth.pairs[pairs.index((a, b))].excludes_zero
        one, other = worth.wins[a], worth.wins[b]
        return beats(one, other, len(pairs)) or beats(other, one, len(pairs))

    @property
    def matters(self) -> bool:
        return any(self.settled(a, b) for a, b in combinations(range(len(self.names)), 2))

    def reversed(self, sure: bool, apart: int = 1) -> list[str]:
        """A clause for each level on the wrong side of earlier ones, at least so far `apart`."""
        shares, wins, said = self._shares, self.worth.wins, []
        more, bound = ("more", "less") if self._way < 0 else ("less", "more")
        for b, name in enumerate(self.names):
            wrong = [a for a in range(b + 1 - apart) if self._way * (shares[b] - shares[a]) < 0]
            if wrong := [a for a in wrong if self.settled(a, b) == sure]:
                nearest = min(wrong, key=lambda a: abs(shares[a] - shares[b]))
                theirs = words.figure(wins[nearest], SHARE) + f" or {bound}" * bool(wrong[1:])
                others = listed((self.names[a] for a in wrong), "and")
                verb, own = "wins" if sure else "may win", words.figure(wins[b], SHARE)
                said.append(f"{name} {verb} {more} than {others} ({own} against {theirs})")
        return said

    def _are_alike(self, n: int) -> bool:
        """Whether the step after level `n` is too small to feel, though it may be beyond doubt."""
        step, widest = self.worth.steps[n], max(self._shares) - min(self._shares)
        known = step.low is not None and step.high is not None
        return known and abs(step.mean or 0) + step.margin <= min(SAME, widest / 4)

    def alike(self) -> Iterator[str]:
        for n in filter(self._are_alike, range(len(self.worth.steps))):
            both, step = f"{self.names[n]} and {self.names[n + 1]}", self.worth.steps[n]
            if step.low == step.high == 0:
                yield f"{both} play by the same rules."
            else:
                wins = " and ".join(words.figure(win, SHARE) for win in self.worth.wins[n : n + 2])
                yield f"{both} are worth about the same: they win {wins}."

    def sentences(self) -> Iterator[str]:
        """All but what `alike` says."""
        steps, wrong = range(len(self.worth.steps)), self.reversed(sure=True)
        apart = [n for n in steps if not self._are_alike(n)]
        open_steps = [n for n in apart if not self.settled(n, n + 1)]
        if wrong:
            yield f"the levels are out of order: {'; '.join(wrong)}."
        elif not open_steps:
            way, but = "less" if self._way < 0 else "more", "other " if apart != [*steps] else ""
            yield f"the {but}levels are in order: each wins {way} than the one before."
        if doubted := self.reversed(sure=False, apart=2):
            yield f"{'; '.join(doubted)}, but there are {UNSURE}."
        if unsure := [self._step(n) for n in open_steps]:
            yield f"there are {UNSURE} of the step {', or of the step '.join(unsure)}."

    def _step(self, n: int) -> str:
        step = self.worth.steps[n]
        span = words.span(step, SHARE, sign=True)
        size = words.change(step, SHARE) + f", likely {span}" * bool(span)
        return f"from {self.names[n]} to {self.names[n + 1]} ({size})"


MOST_TOLD = 6
"""Points of a sweep that get sentences and panels. The tables have them all."""


def level_names(result: Any, most: int = 28) -> list[str]:
    return words.labels(AxisInfo(name="", title="", values=result.levels), most)
