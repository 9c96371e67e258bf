"""What each card is worth, in sentences and a table."""

from collections.abc import Iterable, Iterator

from tuner.commands.cards.result import MUST, Card, Cards, is_seldom_taken, may_be_a_must
from tuner.core.errors import listed
from tuner.core.stats import negated
from tuner.reporting import words
from tuner.reporting.report import Report
from tuner.reporting.tabulate import Answer, Cell, Grid, cell, change_cell
from tuner.reporting.words import SHARE

FIRST_LISTED = 8


def answer(result: Cards) -> Answer:
    point = result.points[0]
    barred = next(
        (p for p, card in zip(result.points, result.cards, strict=False) if not card.dealt), None
    )
    played = words.count((barred or point).games, "game") + (" without each move" if barred else "")
    played += f", {words.against(result, point.skills, point.styles)}".rstrip(", ")
    tables = [_table(result, result.cards, "Each move" if barred else "Each card")]
    tables += [_table(result, result.staples, "Staples")] if result.staples else []
    return Answer(played, list(_sentences(result)), tables, in_terminal=2)


def verdict(result: Cards, card: Card) -> str:
    if result.is_a_must(card):
        return (
            "needed to win"
            if card.needed
            else "a staple"
            if card in result.staples
            else "too strong"
        )
    if may_be_a_must(card.worth, result.seats) and not (card.dealt or card.needed):
        return "may be too strong"
    if card.dealt:
        return (
            "weak" if (card.worth.high or 0) < 0 else "strong" if (card.worth.low or 0) > 0 else ""
        )
    if is_seldom_taken(card.takers):
        return "seldom taken" if card.taken.mean else "never taken"
    if (card.worth.high or 0) < 0:
        return "a trap"
    if (card.worth.low or 0) > 0:
        return "useful"
    return "unclear" if (card.worth.high or 0) > MUST / result.seats else ""


def _names(moves: Iterable[str], last: str = "and") -> str:
    names = [f"“{words.value(move)}”" for move in moves]
    rest = len(names) - FIRST_LISTED
    return listed(names if rest < 2 else [*names[:FIRST_LISTED], f"{rest} more"], last)


def _points(card: Card) -> str:
    size = words.number(card.worth.mean, SHARE, card.worth.margin)
    return f"{size} points of the wins (likely {words.span(card.worth, SHARE).rstrip('%')})"


def _sentences(result: Cards) -> Iterator[str]:
    dealt = [card for card in result.cards if card.dealt]
    barred = [card for card in result.cards if not (card.dealt or card.needed)]
    parts = [_of_barred(result, barred)] if barred else []
    parts.insert(0 if result.cards[0].dealt else 1, _of_dealt(result, dealt))
    for part in parts:
        yield from part
    if needed := [card.move for card in (*result.cards, *result.staples) if card.needed]:
        they = "it is" if len(needed) == 1 else "they are"
        yield (
            f"Without {_names(needed, 'or')}, a player never wins, even against random play. So "
            f"{they} how the game is won, and not too strong."
        )
    if result.left_out:
        yield f"Not tried: {_names(result.left_out)}."


def _of_dealt(result: Cards, cards: list[Card]) -> Iterator[str]:
    if not cards:
        return
    best, worst, name = cards[0], cards[-1], _names([cards[0].move])
    adds = f"a player who is dealt {name} in place of another card gains {_points(best)}."
    if musts := [card.move for card in cards if result.is_a_must(card)]:
        yield f"{_names(musts)} {'is' if len(musts) == 1 else 'are'} too strong: {adds}"
    elif (best.worth.low or 0) > 0:
        yield f"No dealt card is clearly too strong. At the top, {adds}"
    else:
        yield "No card is clearly better to be dealt than the others."
    if (worst.worth.high or 0) < 0:
        loss = worst.model_copy(update={"worth": negated(worst.worth)})
        yield f"The worst to be dealt is {_names([worst.move])}, which costs {_points(loss)}."


def _of_barred(result: Cards, cards: list[Card]) -> Iterator[str]:
    found: dict[str, list[Card]] = {}
    for card in cards:
        found.setdefault(verdict(result, card), []).append(card)
    first, musts = cards[0], found.get("too strong", [])
    unsure, even = found.get("may be too strong", []), f"{1 / result.seats:.0%}"
    if musts:
        verb = "is" if len(musts) == 1 else "are"
        which = "it" if len(musts) == 1 else _names([musts[0].move])
        yield (
            f"{_names(card.move for card in musts)} {verb} too strong: of an even share of {even}, "
            f"a player who may not take {which} loses {_points(musts[0])}."
        )
        if unsure:
            also = _names(card.move for card in unsure)
            yield f"{also} may be too strong as well. {_loses(unsure[0])}"
    elif unsure:
        yield (
            f"Nothing is clearly too strong, but {_names(card.move for card in unsure)} may be. "
            + _loses(unsure[0])
        )
    elif (first.worth.low or 0) > 0:
        yield (
            f"Nothing is clearly too strong. The most missed is {_names([first.move])}: of an "
            f"even share of {even}, a player who may not take it loses {_points(first)}."
        )
    else:
        most = max((card.worth for card in cards), key=lambda worth: worth.high or 0)
        yield (
            f"Nothing is clearly too strong. {'Staples aside, a' if result.staples else 'A'} "
            "player who may not take any one move likely "
            f"loses under {words.number(most.high, SHARE, most.margin)} points of the wins."
        )
    if (unclear := found.get("unclear")) and (first.worth.low or 0) > 0:
        most = max((card.worth for card in unclear), key=lambda worth: worth.high or 0)
        yield (
            f"The games do not settle the worth of {_names(card.move for card in unclear)}, which "
            f"could be as much as {words.number(most.high, SHARE, most.margin)} points."
        )
    yield from (_dearer(card) for card in musts if card.prices)
    if rushed := [card.move for card in musts if result.learns and not card.practice]:
        yield (
            f"The player had no practice without {_names(rushed)}, which overstates the loss. "
            "Raise `--budget`."
        )
    if staples := [card.move for card in result.staples if not card.needed]:
        they, look = ("it is", "it looks") if len(staples) == 1 else ("they are", "they look")
        yield (
            f"A player can hardly do without {_names(staples)}. Since {they} never played, {look} "
            f"like the game's basic money or points. If not, {they} too strong."
        )
    for kind in ("never taken", "seldom taken"):
        if unwanted := found.get(kind):
            yield f"{words.upper(kind)}: {_names(card.move for card in unwanted)}."
    yield from _cheaper([card for card in result.cards if card.prices and card not in musts])
    if traps := found.get("a trap"):
        yield (
            f"A player does better without {_names(card.move for card in traps)}, so the bots "
            f"take {'it' if len(traps) == 1 else 'them'} too readily."
        )


def _loses(card: Card) -> str:
    return f"A player who may not take {_names([card.move])} loses {_points(card)}."


def _dearer(card: Card) -> str:
    last, name = card.prices[-1], _names([card.move])
    cost, worth = f"{last.cost:g}", words.number(last.figure.mean, SHARE, last.figure.margin)
    if not last.settles:
        return f"Even at a cost of {cost}, {name} is worth {worth} points, so change what it does."
    return f"At a cost of {cost} in place of {card.cost:g}, {name} is no longer a must."


def _cheaper(cards: list[Card]) -> Iterator[str]:
    taken = [
        f"{_names([card.move])} at {last.cost:g} in place of {card.cost:g} "
        f"(by {words.figure(last.figure, SHARE)} of players)"
        for card in cards
        if (last := card.prices[-1]).settles
    ]
    if taken:
        which = "this starts" if len(taken) == 1 else "these start"
        yield f"Made cheaper, {which} being taken: {listed(taken, 'and')}."
    if still := [
        f"{_names([c.move])} at {c.prices[-1].cost:g}" for c in cards if not c.prices[-1].settles
    ]:
        yield f"A lower cost is not enough for {listed(still, 'or')}."


def _table(result: Cards, cards: list[Card], title: str) -> Grid:
    priced = any(card.cost is not None for card in cards)
    rows = [
        [
            Cell(words.value(card.move)),
            *[Cell(words.MISSING if card.cost is None else f"{card.cost:g}")] * priced,
            cell(card.taken, SHARE),
            change_cell(card.worth, SHARE),
            Cell(verdict(result, card)),
        ]
        for card in cards
    ]
    headings = [
        "Card" if all(card.dealt for card in cards) else "Move",
        *["Cost"] * priced,
        "Taken when offered",
        "Worth",
        "Verdict",
    ]
    return Grid(headings, 1, rows, title=title)


REPORT = Report(answer)
