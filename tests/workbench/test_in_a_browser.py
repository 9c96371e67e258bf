"""The workbench in a real Chromium: by mouse on a desktop, and by keyboard on a tablet."""

import json
import re

import pytest
from playwright.sync_api import expect
from serving import Workbench

import tuner
from tuner.scenario.played import read_games

pytestmark = pytest.mark.xdist_group("workbench")
PATIENCE = 60_000
expect.set_options(timeout=PATIENCE)
NASTY = "<img src=x onerror=alert(1)> $x^$ 龍"
ROBOT = f"""\
# Class 4b's robot
game: us-vs-it
name: "{NASTY}"
games: 600
players: 2
rules:
  robot:
    hp: 10  # Ann wants more
    program:
      - laser if would_hit  # first!
      - move
tune:
  vary: {{rules.robot.hp: 2..14}}
  maximize: escaped
  budget: 9000
skill: casual
"""
NIM = """
class Nim:
    players = 2
    def __init__(self, sticks: int = 9):
        self.sticks, self.seat = sticks, 0
    def whose_turn(self):
        return self.seat if self.sticks else None
    def legal_moves(self):
        return [f"take {n}" for n in (1, 2) if n <= self.sticks]
    def play(self, move):
        self.sticks, self.seat = self.sticks - int(move[-1]), 1 - self.seat
    def scores(self):
        return [self.seat, 1 - self.seat]
    def __str__(self):
        return f"{self.sticks} sticks"
"""


class User:
    def __init__(self, context, by_mouse):
        self.context, self.by_mouse, self.trouble = context, by_mouse, []
        self.page = self.new_tab()

    def new_tab(self):
        page = self.context.new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", self.trouble.append)
        page.on("dialog", self.trouble.append)
        page.on("request", lambda r: "//127.0.0.1:" in r.url or self.trouble.append(r.url))
        return page

    def press(self, target, role="button"):
        if isinstance(target, str):
            target = self.page.get_by_role(role, name=target, exact=True)
        target.click() if self.by_mouse else target.press("Enter")

    def settle(self):
        expect(self.page.locator("#look")).to_have_attribute("data-state", "settled")

    def holds(self, text):
        expect(self.page.locator("#text")).to_have_value(re.compile(re.escape(text)))

    def figure(self, name):
        return self.page.locator(f"[data-metric={name}] b")

    def set(self, label, value):
        self.page.get_by_label(label, exact=True).fill(value)
        self.page.keyboard.press("Tab")


@pytest.fixture(params=["mouse", "keyboard"])
def way(request):
    return request.param


def user_of(browser, way):
    width, height = (1360, 860) if way == "mouse" else (768, 1024)
    context = browser.new_context(viewport={"width": width, "height": height})
    user = User(context, way == "mouse")
    yield user
    assert user.page.evaluate("document.documentElement.scrollWidth") <= width
    context.close()
    assert user.trouble == []


@pytest.fixture
def user(browser, way):
    yield from user_of(browser, way)


@pytest.fixture
def anyone(browser):
    yield from user_of(browser, "mouse")


@pytest.mark.slow
def test_change_a_robot_and_save_it(workbench, user, way):
    name, page = workbench.write(f"robot-{way}.yaml", ROBOT), user.page
    page.goto(workbench.address)
    user.press(name, "link")
    user.settle()
    user.press("Pin to compare")
    slider = page.get_by_label("Robot hit points slider")
    slider.click(position={"x": 30, "y": 8}) if user.by_mouse else slider.press("ArrowLeft")
    user.holds(f"hp: {slider.input_value()}  # Ann")
    assert int(slider.input_value()) < 10
    user.press(page.get_by_label("Fist damage, row 3, column 2"))
    user.press("Add a step")
    page.keyboard.type("fist if tank_ahaed")
    expect(page.locator(".step-list li").last).to_contain_text("tank_ahead")
    user.set("Step 3", "fist if tank_ahead")
    expect(page.locator(".step-list li").last).to_contain_text("swing the fist")
    user.press(page.locator(".up").last)
    user.press(page.locator("summary", has_text="Board"))
    user.press(page.locator("#controls [data-at='2,4']"))
    user.holds("[[2, 4]]")
    user.press(page.locator("#controls [data-at='3,4']"))
    user.holds("[3, 4]")
    user.press("Undo")
    user.holds("[[2, 4]]")
    user.press("Save") if user.by_mouse else page.keyboard.press("Control+s")
    expect(page.locator("#saved")).to_have_text("saved")
    user.settle()

    file = workbench.folder / name
    robot = (rules := tuner.load(file).resolved()["rules"])["robot"]
    assert robot["program"] == ["laser if would_hit", "fist if tank_ahead", "move"]
    assert (robot["fist"][2], rules["board"]["blocked"]) == ([0, 1, 0], [[2, 4]])
    assert all(
        note in file.read_text("utf-8") for note in ("# Class 4b", "# Ann wants", "# first!")
    )
    ran = tuner.run(file).table.iloc[0]
    pinned = tuner.run(workbench.folder / workbench.write("pinned.yaml", ROBOT)).table.iloc[0]
    for metric in ("last_row", "died_early"):
        assert float(user.figure(metric).inner_text()[:-1]) == pytest.approx(
            100 * ran[metric], abs=0.051
        )
    assert f"pinned {100 * pinned.died_early:.3g}" in page.inner_text("[data-metric=died_early]")

    bar = page.locator("[data-chart=rows] .bar").first
    row = int(bar.get_attribute("aria-label").split()[-1])
    user.press(bar)
    frames = json.loads(page.locator("#replayed script").text_content())["frames"]
    page.keyboard.press("End")
    expect(page.locator("#replayed .events p").first).to_have_text(frames[-1]["events"][0])
    number = int(page.inner_text("#replayed h2").split()[-1])
    assert tuner.replay(file, game=number).data["metrics"]["final_row"] == row


@pytest.mark.slow
def test_tune_and_adopt(workbench, user, way):
    name, page = workbench.write(f"tune-{way}.yaml", f"{ROBOT}seed: {len(way)}\n"), user.page
    page.goto(workbench.page_of(name))
    user.press("Studies", "tab")
    user.press("Tune")
    page.wait_for_selector(f"h3:has-text('{name}')")
    page.reload()
    study = page.locator(".begun", has_text=name)
    user.press(study.get_by_role("button", name="Take it into the editor"))
    best = tuner.tune(workbench.folder / name).data["changes"][0]["after"]
    user.holds(f"hp: {best}  # Ann wants more")
    assert best != 10
    user.press("Studies", "tab")
    for link, heading in (("Open the report", "h1"), ("Sheet to print", "h2")):
        with user.context.expect_page() as opened:
            user.press(study.get_by_role("link", name=link))
        expect(opened.value.locator(heading).first).to_contain_text(NASTY)


@pytest.mark.slow
def test_a_study_can_be_stopped(workbench, anyone):
    anyone.page.goto(
        workbench.page_of(workbench.write("long.yaml", ROBOT.replace("600", "999999999")))
    )
    expect(anyone.page.locator("#games-played")).to_contain_text("so far")
    anyone.press("Studies", "tab")
    anyone.press("Run")
    study = anyone.page.locator(".begun", has_text="long.yaml")
    expect(study).to_contain_text("of 999,999,999 games")
    anyone.press("Stop")
    expect(study).to_contain_text("Stopped")
    anyone.press("Figures", "tab")
    anyone.press(anyone.page.locator("summary", has_text="Games"))
    anyone.set("Games", "300")
    anyone.settle()


GAMES = {
    "us-vs-it": "players: 2\nrules: {robot: {program: [move, move, laser]}}",
    "roborally-classic": "players: 2\nrules: {max_turns: 2}",
    "roborally-2016": "players: 2\nrules: {max_turns: 1}",
    "shared-bots": "players: 2\nrules: {rounds: 1}",
    "robotron": "players: 2\nrules: {max_turns: 2}",
    "./nim.py": "skill: random",
}

MOVE_ON = "#play:is([data-state=showing], [data-state=passing]) .prompt > button"


def play_to_the_end(user, reload_at=None):
    page, state, moves = user.page, user.page.locator("#play"), 0
    while True:
        page.wait_for_selector("#play[data-state]:not([data-state=waiting])")
        if (now := state.get_attribute("data-state")) == "over":
            return moves
        if now != "deciding":
            page.evaluate("found => document.querySelector(found)?.click()", MOVE_ON)
        elif moves == reload_at:
            before, reload_at = page.inner_text("#table"), None
            page.reload()
            expect(page.locator("#table")).to_have_text(before, use_inner_text=True)
        else:
            squares = page.locator("#table .offered")
            on_board = squares.count() and "Tank" in page.inner_text(".prompt")
            user.press(squares.first if on_board else page.locator(".move").first)
            moves += 1


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_play_a_whole_game(workbench, user, way, game):
    folder = f"{game.strip('./py')}-{way}"
    workbench.write(f"{folder}/nim.py", NIM)
    name = workbench.write(f"{folder}/game.yaml", f"game: {game}\ngames: 2\n{GAMES[game]}\n")
    user.page.goto(workbench.page_of(name))
    user.press("Play", "tab")
    if not user.by_mouse:
        user.page.locator("#seating input").last.press("Space")
    user.press("Start a game")
    moves = play_to_the_end(user, reload_at=1)
    expect(user.page.locator("#history")).to_contain_text("1 game played")
    user.page.reload()
    user.press("Watch it again")
    expect(user.page.locator("#replayed .moment")).not_to_be_empty()
    (stored,) = read_games(workbench.folder / folder / "played-games.jsonl")
    assert stored.people == ([1] if user.by_mouse else [1, 2])
    assert sum(seat in stored.people for seat, _ in stored.moves) == moves > 1
    assert stored.replayed(tuner.load(workbench.folder / name).base.match).seat is None


@pytest.mark.slow
def test_the_robots_steps_light_up_and_it_is_tuned_for_the_table(workbench, anyone):
    page = anyone.page
    alone = ROBOT.replace("players: 2", "players: 1")
    page.goto(workbench.page_of(workbench.write("table/robot.yaml", alone)))
    anyone.press("Play", "tab")
    anyone.press("Start a game")
    anyone.press(page.locator("#table .offered").first)
    expect(page.locator("#table .fired")).to_have_text("Move forward.")
    play_to_the_end(anyone)
    anyone.press("Tune for this table")
    study = page.locator(".begun", has_text="table/robot.yaml")
    anyone.press(study.get_by_role("button", name="into the editor").first)
    anyone.holds("style: ")


@pytest.mark.slow
def test_an_edit_elsewhere_shows_and_is_never_overwritten(workbench, anyone):
    name, page = workbench.write("shared.yaml", ROBOT), anyone.page
    page.goto(workbench.page_of(name))
    anyone.settle()
    workbench.write(name, ROBOT.replace("hp: 10", "hp: 11"))
    expect(page.get_by_label("Robot hit points", exact=True)).to_have_value("11")
    anyone.set("Robot hit points", "12")
    anyone.holds("hp: 12")
    second = anyone.new_tab()
    second.goto(workbench.page_of(name))
    second.get_by_label("Robot hit points", exact=True).fill("13")
    second.keyboard.press("Control+s")
    expect(second.locator("#saved")).to_have_text("saved")
    page.reload()
    anyone.press("Save")
    anyone.press("Save mine under another name")
    page.keyboard.press("Enter")
    expect(page.locator("#title")).to_have_text("shared-2.yaml saved")
    saved = [
        tuner.load(workbench.folder / each).settings.rules.robot.hp
        for each in (name, "shared-2.yaml")
    ]
    assert saved == [13, 12]


@pytest.mark.slow
def test_a_stopped_server_loses_nothing(tmp_path, anyone):
    (tmp_path / "robot.yaml").write_text(ROBOT, encoding="utf-8")
    first, page = Workbench(tmp_path, "robot.yaml", "--port", "0"), anyone.page
    try:
        page.goto(first.address)
        with page.expect_response("**/ask/keep"):
            anyone.set("Robot hit points", "12")
    finally:
        first.stop()
    anyone.set("Robot actions", "7")
    expect(page.locator("#notices")).to_contain_text("has stopped")
    again = Workbench(tmp_path, "--port", str(first.port))
    try:
        (kept,) = again.ask("files")["drafts"]
        assert "hp: 12" in kept["text"]
        page.goto(again.page_of("robot.yaml"))
        anyone.holds("hp: 12")
        anyone.holds("max_actions: 7")
    finally:
        again.stop()
