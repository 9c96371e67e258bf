"""The commands that play games.

Each takes a `Scenario`, or anything that `load` takes, and these optional keywords:

- `games` and `seed`, in place of the scenario's.
- `set`: a mapping of paths to values, as `--set` gives them.
- `jobs`: how many threads; the default is every core. The numbers do not depend on it.
- `precision`: play until each rate is known to plus or minus this. `games` is then the cap.
- `progress`: show a bar, if standard error is a terminal.
"""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from tuner.api.result import Result
from tuner.core.errors import InputError, Mistake, Place
from tuner.core.values import describe, read_decimal, read_whole
from tuner.results.types import Measured
from tuner.runner.pool import Runner
from tuner.runner.progress import Bar, Progress
from tuner.runner.workers import Threads
from tuner.scenario import loading
from tuner.scenario.loading import Scenario
from tuner.scenario.model import MAX_GAMES
from tuner.scenario.sources import Source
from tuner.studies.compare import Compare
from tuner.studies.keep_games import write_games
from tuner.studies.measuring import Effort
from tuner.studies.replay import Replay
from tuner.studies.study import Study
from tuner.studies.sweep import Sweep
from tuner.studies.tune.study import Tune

MAX_JOBS = 1024
Paths = Mapping[str, Any] | None


def load(source: Source | Scenario, *, set: Paths = None) -> Scenario:
    """Read and check a file, a bundled scenario's name or a dict. Raises `InputError`."""
    scenario = loading.load(source, set)
    _ = scenario.combinations
    return scenario


def run(
    scenario: Source | Scenario,
    *,
    games: int | None = None,
    seed: int | None = None,
    set: Paths = None,
    jobs: int | None = None,
    precision: float | None = None,
    progress: bool = False,
) -> Result:
    """How does this game go? Plays the scenario as written, without its sweep."""
    study = plan("run", [scenario], games, seed, set, precision)
    return carry_out(study, jobs, progress)


def sweep(
    scenario: Source | Scenario,
    *,
    vary: Paths = None,
    games: int | None = None,
    seed: int | None = None,
    set: Paths = None,
    jobs: int | None = None,
    precision: float | None = None,
    progress: bool = False,
) -> Result:
    """What changes as these settings change? `vary` takes the place of the scenario's `sweep`."""
    study = plan("sweep", [scenario], games, seed, set, precision, vary=vary)
    return carry_out(study, jobs, progress)


def compare(
    *scenarios: Source | Scenario,
    games: int | None = None,
    seed: int | None = None,
    set: Paths = None,
    jobs: int | None = None,
    precision: float | None = None,
    progress: bool = False,
) -> Result:
    """How does each scenario differ from the first, on the same luck?"""
    study = plan("compare", list(scenarios), games, seed, set, precision)
    return carry_out(study, jobs, progress)


def tune(
    scenario: Source | Scenario,
    *,
    budget: int | None = None,
    games: int | None = None,
    seed: int | None = None,
    set: Paths = None,
    jobs: int | None = None,
    progress: bool = False,
) -> Result:
    """Which settings give the outcome that the scenario's `tune` asks for?

    `budget` is the search's games. `games` is how many fresh ones then measure its winner.
    """
    study = plan("tune", [scenario], games, seed, set, budget=budget)
    return carry_out(study, jobs, progress)


def replay(
    scenario: Source | Scenario,
    *,
    game: int | None = None,
    where: str | None = None,
    games: int | None = None,
    seed: int | None = None,
    set: Paths = None,
    jobs: int | None = None,
    progress: bool = False,
) -> Result:
    """What happened in this game, or in the first `where` a condition holds?

    Raises `NoSuchGame` if it holds in none of the scenario's games.
    """
    study = plan("replay", [scenario], games, seed, set, game=game, where=where)
    return carry_out(study, jobs, progress)


def plan(
    command: str,
    sources: list[Source | Scenario],
    games: Any = None,
    seed: Any = None,
    changes: Paths = None,
    precision: Any = None,
    *,
    vary: Paths = None,
    game: Any = None,
    where: str | None = None,
    budget: Any = None,
) -> Study:
    """Check everything, and play nothing."""
    flags = {"games": games, "seed": seed, "tune.budget": budget}
    given = {path: value for path, value in flags.items() if value is not None}
    scenarios = [loading.load(source, {**(changes or {}), **given}, vary) for source in sources]
    if command == "replay":
        return Replay(scenarios[0], _whole(game, "game", MAX_GAMES), where)
    if command == "tune":
        return Tune(scenarios[0])
    effort = Effort()
    if precision is not None:
        cap = _whole(games, "games", MAX_GAMES)
        effort = Effort(_precision(precision), cap or effort.cap)
    if command == "compare":
        return Compare(scenarios, effort)
    return Sweep(scenarios[0], effort, command)


def carry_out(study: Study, jobs: Any, progress: bool) -> Result:
    threads = _whole(jobs, "jobs", MAX_JOBS)
    with Bar() if progress else Progress() as shown:
        stored = study.play(Runner(Threads(threads), shown))
    if isinstance(study, Sweep | Compare) and isinstance(stored, Measured):
        return Result(stored, partial(_keep_games, study, stored, threads, progress))
    return Result(stored)


def _keep_games(
    study: Sweep | Compare, stored: Measured, threads: int | None, progress: bool, path: Path
) -> None:
    with Bar() if progress else Progress() as shown:
        write_games(path, stored, study.points, Runner(Threads(threads), shown))


def _whole(value: Any, name: str, most: int) -> int | None:
    try:
        return None if value is None else read_whole(value, 1, most)
    except ValueError as error:
        raise _refusal(str(error), value, name) from None


def _precision(value: Any) -> float:
    number = read_decimal(value)
    if number is None or not 1e-6 <= number < 0.5:
        expected = "expected a margin from 0.000001 to under 0.5, such as 0.005 or 0.5%"
        raise _refusal(f"{expected}; got {describe(value)}.", value, "precision")
    return float(number)


def _refusal(message: str, value: Any, name: str) -> InputError:
    return InputError(Mistake(message, place=getattr(value, "place", Place(name))))
