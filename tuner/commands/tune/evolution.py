"""Searches among many plain numbers and choices, by evolution.

A large budget starts several islands apart, in case there is more than one peak. The weaker half
of them is dropped at each stage, and the last gets the remaining games.
"""

import math
from random import Random

from tuner.commands.tune.judge import Judge
from tuner.commands.tune.space import Design, Space
from tuner.commands.tune.standings import Candidate, Standing

TRIES_A_DIAL, TRIES_AN_ISLAND = 500, 900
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
        """The best of the other islands. Crossing with them can lead off a plateau."""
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
        """Of designs that played alike only the newest stays, which lets idle dials drift."""
        unlike: dict[object, Standing] = {}
        for standing in standings:
            unlike.setdefault((standing.candidate.games, *standing[1:4]), standing)
        self.standings = list(unlike.values())[:PARENTS]


def evolve(judge: Judge, budget: int, rng: Random) -> list[Design]:
    """The finalists, best first."""
    space, start, kept = judge.space, judge.spent, judge.goal.tuning.designs
    games = max(budget // (TRIES_A_DIAL * max(space.parts, 2)), 1)
    tries = budget // games
    count = max(min(MOST_ISLANDS, 2 ** int(math.log2(max(tries // TRIES_AN_ISLAND, 1)))), kept)
    islands = [Population([space.start] if index % 4 == 0 else []) for index in range(count)]
    stages, size = int(math.log2(count)) + 1, min(max(tries // 60, 12), LARGEST_BROOD)
    for stage in range(1, stages + 1):
        end = start + budget * stage // stages
        # Impossible designs cost no games, so the generations are counted too.
        for _ in range(tries):
            each = int(games * (1 + SHARPENING * ((judge.spent - start) / budget) ** 2))
            if judge.spent + each * size > end or not _generation(judge, islands, size, each, rng):
                break
        leaders = judge.rank([i.standings[0].candidate for i in islands if i.standings])
        best = [s.candidate for s in leaders[: max(len(islands) // 2, kept)]]
        islands = [i for i in islands if i.standings and i.standings[0].candidate in best]
        # Islands that are to give different designs must not meet.
        for island in islands if kept == 1 else ():
            others = (s.candidate.design for s in leaders)
            island.visitors += (d for d in others if d != island.standings[0].candidate.design)
    finalists = [standing.candidate.design for island in islands for standing in island.standings]
    if not judge.only_compares:
        # Luck may have drawn all the parents to one side of a target, so race their neighbours too.
        finalists += [space.nudged(design, rng) for design in finalists * NEIGHBOURS]
    return list({repr(design): design for design in finalists}.values())


def _generation(
    judge: Judge, islands: list[Population], size: int, games: int, rng: Random
) -> bool:
    """False if nothing could be played."""
    before, families = judge.spent, []
    for island in islands:
        parents = [standing.candidate for standing in island.standings]
        if judge.only_compares:
            # Close numbers are told apart far better on the same luck than by longer records.
            parents = [Candidate(parent.design) for parent in parents]
        brood = {repr(design): design for design in island.brood(judge.space, size, rng)}
        for parent in parents:
            brood.pop(repr(parent.design), None)
        families.append([*map(Candidate, brood.values()), *parents])
    unproven = [each for family in families for each in family if each.games < PROOF * games]
    judge.play(unproven, judge.fresh(games))
    for island, family in zip(islands, families, strict=True):
        island.select(judge.rank(family, exploring=True))
    parents = [standing.candidate for island in islands for standing in island.standings]
    # A newcomer at the top is mostly lucky, so progress is read from those that played again.
    if leaders := judge.rank([each for each in parents if each.games > games] or parents):
        judge.note(leaders[0])
    return judge.spent > before
