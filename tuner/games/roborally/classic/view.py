"""What a seat sees of the classic edition: priorities, and who is powering down."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any, ClassVar

from tuner.core.choices import Offer
from tuner.core.views import Card
from tuner.games.roborally import view
from tuner.games.roborally.boards.settings import REGISTERS
from tuner.games.roborally.cards import NO_CARD
from tuner.games.roborally.classic.components import FACE_OF
from tuner.games.roborally.decisions import PASS, POWER_DOWN, PRIORITY, Question


class Viewer(view.Viewer):
    questions: ClassVar = view.QUESTIONS | {
        Question.POWER_DOWN: "Will you power down next turn, to repair all your damage?",
        Question.POWER_DOWN_NOW: "Will you power down now, to repair all your damage?",
    }
    rules: ClassVar = {
        "Each turn": [
            "Lay five cards in your registers. Then everybody's first cards run, then the second, "
            "and so on. The higher number on a card goes first.",
            "A move is the way that your robot faces. Left and Right turn it on the spot.",
        ],
        "Damage": [
            "Each hit is 1 damage, and 1 card fewer in your hand. From 5 damage, registers lock "
            "with their cards in them. At 10, or in a pit, or off the board, you lose a life.",
            "You come back on your archive: your start, or the last wrench that you stopped on.",
            "Power down to sit out the next turn, and repair all your damage.",
        ],
    }

    def card(self, face: int, place: str = "") -> Card:
        return replace(super().card(face, place), facts={"": str(face // PRIORITY)})

    def first_locked(self, state: Any, seat: int) -> int:
        robot = state["robots"][seat]
        full = (n for n in range(robot["laid"], REGISTERS) if robot["registers"][n] != NO_CARD)
        return next(full, REGISTERS)

    def confirmations(self, state: Any, moves: Sequence[str]) -> list[Offer]:
        return [
            Offer("Confirm", (*moves, "stay awake")),
            Offer("Confirm, and power down next turn", (*moves, "power down next turn")),
        ]

    def title(self, face: int) -> str:
        return f"{super().title(face)} ({face // PRIORITY})"

    def face_of(self, card: int) -> int:
        return int(FACE_OF[card])

    def face_in(self, state: Any, seat: int, register: int) -> int:
        priority = int(state["players"][seat]["priorities"][register])
        return priority * PRIORITY + super().face_in(state, seat, register)

    def set_register(self, state: Any, seat: int, register: int, face: int) -> None:
        super().set_register(state, seat, register, face)
        state["players"][seat]["priorities"][register] = face // PRIORITY

    def say(self, state: Any, move: int) -> str:
        if move == POWER_DOWN:
            later = state["question"] == Question.POWER_DOWN
            return "power down next turn" if later else "power down now"
        return "stay awake" if move == PASS else super().say(state, move)

    def note(self, state: Any, seat: int) -> str:
        player = state["players"][seat]
        if player["announced"]:
            return "Will power down"
        asleep = player["powered_down"] and state["question"] != Question.POWER_DOWN_NOW
        return "Powered down" if asleep else ""

    def reshuffle(self, state: Any, seat: int, rng: Random) -> None:
        others = (other for other in range(len(self.names)) if other != seat)
        hidden = [slot for other in others for slot in self.secrets(state, other)]
        view.shuffle([*hidden, *view.slots(state["stock"])], rng)
        super().reshuffle(state, seat, rng)
