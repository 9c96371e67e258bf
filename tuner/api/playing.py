"""The commands that play games. Each takes a `Scenario`, or anything that `load` takes."""

from collections.abc import Sequence
from os import PathLike
from typing import TypedDict, Unpack

from tuner.api import requests
from tuner.api.execute import carry_out
from tuner.api.requests import Paths, Request
from tuner.api.result import Folder, Result
from tuner.scenario import loading
from tuner.scenario.scenario import Scenario
from tuner.scenario.sources import Source


class Options(TypedDict, total=False):
    """The keywords that every command takes."""

    games: int | None
    seed: int | None
    set: Paths
    """Paths and their values, as `--set` gives them."""
    jobs: int | None
    """How many cores to use; the default is all. The numbers do not depend on it."""
    scheduler: str | None
    """A Dask scheduler's address."""
    out: Folder | None
    """A folder in which to store the run as it goes, resume it, and save it."""
    progress: bool
    """Show a bar, if standard error is a terminal."""


def load(source: Source | Scenario, *, set: Paths = None) -> Scenario:
    """Read and check a file, a bundled scenario's name, a dict, or a game's class or function.

    Raises `InputError`.
    """
    scenario = loading.load(source, set)
    _ = scenario.combinations
    return scenario


def run(
    scenario: Source | Scenario, *, precision: float | None = None, **options: Unpack[Options]
) -> Result:
    """How does this game go? Plays the scenario as written, without its sweep.

    With `precision`, it plays until each rate is known to plus or minus that, and `games` is a cap.
    """
    asked = requests.RunRequest(
        **_common([scenario], options), games=options.get("games"), precision=precision
    )
    return _play("run", asked, options)


def sweep(
    scenario: Source | Scenario,
    *,
    vary: Paths = None,
    precision: float | None = None,
    **options: Unpack[Options],
) -> Result:
    """What changes as these settings change? `vary` takes the place of the scenario's `sweep`."""
    asked = requests.SweepRequest(
        **_common([scenario], options), games=options.get("games"), precision=precision, vary=vary
    )
    return _play("sweep", asked, options)


def compare(
    *scenarios: Source | Scenario, precision: float | None = None, **options: Unpack[Options]
) -> Result:
    """How does each scenario differ from the first, on the same luck?"""
    asked = requests.CompareRequest(
        **_common(list(scenarios), options), games=options.get("games"), precision=precision
    )
    return _play("compare", asked, options)


def tune(
    scenario: Source | Scenario, *, budget: int | None = None, **options: Unpack[Options]
) -> Result:
    """Which settings give the outcome that the scenario's `tune` asks for?

    `budget` is the search's games. `games` is how many fresh ones then measure its winner.
    """
    asked = requests.TuneRequest(
        **_common([scenario], options), games=options.get("games"), budget=budget
    )
    return _play("tune", asked, options)


def fairness(
    scenario: Source | Scenario, *, vary: Paths = None, **options: Unpack[Options]
) -> Result:
    """Are the seats fair, and what is each level of the scenario's `fairness` key worth?"""
    asked = requests.FairnessRequest(
        **_common([scenario], options), games=options.get("games"), vary=vary
    )
    return _play("fairness", asked, options)


def tournament(scenario: Source | Scenario, *entrants: str, **options: Unpack[Options]) -> Result:
    """Who beats whom? `entrants` are bots, styles, values of a seat's key, or robots' scenarios.

    With none, they are the levels of `fairness`, the scenario's robots, or all the game's bots.
    """
    asked = requests.TournamentRequest(
        **_common([scenario], options), games=options.get("games"), entrants=entrants
    )
    return _play("tournament", asked, options)


def cards(
    scenario: Source | Scenario,
    *,
    moves: str | None = None,
    budget: int | None = None,
    **options: Unpack[Options],
) -> Result:
    """Which cards or moves are too strong, or never worth taking?

    `moves` is a pattern, such as `buy *`. `budget` is the games in which bots adapt to each bar.
    """
    asked = requests.CardsRequest(
        **_common([scenario], options), games=options.get("games"), moves=moves, budget=budget
    )
    return _play("cards", asked, options)


def season(
    scenario: Source | Scenario,
    *,
    repeats: int | None = None,
    vary: Paths = None,
    **options: Unpack[Options],
) -> Result:
    """Does the handicap system even out these players? `games` is the length of a season."""
    asked = requests.SeasonRequest(
        **_common([scenario], options), length=options.get("games"), repeats=repeats, vary=vary
    )
    return _play("season", asked, options)


def explain(
    scenario: Source | Scenario,
    *,
    metric: str | None = None,
    budget: int | None = None,
    **options: Unpack[Options],
) -> Result:
    """Which settings and steps move `metric`, and which do nothing? `budget` caps the games."""
    asked = requests.ExplainRequest(
        **_common([scenario], options), games=options.get("games"), metric=metric, budget=budget
    )
    return _play("explain", asked, options)


def calibrate(
    scenario: Source | Scenario,
    log: str | PathLike[str],
    *,
    each_player: bool = False,
    budget: int | None = None,
    **options: Unpack[Options],
) -> Result:
    """Which skill plays like the real games in this log? `budget` caps the games.

    With `each_player`, everyone in the log gets a skill of their own.
    """
    asked = requests.CalibrateRequest(
        **_common([scenario], options),
        games=options.get("games"),
        log=log,
        budget=budget,
        each_player=each_player,
    )
    return _play("calibrate", asked, options)


def handicaps(
    scenario: Source | Scenario,
    log: str | PathLike[str] | Sequence[str | PathLike[str]] | None = None,
    *,
    tonight: str | Sequence[str] | None = None,
    ladder: int | None = None,
    budget: int | None = None,
    **options: Unpack[Options],
) -> Result:
    """Who gets which handicap tonight? Or, with `ladder`: which so many levels are evenly spaced?

    `tonight` names the players. Without it, they are those who have played lately in the `log`.
    `budget` is the games for each stage. `games` is how many fresh ones then try the answer.
    """
    asked = requests.HandicapsRequest(
        **_common([scenario], options),
        games=options.get("games"),
        log=log,
        tonight=tonight,
        ladder=ladder,
        budget=budget,
    )
    return _play("handicaps", asked, options)


def replay(
    scenario: Source | Scenario,
    *,
    game: int | None = None,
    where: str | None = None,
    **options: Unpack[Options],
) -> Result:
    """What happened in this game, or in the first `where` a condition holds?

    Raises `NoSuchGame` if it holds in none of the scenario's games.
    """
    asked = requests.ReplayRequest(
        **_common([scenario], options), games=options.get("games"), game=game, where=where
    )
    return _play("replay", asked, options)


class _Common(TypedDict):
    sources: list[Source | Scenario]
    seed: int | None
    changes: Paths


def _common(sources: list[Source | Scenario], options: Options) -> _Common:
    return {"sources": sources, "seed": options.get("seed"), "changes": options.get("set")}


def _play(command: str, request: Request, options: Options) -> Result:
    for name in options.keys() - Options.__optional_keys__:
        raise TypeError(f"{command}() got an unexpected keyword argument {name!r}")
    where = (options.get("jobs"), options.get("scheduler"), options.get("out"))
    return carry_out(request.study(), *where, options.get("progress", False))
