"""Searches that must hold at other tables, change little, or give several designs."""

import contextlib
import re
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest
from positions import scenario

import tuner
from tuner.commands.tune.space import Space
from tuner.games.us_vs_it.match import Match
from tuner.games.us_vs_it.settings import BOTS

SCAREDY = scenario(
    max_actions=3,
    fist=[[1, 2, 1], [2, 0, 2], [0, 0, 0]],
    program=[
        *("laser if tank_ahead", "fist if tank_adjacent", "mine if damage_last_turn > 0"),
        *("rotate right if damage_last_turn > 0", "rotate goal"),
        *("move if facing_goal or tank_ahead", "move", "fist if tank_at(-1, 0)"),
        *("laser if hp < 50%", "move if d6 == 5 or 6"),
    ],
)
ANYTHING = {
    "rules.robot.program": "any",
    "rules.robot.max_actions": "2..10",
    "rules.robot.laser": "0..4",
    "rules.robot.fist": "0..4",
    "rules.board.height": "6..10",
}
HP = {"rules.robot.hp": "6..16"}


NO_LIMITS = ["turns > 0", "escaped >= 0", "idle <= 1", "staged <= 1"]


def tuned(base, games=1000, **tune):
    """Against casual standard tanks unless the base says otherwise, with no usual limits."""
    base = {"extends": base} if isinstance(base, str) else base
    if not base.get("game", "").endswith(".py"):
        base = {"skill": "casual", "style": "standard", **base}
        tune["require"] = [*tune.get("require", []), *NO_LIMITS]
    return tuner.tune({**base, "games": games, "tune": tune}, jobs=1)


def changed(result):
    return [c["path"] for c in result.data["changes"] if c["before"] != c["after"]]


MIXED = {"extends": "stomper", "style": "mixed"}


@pytest.mark.parametrize("team", [*BOTS.held_out][::4])
@pytest.mark.parametrize(
    "keys",
    [
        lambda team: {"style": team},
        lambda team: {"players": [{"style": team}]},
        lambda team: {"tune": {"vary": HP, "maximize": "brink", "across": {"style": [team]}}},
        lambda team: {"tune": {"vary": {"style": [team, "wary"]}, "maximize": "brink"}},
    ],
)
def test_no_scenario_can_name_a_team_that_is_held_out(team, keys):
    with pytest.raises(tuner.InputError, match="kept back"):
        tuner.load({"game": "us-vs-it", **keys(team)})


@pytest.mark.slow
def test_a_search_plays_every_named_style_but_never_the_held_out_teams(monkeypatch):
    from tuner.commands.tune import study
    from tuner.games.us_vs_it.bots import styles

    met, search = set(), study.search

    def spying(*arguments):
        with monkeypatch.context() as patch:
            patch.setattr(Match, "workspace", watched)
            return search(*arguments)

    @contextlib.contextmanager
    def watched(match, workspace=Match.workspace):
        with workspace(match) as space:
            yield space
            met.update(space.setup["crews"]["styles"][:4].ravel().tolist())
            met.update(space.setup["tables"][: space.setup["table_count"]].tolist())

    monkeypatch.setattr(study, "search", spying)
    tune = {"vary": ANYTHING, "maximize": "brink", "budget": 20_000}
    result = tuner.tune({**MIXED, "games": 30, "tune": tune}, jobs=1)
    assert met >= {styles.CODES[name] for name in (*BOTS.styles, "mixed")}
    assert met.isdisjoint(styles.CODES[name] for name in BOTS.held_out)
    assert [p["params"]["style"] for p in result.data["held_out"]] == list(BOTS.held_out)


@pytest.mark.slow
def test_every_fails_on_a_table_whose_mean_passes():
    keys = {"vary": {"rules.robot.hp": [12]}, "across": {"players": "2..6"}, "budget": 2000}
    on_average = tuned("stomper", require=["escaped <= 0.6"], **keys)
    assert on_average.ok
    said = " ".join(on_average.findings)
    assert "`escaped <= 0.6` is met on average, but not at 1 of the 5 points" in said
    everywhere = tuned("stomper", every=["escaped <= 0.6"], **keys)
    assert not everywhere.ok
    assert "does not hold everywhere. At its worst, with `players` at 2" in " ".join(
        everywhere.findings
    )


@pytest.mark.slow
def test_every_is_met_by_the_search_and_covers_each_style_of_a_mixed_table():
    keys = {"vary": {"rules.robot.hp": "1..16"}, "maximize": "turns", "budget": 60_000}
    loose, strict = (tuned(MIXED, **keys, **{k: ["escaped <= 0.8"]}) for k in ("require", "every"))
    worst = [
        max(p["metrics"]["escaped"]["mean"] for p in each.data["by_style"]["points"])
        for each in (loose, strict)
    ]
    assert loose.ok and strict.ok
    assert worst[0] > 0.8 >= worst[1]


@pytest.mark.slow
def test_an_average_does_not_hide_its_worst_point():
    result = tuned("stomper", vary=HP, maximize="last_row", across={"players": "1..5"}, budget=9000)
    assert "Take care: with `players` at 1, “Dies on the last row” is" in " ".join(result.findings)


@pytest.mark.slow
def test_more_points_of_across_do_not_mean_fewer_designs():
    keys = {"vary": {"rules.robot.program": "any"}, "maximize": "brink", "budget": 6000}
    one, six = (
        tuned("stomper", 100, **keys, across=across).data["designs_tried"]
        for across in ({}, {"players": "3..5", "rules.tanks.hp": "3..4"})
    )
    assert six > 0.7 * one


@pytest.mark.slow
def test_the_scaredy_robot_is_mended_by_one_change():
    keys = {"target": {"last_row": "25%..100%"}, "prefer": "least_change", "budget": 300_000}
    result = tuned(SCAREDY, vary=ANYTHING, **keys)
    assert result.ok
    assert changed(result) == ["rules.robot.max_actions"]


@pytest.mark.slow
def test_least_change_finds_the_nearest_in_any_game():
    Path("sum.py").write_text(
        "def play(rng, a=10, b=10, c=10):\n    return {'total': a + 3 * b + rng.random() / 100}\n"
    )
    vary = dict.fromkeys(("rules.a", "rules.b", "rules.c"), "0..20")
    for least, nearest in ((48, [10, 13, 10]), (75, None)):
        keys = {"require": [f"total >= {least}"], "prefer": "least_change", "budget": 30_000}
        result = tuned({"game": "./sum.py"}, 100, vary=vary, **keys)
        assert result.ok
        assert changed(result) == ["rules.a", "rules.b"][bool(nearest) :]
        assert not nearest or list(result.data["best"]["params"].values()) == nearest


def test_a_design_that_meets_its_goal_is_left_alone():
    result = tuned("stomper", vary=ANYTHING, target={"last_row": "25%..100%"})
    assert (result.ok, changed(result), result.data["games_played"]) == (True, [], 0)
    assert result.findings[0].startswith("Your settings already meet the target")


def test_nothing_helped_comes_with_no_changes():
    result = tuned("stomper", vary={"rules.robot.hp": "30..40"}, maximize="last_row", budget=9000)
    assert changed(result) == []
    assert result.findings[0].startswith("Nothing helped, so your settings stay.")


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1])
def test_a_winner_has_no_dead_step_and_no_change_that_does_nothing(seed):
    vary = {**ANYTHING, "rules.board.height": [8], "rules.robot.mine.explodes": "any"}
    result = tuned({**SCAREDY, "seed": seed}, vary=vary, maximize="brink", budget=100_000)
    winner = tuner.load(result.data["tuned"])
    assert winner.base.play(range(1, 20_001)).counts["steps_fired"].all()
    assert "rules.board.height" not in changed(result)
    program = result.data["tuned"]["rules"]["robot"]["program"]
    if not any("mine" in step for step in program):
        assert "rules.robot.mine.explodes" not in changed(result)


def test_no_new_program_has_a_step_that_the_next_one_undoes():
    tune = {"vary": {"rules.robot.program": {"actions": ["rotate", "move"]}}, "maximize": "brink"}
    space, rng = Space(tuner.load({**SCAREDY, "tune": tune})), Random(1)
    undoing = re.compile(
        r"rotate (left.*\nrotate right|right.*\nrotate left|(?!goal).*\nrotate goal)"
    )
    for _ in range(300):
        for design in (space.random(rng), space.nudged(space.start, rng)):
            plain = [f"{a}\n{b}" for a, b in pairwise(design[0]) if "else" not in a + b]
            assert design == space.start or not any(map(undoing.fullmatch, plain))


@pytest.mark.slow
def test_several_designs_play_differently_and_each_has_its_sheet():
    vary = {"rules.robot.program": "any", "rules.board.blocked": {"any": 3}, **HP}
    result = tuned("stomper", vary=vary, maximize="brink", designs=3, budget=150_000)
    designs = result.data["designs"]
    assert len({repr(design["tuned"]["rules"]) for design in designs}) == len(designs) == 3
    assert sum(sentence.startswith("Design ") for sentence in result.findings) == 3
    folder = result.save("out")
    sheets = (folder / "sheet.html").read_text(encoding="utf-8")
    for design, file in zip(designs, ("tuned", "tuned-2", "tuned-3"), strict=True):
        again = tuner.run(folder / f"{file}.yaml").table.brink[0]
        assert again == design["point"]["metrics"]["brink"]["mean"]
        assert design["tuned"]["name"] in sheets
        assert len(design["tuned"]["rules"]["board"]["blocked"]) <= 3


def test_a_search_places_the_one_obstacle_that_stops_the_robot():
    vary = {"rules.board.blocked": {"any": 1}}
    result = tuned(
        scenario(program=["move"], hp=99), 200, vary=vary, minimize="final_row", budget=140_000
    )
    assert result.data["best"]["params"] == {"rules.board.blocked": [[5, 2]]}


def test_least_change_keeps_a_winner_that_meets_its_target_on_a_small_budget():
    keys = {"target": {"escaped": "40%..60%"}, "prefer": "least_change", "budget": 6000}
    # Such a game is over in three turns, so the usual limit on turns must give way.
    tune = {"vary": {"rules.robot.hp": "1..16"}, **keys}
    result = tuner.tune({**MIXED, "skill": "casual", "players": 1, "games": 500, "tune": tune})
    assert result.ok
    assert "not held to `turns >= 4`" in result.data["warnings"][0]


@pytest.mark.slow
def test_several_designs_that_all_meet_a_condition_stay_apart():
    Path("g.py").write_text("def play(rng, a=1):\n    return {'score': a + rng.random()}\n")
    keys = {"require": ["score >= 2"], "designs": 3, "budget": 60_000}
    result = tuned({"game": "./g.py"}, 200, vary={"rules.a": "1..12"}, **keys)
    assert len({design["point"]["params"]["rules.a"] for design in result.data["designs"]}) == 3


@pytest.mark.slow
def test_each_skill_and_style_is_measured_over_the_points_that_were_tuned_across():
    across = {"players": "2..3", "style": ["wary", "chargers"]}
    result = tuned("stomper", 500, vary=HP, maximize="last_row", across=across, budget=9000)
    _, casual, _ = result.data["by_skill"]["points"]
    assert casual["metrics"] == result.data["best"]["metrics"]
    assert "(wary and chargers)" in result.findings[0]
