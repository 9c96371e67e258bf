"""A beam search finds the best design that is only a few changes from the designer's own."""

from functools import partial
from random import Random

from tuner.commands.tune.evaluator import Evaluator
from tuner.commands.tune.space import Design, Space
from tuner.commands.tune.standings import Candidate
from tuner.commands.tune.tidying import with_kept_steps_firing
from tuner.studies.racing import Heat, race

MOST_CHANGES = (1, 2, 2, 3, 3, 4, 4, 4)
"""Each round allows this many changes."""
ENOUGH, WORTH_OFFERING = 0.5, 0.1
"""The search stops at this share of the winner's gain, and offers nothing under this one."""
FIELDS = (200, 36, 8)
"""This many designs play each heat of a round. The heats share the round's games equally."""
BEAM, BORROWING = 6, 0.5
LEAST_BUDGET = 10 * FIELDS[0] * len(FIELDS) * (len(MOST_CHANGES) + 1)
"""With less, a first heat would have under ten games for each design."""


def smallest_change(
    evaluator: Evaluator, winner: Design, budget: int, rng: Random
) -> Design | None:
    """Find the fewest changes that get half the winner's gain, or else the best few changes.

    Returns None if no few changes both help and keep the conditions.
    """
    space, sign = evaluator.space, evaluator.goal.tuning.sign
    share = min(budget, evaluator.left) // (len(MOST_CHANGES) + 1)
    ends = [Candidate(space.own), Candidate(winner)]
    evaluator.play(ends, evaluator.fresh(share // len(FIELDS)))
    before, after = (sign * evaluator.rank([each])[0].headline for each in ends)
    found, most_gain, beam = None, WORTH_OFFERING * (after - before), [space.start]
    for most in MOST_CHANGES:
        ranked = _round(evaluator, _proposals(space, beam, winner, most, rng), share)
        beam = [each.design for each in ranked[:BEAM]] or beam
        for each in evaluator.rank(ranked):
            gain = sign * each.headline - each.error - before
            if not each.shortfall and gain > most_gain:
                # Any further change must then clearly add to it.
                found, most_gain = each.candidate.design, gain + each.error
        if most_gain >= ENOUGH * (after - before):
            break
    return found


def _round(evaluator: Evaluator, designs: list[Design], budget: int) -> list[Candidate]:
    """Race the designs, and return those that reach the last heat, best first."""
    play = partial(evaluator.heat, exploring=True)
    ranked = race([*map(Candidate, designs)], [*map(Heat, FIELDS)], budget, play)
    return with_kept_steps_firing(evaluator, ranked[: FIELDS[-1]])


def _proposals(
    space: Space, beam: list[Design], winner: Design, most: int, rng: Random
) -> list[Design]:
    """Draw neighbours of the beam that have at most `most` changes.

    Some borrow several parts of the winner at once, since its steps may only work together.
    """
    found = {repr(design): design for design in beam if space.changes(design) <= most}
    for _ in range(5 * FIELDS[0]):
        design = rng.choice(beam)
        if rng.random() < BORROWING:
            for _ in range(rng.randint(1, most)):
                design = space.one_change_toward(design, winner, rng)
        else:
            design = space.nudged(design, rng)
        for _ in range(most):
            if space.changes(design) <= most:
                break
            design = space.one_change_toward(design, space.start, rng)
        if space.changes(design) <= most:
            found[repr(design)] = design
        if len(found) == FIELDS[0]:
            break
    return list(found.values())
