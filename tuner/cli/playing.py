"""The commands that play games, made from the registry, and `report`, which shows one again."""

import sys
import webbrowser
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tuner.cli.exits import INTERRUPTED, NOT_MET, stop, warn
from tuner.commands.command import COMMON, Command, Option
from tuner.core.errors import InputError, Mistake, NoSuchGame, Place

if TYPE_CHECKING:
    from tuner.api import Result

_KEEP = click.Option(["--keep-games"], is_flag=True, help="Also write games.csv, a row a game.")
_NO_REPORT = click.Option(
    ["--no-report"], is_flag=True, help="Store the numbers, but draw nothing."
)
_SHOWING = [
    click.Option(["--open", "browse"], is_flag=True, help="Open the report in a browser."),
    click.Option(["--json", "as_json"], is_flag=True, help="Print results.json."),
    click.Option(["--png"], is_flag=True, help="Also write each chart as a PNG."),
]


def for_click(command: Command) -> click.Command:
    about = [command.question, command.about]
    about += (
        f"{each.metavar.strip('[].')}: {each.help}" for each in command.options if each.argument
    )
    about += [f"Exits with 1 if {command.fails}."] if command.fails else []
    own = [*map(_parameter, (*command.options, *COMMON))]
    return click.Command(
        command.name,
        callback=partial(_play, command),
        params=[*own, *([_KEEP] if command.keeps_games else []), _NO_REPORT, *_SHOWING],
        help="\n\n".join(about),
    )


def _parameter(option: Option) -> click.Parameter:
    if option.argument:
        count = -1 if option.many else 1
        return click.Argument([option.name], option.required, nargs=count, metavar=option.metavar)
    if option.kind == "flag":
        return click.Option([option.flag], is_flag=True, help=option.help)
    return click.Option(
        [option.flag], metavar=option.metavar, multiple=option.many, help=option.help
    )


@click.command(params=[click.Argument(["folder"]), *_SHOWING])
def report(folder: str, browse: bool, as_json: bool, png: bool) -> None:
    """Redraw a stored run without playing."""
    from tuner import api

    _show(api.report(folder), True, browse, as_json, png)


def _placed(name: str, text: str | None) -> Any:
    from tuner.scenario.text.yaml_nodes import Text

    return text if text is None or isinstance(text, Text) else Text(text, Place(name))


def pairs(flag: str, given: tuple[str, ...]) -> dict[str, Any]:
    from tuner.scenario.text.yaml_nodes import Text, read_flag

    found: dict[str, Any] = {}
    for pair in given:
        path, equals, text = (part.strip() for part in pair.partition("="))
        place = Place(f"{flag} {pair}", folder=Path())
        if not equals or not path:
            raise InputError(Mistake("expected PATH=VALUE, with no spaces round `=`.", place=place))
        if found.pop(path, None) is not None and flag == "--vary":
            raise InputError(Mistake("this setting is varied twice.", place=place))
        several = flag == "--vary" and _is_several(text)
        found[path] = Text(text, place) if several else read_flag(text, place)
    return found


def _is_several(text: str) -> bool:
    from tuner.core.setting_types import split_commas

    return len(split_commas(text)) > 1


def _play(
    command: Command,
    no_report: bool,
    browse: bool,
    as_json: bool,
    png: bool,
    keep_games: bool = False,
    **typed: Any,
) -> None:
    from tuner.api.execute import MAX_JOBS, carry_out
    from tuner.api.result import stored_of
    from tuner.commands.request import Request
    from tuner.results.folder import choose

    if browse and no_report:
        raise InputError("--open needs the report that --no-report leaves out.")
    for option in (*command.options, *COMMON):
        if option.kind == "settings":
            typed[option.name] = pairs(option.flag, typed[option.name])
        elif option.kind == "text" and not option.argument:
            typed[option.name] = _placed(option.flag, typed[option.name])
    request = Request(command, typed)
    study, cores = request.plan(), request.count("jobs", MAX_JOBS)

    def folder() -> Path:
        return choose(request["out"], study.name, study.command, study.run_id)

    early = list(study.warnings)
    warn(early)
    try:
        where = (cores, request["scheduler"], folder)
        result = carry_out(study, *where, True, not no_report, keep_games)
    except NoSuchGame as error:
        stop(str(error), NOT_MET)
    except KeyboardInterrupt:
        stop("Interrupted. The same command goes on from here.", INTERRUPTED)
    warn(stored_of(result).warnings[len(early) :])
    _show(result, not no_report, browse, as_json, png)
    sys.exit(0 if result.ok else NOT_MET)


def _show(result: "Result", drawn: bool, browse: bool, as_json: bool, png: bool) -> None:
    from tuner.api.result import draw_pngs, handouts, report_of, stored_of
    from tuner.reporting import terminal
    from tuner.results.folder import REPORT, to_json

    stored = stored_of(result)
    page = Path(stored.folder or "", REPORT)
    if png:
        draw_pngs(stored)
    if as_json:
        click.echo(to_json(stored).encode(), nl=False)
    else:
        terminal.show(stored, report_of(stored))
        click.echo(f"\nReport: {page}" if drawn else f"\nResults: {stored.folder}")
        for name in stored.written_scenarios():
            kind = Path(name).stem.partition("-")[0].capitalize()
            click.echo(f"{kind} scenario: {page.with_name(name)}")
        for name in stored.written_sheets():
            click.echo(f"Tuned sheet: {page.with_name(name)}")
        for title, path in handouts(stored).items():
            click.echo(f"{title}: {path}")
    if browse:
        open_in_a_browser(page)


def open_in_a_browser(page: Path) -> None:
    if not webbrowser.open(page.resolve().as_uri()):
        warn([f"found no browser in which to open {page}."])
