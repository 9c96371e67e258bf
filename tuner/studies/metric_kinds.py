"""A designer's game never declares its metrics, and its first few games can mislead about them."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tuner.results.types import Stored
from tuner.runner.pool import Surprises
from tuner.runner.tally import CUBES, KNOWN, SQUARES, TOTAL, Tally
from tuner.scenario.point import Point

NO_CONTEST = "some games have several winners, or no one ending"


def note_surprises(points: Sequence[Point], tally: Tally, surprises: Surprises) -> None:
    for point, sums in zip(points, tally.sums, strict=True):
        rates = {metric.name for metric in point.metrics if metric.unit == "rate"}
        surprises.numbers |= {n for n in rates if len({*sums[n][[TOTAL, SQUARES, CUBES]]}) > 1}
        ends = [outcome.metric for outcome in point.match.outcomes]
        if ends and rates.issuperset(ends):
            surprises.no_contest |= sum(sums[n][TOTAL] for n in ends) != sums[ends[0]][KNOWN]


def restate(result: Stored, surprises: Surprises) -> None:
    """As it would have been, had the first games shown what later ones did."""
    numbers = surprises.numbers
    for index, metric in enumerate(result.glossary):
        uses = (
            numbers & {*re.findall(r"\w+", metric.meaning.casefold())}
            if metric.unit == "share"
            else ()
        )
        if (metric.unit == "rate" and metric.name in numbers) or uses:
            said = f"“{metric.name.replace('_', ' ')}”"
            result.glossary[index] = replace(metric, unit="number", phrase=said)
    if surprises.no_contest:
        result.outcomes = []
        result.warnings.append(
            f"{NO_CONTEST.capitalize()}, so the seats' wins need not add up to 100%."
        )
