"""Running a study, as its command does. The forms come from the registry of commands."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from tuner import commands
from tuner.api.execute import carry_out
from tuner.api.result import handouts, stored_of
from tuner.commands.command import SCENARIO, Command, Option
from tuner.commands.request import Request
from tuner.core.errors import InputError
from tuner.core.setting_types import split_commas
from tuner.results import folder as folders
from tuner.scenario.scenario import Scenario
from tuner.workbench.actions.bench import Bench, Text
from tuner.workbench.actions.table import for_table
from tuner.workbench.folder import LOGS

FOR_THE_TABLE = "tune for this table"


def offered(scenario: Scenario) -> list[dict[str, Any]]:
    """List the studies that make sense for this scenario, each with the boxes of its form."""
    return [
        {"command": each.name, "question": each.question, "options": [*map(asdict, _asked(each))]}
        for each in map(commands.find, commands.NAMES)
        if getattr(each.part("study"), "suits", bool)(scenario)
    ]


def _asked(command: Command) -> list[Option]:
    return [each for each in command.options if each != SCENARIO]


def study(
    bench: Bench, command: str, file: str, text: Text, options: dict[str, str | dict[str, str]]
) -> dict[str, Any]:
    scenario = bench.load(file, text).checked()
    if command == FOR_THE_TABLE:
        scenario, command = for_table(bench, file, scenario).checked(), "tune"
    known = {e.name: e for e in _asked(commands.find(command))} if command in commands.NAMES else {}
    if command not in commands.NAMES or options.keys() - known:
        raise InputError(f"the workbench has no such study as `{command}` with those options.")
    given = {name: value for name, value in options.items() if value and str(value).strip()}
    for missing in (each for each in known.values() if each.required and each.name not in given):
        raise InputError(f"choose something for “{missing.label}” first.")
    values = {name: _read(bench, known[name], value, scenario) for name, value in given.items()}
    planned = Request(commands.find(command), {"scenario": scenario, **values}).plan()

    def named() -> Path:
        return folders.choose(None, planned.name, planned.command, planned.run_id)

    result = carry_out(
        planned, None, None, lambda: bench.folder.inside(str(named())), bench.progress
    )
    stored, folder = stored_of(result), named().as_posix()
    pages = {"Open the report": folders.REPORT} | {k: v.name for k, v in handouts(stored).items()}
    return {
        "findings": result.findings,
        "warnings": stored.warnings,
        "run": folder,
        "pages": {title: f"{folder}/{page}" for title, page in pages.items()},
        "designs": list(stored.written_scenarios()),
    }


def _read(bench: Bench, option: Option, value: Any, scenario: Scenario) -> Any:
    """Turn what a form's box holds into the option's value."""
    if isinstance(value, dict) != (option.kind == "settings"):
        raise InputError(f"the workbench cannot read what was given for “{option.label}”.")
    if option.kind == "log":
        return bench.folder.inside(value, LOGS)
    if option.kind == "scenario":
        return [scenario, bench.load(value, bench.folder.read(value)["text"])]
    if option.kind == "text" and option.many:
        return [each.strip() for each in split_commas(value)]
    return value
