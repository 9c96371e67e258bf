"""Rotating seats: one entrant plays from every side in turn, on the same luck."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from tuner.core import contest
from tuner.core.contest import Sides
from tuner.core.game import Played
from tuner.core.metrics import Metric
from tuner.scenario.experiment import Batch, Experiment, experiment
from tuner.scenario.point import Point

ITS_WINS, ITS_SHARE = "its wins", "its share"
"""The entrant's sole wins, and its share with draws split. No user's metric can have a space."""

Seating = tuple[bool, ...]
"""For each seat, whether the entrant has it."""


@dataclass(frozen=True)
class Rotation:
    """Observes what the entrant wins, on average over the seatings."""

    sides: Sides
    seatings: tuple[Seating, ...]

    def __call__(self, batch: Batch) -> Played:
        wins, shares = [], []
        for table, each, ours in zip(
            batch.experiment.parts, batch.played, self.seatings, strict=True
        ):
            seats = [side[0] for side in self.sides if ours[side[0]]]
            wins.append(np.sum([each.columns[f"win_{seat + 1}"] for seat in seats], axis=0))
            shares.append(contest.shares(each.columns, table.match.outcomes)[seats].sum(axis=0))
        return Played({ITS_WINS: np.mean(wins, axis=0), ITS_SHARE: np.mean(shares, axis=0)}, {})


def rotate(
    seated: Callable[[Seating], Point], sides: Sides, both_ways: bool = False
) -> Experiment[Rotation]:
    """Seat an entrant alone on each side in turn, among rivals who are all alike.

    `seated` makes the point for one seating. With `both_ways`, a rival is also alone among copies
    of the entrant, so that a half is an even share however many play.
    """
    seats = range(sum(map(len, sides)))
    seatings = [tuple(seat in side for seat in seats) for side in sides]
    if both_ways:
        seatings = list(dict.fromkeys([*seatings, *swapped(seatings)]))
    metrics = (Metric(name, "", "", "share") for name in (ITS_WINS, ITS_SHARE))
    return experiment([*map(seated, seatings)], Rotation(sides, tuple(seatings)), metrics)


def swapped(seatings: Sequence[Seating]) -> tuple[Seating, ...]:
    return tuple(tuple(not ours for ours in seating) for seating in seatings)
