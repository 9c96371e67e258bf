"""Cards, slots and moves, as they are said at the table."""

from collections import Counter
from typing import Any

from tuner.games.shared_bots import cards, state
from tuner.games.shared_bots.moments import Slot
from tuner.games.shared_bots.moves import Play
from tuner.games.shared_bots.script_syntax import LETTERS
from tuner.games.shared_bots.settings import Rules


def card_name(card: int) -> str:
    return "a firewall" if card == cards.MARKER else cards.title(cards.NAMES[card])


def card_list(held: Counter[int]) -> str:
    counted = (card_name(card) + f" ×{count}" * (count > 1) for card, count in sorted(held.items()))
    return ", ".join(counted) or "no cards"


def instruction_name(slot: Slot) -> str:
    if slot.card == cards.EMPTY:
        return "empty"
    if slot.action < cards.PICKUP:
        return f"{cards.DIRECTIONS[slot.action].title()} {slot.squares}"
    return card_name(slot.action)


def slot_name(play: Play) -> str:
    return f"{LETTERS[play.robot]}{play.slot + 1}"


def aimed(rules: Rules, play: Play) -> str:
    card = card_name(play.card)
    if play.card == cards.FLUSH:
        one = rules.flush.scope == "robot"
        return f"{card} on {f'robot {LETTERS[play.robot]}' if one else 'every robot'}"
    if play.card == cards.DUAL_CORE or play.card in cards.SPECIALS["firewall"]:
        return card
    return f"{card} {'in' if play.card <= cards.NOOP else 'on'} {slot_name(play)}"


def say(rules: Rules, table: Any, play: Play) -> str:
    if play.card == cards.DISCARD:
        return f"discard {card_name(play.detail)}"
    if play.card == cards.PASS:
        if table.phase == state.DISCARDING:
            return "keep my hand"
        if table.turn.markers:
            return "place no more firewalls"
        return "end my turn" if table.turn.begun else "pass"
    if play.card == cards.OFF_BY_ONE:
        return f"play {aimed(rules, play)}, one {'shorter' if play.detail else 'longer'}"
    return f"{'place' if play.card == cards.MARKER else 'play'} {aimed(rules, play)}"
