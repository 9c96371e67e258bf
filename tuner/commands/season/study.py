"""`season`: does the handicap system even out a group over many games?"""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from tuner.commands.request import Request
from tuner.commands.season.result import Climb, Seasons, Standing
from tuner.commands.season.seasons import WholeSeason
from tuner.core import contest, stats
from tuner.core.errors import InputError, Mistake, dotted, listed
from tuner.core.evaluate import Floats
from tuner.core.metrics import Metric
from tuner.results.types import PointResult
from tuner.runner.pool import Runner
from tuner.runner.tally import Tally
from tuner.scenario.experiment import Experiment, as_shares, experiment
from tuner.scenario.model import Season
from tuner.scenario.scenario import Scenario
from tuner.scenario.text.yaml_nodes import locate
from tuner.scenario.vary.axes import Combination
from tuner.studies.estimates import Means, gap, interval, paired_change
from tuner.studies.levels import has_ladder, meanings, require_ladder
from tuner.studies.measuring import measure
from tuner.studies.study import Study, axis_infos, fewer
from tuner.studies.worth import is_a_contest, require_contest


class SeasonStudy(Study):
    counts_sole_wins = True

    def __init__(self, scenario: Scenario) -> None:
        require_contest(scenario, "season")
        self._ladder = require_ladder(scenario, "{skill: [expert, casual, novice]}")
        super().__init__("season", [scenario], [], scenario.warnings(True, scenario.ladder))
        self._season = scenario.settings.season or Season()
        self._pairs = [self._pair(each) for each in scenario.combinations]

    def _pair(self, combination: Combination) -> list[Experiment[WholeSeason]]:
        """Without the system, then with it."""
        table, ladder = self.scenario.alone(combination), self._ladder
        settings, plain = table.settings, table.base
        start = [self._first_level(n, level) for n, level in enumerate(ladder.held(settings))]
        for level in range(len(ladder.names)):
            _ = table.with_values(ladder.seating([level] * len(start))).base
        if ladder.falling and ladder.regular is not None:
            plain = table.with_values(ladder.seating([ladder.regular] * len(start))).base
        late = [Metric(f"late {w}", "", "", "share") for w in contest.wins(plain.match.outcomes)]
        length, metrics = self._season.games, (*as_shares(plain.metrics), *late)

        def seasons(start: tuple[int, ...] | None) -> Experiment[WholeSeason]:
            # A point of its own for each, since the two do not share their games.
            whole = experiment([replace(plain)], WholeSeason(table, ladder, length, start))
            return replace(whole, games=self._season.repeats, metrics=metrics, repeats=length)

        return [replace(seasons(None), expectations=()), seasons(tuple(start))]

    def _first_level(self, seat: int, level: int | None) -> int:
        ladder = self._ladder
        if level is None and ladder.key == ("skill",):
            level = ladder.regular
        if level is None:
            path = ("players", seat, *ladder.key)
            levels = listed(map(str, ladder.names))
            message = f"a season starts each seat at one of its levels, and this is not {levels}."
            raise InputError(Mistake(message, path, locate(self.scenario.document, path)))
        return level

    @property
    def games_in_all(self) -> int:
        return 2 * len(self._pairs) * self._season.games * self._season.repeats

    @property
    def quick(self) -> dict[str, int]:
        return {"repeats": fewer(self._season.repeats, 20)}

    def play(self, runner: Runner) -> Seasons:
        wins = {win for pair in self._pairs for win in contest.wins(pair[0].match.outcomes)}
        tallies = measure(self._pairs, runner, grouped=wins)
        points, standings = [], []
        for each, pair, tally in zip(self.scenario.combinations, self._pairs, tallies, strict=True):
            without, with_it = (self._result(each.params, pair, tally, n) for n in (0, 1))
            standings.append(self._standing(each.params, pair, tally, with_it))
            for result in (without, with_it):
                result.metrics = {k: v for k, v in result.metrics.items() if " " not in k}
            points += [without, with_it]
        return Seasons(
            **self.heading([each.point for each in self.scenario.combinations]),
            axes=axis_infos(self.scenario.axes, self.scenario.combinations),
            points=points,
            length=self._season.games,
            repeats=self._season.repeats,
            key=dotted(self._ladder.key),
            key_title=self._ladder.title,
            levels=self._ladder.names,
            marks=self._pairs[0][0].observe.marks,
            standings=standings,
            meanings=meanings(self.scenario, self._ladder),
        )

    @staticmethod
    def _result(
        params: dict[str, Any], pair: list[Experiment[WholeSeason]], tally: Tally, index: int
    ) -> PointResult:
        means = Means(pair[index], tally.sums[index])
        return PointResult(
            params={**params, "system": bool(index)},
            games=tally.games * pair[index].repeats,
            metrics=means.estimates,
            skills=list(pair[index].skills),
            expect=[means.expectation(tree) for tree in pair[index].expectations],
        )

    @staticmethod
    def _standing(
        params: dict[str, Any],
        pair: list[Experiment[WholeSeason]],
        tally: Tally,
        with_it: PointResult,
    ) -> Standing:
        wins = contest.wins(pair[0].match.outcomes)

        def gap_in(means: Means) -> Floats:
            return gap([means.values[win] for win in wins])

        labels = {metric.name: metric.label for metric in pair[0].metrics}
        seen = tally.counts[1]["levels"]
        without, with_system = (gap_in(Means(r, s)) for r, s in zip(pair, tally.sums, strict=True))
        return Standing(
            params=params,
            gap_without=interval(without, tally.games),
            gap_with=interval(with_system, tally.games),
            gap_change=paired_change([*pair], tally, 1, gap_in, wins),
            players=[
                Climb(
                    name=re.sub("('s side)? wins$", "", labels[win]),
                    late_win=with_it.metrics[f"late {win}"],
                    level=[_mean_level(counts) for counts in seen[:, seat]],
                    seasons_at=seen[:, seat].tolist(),
                )
                for seat, win in enumerate(wins)
            ],
        )


def _mean_level(counts: Sequence[int]) -> stats.Estimate:
    places = np.arange(len(counts))
    total, squares, cubes = (float(places**k @ counts) for k in (1, 2, 3))
    return stats.within(stats.mean(int(np.sum(counts)), total, squares, cubes), 0, len(counts) - 1)


def plan(request: Request) -> Study:
    return SeasonStudy(request.load())


def suits(scenario: Scenario) -> bool:
    return is_a_contest(scenario) and has_ladder(scenario)
