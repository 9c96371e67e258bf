"""What a replay of the 2016 edition adds: upgrades, damage cards, reboots and energy cubes."""

from collections.abc import Iterable, Sequence
from typing import Any

from tuner.core.setting_types import FACINGS
from tuner.core.views import Square
from tuner.games.roborally import story
from tuner.games.roborally.boards.checks import plate_of
from tuner.games.roborally.boards.settings import ENERGY
from tuner.games.roborally.cards import ACTIONS, TITLES
from tuner.games.roborally.edition_2016 import components as box
from tuner.games.roborally.edition_2016.components import UPGRADES
from tuner.games.roborally.edition_2016.settings import Rules, Seat
from tuner.games.roborally.edition_2016.setup import upgrades_of
from tuner.games.roborally.happenings import Happening as H
from tuner.games.roborally.setup import square_of
from tuner.games.roborally.story import PROGRAMMING, SENTENCES, VOLLEY, Sentences

_TITLES = [title for title, _ in UPGRADES.values()]
_OWN: Sentences = {
    H.BUYS: (PROGRAMMING, "{who} buys {upgrade} for {amount} energy."),
    H.USES: (PROGRAMMING, "{who} uses {use}."),
    H.APPLIES: (None, "{who} uses {use}."),
    H.INSTALLS: (PROGRAMMING, "{who} adds {upgrade} to its discard pile{routine}."),
    H.STACKS: (PROGRAMMING, "{who} puts {card} on its deck."),
    H.PLAYS_AS: (None, "{who} plays it as {card}."),
    H.TRADES: (None, ""),
    H.FOLDS: (None, "{who} returns a SPAM from its discard pile."),
    H.MOVED: (None, "{who} lands at {at}."),
    H.DEFLECTS: (VOLLEY, "{who} deflects a shot from {other}."),
    H.SCRAMBLED: (None, "{who}'s register is scrambled, and becomes {card}."),
    H.SHUTS_DOWN: (None, ""),
    H.FORCED: (PROGRAMMING, "{who} is short of cards, so SPAM fills {amount} of its registers."),
    H.SWAPS: ("swaps", "{who} swaps this register with register {amount}."),
    H.REPEATS: (None, "That repeats {card}."),
    H.TOP_CARD: (None, "The top card of its deck is {card}."),
    H.TAKES: (None, "{who} takes {amount} {card}."),
    H.WORMED: (None, "The Worm shuts {who} down."),
    H.REBOOTS: (None, "{who} reboots at {at}, facing {facing}."),
    H.CUBE: (VOLLEY, "{who} takes the energy cube at {at}."),
    H.BANK: (VOLLEY, "{who} gets an energy cube from the bank."),
    H.RECHARGED: (None, "Flag {amount} recharges the energy spaces of its plate."),
}


_CARDS = list(TITLES.values())
_OPTIONS: dict[int, tuple[str, Sequence[str]]] = {
    box.BOINK: ("to step {}", FACINGS),
    box.ZOOP: ("to face {}", FACINGS),
    box.CRAB_LEGS: ("to sidestep {}", FACINGS),
    box.SIDE_ARMS: ("to push {}", FACINGS),
    box.REFRESH: ("to play {}", _CARDS),
    box.DEFRAG_GIZMO: ("to remove {}", _CARDS),
    box.CACHE_MEMORY: ("to put {} on the deck", _CARDS),
    box.MODULAR_CHASSIS: ("to take {}", _TITLES),
}
_UNSEEN = (box.DEFRAG_GIZMO, box.CACHE_MEMORY)
"""Their option is a card from the hand."""


def using(upgrade: int, option: int) -> str:
    """Put a use of an upgrade into words: "Boink to step north"."""
    how, names = _OPTIONS.get(upgrade, ("", [""]))
    return f"{_TITLES[upgrade]} {how.format(names[option])}".strip()


def cube_marks(squares: Iterable[Square]) -> list[dict[str, Any]]:
    cube = {"kind": "energy cube", "shape": "diamond", "colour": "orange"}
    return [{**cube, "at": list(at)} for at in sorted(squares)]


class Narrator(story.Narrator):
    sentences = SENTENCES | _OWN

    def __init__(self, rules: Rules, seats: Sequence[Seat], names: Sequence[str]) -> None:
        super().__init__(rules.board, names)
        levels = [rules.levels[seat.handicap] for seat in seats]
        self._has_points = ["damage_points" in level.effects for level in levels]
        held = map(upgrades_of, seats, levels)
        self._held = [[UPGRADES[name][0] for name in names] for names in held]
        self.spaces = [at for at, token in rules.board.squares() if token == ENERGY]
        self._cubes = set(self.spaces)

    def counters(self, seat: int, robot: Any) -> dict[str, int]:
        points = {"damage_points": int(robot["points"])} if self._has_points[seat] else {}
        return {**super().counters(seat, robot), "energy": int(robot["energy"]), **points}

    def word(self, name: str, event: Any) -> str:
        if name == "use" and self._in_play and event["detail"] in _UNSEEN:
            return _TITLES[int(event["detail"])]
        if name == "use":
            return using(int(event["detail"]), int(event["amount"]))
        if name == "routine":
            return f", as one more {_CARDS[event['amount']]}" if event["amount"] < ACTIONS else ""
        return _TITLES[event["detail"]] if name == "upgrade" else super().word(name, event)

    def track(self, event: Any) -> None:
        super().track(event)
        match event["kind"]:
            case H.BUYS:
                self._held[event["who"]].append(_TITLES[event["detail"]])
            case H.USES | H.APPLIES | H.INSTALLS if event["detail"] >= box.FIRST_TEMPORARY:
                self._held[event["who"]].remove(_TITLES[event["detail"]])
            case H.TRADES:
                self._held[event["who"]].remove(_TITLES[event["amount"]])
                self._held[event["detail"]].append(_TITLES[event["amount"]])
            case H.CUBE:
                self._cubes.discard(square_of(self.board, int(event["detail"])))
            case H.RECHARGED:
                plate = event["detail"]
                self._cubes |= {at for at in self.spaces if plate_of(self.board, at) == plate}

    def marks(self) -> list[dict[str, Any]]:
        return [*cube_marks(self._cubes), *super().marks()]

    def status(self) -> list[str]:
        held = zip(self.names, self._held, strict=True)
        return [f"{name} has {', '.join(titles)}" for name, titles in held if titles]
