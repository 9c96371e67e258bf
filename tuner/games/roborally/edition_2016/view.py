"""What a seat sees of the 2016 edition: the shop, upgrades and energy cubes."""

from dataclasses import replace
from random import Random
from typing import Any, ClassVar

from tuner.core.views import Card
from tuner.games.roborally import view
from tuner.games.roborally.boards.settings import REGISTERS
from tuner.games.roborally.cards import AGAIN, SPAM
from tuner.games.roborally.decisions import (
    BUY,
    DETAIL,
    OPTION,
    PASS,
    PLAY_AS,
    STACK,
    SWAP,
    USE,
    Question,
)
from tuner.games.roborally.edition_2016.components import (
    FIRST_ROUTINE,
    FIRST_TEMPORARY,
    UPGRADES,
)
from tuner.games.roborally.edition_2016.settings import buying
from tuner.games.roborally.edition_2016.story import Narrator, cube_marks, using
from tuner.games.roborally.edition_2016.texts import TEXTS
from tuner.games.roborally.setup import cell_of

_UPGRADES = list(UPGRADES.values())
_PASSES = {
    Question.SHOP: "buy nothing",
    Question.NEW_HAND: "keep this hand",
    Question.SWAP: "swap nothing",
    Question.CACHE: "put no more on the deck",
    Question.BEFORE_CARD: "keep this card",
    Question.BEFORE_MOVE: "move as usual",
    Question.BEFORE_PUSH: "push ahead",
}


def _on_sale(state: Any) -> list[int]:
    return [int(card) for card in state["shop"]["cards"][: state["shop"]["count"]]]


def _card(upgrade: int) -> Card:
    once = " One use." if FIRST_TEMPORARY <= upgrade < FIRST_ROUTINE else ""
    return Card(_UPGRADES[upgrade][0], TEXTS[list(UPGRADES)[upgrade]] + once, colour="orange")


class Viewer(view.Viewer):
    narrator: Narrator
    questions: ClassVar = view.QUESTIONS | {
        Question.SHOP: "Before you see your cards, you may buy one upgrade with your energy.",
        Question.NEW_HAND: "You may use an upgrade to change your hand.",
        Question.SWAP: "You may swap this register with a later one.",
        Question.PUT_BACK: "Click a card to put it back on your deck.",
        Question.CACHE: "You may put cards from your hand on your deck.",
        Question.BEFORE_REGISTER: "You may use an upgrade before the cards are turned over.",
        Question.BEFORE_CARD: "You may change the card in this register.",
        Question.WILD_CARD: "Choose what your {card} does.",
        Question.BEFORE_MOVE: "You may use an upgrade to change your {action}.",
        Question.BEFORE_PUSH: "You may push the robot in your way aside.",
        Question.AFTER_CARD: "You have played your card, and may use an upgrade.",
        Question.STRIKE: "You have {struck} {victim}, and may use an upgrade.",
    }
    rules: ClassVar = {
        "Each turn": [
            "You may buy one upgrade. Then draw a hand, and lay five cards in your registers.",
            "Everybody's first cards run, then the second, and so on. The robot nearest the "
            "antenna goes first.",
            "A move is the way that your robot faces. Left and Right turn it on the spot.",
            "When you can use one of your upgrades, a button offers it.",
            "End a register on a flag to reach it, or on an energy cube to take it.",
        ],
        "Damage": [
            "Each hit adds a SPAM card to your deck. To be rid of one, lay it: the top card of "
            "your deck then plays in its place.",
            "Some upgrades deal a Virus, a Trojan or a Worm, and so does a hit once the SPAM has "
            "run out. Each card says what it does.",
            "In a pit, or off the board, you reboot: you take 2 SPAM, lose the rest of your turn, "
            "and come back on a reboot token.",
        ],
    }

    def say(self, state: Any, move: int) -> str:
        deed, detail = move & ~DETAIL, move & DETAIL
        if deed == PASS:
            return _PASSES.get(Question(state["question"]), "use no upgrade")
        if deed == BUY:
            return buying(list(UPGRADES)[state["shop"]["cards"][detail]])
        if deed == USE:
            return f"use {using(detail % OPTION, detail // OPTION)}"
        if deed == STACK:
            return f"put {self.title(detail)} on the deck"
        if deed == PLAY_AS:
            return f"play it as {self.title(detail)}"
        return f"swap with register {detail + 1}" if deed == SWAP else super().say(state, move)

    def prompt(self, state: Any) -> str:
        strike = state["robots"][state["seat"]]["strikes"][state["victim"]]
        asked = super().prompt(state)
        return asked.format(
            card=self.title(state["card"]),
            action=self.title(state["action"]),
            struck="shot" if strike["shot"] else "pushed",
            victim=self.names[state["victim"]],
        )

    def faces_held(self, state: Any, seat: int) -> list[int]:
        """A short hand is made up with SPAM."""
        faces, asked = super().faces_held(state, seat), state["question"] == Question.CARD
        short = REGISTERS - state["robots"][seat]["laid"] - len(faces)
        return faces + [SPAM] * short if asked and seat == state["seat"] else faces

    def marks(self, state: Any) -> list[dict[str, Any]]:
        board, emptied = self.narrator.board, state["emptied"]
        cubes = cube_marks(at for at in self.narrator.spaces if not emptied[cell_of(board, at)])
        return [*cubes, *super().marks(state)]

    def upgrades(self, state: Any, seat: int) -> list[Card]:
        counts = enumerate(state["players"][seat]["upgrades"])
        return [_card(upgrade) for upgrade, count in counts for _ in range(count)]

    def shop(self, state: Any) -> list[Card]:
        return [
            replace(_card(card), cost=str(_UPGRADES[card][1]), place=f"shop {card}")
            for card in _on_sale(state)
        ]

    def reshuffle(self, state: Any, seat: int, rng: Random) -> None:
        """Deal afresh. Each player's cards stay its own, and the upgrade deck never has an
        order."""
        for other, robot in enumerate(state["robots"][: len(self.names)]):
            deck = view.slots(robot["deck"])
            if other == seat:
                view.shuffle(deck[len(deck) - robot["deck"]["stacked"] :], rng)
                continue
            hidden = [*self.secrets(state, other), *deck, *view.slots(robot["discards"])]
            view.shuffle(hidden, rng)
            registers = robot["registers"]
            if 0 in self.face_down(state, other) and registers[0] == AGAIN:
                # Nobody would have been allowed to lay that first.
                array, place = min(hidden, key=lambda slot: bool(slot[0][slot[1]] == AGAIN))
                registers[0], array[place] = array[place], registers[0]
        super().reshuffle(state, seat, rng)
