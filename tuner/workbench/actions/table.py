"""The games that people have played in a scenario's folder, and what they tell of those people."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tuner.commands.calibrate.result import TableFit
from tuner.commands.calibrate.styles_found import CLEAR
from tuner.commands.calibrate.table import can_fit, fit_table, scenario_for_table
from tuner.core.errors import InputError
from tuner.reporting import words
from tuner.scenario import played
from tuner.scenario.scenario import Scenario
from tuner.workbench.actions.bench import Bench
from tuner.workbench.limits import Text

PLAYED = f"played-games{played.SUFFIX}"
ENOUGH_GAMES = 5


def games_file(bench: Bench, file: str) -> Path:
    """Beside the scenario."""
    return bench.folder.inside(str(bench.path(file).with_name(PLAYED)), (played.SUFFIX,))


def stored_games(bench: Bench, file: str, scenario: Scenario) -> list[played.PlayedGame]:
    """List the games of this kind that were played to their end."""
    path = games_file(bench, file)
    found = played.read_games(path) if path.exists() else []
    return [each for each in found if each.game == scenario.game.name and each.result]


def table(bench: Bench, file: str, text: Text) -> dict[str, Any]:
    scenario = bench.load(file, text)
    games = stored_games(bench, file, scenario)
    found = {"games": len(games), "sentences": [], "tunes": False}
    if not games or not can_fit(scenario):
        return found
    bench.runner(scenario).warm_up(scenario.base)
    try:
        fitted = fit_table(scenario, games)
        return found | {"sentences": [*_in_plain_words(fitted, scenario)], "tunes": True}
    except InputError as error:
        return found | {"sentences": [str(error)]}


def _in_plain_words(fitted: TableFit, scenario: Scenario) -> Iterator[str]:
    best, noun = fitted.likeliest, scenario.game.seats.noun
    if not fitted.recognised:
        yield f"Your {noun} play in a way of their own, like none of our bots."
    else:
        like = "play like" if fitted.chances[best] >= CLEAR else "seem most like"
        yield f"Your {noun} {like} {words.team(best)}. {fitted.about[best]}"
    yield f"Their skill is {words.near_skill(fitted.skill.mean or 0)}."
    if fitted.games < ENOUGH_GAMES:
        yield "That is a first impression, which each game makes surer."


def for_table(bench: Bench, file: str, scenario: Scenario) -> Scenario:
    """With bots that play as those people do, and a goal to tune for."""
    fitted = fit_table(scenario, stored_games(bench, file, scenario))
    return bench.load(file, scenario_for_table(scenario, fitted))
