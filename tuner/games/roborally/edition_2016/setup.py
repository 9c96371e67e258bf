"""Checking the 2016 edition's seats, and packing its house rules."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from tuner.core.errors import KeyPath, Mistake, listed
from tuner.games.roborally import cards
from tuner.games.roborally.boards.settings import ENERGY, REGISTERS
from tuner.games.roborally.cards import WORDS
from tuner.games.roborally.decisions import LAY
from tuner.games.roborally.edition_2016 import components
from tuner.games.roborally.edition_2016.components import DAMAGE_CARDS, DECK, HAND, SLOTS, UPGRADES
from tuner.games.roborally.edition_2016.settings import EFFECTS, Handicap, Rules, Seat, barred_by
from tuner.games.roborally.setup import Machinery, cell_of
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
    """List a seat's deck from the bottom up. A stacked card that the usual 20 lack is an extra
    one."""
    stacked = [WORDS.index(word) for word in reversed(seat.deck)]
    return [*(Counter(DECK) - Counter(stacked)).elements(), *stacked]


def _is_permanent(upgrade: str) -> bool:
    return _NAMES.index(upgrade) < components.FIRST_TEMPORARY


def upgrades_of(seat: Seat, handicap: Handicap) -> list[str]:
    """List a seat's upgrades at the start. A level gives no second copy of a permanent one."""
    held = list(seat.upgrades)
    for name in handicap.upgrades:
        held += [] if name in held and _is_permanent(name) else [name]
    return held


def routine_cards(rules: Rules, seats: Sequence[Seat]) -> list[int]:
    """List a card for each routine that is for sale, or held from the start."""
    levels = rules.levels
    held = (name for seat in seats for name in upgrades_of(seat, levels[seat.handicap]))
    routines = dict(zip(_NAMES[components.FIRST_ROUTINE :], components.ROUTINE_CARDS, strict=True))
    names = [*rules.for_sale * components.COPIES, *held]
    return [int(routines[name]) for name in names if name in routines]


def _too_many(upgrades: Sequence[str], path: KeyPath) -> Iterator[Mistake]:
    kept = list(filter(_is_permanent, upgrades))
    if max(len(kept), len(upgrades) - len(kept)) > SLOTS:
        message = f"a robot holds at most {SLOTS} permanent and {SLOTS} temporary upgrades."
        yield Mistake(message, path)
    elif len(set(kept)) < len(kept):
        yield Mistake("a permanent upgrade is here twice.", path)


def mistakes(rules: Rules, seats: Sequence[Seat]) -> Iterator[Mistake]:
    supply, levels = Counter(DAMAGE_CARDS), rules.levels
    for level, handicap in levels.items():
        yield from _too_many(handicap.upgrades, ("rules", "handicaps", str(level)))
    for index, seat in enumerate(seats):
        if seat.handicap not in levels:
            has = listed(map(str, levels), "and") if levels else "none"
            message = f"there is no level {seat.handicap}. `rules.handicaps` has {has}."
            yield Mistake(message, ("players", index, "handicap"))
        handicap = levels.get(seat.handicap, Handicap())
        if seat.upgrades:
            yield from _too_many(upgrades_of(seat, handicap), ("players", index, "upgrades"))
        stacked = [WORDS.index(word) for word in seat.deck]
        for key, taken in (("deck", stacked), ("handicap", [cards.SPAM] * handicap.spam)):
            supply.subtract(taken)
            for card in (card for card in DAMAGE_CARDS if supply[card] < 0):
                message = f"the game has only {DAMAGE_CARDS[card]} `{WORDS[card]}` cards in all."
                yield Mistake(message, ("players", index, key))
                supply[card] = 0


def warnings(rules: Rules, seats: Sequence[Seat]) -> Iterator[Mistake]:
    for level, handicap in rules.levels.items():
        runs_short = "damage_points" in handicap.effects or HAND + handicap.hand < REGISTERS
        if "spam_first" in handicap.effects and not runs_short:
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
    spaces = [cell_of(rules.board, at) for at, token in rules.board.squares() if token == ENERGY]
    packed["space_count"], packed["spaces"][: len(spaces)] = len(spaces), spaces
    supply, levels = Counter(DAMAGE_CARDS), rules.levels
    for entrant, seat in zip(packed["entrants"], seats, strict=False):
        handicap = levels[seat.handicap]
        for effect in EFFECTS:
            entrant[effect] = effect in handicap.effects
        entrant["hand"], entrant["point_cost"] = HAND + handicap.hand, POINT_COST
        entrant["energy"] = max(seat.energy + handicap.energy, 0)
        entrant["spam_cost"] = KEPT_SPAM_COST if entrant["keep_cards"] else SPAM_COST
        prices = KEEPER_PRICES if entrant["keep_cards"] else PRICES
        entrant["card_prices"] = [prices.get(action, 0) for action in range(cards.ACTIONS)]
        held = upgrades_of(seat, handicap)
        entrant["upgrades"] = [held.count(name) for name in UPGRADES]
        barred = {name for pattern in seat.barred for name in barred_by(pattern)}
        entrant["barred"] = components.group(*map(_NAMES.index, barred))
        entrant["held"] = components.group(*map(_NAMES.index, set(held)))
        deck = [cards.SPAM] * handicap.spam + deck_of(seat)
        _pile(entrant["deck"], deck, len(seat.deck))
        supply -= Counter(deck)
    _pile(packed["supply"], list(supply.elements()))
    _pile(packed["routines"], routine_cards(rules, seats))
    _pile(packed["for_sale"], sorted(map(_NAMES.index, rules.for_sale)) * components.COPIES)
