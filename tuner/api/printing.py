"""`print`: what goes on the table. It plays nothing."""

from collections.abc import Iterator, Sequence
from os import PathLike
from pathlib import Path

from tuner import games
from tuner.api.playing import Paths
from tuner.core.errors import InputError, listed
from tuner.core.game_features import Printable
from tuner.core.match_features import sheet_of
from tuner.core.pages import Page
from tuner.core.views import Sheet
from tuner.results import folder as folders
from tuner.scenario import loading
from tuner.scenario.scenario import Scenario
from tuner.scenario.sources import Source

OURS = b'<meta name="generator" content="tuner print">'


def print_pages(
    *scenarios: Source | Scenario, out: str | PathLike[str] | None = None, set: Paths = None
) -> Path:
    """Write one HTML file with each scenario's sheets, rules, board and tokens, and return it.

    Args:
        scenarios: Anything that `load` takes or gives.
        out: The file to write. The default is under `reports/`. Only a file that this function
            wrote is ever replaced.
        set: Settings to change, by their paths.

    Example:
        tuner.print_pages("stomper", "dragon", out="class.html")
    """
    from tuner.reporting.html import printed

    if not scenarios:
        raise InputError("name at least one scenario to print.")
    loaded = [loading.load(each, set) for each in scenarios]
    pages, title = list(_pages(loaded)), listed([each.name for each in loaded], "and")
    path = Path(out) if out else Path(f"{folders.choose(None, title, 'print', '')}pages.html")
    if path.suffix.casefold() not in (".html", ".htm"):
        raise InputError(
            f"cannot write {path}: expected a name that ends in .html. "
            "For a PDF, print that page from a browser."
        )
    try:
        if path.exists() and OURS not in path.read_bytes():
            raise InputError(f"cannot write {path}: it exists already. Name another file.")
        folders.write_text(path, printed(title, pages))
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}.") from None
    return path


def _pages(scenarios: Sequence[Scenario]) -> Iterator[tuple[str, Page, str]]:
    """The sheets come first. Any other page comes once, and says whose it is if not everyone's."""
    shared: dict[str, tuple[Page, list[Scenario]]] = {}
    for scenario in scenarios:
        game, settings = scenario.game, scenario.settings
        if not isinstance(game, Printable):
            able = [games.find(name) for name in games.names()]
            titles = listed([each.title for each in able if isinstance(each, Printable)], "and")
            raise InputError(f"{scenario.name}: only {titles} have pages to print.")
        if sheet := sheet_of(scenario.base.match):
            yield scenario.name, sheet, ""
        for page in game.pages(settings.rules, settings.players, settings.knobs):
            shared.setdefault(repr(page), (page, []))[1].append(scenario)
    kinds = list(dict.fromkeys(type(page) for page, _ in shared.values()))
    for page, users in sorted(shared.values(), key=lambda each: kinds.index(type(each[0]))):
        whose = f"For {listed([each.name for each in users], 'and')}"
        name = "" if isinstance(page, Sheet) else users[0].game.title
        yield name, page, whose * (len(users) < len(scenarios))
