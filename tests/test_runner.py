import gc
import weakref

import numpy as np
import pandas as pd
import pytest
from positions import figures

import tuner
from tuner.runner import pool
from tuner.runner.progress import Progress
from tuner.runner.tally import SCATTER, Sums
from tuner.runner.workers import Threads
from tuner.scenario.experiment import play_all
from tuner.studies.measuring import measure

FRACTIONS = {"metrics.pace": "final_row / turns / 7", "summary.ratio": "pace / turns"}


@pytest.mark.slow
@pytest.mark.parametrize("effort", [{"games": 5003}, {"precision": 0.02}])
def test_the_numbers_are_the_same_however_the_work_is_cut(monkeypatch, effort):
    def swept(jobs):
        return tuner.sweep("dragon", set=FRACTIONS, jobs=jobs, **effort).data

    alone = swept(1)
    assert swept(3) == alone
    monkeypatch.setattr(pool, "TASK_GAMES", 170)
    monkeypatch.setattr(pool, "WINDOW_TASKS", 40)
    assert swept(2) == alone


def test_a_point_of_a_sweep_is_the_run_of_that_setting_and_another_seed_is_not():
    swept = figures(tuner.sweep("stomper", vary={"rules.robot.hp": [9, 11]}, games=700), 1)
    assert swept == figures(tuner.run("stomper", set={"rules.robot.hp": 11}, games=700))
    assert swept != figures(tuner.run("stomper", set={"rules.robot.hp": 11}, games=700, seed=2))


def test_sums_agree_with_numpy():
    values = np.random.default_rng(0).normal(size=1003)
    values[::7] = np.nan
    sums = Sums(["x"], 10, ["x"], signs=True)
    for part in (values[:400], values[400:]):
        sums.add(sums.by_block({"x": part}, len(part)))
    known = values[~np.isnan(values)]
    expected = [*((known**power).sum() for power in range(4)), (known > 0).sum(), (known < 0).sum()]
    assert np.delete(sums["x"], SCATTER) == pytest.approx(expected)
    assert sums.groups("x").sum(axis=0) == pytest.approx(expected[:2])


def test_kept_games_agree_with_the_means_and_with_their_replays():
    result = tuner.sweep("one-or-two", games=250, set=FRACTIONS)
    games = pd.read_csv(result.save(report=False, keep_games=True) / "games.csv")
    means = games.groupby("rules.tanks.hit", sort=False).mean()
    for name in ("last_row", "turns", "pace"):
        assert list(means[name]) == pytest.approx(list(result.table[name]))
    replayed = tuner.replay("one-or-two", game=137, set=FRACTIONS).data["metrics"]
    assert games.iloc[136][list(replayed)].to_dict() == pytest.approx(replayed)


def test_precision_plays_until_every_rate_is_known_and_little_longer():
    table = tuner.sweep("stomper", vary={"rules.robot.hp": [1, 12]}, precision=0.01).table
    for name in ("last_row", "died_early", "escaped"):
        assert (table[f"{name}_high"] - table[name]).max() <= 0.01
        assert (table[name] - table[f"{name}_low"]).max() <= 0.01
    assert table.games[0] < table.games[1] <= 11_000  # 9,604 is enough for any rate


def test_precision_stops_at_the_cap_and_says_so():
    data = tuner.run("stomper", precision=0.001, games=1234).data
    assert data["points"][0]["games"] == 1234
    assert "cap of 1,234" in data["warnings"][0]


def test_progress_counts_every_game_and_the_time_left_runs_down():
    class Watcher(Progress):
        expected, steps = 0, ()

        def expect(self, games):
            self.expected += games

        def advance(self, games, seconds_left):
            self.steps += ((games, seconds_left),)

    watcher = Watcher()
    measure([[tuner.load("stomper", set={"games": 60_000}).base]], pool.Runner(Threads(2), watcher))
    assert watcher.expected == sum(games for games, _ in watcher.steps) == 60_000
    assert max(games for games, _ in watcher.steps) <= pool.TASK_GAMES
    assert watcher.steps[1][1] > watcher.steps[-1][1]


def test_a_tasks_games_are_freed_without_waiting_for_the_collector():
    gc.disable()
    try:
        played = weakref.ref(play_all([tuner.load("stomper").base], range(1, 9))[0])
        assert played() is None
    finally:
        gc.enable()
