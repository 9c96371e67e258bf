"""`report.html`, one file that needs no network, and the pictures in `figures/`."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from markupsafe import Markup

from tuner.core.command_lines import command_line
from tuner.reporting.charts import Draw, charts
from tuner.reporting.html import render
from tuner.reporting.pictures import pictures
from tuner.reporting.report import Report, terms
from tuner.reporting.viewer import curve, viewer
from tuner.results import folder as folders
from tuner.results.types import Measured, Stored


def write_report(result: Stored, report: Report[Any], draws: Sequence[Draw], folder: Path) -> None:
    said = report.answer(result)
    files = folders.scenario_files(result)
    page = render(
        "report.html",
        result=result,
        answer=said,
        terms=terms(result, said),
        pictures=pictures(partial(charts, result, draws), folder / folders.FIGURES),
        files=_shown_files(result),
        section=Markup(report.section(result) if report.section else ""),
        command=command_line(["tuner", result.command, *files, *result.options]),
        viewers=(report.viewers or _examples)(result),
        one_game=report.viewers is not None,
    )
    folders.write_text(folder / folders.REPORT, page)
    for handout in report.handouts:
        if html := handout.html(result):
            folders.write_text(folder / handout.file, html)


def _shown_files(result: Stored) -> dict[str, str]:
    """A report is sent round, so it has no file's text but the scenarios'.

    Those are left out too if the game read data, since its sheets of cards are settings.
    """
    own_game = any(name.endswith(".py") for name in result.files)
    if result.files_not_stored or (own_game and any(not n.endswith(".py") for n in result.files)):
        return {}
    written = result.written_scenarios().items()
    return folders.scenario_files(result) | {name: folders.to_yaml(each) for name, each in written}


def _examples(result: Stored) -> list[dict[str, Any]]:
    return [
        viewer(
            f"{each.title} (game {each.game})",
            each.board,
            each.frames,
            each.steps,
            curve(result, each.chances),
        )
        for each in (result.examples if isinstance(result, Measured) else ())
    ]
