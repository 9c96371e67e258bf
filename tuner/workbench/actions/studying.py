"""Running a study as its command does, and giving its answer as the page shows it."""

import contextlib
from pathlib import Path
from typing import Any

from tuner import commands
from tuner.api.execute import carry_out
from tuner.api.result import handouts, report_of, stored_of
from tuner.core.errors import InputError
from tuner.core.training import Trainable
from tuner.reporting.charts import styled
from tuner.reporting.report import terms
from tuner.reporting.tabulate import Grid
from tuner.results import folder as folders
from tuner.results.types import Stored
from tuner.scenario.scenario import Scenario
from tuner.workbench.actions.asking import planned
from tuner.workbench.actions.bench import Bench
from tuner.workbench.actions.charts import for_the_page
from tuner.workbench.actions.outline import labels_of
from tuner.workbench.actions.table import for_table
from tuner.workbench.actions.wording import Wording
from tuner.workbench.limits import Text

FOR_THE_TABLE = "tune for this table"
MOST_ROWS = 12


def _asked(bench: Bench, command: str, file: str, text: str) -> tuple[Scenario, str]:
    scenario = bench.load(file, text)
    if command == FOR_THE_TABLE:
        return for_table(bench, file, scenario), "tune"
    return scenario, command


def weigh(
    bench: Bench, command: str, file: str, text: Text, options: dict[str, Any]
) -> dict[str, Any]:
    """Check a form, and say how many games it would take: if quick, and if thorough."""
    scenario, command = _asked(bench, command, file, text)
    thorough = quick = planned(bench, command, scenario, options, False)
    # A study may need more games than Quick would give it.
    with contextlib.suppress(InputError):
        quick = planned(bench, command, scenario, options, True)
    return {
        "quick": quick.games_in_all,
        "thorough": thorough.games_in_all,
        "learns": isinstance(scenario.base.match, Trainable),
    }


def study(
    bench: Bench, command: str, file: str, text: Text, options: dict[str, Any], quick: bool = False
) -> dict[str, Any]:
    scenario, command = _asked(bench, command, file, text)
    try:
        asked = planned(bench, command, scenario, options, quick)
    except InputError:
        asked = planned(bench, command, scenario, options, False)

    def named() -> Path:
        return folders.choose(None, asked.name, asked.command, asked.run_id)

    result = carry_out(asked, None, None, lambda: bench.folder.inside(str(named())), bench.progress)
    stored, folder = stored_of(result), named().as_posix()
    pages = {k: v.name for k, v in handouts(stored).items()} | {"Full report": folders.REPORT}
    return _answer(
        stored, Wording(labels_of(scenario), commands.find(command), stored.glossary)
    ) | {
        "games": asked.games_in_all,
        "run": folder,
        "pages": {title: f"{folder}/{page}" for title, page in pages.items()},
        "designs": list(stored.written_scenarios()),
    }


def _answer(stored: Stored, plainly: Wording) -> dict[str, Any]:
    said = report_of(stored).answer(stored)
    with styled():
        draws = commands.find(stored.command).part("charts").CHARTS
        main = next((chart for draw in draws for chart in draw(stored)), None)
        chart = main and for_the_page(main)
    return {
        "played": plainly(f"{said.played}."),
        "headlines": [*map(plainly, said.sentences[: said.headlines])],
        "findings": [*map(plainly, [*said.sentences[said.headlines :], *said.opening])],
        "terms": [*map(plainly, terms(stored, said))],
        "warnings": [*map(plainly, stored.warnings)],
        "chart": chart,
        "table": _table(said.tables[0]) if said.lead and said.tables else None,
    }


def _table(grid: Grid) -> dict[str, Any] | None:
    rows = [[cell.text for cell in row] for row in grid.rows]
    return (
        {"headings": grid.headings, "keys": grid.keys, "rows": rows}
        if not rows[MOST_ROWS:]
        else None
    )
