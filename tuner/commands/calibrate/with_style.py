"""`calibrate` on a log of results, with the style, as far as results can tell."""

from collections.abc import Sequence

import numpy as np
import scipy  # which loads `special` only when it is used

from tuner.commands.calibrate.from_results import FEWEST_GAMES, Calibrate
from tuner.commands.calibrate.likelihood import FINE, IMITATIONS, PLAYED, UNSEEN, Bins
from tuner.commands.calibrate.result import Calibrated, Table
from tuner.commands.calibrate.table import as_table
from tuner.core.evaluate import Floats
from tuner.core.game import MIXED
from tuner.runner.pool import Runner

SKILLS = PLAYED[::2]
RULED_OUT = 0.01
TRUSTS = np.geomspace(0.01, 1, 25)
"""How far a log's likelihood may have to be discounted, since its columns repeat each other."""


class _Styles(Bins):
    """Each group's games are by style and skill together, where a `Model` has skill alone."""

    def belief(self, games: Sequence[Floats], logs: Sequence[Floats], seed: int) -> Floats:
        """In each style and skill. It is as sure as proves right for logs of the bots' own."""
        rng = np.random.default_rng(seed)
        truths = rng.integers(len(games[0]), size=IMITATIONS)
        real, theirs = np.zeros(len(games[0])), np.zeros((IMITATIONS, len(games[0])))
        for group, log in zip(map(self._binned, games), logs, strict=True):
            counts = self._counts(group[:, ::2]) + UNSEEN
            chances, spare = np.log(counts / self._totals(counts)).T, group[:, 1::2]
            drawn = spare[
                truths[:, None], rng.integers(spare.shape[1], size=(IMITATIONS, len(log)))
            ]
            real += self._counts(self._binned(log)[None])[0] @ chances
            theirs += self._counts(np.where(np.isnan(log), self._size, drawn)) @ chances
        right = [
            scipy.special.log_softmax(t * theirs, axis=1)[range(IMITATIONS), truths].mean()
            for t in TRUSTS
        ]
        return np.asarray(scipy.special.softmax(TRUSTS[np.argmax(right)] * real))


class WithStyle(Calibrate):
    """A style that the scenario names stays. So does `mixed`, unless the log rules it out."""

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

    def _table(self, runner: Runner) -> Table:
        scenario, log = self.scenario, self._log
        styles = [*scenario.game.styles.named, MIXED]
        each = [self.at_skills(scenario.with_values({("style",): s}), SKILLS) for s in styles]
        points = [[point for rows in each for point in rows[n]] for n in range(len(self._groups))]
        count = max(self._games * len(PLAYED) // len(points[0]) // 2, FEWEST_GAMES)
        games = self.simulated(runner, points, count)
        logs = [log.values[rows] for rows in self._groups]
        belief = _Styles(games).belief(games, logs, scenario.base.seed).reshape(len(styles), -1)
        skills = np.interp(FINE, SKILLS, belief.sum(axis=0))
        played = count * len(points) * len(points[0])
        return as_table(
            scenario,
            len(log.values),
            belief.sum(axis=1),
            skills / skills.sum(),
            games_played=played,
        )
