"""Who has won a game that gives each seat a score: one seat, one team, or everybody."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean

from tuner.core import contest
from tuner.core.contest import Sides
from tuner.core.errors import listed
from tuner.core.metrics import Metric, Outcome

WON = Metric("won", "Everybody wins", "the players win", "rate", "They win or lose together.")
LOST = Metric("all_lost", "Everybody loses", "the players all lose", "rate", "The game beats them.")


@dataclass(frozen=True)
class Scoring:
    sides: Sides
    has_won: bool = False
    """The game is co-operative, and says whether it was won."""
    has_scores: bool = True
    for_score: bool = False
    """Bots play for their mean score, such as chips, and not for the win."""
    draw_advice: str = field(default="", compare=False, repr=False)

    @property
    def seats(self) -> int:
        return sum(map(len, self.sides))

    @property
    def together(self) -> bool:
        """Tell whether there is no rival, as in a solo or co-operative game."""
        return len(self.sides) == 1

    @property
    def outcomes(self) -> list[Outcome]:
        if self.has_won:
            endings = (WON.name, "wanted"), (LOST.name, "under"), ("timeout", "neutral")
            return [Outcome(*ending) for ending in endings]  # type: ignore[arg-type]
        return [] if self.together else contest.outcomes(self.sides, draw=self.draw_advice)

    def metrics(self, names: Sequence[str]) -> list[Metric]:
        """Define the metrics whose values `verdict` gives. A report leads with the first three."""
        *wins, draw, timeout, turns = contest.metrics(
            names,
            "has the highest score, alone",
            "The highest score is shared.",
            "The game reached its limit of moves.",
        )
        for side in (side for side in self.sides if side[1:]):
            for seat in side:
                wins[seat] = replace(
                    wins[seat],
                    label=f"{names[seat]}'s side wins",
                    phrase=f"{listed((names[each] for each in side), 'and')} win",
                    meaning=f"Seat {seat + 1} wins together with its partners.",
                )
        scores = [
            Metric(f"score_{n}", f"{who}'s score", f"{who}'s score", "number", "At the game's end.")
            for n, who in enumerate(names if self.has_scores else (), 1)
        ]
        tops = [
            Metric(f"top_{n}", f"{who} is top", f"{who} is top", "rate", "Alone, or sharing it.")
            for n, who in enumerate(names, 1)
        ]
        if not self.together:
            return [*wins, draw, timeout, turns, *scores, *tops]
        first = [WON, turns, LOST, timeout] if self.has_won else [scores.pop(0), timeout, turns]
        return [*first, *scores, *([*wins, draw, *tops] if self.seats > 1 else [])]

    def standings(self, scores: Sequence[float], won: bool = False) -> Sequence[float]:
        """Return what each seat plays for: its side's mean score, and more if the game is won."""
        if self.has_won:
            marks = fmean(scores) if scores else 0.0
            return [marks + won * (1 + abs(marks))] * self.seats
        if len(self.sides) == len(scores):
            return scores
        means = {seat: fmean(scores[n] for n in side) for side in self.sides for seat in side}
        return [means[seat] for seat in range(len(scores))]

    def verdict(self, scores: Sequence[float], won: bool, turns: int, timeout: bool) -> list[float]:
        """Return one game's values, in the order of `metrics`."""
        if self.together:
            timeout &= not won
            first = [won, turns, not won and not timeout, timeout, *scores]
            first = first if self.has_won else [scores[0], timeout, turns, *scores[1:]]
            wins = [won if self.has_won else math.nan] * self.seats
            return [*first, *([*wins, False, *wins] if self.seats > 1 else [])]
        standings = self.standings(scores)
        best = max(standings)
        tops = [standing == best for standing in standings]
        alone = not timeout and sum(tops[side[0]] for side in self.sides) == 1
        wins = [alone and top for top in tops]
        return [*wins, not alone and not timeout, timeout, turns, *scores, *tops]


def varies(games: Sequence[Sequence[float]]) -> bool:
    return len({score for game in games for score in game}) > 1


def sides_in(games: Sequence[Sequence[float]]) -> Sides:
    """Infer the sides: seats with the same score in every one of these games are partners.

    Seats that have only ever lost to a lone winner may just be weak, and a tie that never varies
    may be rivals who never scored. Neither proves a team.
    """
    alike: dict[tuple[float, ...], list[int]] = {}
    for seat, scores in enumerate(zip(*games, strict=True)):
        alike.setdefault(scores, []).append(seat)
    sides = tuple(map(tuple, alike.values()))
    shared_a_win = any(
        game[side[0]] == max(game) > min(game) for side in sides if side[1:] for game in games
    )
    many_scores = any(len(set(scores)) > 2 and side[1:] for scores, side in alike.items())
    all_together = len(sides) == 1 and varies(games)
    return sides if all_together or shared_a_win or many_scores else contest.apart(len(games[0]))
