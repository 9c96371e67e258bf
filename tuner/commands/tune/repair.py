"""A winner that misses a condition is mended by small changes, if any will do it."""

from functools import partial
from random import Random

from tuner.commands.tune.evaluator import Evaluator
from tuner.commands.tune.space import Design
from tuner.commands.tune.standings import STRICTEST, Candidate
from tuner.commands.tune.tidying import with_kept_steps_firing
from tuner.studies.racing import Heat, race

ROUNDS, HEATS = 3, (Heat(80), Heat(20), Heat(5))
LEAST_BUDGET = 50 * HEATS[0].most * len(HEATS) * ROUNDS
"""With less, a first heat would have under fifty games for each design."""


def repaired(evaluator: Evaluator, winner: Design, budget: int, rng: Random) -> Design:
    """Race the winner against its neighbours, in rounds, with keeping the conditions first."""
    evaluator.strictness = STRICTEST
    for _ in range(ROUNDS if budget >= LEAST_BUDGET else 0):
        designs = [winner, *(evaluator.space.nudged(winner, rng) for _ in range(2 * HEATS[0].most))]
        field = [*map(Candidate, {repr(design): design for design in designs}.values())]
        ranked = race(field, HEATS, budget // ROUNDS, partial(evaluator.heat, exploring=True))
        finalists = evaluator.rank(with_kept_steps_firing(evaluator, ranked[: HEATS[-1].most]))
        winner = finalists[0].candidate.design if finalists else winner
    evaluator.strictness = 0
    return winner
