"""RoboRally 2016 behind the `Match` protocol."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import ClassVar

from tuner.core.game import Player
from tuner.core.metrics import Metric
from tuner.games.roborally.edition_2016 import setup
from tuner.games.roborally.edition_2016.components import DAMAGE_CARDS
from tuner.games.roborally.edition_2016.settings import BOTS, Rules, Seat
from tuner.games.roborally.edition_2016.state import Setup
from tuner.games.roborally.edition_2016.story import Narrator
from tuner.games.roborally.edition_2016.view import Viewer
from tuner.games.roborally.happenings import Happening
from tuner.games.roborally.invariants import Audited
from tuner.games.roborally.match import RallyMatch
from tuner.games.roborally.setup import seated, with_floor


class Match(RallyMatch):
    game = "tuner.games.roborally.edition_2016"
    own_metrics = (
        Metric(
            "upgrades_bought",
            "Upgrades bought",
            "the number of upgrades bought",
            "number",
            "By all the players together.",
        ),
        Metric(
            "damage_shed",
            "Damage cards shed",
            "the number of damage cards shed",
            "number",
            "Played or blocked, and so returned to their piles, by all the players together.",
        ),
    )
    counters: ClassVar = {
        "flags": "Flags",
        "damage": "Damage cards",
        "damage_points": "Damage points",
        "energy": "Energy",
    }
    deaths_title = "Where robots rebooted from"

    def __init__(
        self,
        rules: Rules,
        seats: Sequence[Seat],
        players: Sequence[Player],
        knobs: Mapping[str, float],
    ) -> None:
        super().__init__(rules, seats, players, setup.MACHINERY, [*setup.mistakes(rules, seats)])
        self._settings, self._seats = rules, seats
        packed = seated(Setup, rules, seats, players, BOTS, self.course.starts, setup.move_of)
        setup.fill(packed, rules, seats)
        self.setup = with_floor(packed, self.course.floor)
        self.warnings = [*self.warnings, *setup.warnings(rules, seats)]

    def narrator(self) -> Narrator:
        return Narrator(self._settings, self._seats, self.names)

    def viewer(self) -> Viewer:
        return Viewer(self.narrator())

    def _own_cards(self) -> list[list[int]]:
        decks = map(setup.deck_of, self._seats)
        return [[card for card in deck if card not in DAMAGE_CARDS] for deck in decks]

    def cards(self) -> Counter[int]:
        routines = setup.routine_cards(self._settings, self._seats)
        return sum(map(Counter, [*self._own_cards(), routines]), Counter(DAMAGE_CARDS))

    def own_faults(self, story: Audited) -> list[str]:
        found, installs = [], story.events["kind"] == Happening.INSTALLS
        for seat, (name, own) in enumerate(zip(self.names, self._own_cards(), strict=True)):
            robot = story.events["robots"][:, seat]
            routines = (installs & (story.events["who"] == seat)).cumsum()
            if (robot["cards"] != len(own) + routines + robot["damage"]).any():
                found.append(f"{name} does not always have its {len(own)} cards and its damage")
            if (robot["energy"] < 0).any():
                found.append(f"{name} spends energy that it does not have")
        for frame in story.frames:
            if not all(piece["at"] for piece in frame.pieces.values()):
                found.append(f"turn {frame.turn}: a robot has not rebooted at once")
        return found
