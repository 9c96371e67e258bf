"""Plays candidates on shared games, keeps to the budget, and ranks them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from tuner.core.errors import InputError
from tuner.core.evaluate import Floats, evaluate
from tuner.results.types import Milestone
from tuner.runner.pool import Runner
from tuner.runner.workers import Work
from tuner.scenario.point import Point
from tuner.studies.tune.goal import Goal, with_summaries
from tuner.studies.tune.space import Design, Space

FIRST_GAME = 2**40
"""The search's games are numbered from here, so games 1 to N of any run are fresh to it."""
BLOCK = 1000
MARGIN = 2.0
"""How many standard errors a requirement must hold by."""
CAUTION = 0.8
"""How many standard errors are taken off a score, so that a lucky newcomer ranks behind proof."""


@dataclass(eq=False)
class Candidate:
    design: Design
    games: int = 0
    sums: Floats | None = None
    """For each of the goal's inputs: how many values are known, their total and their squares."""
    impossible: bool = False


class Standing(NamedTuple):
    candidate: Candidate
    shortfall: float
    """How far it is from meeting the requirements with a margin; 0 if it does."""
    score: float
    error: float
    headline: float


class Judge:
    def __init__(self, space: Space, goal: Goal, base: Point, runner: Runner) -> None:
        self.space, self._goal, self._runner = space, goal, runner
        self._base, self._inputs = base, goal.inputs(base)
        self._play = Work(partial(_sums, space, self._inputs))
        tunes_knobs = any(dial.path[0] == "knobs" for dial in goal.tuning.dials)
        self._tunes_summaries = tunes_knobs and bool(base.summaries)
        self._cost = len(goal.tuning.across)
        self.budget = goal.tuning.budget // self._cost
        """In games of one candidate, each played at every point of `across`."""
        self.only_compares = not (goal.tuning.targets or goal.tuning.requirements)
        """Luck that all candidates share cannot mislead, as it would about a fixed level."""
        self.spent = 0
        self._seen: set[int] = set()
        self.milestones: list[Milestone] = []
        self._next_game = FIRST_GAME
        runner.progress.expect(goal.tuning.budget)

    @property
    def tried(self) -> int:
        return len(self._seen)

    @property
    def left(self) -> int:
        return self.budget - self.spent

    @property
    def games_played(self) -> int:
        return self.spent * self._cost

    def fresh(self, count: int) -> range:
        """Games that no candidate has played."""
        self._next_game += count
        return range(self._next_game - count, self._next_game)

    def play(self, candidates: Sequence[Candidate], games: range) -> None:
        """Add these games to each one's record. Those beyond the budget are left as they are."""
        affordable = [c for c in candidates if not c.impossible][: self.left // max(len(games), 1)]
        blocks = [games[start : start + BLOCK] for start in range(0, len(games), BLOCK)]
        tasks = [(candidate, block) for candidate in affordable for block in blocks]
        found = self._runner.map([(self._play, (each.design, block)) for each, block in tasks])
        for (candidate, block), sums in zip(tasks, found, strict=True):
            if not sums.size:
                candidate.impossible = True
                continue
            if candidate.sums is None:
                self._seen.add(hash(repr(candidate.design)))
            sums = sums.reshape(3, -1)
            candidate.sums = sums if candidate.sums is None else candidate.sums + sums
            candidate.games += len(block)
            self.spent += len(block)
            self._runner.progress.advance(len(block) * self._cost, None)

    def _formulas_of(self, candidate: Candidate) -> Point:
        """A summary may use a knob that is being tuned."""
        return self.space.point(candidate.design) if self._tunes_summaries else self._base

    def rank(self, candidates: Sequence[Candidate], exploring: bool = False) -> list[Standing]:
        """Those that have played, best first. Equals keep their order.

        While `exploring`, a requirement's margin makes little of a candidate's own few games.
        Otherwise the search would never come near the requirement's edge.
        """
        played = [candidate for candidate in candidates if candidate.sums is not None]
        alike: dict[str, list[Candidate]] = {}
        for candidate in played:
            alike.setdefault(repr(self._formulas_of(candidate).knobs), []).append(candidate)
        found = {
            s.candidate: s for group in alike.values() for s in self._standings(group, exploring)
        }
        return sorted(
            (found[candidate] for candidate in played),
            key=lambda each: (each.shortfall, CAUTION * each.error - each.score),
        )

    def _standings(self, candidates: list[Candidate], exploring: bool) -> list[Standing]:
        known, total, squares = np.array([c.sums for c in candidates]).transpose(1, 2, 0)
        inputs = len(self._inputs)
        with np.errstate(all="ignore"):
            means = total / known
            errors = np.sqrt(np.maximum(squares / known - means**2, 0) / known)
            # Row 0 has the means. Each later row moves one input up or down by its error.
            moves = np.concatenate([np.zeros((1, inputs)), np.eye(inputs), -np.eye(inputs)])
            moved = {
                n: means[i] + moves[:, i, None] * errors[i] for i, n in enumerate(self._inputs)
            }
            values = with_summaries(self._formulas_of(candidates[0]), moved)
            shape = (len(moves), len(candidates))
            score, error = _spread(np.broadcast_to(self._goal.score(values), shape))
            room, doubt = _spread(np.broadcast_to(self._goal.room(values), shape))
            # The fresh games that will judge the winner have luck of their own.
            fresh = np.array([c.games for c in candidates]) / self._base.games
            doubt = doubt * np.sqrt(fresh + (0.25 if exploring else 1))
        shortfall = np.nan_to_num(np.maximum(MARGIN * doubt - room, 0), nan=np.inf, posinf=np.inf)
        shortfall[np.isnan(score)] = np.inf
        headline = np.broadcast_to(evaluate(self._goal.headline, values), shape)[0]
        rows = np.array([shortfall, np.where(np.isnan(score), -np.inf, score), error, headline]).T
        return [Standing(c, *row) for c, row in zip(candidates, rows.tolist(), strict=True)]

    def note(self, leader: Standing) -> None:
        """For the chart of progress."""
        if not np.isnan(leader.headline):
            self.milestones.append(Milestone(games=self.games_played, value=leader.headline))


def _sums(space: Space, inputs: list[str], task: tuple[Design, range]) -> Floats:
    """Empty if the design cannot be played. It is built here, on a worker, beside others' games."""
    design, games = task
    try:
        point = space.point(design)
    except InputError:
        return np.empty(0)
    columns = point.play(games).columns
    if not all(name in columns for name in inputs):
        return np.empty(0)
    values = np.array([columns[name] for name in inputs]).reshape(-1, len(games))
    known = ~np.isnan(values)
    values = np.where(known, values, 0)
    return np.ravel(np.array([known, values, values * values]).sum(axis=2))


def _spread(values: Floats) -> tuple[Floats, Floats]:
    """Row 0, and its standard error from the rows in which one input moved."""
    return values[0], np.sqrt(np.nansum((values[1:] - values[0]) ** 2, axis=0) / 2)
