"""A pinned design, and how the design in the page stands to it."""

import math
from typing import Any

from pydantic import BaseModel

from tuner.core import contest
from tuner.core.metrics import Metric
from tuner.core.stats import Estimate
from tuner.reporting import words
from tuner.scenario.scenario import Scenario
from tuner.workbench.limits import Text

_WANTED = {"wanted": 1, "under": -1, "over": -1}


class Pin(BaseModel):
    """A design with its figures as they were. A file that it uses may change afterwards."""

    text: Text
    uses: list[str]
    stamp: str
    outline: dict[str, dict[str, Any]]
    figures: dict[str, Estimate]


def unpaired(now: Estimate, pinned: Estimate) -> Estimate | None:
    """Estimate a change from two figures alone, where their games cannot be paired."""
    margin = math.hypot(now.margin, pinned.margin)
    if now.mean is None or pinned.mean is None or math.isinf(margin):
        return None
    change = now.mean - pinned.mean
    return Estimate(change, change - margin, change + margin, min(now.n, pinned.n))


def against(
    scenario: Scenario, metric: Metric, pinned: Estimate, change: Estimate | None, same: bool
) -> dict[str, Any]:
    """Say how a figure has changed, and whether that is better if the design's aims tell."""
    found = {"pinned": words.figure(pinned, metric)}
    if same or not change or not change.excludes_zero:
        return found | {"change": "the same" if same else "no clear change"}
    assert pinned.mean is not None and change.mean is not None
    gain = _gain(scenario, metric.name, pinned.mean, pinned.mean + change.mean)
    is_a_win = metric.name in contest.wins(scenario.base.match.outcomes) and not _aim(
        scenario, metric.name
    )
    better, worse = ("fairer", "less fair") if is_a_win else ("better", "worse")
    verdict = {"verdict": better if gain > 0 else worse, "good": gain > 0} if gain else {}
    return found | {"change": words.change(change, metric)} | verdict


def _aim(scenario: Scenario, name: str) -> int:
    """Give 1 if the design's goal is more of this metric, and -1 if it is less."""
    tune = scenario.for_tuning().settings.tune
    aims = ((tune.maximize, 1), (tune.minimize, -1)) if tune else ()
    return next((sign for formula, sign in aims if formula and formula.name == name), 0)


def _gain(scenario: Scenario, name: str, before: float, after: float) -> float:
    outcomes = scenario.base.match.outcomes
    if sign := _aim(scenario, name):
        return sign * (after - before)
    if name in (wins := contest.wins(outcomes)) and len(wins) > 1:
        return abs(before - 1 / len(wins)) - abs(after - 1 / len(wins))
    tone = next((each.tone for each in outcomes if each.metric == name), "")
    return _WANTED.get(tone, 0) * (after - before)
