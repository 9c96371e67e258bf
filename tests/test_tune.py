"""The optimizer, on problems whose answers are known."""

import json
from pathlib import Path
from random import Random

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from positions import figures, position, write

import tuner
from tuner.commands.tune.evaluator import FIRST_GAME, Evaluator
from tuner.commands.tune.goal import Goal
from tuner.commands.tune.simplify import simplify
from tuner.commands.tune.space import Space
from tuner.games.us_vs_it.match import Match
from tuner.runner.pool import Runner
from tuner.scenario.point import Point

PROGRAM = "rules.robot.program"
REWRITE = {PROGRAM: "any", "rules.robot.max_actions": "2..6", "rules.robot.fist": "0..4"}


def odds(chance, vary, **tune):
    """The robot escapes with this chance, which may use the knobs a and b."""
    made = position([f"move if chance({chance})", "wait if a + b > 99"], start=[5, 8])
    vary = {f"knobs.{name}": values for name, values in vary.items()}
    return {**made, "knobs": {"a": 0, "b": 0}, "tune": {"vary": vary, "budget": 100_000, **tune}}


def best(result):
    return list(result.data["best"]["params"].values())


def test_a_known_optimum_is_found_in_a_small_space():
    result = tuner.tune(
        odds(
            "0.9 - abs(a - 4) / 20 - abs(b - 2) / 20",
            {"a": "0..6", "b": "0..3"},
            maximize="escaped",
        )
    )
    data = result.data
    assert (best(result), data["improved"], data["exhaustive"], data["ties"]) == (
        [4, 2],
        True,
        True,
        [],
    )
    assert data["best"]["metrics"]["escaped"]["mean"] == pytest.approx(0.9, abs=0.012)
    assert data["baseline"]["metrics"]["escaped"]["mean"] == pytest.approx(0.6, abs=0.02)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_known_optimum_is_found_among_reals(seed):
    bowl = odds(
        "0.1 + (a - 0.3) ** 2 + (b - 0.7) ** 2",
        {"a": "0.0..1.0", "b": "0.0..1.0"},
        minimize="escaped",
    )
    a, b = best(tuner.tune(bowl, seed=seed))
    assert (a - 0.3) ** 2 + (b - 0.7) ** 2 < 0.01


@pytest.mark.parametrize("values", ["0..9", "0.0..9.0"])
def test_a_flat_objective_claims_no_improvement(values):
    result = tuner.tune(odds("0.5", {"a": values}, maximize="escaped"))
    assert (best(result), result.data["improved"], result.ok) == ([0], False, True)
    assert result.findings[0].startswith("Nothing helped")


@pytest.mark.slow
def test_a_flat_objective_with_noise_of_its_own_seldom_claims_one():
    # Each value wins other games, but just as many.
    flat = odds(
        "d100 == 0 or (d100 + 10 * a) % 100 < 50", {"a": "0..9"}, maximize="escaped", budget=5000
    )
    assert sum(tuner.tune(flat, seed=seed, games=1000).data["improved"] for seed in range(30)) <= 2


def test_settings_that_tie_are_shown_as_tied():
    result = tuner.tune(odds("min(a, 3) / 5", {"a": "0..5"}, maximize="escaped"))
    assert {*best(result), *(tie["params"]["knobs.a"] for tie in result.data["ties"])} == {3, 4, 5}
    assert any(sentence.startswith("Tied with it") for sentence in result.findings)


@pytest.mark.slow
@pytest.mark.parametrize(("target", "low", "high"), [(0.35, 0.34, 0.36), ("60%..70%", 0.6, 0.7)])
def test_a_target_is_reached(target, low, high):
    result = tuner.tune(
        odds("a", {"a": "0.0..1.0"}, target={"escaped": target}), games=100_000, budget=1_000_000
    )
    assert low < best(result)[0] < high
    assert result.data["met"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "goal", [{"target": {"escaped": 0.9}}, {"maximize": "turns", "require": ["escaped > 0.9"]}]
)
def test_an_impossible_target_is_named_with_the_nearest_and_exits_1(cli, goal):
    write("a.yaml", yaml.safe_dump(odds("a / 10", {"a": "0..5"}, **goal)))
    done = cli("tune", "a.yaml", "--out", "out")
    data = json.loads(Path("out/results.json").read_text(encoding="utf-8"))
    assert (done.exit_code, data["met"], data["best"]["params"]) == (1, False, {"knobs.a": 5})
    assert "The target is out of reach" in done.stdout


@pytest.mark.slow
def test_a_requirement_is_kept_with_a_margin():
    capped = odds("a", {"a": "0.0..1.0"}, maximize="escaped", require=["escaped <= 0.5"])
    results = [tuner.tune(capped, seed=seed, budget=500_000) for seed in range(8)]
    assert all(result.ok and 0.44 < best(result)[0] < 0.5 for result in results)


def test_across_scores_the_mean_and_a_summary_can_be_the_goal():
    # Alone, b = 0 wants a = 0 and b = 6 wants a = 6. Together they want 3.
    made = odds(
        "0.9 - (a - b) ** 2 / 50", {"a": "0..6"}, minimize="stuck", across={"knobs.b": [0, 6]}
    )
    result = tuner.tune({**made, "summary": {"stuck": "1 - escaped"}})
    data = result.data
    assert best(result) == [3]
    assert (
        "the robot escapes in"
        in tuner.tune({**made, "tune": {**made["tune"], "minimize": "escaped"}}).findings[0]
    )
    swept = tuner.sweep(result.save(report=False) / "tuned.yaml")
    assert [figures(swept, n) for n in (0, 1)] == [point["metrics"] for point in data["across"]]
    assert data["best"]["metrics"]["escaped"]["mean"] == pytest.approx(swept.table.escaped.mean())


def test_choices_orders_and_impossible_combinations():
    vary = {
        PROGRAM: "order",
        "rules.tanks.hit": {"none": 0, "all": 99},
        "rules.robot.start": [[5, 8], [2, 2]],
    }
    vary["players.1.start.at"] = [[2, 2], [1, 8]]
    made = position(["rotate left", "move"], start=[5, 8])
    result = tuner.tune({**made, "tune": {"vary": vary, "maximize": "escaped", "budget": 5000}})
    chosen = result.data["best"]["params"]
    assert (chosen[PROGRAM], chosen["rules.robot.start"]) == (["move", "rotate left"], [5, 8])


@pytest.fixture(scope="module")
def rewritten():
    vary = {**REWRITE, PROGRAM: {"keep": [4]}, "rules.robot.mine.explodes": "any"}
    scenario = {
        "extends": "stomper",
        "skill": "casual",
        "style": "standard",
        "games": 1000,
        "tune": {"vary": vary, "maximize": "hollywood", "budget": 100_000},
    }
    return scenario, tuner.tune(scenario, jobs=2)


@pytest.mark.slow
def test_a_robot_is_improved_within_budget_and_keeps_its_personality(rewritten):
    data = rewritten[1].data
    assert data["improved"]
    assert (
        data["best"]["metrics"]["hollywood"]["low"]
        > 10 * data["baseline"]["metrics"]["hollywood"]["high"]
    )
    assert 70_000 < data["games_played"] <= 100_000
    kept = data["best"]["params"][PROGRAM].index("move if damage_last_turn == 0")
    assert tuner.load(data["tuned"]).base.play(range(1, 500)).counts["steps_fired"][kept]
    assert "Take care: this holds for" in " ".join(rewritten[1].findings)


@pytest.mark.slow
def test_the_answer_is_the_same_for_any_jobs_and_the_search_never_sees_the_fresh_games(
    rewritten, monkeypatch
):
    played, play = [], Point.play
    monkeypatch.setattr(
        Point, "play", lambda point, games: played.append(games) or play(point, games)
    )

    def together(match, seed, designs, tables, play=Match.play_designs):
        played.extend(games for _, games in designs)
        return play(match, seed, designs, tables)

    monkeypatch.setattr(Match, "play_designs", together)
    assert tuner.tune(rewritten[0], jobs=1).data == {**rewritten[1].data, "folder": None}
    searched = [len(games) for games in played if games.start >= FIRST_GAME]
    assert sum(searched) == rewritten[1].data["games_played"]
    assert all(games.stop <= 1001 for games in played if games.start < FIRST_GAME)
    assert len(searched) > len(played) / 2


def test_tuned_yaml_is_plain_and_reproduces_the_figure(rewritten):
    path = rewritten[1].save(report=False) / "tuned.yaml"
    assert (
        yaml.safe_load(path.read_text(encoding="utf-8"))
        .keys()
        .isdisjoint({"tune", "extends", "sweep"})
    )
    assert figures(tuner.run(path)) == rewritten[1].data["best"]["metrics"]


@pytest.mark.slow
def test_the_report_has_progress_changes_replays_and_a_sheet_that_prints_on_one_page(
    rewritten, visit
):
    result = rewritten[1]
    folder, steps = result.save(), len(result.data["best"]["params"][PROGRAM])
    assert {"progress", "outcomes", "skill"} <= result.figures().keys()
    page = visit(folder)
    assert "move if damage_last_turn == 0" in page.inner_text(".changes")
    titles = page.locator(".viewer h2").all_inner_texts()
    assert ["typical" in titles[0], "Hollywood ending" in titles[1]] == [True, True]
    page.goto((folder / "sheet.html").resolve().as_uri())
    assert page.locator(".program").first.locator("li").count() == steps
    assert "If it took no damage last turn, move forward." in page.inner_text(".program")
    assert page.pdf(format="A4").count(b"/Type /Page\n") == 1


def space_of(vary, **keys):
    scenario = tuner.load(
        {
            "extends": "stomper",
            "skill": "casual",
            "tune": {"vary": vary, "maximize": "brink"},
            **keys,
        }
    )
    return scenario, Space(scenario)


@pytest.mark.slow
def test_simplifying_drops_what_does_nothing_and_restores_the_designers_values():
    scenario, space = space_of(
        {**REWRITE, "rules.robot.mine.grid": "0..4"}, rules={"robot": {"program": ["wait"]}}
    )
    essential = ["laser if would_hit", "fist if would_hit", "move", "move if damage_last_turn == 0"]
    cluttered = [
        "mine if hp > 99",
        *essential[:2],
        "move if hp > 0 or blocked",
        essential[3],
        "rotate goal",
    ]
    winner = (cluttered, 3, [[2, 4, 2], [2, 3, 2], [1, 1, 1]], [[0, 1, 2]] * 3)
    evaluator = Evaluator(space, Goal(scenario.tuning), scenario.base, Runner())
    program, _, fist, mine = simplify(evaluator, winner, evaluator.left, Random(1))
    assert len(program) <= 4
    assert not {cluttered[0], cluttered[3], cluttered[5]} & set(program)
    assert (fist[1][1], mine) == (0, space.own[3])


@pytest.mark.slow
@settings(max_examples=30)
@given(st.integers(0, 10**6))
def test_every_design_is_valid_and_within_what_was_allowed(seed):
    limits = {
        "keep": [2, 4],
        "actions": ["move", "rotate goal"],
        "conditions": ["hp", "chance(0.5)"],
    }
    for how, banned in ((limits, "laser mine left nearest tank"), ("any", "column turn_ chance")):
        _, space = space_of({**REWRITE, PROGRAM: how})
        rng = Random(seed)
        design = space.start
        for _ in range(15):
            design = space.nudged(space.crossed(design, space.random(rng), rng), rng)
            for program, *_ in (design, *space.simpler(design)):
                assert not any(word in " ".join(program) for word in banned.split())
                steps = iter(program)
                assert how == "any" or all(kept in steps for kept in space.own[0][1::2])
            assert space.points(design)


@pytest.mark.parametrize(
    ("tune", "said"),
    [
        ("{maximize: brink, minimize: turns}", "expected one of `maximize`"),
        ("{vary: {rules.robot.hp: 1..3}, maximise: brink}", "Did you mean `maximize`?"),
        ("{vary: {rules.robot.hp: 1..3}, maximize: holywood}", "Did you mean `hollywood`?"),
        ("{vary: {rules.robot.hp: 0..3}, maximize: brink}", "from 1 to"),
        ("{vary: {rules.robot.hp: any}, maximize: brink}", "`any` is not available"),
        ("{vary: {rules.robot.program: {keep: [9]}}, maximize: brink}", "from 1 to 3"),
        ("{vary: {rules.robot.program: {actions: [lazer]}}, maximize: brink}", "`laser`?"),
        ("{vary: {rules.robot.program: {conditions: [hpp > 1]}}, maximize: brink}", "`hp`?"),
        ("{vary: {skill: 0..1}, across: {skill: [0]}, maximize: brink}", "varied twice"),
        ("{vary: {rules.robot.hp: 1..3}, target: {brink: 50}}", "a rate from 0 to 1"),
        ("{vary: {rules.robot.hp: 1..3}, require: [brink]}", "expected a comparison"),
    ],
)
def test_a_mistake_under_tune(cli, tune, said):
    done = cli("tune", write("a.yaml", f"game: us-vs-it\ntune:\n  {tune}\n"))
    assert done.exit_code == 2
    assert said in done.stderr
    assert "a.yaml:" in done.stderr


@pytest.mark.parametrize(
    ("step", "english"),
    [
        (
            "laser if range_ahead < 4",
            "If a tank is straight ahead within 3 squares, fire the laser.",
        ),
        (
            "move if not (hp > 3 or blocked)",
            "If it is down to 3 hit points or fewer and its way is clear, move forward.",
        ),
        ("mine if tanks_within(2) >= 2", "If at least 2 tanks are within 2 squares, drop a mine."),
        (
            "fist if tank_at(1, -1) else free wait",
            "If a tank is 1 square ahead and 1 square to its left, swing the fist. "
            "Otherwise, wait (free).",
        ),
        ("move if row <= 7", "If it is not past row 7, move forward."),
        ("wait if d6 + 1 > row", "If a roll of d6 plus 1 is above its row, wait."),
    ],
)
def test_a_step_in_plain_english(step, english):
    assert tuner.load(position([step])).base.match.sheet().plain == [english]
