"""`print`: the pages hold every rule, fit the paper, and play nothing."""

import subprocess
import sys
import typing
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from pydantic import BaseModel

import tuner
from tuner import games, print_pages
from tuner.games.us_vs_it.printing.sheets import EXAMPLES

GRID = [[1, 2, 1], [3, 0, 3], [0, 1, 0]]
BUSY = {
    "max_actions": 5,
    "push": 1,
    "weapons": {"flame": {"grid": GRID}, "rail": {"line": [1, 1, 2]}},
    "triggers": {"fist": "tank_adjacent"},
    "mine": {"explodes": "age >= 2 or tank_on_mine"},
    "program": [
        "laser if range_ahead <= 3 and not (hp > 3 or blocked)",
        "fist",
        "mine if damage_last_turn > 0 and tanks_within(2) >= 2",
        "rotate attacker if damage_last_turn > 2 else rotate goal",
        "flame if would_hit else rail if tank_ahead",
        "free shield if chance(0.25)",
        "repair if d6 >= 5",
        "rotate nearest if row > 4",
        "move if facing_goal or tank_ahead",
        "move",
    ],
}
"""It uses every weapon, since a sheet leaves out one that no step fires."""

BOARD = {
    "board.width": 9,
    "board.height": 7,
    "board.blocked": [[2, 3]],
    "board.map": "\n".join(["........"] * 3 + ["..X....."] + ["........"] * 4),
    "max_turns": 12,
}
ROBOT = {
    "hp": 11,
    "max_actions": "2 + turn",
    "repeat": True,
    "push": 2,
    "laser": [1, 1],
    "fist": GRID,
    "mine.grid": GRID,
    "mine.explodes": "age >= 3",
    "mine.hurts_robot": True,
    "explosion": GRID,
    "weapons.flame.grid": [[4]],
    "weapons.rail.line": [4],
    "triggers": {"fist": "hp < 3"},
    "program": ["move"],
}
TANKS = {
    "hp": 5,
    "actions": 3,
    "edges": ["east"],
    "hit": "d3",
    "range": 4,
    "damaged_moves": 2,
    "repeat": False,
    "stun": True,
    "reverse": True,
    "order": "any",
    "weapons.bomb.damage": 2,
    "weapons.bomb.range": 3,
    "weapons.bomb.uses": 2,
    "weapons.bomb.straight": True,
}
SEAT = {"name": "Ada", "hp": 6, "hit": 3, "start.at": [3, 8], "start.facing": "west"}
WHO_PLAYS = {"skill", "style", "script"}
LEAST_TYPE = """Math.min(...[...document.querySelectorAll(".paper *")]
    .filter(each => each.textContent.trim() && !each.children.length)
    .map(each => parseFloat(getComputedStyle(each).fontSize) * (each.getScreenCTM?.().a ?? 1)))"""


def under(prefix, changes):
    return {f"{prefix}.{key}": value for key, value in changes.items()}


def keys(model):
    """Each leaf of a settings model, without the names in its mappings."""
    for name, field in model.model_fields.items():
        inner = list(models_in(field.annotation))
        yield from (f"{name}.{key}" for key in keys(inner[0])) if inner else [name]


def models_in(annotation):
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for each in typing.get_args(annotation):
        yield from models_in(each)


def printed(*scenarios, **options):
    page = print_pages(*scenarios, out="pages.html", **options).read_text(encoding="utf-8")
    return BeautifulSoup(page, "html.parser").find_all("section")


def text_of(section):
    return " ".join(section.get_text(" ").split())


def unchanged_by(scenario, changes):
    loaded = tuner.load(scenario)
    before = print_pages(loaded).read_bytes()
    return [k for k, v in changes.items() if print_pages(loaded, set={k: v}).read_bytes() == before]


def unnamed(changes):
    named = {"flame", "rail", "bomb"}
    return {".".join(key for key in path.split(".") if key not in named) for path in changes}


def test_every_key_of_the_rules_changes_the_pages():
    game = games.find("us-vs-it")
    rules = {**BOARD, "first": "tanks", "robot.start": [2, 1]}
    rules |= under("robot", ROBOT) | under("tanks", TANKS)
    assert unnamed(rules) == set(keys(game.rules))
    assert {*SEAT, *WHO_PLAYS} == set(keys(game.seats.model))
    scenario = {
        "game": game.name,
        "players": [{"start": [1, 7]}, {}],
        "rules": {"robot": BUSY, "tanks": {"weapons": {"bomb": {"damage": 3}}}},
    }
    assert unchanged_by(scenario, under("rules", rules) | under("players.1", SEAT)) == []


def test_every_key_of_the_arena_changes_its_pages():
    game, rules = games.find("us-vs-it-arena"), {**BOARD, "edge_turnaround": False}
    rules["time_out"] = "hit_points"
    seat = under("robot", ROBOT | {"knobs": {"nerve": 5}, "taken_from": "Kim"})
    assert set(rules) == set(keys(game.rules))
    assert unnamed([*seat, "name", "skill", "robot.start"]) == set(keys(game.seats.model))
    robot = BUSY | {"knobs": {"nerve": 4}, "max_actions": "nerve"}
    scenario = {"game": game.name, "players": [{}, {"robot": robot}]}
    assert unchanged_by(scenario, under("rules", rules) | under("players.2", seat)) == []


@pytest.mark.slow
def test_a_sheet_is_enough_to_run_the_robot():
    rules = {"first": "tanks", "robot": BUSY | {"start": [2, 1]}, "board": {"blocked": [[4, 4]]}}
    sheet = printed({"game": "us-vs-it", "rules": rules})[0]
    for said in (
        "Column 2, row 1",
        "First to move The tanks",
        "At 0 hit points its explosion goes off",
        "Each shield soaks up 1 damage",
        "shoves it one square on and does 1 damage",
    ):
        assert said in text_of(sheet)
    assert sheet.select_one(".blocked").parent["transform"] == "translate(400 400)"
    assert "shield" not in text_of(printed("stomper")[0])


@pytest.mark.slow
def test_the_pages_suit_a_phone_and_each_fits_one_sheet_of_a4_or_letter(browser):
    robot = {"game": "us-vs-it", "players": 8, "rules": {"robot": BUSY | {"hp": 30}}}
    arena = {"game": "us-vs-it-arena", "players": [{"robot": BUSY}, {}]}
    arena["rules"] = {"board": {"width": 20, "height": 14}}
    page = browser.new_page(viewport={"width": 390, "height": 800}, color_scheme="dark")
    page.goto(print_pages(robot, arena).resolve().as_uri())
    assert page.locator(".sheet").first.locator(".program li").count() == 10
    assert page.evaluate(LEAST_TYPE) >= 10
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    for paper in ("A4", "Letter"):
        assert page.pdf(format=paper).count(b"/Type /Page\n") == page.locator(".paper").count()
    page.emulate_media(media="print")
    assert page.evaluate(LEAST_TYPE) >= 10
    assert page.evaluate("""[...document.querySelectorAll(".paper")].every(
        page => page.scrollWidth <= page.clientWidth)""")
    page.close()


def test_a_large_board_is_cut_into_parts_that_hold_every_square():
    blocked = [[1, 2], [13, 15], [25, 30]]
    board = {"width": 25, "height": 30, "blocked": blocked}
    parts = [
        p for p in printed({"game": "us-vs-it", "rules": {"board": board}}) if "board" in p["class"]
    ]
    outlines = [part.select_one(".outline") for part in parts]
    assert sum(int(o["width"]) * int(o["height"]) for o in outlines) == 2500 * 3000
    assert sum(len(part.select("rect.blocked")) for part in parts) == len(blocked)
    assert len(parts) == 9


def test_robots_share_the_pages_that_are_alike():
    walled = {
        "extends": "stomper",
        "name": "<b>Wall & Co",
        "rules": {"board": {"blocked": [[1, 2]]}},
    }
    pages = printed("stomper", walled)
    assert [page.h2.text for page in pages] == [
        *("Stomper", "<b>Wall & Co", "Rules for the tanks"),
        *("The board", "The board", "Tokens", "", ""),
    ]
    assert ["For " in page.header.text for page in pages[2:6]] == [False, True, True, False]


def test_an_arena_sheet_speaks_of_rivals_and_keeps_a_weapons_name():
    robot = {"weapons": {"tank_buster": {"line": [1]}}}
    robot["program"] = ["tank_buster if tank_ahead", "rotate goal"]
    sheet = printed({"game": "us-vs-it-arena", "players": [{}, {"robot": robot}]})[1]
    assert [step.text for step in sheet.select(".program span")] == [
        "If a rival is straight ahead, use the tank buster.",
        "Turn toward the far side.",
    ]
    assert "The bottom edge" in text_of(sheet)


def test_the_blank_sheets_examples_are_understood():
    assert tuner.check({"game": "us-vs-it", "rules": {"robot": {"program": list(EXAMPLES)}}}) == []


@pytest.mark.slow
def test_tune_writes_the_sheet_that_print_does():
    vary = {"rules.robot.hp": "11..13"}
    scenario = {
        "extends": "stomper",
        "skill": "casual",
        "games": 100,
        "tune": {"vary": vary, "maximize": "brink"},
    }
    folder = tuner.tune(scenario, budget=1000).save("out")
    tuned = BeautifulSoup((folder / "sheet.html").read_text(encoding="utf-8"), "html.parser")
    assert tuned.section.select("dl, ol, div") == printed(folder / "tuned.yaml")[0].select(
        "dl, ol, div"
    )


@pytest.mark.slow
def test_the_command_plays_and_compiles_nothing():
    code = (
        "import sys; from tuner.cli import main; main(['print', 'stomper', 'showdown'], "
        "standalone_mode=False); assert 'numba' not in sys.modules"
    )
    said = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert Path(said.removeprefix("Pages to print: ").strip()).stat().st_size


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["stomper", "--out", "mine.html"], "mine.html: it exists already"),
        (["stomper", "--out", "pages.pdf"], "ends in .html"),
        (["stomper", "--out", "mine.html/a.html"], "cannot write"),
        (["robotron"], "only Us vs. It and"),
    ],
)
def test_what_cannot_be_printed(cli, words, said):
    Path("mine.html").write_text("mine")
    done = cli("print", *words)
    assert (done.exit_code, said in done.stderr) == (2, True)
    assert Path("mine.html").read_text() == "mine"


def test_check_reads_each_step_back(cli):
    assert "  4. If it took no damage last turn, move forward.\n" in cli("check", "stomper").stdout
    assert "  Sapper\n    1. " in cli("check", "showdown").stdout
