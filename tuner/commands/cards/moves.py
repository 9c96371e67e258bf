"""Which of a game's moves are its cards, and where the settings give each one's cost."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from tuner.commands.cards.choices import TAKES, Choices
from tuner.core.errors import InputError, KeyPath, suggest
from tuner.core.patterns import fits

MOST_DEALT = 60
MOST_MOVES = 40
"""With more, moves that start with the same word are tried together."""
PASSES = ("end", "pass", "skip", "done")
"""Without these, a player must make moves that it does not want, which says nothing of a card."""
GETTING = ("buy", "purchase", "hire", "recruit", "draft", "pick", "gain", "take")
"""A card that is had by one of these moves is chosen, even if it was dealt on the way."""
PAYING = (*GETTING[:4], "build", *GETTING[4:], "cast", "play")
"""Of several things to do with a card, the first of these is the one that its cost is paid for."""
COSTS = ("cost", "costs", "price", "prices")


class Cost(NamedTuple):
    path: KeyPath
    value: float


def _words(name: object) -> str:
    return " ".join(str(name).casefold().replace("_", " ").split())


def _card_in(move: str, cards: Mapping[str, Any]) -> str | None:
    """The longest name, so that "buy gold mine" is not of gold."""
    return max(
        (n for n in cards if f" {n} " in f" {_words(move.replace('*', ' '))} "),
        key=len,
        default=None,
    )


def _is_cost(key: object, value: object) -> bool:
    return type(value) in (int, float) and any(word in COSTS for word in _words(key).split())


def _listed(rules: Mapping[str, Any], path: KeyPath) -> Iterator[tuple[str, Cost | None]]:
    for key, cards in rules.items():
        for name, card in cards.items() if isinstance(cards, Mapping) else ():
            yield _words(name), Cost((*path, key, name), card) if _is_cost(key, card) else None
            for column, cell in card.items() if isinstance(card, Mapping) else ():
                if _is_cost(column, cell):
                    yield _words(name), Cost((*path, key, name, column), cell)


def cards_in(rules: Mapping[str, Any]) -> dict[str, Cost | None]:
    """The rows of any table among the settings, and the keys of any mapping."""
    found: dict[str, Cost | None] = {}
    for name, cost in _listed(rules, ("rules",)):
        found[name] = found.get(name) or cost
    return found


def costs_of(moves: Collection[str], cards: Mapping[str, Cost | None]) -> dict[str, Cost]:
    """So "buy pear" has the pear's cost, and "prune pear" has none."""
    costs = {move: cost for move in moves if (cost := cards.get(_card_in(move, cards) or ""))}
    verbs = {move.partition(" ")[0] for move in costs}
    paying = next((verb for verb in PAYING if verb in verbs), None)
    return {move: cost for move, cost in costs.items() if paying in (None, move.partition(" ")[0])}


def matching(pattern: str, moves: list[str]) -> list[str]:
    """A pattern is also a move's first word, as in a seat's `barred`, or a card's name."""
    wanted = " ".join(pattern.casefold().split())
    found = [m for m in moves if any(fits(p, m) for p in (wanted, f"{wanted} *", f"* {wanted}"))]
    if not found:
        raise InputError(f"`--moves`: no move fits `{pattern}`. {suggest(wanted, moves[:20])}")
    return found


def worth_trying(
    choices: Choices, cards: Mapping[str, Any], pattern: str | None, dealt: Sequence[str]
) -> list[str]:
    """List the moves to bar, or patterns for kinds of move. A card that is `dealt` needs none."""
    moves = naming_none(sorted(choices.sums), dealt)
    if pattern:
        moves = matching(pattern, moves)
    else:
        named = [move for move in moves if _card_in(move, cards)]
        some = [move for move in moves if move.partition(" ")[0] not in PASSES]
        moves = named if named or dealt else some if len(some) > 1 else moves
        moves = [move for move in moves if not _leading_to(move, choices) & {*moves}]
        moves = list(of_each_card(moves, choices, cards).values()) if named else moves
    if len(moves) > MOST_MOVES and not pattern:
        kinds = (move.partition(" ") for move in moves)
        moves = list(dict.fromkeys(f"{kind} *" if rest else kind for kind, _, rest in kinds))
    return moves


def of_each_card(
    moves: Iterable[str], choices: Choices, cards: Mapping[str, Any]
) -> dict[str, str]:
    """Give each card the one move that gets or plays it, or a pattern if that has several forms."""
    kinds = defaultdict[str, defaultdict[str, list[str]]](lambda: defaultdict(list))
    for move in moves:
        if card := _card_in(move, cards):
            kinds[card][move.partition(" ")[0]].append(move)
    some_are_paid_for = any(own.keys() & PAYING for own in kinds.values())
    found = {}
    for card, own in kinds.items():
        taken = {verb: sum(choices.sums[move][TAKES] for move in own[verb]) for verb in own}
        if verb := next((verb for verb in PAYING if verb in own), None):
            found[card] = _pattern(own[verb], card)
        elif not some_are_paid_for:
            found[card] = _pattern(own[max(taken, key=taken.__getitem__)], card)
    return found


def _pattern(moves: list[str], card: str) -> str:
    if len(moves) == 1:
        return moves[0]
    start, named, _ = moves[0].partition(f" {card} ")
    if named and all(move.startswith(start + named) for move in moves):
        return f"{start}{named}*"
    return f"{moves[0].partition(' ')[0]} *{card.replace(' ', '*')}*"


def dealt_among(dealt: Sequence[str], moves: Collection[str]) -> list[str]:
    """List the cards that a player is dealt, and has no say in getting."""
    cards = dict.fromkeys(map(_words, dealt))
    chosen = {_card_in(move, cards) for move in moves if move.partition(" ")[0] in GETTING}
    return [card for card in dealt if _words(card) not in chosen][:MOST_DEALT]


def playing(dealt: Sequence[str], choices: Choices) -> dict[str, str]:
    """Give the move or pattern that plays each of the dealt cards that has one."""
    found = of_each_card(choices.sums, choices, dict.fromkeys(map(_words, dealt)))
    return {card: found[_words(card)] for card in dealt if _words(card) in found}


def naming_none(moves: Iterable[str], dealt: Sequence[str]) -> list[str]:
    cards = dict.fromkeys(map(_words, dealt))
    return [move for move in moves if not _card_in(move, cards)]


def _leading_to(move: str, choices: Choices) -> set[str]:
    """Only those who "buy witch" are offered "play witch", so the first stands for both."""
    card = move.partition(" ")[2]
    earlier = (other for other in choices.follows[move] if other.partition(" ")[2] == card)
    return {other for other in earlier if card and move not in choices.follows.get(other, ())}


def never_played(choices: Choices) -> set[str]:
    """Moves that gain a card with no move of its own, where others of their kind lead to one."""
    played = {other for move in choices.sums for other in _leading_to(move, choices)}
    kinds = {move.partition(" ")[0] for move in played}
    return {move for move in choices.sums.keys() - played if move.partition(" ")[0] in kinds}
