"""The optimizer picks the search that suits the space, and then simplifies the winner."""

from dataclasses import dataclass
from random import Random

from tuner.commands.tune import balancing, islands, with_learners
from tuner.commands.tune.evaluator import Evaluator
from tuner.commands.tune.evolution import evolve
from tuner.commands.tune.races import best_first, nearest_first
from tuner.commands.tune.repair import repaired
from tuner.commands.tune.simplify import simplify
from tuner.commands.tune.smallest_change import LEAST_BUDGET, MOST_CHANGES, smallest_change
from tuner.commands.tune.space import Design
from tuner.commands.tune.tidying import without_dead_steps, without_idle_changes
from tuner.commands.tune.trials import Behaviour
from tuner.core.errors import InputError

MOST_LISTED = 3000
GAMES_TO_LIST = 2000
"""A space is raced whole if the budget has this many games for each design, or it is tiny."""
TINY = 30
GAMES_TO_SIMPLIFY = 330_000
MOST_COMPARED, FEWEST_GAMES = 48, 50
SHORTEST_FINAL = 6000
"""In fewer games, luck would pick among the finalists of a search that ended early."""
FOR_THE_SMALLEST_CHANGE = 0.09
"""The search for the smallest change has this share of the budget."""
_UNPLAYABLE = "none of the designs that `tune.vary` allows could be played."
UNLIKE = 0.25
"""Two designs play differently if some metric differs by this share of its spread."""


@dataclass(frozen=True)
class Found:
    winner: Design
    rivals: list[Design]
    others: list[Design]
    """These good designs play differently, if the scenario asks for more than one."""
    exhaustive: bool
    smallest_change: Design | None = None
    """This is the best design found within a few changes of the designer's own."""
    most_changes: int = 0
    """The search for such a design allowed this many changes, if there was one."""


def search(evaluator: Evaluator, seed: int) -> Found:
    """Find the best design that the budget allows, simplified, and any others asked for."""
    space, tuning, rng = evaluator.space, evaluator.goal.tuning, Random(seed)
    if evaluator.games_to_train:
        return _with_learners(evaluator, rng)
    # Plain numbers have little to simplify, and their finalists are closer.
    simplifying = 0.08 if space.plain else 0.13
    simplifying = min(evaluator.left * simplifying, GAMES_TO_SIMPLIFY) * min(tuning.designs, 2)
    share = int(evaluator.budget * FOR_THE_SMALLEST_CHANGE)
    held_back = share if tuning.smallest_change_too and share >= LEAST_BUDGET else 0
    end, tidying = evaluator.budget - int(simplifying) - held_back, evaluator.budget // 100
    everything = space.all(min(max(end // GAMES_TO_LIST, TINY), MOST_LISTED))
    ranked = []
    if tuning.least_change and not tuning.objective:
        near = everything or [d for d in space.near(space.own, rng) if space.changes(d) < 2]
        ranked = nearest_first(
            evaluator, near, (end - evaluator.spent) * (3 if everything else 1) // 4
        )
    already_least = bool(ranked)
    if everything and not ranked:
        ranked = best_first(evaluator, everything, end - evaluator.spent)
    if not (ranked := ranked or ([] if everything else _best(evaluator, end, rng))):
        raise InputError(_UNPLAYABLE)
    if not (everything or space.plain) and evaluator.leader and evaluator.leader.missing:
        ranked[0] = repaired(evaluator, ranked[0], (evaluator.left - held_back) * 3 // 4, rng)
    chosen = _unlike(evaluator, ranked, tuning.designs, 2 * tidying)
    for index, design in enumerate(chosen):
        games = (evaluator.left - held_back) // (len(chosen) - index)
        spare = min(tidying // len(chosen), games // 4)
        if not already_least and not (index and space.plain):
            simpler = simplify(evaluator, design, games - 2 * spare, rng)
            design = design if simpler in chosen[:index] else simpler
        (design,) = without_dead_steps(evaluator, [design], spare)
        chosen[index] = without_idle_changes(evaluator, design, spare)
    winner, *others = {repr(design): design for design in chosen}.values()
    rivals = [design for design in ranked if not space.same(design, winner)]
    if not held_back or space.changes(winner) <= MOST_CHANGES[-1]:
        return Found(winner, rivals, others, bool(everything))
    smallest = smallest_change(evaluator, winner, evaluator.left, rng)
    return Found(winner, rivals, others, bool(everything), smallest, MOST_CHANGES[-1])


def _best(evaluator: Evaluator, end: int, rng: Random) -> list[Design]:
    """Search a space too large to list until game `end`, and return its finalists, best first."""
    budget = end - evaluator.spent
    if balancing.suits(evaluator):
        finalists = balancing.balance(evaluator, budget * 7 // 8, rng.getrandbits(63))
        games = min(end - evaluator.spent, max(evaluator.spent // 3, SHORTEST_FINAL))
        return finalists and best_first(evaluator, finalists, games)
    if evaluator.space.plain:
        share = 0.85 if evaluator.only_compares else 0.55
        finalists = evolve(evaluator, int(budget * share), rng)
    else:
        finalists = islands.explore(evaluator, int(budget * 0.92), rng)
    finalists = finalists and without_dead_steps(evaluator, finalists, evaluator.budget // 100)
    ranked = best_first(evaluator, finalists or [evaluator.space.start], end - evaluator.spent)
    # A small budget may be gone by now, and the finalists' own order must then do.
    return ranked or finalists


def _with_learners(evaluator: Evaluator, rng: Random) -> Found:
    """Every design that it tries is played by a learner of its own."""
    tuning = evaluator.goal.tuning
    everything = evaluator.space.all(with_learners.affordable(evaluator))
    designs = everything or with_learners.explore(evaluator, evaluator.left // 2, rng)
    evaluator.train(designs)
    least = tuning.least_change and not tuning.objective
    ranked = nearest_first(evaluator, designs, evaluator.left * 3 // 4) if least else []
    if not (
        ranked := ranked or (designs and best_first(evaluator, designs, evaluator.left * 9 // 10))
    ):
        raise InputError(_UNPLAYABLE)
    winner, *others = _unlike(evaluator, ranked, tuning.designs, evaluator.left)
    return Found(winner, ranked[1:], others, bool(everything))


def _unlike(evaluator: Evaluator, ranked: list[Design], count: int, budget: int) -> list[Design]:
    """Pick the best design, and then each next best that plays unlike all before it."""
    ranked = ranked[:MOST_COMPARED]
    games = min(min(budget, evaluator.left) // len(ranked), 2000)
    if count == 1 or games < FEWEST_GAMES:
        return ranked[:1]
    chosen: list[tuple[Design, Behaviour]] = []
    for design, seen in zip(ranked, evaluator.watch(ranked, evaluator.fresh(games)), strict=True):
        # Among many metrics, luck alone would make a gap of some three standard errors.
        if seen and all(seen.unlike(other) > UNLIKE + 3 / games**0.5 for _, other in chosen):
            chosen.append((design, seen))
    return [design for design, _ in chosen[:count]]
