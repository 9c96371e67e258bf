"""A race as one seat sees it, and its moves in words."""

from collections.abc import Iterator
from random import Random
from typing import Any, ClassVar

from tuner.core.setting_types import FACINGS
from tuner.core.views import Frame
from tuner.games.roborally.boards.picture import flag_marks
from tuner.games.roborally.boards.settings import REGISTERS
from tuner.games.roborally.cards import NO_CARD, TITLES
from tuner.games.roborally.decisions import DETAIL, FACE, LAY, PRIORITY, RETURN, Question
from tuner.games.roborally.setup import square_of
from tuner.games.roborally.state import BETWEEN_REGISTERS
from tuner.games.roborally.story import PROGRAMMING, TURN_END, Narrator

Slot = tuple[Any, int]
"""Where a card lies: an array of the state, and a place in it."""

QUESTIONS = {
    Question.CARD: "{who} is to choose a card for register {register}.",
    Question.SQUARE: "{who}'s square is taken, so it is to choose another.",
    Question.FACING: "{who} is to choose which way to face.",
}
_TITLES = list(TITLES.values())


def slots(pile: Any) -> list[Slot]:
    return [(pile["cards"], place) for place in range(pile["count"])]


def shuffle(places: list[Slot], rng: Random) -> None:
    cards = [int(array[place]) for array, place in places]
    rng.shuffle(cards)
    for (array, place), card in zip(places, cards, strict=True):
        array[place] = card


class Viewer:
    questions: ClassVar[dict[Question, str]] = QUESTIONS

    def __init__(self, narrator: Narrator) -> None:
        """Take a narrator, which draws the pieces as it would in a replay."""
        self.narrator, self.names = narrator, narrator.names

    def title(self, face: int) -> str:
        return _TITLES[face % PRIORITY]

    def face_of(self, card: int) -> int:
        return card

    def face_in(self, state: Any, seat: int, register: int) -> int:
        return int(state["robots"][seat]["program"][register])

    def say(self, state: Any, move: int) -> str:
        deed, detail = move & ~DETAIL, move & DETAIL
        if deed == LAY:
            return f"play {self.title(detail)}"
        if deed == RETURN:
            return f"return at {list(square_of(self.narrator.board, detail))}"
        if deed == FACE:
            return f"face {FACINGS[detail]}"
        raise ValueError(f"no words for the move {move}")

    def marks(self, state: Any) -> list[dict[str, Any]]:
        board = self.narrator.board
        return flag_marks(board, [square_of(board, int(cell)) for cell in state["flag_cells"]])

    def status(self, state: Any) -> Iterator[str]:
        for seat, name in enumerate(self.names):
            shown = dict(self._registers(state, seat))
            shown |= dict.fromkeys(self.face_down(state, seat), "face down")
            if shown:
                yield f"{name}'s registers: " + ", ".join(
                    shown.get(register, "empty") for register in range(REGISTERS)
                )

    def gaps(self, state: Any) -> dict[str, Any]:
        """Return what fills the gaps in a question."""
        seat = state["seat"]
        return {"who": self.names[seat], "register": state["robots"][seat]["laid"] + 1}

    def reminders(self, state: Any) -> list[str]:
        """Return what a person needs to know to answer the question."""
        return []

    def frame(self, state: Any) -> Frame:
        register = int(state["register"])
        between = register == BETWEEN_REGISTERS
        phase = f"Register {register + 1}"
        if between:
            phase = TURN_END if state["revealed"] else PROGRAMMING
        if state["question"] in self.questions:
            question = self.questions[Question(state["question"])]
            said = [question.format_map(self.gaps(state)), *self.reminders(state)]
        else:
            said, phase = ["The race is over."], "The end"
        return Frame(
            int(state["turn"]),
            said,
            self.narrator.pieces(state["robots"]),
            phase,
            None if between else register + 1,
            list(self.status(state)),
            marks=self.marks(state),
        )

    def hand(self, state: Any, seat: int) -> list[str]:
        """List a seat's cards, and then what it has laid face down."""
        faces = (self.face_of(int(array[n])) for array, n in slots(state["robots"][seat]["hand"]))
        held = sorted(faces, key=lambda face: (face % PRIORITY, face))
        laid = dict(self._registers(state, seat))
        hidden = (f"Register {n + 1}: {laid[n]}" for n in self.face_down(state, seat))
        return [*map(self.title, held), *hidden]

    def face_down(self, state: Any, seat: int) -> range:
        return range(state["revealed"], state["robots"][seat]["laid"])

    def secrets(self, state: Any, seat: int) -> list[Slot]:
        """List the cards in a seat's face-down registers, and then those in its hand."""
        robot = state["robots"][seat]
        laid = [(robot["registers"], register) for register in self.face_down(state, seat)]
        return [*((array, n) for array, n in laid if array[n] != NO_CARD), *slots(robot["hand"])]

    def reshuffle(self, state: Any, seat: int, rng: Random) -> None:
        """Follow the edition's fresh deal, so that each register does what its new card says."""
        for other, robot in enumerate(state["robots"][: len(self.names)]):
            for register in self.face_down(state, other):
                if (card := robot["registers"][register]) != NO_CARD:
                    self.set_register(state, other, register, self.face_of(card))

    def set_register(self, state: Any, seat: int, register: int, face: int) -> None:
        state["robots"][seat]["program"][register] = face % PRIORITY

    def _registers(self, state: Any, seat: int) -> Iterator[tuple[int, str]]:
        robot = state["robots"][seat]
        for register in range(REGISTERS):
            if register < robot["laid"] or robot["registers"][register] != NO_CARD:
                yield register, self.title(self.face_in(state, seat, register))
