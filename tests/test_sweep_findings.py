"""A sweep names a best setting only if there is one, and gives its figure without the luck."""

import re

import numpy as np
import pytest
from own_games import own

import tuner
from tuner.api.result import stored_of
from tuner.commands.sweep.report import answer
from tuner.core import stats

FLAT = """
def play(rng, knob: int = 0):
    for _ in range(knob): rng.random()  # which changes the luck, and nothing else
    return {"win": rng.random() < 0.3}
"""
HILL = FLAT.replace("< 0.3", "< (0.5 if knob > 3 else 0.1)")
EVEN = """
def play(rng, first: float = 1.0):
    winner = rng.choices(range(4), [first, 1, 1, 1])[0]
    return {f"win_{n + 1}": winner == n for n in range(4)}
"""
GAP = {"gap": "max(win_1, win_2, win_3, win_4) - min(win_1, win_2, win_3, win_4)"}


def headline_range(result):
    low, high = re.search(r"likely ([\d.]+) to ([\d.]+)%", result.findings[0]).groups()
    return float(low) / 100, float(high) / 100


def sweeps(source, seeds):
    scenario = tuner.load(own(source, games=100, sweep={"rules.knob": "1..20"}))
    return [tuner.sweep(scenario, seed=seed, jobs=1) for seed in range(1, seeds + 1)]


@pytest.mark.slow
def test_a_flat_sweep_is_called_flat():
    results = sweeps(FLAT, 10)
    flat = [each for each in results if each.data["best"] is None]
    assert len(flat) >= 9
    assert all("no clear difference" in each.findings[0] for each in flat)
    assert sum(low < 0.3 < high for low, high in map(headline_range, results)) >= 9


@pytest.mark.slow
def test_the_best_of_many_equals_is_measured_again_without_its_luck():
    results = sweeps(HILL, 12)
    fresh = [each.data["best"]["metrics"]["win"] for each in results]
    assert all(each.data["best"]["params"]["rules.knob"] > 3 for each in results)
    assert np.mean([each.table.win.max() for each in results]) > 0.57
    assert np.mean([each["mean"] for each in fresh]) == pytest.approx(0.5, abs=0.04)
    assert headline_range(results[0]) == pytest.approx(
        (fresh[0]["low"], fresh[0]["high"]), abs=0.01
    )


@pytest.mark.parametrize(("points", "games"), [(2, 50), (8, 4000), (200, 200)])
def test_equal_rates_are_seldom_said_to_differ_and_one_that_stands_out_is(points, games):
    draws = np.random.default_rng(1).binomial(games, 0.3, (300, points))
    rows = [[stats.rate(int(hits), games) for hits in row] for row in draws]
    assert np.mean([stats.differ(row) for row in rows]) < 0.04
    assert np.mean([stats.differ([*row, stats.rate(0.8 * games, games)]) for row in rows]) > 0.95


def test_a_contests_best_setting_is_its_most_even():
    result = tuner.sweep(own(EVEN, games=1000), vary={"rules.first": [0.3, 1, 3]})
    assert result.data["best"]["params"] == {"rules.first": 1}
    assert "most even" in result.findings[0]


def said(wins, values):
    """Of a sweep of a game in which the seats win with these chances."""
    source = f"""
def play(rng, k: int = 0):
    chances = {wins}
    winner = rng.choices(range(len(chances) + 1), [*chances, 1.001 - sum(chances)])[0]
    return {{f"win_{{n + 1}}": winner == n for n in range(len(chances))}}
"""
    return tuner.sweep(own(source, games=1000), vary={"rules.k": values})


def test_a_setting_at_which_hardly_anybody_wins_is_not_the_most_even():
    result = said("[(0.01, 0.004), (0.36, 0.15), (0.54, 0.46)][k]", [0, 1, 2])
    assert result.data["best"]["params"] == {"rules.k": 2}


def test_a_change_in_any_seats_wins_is_told():
    headline = said("(0.33, 0.33 + k / 10, 0.33 - k / 10)", [-2, 2]).findings[0]
    assert re.search(r"“Seat [23] wins” (rises|falls) from", headline)


def test_a_slow_dip_is_not_called_a_rise():
    source = (
        "def play(rng, k: int = 0): return {'x': rng.random() < [2, 7, 6.5, 6, 5.5, 5, 8][k] / 10}"
    )
    result = tuner.sweep(own(source, games=500), vary={"rules.k": "0..6"})
    assert "goes up and down" in " ".join(result.findings)


@pytest.mark.slow
@pytest.mark.parametrize(("first", "truth"), [(1, 0), (1.2, 0.2 / 4.2), (2, 0.2)])
def test_the_range_of_a_gap_holds_the_truth_even_at_zero(first, truth):
    summary = GAP | {"apart": "abs(win_1 - win_2)"}
    scenario = tuner.load(own(EVEN, games=500, summary=summary, rules={"first": first}))
    found = [tuner.run(scenario, seed=seed).data["points"][0]["metrics"] for seed in range(20)]
    for name in summary:
        assert sum(each[name]["low"] <= truth <= each[name]["high"] for each in found) >= 18
    assert truth < 0.1 or all(each["gap"]["low"] > 0.05 for each in found)


def test_stompers_best_is_the_one_for_players_in_general_and_the_cautions_are_about_it():
    result = tuner.sweep(
        "stomper", vary={"rules.robot.hp": [4, 11, 18], "skill": ["novice", "casual"]}
    )
    data, best = result.data, {"rules.robot.hp": 11}
    assert data["best"]["params"] == data["by_style"]["params"] == best
    assert set(data["points"][0]["styles"]) == {"mixed"}
    said = answer(stored_of(result))
    headings = [*said.tables[0].headings, *said.more.headings]
    assert "Dies on the last row" in headings and "Dies on the brink" not in headings


def test_a_family_keeps_its_own_skills_unless_told_and_then_it_is_said():
    kept = tuner.sweep("family-night", games=20).data
    assert [each["skills"] for each in kept["points"]] == [["expert", "casual", "novice"]]
    told = tuner.sweep("family-night", vary={"skill": ["novice", "casual"]}, games=20).data
    assert "in place of their own" in told["warnings"][0]


def test_trainings_widen_a_range_as_far_as_they_differ():
    rng, held = np.random.default_rng(1), []
    for spread in (0, 0.03, 0.3):
        games = rng.normal(rng.normal(0, spread, (600, 4, 1)), 1, (600, 4, 250))
        found = [stats.with_trainings(stats.mean_of(g.ravel()), g.mean(axis=1)) for g in games]
        held.append(np.mean([each.low < 0 < each.high for each in found]))
    assert min(held) > 0.92 and max(held) < 0.99
