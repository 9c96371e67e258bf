"""What a seat sees of the 2016 edition: the shop, upgrades and energy cubes."""

from collections.abc import Iterator
from random import Random
from typing import Any, ClassVar

from tuner.games.roborally import view
from tuner.games.roborally.cards import AGAIN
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
    USED_AT,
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


def _described(upgrade: int) -> str:
    once = " (one use)" if FIRST_TEMPORARY <= upgrade < FIRST_ROUTINE else ""
    return f"{_UPGRADES[upgrade][0]}{once}: {TEXTS[list(UPGRADES)[upgrade]]}"


class Viewer(view.Viewer):
    narrator: Narrator
    questions: ClassVar = view.QUESTIONS | {
        Question.SHOP: "{who} may buy an upgrade.",
        Question.NEW_HAND: "{who} may use an upgrade to change its hand.",
        Question.SWAP: "{who} may swap this register with a later one.",
        Question.PUT_BACK: "{who} is to put a card back on its deck.",
        Question.CACHE: "{who} may put cards from its hand on its deck.",
        Question.BEFORE_REGISTER: "{who} may use an upgrade before the cards are turned over.",
        Question.BEFORE_CARD: "{who} may change the card in this register.",
        Question.WILD_CARD: "{who} is to choose what its {card} does.",
        Question.BEFORE_MOVE: "{who} may use an upgrade to change its {action}.",
        Question.BEFORE_PUSH: "{who} may push the robot in its way aside.",
        Question.AFTER_CARD: "{who} has played its card, and may use an upgrade.",
        Question.STRIKE: "{who} has {struck} {victim}, and may use an upgrade.",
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

    def gaps(self, state: Any) -> dict[str, Any]:
        strike = state["robots"][state["seat"]]["strikes"][state["victim"]]
        return super().gaps(state) | {
            "card": self.title(state["card"]),
            "action": self.title(state["action"]),
            "struck": "shot" if strike["shot"] else "pushed",
            "victim": self.names[state["victim"]],
        }

    def reminders(self, state: Any) -> list[str]:
        question, player = Question(state["question"]), state["players"][state["seat"]]
        usable = int(player["working"] & ~player["used"]) & USED_AT.get(question, 0)
        upgrades = [upgrade for upgrade in range(len(UPGRADES)) if usable >> upgrade & 1]
        upgrades += _on_sale(state) if question == Question.SHOP else []
        return [*map(_described, dict.fromkeys(upgrades))]

    def marks(self, state: Any) -> list[dict[str, Any]]:
        board, emptied = self.narrator.board, state["emptied"]
        cubes = cube_marks(at for at in self.narrator.spaces if not emptied[cell_of(board, at)])
        return [*cubes, *super().marks(state)]

    def status(self, state: Any) -> Iterator[str]:
        yield from super().status(state)
        for name, player in zip(self.names, state["players"], strict=False):
            counts = zip(_UPGRADES, player["upgrades"], strict=True)
            if held := [title for (title, _), count in counts for _ in range(count)]:
                yield f"{name} has {', '.join(held)}"
        if shelves := ["{} for {} energy".format(*_UPGRADES[card]) for card in _on_sale(state)]:
            yield f"The shop has {', '.join(shelves)}"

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
