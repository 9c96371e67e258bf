"""What a seat sees of the classic edition: priorities, and who is powering down."""

from collections.abc import Iterator
from random import Random
from typing import Any, ClassVar

from tuner.games.roborally import view
from tuner.games.roborally.classic.components import FACE_OF
from tuner.games.roborally.decisions import PASS, POWER_DOWN, PRIORITY, Question


class Viewer(view.Viewer):
    questions: ClassVar = view.QUESTIONS | {
        Question.POWER_DOWN: "{who} is to say whether it powers down next turn.",
        Question.POWER_DOWN_NOW: "{who} is to say whether it powers down this turn.",
    }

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

    def status(self, state: Any) -> Iterator[str]:
        yield from super().status(state)
        for name, player in zip(self.names, state["players"], strict=False):
            if player["announced"]:
                yield f"{name} will power down"
            elif player["powered_down"] and state["question"] != Question.POWER_DOWN_NOW:
                yield f"{name} is powered down"

    def reshuffle(self, state: Any, seat: int, rng: Random) -> None:
        others = (other for other in range(len(self.names)) if other != seat)
        hidden = [slot for other in others for slot in self.secrets(state, other)]
        view.shuffle([*hidden, *view.slots(state["stock"])], rng)
        super().reshuffle(state, seat, rng)
