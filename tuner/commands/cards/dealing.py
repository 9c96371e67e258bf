"""What a card adds to a player's wins when it is dealt to them, in place of another from that deck.

The deal is a fair experiment already, so nothing is barred. Each game counts for a card by how many
more of it a seat got than the deck gave it to expect, times how well that seat then did.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tuner.core import contest
from tuner.core.game import Played
from tuner.core.match_features import DealsCards
from tuner.core.metrics import Metric
from tuner.core.stats import Estimate
from tuner.runner.pool import Runner
from tuner.scenario.experiment import Batch, experiment
from tuner.scenario.point import Point
from tuner.studies.estimates import per_game
from tuner.studies.measuring import measure


@dataclass(frozen=True)
class _Following:
    """Observes each deal. A card's `gain` over its `spread` is the slope of wins on getting it."""

    cards: Sequence[str]

    def __call__(self, batch: Batch) -> Played:
        point, places = batch.experiment, {card: n for n, card in enumerate(self.cards)}
        match = point.match
        assert isinstance(match, DealsCards)
        gains, spreads = np.zeros((2, len(places), len(batch.games)))
        even = 1 / len(contest.sides(match.outcomes))
        for row, game in enumerate(batch.games):
            deals, columns = match.deals(point.seed, game)
            luck = [float(each[0]) - even for each in contest.shares(columns, match.outcomes)]
            for seat, got, deck in deals:
                dealt, size = got.total(), deck.total()
                for card in deck.keys() & places.keys():
                    chance, left = deck[card] / size, (size - dealt) / max(size - 1, 1)
                    gains[places[card], row] += (got[card] - dealt * chance) * luck[seat]
                    spreads[places[card], row] += dealt * chance * (1 - chance) * left
        found = {f"gain_{n}": each for n, each in enumerate(gains)}
        return Played(found | {f"spread_{n}": each for n, each in enumerate(spreads)}, {})


def gains(point: Point, cards: Sequence[str], games: int, runner: Runner) -> dict[str, Estimate]:
    """Estimate what each card adds. One that no deal left to chance has no figure."""
    if not cards:
        return {}
    names = (f"{kind}_{n}" for kind in ("gain", "spread") for n in range(len(cards)))
    metrics = [Metric(name, "", "", "number") for name in names]
    following = experiment([point], _Following(cards), metrics, games=games)
    (tally,) = measure([[following]], runner)
    means, found = per_game(following, tally.sums[0]), {}
    for n, card in enumerate(cards):
        gain, spread = means[f"gain_{n}"], means[f"spread_{n}"].mean
        if spread and gain.mean is not None and gain.low is not None and gain.high is not None:
            found[card] = Estimate(
                gain.mean / spread, gain.low / spread, gain.high / spread, gain.n
            )
    return found
