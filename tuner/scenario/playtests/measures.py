"""What a log can say of a scenario's games and seats, and who came last in a bot's game."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tuner.core import contest
from tuner.core.game import Columns
from tuner.core.metrics import Metric
from tuner.scenario.scenario import Scenario

_OF_A_SEAT = re.compile(r"(.+)_([1-9])")
_LAST = Metric("last", "", "", "rate", "It has the worst rank or the lowest score, alone or not.")


class Measures:
    def __init__(self, scenario: Scenario) -> None:
        self.metrics = {metric.name: metric for metric in scenario.base.metrics}
        seats, own = scenario.settings.players, scenario.base.formulas
        wins = len(contest.wins(scenario.base.match.outcomes))
        built_in = [name for name in self.metrics if name not in own]
        solo = len(seats) == 1 and bool({"win_1", "score_1"} & {*built_in})
        self.seats = wins or int(solo)
        """How many compete in the scenario. There are none unless it is a contest."""
        self.has_teams = len(contest.sides(scenario.base.match.outcomes)) < wins
        self.has_seats = self.seats == len(seats)
        """False for a game whose seats are only in its metrics' names."""
        self.counts = scenario.game.seats.counts if self.has_seats else range(wins, wins + 1)
        self.names = [seat.name or "" for seat in seats] if self.has_seats else [""] * wins
        self.of_seats = {
            found[1]: self.metrics[name]
            for name in built_in
            if (found := _OF_A_SEAT.fullmatch(name)) and found[2] == "1" and self.seats
            if all(f"{found[1]}_{n}" in built_in for n in range(1, self.seats + 1))
        }
        """Such as `score`, with its metric for the first seat."""
        if solo and self.counts[-1] > 1:
            self.of_seats.setdefault("win", contest.metrics([""], "wins", "", "")[0])
        if self.of_seats.keys() & {"rank", "score"} and "last_1" not in self.metrics:
            self.of_seats["last"] = _LAST
        keys = scenario.game.seats.model.model_fields if self.has_seats else {}
        self.seat_keys = [key for key in keys if key not in ("name", "skill")]

    def of_a_seat(self, name: str) -> tuple[str, int] | None:
        """Split a seat's metric into its name and seat: `score_2` is `score`, of seat 2."""
        found = _OF_A_SEAT.fullmatch(name)
        return (found[1], int(found[2])) if found and found[1] in self.of_seats else None

    def metric(self, name: str, people: Sequence[str]) -> Metric:
        """Describe a logged metric. `people` sit in the seats in every game, if any do."""
        if (of := self.of_a_seat(name)) is None:
            return self.metrics[name]
        kind, seat = of
        who = "".join(people[seat - 1 : seat]) or f"Seat {seat}"
        if name in self.metrics and who == (self.names[seat - 1] or f"Seat {seat}"):
            return self.metrics[name]
        verb = {"win": " wins", "last": " comes last", "top": " is top"}
        said = who + verb.get(kind, f"'s {kind.replace('_', ' ')}")
        first = self.of_seats[kind]
        meaning = first.meaning.replace("Seat 1", f"Seat {seat}")
        return replace(first, name=name, label=said, phrase=said, meaning=meaning)


def logged_columns(columns: Columns) -> Columns:
    """Return a game's own columns, with `last_N` for each seat if it has ranks or scores."""
    for kind, worse in (("rank", 1), ("score", -1)):
        if seats := [worse * columns[k] for n in range(1, 10) if (k := f"{kind}_{n}") in columns]:
            last = (seats == np.max(seats, axis=0)).astype(np.float64)
            return {f"last_{n}": each for n, each in enumerate(last, 1)} | columns
    return columns
