"""Figures and settings, as a reader would say them."""

import json
import math
from collections.abc import Iterable, Sequence
from typing import Any

from tuner.core import contest
from tuner.core.bots import MIXED
from tuner.core.choices import count as count
from tuner.core.errors import listed, shorten
from tuner.core.metrics import Metric
from tuner.core.scoring import WON
from tuner.core.setting_types import SKILLS
from tuner.core.stats import Estimate
from tuner.results.types import AxisInfo, Stored, Verdict

MISSING = "–"
SHARE = Metric("", "", "", "share")
NUMBER = Metric("", "", "", "number")
"""For figures that are no metric of the game's."""


def _digits(value: float, scale: float, percent: bool) -> int:
    """Enough to show the interval's width, and never to round a rare event to never or always."""
    digits = 1 if percent else 2
    if 0 < scale < math.inf:
        digits = min(max(1 - math.ceil(math.log10(scale)), 0), 6)
        digits = min(max(digits, 1), 3) if percent else digits
    edges = (0, 100) if percent else (0,)
    while digits < 8 and value not in edges and round(value, digits) in edges:
        digits += 1
    return digits


def number(value: float | None, metric: Metric, margin: float = 0, sign: bool = False) -> str:
    """Without its percent sign."""
    if value is None:
        return MISSING
    percent = metric.unit != "number"
    value, margin = (100 * value, 100 * margin) if percent else (value, margin)
    if abs(value) >= 1e12:
        return f"{value:.3g}"
    exact = value == int(value) and (not margin or value == 0 or (percent and value == 100))
    digits = 0 if exact else _digits(value, margin, percent)
    return f"{value + 0.0:{'+' if sign and value else ''},.{digits}f}".replace("-", "−")


def figure(estimate: Estimate, metric: Metric, margin: float | None = None) -> str:
    """31.2%. It is rounded to suit its own margin, or this one."""
    text = number(estimate.mean, metric, estimate.margin if margin is None else margin)
    return text if metric.unit == "number" or estimate.mean is None else f"{text}%"


def span(estimate: Estimate, metric: Metric, sign: bool = False) -> str:
    """30.3 to 32.1%, or nothing where there is no interval."""
    if estimate.low is None or estimate.low == estimate.high:
        return ""
    low, high = (
        number(end, metric, estimate.margin, sign) for end in (estimate.low, estimate.high)
    )
    return f"{low} to {high}{'%' * (metric.unit != 'number' and not sign)}"


def change(estimate: Estimate, metric: Metric) -> str:
    """+4.1 points"""
    text = number(estimate.mean, metric, estimate.margin, sign=True)
    return text if metric.unit == "number" or estimate.mean is None else f"{text} points"


def likely(estimate: Estimate, metric: Metric, sign: bool = False) -> str:
    ends = span(estimate, metric, sign)
    return f" (likely {ends})" if ends else ""


def value(setting: Any, most: int = 60) -> str:
    if isinstance(setting, bool):
        return "yes" if setting else "no"
    if isinstance(setting, list | dict):
        setting = json.dumps(setting, ensure_ascii=False).replace('"', "")
    if isinstance(setting, int | float):
        setting = str(setting).replace("-", "−")
    return shorten("none" if setting is None else " ".join(str(setting).split()), most)


def labels(axis: AxisInfo, most: int = 28) -> list[str]:
    """Short names for an axis's values. They are numbered if shortening makes two alike."""
    short = [value(each, most) for each in axis.values]
    return short if len(set(short)) == len(short) else [f"{n}. {s}" for n, s in enumerate(short, 1)]


def lower(text: str) -> str:
    return text[:1].lower() + text[1:]


def upper(text: str) -> str:
    return text[:1].upper() + text[1:]


def setting(axis: AxisInfo, chosen: Any) -> str:
    said = labels(axis, 60)[axis.values.index(chosen)]
    if axis.name == "scenario":
        return said
    if axis.name == "players" and axis.numeric and chosen != 1:
        return f"{said} {axis.title.removeprefix('Number of ').lower()}"
    return f"{lower(axis.title)} {'at ' * axis.numeric}{said if axis.numeric else f'“{said}”'}"


def settings(axes: Iterable[AxisInfo], params: dict[str, Any]) -> str:
    said = [setting(axis, params[axis.name]) for axis in axes]
    return listed(said, "and") if said else ""


def skill(level: str | float) -> str:
    return level if isinstance(level, str) else f"skill {level:g}"


def near_skill(skill: float) -> str:
    if near := [name for name, level in SKILLS.items() if abs(level - skill) <= 0.05]:
        return f"about {near[0]}"
    below = [name for name, level in SKILLS.items() if level < skill]
    return f"between {below[-1]} and {list(SKILLS)[len(below)]}"


def facing(result: Stored) -> str:
    """The bots oppose the design, unless they play each other or are the ones who win."""
    together = any(outcome.metric == WON.name for outcome in result.outcomes)
    return "with" if together or contest.wins(result.outcomes) else "against"


def against(result: Stored, skills: Sequence[str | float], styles: Sequence[str] = ()) -> str:
    """against casual tanks; or nothing, where no bot plays."""
    kinds = [skill(each) for each in dict.fromkeys(skills)]
    said = f"{listed(kinds, 'and')} {result.players_noun}" if kinds else ""
    if result.styles and set(styles) == {MIXED}:
        said = f"a mixed table of {said}"
    elif result.styles and styles:
        said += f" ({listed(map(style, dict.fromkeys(styles)), 'and')})"
    return f"{facing(result)} {said}" if kinds else ""


def style(name: str) -> str:
    return name.replace("_", " ")


def team(name: str) -> str:
    """the flankers, the wary team"""
    if name == MIXED:
        return "a mixed table"
    return f"the {style(name)}{'' if name.endswith(('s', 'line', 'rabble')) else ' team'}"


def players(result: Stored, axes: Sequence[AxisInfo], params: dict[str, Any]) -> str:
    """against novice tanks; from axes that vary who plays."""
    names = [axis.name for axis in axes]
    if names == ["skill"]:
        return against(result, [params["skill"]])
    if names == ["style"]:
        return f"{facing(result)} {team(params['style'] or MIXED)}"
    return f"with {settings(axes, params)}"


def where(axes: Iterable[AxisInfo], params: dict[str, Any], sentence: str) -> str:
    """The sentence, opening with the point of the sweep that it is about."""
    said = settings(axes, params)
    return f"{upper(said)}: {sentence}" if said else upper(sentence)


def state(estimate: Estimate, metric: Metric) -> str:
    """One figure as a clause, with its interval."""
    if estimate.mean is None:
        return f"“{metric.label}” has no value in these games"
    if metric.unit != "rate":
        verb = "averages" if metric.each_game else "is"
        said = f"{verb} {figure(estimate, metric)}{likely(estimate, metric)}"
        return f"{metric.phrase} {said}"
    if estimate.mean == 0:
        most = number(estimate.high, metric, estimate.margin)
        games = count(estimate.n, "game")
        return f"{metric.phrase} in none of {games} (so likely under {most}%)"
    share = f"{figure(estimate, metric)} of games{likely(estimate, metric)}"
    return f"{metric.phrase} in {share}"


def judged(estimate: Estimate, metric: Metric, sure: bool) -> str:
    """In a close call it gets another digit, or it could seem to be on the wrong side."""
    return figure(estimate, metric, None if sure else estimate.margin / 10)


def doubt(check: Verdict, close: str) -> str:
    if check.unknown:
        return " It cannot be worked out, since it divides by zero or uses a figure with no value."
    return "" if check.sure else f" {close}"
