"""Evolution searches among many plain numbers and choices.

A large budget starts several islands apart, in case there is more than one peak. The weaker half
of them is dropped at each stage, and the last gets the remaining games.
"""

import math
from random import Random

from tuner.commands.tune.evaluator import Evaluator
from tuner.commands.tune.space import Design, Space
from tuner.commands.tune.standings import Candidate, Standing

TRIES_A_PARAMETER, TRIES_AN_ISLAND = 500, 900
MOST_ISLANDS = 16
PARENTS = 6
FOUNDING = 2
"""An island starts from this many broods of random designs."""
LARGEST_BROOD = 30
CROSSINGS, VISITS = 0.6, 0.15
SHARPENING = 9
"""The last candidates play this many times more, since they differ by less."""
NEIGHBOURS = 4
PROOF = 8
"""A parent plays again each generation, until it has this many times a newcomer's games."""


class Population:
    def __init__(self, founders: list[Design]) -> None:
        self.standings: list[Standing] = []
        self.visitors: list[Design] = []
        """Crossing with these, the best of the other islands, can lead off a plateau."""
        self._founders = founders

    def brood(self, space: Space, size: int, rng: Random) -> list[Design]:
        if not self.standings:
            return [*self._founders, *(space.random(rng) for _ in range(FOUNDING * size))]
        return [self._child(space, rng) for _ in range(size)]

    def _child(self, space: Space, rng: Random) -> Design:
        first, last = self.standings[0], self.standings[-1]
        # On a flat stretch there is nothing to climb, so look elsewhere as well.
        if first[1:3] == last[1:3] and not first.error and rng.random() < 0.5:
            return space.random(rng)
        mother, father = (
            self.standings[int(len(self.standings) * rng.random() ** 2)] for _ in "ab"
        )
        child = mother.candidate.design
        if self.visitors and rng.random() < VISITS:
            head, tail = rng.sample([child, rng.choice(self.visitors)], 2)
            return space.nudged(space.crossed(head, tail, rng), rng)
        if rng.random() < CROSSINGS:
            child = space.crossed(child, father.candidate.design, rng)
        return space.nudged(child, rng) if child == mother.candidate.design else child

    def select(self, standings: list[Standing]) -> None:
        """Of designs that played alike only the newest stays, which lets idle parameters drift."""
        unlike: dict[object, Standing] = {}
        for standing in standings:
            unlike.setdefault((standing.candidate.games, *standing[1:4]), standing)
        self.standings = list(unlike.values())[:PARENTS]


def evolve(evaluator: Evaluator, budget: int, rng: Random) -> list[Design]:
    """Evolve designs for `budget` games, and return the finalists, best first."""
    space, start, kept = evaluator.space, evaluator.spent, evaluator.goal.tuning.designs
    games = max(budget // (TRIES_A_PARAMETER * max(space.parts, 2)), 1)
    tries = budget // games
    count = max(min(MOST_ISLANDS, 2 ** int(math.log2(max(tries // TRIES_AN_ISLAND, 1)))), kept)
    islands = [Population([space.start] if index % 4 == 0 else []) for index in range(count)]
    stages, size = int(math.log2(count)) + 1, min(max(tries // 60, 12), LARGEST_BROOD)
    for stage in range(1, stages + 1):
        end = start + budget * stage // stages
        # Impossible designs cost no games, so the generations are counted too.
        for _ in range(tries):
            each = int(games * (1 + SHARPENING * ((evaluator.spent - start) / budget) ** 2))
            if evaluator.spent + each * size > end or not _generation(
                evaluator, islands, size, each, rng
            ):
                break
        leaders = evaluator.rank([i.standings[0].candidate for i in islands if i.standings])
        best = [s.candidate for s in leaders[: max(len(islands) // 2, kept)]]
        islands = [i for i in islands if i.standings and i.standings[0].candidate in best]
        # Islands that are to give different designs must not meet.
        for island in islands if kept == 1 else ():
            others = (s.candidate.design for s in leaders)
            island.visitors += (d for d in others if d != island.standings[0].candidate.design)
    finalists = [standing.candidate.design for island in islands for standing in island.standings]
    if not evaluator.only_compares:
        # Luck may have drawn all the parents to one side of a target, so race their neighbours too.
        finalists += [space.nudged(design, rng) for design in finalists * NEIGHBOURS]
    return list({repr(design): design for design in finalists}.values())


def _generation(
    evaluator: Evaluator, islands: list[Population], size: int, games: int, rng: Random
) -> bool:
    """Breed and play one generation, and return whether anything could be played."""
    before, families = evaluator.spent, []
    for island in islands:
        parents = [standing.candidate for standing in island.standings]
        if evaluator.only_compares:
            # Close numbers are told apart far better on the same luck than by longer records.
            parents = [Candidate(parent.design) for parent in parents]
        brood = {repr(design): design for design in island.brood(evaluator.space, size, rng)}
        for parent in parents:
            brood.pop(repr(parent.design), None)
        families.append([*map(Candidate, brood.values()), *parents])
    unproven = [each for family in families for each in family if each.games < PROOF * games]
    evaluator.play(unproven, evaluator.fresh(games))
    for island, family in zip(islands, families, strict=True):
        island.select(evaluator.rank(family, exploring=True))
    parents = [standing.candidate for island in islands for standing in island.standings]
    # A newcomer at the top is mostly lucky, so progress is read from those that played again.
    if leaders := evaluator.rank([each for each in parents if each.games > games] or parents):
        evaluator.note(leaders[0])
    return evaluator.spent > before
