"""This search is for a game whose bots must learn each design before they can judge it.

Training is slow, so it tries few designs: some spread over the space, and then some near the best.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from random import Random

from tuner.commands.tune.evaluator import Evaluator
from tuner.commands.tune.space import Design, Space
from tuner.commands.tune.standings import Candidate

FEWEST_DESIGNS, MOST_DESIGNS = 16, 64
GAMES_TO_A_TRAINING = 10
"""Between those, a design is tried for each time that the budget holds this many trainings."""
AT_ONCE, PARENTS = 2, 3
DRAWS = 200
"""After this many draws, it takes it that no new design is to be had that way."""


def affordable(evaluator: Evaluator) -> int:
    """Count the designs that can each have a learner of their own."""
    trainings = evaluator.budget // (GAMES_TO_A_TRAINING * max(evaluator.games_to_train, 1))
    return min(max(trainings, FEWEST_DESIGNS), MOST_DESIGNS)


def explore(evaluator: Evaluator, budget: int, rng: Random) -> list[Design]:
    """Play some designs, all on the same games, and return them best first."""
    space, count = evaluator.space, affordable(evaluator)
    games, tried = evaluator.fresh(max(budget // count, 1)), dict[str, Candidate]()

    def play(designs: Iterable[Design], most: int) -> bool:
        new = (Candidate(each) for each in designs if repr(each) not in tried)
        batch = [tried.setdefault(repr(each.design), each) for each in islice(new, most)]
        evaluator.train([each.design for each in batch])
        evaluator.play(batch, games)
        return bool(batch)

    play(_spread(space, count // 3, rng), count // 2)
    while len(tried) < count and (ranked := evaluator.rank([*tried.values()])):
        evaluator.note(ranked[0])
        parents = [each.candidate.design for each in ranked[:PARENTS]]
        if not play(_children(space, parents, rng), min(AT_ONCE, count - len(tried))):
            break
    return [each.candidate.design for each in evaluator.rank([*tried.values()])]


def _spread(space: Space, most_ends: int, rng: Random) -> Iterator[Design]:
    """Give the designer's own, some with a parameter at an end of its range, then random ones."""
    yield space.start
    ends = [
        space.with_value(space.start, index, value)
        for index, parameter in enumerate(space.tuning.parameters)
        for samples in [parameter.variation.samples()]
        for value in (*samples[:1], *samples[-1:])
    ]
    yield from rng.sample(ends, min(len(ends), most_ends))
    yield from (space.random(rng) for _ in range(DRAWS))


def _children(space: Space, parents: list[Design], rng: Random) -> Iterator[Design]:
    for _ in range(DRAWS):
        crosses = rng.random() < 0.5
        yield (
            space.crossed(parents[0], rng.choice(parents), rng)
            if crosses
            else space.nudged(parents[0], rng)
        )
    yield from (space.random(rng) for _ in range(DRAWS))
