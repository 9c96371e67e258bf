"""Classic RoboRally behind the `Match` protocol."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, ClassVar

from tuner.core.game import Player
from tuner.core.metrics import Metric
from tuner.games.roborally.classic import packing
from tuner.games.roborally.classic.components import DECK_SIZE, DESTROYED
from tuner.games.roborally.classic.settings import Rules, Seat
from tuner.games.roborally.classic.state import Rally
from tuner.games.roborally.classic.story import Commentator
from tuner.games.roborally.invariants import Audited
from tuner.games.roborally.match import RallyMatch

if TYPE_CHECKING:
    from tuner.games.roborally.batches import Engine


class Match(RallyMatch):
    race = Rally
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
        skills = [player.skill for player in players]
        mistakes = list(packing.mistakes(rules, seats))
        super().__init__(rules, seats, skills, packing.machinery(rules), mistakes)
        self.parts["house"] = packing.house(rules, seats, self.course.starts)

    def engine(self) -> "Engine":
        from tuner.games.roborally.classic.engine import play

        return play

    def storyteller(self) -> Commentator:
        return Commentator(self._rules.board, self.names)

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
