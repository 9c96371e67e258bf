"""Trades a winner for simpler designs, for as long as the score holds."""

import itertools
from functools import cache
from random import Random

from tuner.commands.tune.judge import Judge
from tuner.commands.tune.space import Design
from tuner.commands.tune.standings import Candidate, Standing

SLACK = 0.5
"""How many standard errors of the winner's score all the simplifying together may cost."""
LEAST_CHANGE_SLACK = 2.0
GLANCE = 8
"""A proposal first plays one game in this many, which rules out most of the bad ones."""
AT_ONCE = 6
FEWEST_GAMES = 200
"""In fewer, luck would let a nearer design through that misses the goal."""


def simplify(judge: Judge, winner: Design, budget: int, rng: Random) -> Design:
    space, end = judge.space, judge.spent + min(budget, judge.left)
    games = judge.fresh(min((end - judge.spent) // (2 * space.parts + 8), 50_000))
    least_change = judge.goal.tuning.least_change

    @cache
    def simpler(key: str) -> list[Design]:
        """Than the design so far, whose text is the key."""
        if not least_change:
            return [space.start, *space.simpler(design)]
        return [p for p in space.near(design, rng) if space.distance(p) < space.distance(design)]

    glance, rest = games[: len(games) // GLANCE], games[len(games) // GLANCE :]
    if (
        winner in (space.start, space.own)
        or not glance
        or (least_change and len(games) < FEWEST_GAMES)
    ):
        return winner
    # Every proposal is held to the winner itself, so that small losses cannot add up.
    anchor = Candidate(winner)
    judge.play([anchor], glance)
    (early,) = judge.rank([anchor])
    judge.play([anchor], rest)
    (full,) = judge.rank([anchor])
    design, refused = winner, set[tuple[str, ...]]()
    slack = LEAST_CHANGE_SLACK if least_change and judge.goal.tuning.objective else SLACK
    while end - judge.spent >= len(games):
        proposals = (p for p in simpler(repr(design)) if p != design)
        untried = (p for p in proposals if _change(design, p) not in refused)
        batch = [Candidate(proposal) for proposal in itertools.islice(untried, AT_ONCE)]
        if not batch or design == space.start:
            break
        judge.play(batch, glance)
        likely = {s.candidate for s in judge.rank(batch) if _holds(s, early, 2.5)}
        refused.update(_change(design, each.design) for each in batch if each not in likely)
        for candidate in (each for each in batch if each in likely):
            judge.play([candidate], rest)
            if candidate.games == len(games) and _holds(judge.rank([candidate])[0], full, slack):
                design = candidate.design
                break
            refused.add(_change(design, candidate.design))
    return design


def _change(design: Design, proposal: Design) -> tuple[str, ...]:
    """What a proposal sets. Once refused, it stays so when another dial moves."""
    return tuple(repr(new) if new != old else "" for old, new in zip(design, proposal, strict=True))


def _holds(standing: Standing, anchor: Standing, slack: float) -> bool:
    within = standing.score >= anchor.score - slack * anchor.error
    return within and standing.shortfall <= anchor.shortfall
