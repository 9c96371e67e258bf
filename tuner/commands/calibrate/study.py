"""Picks the study that suits the log and the game."""

from pathlib import Path

from tuner.commands.calibrate.each_player import EachPlayerStudy
from tuner.commands.calibrate.from_moves import FromMoves
from tuner.commands.calibrate.from_results import FromResults
from tuner.commands.calibrate.table import can_fit
from tuner.commands.calibrate.with_style import WithStyle
from tuner.commands.request import Request
from tuner.scenario.played import holds_played_games
from tuner.studies.study import Study


def plan(request: Request) -> Study:
    scenario, log, budget = request.load(), Path(request["log"]), request.count("budget")
    if request["each_player"]:
        return EachPlayerStudy(scenario, log, budget, request.count("games"))
    if not can_fit(scenario):
        return FromResults(scenario, log, budget)
    return (FromMoves if holds_played_games(log) else WithStyle)(scenario, log, budget)
