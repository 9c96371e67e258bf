"""`calibrate --each-player`: how strong is each of us?"""

import contextlib
from pathlib import Path

from tuner.commands.calibrate.from_results import PLAYED
from tuner.commands.calibrate.result import EachPlayer
from tuner.core import contest
from tuner.core.errors import InputError
from tuner.core.metrics import Metric
from tuner.results.types import PointResult
from tuner.runner.pool import Runner
from tuner.scenario.playtests import read_log
from tuner.scenario.scenario import Scenario
from tuner.studies.skills.rating import LOG, Rating
from tuner.studies.skills.tonight import tonight
from tuner.studies.study import Study
from tuner.studies.worth import require_contest

SKILL = Metric(
    "skill", "Skill", "the skill", "number", "That of the bot which finishes as they do."
)
SHARE = Metric(
    "share",
    "Chance on even terms",
    "the chance on even terms",
    "share",
    "Of beating the others in the log, with no handicaps and no better start.",
)


class EachPlayerStudy(Study):
    """Finds each player's own skill from who beat whom."""

    def __init__(
        self, scenario: Scenario, path: Path, budget: int | None, games: int | None
    ) -> None:
        require_contest(scenario, "calibrate --each-player")
        log = read_log(path, scenario, by_name=True)
        self._rating = rating = Rating(scenario, log, path, budget, games and games * len(PLAYED))
        self._table = scenario
        # The scenario keeps its sweep and its goal, unless its players are other people.
        if not set(rating.names) <= set(contest.seat_names(scenario.settings.players)):
            with contextlib.suppress(InputError):
                self._table = tonight(scenario, log).seated(scenario)
        options = [LOG, "--each-player", "--budget", str(rating.budget)]
        warnings = [*scenario.warnings(swept=False), *rating.warnings]
        super().__init__("calibrate", [scenario], options, warnings, {LOG: log.text})

    def play(self, runner: Runner) -> EachPlayer:
        rating = self._rating
        _, ratings = rating.rate(rating.learn(runner))
        self.warnings = list(dict.fromkeys([*self.warnings, *rating.warnings]))
        found = {player.name: player.skill.mean for player in ratings.players}
        names = contest.seat_names(self._table.settings.players)
        calibrated = self._table.with_values(
            {("players", seat, "skill"): found[n] for seat, n in enumerate(names) if n in found}
        )
        points = [
            PointResult(
                params={"name": each.name},
                games=each.skill.n,
                metrics={"skill": each.skill, "share": each.share},
            )
            for each in ratings.players
        ]
        return EachPlayer(
            **self.heading([calibrated.base]) | {"glossary": [SKILL, SHARE]},
            **dict(ratings),
            axes=[],
            points=points,
            games_played=rating.games_played,
            calibrated=calibrated.resolved(),
        )
