"""Plays the log's settings at every skill, and finds the one that the log fits."""

from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np

from tuner.commands.calibrate.result import Calibrated, Column
from tuner.core import stats
from tuner.core.errors import InputError, Mistake, Place, listed
from tuner.core.evaluate import Floats
from tuner.core.stats import Estimate
from tuner.results.ratings import Understanding
from tuner.runner.pool import Runner
from tuner.runner.workers import Work
from tuner.scenario import played
from tuner.scenario.experiment import known_mean
from tuner.scenario.playtests import logged_columns, read_log
from tuner.scenario.playtests.tables import for_seats
from tuner.scenario.point import Point
from tuner.scenario.scenario import Scenario
from tuner.scenario.text.yaml_nodes import plain
from tuner.studies.estimates import cut, point_result
from tuner.studies.measuring import measure
from tuner.studies.skills.fit import GRID, fit
from tuner.studies.skills.rating import LOG
from tuner.studies.skills.results import Agreement, ResultEvidence
from tuner.studies.study import Study

PLAYED = np.linspace(0, 1, 21)
"""The bots play at these skills, and chances between them are interpolated."""
DEFAULT_BUDGET = 220_000
MOST_GROUPS = 100
FEWEST_GAMES, MOST_GAMES = 40, 50_000
"""These bound the games at one skill and one group of settings, which are held in memory."""
BLOCK = 500
TOO_WIDE = 0.4
"""An interval this wide can hold two of the named skills and all between them."""


class FromResults(Study):
    """Finds the one skill at which the bots' results are most like the log's."""

    def __init__(self, scenario: Scenario, log: Path, budget: int | None) -> None:
        self._log = read_log(log, scenario)
        if not self._log.metrics:
            message = "nothing in this log is measured in the bots' games. Add a `Winner` column."
            raise InputError(Mistake(message, place=Place(str(log))))
        groups: dict[str, list[int]] = {}
        games = self._log.games
        for number, game in enumerate(games):
            groups.setdefault(repr([(p, plain(v)) for p, v in game.changes]), []).append(number)
        if len(groups) > MOST_GROUPS:
            message = f"a log has at most {MOST_GROUPS} different settings, got {len(groups):,}."
            raise InputError(Mistake(message, place=Place(str(log))))
        self._groups = list(groups.values())
        self._points = self.at_skills(scenario, PLAYED)
        if all(row[0].same_as(row[-1]) for row in self._points):
            raise InputError("skill changes nothing in this scenario, so there is none to find.")
        # The scenario itself is played once more, at the skill that is found.
        tables = len(self._groups) * len(PLAYED) + 1
        least = tables * FEWEST_GAMES
        if budget is not None and budget < least:
            message = f"this log needs at least {least:,} games."
            raise InputError(Mistake(message, place=Place("--budget")))
        budget = budget or max(min(scenario.base.games * tables, DEFAULT_BUDGET), 4 * least)
        self._games = min(budget // tables, MOST_GAMES)
        warnings = [*scenario.warnings(swept=False), *self._log.warnings]
        name = played.FILE if played.holds_played_games(log) else LOG
        options = [name, "--budget", str(budget)]
        super().__init__("calibrate", [scenario], options, warnings, {name: self._log.text})

    def at_skills(self, scenario: Scenario, skills: Floats) -> list[list[Point]]:
        """Return a point at each skill, for each group of settings."""
        games = [self._log.games[group[0]] for group in self._groups]
        return [
            [alone.with_values([*game.changes, (("skill",), round(s, 2))]).base for s in skills]
            for game in games
            for alone in [for_seats(scenario, len(game.players))]
        ]

    def simulated(
        self, runner: Runner, points: list[list[Point]] | None = None, games: int = 0
    ) -> list[Floats]:
        """Play the points, and return each group's results by point, game and metric."""
        points, games = points or self._points, games or self._games
        runner.warm_up(points[0][0])
        runner.train(point for row in points for point in row)
        runner.progress.expect(games * len(points[0]) * len(points))
        numbers, names, found = range(1, games + 1), self._log.metrics, []
        size = max(min(BLOCK, games // 8), 1)
        blocks = [numbers[start : start + size] for start in range(0, games, size)]
        for point in (point for row in points for point in row):
            work = Work(partial(_games, point, names))
            found.append(np.concatenate(list(runner.map([(work, block) for block in blocks]))))
            runner.progress.advance(games, None)
        return list(np.reshape(found, (len(points), -1, games, len(names))))

    def evidence(self, games: list[Floats], styles: int) -> ResultEvidence:
        """Set the log against the bots' games, in which each style plays every skill in turn."""
        by_style = [group.reshape(styles, -1, *group.shape[1:]) for group in games]
        logs = [self._log.values[rows] for rows in self._groups]
        return ResultEvidence(by_style, logs, self.scenario.base.seed)

    @property
    def games_in_all(self) -> int:
        return self._games * sum(map(len, self._points))

    def play(self, runner: Runner) -> Calibrated:
        scenario, log = self.scenario, self._log
        games = self.simulated(runner)
        evidence = self.evidence(games, styles=1)
        found = fit(evidence)
        best, low, high = np.round(
            [GRID[found.weights.argmax()], *found.low, *found.high], 3
        ).tolist()
        agreement = evidence.agreement(best)
        calibrated = scenario.with_values({("skill",): best})
        point = replace(calibrated.base, games=self._games)
        heading = self.heading([point])
        heading["warnings"] = [*self.warnings, *self._unseen_values(evidence)]
        # A log may have more seats than the scenario, and other people in them.
        glossary = {metric.name: metric for metric in (*heading["glossary"], *log.glossary)}
        return Calibrated(
            **heading | {"glossary": list(glossary.values())},
            axes=[],
            points=[point_result({"skill": best}, point, measure([[point]], runner)[0])],
            skill=Estimate(best, low, high, len(log.values)),
            fits=agreement.fits,
            conclusive=high - low < TOO_WIDE,
            likelihood=(found.weights / found.weights.max()).round(4).tolist(),
            columns=[
                self._column(n, edges, best, agreement, games)
                for n, edges in enumerate(evidence.edges)
            ],
            worst_column=log.metrics[agreement.worst_column],
            ignored=log.ignored,
            games_played=self._games * (len(PLAYED) * len(games) + 1),
            calibrated=calibrated.resolved(),
            log=Understanding.model_validate(log),
        )

    def _unseen_values(self, evidence: ResultEvidence) -> list[str]:
        """Warn of values that no bot's game had, which may be slips of the pen."""
        warnings = []
        for name, values, edges in zip(
            self._log.metrics, self._log.values.T, evidence.edges, strict=True
        ):
            if len(odd := np.flatnonzero((values < edges[0]) | (values >= edges[-1]))):
                said = [f"{values[n]:g} ({self._log.games[n].where})" for n in odd[:5]]
                warnings.append(f"In no simulated game was `{name}` {listed(said)}. Check the log.")
        return warnings

    def _column(
        self, index: int, edges: Floats, skill: float, agreement: Agreement, games: list[Floats]
    ) -> Column:
        name, values = self._log.metrics[index], self._log.values[:, index]
        known = values[~np.isnan(values)]
        is_rate = self._log.glossary[index].unit == "rate"
        means = np.array([np.interp(skill, PLAYED, known_mean(g[..., index], 1)) for g in games])
        weights = np.array([(~np.isnan(values[rows])).sum() for rows in self._groups])
        mean = float(means[weights > 0] @ weights[weights > 0] / len(known))
        observed, expected = agreement.observed[index], agreement.expected[index] / len(known)
        shown = [n for n in range(len(observed)) if observed[n] or 0 < n < len(edges)]
        simulated = np.concatenate([g[..., index].ravel() for g in games])
        names, every = _bin_names(edges, simulated, is_rate), np.append(simulated, known)
        # The interval from a few games would run past what can happen, as to -2 turns.
        logged = cut(stats.mean_of(known), float(np.nanmin(every)), float(np.nanmax(every)))
        return Column(
            metric=name,
            real=stats.rate(int(known.sum()), len(known)) if is_rate else logged,
            simulated=None if np.isnan(mean) else mean,
            bins=[names[n] for n in shown],
            real_counts=[int(observed[n]) for n in shown],
            simulated_shares=[float(expected[n]) for n in shown],
        )


def _games(point: Point, names: list[str], games: range) -> Floats:
    columns, missing = logged_columns(point.play(games).columns), np.full(len(games), np.nan)
    return np.stack([columns.get(name, missing) for name in names], axis=1).ravel()


def _bin_names(edges: Floats, values: Floats, is_rate: bool) -> list[str]:
    seen, names = np.unique(values), []
    for start, end in pairwise(edges):
        last = seen[seen < end][-1]
        names.append(f"{start:.3g}" if start == last else f"{start:.3g}–{last:.3g}")
    if is_rate:
        return ["no", *({"0": "no", "1": "yes"}[name] for name in names), "yes"]
    return ["less", *names, "more"]
