"""`calibrate` on a log of results, with the style, as far as results can tell."""

from tuner.commands.calibrate.from_results import FEWEST_GAMES, PLAYED, FromResults
from tuner.commands.calibrate.result import Calibrated, TableFit
from tuner.commands.calibrate.table import as_table
from tuner.core.bots import MIXED
from tuner.runner.pool import Runner
from tuner.studies.skills.fit import fit

SKILLS = PLAYED[::2]
RULED_OUT = 0.01


class WithStyle(FromResults):
    """Finds the style too. It replaces only `mixed`, and only if the log rules that out."""

    def play(self, runner: Runner) -> Calibrated:
        own = {style for row in self._points for style in row[0].styles}
        if own != {MIXED}:
            return super().play(runner)
        table = self._table(runner)
        if table.chances[MIXED] >= RULED_OUT:
            found = super().play(runner)
            # Failing that, a likelier style gets its turn before the log is said to fit nothing.
            if found.fits or table.likeliest == MIXED:
                return found.model_copy(update={"table": table})
            table.games_played += found.games_played
        self.scenario, table.adopted = self.scenario.with_values({("style",): table.style}), True
        self._points = self.at_skills(self.scenario, PLAYED)
        return super().play(runner).model_copy(update={"table": table})

    def _table(self, runner: Runner) -> TableFit:
        scenario, log = self.scenario, self._log
        styles = [*scenario.game.bots.styles, MIXED]
        each = [self.at_skills(scenario.with_values({("style",): s}), SKILLS) for s in styles]
        points = [[point for rows in each for point in rows[n]] for n in range(len(self._groups))]
        count = max(self._games * len(PLAYED) // len(points[0]) // 2, FEWEST_GAMES)
        evidence = self.evidence(self.simulated(runner, points, count), len(styles))
        skill, played = fit(evidence), count * len(points) * len(points[0])
        chances = evidence.styles(skill.weights)
        return as_table(scenario, len(log.values), chances, skill, games_played=played)
