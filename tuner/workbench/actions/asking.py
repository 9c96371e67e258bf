"""From a filled-in form to a study. A mistake's place is the box that it was made in."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Annotated, Any, Literal, NoReturn

from pydantic import BaseModel, Field, TypeAdapter

from tuner import commands
from tuner.commands.command import Command, Option
from tuner.commands.request import Request
from tuner.core import contest
from tuner.core.errors import InputError, Mistake, Place, dotted
from tuner.core.setting_types import read_decimal, split_commas
from tuner.scenario.scenario import Scenario
from tuner.scenario.text.yaml_nodes import Entries, Node, Text, from_python
from tuner.studies.study import Study
from tuner.workbench.actions.bench import Bench
from tuner.workbench.actions.forms import AS_WRITTEN, EVEN, adds_skills, boxes_of, key_of
from tuner.workbench.actions.outline import labels_of
from tuner.workbench.actions.wording import Wording
from tuner.workbench.folder import LOGS

Values = Mapping[str, Any]
"""What the boxes hold, by their options' names. One that was left as it came is not there."""


class Goal(BaseModel):
    aim: str
    way: Literal["most", "least", "between"] = "most"
    low: str = Field("", alias="from")
    high: str = Field("", alias="to")
    every_skill: bool = False
    changed: bool = True


class Row(BaseModel):
    """One setting to vary: over a range, over some values, or else as the design has it."""

    path: str
    low: str | None = Field(None, alias="from")
    high: str = Field("", alias="to")
    step: str = ""
    values: list[str] | None = None


_ROWS: TypeAdapter[list[Row]] = TypeAdapter(Annotated[list[Row], Field(max_length=300)])


def planned(bench: Bench, name: str, scenario: Scenario, values: Values, quick: bool) -> Study:
    """Check a form, and return its study. What was typed in a box wins over Quick."""
    known = {e.name: e for e in boxes_of(commands.find(name))} if name in commands.NAMES else {}
    if name not in commands.NAMES or values.keys() - known:
        raise InputError(f"the workbench has no such study as `{name}` with those options.")
    command, given = commands.find(name), dict[str, Any]()
    with _placed(command, scenario):
        scenario = _without_stale(scenario, command)
        for option in known.values():
            value = values.get(option.name)
            if option.box == "goal":
                scenario = _with_goal(scenario, option, value)
            elif option.box == "ranges":
                scenario = _with_ranges(scenario, option, value)
            elif value and str(value).strip():
                given[option.name] = value
            elif option.required:
                _refuse("choose one first.", option.name)
        read = {key: _read(bench, known[key], value, scenario) for key, value in given.items()}
        asked = {"scenario": scenario.checked(), **read}
        study = Request(command, asked).plan()
        return Request(command, {**study.quick, **asked}).plan() if quick else study


@contextmanager
def _placed(command: Command, scenario: Scenario) -> Iterator[None]:
    """Put each mistake in the page's words, at the box whose flag or key it names."""
    try:
        yield
    except InputError as error:
        plainly = Wording(labels_of(scenario), command, scenario.base.metrics)

        def placed(mistake: Mistake) -> Mistake:
            source, path = str(mistake.place or ""), f"{dotted(mistake.path)}."
            for option in boxes_of(command):
                key = ".".join(key_of(option)) if option.box == "ranges" else option.sets
                if source.partition("/")[0] == option.name:
                    return Mistake(plainly(mistake.message), place=Place(source))
                named = source == option.flag or (key and path.startswith(f"{key}."))
                if named or (option.box == "log" and source.casefold().endswith(LOGS)):
                    return Mistake(plainly(mistake.message), place=Place(option.name))
            return Mistake(plainly(str(replace(mistake, place=None))))

        raise InputError(*map(placed, error.mistakes)) from None


def _without_stale(scenario: Scenario, command: Command) -> Scenario:
    """Drop a sweep or a search that an edit has outdated, if this form has no box to mend it in."""
    own = {key_of(each)[0] for each in boxes_of(command) if each.box == "ranges"}
    for key, read in {"sweep": "axes", "tune": "tuning"}.items():
        try:
            _ = key in own or getattr(scenario, read)
        except InputError:
            scenario = Scenario(scenario.document.without(key), scenario.game)
    return scenario


def _refuse(message: str, box: str) -> NoReturn:
    raise InputError(Mistake(message, place=Place(box)))


def _read(bench: Bench, option: Option, value: Any, scenario: Scenario) -> Any:
    """Turn what a box holds into its option's value."""
    if option.box == "tick":
        return True
    if option.box == "people":
        return TypeAdapter(list[str]).validate_python(value)
    typed = Text(TypeAdapter(str).validate_python(value).strip(), Place(option.name))
    if option.box == "log":
        return bench.folder.inside(typed, LOGS)
    if option.box == "design":
        other = bench.folder.read(typed)
        return [scenario, bench.load(other["file"], other["text"])]
    return [each.strip() for each in split_commas(typed)] if option.box == "names" else typed


def _put(table: Node | None, path: tuple[str, ...], value: Node) -> Entries:
    table = table if isinstance(table, Entries) else Entries([], value.place)
    return table.with_entry(
        path[0], _put(table.find(path[0]), path[1:], value) if path[1:] else value
    )


def _ends(low: str, high: str, box: str) -> tuple[Any, Any]:
    first, last = read_decimal(low), read_decimal(high)
    if first is None or last is None:
        _refuse("put a number in both boxes.", box)
    if first > last:
        _refuse("put the smaller number first.", box)
    return first, last


def _with_goal(scenario: Scenario, option: Option, value: Any) -> Scenario:
    goal = Goal.model_validate(value or {"aim": AS_WRITTEN})
    document, place = scenario.document, Place(option.name)
    # The page's figures are for the design's own players, so the promise must be for them too.
    if adds_skills(scenario) and not goal.every_skill:
        document = document.with_entry("skill", from_python(scenario.settings.skill, place))
    if goal.aim != AS_WRITTEN and (goal.changed or not scenario.for_tuning().settings.tune):
        tune = document.find("tune")
        tune = tune if isinstance(tune, Entries) else Entries([], place)
        for key in ("maximize", "minimize", "target", "tolerance"):
            tune = tune.without(key)
        key, wanted = _wanted(scenario, goal, option.name)
        document = document.with_entry("tune", tune.with_entry(key, from_python(wanted, place)))
    return Scenario(document, scenario.game)


def _wanted(scenario: Scenario, goal: Goal, box: str) -> tuple[str, Any]:
    if goal.aim == EVEN:
        wins = ", ".join(contest.wins(scenario.base.match.outcomes))
        return "minimize", f"max({wins}) - min({wins})"
    if goal.way != "between":
        return "maximize" if goal.way == "most" else "minimize", goal.aim
    metrics = (*scenario.base.metrics, *scenario.base.summaries)
    percent = any(each.name == goal.aim and each.unit != "number" for each in metrics)
    low, high = _ends(goal.low.rstrip("% "), goal.high.rstrip("% "), box)
    if percent and not 0 <= low <= high <= 100:
        _refuse("a share of games is from 0 to 100%.", box)
    sign = "%" if percent else ""
    return "target", {goal.aim: f"{low:f}{sign}..{high:f}{sign}"}


def _with_ranges(scenario: Scenario, option: Option, value: Any) -> Scenario:
    key = key_of(option)
    whole = scenario.for_tuning() if key[0] == "tune" else scenario
    own: Node | None = whole.document
    for part in key:
        own = own.find(part) if isinstance(own, Entries) else None
    rows = None if value is None else _ROWS.validate_python(value)
    if not option.advanced and not (own if rows is None else rows):
        _refuse("add at least one setting.", option.name)
    if rows is None:
        return scenario
    entries = []
    for number, row in enumerate(rows):
        place = Place(f"{option.name}/{number}")
        kept = own.find(row.path) if isinstance(own, Entries) else None
        entries.append((Text(row.path, place), _how(row, kept, place)))
    return Scenario(_put(whole.document, key, Entries(entries, Place(option.name))), scenario.game)


def _how(row: Row, kept: Node | None, place: Place) -> Node:
    if row.low is not None:
        low, high = _ends(row.low, row.high, place.source)
        step = read_decimal(row.step) if row.step.strip() else None
        if row.step.strip() and not (step and step > 0):
            _refuse("a step must be a number above 0.", place.source)
        return Text(f"{low:f}..{high:f}" + (f" by {step:f}" if step else ""), place)
    if row.values:
        return from_python(row.values[0] if row.values == ["any"] else row.values, place)
    if kept is None or row.values is not None:
        _refuse("choose at least one value.", place.source)
    return kept
