"""What a report says must be true of its numbers, and must show in a real browser."""

import csv
from pathlib import Path

import pytest
from own_games import LOTTERY, own
from positions import position, tank, write

import tuner
from tuner.core.metrics import Metric
from tuner.core.stats import rate
from tuner.reporting import words

HP, SKILL = {"rules.robot.hp": "8..12 by 2"}, {"skill": ["novice", "casual"]}
NASTY = "</script><b>$x^$ [red] ../ 龍"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("vary", "first", "panels"),
    [
        (HP, "curves", 2),
        (SKILL, "dots", 2),
        ({**HP, **SKILL}, "curves", 2),
        ({"rules.tanks.stun": [False, True], **SKILL}, "heat-map-last_row", 1 + 1),
        ({**HP, **SKILL, "players": "3..5"}, "heat-map-last_row", 2 + 1),
    ],
)
def test_the_chart_suits_the_sweep(vary, first, panels):
    figures = tuner.sweep("stomper", vary=vary, games=400).figures()
    assert next(iter(figures)) == first
    assert len(figures[first].axes) == panels
    assert {"outcomes", "rows", "board"} <= figures.keys()


def test_a_curve_shows_the_tables_numbers_in_order():
    result = tuner.sweep("stomper", vary={"rules.robot.hp": [12, 8, 10]}, games=300)
    line, table = (
        result.figures()["curves"].axes[0].lines[0],
        result.table.sort_values("rules.robot.hp"),
    )
    assert line.get_xydata().tolist() == table[["rules.robot.hp", "last_row"]].to_numpy().tolist()


def test_deaths_are_counted_where_they_happen():
    scenario = position(
        ["move", "fist"], tank(1, 3, "east", "shoot"), tank(4, 4, hp=1), hp=1, start=[3, 2]
    )
    point = tuner.run(scenario, games=5).data["points"][0]
    robots, tanks = (heat["counts"] for heat in point["heat_maps"])
    assert (robots[2][2], sum(map(sum, robots)), tanks[3][3], sum(map(sum, tanks))) == (5, 5, 5, 5)
    assert point["histograms"][0]["counts"] == [0, 0, 5, 0, 0, 0, 0, 0, 0, 0]


def sweep_of_odds(values, step="move if chance(k)"):
    """The robot reaches the last row, and is shot there, with the chance that the step gives."""
    scenario = position([step], tank(1, 8, "east", "shoot"), start=[5, 7], hp=1)
    return tuner.sweep(
        {**scenario, "knobs": {"k": 0}}, vary={"knobs.k": values}, games=1000
    ).findings


@pytest.mark.parametrize(
    ("values", "step", "said"),
    [
        ([0, 0.5, 1], "move if chance(k)", "it rises from 0% at 0 to 100% at 1."),
        ([0, 0.5, 1], "move if chance(1 - k)", "it falls from 100% at 0 to 0% at 1."),
        ([1, 2, 3], "move if k == 2", "it rises from 0% at 1 to 100% at 2, then falls to 0% at 3."),
        ([1, 2, 3], "move if k != 2", "it goes up and down"),
        ([1, 2, 3], "move if k != 2", "It is too close to call with k at 3."),
        ([0.5, 0.505], "move if chance(k)", "K makes no clear difference: at either"),
        ([1, 2], "move if k == 9", "in none of 2,000 games, at any of the 2 settings."),
    ],
)
def test_the_finding_says_what_the_numbers_show(values, step, said):
    assert said in " ".join(sweep_of_odds(values, step))


@pytest.mark.parametrize(
    ("name", "advice"), [("tin-can", "too weak"), ("juggernaut", "too strong")]
)
def test_a_lopsided_robot_is_called_so(name, advice):
    assert advice in tuner.run(name, games=300, set={"style": "standard"}).findings[1]


def test_a_comparison_names_the_direction():
    result = tuner.compare("stomper", "tin-can", games=500)
    assert result.findings[0].startswith("With Tin Can, the robot dies on the last row less often")
    assert result.table.last_row_change[1] == pytest.approx(result.table.last_row.diff()[1])


@pytest.mark.parametrize(
    ("hits", "n", "said"),
    [
        (312, 1000, "31.2%"),
        (0, 9, "0%"),
        (1, 10**6, "0.0001%"),
        (9999, 10**4, "99.99%"),
        (9, 9, "100%"),
    ],
)
def test_a_rare_event_is_never_rounded_to_never_or_always(hits, n, said):
    assert words.figure(rate(hits, n), Metric("", "", "", "rate")) == said


@pytest.mark.slow
@pytest.mark.parametrize("games", [1, 50])
def test_one_game_and_missing_metrics_can_still_be_drawn(games):
    own = {"metrics.never": "1 / 0", "show": ["never", "turns"]}
    result = tuner.sweep("stomper", vary={**HP, **SKILL}, games=games, set=own)
    assert "has no value" in result.findings[0]
    assert (result.save(png=True) / "figures/curves.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.slow
def test_the_page_opens_with_the_finding_and_shows_users_text_as_text(visit, cli):
    variants = {NASTY: {"players": 3}, "=SUM(A1)": {}, "_hidden": {"players": 5}}
    scenario = {"extends": "stomper", "name": NASTY, "sweep": HP, "variants": variants}
    result = tuner.sweep(scenario, games=200)
    folder = result.save()
    assert folder.parent == Path("reports")
    assert "'=SUM(A1)" in (folder / "results.csv").read_text(encoding="utf-8")
    assert NASTY in cli("report", folder).stdout
    page = visit(folder)
    assert page.inner_text("h1") == NASTY
    assert page.inner_text(".headline") == result.findings[0]
    assert "tuner sweep scenario.yaml" in page.inner_text("main")
    widths = page.eval_on_selector_all("img", "images => images.map(i => i.naturalWidth)")
    assert len(widths) == len(result.figures())
    assert min(widths) > 0
    page.set_viewport_size({"width": 380, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 380


@pytest.mark.slow
def test_the_replay_viewer_by_mouse_and_keyboard(visit):
    shooter = {**tank(5, 6, "north", "shoot"), "name": NASTY}
    result = tuner.replay(position(["mine", "move", "fist if blocked", "laser"], shooter))
    frames, page = result.data["frames"], visit(result.save())

    def shown():
        index = int(page.input_value(".viewer input"))
        assert page.locator(".events p").all_inner_texts() == frames[index]["events"]
        return index

    assert shown() == 0
    for _ in range(3):
        page.click(".next")
    assert (shown(), page.inner_text(".fired"), page.locator(".mark").count()) == (
        3,
        "Move forward.",
        1,
    )
    assert "500px, 200px" in page.get_attribute('.piece[data-name="robot"]', "style")
    page.keyboard.press("ArrowRight")
    assert (shown(), page.inner_text(".skipped")) == (4, "If its way is blocked, swing the fist.")
    page.fill(".viewer input", "5")
    assert (shown(), page.locator("line.shot").count()) == (5, 1)
    page.click(".back")
    assert shown() == 4
    page.focus(".viewer")
    page.keyboard.press("End")
    assert shown() == len(frames) - 1
    page.keyboard.press("Home")
    page.clock.install()
    page.keyboard.press(" ")
    page.clock.run_for(4000)
    page.click(".play")
    paused = shown()
    page.clock.run_for(5000)
    assert shown() == paused >= 2


def test_a_comparison_is_true_to_the_users_own_metrics():
    def compared(first, second):
        pair = (
            {"extends": "stomper", "name": n, **keys}
            for n, keys in zip("AB", (first, second), strict=True)
        )
        return tuner.compare(*pair, games=300)

    long = {"metrics": {"long": "turns > k"}, "show": ["long"]}
    assert (
        "less often"
        in compared({**long, "knobs": {"k": 3}}, {**long, "knobs": {"k": 6}}).findings[0]
    )
    partial = {"metrics": {"m": "turns / escaped"}, "show": ["m"]}
    assert "both have a value" in compared(partial, {**partial, "players": 3}).findings[0]
    unshared = compared(partial, {"players": 3, "expect": ["escaped > 1"]})
    assert "dies on the last row" in unshared.findings[0]
    assert "`escaped > 1` of B is not met" in unshared.findings[-1]
    assert "differences" in unshared.figures()


def test_rates_that_add_up_to_one_equal_one():
    expect = {"expect": ["last_row + died_early + escaped + timeout == 1"]}
    assert tuner.sweep("stomper", vary={"seed": "1..40"}, games=300, set=expect).ok


def test_the_games_that_a_report_replays_are_what_it_calls_them():
    standard = {"style": "standard"}
    data = tuner.run("dragon", games=500, set=standard).data
    typical, best = (
        tuner.replay("dragon", game=each["game"], set=standard).data for each in data["examples"]
    )
    assert (typical["metrics"]["died_early"], best["metrics"]["hollywood"]) == (1, 1)
    assert best["frames"] == data["examples"][1]["frames"]


@pytest.mark.slow
def test_contests_of_different_sizes_share_a_report(visit):
    duel = {
        "extends": "showdown",
        "name": "Duel",
        "show": [],
        "players": [{"robot": "dragon"}, {"robot": "sapper"}],
    }
    result = tuner.compare(duel, "showdown", games=200)
    assert result.table.win_4.isna().tolist() == [True, False]
    # Seat 1 holds a different robot on each side, so neither name would be true.
    assert "Seat 1 wins" in visit(result.save()).inner_text("table")
    swept = tuner.sweep(duel, vary={"players.2.robot": "stomper, tin-can"}, games=200)
    assert len(swept.table) == 2
    assert "outcomes" in swept.figures()


@pytest.mark.slow
def test_users_text_stays_text_in_every_kind_of_report(visit):
    seats = [{"name": NASTY, "talent": 3}, {"name": "=SUM(A1)"}]
    levels = {"level": {NASTY: 0, "=SUM(A1)": 1}}
    season = {"games": 4, "repeats": 5, "ladder": levels}
    lottery = own(LOTTERY, name=NASTY, players=seats, games=30, fairness=levels, season=season)
    log = write("log.csv", f'turns,players.1.name,"{NASTY}"\n5,=SUM(A1),\n')
    for result in (
        tuner.fairness(lottery),
        tuner.season(lottery),
        tuner.explain(lottery, budget=3000),
        tuner.replay(lottery),
        tuner.calibrate({"extends": "tin-can", "name": NASTY}, log, budget=900),
    ):
        folder = result.save()
        page = visit(folder)
        assert folder.parent == Path("reports")
        assert (page.inner_text("h1"), page.locator("main script:not([type])").count()) == (
            NASTY,
            0,
        )
        assert page.inner_text(".headline") == result.findings[0].replace("`", "")
        for table in folder.glob("*.csv"):
            cells = [cell for row in csv.reader(table.read_text().splitlines()) for cell in row]
            assert [cell for cell in cells if cell.startswith("=")] == []
