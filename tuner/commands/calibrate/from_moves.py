"""`calibrate` on a file of games that people played at the screen."""

from dataclasses import replace
from pathlib import Path

from tuner.commands.calibrate.from_results import TOO_WIDE
from tuner.commands.calibrate.result import Calibrated
from tuner.commands.calibrate.table import UsableGame, at_the_table, from_moves, usable_games
from tuner.runner.pool import Runner
from tuner.runner.workers import Work
from tuner.scenario import played
from tuner.scenario.scenario import Scenario
from tuner.studies.estimates import point_result
from tuner.studies.measuring import measure
from tuner.studies.study import Study


class FromMoves(Study):
    """Finds a table's style and skill from its moves, in a game that `can_fit`."""

    def __init__(self, scenario: Scenario, path: Path, budget: int | None) -> None:
        games = played.read_games(path)
        self._usable, self._left_out = usable_games(scenario, games)
        self._games = min(scenario.base.games, budget or scenario.base.games)
        options = [played.FILE, *(["--budget", str(budget)] if budget else [])]
        files = {played.FILE: "".join(game.line for game in games)}
        super().__init__("calibrate", [scenario], options, scenario.warnings(swept=False), files)

    def play(self, runner: Runner) -> Calibrated:
        runner.warm_up(self.scenario.base)
        work = Work(UsableGame.scored)
        scored = list(runner.map([(work, each) for each in self._usable]))
        table = from_moves(self.scenario, self._usable, scored, self._left_out)
        calibrated = at_the_table(self.scenario, table)
        point, skill = replace(calibrated.base, games=self._games), table.skill
        return Calibrated(
            **self.heading([point]),
            axes=[],
            points=[point_result({"skill": skill.mean}, point, measure([[point]], runner)[0])],
            skill=skill,
            fits=table.recognised,
            conclusive=2 * skill.margin < TOO_WIDE,
            likelihood=table.likelihood,
            columns=[],
            worst_column="",
            ignored=[],
            games_played=self._games,
            calibrated=calibrated.resolved(),
            table=table,
        )
