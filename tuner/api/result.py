"""A study's plain result, wrapped with the ways to look at it and keep it."""

import json
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tuner import commands
from tuner.core.errors import InputError
from tuner.reporting.report import Report
from tuner.results import folder as folders
from tuner.results.journal import claim
from tuner.results.types import Stored
from tuner.studies.keep_games import KeptGames

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

Folder = str | PathLike[str]
_NOT_KEPT = "games can be kept only from a run, sweep or compare just played."


class Result:
    """What a command found. Unless it was given `out`, nothing is written until `save`.

    Example:
        result = tuner.sweep("stomper", games=500)
        print(result.findings[0])
        result.save()
    """

    def __init__(self, stored: Stored, kept: KeptGames | None = None) -> None:
        self._stored, self._kept = stored, kept

    @property
    def table(self) -> "pd.DataFrame":
        """A row for each point: its settings, then `NAME`, `NAME_low` and `NAME_high`."""
        import pandas as pd

        return pd.DataFrame(self._stored.rows())

    @cached_property
    def games(self) -> "pd.DataFrame":
        """A row for each game: its point's settings, its number and its metrics.

        The games are played again for it, unless a stored run kept them.
        """
        import pandas as pd

        if self._kept:
            return self._kept.frame()
        if self._stored.folder and (file := Path(self._stored.folder, folders.GAMES)).exists():
            return pd.read_csv(file)
        raise InputError(_NOT_KEPT)

    @property
    def data(self) -> dict[str, Any]:
        """The contents of `results.json`."""
        data: dict[str, Any] = json.loads(self._stored.model_dump_json())
        return data

    @property
    def ok(self) -> bool:
        """False if an `expect`, `require` or `target` is not met."""
        return self._stored.ok

    @property
    def findings(self) -> list[str]:
        """The report's sentences, from its headline on. What was read from a log comes last."""
        said = report_of(self._stored).answer(self._stored)
        return [*said.sentences, *said.opening]

    def figures(self) -> dict[str, "Figure"]:
        """The report's charts as matplotlib figures, by name."""
        from tuner.reporting.charts import charts

        drawn = charts(self._stored, _charts_of(self._stored))
        return {chart.name: chart.figure for chart in drawn}

    def save(
        self,
        folder: Folder | None = None,
        *,
        report: bool = True,
        keep_games: bool = False,
        png: bool = False,
    ) -> Path:
        """Write the run folder, and return it. Only this same run is ever overwritten.

        Args:
            folder: Where to write. The default is a new folder under `reports/`.
            report: Whether to draw `report.html` and its charts.
            keep_games: Whether to add `games.csv`, a row for each game.
            png: Whether to add each chart to `figures/` as a PNG.
        """
        stored = self._stored
        if keep_games and self._kept is None:
            raise InputError(_NOT_KEPT)
        path = folders.choose(folder, stored.name, stored.command, stored.run_id)
        with claim(path, stored.run_id, stored.files):
            write(self, path, report, keep_games)
            if png:
                draw_pngs(stored)
        return path

    def __repr__(self) -> str:
        return f"<Result of {self._stored.command}: {self.findings[0]}>"


def report(folder: Folder) -> Result:
    """Draw a stored run's report again, without playing.

    Args:
        folder: A run's folder, or the `results.json` in it.

    Example:
        tuner.report("reports/stomper-sweep-1a2b3c4d").findings
    """
    stored = read(Path(folder))
    path = Path(stored.folder or "")
    with claim(path, stored.run_id, {}):
        _draw(stored, path)
    return Result(stored)


def write(result: Result, folder: Path, report: bool, keep_games: bool) -> None:
    """The caller holds the folder."""
    result._stored.folder = str(folder)
    folders.write(result._stored, folder)
    if keep_games and result._kept:
        result._kept.write(folder / folders.GAMES)
    if report:
        _draw(result._stored, folder)


def stored_of(result: Result) -> Stored:
    """For the command line, which prints what is not part of the public API."""
    return result._stored


def read(folder: Path) -> Stored:
    return folders.read(folder, lambda name: commands.find(name).part("result").RESULT)


def report_of(stored: Stored) -> Report[Any]:
    found: Report[Any] = commands.find(stored.command).part("report").REPORT
    return found


def handouts(stored: Stored) -> dict[str, Path]:
    """Return the pages to print that a stored run's folder holds, by their titles."""
    paths = {e.title: Path(stored.folder or "", e.file) for e in report_of(stored).handouts}
    return {title: path for title, path in paths.items() if path.exists()}


def draw_pngs(stored: Stored) -> None:
    """Add each chart to a stored run's folder as a PNG."""
    from tuner.reporting.charts import charts
    from tuner.reporting.pictures import write_pngs

    write_pngs(charts(stored, _charts_of(stored)), Path(stored.folder or "", folders.FIGURES))


def _charts_of(stored: Stored) -> Any:
    return commands.find(stored.command).part("charts").CHARTS


def _draw(stored: Stored, folder: Path) -> None:
    from tuner.reporting.page import write_report

    write_report(stored, report_of(stored), _charts_of(stored), folder)
