"""A race as one seat sees it, and its moves in words."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any, ClassVar, Literal

from tuner.core.choices import Offer
from tuner.core.setting_types import FACINGS
from tuner.core.views import Card, Colour, Frame
from tuner.games.roborally import cards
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
    Question.CARD: "Choose a card for your next register.",
    Question.SQUARE: "Your square is taken. Click another to come back on.",
    Question.FACING: "Your robot is back. Choose which way it faces.",
}
_LOOKS: dict[int, tuple[str, Colour, str]] = {
    cards.MOVE1: ("↑", "blue", ""),
    cards.MOVE2: ("↑↑", "blue", ""),
    cards.MOVE3: ("↑↑↑", "blue", ""),
    cards.BACK: ("↓", "purple", ""),
    cards.LEFT: ("↰", "green", ""),
    cards.RIGHT: ("↱", "green", ""),
    cards.UTURN: ("↶", "green", ""),
    cards.WAIT: ("–", "grey", ""),
    cards.POWER_UP: ("+1", "orange", "Gain 1 energy."),
    cards.AGAIN: ("↻", "orange", "Repeats the card before."),
    cards.SPAM: ("?", "red", "Plays your deck's top card."),
    cards.VIRUS: ("?", "red", "As SPAM, and infects robots nearby."),
    cards.TROJAN: ("?", "red", "As SPAM, and gives you 2 SPAM."),
    cards.WORM: ("✕", "red", "You reboot."),
    cards.WEASEL: ("★", "orange", "Any turn."),
    cards.SANDBOX: ("★", "orange", "Any move or turn."),
    cards.SPAM_FOLDER: ("★", "orange", "Sheds 1 SPAM."),
}
"""Each card's sign, colour and text."""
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
    rules: ClassVar[dict[str, list[str]]]
    """The edition's part of the card of rules."""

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

    def card(self, face: int, place: str = "") -> Card:
        sign, colour, text = _LOOKS[face % PRIORITY]
        return Card(_TITLES[face % PRIORITY], text, sign, colour=colour, place=place)

    def note(self, state: Any, seat: int) -> str:
        return ""

    def upgrades(self, state: Any, seat: int) -> list[Card]:
        return []

    def shop(self, state: Any) -> list[Card]:
        return []

    def first_locked(self, state: Any, seat: int) -> int:
        return REGISTERS

    def prompt(self, state: Any) -> str:
        return self.questions[Question(state["question"])]

    def confirmations(self, state: Any, moves: Sequence[str]) -> list[Offer]:
        return [Offer("Confirm", tuple(moves))]

    def frame(self, state: Any) -> Frame:
        register = int(state["register"])
        between = register == BETWEEN_REGISTERS
        phase = f"Register {register + 1}"
        if between:
            phase = TURN_END if state["revealed"] else PROGRAMMING
        return Frame(
            int(state["turn"]),
            [],
            self.narrator.pieces(state["robots"]),
            phase if state["question"] else "The end",
            None if between else register + 1,
            marks=self.marks(state),
        )

    def faces_held(self, state: Any, seat: int) -> list[int]:
        return [self.face_of(int(array[n])) for array, n in slots(state["robots"][seat]["hand"])]

    def held(self, state: Any, seat: int) -> dict[str, int]:
        """Return the cards that a seat may lay, by their places on the table."""
        faces = sorted(self.faces_held(state, seat), key=lambda face: (face % PRIORITY, face))
        return {f"hand {number}": face for number, face in enumerate(faces, 1)}

    def hand(self, state: Any, seat: int) -> list[Card]:
        return [self.card(face, place) for place, face in self.held(state, seat).items()]

    def registers(self, state: Any, seat: int, revealed: int | None, lit: int | None) -> list[Card]:
        """Show a seat's registers, with so many turned up. Its own player, with None, sees all."""
        robot, found = state["robots"][seat], []
        for register in range(REGISTERS):
            place = f"register {register + 1}" if revealed is None else ""
            locked = register >= robot["laid"] and robot["registers"][register] != NO_CARD
            if not locked and register >= robot["laid"]:
                found.append(Card(str(register + 1), place=place, look="slot"))
            elif not locked and revealed is not None and register >= revealed:
                found.append(Card("Face down", look="back"))
            else:
                card = self.card(self.face_in(state, seat, register), place)
                look: Literal["lit", "face"] = "lit" if register + 1 == lit else "face"
                found.append(replace(card, text="Locked" if locked else "", look=look))
        return found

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
