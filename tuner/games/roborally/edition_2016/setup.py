"""Checking the 2016 edition's seats, and packing its house rules."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from tuner.core.errors import Mistake, listed
from tuner.games.roborally import cards
from tuner.games.roborally.cards import WORDS
from tuner.games.roborally.decisions import LAY
from tuner.games.roborally.edition_2016 import components
from tuner.games.roborally.edition_2016.components import DAMAGE_CARDS, DECK, SLOTS, UPGRADES
from tuner.games.roborally.edition_2016.settings import EFFECTS, Rules, Seat
from tuner.games.roborally.setup import Machinery
from tuner.games.roborally.state import EXPRESS, NORMAL

MACHINERY = Machinery(
    has_archives=False,
    belt_steps=(EXPRESS, EXPRESS, NORMAL),
    belts_push=False,
    lasers_pierce=False,
    flags_each_register=True,
    card_mix=(*(DECK[action] for action in range(cards.WAIT)), DECK[cards.POWER_UP]),
)

SPAM_COST, KEPT_SPAM_COST, POINT_COST = 20, 35, 25
"""For `Entrant`. A SPAM that is kept clogs every hand, not one in two or three."""
PRICES = {cards.POWER_UP: -10}
KEEPER_PRICES = {
    **{cards.MOVE2: 20, cards.MOVE3: 30, cards.AGAIN: 15},
    **{cards.BACK: -20, cards.UTURN: -20, cards.POWER_UP: -30},
}
"""Under `keep_cards` a bot saves its long moves when it can, and uses up its awkward cards."""

_NAMES = list(UPGRADES)


def deck_of(seat: Seat) -> list[int]:
    """From the bottom up. A stacked card that the usual 20 lack is an extra one."""
    stacked = [WORDS.index(word) for word in reversed(seat.deck)]
    return [*(Counter(DECK) - Counter(stacked)).elements(), *stacked]


def mistakes(rules: Rules, seats: Sequence[Seat]) -> Iterator[Mistake]:
    supply, levels = Counter(DAMAGE_CARDS), rules.levels
    for index, seat in enumerate(seats):
        if seat.handicap not in levels:
            has = listed(map(str, levels), "and") if levels else "none"
            message = f"there is no level {seat.handicap}. `rules.handicaps` has {has}."
            yield Mistake(message, ("players", index, "handicap"))
        kept = [name for name in seat.upgrades if _NAMES.index(name) < components.FIRST_TEMPORARY]
        if max(len(kept), len(seat.upgrades) - len(kept)) > SLOTS:
            message = f"a robot holds at most {SLOTS} permanent and {SLOTS} temporary upgrades."
            yield Mistake(message, ("players", index, "upgrades"))
        elif len(set(kept)) < len(kept):
            yield Mistake("a permanent upgrade is here twice.", ("players", index, "upgrades"))
        supply.subtract(WORDS.index(word) for word in seat.deck)
        for card in (card for card in DAMAGE_CARDS if supply[card] < 0):
            message = f"the game has only {DAMAGE_CARDS[card]} `{WORDS[card]}` cards in all."
            yield Mistake(message, ("players", index, "deck"))
            supply[card] = 0


def warnings(rules: Rules, seats: Sequence[Seat]) -> Iterator[Mistake]:
    for level, effects in rules.levels.items():
        if "spam_first" in effects and "damage_points" not in effects:
            message = "`spam_first` does nothing without `damage_points`."
            yield Mistake(message, ("rules", "handicaps", str(level)))


def _pile(pile: Any, contents: Sequence[int], stacked: int = 0) -> None:
    pile["count"], pile["stacked"] = len(contents), stacked
    pile["cards"][: len(contents)] = contents


def move_of(card: str) -> int:
    return LAY | WORDS.index(card)


def fill(packed: Any, rules: Rules, seats: Sequence[Seat]) -> None:
    packed["virus_gives"], packed["recharge"] = WORDS.index(rules.virus_gives), rules.recharge
    packed["points_per_card"] = rules.damage_points == "per_card"
    supply, levels = Counter(DAMAGE_CARDS), rules.levels
    for entrant, seat in zip(packed["entrants"], seats, strict=False):
        for effect in EFFECTS:
            entrant[effect] = effect in levels[seat.handicap]
        entrant["energy"], entrant["point_cost"] = seat.energy, POINT_COST
        entrant["spam_cost"] = KEPT_SPAM_COST if entrant["keep_cards"] else SPAM_COST
        prices = KEEPER_PRICES if entrant["keep_cards"] else PRICES
        entrant["card_prices"] = [prices.get(action, 0) for action in range(cards.ACTIONS)]
        entrant["upgrades"] = [seat.upgrades.count(name) for name in UPGRADES]
        _pile(entrant["deck"], deck_of(seat), len(seat.deck))
        supply -= Counter(WORDS.index(word) for word in seat.deck)
    _pile(packed["supply"], list(supply.elements()))
    _pile(packed["for_sale"], sorted(map(_NAMES.index, rules.for_sale)) * components.COPIES)
