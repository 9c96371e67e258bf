"""A standing is a candidate's score, and how far it is from meeting the conditions."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tuner.commands.tune.goal import Goal, inputs_of, room, with_summaries
from tuner.commands.tune.opponents import AS_WRITTEN
from tuner.commands.tune.space import Design
from tuner.core.evaluate import Floats, evaluate
from tuner.core.expressions import Expression
from tuner.scenario.experiment import known_mean
from tuner.scenario.point import Point

Figure = Callable[[Mapping[str, ArrayLike]], Floats]
MARGIN = 2.0
"""A condition must hold by this many standard errors."""
PENALTY = 4.0
"""While exploring, missing a condition by 0.01 costs about this many hundredths of the score."""
STRICTER, WIDER, STRICTEST = 2.5, 0.5, 2
"""Each level of strictness multiplies that cost, and adds standard errors to the margin.

A leader is picked on its own games, so without a margin it keeps a condition only by their luck.
"""
STYLE_GAMES = 1500
"""At most this many fresh games judge a design against one style, at one point of `across`."""
HARDEST, WEIGHT_OF_THE_HARDEST = 0.1, 0.5
"""A real table has one style and one skill, so this share of the tables has this weight."""


@dataclass(eq=False)
class Candidate:
    design: Design
    games: int = 0
    sums: Floats | None = None
    """Each input has a count, a total and squares, by point of `across` and group of opponents."""
    impossible: bool = False
    judged: tuple[Any, ...] = ()
    """It was last ranked with these games, this strictness and this goal."""
    figures: tuple[Any, ...] = ()
    """Its standing then had these figures."""


class Standing(NamedTuple):
    candidate: Candidate
    shortfall: float
    """It is this far from meeting the conditions with a margin, or 0 if it meets them."""
    score: float
    error: float
    headline: float
    failing: bool
    """It surely misses a condition."""
    missing: bool
    """Its games so far miss a condition, though that may be luck."""


class WithErrors:
    """Means carry their errors into any figure made of them. The inputs are the last axis."""

    def __init__(self, means: Floats, errors: Floats, inputs: list[str], formulas: Point) -> None:
        self._means, self._errors, self._inputs, self._formulas = means, errors, inputs, formulas

    def _columns(self) -> dict[str, Floats]:
        return {name: self._means[..., index] for index, name in enumerate(self._inputs)}

    def value(self, figure: Figure) -> Floats:
        found = figure(with_summaries(self._formulas, self._columns()))
        return np.broadcast_to(found, self._means.shape[:-1])

    def of(self, figure: Figure, trees: Sequence[Expression]) -> tuple[Floats, Floats]:
        """Work out a figure that is made of these expressions, and its standard error."""
        moving = inputs_of(trees, self._formulas)
        shape, columns = (1 + 2 * len(moving), *self._means.shape[:-1]), self._columns()
        # Row 0 has the means. Each later row moves one input up or down by its error.
        for row, name in enumerate(moving, 1):
            error, moved = self._errors[..., self._inputs.index(name)], np.empty(shape)
            moved[:] = columns[name]
            moved[row] += error
            moved[row + len(moving)] -= error
            columns[name] = moved
        values = np.broadcast_to(figure(with_summaries(self._formulas, columns)), shape)
        squares = (values[1:] - values[0]) ** 2
        return values[0], np.sqrt(np.where(np.isnan(squares), 0, squares).sum(axis=0) / 2)


def means_and_errors(sums: Floats) -> tuple[Floats, Floats]:
    known, total, squares = sums[..., 0, :], sums[..., 1, :], sums[..., 2, :]
    means = total / known
    return means, np.sqrt(np.maximum(squares / known - means**2, 0) / known)


def _over_points(sums: Floats) -> tuple[Floats, Floats]:
    """Each point of `across` that has a value counts alike."""
    means, errors = means_and_errors(sums)
    has = ~np.isnan(means)
    count = has.sum(axis=1)
    spread = np.sqrt(np.where(has, errors**2, 0).sum(axis=1))
    return np.where(has, means, 0).sum(axis=1) / count, spread / count


@np.errstate(all="ignore")
def standings(
    candidates: list[Candidate], goal: Goal, formulas: Point, strictness: int | None
) -> list[Standing]:
    """Work out each candidate's standing. A search that is still exploring gives a `strictness`.

    With an objective, missing a condition then only costs some of the score, more at each level.
    Otherwise the search would never come near a condition's edge, or cross it to a better design.
    """
    tuning, sums = goal.tuning, np.array([candidate.sums for candidate in candidates])
    means = partial(WithErrors, inputs=goal.inputs(formulas), formulas=formulas)
    as_written = means(*_over_points(sums[:, :, AS_WRITTEN]))
    by_style = tuning.objective and sums.shape[2] > 1
    scored = means(*_over_points(sums.sum(axis=2))) if by_style else as_written
    score, error = scored.of(goal.score, goal.scored)
    if by_style:
        by_table = sums[:, :, AS_WRITTEN + 1 :].reshape(len(sums), -1, *sums.shape[3:])
        score = score + WEIGHT_OF_THE_HARDEST * _drop_at_the_hardest(by_table, goal, means)
    games = sums[..., 0, :].max(axis=-1, initial=0)
    # The fresh games that will judge the winner have luck of their own.
    finals = np.array([formulas.games] + [min(formulas.games, STYLE_GAMES)] * (sums.shape[2] - 1))
    overall = games[:, :, AS_WRITTEN].sum(axis=1)
    tests: list[tuple[Expression, WithErrors, Floats, Floats | int]] = [
        (each, as_written, overall, formulas.games) for each in tuning.requirements
    ]
    if tuning.every:
        at_each = means(*means_and_errors(sums))
        tests += [(each, at_each, games, finals) for each in tuning.every]
    shortfall, failing = np.zeros(len(candidates)), np.zeros(len(candidates), bool)
    missing = failing.copy()
    exploring, level = strictness is not None, strictness or 0
    lenient = exploring and tuning.objective is not None
    for condition, figures, played, final in tests:
        of_many = figures is not as_written
        slack, doubt = figures.of(partial(room, [condition]), [condition])
        missing |= _worst(slack < 0)
        if lenient:
            # The worst of many small samples always looks bad, so each is given its doubt.
            margin = doubt * (MARGIN * np.sqrt(played / final) - of_many + WIDER * level)
        else:
            margin = doubt * MARGIN * np.sqrt(played / final + (0.25 if exploring else 1))
            sure = slack + (1 + of_many) * MARGIN * doubt < 0
            failing |= _worst(sure) & (not (exploring and of_many))
        missed = np.nan_to_num(np.maximum(margin - slack, 0), nan=np.inf, posinf=np.inf)
        shortfall += _worst(np.where(played > 0, missed, 0)) / _scale(condition)
    if lenient:
        cost = PENALTY * STRICTER**level * np.minimum(shortfall, 1e9)
        # A score above 0 must stay there, or of two that miss alike the worse would rank higher.
        score = np.where(score > 0, score * np.exp(-cost), score * (1 + cost)) - 0.01 * cost
        shortfall = np.zeros(len(candidates))
    shortfall[np.isnan(score)] = np.inf
    headline = as_written.value(partial(evaluate, goal.headline))
    rows = np.array([shortfall, np.where(np.isnan(score), -np.inf, score), error, headline]).T
    each = zip(candidates, rows.tolist(), failing.tolist(), missing.tolist(), strict=True)
    return [Standing._make([candidate, *row, *flags]) for candidate, row, *flags in each]


def _worst(values: NDArray[Any]) -> NDArray[Any]:
    """Take each candidate's highest value, over any points and styles."""
    return np.asarray(values.reshape(len(values), -1).max(axis=1))


def _scale(condition: Expression) -> float:
    """Missing 4 turns by one is about as bad as missing a rate by 0.25."""
    return max([1.0, *(abs(node.value) for node in condition.walk() if node.kind == "number")])


def _drop_at_the_hardest(
    sums: Floats, goal: Goal, means: Callable[[Floats, Floats], WithErrors]
) -> Floats:
    """Work out each candidate's score at its hardest tables, less its mean over them all.

    The worst of many small samples always looks bad, so each table's score is first drawn toward
    the mean, by as much as luck could explain (empirical Bayes).
    """
    scores, games = means(*means_and_errors(sums)).value(goal.score), sums[..., 0, :].max(axis=-1)
    pooled = means(*means_and_errors(sums.sum(axis=1))).of(goal.score, goal.scored)[1] ** 2
    luck = (pooled * games.sum(axis=1))[:, None] / np.where(games > 0, games, np.nan)
    gaps = scores - known_mean(scores, 1)[:, None]
    real = np.maximum(known_mean(gaps**2 - luck, 1), 0)[:, None]
    # Tables that played no game sort last.
    lowest = np.sort(gaps * real / (real + luck), axis=1)
    count = max(round(HARDEST * (games > 0).sum(axis=1).max()), 1)
    return np.asarray(np.minimum(np.nan_to_num(known_mean(lowest[:, :count], 1)), 0))


@np.errstate(all="ignore")
def mean_figures(candidates: list[Candidate], goal: Goal, formulas: Point) -> dict[str, ArrayLike]:
    """Average each of the goal's metrics for each candidate, as the scenario is written."""
    sums = np.array([candidate.sums for candidate in candidates])[:, :, AS_WRITTEN]
    means = dict(zip(goal.inputs(formulas), _over_points(sums)[0].T, strict=True))
    return with_summaries(formulas, means)
