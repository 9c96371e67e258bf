"""`report.html`, one file that needs no network, and the pictures in `figures/`."""

from functools import partial
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup, escape

from tuner.core.command_lines import command_line
from tuner.reporting import shapes, tuning, words
from tuner.reporting.answers import answer, terms
from tuner.reporting.charts import charts
from tuner.reporting.pictures import pictures
from tuner.reporting.viewer import curve, viewer
from tuner.results import folder as folders
from tuner.results.handicaps import Handicaps
from tuner.results.types import Measured, Replayed, Stored, Tuned

MOST_ROWS = 300


def _with_code(sentence: str) -> Markup:
    parts = [escape(part) for part in sentence.split("`")]
    if len(parts) % 2 == 0:
        return escape(sentence)
    return Markup().join(Markup("<code>%s</code>") % p if i % 2 else p for i, p in enumerate(parts))


_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("tuner.reporting"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters["with_code"] = _with_code


def write_report(result: Stored, folder: Path) -> None:
    said = answer(result)
    files = folders.scenario_files(result)
    page = _TEMPLATES.get_template("report.html").render(
        result=result,
        answer=said,
        terms=terms(result, said),
        pictures=pictures(partial(charts, result), folder / folders.FIGURES),
        files=_shown_files(result),
        tuning=_tuned(result) if isinstance(result, Tuned) else None,
        command=command_line(["tuner", result.command, *files, *result.options]),
        viewers=_viewers(result),
        most_rows=MOST_ROWS,
    )
    folders.write_text(folder / folders.REPORT, page)
    if isinstance(result, Tuned) and result.sheet:
        sheets = [(result.name, result.sheet, ""), *_tuned(result)["others"]]
        folders.write_text(folder / folders.SHEET, printed(result.name, sheets))
    if isinstance(result, Handicaps):
        card = _TEMPLATES.get_template("card.html").render(result=result, words=words)
        folders.write_text(folder / folders.CARD, card)


def replay_html(result: Replayed) -> str:
    return viewer_html(_viewers(result)[0] | {"title": f"Game {result.game_number:,}"})


def viewer_html(shown: dict[str, Any]) -> str:
    """For a page that has the report's style and scripts."""
    parts: Any = _TEMPLATES.get_template("parts.html").module
    return str(parts.viewer(shown))


def printed(title: str, pages: list[tuple[str, Any, str]]) -> str:
    """A file for the printer. Each page comes with whose it is, and a sentence on that."""
    template = _TEMPLATES.get_template("sheet.html")
    return template.render(title=title, pages=pages, colour_of=shapes.colour_of)


def _shown_files(result: Stored) -> dict[str, str]:
    """A report is sent round, so it has no file's text but the scenarios'.

    Those are left out too if the game read data, since its sheets of cards are settings.
    """
    own_game = any(name.endswith(".py") for name in result.files)
    if result.files_not_stored or (own_game and any(not n.endswith(".py") for n in result.files)):
        return {}
    written = folders.written_scenarios(result).items()
    return folders.scenario_files(result) | {name: folders.to_yaml(each) for name, each in written}


def _tuned(result: Tuned) -> dict[str, Any]:
    titles = [change.title for change in result.changes]
    across = list(result.across[0].params) if result.across and not result.matchups else []
    return {
        "changes": [
            (c, tuning.as_lines(c.before), tuning.as_lines(c.after)) for c in result.changes
        ],
        "ties": result.ties and tuning.points_table(result, [result.best, *result.ties], titles),
        "others": [
            (design.tuned["name"], design.sheet, tuning.character(result, design))
            for design in result.designs[1:]
            if design.sheet
        ],
        "designs": result.designs[1:] and tuning.designs_table(result),
        "smallest": tuning.smallest_change(result),
        "across": across
        and tuning.points_table(result, result.across, list(map(words.upper, across))),
    }


def _viewers(result: Stored) -> list[dict[str, Any]]:
    if isinstance(result, Replayed):
        steps = result.sheet.plain if result.sheet else []
        return [
            viewer("The game", result.board, result.frames, steps, curve(result, result.chances))
        ]
    assert isinstance(result, Measured)
    return [
        viewer(
            f"{each.title} (game {each.game})",
            each.board,
            each.frames,
            each.steps,
            curve(result, each.chances),
        )
        for each in result.examples
    ]
