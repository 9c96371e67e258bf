"""The form of each question, made from the registry of commands and filled in from the design."""

import contextlib
from typing import Any

from tuner import commands
from tuner.commands.command import SCENARIO, Command, Option
from tuner.core import contest
from tuner.core.metrics import Metric
from tuner.core.setting_types import read_decimal
from tuner.scenario.scenario import Scenario
from tuner.scenario.text.splicing import written_at
from tuner.scenario.text.yaml_nodes import plain
from tuner.scenario.vary.ranges import read_range
from tuner.workbench.actions.bench import Bench
from tuner.workbench.actions.controls import in_words
from tuner.workbench.actions.outline import labels_of, settings_of
from tuner.workbench.actions.wording import Wording
from tuner.workbench.limits import Text

AS_WRITTEN, EVEN = "as written", "even wins"
"""Goals that are no metric's name."""


def suited(scenario: Scenario) -> list[Command]:
    every = map(commands.find, commands.NAMES)
    return [each for each in every if getattr(each.part("study"), "suits", bool)(scenario)]


def boxes_of(command: Command) -> list[Option]:
    return [e for e in (*command.form_only, *command.options) if e != SCENARIO and e.box != "none"]


def key_of(option: Option) -> tuple[str, ...]:
    """Give the scenario's key that a box of ranges stands for."""
    return tuple((option.sets or "sweep").split("."))


def forms(bench: Bench, file: str, text: Text) -> dict[str, Any]:
    """List the questions that suit a design, and the settings and measures that they can name."""
    scenario = bench.load(file, text)
    return {
        "questions": [_form(each, scenario) for each in suited(scenario)],
        "settings": _choosable(scenario),
        "metrics": [
            {"name": each.name, "label": each.label, "percent": each.unit != "number"}
            | {"meaning": Wording()(each.meaning)}
            for each in metrics_of(scenario)
        ],
        "endings": [each.metric for each in scenario.base.match.outcomes],
        "players": [seat.name for seat in scenario.settings.players if seat.name],
    }


def metrics_of(scenario: Scenario) -> list[Metric]:
    """List the measures, from those that the design shows and the ways in which it can end."""
    every = {each.name: each for each in (*scenario.base.metrics, *scenario.base.summaries)}
    first = [*scenario.show, *(each.metric for each in scenario.base.match.outcomes)]
    return [every[name] for name in dict.fromkeys([*first, *every]) if name in every]


def _form(command: Command, scenario: Scenario) -> dict[str, Any]:
    boxes = [
        {
            key: getattr(each, key)
            for key in ("name", "label", "box", "hint", "advanced", "required")
        }
        | _filled_in(each, scenario)
        for each in boxes_of(command)
    ]
    return {
        "command": command.name,
        "purpose": command.purpose.value,
        "question": command.question,
        "gives": command.gives or Wording()(command.about),
        "boxes": boxes,
    }


def _filled_in(option: Option, scenario: Scenario) -> dict[str, Any]:
    if option.box == "goal":
        return _goal(scenario)
    if option.box != "ranges":
        return {}
    searched = key_of(option)[0] == "tune"
    typed = written_at(plain(scenario.for_tuning().document), key_of(option))
    label = Wording(labels_of(scenario)).label
    rows = typed.items() if isinstance(typed, dict) else ()
    return {
        "searched": searched,
        "value": [
            {"path": path, "title": label(path.casefold()), **_row(how)} for path, how in rows
        ],
    }


def _row(how: Any) -> dict[str, Any]:
    """Show a range or a list in boxes. Anything else is kept as the design has it."""
    with contextlib.suppress(ValueError):
        if isinstance(how, str) and (span := read_range(how)):
            step = f"{span.step:f}" if "by" in how.casefold() else ""
            return {"from": f"{span.first:f}", "to": f"{span.last:f}", "step": step}
    if isinstance(how, list) and all(isinstance(each, str) for each in how):
        return {"values": how}
    free = how == "any" or (isinstance(how, dict) and "actions" in how)
    return {"kept": "in any way" if free else in_words(how)}


def _choosable(scenario: Scenario) -> list[dict[str, Any]]:
    """List the settings that can be varied, each with the boxes that it starts with."""
    found = []
    for path, control in settings_of(scenario).items():
        kind, row = control["kind"], {"path": path, "title": control["title"]}
        if path in ("games", "seed"):
            continue
        if kind == "number":
            found.append(row | _around(control))
        elif kind in ("choice", "flag"):
            options = [*map(str, control.get("options", ("no", "yes")))]
            found.append(row | {"options": options, "values": options[:4]})
        elif kind in ("grid", "row"):
            cells = control["value"] if kind == "row" else [*map(max, control["value"])]
            found.append(row | {"from": 0, "to": max(*cells, 2), "searched": True})
        elif kind == "steps":
            found.append(row | {"values": ["any"], "kept": "in any way", "searched": True})
    return found


def _around(control: dict[str, Any]) -> dict[str, Any]:
    if (now := control["meant"]) is None:
        return {"from": "", "to": ""}
    ends = control.get("slider") or {"min": min(now, 0), "max": now + 1000}
    reach = max(abs(now) // 3, 2) if type(now) is int else abs(now) / 2 or 0.5
    return {"now": now, "from": max(now - reach, ends["min"]), "to": min(now + reach, ends["max"])}


def _goal(scenario: Scenario) -> dict[str, Any]:
    whole = scenario.for_tuning()
    tune, metrics = whole.settings.tune, {each.name: each for each in metrics_of(scenario)}
    contested = len(contest.wins(scenario.base.match.outcomes)) > 1
    goal: dict[str, Any] = {"aim": EVEN if contested else next(iter(metrics)), "way": "most"}
    if tune and (formula := tune.maximize or tune.minimize) and formula.name in metrics:
        goal = {"aim": formula.name, "way": "most" if tune.maximize else "least"}
    elif tune and len(tune.target) == 1 and (name := next(iter(tune.target))) in metrics:
        ends, scale = _row(str(tune.target[name])), 1 if metrics[name].unit == "number" else 100
        if "from" not in ends and (middle := read_decimal(tune.target[name])) is not None:
            slack = tune.tolerance or (0.01 if scale > 1 else abs(float(middle)) / 100)
            ends = {"from": float(middle) - slack, "to": float(middle) + slack}
        goal = {"aim": name, "way": "between"}
        goal |= {end: f"{float(ends.get(end, 0)) * scale:g}" for end in ("from", "to")}
    elif tune:
        goal["aim"] = AS_WRITTEN
    others = (
        {AS_WRITTEN: "The goal that this design already has"} if goal["aim"] == AS_WRITTEN else {}
    )
    others |= {EVEN: "Every seat wins equally often"} if contested else {}
    return {"value": goal, "others": others, "skills": adds_skills(scenario)}


def adds_skills(scenario: Scenario) -> bool:
    """Tell whether the usual search would be for several skills, since the design names none."""
    own, whole = (each.settings.tune for each in (scenario, scenario.for_tuning()))
    return bool(whole and "skill" in whole.across and not (own and "skill" in own.across))
