"""Searches a large space by evolution.

Several islands start apart, since one population settles on the first fair design that it meets.
The weaker half of the islands is dropped at each stage, and the last gets the remaining games.
"""

import math
from random import Random

from tuner.studies.tune.judge import Candidate, Judge, Standing
from tuner.studies.tune.space import Design, Space

FEWEST_GAMES = 500
"""For a candidate, when the budget allows. With fewer, building it slows the search."""
TRIES_A_PART = 250
TRIES_AN_ISLAND = 900
MOST_ISLANDS = 8
PARENTS = 8
CROSSINGS = 0.25
SHARPENING = 9
"""Among plain numbers, the last candidates play this many times more: they differ by less."""
PROOF = 8
"""A parent plays again each generation, until it has this many times a newcomer's games."""


class Island:
    def __init__(self, founders: list[Design]) -> None:
        self.standings: list[Standing] = []
        self._founders = founders

    def brood(self, space: Space, size: int, rng: Random) -> list[Design]:
        if not self.standings:
            return [*self._founders, *(space.random(rng) for _ in range(2 * size))]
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
        if rng.random() < (0.6 if space.plain else CROSSINGS):
            child = space.crossed(child, father.candidate.design, rng)
        return space.nudged(child, rng) if child == mother.candidate.design else child

    def select(self, standings: list[Standing]) -> None:
        """Of designs that played alike only the newest stays, which lets idle parts drift."""
        unlike: dict[object, Standing] = {}
        for standing in standings:
            unlike.setdefault((standing.candidate.games, *standing[1:4]), standing)
        self.standings = list(unlike.values())[:PARENTS]


def evolve(judge: Judge, budget: int, rng: Random) -> list[Design]:
    """The last parents, best first."""
    space, start = judge.space, judge.spent
    games = max(budget // (TRIES_A_PART * space.parts), min(FEWEST_GAMES, budget // 300), 1)
    tries = budget // games
    count = min(MOST_ISLANDS, 2 ** int(math.log2(max(tries // TRIES_AN_ISLAND, 1))))
    islands = [Island([space.start] if index % 4 == 0 else []) for index in range(count)]
    stages = int(math.log2(count)) + 1
    size = min(max(tries // 60, 12), 48)
    for stage in range(stages):
        end = start + budget * (stage + 1) // stages
        # Impossible designs cost no games, so the generations are counted too.
        for _ in range(tries):
            done = (judge.spent - start) / budget
            each = int(games * (1 + SHARPENING * done**2)) if space.plain else games
            if judge.spent + each * size > end or not _generation(judge, islands, size, each, rng):
                break
        leaders = judge.rank([i.standings[0].candidate for i in islands if i.standings])
        best = [s.candidate for s in leaders[: max(len(islands) // 2, 1)]]
        islands = [i for i in islands if i.standings and i.standings[0].candidate in best]
    return [standing.candidate.design for island in islands for standing in island.standings]


def _generation(judge: Judge, islands: list[Island], size: int, games: int, rng: Random) -> bool:
    """False if nothing could be played."""
    before, families = judge.spent, []
    for island in islands:
        parents = [standing.candidate for standing in island.standings]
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
