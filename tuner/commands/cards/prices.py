"""The cost at which a card stops being a must, or starts being taken."""

from collections.abc import Callable, Sequence

from tuner.commands.cards.choices import Choices
from tuner.commands.cards.moves import Cost
from tuner.commands.cards.result import MUST, SELDOM, Card, Price, is_a_must, is_seldom_taken
from tuner.core.errors import InputError
from tuner.core.stats import Estimate
from tuner.scenario.scenario import Scenario

MOST_MUSTS, RISES, CUTS = 2, 3, 2
Priced = Sequence[tuple[Card, Cost]]


def _step(cost: float) -> float:
    """About a fifth of it, and whole if the cost is."""
    return max(round(cost / 5), 1) if cost == int(cost) else round(cost / 5, 2)


def _with_costs(table: Scenario, costs: Sequence[Cost]) -> Scenario | None:
    """None if the game does not allow them."""
    try:
        return table.with_values(costs).checked()
    except InputError:
        return None


def raise_musts(
    table: Scenario, cards: Priced, seats: int, worth_at: Callable[[Scenario, Card], Estimate]
) -> None:
    """One at a time, a step at a time."""
    for card, cost in [each for each in cards if is_a_must(each[0].worth, seats)][:MOST_MUSTS]:
        for value in (cost.value + n * _step(cost.value) for n in range(1, RISES + 1)):
            if not (dearer := _with_costs(table, [Cost(cost.path, value)])):
                break
            worth = worth_at(dearer, card)
            settles = (worth.mean or 0) < MUST / seats
            card.prices.append(Price(cost=value, figure=worth, settles=settles))
            if settles:
                break


def lower_unwanted(
    table: Scenario, cards: Priced, choices_at: Callable[[Scenario], Choices]
) -> None:
    """All together, since a learner must practise to notice a bargain."""
    waiting = [(card, cost) for card, cost in cards if is_seldom_taken(card.takers) and cost.value]
    for cut in range(1, CUTS + 1):
        costs = [Cost(c.path, max(c.value - cut * _step(c.value), 0)) for _, c in waiting]
        if not waiting or not (cheaper := _with_costs(table, costs)):
            return
        choices = choices_at(cheaper)
        for (card, _), cost in zip(waiting, costs, strict=True):
            if card.move in choices.sums:
                takers = choices.takers(card.move)
                settles = (takers.low or 0) > SELDOM
                card.prices.append(Price(cost=cost.value, figure=takers, settles=settles))
        waiting = [
            (card, cost)
            for card, cost in waiting
            if card.prices and card.prices[-1].cost and not card.prices[-1].settles
        ]
