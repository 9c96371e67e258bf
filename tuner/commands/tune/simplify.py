"""A winner is traded for simpler designs, for as long as the score holds."""

import itertools
from functools import cache
from random import Random

from tuner.commands.tune.evaluator import Evaluator
from tuner.commands.tune.space import Design
from tuner.commands.tune.standings import Candidate, Standing

SLACK = 0.5
"""All the simplifying together may cost this many standard errors of the winner's score."""
LEAST_CHANGE_SLACK = 2.0
FIRST_LOOK = 8
"""A proposal first plays one game in this many, which rules out most of the bad ones."""
AT_ONCE = 6
FEWEST_GAMES = 200
"""In fewer games, luck would let a nearer design through that misses the goal."""


def simplify(evaluator: Evaluator, winner: Design, budget: int, rng: Random) -> Design:
    space, end = evaluator.space, evaluator.spent + min(budget, evaluator.left)
    games = evaluator.fresh(min((end - evaluator.spent) // (2 * space.parts + 8), 50_000))
    least_change = evaluator.goal.tuning.least_change

    @cache
    def simpler(key: str) -> list[Design]:
        """List designs that are simpler than the one so far, whose text is the key."""
        if not least_change:
            return [space.start, *space.simpler(design)]
        return [p for p in space.near(design, rng) if space.distance(p) < space.distance(design)]

    first_look, rest = games[: len(games) // FIRST_LOOK], games[len(games) // FIRST_LOOK :]
    if (
        winner in (space.start, space.own)
        or not first_look
        or (least_change and len(games) < FEWEST_GAMES)
    ):
        return winner
    # Every proposal is held to the winner itself, so that small losses cannot add up.
    anchor = Candidate(winner)
    evaluator.play([anchor], first_look)
    (early,) = evaluator.rank([anchor])
    evaluator.play([anchor], rest)
    (full,) = evaluator.rank([anchor])
    design, refused = winner, set[tuple[str, ...]]()
    slack = LEAST_CHANGE_SLACK if least_change and evaluator.goal.tuning.objective else SLACK
    while end - evaluator.spent >= len(games):
        proposals = (p for p in simpler(repr(design)) if p != design)
        untried = (p for p in proposals if _change(design, p) not in refused)
        batch = [Candidate(proposal) for proposal in itertools.islice(untried, AT_ONCE)]
        if not batch or design == space.start:
            break
        evaluator.play(batch, first_look)
        likely = {s.candidate for s in evaluator.rank(batch) if _holds(s, early, 2.5)}
        refused.update(_change(design, each.design) for each in batch if each not in likely)
        for candidate in (each for each in batch if each in likely):
            evaluator.play([candidate], rest)
            if candidate.games == len(games) and _holds(
                evaluator.rank([candidate])[0], full, slack
            ):
                design = candidate.design
                break
            refused.add(_change(design, candidate.design))
    return design


def _change(design: Design, proposal: Design) -> tuple[str, ...]:
    """Say what a proposal sets, so that it stays refused when another parameter moves."""
    return tuple(repr(new) if new != old else "" for old, new in zip(design, proposal, strict=True))


def _holds(standing: Standing, anchor: Standing, slack: float) -> bool:
    within = standing.score >= anchor.score - slack * anchor.error
    return within and standing.shortfall <= anchor.shortfall
