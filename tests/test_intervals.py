"""A 95% interval holds a known value about 95% of the time."""

import numpy as np
import pytest
from positions import figures, position, tank
from scipy.stats import binom, binomtest, t

import tuner
from tuner.core import stats


def covers(estimate, truth):
    return estimate.low <= truth <= estimate.high


@pytest.mark.parametrize("n", [2, 30, 31, 200, 10**6])
def test_an_even_spread_gets_scipys_t_interval(n):
    found = stats.mean(n, total=0, squares=n, cubes=0)
    assert found.high == pytest.approx(t.ppf(0.975, n - 1) / (n - 1) ** 0.5, rel=1e-7)


@pytest.mark.parametrize(("hits", "n"), [(0, 50), (3, 1000), (81, 263), (20, 20)])
def test_wilson_is_scipys(hits, n):
    known, ours = binomtest(hits, n).proportion_ci(method="wilson"), stats.rate(hits, n)
    assert (ours.low, ours.high) == pytest.approx(known)


@pytest.mark.parametrize(("p", "n"), [(0.5, 100), (0.31, 2000), (0.002, 1000), (0.0005, 10_000)])
def test_a_rate_by_exact_enumeration(p, n):
    coverage = sum(
        binom.pmf(k, n, p) for k in range(min(n, 900) + 1) if covers(stats.rate(k, n), p)
    )
    assert 0.93 < coverage < 0.98


@pytest.mark.parametrize(("gain", "loss"), [(0.2, 0.1), (0.002, 0), (0.003, 0.001), (0.002, 0.002)])
def test_paired_rates_even_when_few_games_differ(gain, loss):
    draws = np.random.default_rng(1).multinomial(1000, [gain, loss, 1 - gain - loss], 2000)
    held = [covers(stats.paired_rate(int(a), int(b), 1000), gain - loss) for a, b, _ in draws]
    assert 0.93 < np.mean(held) < 0.995


@pytest.mark.parametrize(
    ("values", "odds", "n"),
    [
        ([3, 4, 5], [0.2, 0.5, 0.3], 30),
        ([4, 5, 40], [0.5, 0.49, 0.01], 500),
        ([0, 2, 5], [0.994, 0.004, 0.002], 1000),
    ],
)
def test_means_even_when_skewed(values, odds, n):
    draws = np.random.default_rng(2).choice(np.array(values, float), (2000, n), p=odds)
    found = [stats.mean(n, x.sum(), (x**2).sum(), (x**3).sum()) for x in draws]
    assert 0.925 < np.mean([covers(each, np.dot(values, odds)) for each in found]) < 0.98


@pytest.mark.parametrize("odds", [[0.3, 0.3, 0.4], [0.001, 0.994, 0.005]])
def test_paired_means_even_when_few_games_differ(odds):
    draws = np.random.default_rng(3).choice([-1.0, 0, 2], (2000, 1000), p=odds)
    found = [stats.paired_mean(1000, x.sum(), (x**2).sum(), np.count_nonzero(x)) for x in draws]
    assert 0.925 < np.mean([covers(each, np.dot([-1, 0, 2], odds)) for each in found]) < 0.99


def gamble(odds):
    """It escapes with these odds. Otherwise two coins are tossed at its 3 hit points."""
    shooter = tank(1, 8, "east", "shoot shoot")
    made = position([f"move if chance({odds})"], shooter, start=[5, 8], hp=3, tanks={"hit": "d2"})
    return {**made, "summary": {"gap": "last_row - escaped", "per_mille": "1000 * escaped"}}


@pytest.mark.slow
@pytest.mark.parametrize("odds", [0.4, 0.004])
def test_through_the_whole_product(odds):
    kill = (1 - odds) * 0.75
    truth = {
        "escaped": odds,
        "robot_hp": 3 * odds + (1 - odds) / 4,
        "gap": kill - odds,
        "per_mille": 1000 * odds,
    }
    points = tuner.sweep(gamble(odds), vary={"seed": "1..400"}, games=400).data["points"]
    for name, value in truth.items():
        held = [p["metrics"][name]["low"] <= value <= p["metrics"][name]["high"] for p in points]
        assert 0.91 < np.mean(held) < 0.995, name


@pytest.mark.slow
def test_differences_through_the_whole_product():
    pair = [tuner.load(gamble(odds)) for odds in (0.4, 0.42)]
    truth = {"escaped": 0.02, "robot_hp": 0.055, "gap": -0.035}
    found = [
        tuner.compare(*pair, games=400, seed=s, jobs=1).data["differences"][0] for s in range(150)
    ]
    for name, value in truth.items():
        held = [d["metrics"][name]["low"] <= value <= d["metrics"][name]["high"] for d in found]
        assert 0.88 < np.mean(held) < 1, name


def test_a_scenario_compared_with_itself_differs_by_exactly_zero():
    for gap in (
        tuner.compare("dragon", "dragon", games=500).data["differences"][0]["metrics"].values()
    ):
        assert (gap["mean"], gap["low"], gap["high"]) == (0, 0, 0)


def test_no_difference_in_some_games_is_not_called_none():
    result = tuner.compare(
        {**gamble(0.4), "name": "A"}, {**gamble(0.4000001), "name": "B"}, games=500
    )
    gap = result.data["differences"][0]["metrics"]["escaped"]
    assert gap["low"] < gap["mean"] == 0 < gap["high"]
    assert result.findings[0] == "B made no difference from A in 500 games."


def test_a_metric_can_be_missing():
    own = {"metrics": {"some": "turns / escaped", "none": "1 / 0"}, "summary": {"s": "none + 1"}}
    found = figures(tuner.run({**gamble(0.4), **own}, games=1000))
    assert (found["some"]["n"], found["some"]["mean"]) == (
        round(found["escaped"]["mean"] * 1000),
        1,
    )
    assert found["none"] == found["s"] == {"mean": None, "low": None, "high": None, "n": 0}


def test_a_mean_that_never_varied_is_not_called_certain():
    rare = tuner.run(
        gamble(0.0001), games=100, set={"metrics.far": "3 * escaped", "expect": ["far == 0"]}
    )
    assert figures(rare)["far"]["mean"] == 0 < 0.0003 < figures(rare)["far"]["high"]
    assert "too close to call" in rare.findings[-1]
