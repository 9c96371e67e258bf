"""Pig behind the `Match` protocol, and in words."""

from collections.abc import Mapping, Sequence
from typing import Any

from pig.settings import Rules
from pig.state import ROLL, Setup
from tuner.core import contest
from tuner.core.game import Player, Seat, Story
from tuner.core.views import Frame, View
from tuner.engine.match import CompiledMatch
from tuner.engine.records import draft, to_bytes


def _frame(state: Any, names: list[str], event: str) -> Frame:
    scores = [f"{name}: {state.scores[seat]}" for seat, name in enumerate(names)]
    return Frame(int(state.turn), [event], {}, status=[*scores, f"Pot: {state.pot}"])


class Narrator:
    def __init__(self, names: list[str]) -> None:
        self._names, self._frames = names, list[Frame]()

    def follow(self, state: Any, events: Any) -> None:
        for event in events:
            deed = f"rolls {event.rolled}" if event.rolled else "holds"
            self._frames.append(_frame(state, self._names, f"{self._names[event.seat]} {deed}."))

    def story(self, metrics: dict[str, float]) -> Story:
        return Story(metrics, self._frames)


class Match(CompiledMatch):
    game = "pig"

    def __init__(
        self, rules: Rules, seats: Sequence[Seat], players: Sequence[Player], _: Mapping[str, float]
    ) -> None:
        self._names, setup = contest.seat_names(seats), draft(Setup)
        setup["players"], setup["goal"] = len(seats), rules.goal
        setup["skills"][: len(seats)] = [player.skill for player in players]
        self.setup = self.fingerprint = to_bytes(setup)
        self.metrics = contest.metrics(self._names, "reaches the goal", "Never.", "Never.")
        self.outcomes, self.bot_seats = contest.outcomes(len(seats)), range(len(seats))

    def narrator(self) -> Narrator:
        return Narrator(self._names)

    def say(self, state: Any, move: int) -> str:
        return "roll" if move == ROLL else "hold"

    def view(self, state: Any, seat: int) -> View:
        return View(_frame(state, self._names, "Roll, or hold?"))
