"""What a tuned design should do at a table that the search never met, as a teacher would say it."""

from collections.abc import Iterator

from tuner.commands.tune.result import Tuned
from tuner.core.metrics import Metric
from tuner.core.stats import Estimate
from tuner.reporting import words

_NUMBERS = "no one two three four five six seven eight nine ten".split()  # noqa: SIM905
_FRACTIONS = [(n, of) for of in (2, 3, 4, 5) for n in range(1, of) if (n, of) != (2, 4)]
_FRACTIONS += [(1, 7), (1, 10), (7, 10), (9, 10)]
RARE = 0.07


def _games(count: int) -> str:
    return f"{_NUMBERS[count] if count < len(_NUMBERS) else count} game{'s' * (count != 1)}"


def how_often(rate: float) -> str:
    """A rate in round words, such as "about three games in five"."""
    if not RARE <= rate <= 1 - RARE:
        return "hardly any games" if rate < RARE else "nearly every game"
    count, of = min(_FRACTIONS, key=lambda each: abs(each[0] / each[1] - rate))
    return f"about {_games(count)} in {_NUMBERS[of]}"


def figure(value: float, lead: Metric) -> str:
    """A forecast from a few kinds of team is not good to a tenth of a point."""
    if lead.unit == "number":
        return words.figure(Estimate(value, value, value, 1), lead)
    return f"{value:.0%}"


def sentences(result: Tuned, leads: bool) -> Iterator[str]:
    """The forecast and its spread. One that `leads` the report says that it is after tuning."""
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
