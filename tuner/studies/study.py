"""What every study has before it plays: its scenarios, its identity, and a result's heading."""

import hashlib
import json
import platform
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

from tuner.core.errors import InputError, RunFailed
from tuner.core.game_features import HasSource
from tuner.core.match_features import sheet_of
from tuner.core.metrics import Metric
from tuner.results.types import AxisInfo, Stored
from tuner.runner.pool import Runner
from tuner.scenario.experiment import games_of
from tuner.scenario.point import Point
from tuner.scenario.scenario import Scenario
from tuner.scenario.vary.axes import Axis, Combination
from tuner.studies.bots import Review
from tuner.studies.metric_kinds import NO_CONTEST, restate

QUICK_GAMES, FEWEST_QUICK_GAMES = 60_000, 50
"""A quick study aims at no more than the first in all, with at least the second at each point."""


def fewer(games: int, least: int = 200) -> int:
    """Cut a number of games down for a quick study."""
    return max(games // 5, min(games, least))


class Study(ABC):
    """Making one checks all its input. Only `play` plays."""

    points: Sequence[Point] = ()
    """Those that the result's points were played at, if each game of theirs can be listed."""
    counts_sole_wins = False
    """Whether its figures mean nothing for a game that may have several winners."""
    reviews_bots = True

    def __init__(
        self,
        command: str,
        scenarios: Sequence[Scenario],
        options: list[str],
        warnings: list[str],
        files: Mapping[str, str] | None = None,
    ) -> None:
        self.command, self.scenario = command, scenarios[0]
        self.name, self.scenarios = self.scenario.name, scenarios
        self.warnings = list(dict.fromkeys(warnings))
        self._options = options
        self._measured: Sequence[Point] = ()
        self._resolved = [scenario.resolved() for scenario in scenarios]
        self._given_files = {**(files or {})}
        self._game_files = [
            each.game.files for each in scenarios if isinstance(each.game, HasSource)
        ]
        self._identify()

    def _identify(self) -> None:
        self.files, self._not_stored = {**self._given_files}, dict[str, str]()
        for game in self._game_files:
            self._not_stored |= game.not_stored()
            for name, text in game.stored().items():
                if self.files.setdefault(name, text) != text:
                    raise InputError(
                        f"two games have different files that are both called {name}. Rename one."
                    )
        decides = [self.command, self.scenario.game.version, self._resolved, self._options]
        decides += (each for each in (self.files, self._not_stored) if each)
        self.run_id = hashlib.sha256(json.dumps(decides).encode()).hexdigest()[:16]

    def add_files(self, game: str, names: Collection[str]) -> None:
        """The game turns out to read these too, which makes this another run."""
        for each in self._game_files:
            if each.game == game:
                each.add(names)
        self._identify()

    @property
    def games_in_all(self) -> int:
        """Forecast how many games it plays, for its time and its progress. A rough figure does."""
        return sum(each.games * games_of([each]) for each in self.points or [self.scenario.base])

    @property
    def quick(self) -> dict[str, int]:
        """Give the options that make a quick and rougher version of this study."""
        games = self.scenario.settings.games
        affordable = max(games * QUICK_GAMES // max(self.games_in_all, 1), FEWEST_QUICK_GAMES)
        return {"games": min(fewer(games), affordable)}

    @abstractmethod
    def play(self, runner: Runner) -> Stored: ...

    def answer(self, runner: Runner) -> Stored:
        """Play, and then see how far a game that is not built in can be trusted."""
        runner.progress.forecast(self.games_in_all)
        result = self.play(runner)
        if self.scenario.cost.slow:
            if self.counts_sole_wins and runner.surprises.no_contest:
                raise RunFailed(f"`tuner {self.command}` counts sole wins, but {NO_CONTEST}.")
            restate(result, runner.surprises)
        if self.reviews_bots:
            review = Review(self._measured, runner)
            result.bots = review.bots()
            result.warnings += (each for each in review.warnings if each not in result.warnings)
        return result

    def heading(self, points: Sequence[Point]) -> dict[str, Any]:
        """The fields of `Stored`."""
        scenario, game, self._measured = self.scenario, self.scenario.game, points
        glossary: dict[str, Metric] = {}
        for point in points:
            for metric in (*point.metrics, *point.summaries):
                if glossary.setdefault(metric.name, metric).unit != metric.unit == "number":
                    # A user's metric may look like a rate at some points only.
                    glossary[metric.name] = metric
                if glossary[metric.name].label != metric.label:
                    # The points seat different names, so only the metric's own name suits them all.
                    said = metric.name.replace("_", " ")
                    if said.startswith("win "):
                        said = f"seat {said.removeprefix('win ')} wins"
                    glossary[metric.name] = replace(metric, label=said.capitalize(), phrase=said)
        return {
            "command": self.command,
            "game": game.name,
            "game_version": game.version,
            "seed": scenario.settings.seed,
            "name": self.name,
            "about": scenario.settings.about,
            "run_id": self.run_id,
            "game_title": game.title,
            "players_noun": game.seats.noun,
            "options": self._options,
            "versions": {
                "tuner": version("tabletop-tuner"),
                "python": platform.python_version(),
                "numpy": version("numpy"),
                "numba": version("numba"),
            },
            "warnings": self.warnings,
            "show": scenario.show,
            "outcomes": max([list(point.match.outcomes) for point in points], key=len),
            "glossary": list(glossary.values()),
            "sheet": sheet_of(scenario.base.match),
            "scenarios": self._resolved,
            "files": self.files,
            "files_not_stored": [Path(name).name or "its folder" for name in self._not_stored],
        }


def axis_infos(axes: Sequence[Axis], combinations: Sequence[Combination]) -> list[AxisInfo]:
    def values(name: str) -> list[Any]:
        return list({repr(each.params[name]): each.params[name] for each in combinations}.values())

    return [AxisInfo(name=axis.name, title=axis.title, values=values(axis.name)) for axis in axes]
