"""The commands that play games, and `report`, which shows one again."""

import sys
import webbrowser
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tuner.cli.exits import INTERRUPTED, NOT_MET, stop, warn
from tuner.core.errors import InputError, Mistake, Place

if TYPE_CHECKING:
    from tuner.api import Result
    from tuner.api.requests import Request

Command = Callable[..., None]


def _options(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


_showing = _options(
    click.option("--open", "browse", is_flag=True, help="Open the report in a browser."),
    click.option("--json", "as_json", is_flag=True, help="Print results.json."),
)
_playing = _options(
    click.option("--games", metavar="N", help="Games at each point."),
    click.option("--seed", metavar="N", help="Another seed gives other luck."),
    click.option("--set", "sets", multiple=True, metavar="PATH=VALUE", help="Change a setting."),
    click.option("--jobs", metavar="N", help="Cores to use. The default is all."),
    click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask scheduler's workers."),
    click.option("--out", metavar="FOLDER", help="The default is a folder under reports/."),
    click.option("--no-report", is_flag=True, help="Store the numbers, but draw nothing."),
    _showing,
)
_varying = click.option(
    "--vary",
    multiple=True,
    metavar="PATH=VALUES",
    help="A setting and its values, such as rules.robot.hp=6..14 or skill=novice,expert. "
    "These take the place of the scenario's own sweep.",
)
_measuring = _options(
    click.option(
        "--precision",
        metavar="MARGIN",
        help="Play until each rate is known to plus or minus this, such as 0.005. "
        "--games is then the cap (default 2,000,000).",
    ),
    click.option("--keep-games", is_flag=True, help="Also write games.csv, a row for each game."),
    _playing,
)


@click.command()
@click.argument("scenario")
@_measuring
def run(scenario: str, **flags: Any) -> None:
    """How does this game go?

    Exits with 1 if one of the scenario's `expect` conditions fails.
    """
    from tuner.api.requests import RunRequest

    _play(RunRequest, [scenario], **flags)


@click.command()
@click.argument("scenario")
@_varying
@_measuring
def sweep(scenario: str, **flags: Any) -> None:
    """What changes as these settings change?"""
    from tuner.api.requests import SweepRequest

    _play(SweepRequest, [scenario], **flags)


@click.command()
@click.argument("scenario")
@click.option("--budget", metavar="GAMES", help="Games for the search.")
@_playing
def tune(scenario: str, **flags: Any) -> None:
    """Which settings give the outcome I want?

    The scenario's `tune` key says what may change and what to aim for. An Us vs. It robot needs
    none. The winner is written to tuned.yaml. Exits with 1 if a target or a condition is not met.
    """
    from tuner.api.requests import TuneRequest

    _play(TuneRequest, [scenario], **flags)


@click.command()
@click.argument("scenarios", nargs=-1, required=True, metavar="A B...")
@_measuring
def compare(scenarios: tuple[str, ...], **flags: Any) -> None:
    """Is this variant really different, and by how much?

    Each scenario is set against the first, game by game, on the same luck.
    """
    from tuner.api.requests import CompareRequest

    _play(CompareRequest, list(scenarios), **flags)


@click.command()
@click.argument("scenario")
@_varying
@_playing
def fairness(scenario: str, **flags: Any) -> None:
    """Are the seats fair, and what is each handicap worth?

    Every seat gets the scenario's skill. Its `fairness` key names the levels to compare.
    """
    from tuner.api.requests import FairnessRequest

    _play(FairnessRequest, [scenario], **flags)


@click.command()
@click.argument("scenario")
@click.argument("entrants", nargs=-1, metavar="[ENTRANT]...")
@_playing
def tournament(scenario: str, entrants: tuple[str, ...], **flags: Any) -> None:
    """Who beats whom?

    Each ENTRANT is a bot, a style, a value of a seat's key such as a faction, or a robot's
    scenario. With none, they are the levels of `fairness`, the arena's robots, or all the bots.
    """
    from tuner.api.requests import TournamentRequest

    _play(partial(TournamentRequest, entrants=entrants), [scenario], **flags)


@click.command()
@click.argument("scenario")
@click.option("--moves", metavar="PATTERN", help='Which moves to try, such as "buy *".')
@click.option("--budget", metavar="GAMES", help="Games of practice without the cards, in all.")
@_playing
def cards(scenario: str, **flags: Any) -> None:
    """Which cards or moves are too strong, or never worth taking?

    One player at a time is barred from a card, and has the chance to adapt.
    """
    from tuner.api.requests import CardsRequest

    _play(CardsRequest, [scenario], **flags)


@click.command()
@click.argument("scenario")
@click.option("--repeats", metavar="N", help="How many seasons to play.")
@_varying
@_playing
def season(scenario: str, games: str | None, **flags: Any) -> None:
    """Does the handicap system even out a group over many games?

    After each game the winner's handicap rises and the last player's falls. Here --games is the
    length of a season.
    """
    from tuner.api.requests import SeasonRequest

    _play(SeasonRequest, [scenario], length=_flag("--games", games), **flags)


@click.command()
@click.argument("scenario")
@click.option("--metric", metavar="NAME", help="What to explain. The default leads the report.")
@click.option("--budget", metavar="GAMES", help="The most games to play in all.")
@_playing
def explain(scenario: str, **flags: Any) -> None:
    """Which settings and steps matter, and which do nothing?

    It also shows how far skill decides a game, and how long the result stays open.
    """
    from tuner.api.requests import ExplainRequest

    _play(ExplainRequest, [scenario], **flags)


@click.command()
@click.argument("scenario")
@click.argument("log")
@click.option("--each-player", is_flag=True, help="Find each player's own skill.")
@click.option("--budget", metavar="GAMES", help="The most games to play in all.")
@_playing
def calibrate(scenario: str, each_player: bool, **flags: Any) -> None:
    """Which bot skill plays like my real table?

    LOG is a CSV or xlsx file of real games, with columns such as Winner, Last or a metric's name,
    an export from BG Stats, or a .jsonl file of games played at the screen. The scenario at that
    skill is written to calibrated.yaml. In Us vs. It, the tanks' style is found too.
    """
    from tuner.api.requests import CalibrateRequest

    _play(partial(CalibrateRequest, each_player=each_player), [scenario], **flags)


@click.command()
@click.argument("scenario")
@click.argument("log", nargs=-1)
@click.option("--tonight", metavar="NAMES", help="Who plays, such as Ida,Joss,Kit.")
@click.option("--ladder", metavar="N", help="Design this many evenly spaced levels.")
@click.option("--budget", metavar="GAMES", help="Games for each stage of the work.")
@_playing
def handicaps(scenario: str, log: tuple[str, ...], **flags: Any) -> None:
    """Who gets which handicap tonight?

    LOG is your list of who played and who won, or an export from BG Stats or BoardGameGeek. The
    table is then everyone who has played lately. Without one, the scenario's skills are taken as
    true. The answer is written to tuned.yaml, and to card.html for the table.
    """
    from tuner.api.requests import HandicapsRequest

    _play(partial(HandicapsRequest, log=log), [scenario], **flags)


@click.command()
@click.argument("scenario")
@click.option("--game", metavar="N", help="Which game. The default is the first.")
@click.option("--where", metavar="EXPR", help="The first game in which this holds.")
@_playing
def replay(scenario: str, **flags: Any) -> None:
    """What happened in that game?"""
    from tuner.api.requests import ReplayRequest

    _play(ReplayRequest, [scenario], **flags)


@click.command()
@click.argument("folder")
@_showing
def report(folder: str, browse: bool, as_json: bool) -> None:
    """Redraw a stored run without playing."""
    from tuner import api

    _show(api.report(folder), True, browse, as_json)


COMMANDS = (
    *(run, sweep, tune, compare, fairness, tournament, cards),
    *(season, explain, calibrate, handicaps, replay, report),
)


def _flag(name: str, text: str | None) -> Any:
    from tuner.scenario.text.yaml_nodes import Text

    return text if text is None or isinstance(text, Text) else Text(text, Place(name))


def _pairs(flag: str, pairs: tuple[str, ...]) -> dict[str, Any]:
    from tuner.scenario.text.yaml_nodes import Text, read_flag

    found: dict[str, Any] = {}
    for pair in pairs:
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
    kind: "Callable[..., Request]",
    sources: list[Any],
    sets: tuple[str, ...],
    jobs: str | None,
    scheduler: str | None,
    out: str | None,
    no_report: bool,
    browse: bool,
    as_json: bool,
    keep_games: bool = False,
    **asked: Any,
) -> None:
    from tuner.api import NoSuchGame
    from tuner.api.execute import carry_out
    from tuner.api.result import stored_of
    from tuner.results.folder import choose

    if browse and no_report:
        raise InputError("--open needs the report that --no-report leaves out.")
    for name, text in asked.items():
        asked[name] = _pairs("--vary", text) if name == "vary" else _flag(f"--{name}", text)
    study = kind(sources=sources, changes=_pairs("--set", sets), **asked).study()

    def folder() -> Path:
        return choose(out, study.name, study.command, study.run_id)

    early = list(study.warnings)
    warn(early)
    try:
        cores = _flag("--jobs", jobs)
        result = carry_out(study, cores, scheduler, folder, True, not no_report, keep_games)
    except NoSuchGame as error:
        stop(str(error), NOT_MET)
    except KeyboardInterrupt:
        stop("Interrupted. The same command goes on from here.", INTERRUPTED)
    warn(stored_of(result).warnings[len(early) :])
    _show(result, not no_report, browse, as_json)
    sys.exit(0 if result.ok else NOT_MET)


def _show(result: "Result", drawn: bool, browse: bool, as_json: bool) -> None:
    from tuner.api.result import stored_of
    from tuner.reporting import terminal
    from tuner.results.folder import CARD, REPORT, to_json, written_scenarios, written_sheets
    from tuner.results.handicaps import Handicaps

    stored = stored_of(result)
    page = Path(stored.folder or "", REPORT)
    if as_json:
        click.echo(to_json(stored).encode(), nl=False)
    else:
        terminal.show(stored)
        click.echo(f"\nReport: {page}" if drawn else f"\nResults: {stored.folder}")
        for name in written_scenarios(stored):
            click.echo(
                f"{Path(name).stem.partition('-')[0].capitalize()} scenario: {page.with_name(name)}"
            )
        for name in written_sheets(stored):
            click.echo(f"Tuned sheet: {page.with_name(name)}")
        if drawn and isinstance(stored, Handicaps):
            click.echo(f"Card for the table: {page.with_name(CARD)}")
    if browse and not webbrowser.open(page.resolve().as_uri()):
        warn([f"found no browser in which to open {page}."])
