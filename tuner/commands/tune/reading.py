"""These functions read a result: its leading metric, where that is worst, and where it holds."""

import math

from tuner.commands.tune.result import Tuned
from tuner.core.bots import MIXED
from tuner.core.contest import AGAINST, SHARE
from tuner.core.evaluate import evaluate
from tuner.core.expressions import parse
from tuner.core.metrics import Metric
from tuner.reporting import players
from tuner.results.types import PointResult


def metric_of(result: Tuned, text: str, name: str) -> Metric:
    """Find a metric by its name, or make a stand-in for an expression."""
    if name in [metric.name for metric in result.glossary]:
        return result.metric(name)
    return Metric(text, text, f"`{text}`", "number", each_game=False)


def leading(result: Tuned) -> Metric:
    return result.metric(result.show[0])


def is_for_strangers(result: Tuned) -> bool:
    """Say whether a new design was sought for tables in general, not a known one or a level."""
    changed = any(change.before != change.after for change in result.changes)
    return changed and set(result.best.styles) == {MIXED} and result.aim.kind != "target"


def is_about_evenness(result: Tuned) -> bool:
    """Say whether the goal is even matchups, whose average is 50% whatever the design."""
    over_matchups = bool(result.across) and AGAINST in result.across[0].params
    return over_matchups and result.aim.name == SHARE.name and result.aim.kind == "target"


def _meets(result: Tuned, value: float) -> bool | None:
    """Say whether this value of the leading metric meets its conditions, or None if it has none."""
    name = result.show[0]
    trees = [parse(check.text) for check in result.checks if check.uses == [name]]
    plain = [tree for tree in trees if tree.names() == [name]]
    if result.aim.kind != "target" or not plain:
        return None
    return all(evaluate(tree, {name: value}) == 1 for tree in plain)


def _better(result: Tuned) -> int:
    """Give 1 if more of the leading metric is only better, -1 if less is, and otherwise 0."""
    if result.aim.kind == "target":
        return bool(_meets(result, math.inf)) - bool(_meets(result, -math.inf))
    return (1 if result.aim.kind == "maximize" else -1) * (result.aim.name == result.show[0])


def worst_of(result: Tuned, points: list[PointResult]) -> PointResult:
    lead = leading(result)
    ranked = players.ranked(points, lead)
    if better := _better(result):
        return ranked[0 if better > 0 else -1]
    if wanted := next((c.wanted for c in result.checks if c.name == lead.name), None):
        return max(ranked, key=lambda p: abs((p.of(lead.name).mean or 0) - sum(wanted) / 2))
    here = result.best.of(lead.name).mean or 0
    return max(ranked, key=lambda point: abs((point.of(lead.name).mean or 0) - here))


def holds_at(result: Tuned, point: PointResult, lead: Metric) -> bool:
    there, here = point.metrics[lead.name], result.best.metrics[lead.name]
    if there.low is None or there.high is None or here.mean is None:
        return True
    for check in result.checks:
        if check.wanted and check.name == lead.name and check.met:
            return there.low <= check.wanted[1] and there.high >= check.wanted[0]
    if _meets(result, here.mean):
        return any(_meets(result, end) for end in (there.low, there.mean or 0, there.high))
    return players.holds(point, result.best, lead, _better(result))
