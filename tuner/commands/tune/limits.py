"""A sample of designs shows which of a game's usual limits a search can be held to."""

from random import Random

import numpy as np

from tuner.commands.tune.evaluator import Evaluator
from tuner.commands.tune.goal import room
from tuner.commands.tune.standings import Candidate, mean_figures
from tuner.core.evaluate import evaluate
from tuner.core.expressions import Expression

DESIGNS, MOST_GAMES = 40, 600
SHARE_OF_THE_BUDGET = 8


def beyond_reach(evaluator: Evaluator, rng: Random) -> list[Expression]:
    """Find the usual limits that none of a sample of the allowed designs keeps.

    No number of hit points makes a sprinter last four turns. Held to such a limit, a search would
    only chase it, and forget the designer's goal. Where there are few designs, only those count
    that meet the designer's own targets and conditions, which matter more than the game's.
    """
    space, tuning = evaluator.space, evaluator.goal.tuning
    everything = space.all(DESIGNS)
    designs = everything or [space.start, *(space.random(rng) for _ in range(DESIGNS - 1))]
    games = min(evaluator.budget // (SHARE_OF_THE_BUDGET * len(designs)), MOST_GAMES)
    sample = list(map(Candidate, designs))
    evaluator.play(sample, evaluator.fresh(max(games, 1)))
    if not (played := [each for each in sample if each.sums is not None]):
        return []
    means, own = mean_figures(played, evaluator.goal, evaluator.base), tuning.without(tuning.limits)
    counts = np.broadcast_to(room([*own.requirements, *own.every], means) >= 0, len(played))
    for target in tuning.targets:
        value = evaluate(target.formula, means)
        counts = counts & (target.low <= value) & (value <= target.high)
    if not (everything and counts.any()):
        counts = np.ones(len(played), bool)
    # A figure that no game gave is no reason to drop a limit.
    return [limit for limit in tuning.limits if (room([limit], means) < 0)[counts].all()]
