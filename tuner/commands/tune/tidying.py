"""Taking out of a design whatever does nothing."""

from collections.abc import Sequence

from tuner.commands.tune.judge import Judge
from tuner.commands.tune.space import Design
from tuner.commands.tune.standings import Candidate
from tuner.commands.tune.trials import Conduct
from tuner.core.match_features import elements_of

MOST_GAMES = 2000
FEWEST_GAMES = 100
"""In fewer, a step that matters might not come up."""


def without_dead_steps(judge: Judge, designs: Sequence[Design], budget: int) -> list[Design]:
    """A list of steps that the search left alone is the designer's, and stays whole."""
    space, games = judge.space, min(min(budget, judge.left) // max(len(designs), 1), MOST_GAMES)
    if games < FEWEST_GAMES or not elements_of(space.points(None)[0].match):
        return list(designs)
    found = {}
    for design, seen in zip(designs, judge.watch(designs, judge.fresh(games)), strict=True):
        elements = elements_of(space.points(design)[0].match) if seen else []
        dead = [e for n, e in enumerate(elements) if seen and e.step and not seen.uses[n]]
        for element in reversed(dead):
            design = space.without_step(design, element.path)
        found[repr(design)] = design
    return list(found.values())


def with_kept_steps_firing(judge: Judge, candidates: list[Candidate]) -> list[Candidate]:
    """Those in which each step under `keep` still fires, if it does in the designer's own design.

    Other steps could otherwise go before it, and use up the actions.
    """
    space, designs = judge.space, [judge.space.own, *(each.design for each in candidates)]
    if not (space.kept_steps and candidates) or judge.left < FEWEST_GAMES * len(designs):
        return candidates

    def firing(design: Design, seen: Conduct | None) -> set[str]:
        elements = elements_of(space.points(design)[0].match) if seen else []
        return {e.text for n, e in enumerate(elements) if seen and seen.uses[n]} & space.kept_steps

    own, *others = map(firing, designs, judge.watch(designs, judge.fresh(FEWEST_GAMES)))
    return [each for each, steps in zip(candidates, others, strict=True) if steps >= own]


def without_idle_changes(judge: Judge, design: Design, budget: int) -> Design:
    """Each dial goes back to the designer's own value, if no game then goes any differently."""
    space = judge.space
    changed = [n for n, own in enumerate(space.own) if design[n] != own]
    count = min(min(budget, judge.left) // (len(changed) + 1), MOST_GAMES)
    games = judge.fresh(count if count >= FEWEST_GAMES and changed else 0)
    (whole,) = judge.watch([design], games) if games else [None]
    for index in changed:
        other = space.with_value(design, index, space.own[index])
        (seen,) = judge.watch([other], games) if whole else [None]
        if space.same(design, other) or (whole and seen and seen.checksum == whole.checksum):
            design = other
    return design
