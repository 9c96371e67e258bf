"""`run` says why a robot does badly, and which single changes help."""

import re

import pytest
from positions import position, scenario, tank

import tuner
from tuner.engine.match import CompiledMatch

SCAREDY = {
    "max_actions": 3,
    "fist": [[1, 2, 1], [2, 0, 2], [0, 0, 0]],
    "program": [
        "laser if tank_ahead",
        "fist if tank_adjacent",
        "mine if damage_last_turn > 0",
        "rotate right if damage_last_turn > 0",
        "rotate goal",
        "move if facing_goal or tank_ahead",
        "move",
        "fist if tank_at(-1, 0)",
        "laser if hp < 50%",
        "move if d6 == 5 or 6",
    ],
}
STUCK = {
    "extends": "stomper",
    "games": 1000,
    "rules": {"board": {"blocked": [[3, 3], [5, 4], [7, 5]]}},
}


def causes(source):
    return tuner.run(source, games=10).data["diagnosis"]["causes"]


def test_a_robot_behind_a_block_is_stuck_and_not_too_weak():
    result = tuner.run(STUCK)
    said = " ".join(result.findings)
    assert "stuck behind the block at [5, 4]" in said
    assert "too weak" not in said
    assert "[3, 3]" not in said
    fixes = " ".join(fix["said"] for fix in result.data["diagnosis"]["fixes"])
    assert "if its way is blocked, turn" in fixes
    assert "start it in column" in fixes


def test_a_few_stalled_games_are_not_blamed_for_a_weak_robot():
    program = ["free lock nearest", "free face target", "laser target if nearest_tank <= 2", "move"]
    bomb = {"rules.tanks.weapons.bomb": {"damage": 3, "range": 2}}
    result = tuner.run(scenario(max_actions=6, repeat=True, program=program), games=1000, set=bomb)
    assert 0 < result.table.iloc[0].timeout < 0.1
    said = " ".join(result.findings)
    assert ("too weak" in said, "edge of the board" in said) == (True, False)


@pytest.mark.slow
def test_explain_leads_with_the_flinching_robots_own_settings_and_possible_figures():
    result = tuner.explain(scenario(**SCAREDY), budget=60_000)
    assert "the robot's own settings" in result.findings[0]
    assert "tank" not in result.findings[0]
    (flinch,) = (each for each in result.findings if each.startswith("It flinches"))
    assert "used up before any move" in flinch
    assert re.findall(r"step (\d) \(", flinch) == ["1", "3", "4", "5"]
    turns = result.data["points"][0]["metrics"]["turns"]["mean"]
    assert result.data["drama"]["open_turns"]["high"] <= turns
    assert any(each.startswith("The result is seldom in doubt: 99") for each in result.findings)


def test_a_parker_is_named_and_needs_no_diagnosis():
    parking = ["move if row < 8"] * 4
    program = ["laser", *parking, "laser", *parking[1:], "move if hp <= 1"]
    result = tuner.run(scenario(hp=16, max_actions=10, laser=[4] * 7, program=program), games=1000)
    row = result.table.iloc[0]
    assert (row.brink > 0.8, row.staged > 0.8, row.idle > 0.5) == (True, True, True)
    assert any(each.startswith("The robot waits to die") for each in result.findings)
    assert result.data["diagnosis"] is None


@pytest.mark.parametrize(
    ("program", "keys", "said"),
    [
        (["laser"], {}, "No step moves it, so it never leaves row 1."),
        (
            ["move"],
            {"max_actions": 0},
            "It has no actions in 100% of its turns, so it cannot move.",
        ),
        (["move if hp > 99"], {}, "It never moves: the condition of a move never holds."),
        (["wait", "move"], {"max_actions": 1}, "in these games: no action is left by then."),
        (["wait if turn < 2", "move"], {"max_actions": 1}, "In 25% of its turns its actions are"),
        (["move", "rotate goal"], {}, "never fires in these games: there is never anything new"),
        (["move", "laser if turn < 4"], {}, "Step 2 hurts no tank 100% of the times"),
        (["mine", "move if turn == 1"], {}, "Step 1 finds a mine there already 50% of the times"),
        (
            ["rotate left", "rotate right", "move"],
            {},
            "67% of its actions on turning, in steps 1 and 2",
        ),
        (
            ["rotate home", "rotate home", "move"],
            {},
            "the edge of the board, which stops it 4.0 times",
        ),
        (["move"], {"start": [1, 6]}, "Tanks stand in its way, and stop it 3.0 times a game."),
    ],
)
def test_each_cause_in_four_turns_that_can_be_followed_by_hand(program, keys, said):
    assert said in " ".join(causes(position(program, tank(1, 8), turns=4, **keys)))


@pytest.mark.parametrize(
    "robot", [SCAREDY, {"hp": 30, "program": ["move", "move"]}], ids=["weak", "strong"]
)
def test_a_fix_gives_its_figure_when_it_is_made_and_was_picked_on_other_luck(robot, monkeypatch):
    seeds, play = {}, CompiledMatch.play

    def counted(match, seed, games):
        seeds.setdefault(seed, set()).add(match.fingerprint)
        return play(match, seed, games)

    monkeypatch.setattr(CompiledMatch, "play", counted)
    source = scenario(**robot)
    data = tuner.run(source, games=400, seed=5).data
    found = data["diagnosis"]
    assert (len(seeds[6]), len(seeds[7])) == (found["tried"], 8)
    assert (
        found["fixes"][0]["after"]["mean"] > 0.1 > data["points"][0]["metrics"]["last_row"]["mean"]
    )
    for fix in found["fixes"]:
        changed = tuner.load(source, set={fix["path"]: fix["to"]}).base
        again = changed.match.play(5, range(1, fix["after"]["n"] + 1)).columns[fix["metric"]]
        assert again.mean() == pytest.approx(fix["after"]["mean"])


def test_it_says_so_when_no_change_helps():
    walled = {"rules.board.blocked": [[column, 2] for column in range(1, 9)], "rules.max_turns": 3}
    findings = tuner.run("stomper", games=200, set=walled).findings
    assert any(re.match(r"None of the \d+ single changes tried clearly helps", s) for s in findings)


def test_stalling_is_no_cure_for_escaping():
    result = tuner.run("us-vs-it", games=200, set={"rules.tanks.actions": 0})
    assert result.table.iloc[0].escaped == 1
    assert result.data["diagnosis"]["tried"] > 0
    assert result.data["diagnosis"]["fixes"] == []
