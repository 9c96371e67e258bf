"""Islands search among programs, grids and boards, where most changes do harm.

Islands start apart, each from one kind of design, since one population settles on the first fair
design that it meets. After each stage the weaker half of them is dropped.

All the designs of a stage play the same games, in heats, and only the best of a heat go on to the
next. So a child displaces a parent only by beating it on the very same luck.
"""

import math
from collections.abc import Sequence
from functools import partial
from itertools import islice, pairwise
from random import Random

from tuner.commands.tune.evaluator import Evaluator
from tuner.commands.tune.space import Design
from tuner.commands.tune.standings import STRICTEST, Candidate, Standing
from tuner.commands.tune.tidying import with_kept_steps_firing, without_dead_steps

FIRST_HEAT, FEWEST_DESIGNS = 120, 2500
"""A first heat has this many games, unless the budget would then reach fewer designs."""
NARROWING = 3
"""One design in this many goes on to the next heat, which ends at this many times the games."""
MOST_ISLANDS, FIRST_HEATS_AN_ISLAND = 16, 1500
PARENTS, BROOD, FOUNDERS = 4, 30, 180
CROSSINGS, VISITS = 0.1, 0.1
"""These shares of children have a second parent from this island, and from another."""
BEHIND = 1.0
"""A child that is this many standard errors behind every parent plays no more."""


class Island:
    def __init__(self, number: int, of_one_kind: bool) -> None:
        self.number, self._of_one_kind = number, of_one_kind
        self.parents: list[Standing] = []
        """The parents are kept best first."""
        self.visitors: list[Design] = []
        """Crossing with these, the best of the other islands, can lead off a plateau."""
        self.heats: dict[Candidate, list[tuple[Standing, bytes]]] = {}
        """Each that is still running has its standing and its record at the end of each heat."""
        self.tried: set[str] = set()

    def brood(self, evaluator: Evaluator, size: int, rng: Random) -> list[Design]:
        """Breed designs that are new to this stage. With no parents yet, draw founders."""
        space = evaluator.space
        if not self.parents:
            own = [space.start] if self.number % 4 == 0 else []
            draw = partial(space.of_kind, self.number) if self._of_one_kind else space.random
            return own + [draw(rng) for _ in range(size * FOUNDERS // BROOD)]
        children = (self._child(evaluator, rng) for _ in range(3 * size))
        return [*islice((each for each in children if repr(each) not in self.tried), size)]

    def _child(self, evaluator: Evaluator, rng: Random) -> Design:
        space, first, last = evaluator.space, self.parents[0], self.parents[-1]
        # On a flat stretch there is nothing to climb, so look elsewhere as well.
        if first[1:3] == last[1:3] and not first.error and rng.random() < 0.5:
            return space.random(rng)
        mother, father = (
            self.parents[int(len(self.parents) * rng.random() ** 2)].candidate.design for _ in "ab"
        )
        if self.visitors and rng.random() < VISITS:
            head, tail = rng.sample([mother, rng.choice(self.visitors)], 2)
            return space.crossed(head, tail, rng)
        child = space.crossed(mother, father, rng) if rng.random() < CROSSINGS else mother
        return space.nudged(child, rng) if child in (mother, father) else child

    def go_on(self, ranked: list[Standing], heat: int, most: int) -> list[Candidate]:
        """Pick the best of a heat, less any that is far behind or played just as another did."""
        earlier = [self.heats[each.candidate][heat] for each in self.parents]
        records, hopeful = {record for _, record in earlier}, []
        for each in ranked:
            assert each.candidate.sums is not None
            record = each.candidate.sums.tobytes()
            full = len(earlier) == PARENTS
            if record in records or (full and all(_behind(each, other) for other, _ in earlier)):
                continue
            records.add(record)
            hopeful.append(each.candidate)
            self.heats.setdefault(each.candidate, []).append((each, record))
        return hopeful[:most]

    def select(self, standings: list[Standing]) -> None:
        self.parents = standings[:PARENTS]
        self.heats = {each.candidate: self.heats[each.candidate] for each in self.parents}


def _behind(child: Standing, parent: Standing) -> bool:
    doubt = BEHIND * max(child.error, parent.error)
    return not parent.shortfall and (child.failing or child.score + doubt < parent.score)


def explore(evaluator: Evaluator, budget: int, rng: Random) -> list[Design]:
    """Evolve designs for `budget` games, and return the finalists, best first."""
    start, kept = evaluator.spent, evaluator.goal.tuning.designs
    first = min(max(budget // FEWEST_DESIGNS, 2), FIRST_HEAT)
    count = 2 ** int(math.log2(max(budget // (first * FIRST_HEATS_AN_ISLAND), 1)))
    count = max(min(count, MOST_ISLANDS), kept)
    # With fewer islands than kinds, some kinds would never be tried.
    islands = [
        Island(number, of_one_kind=count >= evaluator.space.kinds) for number in range(count)
    ]
    size = min(max(budget // (80 * first), 3), BROOD)
    # Experts are slow, so they sit down only once the weaker islands have gone.
    stages = max(int(math.log2(len(islands))), evaluator.seat_experts(False)) + 1
    finalists: list[Design] = []
    for stage in range(stages):
        evaluator.seat_experts(stage > 0 or stages == 1)
        # Early on a design may stray across a condition's edge, but the finalists must keep it.
        evaluator.strictness = max(STRICTEST - (stages - 1 - stage), 0)
        # Later designs differ by less, so they play one more heat.
        ends = [first * NARROWING**n for n in range(3 + (stage >= 2))]
        games, end = evaluator.fresh(ends[-1]), start + budget * (stage + 1) // stages
        heats = [games[low:high] for low, high in pairwise([0, *ends])]
        if stage:
            _start_afresh(evaluator, islands, heats)
        while True:
            before = evaluator.spent
            _generation(
                evaluator, islands, [each.brood(evaluator, size, rng) for each in islands], heats
            )
            if evaluator.spent == before or evaluator.spent + (evaluator.spent - before) / 2 > end:
                break
        leaders = _leaders(evaluator, islands)
        best = [each.candidate for each in leaders[: max(len(islands) // 2, kept)]]
        islands = [each for each in islands if each.parents and each.parents[0].candidate in best]
        # Islands that are to give different designs must not meet.
        for island in islands if kept == 1 else ():
            island.visitors = [s.candidate.design for s in leaders if s not in island.parents]
        # Earlier parents stay in the running, in case the later ones owe their place to luck.
        parents = [each.candidate.design for island in islands for each in island.parents]
        finalists = parents + finalists[: 3 * PARENTS]
    evaluator.strictness = 0
    return list({repr(design): design for design in finalists}.values())


def _leaders(evaluator: Evaluator, islands: Sequence[Island]) -> list[Standing]:
    return evaluator.rank(
        [each.parents[0].candidate for each in islands if each.parents], exploring=True
    )


def _start_afresh(evaluator: Evaluator, islands: Sequence[Island], heats: list[range]) -> None:
    """The parents lose their dead steps, and play a new stage's games from the start."""
    broods = []
    for island in islands:
        designs = [each.candidate.design for each in island.parents]
        broods.append(without_dead_steps(evaluator, designs, len(designs) * len(heats[1])))
        island.parents, island.heats, island.tried = [], {}, set()
    _generation(evaluator, islands, broods, heats)


def _generation(
    evaluator: Evaluator, islands: Sequence[Island], broods: list[list[Design]], heats: list[range]
) -> None:
    fields = []
    for island, brood in zip(islands, broods, strict=True):
        unlike = {repr(design): design for design in brood}
        island.tried.update(unlike)
        fields.append([*map(Candidate, unlike.values())])
    for heat, games in enumerate(heats):
        running = [each for field in fields for each in field]
        evaluator.play(running, games)
        # To rank many costs little more than to rank a few, and each keeps its standing.
        evaluator.rank(running, exploring=True)
        for index, island in enumerate(islands):
            # One that the budget stopped short cannot be compared with the rest.
            played = [each for each in fields[index] if each.games == games.stop - heats[0].start]
            most = max(len(broods[index]) // NARROWING ** (heat + 1), 2)
            most = most if island.parents and heat < len(heats) - 1 else max(most, PARENTS)
            fields[index] = island.go_on(evaluator.rank(played, exploring=True), heat, most)
    for island, field in zip(islands, fields, strict=True):
        parents = [each.candidate for each in island.parents]
        island.select(
            evaluator.rank([*parents, *with_kept_steps_firing(evaluator, field)], exploring=True)
        )
    if leaders := _leaders(evaluator, islands):
        evaluator.note(leaders[0])
