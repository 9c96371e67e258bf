"""The scores over time, and how often the leader at each stage goes on to win."""

from dataclasses import replace
from typing import Any

import numpy as np

from tuner.core.game import Played
from tuner.core.match_features import KeepsScore
from tuner.core.metrics import Metric
from tuner.core.scoring import Scoring
from tuner.core.training import Reseatable
from tuner.results.types import ScoresOverTime
from tuner.runner.pool import Runner
from tuner.scenario.experiment import Batch, experiment
from tuner.scenario.point import Point
from tuner.studies.estimates import per_game
from tuner.studies.measuring import measure

STAGES = [n / 10 for n in range(11)]
MOST_GAMES, FEWEST_GAMES = 400, 30
_KINDS: dict[str, Any] = {"winner": "number", "others": "number", "leader": "share"}


def _scores(batch: Batch) -> Played:
    point, match = batch.experiment, batch.experiment.match
    assert isinstance(match, KeepsScore)
    rows = np.array(
        [_stages(match.scores_by_turn(point.seed, n), match.scoring) for n in batch.games]
    )
    columns = rows.reshape(len(batch.games), -1).T
    return Played(dict(zip((m.name for m in point.metrics), columns, strict=True)), {})


def _stages(by_turn: list[list[float]], scoring: Scoring) -> Any:
    """A row for each of `_KINDS`."""
    found = np.full((len(_KINDS), len(STAGES)), np.nan)
    if len(by_turn) < 3:
        return found
    # A stage ends with a round, or whoever moves first would seem to lead.
    turns, seats = len(by_turn) - 1, len(by_turn[0])
    ends = [min(round(stage * turns / seats) * seats, turns) for stage in STAGES[:-1]]
    scores = np.array(by_turn, np.float64)[[*ends, turns]]
    scores = np.transpose([scores[:, side].mean(axis=1) for side in map(list, scoring.sides)])
    tops, leads = scores[-1] == scores[-1].max(), scores == scores.max(axis=1, keepdims=True)
    found[0] = scores[:, tops].mean(axis=1)
    if not tops.all():
        found[1] = scores[:, ~tops].mean(axis=1)
    if not scoring.together:
        found[2] = np.where(leads.sum(axis=1) == 1, leads @ (tops / tops.sum()), np.nan)
    return found


def course(
    params: dict[str, Any], point: Point, games: int, runner: Runner
) -> ScoresOverTime | None:
    """None if the game keeps no score as it goes, or its bots are too slow to play again."""
    if not isinstance(match := point.match, Reseatable) or not isinstance(match, KeepsScore):
        return None
    for seat in match.skilled_seats:
        player = replace(match.players[seat], bot=match.selection(point.seed, seat).bot)
        games = min(games, match.affordable(player))
    if games < FEWEST_GAMES:
        return None
    metrics = [Metric(f"{k} {n}", "", "", unit) for k, unit in _KINDS.items() for n in STAGES]
    scores = experiment([point], _scores, metrics, games=min(games, MOST_GAMES))
    (tally,) = measure([[scores]], runner)
    found = per_game(scores, tally.sums[0])
    winner, others, leader = ([found[f"{kind} {n}"] for n in STAGES] for kind in _KINDS)
    if len({each.mean for each in winner[:-1]}) < 2:
        return None
    return ScoresOverTime(
        params=params,
        games=tally.games,
        stages=STAGES,
        winner=winner,
        others=others,
        leader_wins=leader,
        seats=len(match.scoring.sides),
    )
