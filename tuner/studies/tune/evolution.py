"""Searches a large space by evolution.

Several islands start apart, since one population settles on the first fair design that it meets.
The weaker half of the islands is dropped at each stage, and the last gets the remaining games.
"""

import math
from itertools import accumulate, pairwise
from random import Random

from tuner.studies.tune.judge import Judge
from tuner.studies.tune.space import Design, Space
from tuner.studies.tune.standings import Candidate, Standing

FEWEST_GAMES = 500
"""For a candidate, when the budget allows. With fewer, building it slows the search."""
FEWEST_AMONG_STYLES = 900
"""Each style then gets some sixty."""
TRIES_A_PART = 250
TRIES_AN_ISLAND = 450
MOST_ISLANDS = 16
TAPER = 1.5
"""Each stage has this many times the next one's games: most is gained in finding a good island."""
TAPER_AMONG_STYLES = 1.15
PARENTS = 6
FOUNDING = 6
"""An island starts from this many broods of random designs. A third outlast each glance."""
LARGEST_BROOD = 30
CROSSINGS = 0.2
VISITS = 0.15
SHARPENING = 9
"""Among plain numbers, the last candidates play this many times more: they differ by less."""
NEIGHBOURS = 4
GLANCES = (6, 2.5)
"""A newcomer is looked at after one in this many of its games."""
HOPE = 1.2
"""At each glance, a newcomer this many errors below the middle parent stops."""
PROOF = 8
"""A parent plays again each generation, until it has this many times a newcomer's games."""


class Island:
    def __init__(self, founders: list[Design]) -> None:
        self.standings: list[Standing] = []
        self.strangers: list[Design] = []
        """The best of the other islands. Crossing with them can lead off a plateau."""
        self._founders = founders

    def brood(self, space: Space, size: int, rng: Random) -> list[Design]:
        if not self.standings:
            founding = 2 if space.plain else FOUNDING
            return [*self._founders, *(space.random(rng) for _ in range(founding * size))]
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
        if self.strangers and rng.random() < VISITS:
            head, tail = rng.sample([child, rng.choice(self.strangers)], 2)
            return space.nudged(space.crossed(head, tail, rng), rng)
        if rng.random() < (0.6 if space.plain else CROSSINGS):
            child = space.crossed(child, father.candidate.design, rng)
        return space.nudged(child, rng) if child == mother.candidate.design else child

    def outclasses(self, newcomer: Standing) -> bool:
        if not self.standings:
            return False
        bar = self.standings[len(self.standings) // 2]
        # With no event seen yet a newcomer has no error of its own, so take the bar's.
        error = max(
            newcomer.error, bar.error * math.sqrt(bar.candidate.games / newcomer.candidate.games)
        )
        behind = newcomer.failing or newcomer.score + HOPE * error < bar.score
        return behind and not bar.shortfall

    def select(self, standings: list[Standing]) -> None:
        """Of designs that played alike only the newest stays, which lets idle parts drift."""
        unlike: dict[object, Standing] = {}
        for standing in standings:
            unlike.setdefault((standing.candidate.games, *standing[1:4]), standing)
        self.standings = list(unlike.values())[:PARENTS]


def evolve(judge: Judge, budget: int, rng: Random) -> list[Design]:
    """The finalists, best first."""
    space, start = judge.space, judge.spent
    games = max(budget // (TRIES_A_PART * space.parts), min(FEWEST_GAMES, budget // 300), 1)
    if judge.opponents.styles:
        games = max(games, min(FEWEST_AMONG_STYLES, budget // 300))
    if space.plain:
        games = max(budget // (2 * TRIES_A_PART * max(space.parts, 2)), 1)
    tries = budget // games
    # Plain numbers seldom have many peaks, and need their games for the last, close steps.
    room, taper = (2 * TRIES_AN_ISLAND, 1.0) if space.plain else (TRIES_AN_ISLAND, TAPER)
    count = min(MOST_ISLANDS, 2 ** int(math.log2(max(tries // room, 1))))
    count = max(count, kept := judge.goal.tuning.designs)
    islands = [Island([space.start] if index % 4 == 0 else []) for index in range(count)]
    # Spoilers are sought between stages, so among styles there are at least two.
    taper = min(taper, TAPER_AMONG_STYLES) if judge.opponents.styles else taper
    stages = max(int(math.log2(count)), bool(judge.opponents.styles)) + 1
    size = min(max(tries // 60, 12), LARGEST_BROOD)
    shares = list(accumulate(taper**-stage for stage in range(stages)))
    for share in shares:
        end = start + int(budget * share / shares[-1])
        # Impossible designs cost no games, so the generations are counted too.
        for _ in range(tries):
            done = (judge.spent - start) / budget
            each = max(int(games * _sharpening(judge, done)), 1)
            if judge.spent + each * size > end or not _generation(judge, islands, size, each, rng):
                break
        leaders = judge.rank([i.standings[0].candidate for i in islands if i.standings])
        best = [s.candidate for s in leaders[: max(len(islands) // 2, kept)]]
        islands = [i for i in islands if i.standings and i.standings[0].candidate in best]
        if share < shares[-1] and judge.seek_spoilers([each.design for each in best]):
            _prove_again(judge, islands, PROOF * games // 2)
        # Islands that are to give different designs must not meet.
        for island in islands if kept == 1 else ():
            others = (
                s.candidate
                for s in leaders
                if s.candidate.design != island.standings[0].candidate.design
            )
            island.strangers += (other.design for other in others)
    finalists = [standing.candidate.design for island in islands for standing in island.standings]
    if space.plain and not judge.only_compares:
        # Luck may have drawn all the parents to one side of a target, so race their neighbours too.
        finalists += [space.nudged(design, rng) for design in finalists * NEIGHBOURS]
    return list({repr(design): design for design in finalists}.values())


def _sharpening(judge: Judge, done: float) -> float:
    """Later candidates differ by less, so they may need more games. `done` runs from 0 to 1."""
    if judge.space.plain:
        return 1 + SHARPENING * done**2
    return 0.5 + done if judge.opponents.styles else 1


def _prove_again(judge: Judge, islands: list[Island], games: int) -> None:
    """Against new opponents, the parents' records start afresh."""
    families = [[Candidate(s.candidate.design) for s in island.standings] for island in islands]
    judge.play([each for family in families for each in family], judge.fresh(games))
    for island, family in zip(islands, families, strict=True):
        island.select(judge.rank(family, exploring=True) or island.standings)


def _hopeful(judge: Judge, island: Island, family: list[Candidate], played: int) -> list[Candidate]:
    """Without the newcomers that are far behind, or that have played just as another has.

    Many changes change nothing. One such twin plays on, which lets idle parts drift.
    """
    records, dropped = set(), set()
    ranked = judge.rank(family, exploring=True)
    if not island.standings and ranked and ranked[0].error:
        dropped = {standing.candidate for standing in ranked[max(len(ranked) // 3, 2 * PARENTS) :]}
    for standing in ranked:
        if (each := standing.candidate).games == played and each.sums is not None:
            record = each.sums.tobytes()
            if island.outclasses(standing) or (standing.error and record in records):
                dropped.add(each)
            records.add(record)
    return [each for each in family if each not in dropped]


def _generation(judge: Judge, islands: list[Island], size: int, games: int, rng: Random) -> bool:
    """False if nothing could be played."""
    before, families = judge.spent, []
    for island in islands:
        parents = [standing.candidate for standing in island.standings]
        if judge.space.plain and judge.only_compares:
            # Close numbers are told apart far better on the same luck than by longer records.
            parents = [Candidate(parent.design) for parent in parents]
        brood = {repr(design): design for design in island.brood(judge.space, size, rng)}
        for parent in parents:
            brood.pop(repr(parent.design), None)
        families.append([*map(Candidate, brood.values()), *parents])
    unproven = {each for family in families for each in family if each.games < PROOF * games}
    shared = judge.fresh(games)
    # Most changes make a design far worse, and a glance is enough to see that.
    ends = [int(games / n) for n in GLANCES if games >= 200 and not judge.space.plain]
    for start, end in pairwise([0, *ends, games]):
        judge.play(
            [each for family in families for each in family if each in unproven], shared[start:end]
        )
        if end < games:
            pairs = zip(islands, families, strict=True)
            families = [_hopeful(judge, island, family, end) for island, family in pairs]
    for island, family in zip(islands, families, strict=True):
        island.select(judge.rank(family, exploring=True))
    parents = [standing.candidate for island in islands for standing in island.standings]
    # A newcomer at the top is mostly lucky, so progress is read from those that played again.
    if leaders := judge.rank([each for each in parents if each.games > games] or parents):
        judge.note(leaders[0])
    return judge.spent > before
