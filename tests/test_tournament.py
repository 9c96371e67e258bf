"""Tournaments, and tuning a whole table, against games whose odds are known exactly."""

import itertools

import pytest
from own_games import DUEL, MARKET, duel_share, near, own
from positions import write

import tuner
from tuner.scenario.entrants import with_entrants

STRENGTHS = {"ash": 10, "birch": 13, "cedar": 10, "yew": 7}
HANDS = """
class Hands:
    def __init__(self): self.shown = None
    def whose_turn(self): return None if self.shown else [0, 1]
    def legal_moves(self, seat): return [0, 1, 2]
    def play(self, moves): self.shown = moves
    def scores(self): return [(self.shown[s] - self.shown[1 - s]) % 3 == 1 for s in (0, 1)]
    def bot_rock(self): return 0
    def bot_paper(self): return 1
    def bot_scissors(self): return 2
"""
EVEN = {"matchups": "clan", "every": ["0.44 <= share <= 0.56"], "prefer": "least_change"}


@pytest.mark.slow
def test_the_matrix_covers_the_truth_about_19_times_in_20():
    scenario, covered = tuner.load(own(DUEL, fairness={"clan": list(STRENGTHS)})), []
    for seed in range(40):
        for cell in tuner.tournament(scenario, games=80, seed=seed).data["points"]:
            one, other = (STRENGTHS[name] for name in cell["params"].values())
            share = cell["metrics"]["share"]
            covered.append(share["low"] <= duel_share(one, other) <= share["high"])
    assert 0.91 < sum(covered) / len(covered) < 0.99


@pytest.mark.slow
def test_it_names_who_dominates_and_the_worst_matchup(cli):
    write("duel.yaml", f"game: {own(DUEL)['game']}\ngames: 3000")
    said = " ".join(cli("tournament", "duel.yaml", "clan", "--out", "run").stdout.split())
    assert "One entrant dominates: birch" in said
    assert "In the worst matchup, birch takes 7" in said
    standings = tuner.report("run").data["standings"]
    assert [standings[n]["name"] for n in (0, -1)] == ["birch", "yew"]
    assert near(standings[0]["share"], sum(duel_share(13, n) for n in (10, 10, 7)) / 3)


def test_rock_paper_scissors_is_a_circle():
    result = tuner.tournament(own(HANDS), "rock", "paper", "scissors", games=20)
    assert "There is a circle" in result.findings[0]
    assert all(link in result.findings[0] for link in ("paper beats rock", "rock beats scissors"))
    with pytest.raises(tuner.InputError, match="Did you mean `paper`"):
        tuner.tournament(own(HANDS), "rock", "papr")


def test_an_arena_of_four_meets_in_pairs_whatever_it_says_of_its_other_seats():
    own_keys = {"expect": ["win_4 > 0"], "sweep": {"players.3.robot.hp": [5, 6]}}
    scenario = with_entrants(tuner.load({"extends": "showdown", **own_keys}), [])
    assert scenario.fairness.names == ["Stomper", "Sapper", "Dragon", "Rulebook"]
    assert len(scenario.settings.players) == 2


def test_robots_meet_in_the_arena_and_a_time_out_goes_by_hit_points():
    result = tuner.tournament("stomper", "tin-can", "juggernaut", games=200)
    assert [each["name"] for each in result.data["standings"]][-1] == "Tin Can"
    idle = [{"robot": {"hp": hp, "program": ["wait"]}} for hp in (5, 6)]
    arena = {"game": "us-vs-it-arena", "players": idle, "games": 5}
    wins = [
        tuner.run(arena | {"rules": rules}).table.win_2[0]
        for rules in ({}, {"time_out": "hit_points"})
    ]
    assert wins == [0, 1]


@pytest.mark.slow
def test_a_whole_table_is_evened_out_and_then_left_alone():
    vary = {"rules.arms.*": "+-3", "rules.luck.*": "±2"}
    scenario = own(DUEL, games=1000, tune={"vary": vary, "budget": 60_000, **EVEN})
    result = tuner.tune(scenario)
    rules = result.data["tuned"]["rules"]
    strengths = [rules["arms"][clan] + rules["luck"][clan] for clan in STRENGTHS]
    assert result.ok
    assert all(abs(duel_share(*pair) - 0.5) < 0.06 for pair in itertools.combinations(strengths, 2))
    assert sum(each["before"] != each["after"] for each in result.data["changes"]) <= 3
    assert "Before, birch takes 7" in result.findings[0]
    again = tuner.tune(tuned := result.save(report=False) / "tuned.yaml")
    assert (again.ok, again.data["games_played"]) == (True, 0)
    before = own(DUEL, games=1000, fairness={"clan": list(STRENGTHS)})
    assert "the table is more even" in tuner.compare(before, tuned).findings[0]


@pytest.mark.slow
def test_a_table_that_cannot_be_evened_shows_the_nearest():
    result = tuner.tune(
        own(DUEL, games=500, tune={"vary": {"rules.arms.yew": "+-1"}, "budget": 9000, **EVEN})
    )
    assert (result.ok, result.data["changes"][0]["after"]) == (False, 4)
    assert "out of reach" in result.findings[0]


@pytest.mark.slow
def test_an_average_over_pairings_cannot_hide_a_lopsided_one():
    across = {f"players.{seat}.clan": ["birch", "yew"] for seat in (1, 2)}
    tune = {"vary": {"rules.arms.ash": "5..6"}, "across": across, "target": {"win_1": "0.4..0.5"}}
    said = " ".join(tuner.tune(own(DUEL, games=500, tune=tune)).findings)
    assert "is met on average, but not at 2 of the 4 points" in said
    assert "`matchups: clan`" in said


@pytest.mark.slow
def test_a_star_varies_each_card_and_the_changed_sheet_is_written():
    write("cards.csv", "name,cost,power\nwand,2,5\nstick,1,1\n")
    tune = {
        "vary": {"rules.cards.*.cost": "+-1"},
        "target": {"score_1": "5.2..5.8"},
        "budget": 9000,
    }
    result = tuner.tune(own(MARKET, bot="greedy", tune=tune | {"prefer": "least_change"}))
    sheet = (result.save(report=False) / "tuned-cards.csv").read_text(encoding="utf-8-sig")
    assert sheet == "name,cost,power\nwand,3,5\nstick,1,1\n"
