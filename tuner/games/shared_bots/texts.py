"""What is printed on each card, and on the card of rules."""

from tuner.core.choices import count
from tuner.games.shared_bots import cards
from tuner.games.shared_bots.settings import Rules

ARROWS = "↑→↓←"
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_SIGNS = {cards.PICKUP: "⊕", cards.DROP: "⊖", cards.NOOP: "–"}
_TEXTS = {
    cards.PICKUP: "Takes an item from its square.",
    cards.DROP: "Puts an item down.",
    cards.OFF_BY_ONE: "Makes a move one square longer or shorter.",
    cards.GLITCH: "Turns a laid card into a NoOp.",
    cards.BUG: "Turns a laid card into its opposite.",
    cards.ABORT: "The program ends after this slot.",
    cards.SHIFT: "Opens a slot, by moving its card along.",
    cards.DUAL_CORE: "Play two more cards this turn.",
    cards.INSERT: "Opens a full slot. Then play a card at once.",
}


def sign(card: int) -> str:
    return ARROWS[card // cards.LONGEST_MOVE] if card < cards.MOVES else _SIGNS.get(card, "")


def text(card: int, rules: Rules) -> str:
    if card in cards.SPECIALS["firewall"]:
        return f"Marks {count(card - cards.FIREWALL1 + 1, 'slot')} that only you can play into."
    if card == cards.FLUSH:
        whose = "one robot's cards" if rules.flush.scope == "robot" else "every robot's cards"
        return f"{'Discards' if rules.flush.slots == 'reopen' else 'Makes NoOps of'} {whose}."
    if card > cards.INSERT:
        return f"Opens slot {card - cards.INSERT}. Then play a card at once."
    return _TEXTS.get(card, "")


def rules(rules: Rules) -> dict[str, list[str]]:
    stages = " Slot 1 of every robot is filled before any slot 2, and so on."
    stepwise = (
        "Each robot runs its slot 1, in the order of their letters, then its slot 2, and so on."
    )
    in_turn = "Each robot runs its whole program, in the order of their letters."
    return {
        "The idea": [
            "Nobody owns a robot. Anybody may lay a card in any robot's program.",
            "An item that is dropped in a zone scores 1 for that zone's player, whoever laid the "
            f"card. The game ends after {count(rules.rounds, 'round')}, or when no item is left.",
        ],
        "Each round": [
            "First, anybody may discard. Whoever then holds the fewest cards plays first.",
            "In turn, draw a card and play one, until every slot is full."
            + (stages if rules.fill == "by_stage" else ""),
            stepwise if rules.execution == "stepwise" else in_turn,
        ],
        "The robots": [
            "A robot that runs into a barrier, a robot or the edge does no more in that round.",
            "To take an item, a robot must stop on its square and run a Pickup. It keeps the item, "
            "from round to round, until it runs a Drop.",
            "A line on the board shows where the cards laid so far would take each robot.",
        ],
    }
