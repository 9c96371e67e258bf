"""These sentences say what to expect of a tuned design at other tables, as a teacher would."""

from collections.abc import Iterator
from statistics import fmean

from tuner.commands.tune.reading import (
    holds_at,
    leading,
    worst_of,
)
from tuner.commands.tune.result import Tuned
from tuner.core.errors import listed
from tuner.core.metrics import Metric
from tuner.core.stats import Estimate
from tuner.reporting import players, words

_NUMBERS = "no one two three four five six seven eight nine ten".split()  # noqa: SIM905
_FRACTIONS = [(n, of) for of in (2, 3, 4, 5) for n in range(1, of) if (n, of) != (2, 4)]
_FRACTIONS += [(1, 7), (1, 10), (7, 10), (9, 10)]
RARE = 0.07


def _games(count: int) -> str:
    return f"{_NUMBERS[count] if count < len(_NUMBERS) else count} game{'s' * (count != 1)}"


def how_often(rate: float) -> str:
    """Put a rate in round words, such as "about three games in five"."""
    if not RARE <= rate <= 1 - RARE:
        return "hardly any games" if rate < RARE else "nearly every game"
    count, of = min(_FRACTIONS, key=lambda each: abs(each[0] / each[1] - rate))
    return f"about {_games(count)} in {_NUMBERS[of]}"


def figure(value: float, lead: Metric) -> str:
    """A forecast from a few kinds of team is not good to a tenth of a point."""
    if lead.unit == "number":
        return words.figure(Estimate(value, value, value, 1), lead)
    return f"{value:.0%}"


def forecast(result: Tuned, leads: bool) -> Iterator[str]:
    """Give the forecast and its spread. One that `leads` the report says it is after tuning."""
    if result.strangers is None:
        return
    lead, found = result.metric(result.show[0]), result.strangers
    mean, low, high = (figure(value, lead) for value in (found.mean, found.low, found.high))
    opening = f"{'Once tuned, at' if leads else 'At'} a table of a kind that the search never met"
    if lead.unit != "rate":
        yield f"{opening}, “{lead.label}” is about {mean}."
    else:
        said = f"{opening}, {lead.phrase} in {how_often(found.mean)} ({mean})."
        if result.seen_within:
            said += f" Nine classes in ten see it within {_games(result.seen_within)}."
        yield said
    teams = words.count(len(result.held_out), "team")
    yield f"That is from {teams} of bots that were kept back. Tables differ: from {low} to {high}."
    theirs = fmean(point.of(lead.name).mean or 0 for point in result.held_out)
    if (
        theirs > found.mean
        and figure(theirs, lead) != mean
        and found.mean == result.best.of(lead.name).mean
    ):
        yield (
            f"They average {figure(theirs, lead)}, but do not expect more of a new table than of "
            "the mixed one that it was tuned for."
        )


def at_each_style(result: Tuned) -> Iterator[str]:
    if result.by_style is None:
        return
    lead, points = leading(result), result.by_style.points
    worst = worst_of(result, [*points, *result.held_out])
    yield f"At its worst style, “{lead.label}” is {players.at(worst, lead)}."
    if warning := players.for_few(points, [p for p in points if holds_at(result, p, lead)]):
        yield warning


def at_each_skill(result: Tuned) -> Iterator[str]:
    """Give the result at each skill, with a warning if it is good at only some."""
    if result.by_skill is None:
        return
    lead, points = result.metric(result.show[0]), result.by_skill.points
    figures = {str(point.params["skill"]): point.metrics[lead.name] for point in points}
    said = listed(
        (
            f"{words.figure(f, lead)} {words.against(result, [skill])}"
            for skill, f in figures.items()
        ),
        "and",
    )
    holding = [str(point.params["skill"]) for point in points if holds_at(result, point, lead)]
    if len(holding) == len(points):
        yield f"At each skill, “{lead.label}” is {said}."
        return
    only = (
        f"for {listed(holding, 'and')} {result.players_noun} only"
        if holding
        else "at none of the named skills"
    )
    mixed = len(set(result.best.skills)) > 1
    advice = "" if mixed else " To tune for several, add `across: {skill: [novice, casual]}`."
    yield f"Take care: this holds {only}. “{lead.label}” is {said}.{advice}"
