"""The search's races: one for the best design, and one for the nearest that meets the goal."""

import math
from collections.abc import Sequence

from tuner.commands.tune.evaluator import Evaluator
from tuner.commands.tune.space import Design
from tuner.commands.tune.standings import Candidate, Standing
from tuner.studies.racing import Heat, race

BEHIND = 3.0
"""A design is given up when it is this many standard errors behind the leader."""
HEATS, FEW, FEWEST_DESIGNS = 4, 6, 30
FEWEST_GAMES, MOST_GAMES = 50, 20_000
"""In the race for the nearest design, each plays between this many games in a heat."""


def best_first(evaluator: Evaluator, designs: Sequence[Design], budget: int) -> list[Design]:
    """Race the designs. Each heat at least halves the field, and drops any that is far behind."""

    def play(running: list[Candidate], games: int) -> list[Candidate]:
        ranked = evaluator.heat(running, games)
        for leader in evaluator.rank(ranked[:1]):
            evaluator.note(leader)
        return ranked

    def in_doubt(ranked: list[Candidate]) -> list[Candidate]:
        standings = evaluator.rank(ranked)
        return [each.candidate for each in standings if _may_catch_up(each, standings[0])]

    # A short first heat rules out what is plainly bad, so a clear case ends early.
    halvings = range(math.ceil(math.log2(len(designs))), -1, -1)
    heats = [Heat(len(designs), 0.25), *(Heat(max(2**n, 2)) for n in halvings)]
    ranked = race([*map(Candidate, designs)], heats, min(budget, evaluator.left), play, in_doubt)
    return [each.design for each in ranked]


def _may_catch_up(standing: Standing, leader: Standing) -> bool:
    # A margin shrinks with more games, so one that falls short now may yet qualify.
    if standing.shortfall or leader.shortfall:
        return True
    # With no event seen yet there is no spread to go by, so allow for a few.
    doubt = math.hypot(leader.error, standing.error) + 1 / standing.candidate.games
    return leader.score - standing.score <= BEHIND * doubt


def nearest_first(evaluator: Evaluator, designs: list[Design], budget: int) -> list[Design]:
    """Find the designs that meet the goal, if any, with the nearest to the designer's own first."""
    met: list[Candidate] = []

    def nearest(standings: list[Standing]) -> list[Candidate]:
        candidates = (each.candidate for each in standings)
        return sorted(candidates, key=lambda each: evaluator.space.distance(each.design))

    def play(running: list[Candidate], games: int) -> list[Candidate]:
        return evaluator.heat(running, min(games, MOST_GAMES))

    def in_doubt(ranked: list[Candidate]) -> list[Candidate]:
        standings = evaluator.rank(ranked)
        met[:] = nearest([each for each in standings if evaluator.meets(each)])
        possible = nearest([each for each in standings if not each.failing and each.shortfall])
        best = ranked[: max(len(ranked) // 4, FEW)]
        return list(dict.fromkeys([*met[:FEW], *possible[:FEW], *best]))

    heats = [Heat(max(budget // (HEATS * FEWEST_GAMES), FEWEST_DESIGNS))] * HEATS
    near = sorted(designs, key=evaluator.space.distance)
    race([*map(Candidate, near)], heats, budget, play, in_doubt)
    return [each.design for each in met]
