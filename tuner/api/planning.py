"""From a command and its arguments to a study. Everything is checked, and nothing is played."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tuner.core.errors import InputError, Mistake, Place
from tuner.core.setting_types import describe, read_decimal, read_whole
from tuner.scenario import loading
from tuner.scenario.loading import Scenario
from tuner.scenario.model import MAX_GAMES, MAX_SEED
from tuner.scenario.sources import Source
from tuner.studies.calibrate.study import Calibrate
from tuner.studies.compare import Compare
from tuner.studies.explain.study import Explain
from tuner.studies.fairness import FairnessStudy
from tuner.studies.replay import Replay
from tuner.studies.season import SeasonStudy
from tuner.studies.shared.measuring import Effort
from tuner.studies.shared.study import Study
from tuner.studies.sweep import Sweep
from tuner.studies.tune.study import Tune

Paths = Mapping[str, Any] | None


def plan(
    command: str,
    sources: list[Source | Scenario],
    games: Any = None,
    seed: Any = None,
    changes: Paths = None,
    **asked: Any,
) -> Study:
    flags = {
        "season.games" if command == "season" else "games": games,
        "seed": seed,
        "season.repeats": asked.get("repeats"),
        "tune.budget": asked.get("budget") if command == "tune" else None,
    }
    given = {**(changes or {}), **{path: v for path, v in flags.items() if v is not None}}
    scenarios = [loading.load(source, given, asked.get("vary")) for source in sources]
    match command:
        case "replay":
            return Replay(scenarios[0], whole(asked["game"], "game", MAX_SEED // 2), asked["where"])
        case "tune":
            return Tune(scenarios[0])
        case "fairness":
            return FairnessStudy(scenarios[0])
        case "season":
            return SeasonStudy(scenarios[0])
        case "explain":
            return Explain(
                scenarios[0], asked["metric"], whole(asked["budget"], "budget", MAX_GAMES)
            )
        case "calibrate":
            budget = whole(asked["budget"], "budget", MAX_GAMES)
            return Calibrate(scenarios[0], Path(asked["log"]), budget)
        case "compare":
            return Compare(scenarios, _effort(asked["precision"], games))
    return Sweep(scenarios[0], _effort(asked["precision"], games), command)


def whole(value: Any, name: str, most: int, least: int = 1) -> int | None:
    try:
        return None if value is None else read_whole(value, least, most)
    except ValueError as error:
        raise _refusal(str(error), value, name) from None


def _effort(precision: Any, games: Any) -> Effort:
    if precision is None:
        return Effort()
    margin = read_decimal(precision)
    if margin is None or not 1e-6 <= margin < 0.5:
        expected = "expected a margin from 0.000001 to under 0.5, such as 0.005 or 0.5%"
        raise _refusal(f"{expected}; got {describe(precision)}.", precision, "precision")
    return Effort(float(margin), whole(games, "games", MAX_GAMES) or Effort.cap)


def _refusal(message: str, value: Any, name: str) -> InputError:
    return InputError(Mistake(message, place=getattr(value, "place", Place(name))))
