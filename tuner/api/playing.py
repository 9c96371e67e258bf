"""The Python function for each command that plays games, made from what the command declares."""

import textwrap
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from inspect import Parameter, Signature
from typing import Any

from tuner.api.execute import MAX_JOBS, carry_out
from tuner.api.result import Result
from tuner.commands.command import COMMON, Command, Option
from tuner.commands.request import Request
from tuner.scenario import loading
from tuner.scenario.scenario import Scenario
from tuner.scenario.sources import Source

Paths = Mapping[str, Any] | None
_PROGRESS = Option("progress", "", "Show a bar, if standard error is a terminal.", "flag")


def load(source: Source | Scenario, *, set: Paths = None) -> Scenario:
    """Read a scenario, and check it at every point of its sweep.

    Args:
        source: A file, a bundled scenario's name, a dict, or a game's class or function.
        set: Settings to change, by their paths.

    Raises:
        InputError: With the place and cause of each mistake.

    Example:
        tuner.load("stomper", set={"rules.robot.hp": 12})
    """
    scenario = loading.load(source, set)
    _ = scenario.combinations
    return scenario


@cache
def function_for(command: Command) -> Callable[..., Result]:
    options = (*command.options, *COMMON, _PROGRESS)
    signature = Signature([*map(_parameter, options)], return_annotation=Result)

    def play(*arguments: Any, **keywords: Any) -> Result:
        try:
            request = Request(command, signature.bind(*arguments, **keywords).arguments)
        except TypeError as error:
            raise TypeError(f"{command.name}() {error}") from None
        where = (request.count("jobs", MAX_JOBS), request["scheduler"], request["out"])
        return carry_out(request.plan(), *where, request["progress"] or False)

    play.__module__, play.__name__, play.__qualname__ = "tuner", command.name, command.name
    play.__doc__, vars(play)["__signature__"] = _docstring(command, options), signature
    return play


def _parameter(option: Option) -> Parameter:
    default = False if option.kind == "flag" else None
    if not option.argument:
        return Parameter(option.name, Parameter.KEYWORD_ONLY, default=default)
    # Several logs come as a list, so that `log=` names one or many.
    if option.many and option.kind != "log":
        return Parameter(option.name, Parameter.VAR_POSITIONAL)
    given = Parameter.empty if option.required else default
    return Parameter(option.name, Parameter.POSITIONAL_OR_KEYWORD, default=given)


def _docstring(command: Command, options: tuple[Option, ...]) -> str:
    in_python = {
        "scenario": " It may also be anything that `load` takes or gives.",
        "settings": " In Python, it is a dict by path.",
    }
    arguments = (f"{each.name}: {each.help}{in_python.get(each.kind, '')}" for each in options)
    not_ok = f" Its `ok` is False if {command.fails}." if command.fails else ""
    sections: dict[str, Iterable[str]] = {
        "Args": arguments,
        "Returns": [f"A `Result`.{not_ok}"],
        "Example": [f"tuner.{command.name}({command.example})"],
    }
    indents: Any = {"initial_indent": " " * 4, "subsequent_indent": " " * 8}
    parts = (
        "\n".join([f"{title}:", *(textwrap.fill(line, 88, **indents) for line in lines)])
        for title, lines in sections.items()
    )
    return "\n\n".join([command.question, textwrap.fill(command.about, 88), *parts])
