"""The commands that help to write a scenario."""

import json
import sys
from collections.abc import Iterator

import click

from tuner.cli.exits import BAD_INPUT, complain, warn
from tuner.cli.playing import open_in_a_browser, pairs
from tuner.core.command_lines import command_line
from tuner.core.errors import GameFault, InputError
from tuner.core.views import Sheet


@click.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print the list as JSON.")
def list_(as_json: bool) -> None:
    """Name the games, and the bundled boards and scenarios."""
    from tuner import api

    catalog = api.catalog()
    if as_json:
        click.echo(json.dumps(catalog, indent=1))
        return
    page = click.HelpFormatter(max_width=110)
    for title, key in (
        ("Games", "games"),
        ("Bundled boards", "boards"),
        ("Bundled scenarios", "scenarios"),
    ):
        with page.section(title):
            page.write_dl([(entry["name"], entry["about"] or "") for entry in catalog[key]])
    click.echo(page.getvalue())
    click.echo("`tuner sweep NAME` plays one. `tuner new NAME` gives you a copy to edit.")


@click.command()
@click.argument("game")
@click.argument("file", required=False)
def new(game: str, file: str | None) -> None:
    """Write a commented scenario to start from.

    GAME may also be a bundled scenario, which is then copied; or a new Python file, such as
    my_game.py, for a game of your own; or a game to make your own: orchard (a deck-builder),
    smugglers (hidden hands) or lanterns (co-operative).
    """
    from tuner import api

    path = api.new(game, file)
    wrote = (
        f"{game} and {path}. Edit them" if game.casefold().endswith(".py") else f"{path}. Edit it"
    )
    click.echo(f"Wrote {wrote}, then run: tuner sweep {command_line([str(path)])}")


@click.command()
@click.argument("scenarios", nargs=-1, required=True, metavar="SCENARIO...")
@click.option("--open", "browse", is_flag=True, help="Draw the board, and open it in a browser.")
def check(scenarios: tuple[str, ...], browse: bool) -> None:
    """Look for mistakes in scenarios or boards, and try out a game of your own.

    It reads each of a robot's steps back, as it has understood them.
    """
    sound = True
    for source in scenarios:
        try:
            _check(source, browse)
        except InputError as error:
            complain(error)
            sound = False
    sys.exit(0 if sound else BAD_INPUT)


def _check(source: str, browse: bool) -> None:
    from tuner import api
    from tuner.api import boards
    from tuner.core.match_features import HasSecrets, sheet_of

    given = boards.on_its_own(source)
    try:
        scenario = api.load(given)
    except GameFault as fault:
        raise InputError(str(fault)) from None
    warn(warnings := api.check(scenario))
    points = f", {len(scenario.combinations):,} points" if scenario.axes else ""
    click.echo(f"{source}: ok ({scenario.game.title}{points})")
    if sheet := sheet_of(scenario.base.match):
        for line in _read_back(sheet):
            click.echo(line)
    match = scenario.base.match
    for line in match.what_bots_see() if isinstance(match, HasSecrets) else ():
        click.echo(line)
    if not browse:
        return
    if (page := boards.draw(scenario, warnings)) is None:
        warn([f"{source}: this game has no board to draw."])
        return
    click.echo(f"Board: {page}")
    open_in_a_browser(page)


def _read_back(sheet: Sheet, indent: str = "  ") -> Iterator[str]:
    for name, own in sheet.seats.items():
        yield f"{indent}{name}"
        yield from _read_back(own, indent + "  ")
    if not sheet.seats:
        yield from (f"{indent}{number}. {step}" for number, step in enumerate(sheet.plain, 1))
        # What acts apart from its owner, such as a mine, has its trigger for a note.
        apart = (each for each in sheet.diagrams if each.origin is None and each.note)
        yield from (f"{indent}{each.title}: {each.note}." for each in apart)


@click.command("print")
@click.argument("scenarios", nargs=-1, required=True, metavar="SCENARIO...")
@click.option("--out", "file", metavar="FILE.html", help="The default is a file under reports/.")
@click.option("--set", "sets", multiple=True, metavar="PATH=VALUE", help="Change a setting.")
@click.option("--open", "browse", is_flag=True, help="Open the pages in a browser.")
def print_(
    scenarios: tuple[str, ...], file: str | None, sets: tuple[str, ...], browse: bool
) -> None:
    """What do we put on the table?

    For Us vs. It: each robot's sheet, the tanks' rules, the board, tokens and a blank sheet.
    """
    from tuner import api

    loaded = [api.load(each, set=pairs("--set", sets)) for each in scenarios]
    warn([warning for each in loaded for warning in each.warnings(swept=False)])
    page = api.print_pages(*loaded, out=file)
    click.echo(f"Pages to print: {page}")
    if browse:
        open_in_a_browser(page)


@click.command()
def schema() -> None:
    """Print the JSON Schema of a scenario, for editors."""
    from tuner import api

    click.echo(json.dumps(api.schema(), indent=1))
