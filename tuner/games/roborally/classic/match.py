"""Classic RoboRally behind the `Match` protocol."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import ClassVar

from tuner.core.game import Player
from tuner.core.metrics import Metric
from tuner.games.roborally.classic import setup
from tuner.games.roborally.classic.components import DECK_SIZE, DESTROYED
from tuner.games.roborally.classic.settings import BOTS, Rules, Seat
from tuner.games.roborally.classic.state import Setup
from tuner.games.roborally.classic.story import Narrator
from tuner.games.roborally.classic.view import Viewer
from tuner.games.roborally.invariants import Audited
from tuner.games.roborally.match import RallyMatch
from tuner.games.roborally.setup import seated, with_floor


class Match(RallyMatch):
    game = "tuner.games.roborally.classic"
    own_metrics = (
        Metric(
            "power_downs",
            "Power downs",
            "the number of power downs",
            "number",
            "Turns spent powered down, by all the robots together.",
        ),
    )
    counters: ClassVar = {"flags": "Flags", "damage": "Damage", "lives": "Lives"}
    deaths_title = "Where robots were destroyed"

    def __init__(
        self,
        rules: Rules,
        seats: Sequence[Seat],
        players: Sequence[Player],
        knobs: Mapping[str, float],
    ) -> None:
        mistakes = list(setup.mistakes(rules, seats))
        super().__init__(rules, seats, players, setup.machinery(rules), mistakes)
        starts = self.course.starts
        packed = seated(Setup, rules, seats, players, BOTS, starts, setup.move_of)
        setup.fill(packed, rules, seats, starts)
        self.setup = with_floor(packed, self.course.floor)

    def narrator(self) -> Narrator:
        return Narrator(self._rules.board, self.names)

    def viewer(self) -> Viewer:
        return Viewer(self.narrator())

    def cards(self) -> Counter[int]:
        return Counter(range(DECK_SIZE))

    def own_faults(self, story: Audited) -> list[str]:
        found = []
        for before, frame in pairwise(story.frames):
            for name, piece in frame.pieces.items():
                was = before.pieces[name]
                if piece["lives"] != was["lives"] - bool(was["at"] and not piece["at"]):
                    found.append(f"turn {frame.turn}: {name} has {piece['lives']} lives")
                if piece["at"] and not (piece["lives"] and 0 <= piece["damage"] < DESTROYED):
                    found.append(f"turn {frame.turn}: {name} should have been destroyed")
        return found
