"""The optimizer: it picks the search that suits the space, and then simplifies the winner."""

from dataclasses import dataclass
from random import Random

from tuner.commands.tune import balancing, islands, with_learners
from tuner.commands.tune.evolution import evolve
from tuner.commands.tune.judge import Judge
from tuner.commands.tune.racing import race
from tuner.commands.tune.simplify import simplify
from tuner.commands.tune.smallest_change import LEAST_BUDGET, smallest_change
from tuner.commands.tune.space import Design
from tuner.commands.tune.standings import Candidate, Standing
from tuner.commands.tune.tidying import without_dead_steps, without_idle_changes
from tuner.commands.tune.trials import Conduct
from tuner.core.errors import InputError

MOST_LISTED = 3000
GAMES_TO_LIST = 2000
"""A space is raced whole if the budget has this many games for each design, or it is tiny."""
TINY = 30
GAMES_TO_SIMPLIFY = 330_000
ROUNDS, FEW = 4, 6
FEWEST_GAMES, MOST_GAMES = 50, 20_000
MOST_COMPARED = 48
FOR_THE_SMALLEST_CHANGE = 0.12
"""Its share of the budget."""
_UNPLAYABLE = "none of the designs that `tune.vary` allows could be played."
UNLIKE = 0.25
"""Two designs play differently if some metric differs by this share of its spread."""


@dataclass(frozen=True)
class Found:
    winner: Design
    rivals: list[Design]
    others: list[Design]
    """Good ones that play differently, if the scenario asks for more than one."""
    exhaustive: bool
    smallest_change: Design | None = None
    """One near the designer's own that has much of the winner's gain."""


def search(judge: Judge, seed: int) -> Found:
    """The best design that the budget finds, simplified, and any others that are asked for."""
    space, tuning, rng = judge.space, judge.goal.tuning, Random(seed)
    if judge.games_to_train:
        return _with_learners(judge, rng)
    # Plain numbers have little to simplify, and their finalists are closer.
    simplifying = 0.08 if space.plain else 0.13
    simplifying = min(judge.left * simplifying, GAMES_TO_SIMPLIFY) * min(tuning.designs, 2)
    share = int(judge.budget * FOR_THE_SMALLEST_CHANGE)
    held_back = share if tuning.smallest_change_too and share >= LEAST_BUDGET else 0
    end, tidying = judge.budget - int(simplifying) - held_back, judge.budget // 100
    everything = space.all(min(max(end // GAMES_TO_LIST, TINY), MOST_LISTED))
    ranked = []
    if tuning.least_change and not tuning.objective:
        near = everything or [d for d in space.near(space.own, rng) if space.changes(d) < 2]
        ranked = _nearest(judge, near, (end - judge.spent) * (3 if everything else 1) // 4)
    already_least = bool(ranked)
    if everything and not ranked:
        ranked = race(judge, everything, end - judge.spent)
    if not (ranked := ranked or ([] if everything else _best(judge, end, rng))):
        raise InputError(_UNPLAYABLE)
    chosen = _unlike(judge, ranked, tuning.designs, 2 * tidying)
    for index, design in enumerate(chosen):
        games = (judge.left - held_back) // (len(chosen) - index)
        spare = min(tidying // len(chosen), games // 4)
        if not already_least and not (index and space.plain):
            simpler = simplify(judge, design, games - 2 * spare, rng)
            design = design if simpler in chosen[:index] else simpler
        (design,) = without_dead_steps(judge, [design], spare)
        chosen[index] = without_idle_changes(judge, design, spare)
    winner, *others = {repr(design): design for design in chosen}.values()
    rivals = [design for design in ranked if not space.same(design, winner)]
    smallest = smallest_change(judge, winner, judge.left, rng) if held_back else None
    return Found(winner, rivals, others, bool(everything), smallest)


def _best(judge: Judge, end: int, rng: Random) -> list[Design]:
    """The finalists of a space too large to list, best first. It stops at game `end`."""
    if balancing.suits(judge):
        finalists = balancing.balance(judge, (end - judge.spent) * 7 // 8, rng.getrandbits(63))
        return race(judge, finalists, min(end - judge.spent, judge.spent // 3)) if finalists else []
    if judge.space.plain:
        share = 0.85 if judge.only_compares else 0.55
        finalists = evolve(judge, int((end - judge.spent) * share), rng)
    else:
        finalists = islands.explore(judge, int((end - judge.spent) * 0.95), rng)
    finalists = without_dead_steps(judge, finalists, judge.budget // 100) if finalists else []
    # A small budget may be gone by now, and the finalists' own order must then do.
    return race(judge, finalists or [judge.space.start], end - judge.spent) or finalists


def _with_learners(judge: Judge, rng: Random) -> Found:
    """Every design that it tries is played by a learner of its own."""
    tuning, everything = judge.goal.tuning, judge.space.all(with_learners.affordable(judge))
    designs = everything or with_learners.explore(judge, judge.left // 2, rng)
    judge.train(designs)
    least = tuning.least_change and not tuning.objective
    ranked = _nearest(judge, designs, judge.left * 3 // 4) if least else []
    if not (ranked := ranked or (designs and race(judge, designs, judge.left * 9 // 10))):
        raise InputError(_UNPLAYABLE)
    winner, *others = _unlike(judge, ranked, tuning.designs, judge.left)
    return Found(winner, ranked[1:], others, bool(everything))


def _nearest(judge: Judge, designs: list[Design], budget: int) -> list[Design]:
    """Those that meet the goal, the nearest to the designer's own first. It may find none."""
    space, end = judge.space, judge.spent + budget
    near = sorted(designs, key=space.distance)
    running = [Candidate(design) for design in near[: max(budget // (ROUNDS * FEWEST_GAMES), TINY)]]
    met: list[Standing] = []

    def nearest(standings: list[Standing]) -> list[Standing]:
        return sorted(standings, key=lambda each: space.distance(each.candidate.design))

    for rounds_left in range(ROUNDS, 0, -1):
        if not running:
            break
        games = min(max((end - judge.spent) // (rounds_left * len(running)), 1), MOST_GAMES)
        judge.play(running, judge.fresh(games))
        standings = judge.rank(running)
        met = [each for each in standings if judge.meets(each)]
        # A margin shrinks with more games, so one that falls short now may yet qualify.
        possible = [each for each in standings if not each.failing and each.shortfall]
        hopeful = [
            *nearest(met)[:FEW],
            *nearest(possible)[:FEW],
            *standings[: max(len(running) // 4, FEW)],
        ]
        running = list(dict.fromkeys(each.candidate for each in hopeful))
    return [each.candidate.design for each in nearest(met)]


def _unlike(judge: Judge, ranked: list[Design], count: int, budget: int) -> list[Design]:
    """The best, then each next best that plays unlike all before it."""
    ranked = ranked[:MOST_COMPARED]
    games = min(min(budget, judge.left) // len(ranked), 2000)
    if count == 1 or games < FEWEST_GAMES:
        return ranked[:1]
    chosen: list[tuple[Design, Conduct]] = []
    for design, seen in zip(ranked, judge.watch(ranked, judge.fresh(games)), strict=True):
        # Among many metrics, luck alone would make a gap of some three standard errors.
        if seen and all(seen.unlike(other) > UNLIKE + 3 / games**0.5 for _, other in chosen):
            chosen.append((design, seen))
    return [design for design, _ in chosen[:count]]
