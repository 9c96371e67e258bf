"""Medians, percentiles and histograms, against exact distributions and the games themselves."""

import math

import numpy as np
import pytest
from own_games import BEST_OF, LOTTERY, near, own

import tuner
from tuner.core.game import Played
from tuner.runner.spread import MOST_CELLS
from tuner.runner.tally import Tally

WAIT = "def play(rng): return {'wait': rng.expovariate(1), 'die': rng.randint(1, 20)}"
SUMMARY = {"middle": "median(wait)", "long": "p90(wait)", "roll": "p25(die + 1)"}


@pytest.mark.slow
def test_a_medians_interval_covers_the_truth_about_19_times_in_20():
    scenario, covered = tuner.load(own(WAIT, summary=SUMMARY, games=200)), []
    for seed in range(100):
        found = tuner.run(scenario, seed=seed).data["points"][0]["metrics"]
        for name, truth in (("middle", math.log(2)), ("long", math.log(10))):
            covered.append(found[name]["low"] <= truth <= found[name]["high"])
    assert 0.92 <= np.mean(covered) < 0.995


def test_the_figures_are_those_of_the_games():
    result = tuner.run(own(WAIT, summary=SUMMARY, games=5000))
    games, row = result.games, result.table.iloc[0]
    assert (len(games), games.wait.mean()) == (5000, pytest.approx(row.wait))
    assert row.roll == np.quantile(games.die + 1, 0.25, method="inverted_cdf")
    assert row.middle == pytest.approx(games.wait.median(), abs=0.01)
    drawn = result.data["points"][0]["distributions"]["die"]
    assert drawn["counts"] == games.die.value_counts().sort_index().tolist()
    assert "distributions" in result.figures()


def test_a_spread_takes_fixed_memory_and_survives_a_resume():
    values = np.random.default_rng(1).lognormal(size=40_000)

    def tallied(cuts):
        tally = Tally([["x"]], 100, (), ["x"])
        for start, stop in zip([0, *cuts], [*cuts, len(values)], strict=True):
            stored, tally = tally.state(), Tally([["x"]], 100, (), ["x"])
            if start:
                tally.restore(stored)
            tally.add(
                tally.reduce([Played({"x": values[start:stop]}, {})], range(start + 1, stop + 1))
            )
        return tally.sums[0].spreads["x", 0]

    whole, resumed = tallied([]), tallied([100, 7000, 30_000])
    assert len(whole.lows) <= MOST_CELLS
    assert whole.lows.tolist() == resumed.lows.tolist()


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"metrics": {"m": "median(wait)"}}, "goes under `summary`"),
        ({"summary": {"m": "median(wiat)"}}, "Did you mean `wait`"),
    ],
)
def test_a_misplaced_median_is_explained(keys, message):
    with pytest.raises(tuner.InputError, match=message):
        tuner.load(own(WAIT, **keys))


def test_the_leader_of_a_game_decided_by_its_last_toss_wins_half():
    result = tuner.run(own(BEST_OF, rules={"tosses": 10, "last_only": True}, games=400))
    *early, last = result.data["course"]["leader_wins"]
    assert last["mean"] == 1
    assert near(early[4], 0.5)


@pytest.mark.slow
def test_a_sweep_over_players_sets_each_seat_against_its_even_share():
    result = tuner.sweep(own(LOTTERY, rules={"first": 3}, games=1000), vary={"players": "2..4"})
    assert any("seat 1" in each.casefold() and "even" in each for each in result.findings)
    assert any("seat" in name for name in result.figures())
