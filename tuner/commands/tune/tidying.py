"""Tidying takes out of a design whatever does nothing."""

from collections.abc import Sequence

from tuner.commands.tune.evaluator import Evaluator
from tuner.commands.tune.space import Design
from tuner.commands.tune.standings import Candidate
from tuner.commands.tune.trials import Behaviour
from tuner.core.match_features import elements_of

MOST_GAMES = 2000
FEWEST_GAMES = 100
"""In fewer games, a step that matters might not come up."""


def without_dead_steps(
    evaluator: Evaluator, designs: Sequence[Design], budget: int
) -> list[Design]:
    """Drop the steps that never fire, but for those of a program that the search left alone."""
    space = evaluator.space
    games = min(min(budget, evaluator.left) // max(len(designs), 1), MOST_GAMES)
    if games < FEWEST_GAMES or not elements_of(space.points(None)[0].match):
        return list(designs)
    found = {}
    for design, seen in zip(designs, evaluator.watch(designs, evaluator.fresh(games)), strict=True):
        elements = elements_of(space.points(design)[0].match) if seen else []
        dead = [e for n, e in enumerate(elements) if seen and e.step and not seen.uses[n]]
        for element in reversed(dead):
            design = space.without_step(design, element.path)
        found[repr(design)] = design
    return list(found.values())


def with_kept_steps_firing(evaluator: Evaluator, candidates: list[Candidate]) -> list[Candidate]:
    """Keep the candidates in which each step under `keep` still fires, if it did before.

    Other steps could otherwise go before it, and use up the actions.
    """
    space, designs = evaluator.space, [evaluator.space.own, *(each.design for each in candidates)]
    if not (space.kept_steps and candidates) or evaluator.left < FEWEST_GAMES * len(designs):
        return candidates

    def firing(design: Design, seen: Behaviour | None) -> set[str]:
        elements = elements_of(space.points(design)[0].match) if seen else []
        return {e.text for n, e in enumerate(elements) if seen and seen.uses[n]} & space.kept_steps

    own, *others = map(firing, designs, evaluator.watch(designs, evaluator.fresh(FEWEST_GAMES)))
    return [each for each, steps in zip(candidates, others, strict=True) if steps >= own]


def without_idle_changes(evaluator: Evaluator, design: Design, budget: int) -> Design:
    """Put back each of the designer's own values with which no game goes any differently."""
    space = evaluator.space
    changed = [n for n, own in enumerate(space.own) if design[n] != own]
    count = min(min(budget, evaluator.left) // (len(changed) + 1), MOST_GAMES)
    games = evaluator.fresh(count if count >= FEWEST_GAMES and changed else 0)
    (whole,) = evaluator.watch([design], games) if games else [None]
    for index in changed:
        other = space.with_value(design, index, space.own[index])
        (seen,) = evaluator.watch([other], games) if whole else [None]
        if space.same(design, other) or (whole and seen and seen.checksum == whole.checksum):
            design = other
    return design
