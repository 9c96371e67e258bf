"""What a tuning run found, in sentences and tables."""

from collections.abc import Iterator
from typing import Any

from tuner.core.errors import listed
from tuner.core.metrics import Metric
from tuner.reporting import words
from tuner.reporting.tabulate import Cell, Grid
from tuner.results.types import Check, PointResult, Tuned

FRAGILE = 0.5
"""A result holds for another skill if at least this share of it is left there."""


def metric_of(result: Tuned, text: str, name: str) -> Metric:
    """A metric by its name, or a stand-in for an expression."""
    if name in [metric.name for metric in result.glossary]:
        return result.metric(name)
    return Metric(text, text, f"`{text}`", "number", each_game=False)


def sentences(result: Tuned) -> Iterator[str]:
    if failed := [check for check in result.checks if not check.met]:
        missed = listed((_wanted(result, check) for check in failed), "and")
        verdict = "is out of reach" if any(c.sure for c in failed) else "was narrowly missed"
        found = f"the search found no design with {missed}"
        yield f"The target {verdict}: {found}. This is the nearest."
    yield _outcome(result)
    if result.across:
        over = listed(result.across[0].params, "and")
        yield f"Those are averages over {words.count(len(result.across), 'point')} of `{over}`."
    yield from (_check(result, check) for check in result.checks)
    yield from _changes(result)
    if result.ties:
        tied = [_params(result, tie.params) for tie in result.ties]
        yield f"Tied with it, within the noise: {'; '.join(tied)}."
    yield from _fragility(result)
    tried = f"{'all ' * result.exhaustive}{words.count(result.designs_tried, 'design')}"
    yield (
        f"The search tried {tried} in {words.count(result.games_played, 'game')}. "
        f"Before and after are measured on {result.best.games:,} others, which it never saw."
    )


def _outcome(result: Tuned) -> str:
    aim = result.aim
    metric = metric_of(result, aim.text, aim.name)
    before, after = words.figure(aim.before, metric), words.figure(aim.after, metric)
    now = words.state(aim.after, metric)
    if all(change.before == change.after for change in result.changes):
        enough = ", and your settings already meet the target" * (
            result.met and aim.kind == "target"
        )
        return f"Nothing helped{enough}. As it stands, {now}."
    if aim.before.mean is None:
        return f"After tuning, {now}. Before, it had no value."
    if result.improved:
        return f"After tuning, {now}. Before, it was {before}."
    if result.gain.high is not None and result.gain.high < 0:
        return f"Nothing helped: the best design allowed gives {after}, against your {before}."
    return f"Nothing helped beyond the noise: the best design gives {after}, against your {before}."


def _wanted(result: Tuned, check: Check) -> str:
    if check.wanted is None:
        return f"`{check.text}`"
    metric, (low, high) = metric_of(result, check.text, check.name), check.wanted
    ends = " to ".join(words.number(end, metric, (high - low) / 2) for end in (low, high))
    return f"“{metric.label}” of {ends}{'%' * (metric.unit != 'number')}"


def _check(result: Tuned, check: Check) -> str:
    if check.after is None:
        figures = [
            f"{n} is {words.figure(result.best.metrics[n], result.metric(n))}" for n in check.uses
        ]
        kind, because = "requirement", listed(figures or ["it uses no metric"], "and")
    else:
        metric = metric_of(result, check.text, check.name)
        kind = "target for"
        because = f"it is {words.figure(check.after, metric)}{words.likely(check.after, metric)}"
    doubt = "" if check.sure else " That is close enough for luck to decide."
    verdict = "met" if check.met else "not met"
    return f"The {kind} {_wanted(result, check)} is {verdict}: {because}.{doubt}"


def _params(result: Tuned, params: dict[str, Any]) -> str:
    said = [f"{words.lower(c.title)} {words.value(params[c.path], 200)}" for c in result.changes]
    return listed(said, "and")


def _changes(result: Tuned) -> Iterator[str]:
    said = []
    for change in (change for change in result.changes if change.before != change.after):
        values = f" from {words.value(change.before)} to {words.value(change.after)}"
        said.append(words.lower(change.title) + values * (not isinstance(change.after, list)))
    if said:
        yield f"What changed: {listed(said, 'and')}."


def _fragility(result: Tuned) -> Iterator[str]:
    """The result at each skill, with a warning if it is good at one of them only."""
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
    holding = [str(point.params["skill"]) for point in points if _holds(result, point, lead)]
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


def _holds(result: Tuned, point: PointResult, lead: Metric) -> bool:
    there, here = point.metrics[lead.name], result.best.metrics[lead.name]
    if there.low is None or there.high is None or here.mean is None:
        return True
    for check in result.checks:
        if check.wanted and check.name == lead.name and check.met:
            return there.low <= check.wanted[1] and there.high >= check.wanted[0]
    slack = FRAGILE * abs(here.mean)
    plain = result.aim.name == lead.name
    too_low = there.high < here.mean - slack and not (plain and result.aim.kind == "minimize")
    too_high = there.low > here.mean + slack and not (plain and result.aim.kind == "maximize")
    return not (too_low or too_high)


def as_lines(value: Any) -> list[str]:
    """A setting for the table of changes: a line for each step of a program or row of a grid."""
    if not isinstance(value, list) or not any(isinstance(v, list | str | dict) for v in value):
        return [words.value(value, 500)]
    # A grid's side is odd, so rows of two are squares.
    if all(isinstance(item, list) and len(item) != 2 for item in value):
        return [" ".join(map(str, row)) for row in value]
    return [f"{number}. {words.value(item, 1100)}" for number, item in enumerate(value, 1)]


def points_table(result: Tuned, points: list[PointResult], titles: list[str]) -> Grid:
    metrics = [result.metric(name) for name in result.show[:5]]
    rows = [
        [Cell(words.value(value, 200)) for value in point.params.values()]
        + [
            Cell(words.figure(point.metrics[m.name], m), words.span(point.metrics[m.name], m))
            for m in metrics
        ]
        for point in points
    ]
    return Grid([*titles, *(metric.label for metric in metrics)], len(titles), rows)
