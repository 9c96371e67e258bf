"""A table's style and skill, from simulated games by a team that is known."""

import json
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from positions import write

import tuner
from tuner.commands.calibrate.table import fit_table, scenario_for_table
from tuner.scenario import played

FILE = Path("ours.jsonl")


@cache
def robot(name="stomper"):
    return tuner.load(name)


def played_by(match, scenario, number, people):
    position, moves = match.start(3, number), []
    while position.seat is not None:
        moves.append(position.bots_move())
        position.play(moves[-1])
    return played.record(scenario, 3, number, people, moves)


def games_of(style, count, skill="casual", people=range(4), scenario=None):
    """Their records name the scenario's own players."""
    scenario = scenario or robot()
    match = scenario.with_values({("skill",): skill}).against(style).match
    return [played_by(match, scenario, number, people) for number in range(1, count + 1)]


def saved(games):
    for game in games:
        played.append(FILE, game)
    return FILE


def share(table, style):
    return next(int(part.split("%")[0]) for part in table.style.split("+") if style in part)


def test_shares_of_styles_are_shares_of_the_games():
    def games(style):
        columns = tuner.load("stomper", set={"style": style}).base.play(range(1, 2001)).columns
        return np.array(list(columns.values()))

    both, wary, mixed = games("30 % Mixed, 70% wary"), games("wary"), games("mixed")
    is_wary, is_mixed = ((both == other).all(axis=0) for other in (wary, mixed))
    assert (is_wary | is_mixed).all()
    assert is_wary[is_wary != is_mixed].mean() == pytest.approx(0.7, abs=0.04)


@pytest.mark.parametrize(
    ("style", "said"),
    [
        ("70% wary + 20% mixed", "add up to 90%"),
        ("70% wary + mixed", "expected whole shares"),
        ("50% warry + 50% mixed", "Did you mean `wary`"),
        ("50% drilled + 50% mixed", "kept back"),
    ],
)
def test_shares_that_are_refused(style, said):
    with pytest.raises(tuner.InputError, match=said):
        tuner.load("stomper", set={"style": style})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("style", "skill"), [("standard", 1), ("blockers", 0.3), ("flankers", 0.6), ("rabble", 0.6)]
)
def test_the_moves_of_a_few_games_name_the_team(style, skill):
    table = fit_table(robot(), games_of(style, 3, skill))
    assert table.likeliest == style and table.recognised
    assert table.skill.low - 0.05 <= skill <= table.skill.high + 0.05


@pytest.mark.slow
def test_more_games_leave_less_doubt():
    games = games_of("wary", 8)
    few, many = (fit_table(robot(), games[:count]) for count in (1, 8))
    assert share(few, "wary") <= 50 and 80 <= share(many, "wary") < 100
    assert many.skill.margin < few.skill.margin / 2


def test_a_table_that_changes_its_style_is_given_both():
    table = fit_table(robot(), games_of("flankers", 2) + games_of("firing_line", 2))
    assert [share(table, s) for s in ("flankers", "firing_line")] == pytest.approx([40, 40], abs=5)


def test_house_rules_are_followed():
    rules = {"reverse": True, "order": "any", "weapons": {"bomb": {"damage": 2, "range": 2}}}
    scenario = tuner.load("sapper", set={"rules.tanks": rules, "rules.first": "tanks"})
    table = fit_table(robot(), games_of("chargers", 3, scenario=scenario))
    assert table.likeliest == "chargers" and table.skill.low <= 0.6 <= table.skill.high < 1


def test_only_the_seats_of_people_are_fitted():
    seats = [{"style": "flankers"}, {}, {}, {"skill": "novice"}]
    match = tuner.load("stomper", set={"players": seats}).base.match
    scenario = tuner.load("stomper", set={"players.4.skill": "novice"})
    table = fit_table(scenario, [played_by(match, scenario, n, [0]) for n in range(1, 6)])
    assert (table.likeliest, table.people) == ("flankers", (1,))
    ready = tuner.load(write("table.yaml", scenario_for_table(scenario, table)))
    assert [each.point.skills for each in ready.tuning.across] == [
        (skill, "casual", "casual", "novice") for skill in table.skills
    ]
    assert {each.point.styles for each in ready.tuning.across} == {(table.style, *["mixed"] * 3)}


def test_the_scenario_keeps_a_designers_own_search():
    tune = {"vary": {"rules.robot.hp": "6..9"}, "maximize": "last_row"}
    tune["across"] = {"skill": ["novice", "expert"], "players": [3, 4]}
    scenario = tuner.load({"extends": "stomper", "tune": tune})
    table = fit_table(scenario, games_of("wary", 1))
    ready = tuner.load(write("table.yaml", scenario_for_table(scenario, table)))
    assert [parameter.name for parameter in ready.tuning.parameters] == ["rules.robot.hp"]
    found = {(len(at.point.skills), *set(at.point.skills)) for at in ready.tuning.across}
    assert found == {(seats, skill) for seats in (3, 4) for skill in table.skills}


def test_games_that_tell_nothing_are_left_out_and_a_damaged_one_is_refused():
    (game,) = games_of("wary", 1)
    broken = {"moves": [*game.moves[:5], (1, "fly")]}
    others = [{"game": "robotron"}, {"moves": []}, {**broken, "game_version": 1}]
    saved(game.model_copy(update=change) for change in others)
    with pytest.raises(tuner.InputError, match=r"no game of Us vs\. It to go by"):
        fit_table(robot(), played.read_games(FILE))
    table = fit_table(robot(), played.read_games(saved([game])))
    assert [where for where, _ in table.left_out] == [f"ours.jsonl:{n}" for n in (1, 2, 3)]
    with pytest.raises(tuner.InputError, match=r"ours\.jsonl:5: moves\.6: `fly`"):
        fit_table(robot(), played.read_games(saved([game.model_copy(update=broken)])))


@pytest.mark.slow
def test_calibrate_reads_the_file_and_writes_a_scenario_to_tune(cli):
    words = "calibrate", "stomper", saved(games_of("chargers", 3)), "--games", 50, "--jobs", 1
    done = cli(*words, "--out", "fit")
    assert "Your table plays most like the chargers" in done.stdout
    assert "Which style fits" in Path("fit/report.html").read_text(encoding="utf-8")
    table = json.loads(Path("fit/results.json").read_bytes())["table"]
    assert tuner.calibrate("fit", "fit/played.jsonl").data["table"] == table
    tuned = tuner.tune("fit/calibrated.yaml", budget=2000, games=30).data
    assert tuned["tuned"]["style"] == table["style"] and tuned["aim"]


@pytest.mark.slow
def test_in_another_game_the_results_count_and_bots_keep_their_skill():
    scenario = tuner.load({"game": "shared-bots", "players": 2, "skill": "novice"})
    hidden = scenario.with_values({("players", 0, "skill"): 0}).base.match
    saved(played_by(hidden, scenario, number, [0]) for number in range(1, 13))
    found = tuner.calibrate(scenario, FILE, budget=1500).data
    assert found["skill"]["n"] == 12 and found["skill"]["mean"] < 0.25
    assert found["table"] is None and "played.jsonl" in found["files"]
    with pytest.raises(tuner.InputError, match="name no players"):
        tuner.calibrate(scenario, FILE, each_player=True)


def from_results(style, games, **keys):
    columns = tuner.load("stomper", set={"style": style, "seed": 9}).base.play(range(games)).columns
    names = ["final_row", "turns", "tanks_alive", "robot_hp"]
    rows = (",".join(f"{columns[name][n]:g}" for name in names) for n in range(games))
    log = write("simulated.csv", "\n".join([",".join(names), *rows]))
    return tuner.calibrate("stomper", log, budget=20_000, jobs=1, **keys)


@pytest.mark.slow
@pytest.mark.parametrize("style", ["firing_line", "chargers"])
def test_results_that_the_usual_style_does_not_fit_name_another(style):
    found = from_results(style, 150).data
    assert found["table"]["adopted"] and next(iter(found["table"]["chances"])) == style
    assert found["calibrated"]["style"] == found["table"]["style"]
    assert found["fits"] and found["skill"]["low"] <= 0.6 <= found["skill"]["high"]


@pytest.mark.slow
def test_other_results_leave_the_style_alone():
    assert from_results("mixed", 150).data["calibrated"]["style"] == "mixed"
    short = from_results("chargers", 1)
    assert short.data["calibrated"]["style"] == "mixed"
    assert any("tell little of style" in said for said in short.findings)
    named = from_results("chargers", 150, set={"style": "wary"}).data
    assert (named["table"], named["calibrated"]["style"]) == (None, "wary")
