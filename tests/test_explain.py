"""`explain`: what matters, what does nothing, and the drama curve against exact odds."""

import itertools
import re
from itertools import pairwise
from math import comb

import numpy as np
import pytest
from own_games import BEST_OF, near, own
from positions import position, scenario, tank

import tuner
from tuner.api.result import stored_of
from tuner.commands.explain.report import answer
from tuner.engine.match import CompiledMatch

DICE = """
def play(rng, odds: float = 0.5, colour: int = 3, a=1, b=1, c=1, d=1, e=1, f=1, g=1, h=1):
    for _ in range(a + b + c + d + e + f + g + h):
        rng.random()
    return {"hit": rng.random() < odds}
"""


def effects(result):
    return {effect["path"]: effect for effect in result.data["effects"]}


@pytest.mark.slow
def test_an_effect_is_measured_an_ignored_setting_is_named_and_noise_is_not_an_effect():
    result = tuner.explain(own(DICE), budget=60_000)
    found = effects(result)
    assert next(iter(found)) == "rules.odds"
    assert near(found["rules.odds"]["up"]["change"], 0.05)
    assert result.findings[0].startswith("The largest change in “Hit” comes from odds")
    assert any(s.endswith("games: colour.") and "no difference" in s for s in result.findings)
    # These sixteen nudges only shift the dice.
    noise = [found[f"rules.{k}"][side] for k in "abcdefgh" for side in ("down", "up")]
    assert all(n["differing"] and n["change"]["low"] < 0 < n["change"]["high"] for n in noise)
    plain = 1.96 * (0.5 / result.data["games_each"]) ** 0.5
    assert noise[0]["change"]["high"] - noise[0]["change"]["mean"] > 1.4 * plain


def test_a_cell_beyond_the_trigger_never_applies_and_the_budget_holds(monkeypatch):
    played, play = [], CompiledMatch.results
    monkeypatch.setattr(CompiledMatch, "results", lambda *a: played.append(a[2]) or play(*a))
    start = CompiledMatch.start
    monkeypatch.setattr(CompiledMatch, "start", lambda *a: played.append(1) or start(*a))
    program = ["laser if range_ahead <= 3", "move", "fist if hp > 99"]
    result = tuner.explain(scenario(program=program), budget=60_000)
    sentences = " ".join(result.findings)
    assert "the laser's fourth cell" in sentences
    assert "third cell" not in sentences
    assert "step 3 (`fist if hp > 99`) never fires" in sentences
    assert 45_000 < sum(played) == result.data["games_played"] <= 60_000


def test_steps_and_cells_are_counted_exactly():
    fist = [[0, 0, 0], [0, 0, 1], [1, 0, 0]]
    fight = position(["fist", "move"], tank(4, 1, hp=9), turns=1, fist=fist)
    data = tuner.explain(fight, metric="final_row", budget=20_000).data
    uses = {each["name"]: each["uses"] / data["points"][0]["games"] for each in data["elements"]}
    # Facing south, the robot has column 4 on its right.
    assert uses["the fist's cell in row 2, column 3"] == uses["step 1"] == uses["step 2"] == 1
    assert uses["the fist's cell in row 3, column 1"] == 0
    assert data["elements"][1]["removed"]["change"]["mean"] == -1


def chance(lead, left):
    return sum(comb(left, h) for h in range(left + 1) if lead + 2 * h - left > 0) / 2**left


@pytest.fixture(scope="module")
def best_of_five(tmp_path_factory):
    game = tmp_path_factory.mktemp("game") / "coins.py"
    game.write_text(BEST_OF)
    return game, tuner.explain(game, budget=300_000)


@pytest.mark.slow
def test_the_curve_matches_the_exact_odds_and_its_mean_stays_level(best_of_five):
    game, result = best_of_five
    drama = result.data["drama"]
    for number, sample in enumerate(drama["samples"], 1):
        leads = [int(f["status"][0]) for f in tuner.replay(game, game=number).data["frames"]]
        exact = np.array([chance(lead, 5 - turn) for turn, lead in enumerate(leads)])
        error = np.sqrt(exact * (1 - exact) / sample["endings"])
        assert (np.abs(sample["outcomes"]["win_1"] - exact) <= 4 * error + 1e-4).all()
    level = drama["mean_chances"]["win_1"]
    assert len(level) == 6
    assert all(abs(each["mean"] - 0.5) < 2.05 * (each["high"] - each["mean"]) for each in level)


def test_the_figures_of_drama_are_exact_or_cautious(best_of_five):
    drama, open_turns, changes, comebacks = best_of_five[1].data["drama"], 0, 0, 0
    for tosses in itertools.product((1, -1), repeat=5):
        odds = [chance(sum(tosses[:turn]), 5 - turn) for turn in range(6)]
        open_turns += sum(4 * p * (1 - p) for p in odds) / 32
        changes += sum(a != b for a, b in pairwise(p > 0.5 for p in odds if p != 0.5)) / 32
        comebacks += (min(p if odds[-1] else 1 - p for p in odds) < 0.25) / 32
    assert abs(drama["open_turns"]["mean"] - open_turns) < 0.5
    assert drama["open_turns"]["low"] - 0.2 < open_turns < drama["open_turns"]["high"] + 0.2
    assert 0 < drama["lead_changes"]["low"] < changes
    assert drama["comebacks"]["low"] <= comebacks


@pytest.mark.slow
def test_noise_makes_no_drama_where_the_last_toss_decides():
    rules = {"tosses": 8, "last_only": True}
    drama = tuner.explain(own(BEST_OF, rules=rules), budget=100_000).data["drama"]
    assert drama["lead_changes"]["mean"] < 0.04
    assert drama["comebacks"]["mean"] == 0
    assert near(drama["open_turns"], 8)


@pytest.mark.slow
def test_the_viewer_shows_the_curve_under_the_board(visit):
    result = tuner.replay("stomper", where="last_row")
    page, chances = visit(result.save()), result.data["chances"]
    assert f"last row {chances['outcomes']['last_row'][0]:.0%}" in page.inner_text(".odds")
    assert page.locator(".curve").bounding_box()["y"] > page.locator(".stage").bounding_box()["y"]
    page.focus(".viewer")
    page.keyboard.press("End")
    assert "last row 100%" in page.inner_text(".odds")


@pytest.mark.parametrize(
    ("words", "said"),
    [(("--metric", "lastrow"), "Did you mean `last_row`?"), (("--budget", 50), "needs at least")],
)
def test_a_bad_flag(cli, words, said):
    done = cli("explain", "stomper", *words)
    assert (done.exit_code, said in done.stderr) == (2, True)


def test_a_nudge_that_breaks_a_users_game_is_skipped():
    source = """
def play(rng, dice: int = 1, faces: int = 6):
    assert faces != 7 or rng.random() > 0.01
    return {"best": max(rng.randint(1, faces) for _ in range(dice))}
"""
    found = effects(tuner.explain(own(source), budget=9000))
    assert (found["rules.dice"]["down"], found["rules.faces"]["up"]) == (None, None)
    assert near(found["rules.dice"]["up"]["change"], 161 / 36 - 3.5)


@pytest.mark.slow
def test_it_names_a_budget_that_gives_the_curve():
    small = tuner.explain(own(BEST_OF), budget=3000)
    needed = small.data["drama_needs"]
    assert f"The drama curve needs `--budget {needed}` or more." in small.findings
    assert tuner.explain(own(BEST_OF), budget=needed).data["drama"]


def test_no_rate_is_said_to_fall_by_more_than_it_has():
    result = tuner.explain("stomper", budget=30_000)
    rate = result.data["points"][0]["metrics"]["last_row"]["mean"]
    measured = [each["down"]["change"]["low"] for each in result.data["effects"] if each["down"]]
    assert min(measured) < -rate
    tables = answer(stored_of(result)).tables[:2]
    cells = [f"{cell.text} {cell.span}" for table in tables for row in table.rows for cell in row]
    falls = re.findall(r"−([\d.]+)", " ".join([*result.findings, *cells]))
    assert max(map(float, falls)) == pytest.approx(100 * rate, abs=0.06)
    kinds = [row[0].text.split()[0] for row in tables[0].rows]
    assert {"Robot", "Laser", "Fist", "Repeating"} == set(kinds[: kinds.index("Tank")]) - {"Death"}
    assert "Robot" not in kinds[kinds.index("Tank") :]
