"""Picks the best of some designs, spending the games on those that are still in doubt."""

import math
from collections.abc import Sequence

from tuner.commands.tune.judge import Judge
from tuner.commands.tune.space import Design
from tuner.commands.tune.standings import Candidate, Standing

BEHIND = 3.0
"""How many standard errors behind the leader a design is given up."""


def race(judge: Judge, designs: Sequence[Design], budget: int) -> list[Design]:
    """Best first. Each round is played on shared games, and at least halves the field."""
    running, dropped = [Candidate(design) for design in designs], list[Candidate]()
    end = judge.spent + min(budget, judge.left)
    # A short first round rules out what is plainly bad, so a clear case ends early.
    for rounds_left in range(math.ceil(math.log2(len(running))) + 2, 0, -1):
        share = (end - judge.spent) // (rounds_left * len(running))
        judge.play(running, judge.fresh(max(share if running[0].games else share // 4, 1)))
        standings = judge.rank(running)
        if not standings:
            break
        judge.note(standings[0])
        close = [each.candidate for each in standings if _in_doubt(each, standings[0])]
        running = close[: max(2, 2 ** (rounds_left - 2))]
        dropped = [s.candidate for s in standings if s.candidate not in running] + dropped
        if len(running) == 1:
            break
    return [each.design for each in (*running, *dropped) if each.sums is not None]


def _in_doubt(standing: Standing, leader: Standing) -> bool:
    # A margin shrinks with more games, so one that falls short now may yet qualify.
    if standing.shortfall or leader.shortfall:
        return True
    # With no event seen yet there is no spread to go by, so allow for a few.
    unseen = 1 / standing.candidate.games
    return leader.score - standing.score <= BEHIND * (
        math.hypot(leader.error, standing.error) + unseen
    )
