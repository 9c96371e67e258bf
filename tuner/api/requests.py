"""What each command is asked, as a type. Making its study checks everything, and plays nothing."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

from tuner.core.errors import InputError, Mistake, Place
from tuner.core.setting_types import describe, read_decimal, read_whole
from tuner.scenario import loading
from tuner.scenario.entrants import arena_for, with_entrants
from tuner.scenario.model import MAX_GAMES, MAX_SEED
from tuner.scenario.played import holds_played_games
from tuner.scenario.scenario import Scenario
from tuner.scenario.sources import Source
from tuner.studies.calibrate.each_player import EachPlayerStudy
from tuner.studies.calibrate.from_moves import FromMoves
from tuner.studies.calibrate.study import Calibrate
from tuner.studies.calibrate.table import can_fit
from tuner.studies.calibrate.with_style import WithStyle
from tuner.studies.cards.study import CardsStudy
from tuner.studies.compare import Compare
from tuner.studies.explain.study import Explain
from tuner.studies.fairness import FairnessStudy
from tuner.studies.handicaps.study import MOST_FRESH_GAMES, MOST_LEVELS, HandicapsStudy
from tuner.studies.replay import Replay
from tuner.studies.season import SeasonStudy
from tuner.studies.shared.measuring import Effort
from tuner.studies.shared.study import Study
from tuner.studies.sweep import Sweep
from tuner.studies.tournament import TournamentStudy
from tuner.studies.tune.study import Tune

Paths = Mapping[str, Any] | None
Count = int | str | None
"""Text is a flag as it was typed, which is read here so that its mistakes have a place."""


@dataclass(frozen=True, kw_only=True)
class Request(ABC):
    sources: Sequence[Source | Scenario]
    seed: Count = None
    changes: Paths = None

    @abstractmethod
    def study(self) -> Study: ...

    def _load(self, flags: Mapping[str, Count], vary: Paths = None) -> list[Scenario]:
        """`flags` are by the paths that they set, after `changes`."""
        given = {path: v for path, v in {**flags, "seed": self.seed}.items() if v is not None}
        return [
            loading.load(each, {**(self.changes or {}), **given}, vary) for each in self.sources
        ]


@dataclass(frozen=True, kw_only=True)
class RunRequest(Request):
    games: Count = None
    precision: float | str | None = None
    """With one, `games` is a cap."""

    def study(self) -> Study:
        return Sweep(self._load({"games": self.games})[0], self._effort(), "run")

    def _effort(self) -> Effort:
        if self.precision is None:
            return Effort()
        margin = read_decimal(self.precision)
        if margin is None or not 1e-6 <= margin < 0.5:
            expected = "expected a margin from 0.000001 to under 0.5, such as 0.005 or 0.5%"
            message = f"{expected}; got {describe(self.precision)}."
            raise _refusal(message, self.precision, "precision")
        return Effort(float(margin), cap=whole(self.games, "games", MAX_GAMES) or Effort.cap)


@dataclass(frozen=True, kw_only=True)
class SweepRequest(RunRequest):
    vary: Paths = None

    def study(self) -> Study:
        return Sweep(self._load({"games": self.games}, self.vary)[0], self._effort(), "sweep")


class CompareRequest(RunRequest):
    def study(self) -> Study:
        return Compare(self._load({"games": self.games}), self._effort())


@dataclass(frozen=True, kw_only=True)
class TuneRequest(Request):
    games: Count = None
    """Fresh ones, which measure the winner."""
    budget: Count = None

    def study(self) -> Study:
        return Tune(self._load({"games": self.games, "tune.budget": self.budget})[0])


@dataclass(frozen=True, kw_only=True)
class FairnessRequest(Request):
    games: Count = None
    vary: Paths = None

    def study(self) -> Study:
        return FairnessStudy(self._load({"games": self.games}, self.vary)[0])


@dataclass(frozen=True, kw_only=True)
class TournamentRequest(Request):
    games: Count = None
    entrants: Sequence[str] = ()

    def study(self) -> Study:
        source, entrants = arena_for(self.sources[0], self.entrants)
        scenario = replace(self, sources=[source])._load({"games": self.games})[0]
        return TournamentStudy(with_entrants(scenario, entrants))


@dataclass(frozen=True, kw_only=True)
class CardsRequest(Request):
    games: Count = None
    moves: str | None = None
    budget: Count = None

    def study(self) -> Study:
        scenario = self._load({"games": self.games})[0]
        return CardsStudy(scenario, self.moves, whole(self.budget, "budget", MAX_GAMES, 0))


@dataclass(frozen=True, kw_only=True)
class SeasonRequest(Request):
    length: Count = None
    repeats: Count = None
    vary: Paths = None

    def study(self) -> Study:
        flags = {"season.games": self.length, "season.repeats": self.repeats}
        return SeasonStudy(self._load(flags, self.vary)[0])


@dataclass(frozen=True, kw_only=True)
class ExplainRequest(Request):
    games: Count = None
    metric: str | None = None
    budget: Count = None

    def study(self) -> Study:
        scenario = self._load({"games": self.games})[0]
        return Explain(scenario, self.metric, whole(self.budget, "budget", MAX_GAMES))


@dataclass(frozen=True, kw_only=True)
class CalibrateRequest(Request):
    log: str | PathLike[str]
    games: Count = None
    budget: Count = None
    each_player: bool = False

    def study(self) -> Study:
        scenario = self._load({"games": self.games})[0]
        log, budget = Path(self.log), whole(self.budget, "budget", MAX_GAMES)
        if self.each_player:
            return EachPlayerStudy(scenario, log, budget, whole(self.games, "games", MAX_GAMES))
        if not can_fit(scenario):
            return Calibrate(scenario, log, budget)
        return (FromMoves if holds_played_games(log) else WithStyle)(scenario, log, budget)


@dataclass(frozen=True, kw_only=True)
class HandicapsRequest(Request):
    log: str | PathLike[str] | Sequence[str | PathLike[str]] | None = None
    tonight: str | Sequence[str] | None = None
    games: Count = None
    """Fresh ones, which try the answer."""
    ladder: Count = None
    budget: Count = None

    def study(self) -> Study:
        logs = [self.log] if isinstance(self.log, str | PathLike) else self.log or ()
        return HandicapsStudy(
            self._load({})[0],
            [Path(each) for each in logs],
            re.split("[,;]", self.tonight) if isinstance(self.tonight, str) else self.tonight,
            whole(self.ladder, "ladder", MOST_LEVELS, 2),
            whole(self.budget, "budget", MAX_GAMES),
            whole(self.games, "games", MOST_FRESH_GAMES),
        )


@dataclass(frozen=True, kw_only=True)
class ReplayRequest(Request):
    games: Count = None
    """How many to look through for one `where` the condition holds."""
    game: Count = None
    where: str | None = None

    def study(self) -> Study:
        scenario = self._load({"games": self.games})[0]
        return Replay(scenario, whole(self.game, "game", MAX_SEED // 2), self.where)


def whole(value: Any, name: str, most: int, least: int = 1) -> int | None:
    try:
        return None if value is None else read_whole(value, least, most)
    except ValueError as error:
        raise _refusal(str(error), value, name) from None


def _refusal(message: str, value: Any, name: str) -> InputError:
    return InputError(Mistake(message, place=getattr(value, "place", Place(name))))
