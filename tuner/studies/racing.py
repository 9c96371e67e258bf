"""A race finds the best of some entrants, and spends its games on those still in doubt."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple, TypeVar

T = TypeVar("T", bound=Hashable)


class Heat(NamedTuple):
    """A heat has room for the best `most` entrants, and takes a share of the games by `weight`."""

    most: int
    weight: float = 1


def race(
    entrants: Sequence[T],
    heats: Sequence[Heat],
    budget: int,
    play: Callable[[list[T], int], list[T]],
    in_doubt: Callable[[list[T]], list[T]] = list,
) -> list[T]:
    """Play the entrants in heats, each with a smaller field, until the last or until one is left.

    `play` gives each of a field the same number of games, on the same luck, and returns them best
    first. It leaves out any that cannot play. `in_doubt` picks from that list those that may go on,
    and the games that this saves pass to the later heats.

    Returns all that played: those that lasted longest first, and then by their last heat's order.
    """
    running, ranked, dropped = list(entrants), list[T](), list[T]()
    for number, heat in enumerate(heats):
        running = running[: heat.most]
        if len(running) < (2 if number else 1):
            break
        going_on = set(running)
        dropped = [each for each in ranked if each not in going_on] + dropped
        share = budget * heat.weight / sum(later.weight for later in heats[number:])
        games = max(int(share) // len(running), 1)
        budget -= games * len(running)
        ranked = play(running, games)
        running = in_doubt(ranked)
    return ranked + dropped
