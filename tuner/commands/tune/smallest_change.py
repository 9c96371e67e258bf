"""The smallest change to the designer's own design that gets much of the winner's gain.

It is a beam search, with a cap on the number of changes in each round. It tries one and two changes
first. A good design may lie beyond a valley, though, so it then works back from the winner.
"""

from random import Random

from tuner.commands.tune.judge import Judge
from tuner.commands.tune.space import Design, Space
from tuner.commands.tune.standings import Candidate
from tuner.commands.tune.tidying import with_kept_steps_firing

SHARE_OF_THE_GAIN = 0.5
ROUNDS = 12
FIELDS = (200, 36, 8)
"""How many designs play each heat of a round. The heats share the round's games equally."""
BEAM = 4
LEAST_BUDGET = 10 * FIELDS[0] * len(FIELDS) * (ROUNDS + 1)
"""With less, a first heat would have under ten games for each design."""


def smallest_change(judge: Judge, winner: Design, budget: int, rng: Random) -> Design | None:
    """The design with the fewest changes found that keeps the conditions and gets half the gain.

    It is None if none has fewer than the winner.
    """
    space, sign = judge.space, judge.goal.tuning.sign
    heat = min(budget, judge.left) // (len(FIELDS) * (ROUNDS + 1))
    ends = [Candidate(space.own), Candidate(winner)]
    judge.play(ends, judge.fresh(heat))
    before, after = (sign * judge.rank([each])[0].headline for each in ends)
    wanted = before + SHARE_OF_THE_GAIN * (after - before)
    found, beam = winner, [space.start]
    for number in range(1, ROUNDS + 1):
        fewest = space.changes(found)
        most = number if number <= 2 else min(fewest - 1, fewest * 3 // 4 + 1)
        if not 0 < most < fewest:
            break
        beam += [winner] if number == 3 else []
        running = _round(judge, _proposals(space, beam, most, rng), heat)
        beam = [each.design for each in running[:BEAM]] or beam
        enough = [
            each.candidate.design
            for each in judge.rank(running)
            if not each.shortfall and sign * each.headline - each.error >= wanted
        ]
        found = min(enough, key=space.changes, default=found)
        if enough and number <= 2:
            break
    return None if found is winner else found


def _round(judge: Judge, designs: list[Design], heat: int) -> list[Candidate]:
    """Those that reach the last heat, best first."""
    running = list(map(Candidate, designs))
    for size in FIELDS:
        running = running[:size]
        judge.play(running, judge.fresh(heat // size))
        running = [each.candidate for each in judge.rank(running, exploring=True)]
    return with_kept_steps_firing(judge, running)


def _proposals(space: Space, beam: list[Design], most: int, rng: Random) -> list[Design]:
    """The beam's neighbours, each with changes taken back until it has no more than `most`."""
    found = {repr(design): design for design in beam if space.changes(design) <= most}
    for _ in range(3 * FIELDS[0]):
        design = rng.choice(beam)
        if space.changes(design) <= most or rng.random() < 0.5:
            design = space.nudged(design, rng)
        for _ in range(2 * space.changes(design)):
            if space.changes(design) <= most or design == space.start:
                found[repr(design)] = design
                break
            design = space.one_change_back(design, rng)
        if len(found) == FIELDS[0]:
            break
    return list(found.values())
