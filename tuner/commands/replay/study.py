"""`replay`: what happened in that game?"""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np

from tuner.commands.replay.result import Replayed
from tuner.commands.request import Request
from tuner.core.errors import InputError, Mistake, NoSuchGame, Place
from tuner.core.evaluate import evaluate
from tuner.core.expressions import Expression, check_words, parse
from tuner.core.game import Played
from tuner.core.match_features import HasTurns, board_of, histograms_of
from tuner.core.setting_types import plain_number
from tuner.runner.pool import Job, Runner
from tuner.runner.tally import LARGEST_BLOCK
from tuner.scenario.model import MAX_SEED
from tuner.scenario.point import Point
from tuner.scenario.scenario import Scenario
from tuner.studies.chances import chances
from tuner.studies.study import Study

ENDINGS = 100


class _Finder:
    def __init__(self, condition: Expression) -> None:
        self.found: int | None = None
        self._condition = condition

    def reduce(self, played: Sequence[Played], games: range) -> int | None:
        holds = np.nan_to_num(evaluate(self._condition, played[0].columns))
        matches = np.flatnonzero(np.broadcast_to(holds, len(games)))
        return games[matches[0]] if matches.size else None

    def add(self, part: int | None) -> None:
        self.found = self.found or part


def find_game(point: Point, condition: Expression, runner: Runner) -> int | None:
    """The first of the point's games in which the condition holds."""
    finder = _Finder(condition)
    job, done = Job([point], range(0), LARGEST_BLOCK, finder), 0
    runner.progress.expect(point.games)
    while finder.found is None and done < point.games:
        last = min(max(2 * done, LARGEST_BLOCK), point.games)
        job.games, done = range(done + 1, last + 1), last
        runner.run([job])
    return finder.found


def find_in_bin(point: Point, histogram: int, index: int, runner: Runner) -> int | None:
    """The first of the point's games that one of its histograms counts in this bin."""

    def has_one(games: range) -> bool:
        runner.progress.advance(len(games), None)
        return bool(histograms_of(point.match, point.play(games).counts)[histogram].counts[index])

    runner.warm_up(point)
    numbers = range(1, point.games + 1)
    blocks = (numbers[n : n + LARGEST_BLOCK] for n in range(0, point.games, LARGEST_BLOCK))
    games = next(filter(has_one, blocks), None)
    while games and len(games) > 1:
        half = len(games) // 2
        games = games[:half] if has_one(games[:half]) else games[half:]
    return games[0] if games else None


class Replay(Study):
    reviews_bots = False

    def __init__(self, scenario: Scenario, game: int | None, where: str | None) -> None:
        if game is not None and where is not None:
            raise InputError("give a game's number or a condition to look for, not both.")
        self._game, self._where = game or 1, None if where is None else _condition(where, scenario)
        options = ["--game", str(self._game)] if where is None else ["--where", str(where)]
        super().__init__("replay", [scenario], options, scenario.warnings(swept=False))

    @property
    def quick(self) -> dict[str, int]:
        """To look through fewer games would only miss a rare one."""
        return {}

    def play(self, runner: Runner) -> Replayed:
        point = self.scenario.base
        runner.warm_up(point)
        number: int | None = self._game
        if self._where:
            number = find_game(point, self._where, runner)
            if number is None:
                raise NoSuchGame(
                    f"None of the first {point.games:,} games has `{self._where.text}`. "
                    "`--games` looks through more."
                )
        assert number is not None
        story = runner.aside(point, partial(point.match.retell, point.seed, number))
        columns = point.with_own_metrics({k: np.array([v]) for k, v in story.metrics.items()})
        runner.surprises.numbers |= {
            name
            for name, (value,) in columns.items()
            if value not in (0, 1) and not math.isnan(value)
        }
        return Replayed(
            **self.heading([point]),
            game_number=number,
            where=self._where.text if self._where else None,
            skills=list(point.skills),
            board=story.board or board_of(point.match),
            metrics={
                k: None if math.isnan(v[0]) else plain_number(v[0]) for k, v in columns.items()
            },
            frames=story.frames,
            # Bots in plain Python would take minutes over it.
            chances=None
            if self.scenario.cost.slow or not isinstance(point.match, HasTurns)
            else chances(point, number, ENDINGS, runner),
        )


def _condition(text: str, scenario: Scenario) -> Expression:
    point = scenario.base
    try:
        tree = parse(text)
        check_words(tree, [*(metric.name for metric in point.metrics), *point.knobs])
    except ValueError as error:
        raise InputError(Mistake(str(error), place=Place("--where"))) from None
    return tree.given(point.knobs)


def plan(request: Request) -> Study:
    return Replay(request.load(), request.count("game", MAX_SEED // 2), request["where"])
