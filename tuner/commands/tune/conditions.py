"""These sentences say how a tuned design keeps its conditions, on average and at each point."""

from collections.abc import Iterator

from tuner.commands.tune.reading import holds_at, leading, metric_of, worst_of
from tuner.commands.tune.result import Check, Tuned
from tuner.core.bots import MIXED
from tuner.core.contest import AGAINST
from tuner.core.errors import listed
from tuner.reporting import words
from tuner.results.types import PointResult

MOST_POINTS_SAID = 8


def wanted(result: Tuned, check: Check) -> str:
    if check.wanted is None:
        return f"`{check.text}`"
    metric, (low, high) = metric_of(result, check.text, check.name), check.wanted
    ends = " to ".join(words.number(end, metric, (high - low) / 2) for end in (low, high))
    return f"“{metric.label}” of {ends}{'%' * (metric.unit != 'number')}"


def checked(result: Tuned, check: Check) -> str:
    if check.worst and (check.worst.params or MIXED in check.worst.styles):
        where = _where(check.worst) or "at the mixed table"
        figures = f"{where}, {_figures(result, check.worst, check.uses, check.sure)}"
        verdict = "holds everywhere" if check.met else "does not hold everywhere"
        doubt = words.doubt(check, "That is close enough for luck to decide.")
        return f"The condition `{check.text}` {verdict}. At its worst, {figures}.{doubt}"
    if check.after is None:
        kind, because = "requirement", _figures(result, result.best, check.uses, check.sure)
    else:
        metric = metric_of(result, check.text, check.name)
        kind = "target for"
        because = f"it is {words.figure(check.after, metric)}{words.likely(check.after, metric)}"
    doubt = words.doubt(check, "That is close enough for luck to decide.")
    verdict = "met" if check.met else "not met"
    return f"The {kind} {wanted(result, check)} is {verdict}: {because}.{doubt}"


def usual_limits(result: Tuned) -> Iterator[str]:
    """Give the limits that are kept in one sentence. One that is missed has its own."""

    def figures(everywhere: bool) -> list[str]:
        return [
            f"“{metric.label}” is "
            + words.figure((check.worst or result.best).of(metric.name), metric)
            for check in result.checks
            if check.usual and check.met and check.everywhere == everywhere
            for metric in map(result.metric, check.uses)
        ]

    overall, at_worst = figures(everywhere=False), figures(everywhere=True)
    if overall:
        worst = f" At the worst for any one team, {listed(at_worst, 'and')}." if at_worst else ""
        yield f"It keeps the limits for a lively game: {listed(overall, 'and')}.{worst}"


def at_each_point(result: Tuned) -> Iterator[str]:
    """An average must never hide a point that fails."""
    lead, worst = leading(result), worst_of(result, result.across)
    paths = [*result.across[0].params]
    # The sentence on skills has those figures.
    if not (paths == ["skill"] and result.by_skill):
        over = listed((f"`{path}`" for path in paths), "and")
        yield f"Those are averages over {words.count(len(result.across), 'point')} of {over}."
        if len(result.across) <= MOST_POINTS_SAID:
            each = (f"{words.figure(p.of(lead.name), lead)} {_where(p)}" for p in result.across)
            yield f"“{lead.label}” is {listed(each, 'and')}."
        said = f"{_where(worst)}, “{lead.label}” is {words.figure(worst.of(lead.name), lead)}"
        if not holds_at(result, worst, lead):
            yield f"Take care: {said}."
        elif len(result.across) > MOST_POINTS_SAID:
            yield f"At the worst point, {said}."
    for index, check in enumerate(result.checks):
        failing = [p for p in result.across if index < len(p.expect) and not p.expect[index].met]
        if failing and check.met and not check.usual:
            first, count = failing[0], f"{len(failing)} of the {len(result.across)} points"
            because = _figures(result, first, first.expect[index].uses)
            yield (
                f"Take care: {wanted(result, check)} is met on average, but not at {count}: "
                f"{_where(first)}, {because}. Under `every`, a condition must hold at each."
            ) + _pairings_hint(list(first.params))


def _where(point: PointResult) -> str:
    params, pairing = dict(point.params), ""
    style = params.pop("style", None) if list(params)[-2:] != ["style", AGAINST] else None
    if AGAINST in params:
        other, one = (words.value(params.popitem()[1]) for _ in range(2))
        pairing = f"for {one} against {other}"
    said = [f"`{path}` at {words.value(v)}" for path, v in params.items()]
    parts = [
        pairing,
        f"with {listed(said, 'and')}" if said else "",
        style and f"against {words.team(style)}",
    ]
    return " ".join(filter(None, parts))


def _figures(result: Tuned, point: PointResult, names: list[str], sure: bool = True) -> str:
    said = [f"{n} is {words.judged(point.of(n), result.metric(n), sure)}" for n in names]
    return listed(said or ["it uses no metric"], "and")


def _pairings_hint(paths: list[str]) -> str:
    keys = [path.split(".")[-1] for path in paths if path.startswith("players.")]
    twice = next((key for key in keys if keys.count(key) > 1), None)
    return f" To even out every pairing, use `matchups: {twice}` too." if twice else ""
