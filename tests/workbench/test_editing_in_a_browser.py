"""The editors change what was asked and nothing else, and no work is lost."""

import base64
import json
import re

import pytest
from browsing import NASTY, ROBOT
from playwright.sync_api import expect
from serving import Workbench

import tuner

pytestmark = [pytest.mark.xdist_group("workbench"), pytest.mark.slow]
ENGLISH = """\
game: us-vs-it
games: 20
players:
  - {name: Ann}  # eldest
  - {name: Bo}
  - {name: Cy}  # youngest
rules:
  robot:
    laser: [4, 3, 2, 1]
    program:
      # aim first
      - Laser Eye if a tank is in front of the robot
      - Move forward  # one
      - Move forward  # two
      # last resort
      - fist if would_hit
"""


@pytest.mark.parametrize("user", ["keyboard"], indirect=True)
def test_change_a_robot_and_save_it(workbench, user):
    name, page = workbench.write("robot.yaml", ROBOT), user.page
    page.goto(workbench.address)
    user.press(name, "link")
    user.settle()
    user.press("Pin to compare")
    slider = page.get_by_label("Robot hit points slider")
    for _ in range(5):
        slider.press("ArrowLeft")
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
    page.keyboard.press("Control+s")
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
    expect(page.locator("#since-pin")).to_contain_text(
        re.compile("hit points10→5.*Boardrepainted", re.S)
    )
    assert pinned.died_early < ran.died_early
    expect(page.locator("[data-metric=died_early] em")).to_have_text("worse")

    bar = page.locator("[data-chart=rows] .bar").first
    row = int(bar.get_attribute("aria-label").split()[-1])
    user.press(bar)
    frames = json.loads(page.locator("#replayed script").text_content())["frames"]
    page.keyboard.press("End")
    expect(page.locator("#replayed .events p").first).to_have_text(frames[-1]["events"][0])
    number = int(page.inner_text("#replayed h2").split()[-1])
    assert tuner.replay(file, game=number).data["metrics"]["final_row"] == row
    page.keyboard.press("Escape")
    with user.context.expect_page() as opened:
        user.press("Print")
    expect(opened.value.locator("body")).to_contain_text(NASTY)


def test_an_edit_changes_only_what_it_is_about(workbench, user):
    name, page = workbench.write("english.yaml", ENGLISH), user.page
    wanted = ENGLISH

    def becomes(old, new):
        nonlocal wanted
        assert old in wanted
        expect(page.locator("#text")).to_have_value(wanted := wanted.replace(old, new))

    page.goto(workbench.page_of(name))
    expect(page.get_by_label("Step 2")).to_have_value("Move forward")
    user.set("Step 4", "Wait")
    becomes("fist if would_hit", "Wait")
    aim = "      # aim first\n      - Laser Eye if a tank is in front of the robot\n"
    one, two = "      - Move forward  # one\n", "      - Move forward  # two\n"
    user.press(page.locator(".down").first)
    becomes(aim + one, one + aim)
    user.press(page.get_by_role("button", name="Remove").first)
    becomes(one + aim + two, aim + two)

    page.get_by_label("Laser damage 2").fill("")
    page.get_by_label("Laser damage 2").evaluate("box => box.finishTyping()")
    user.set("Laser damage 2", "9")
    becomes("[4, 3, 2, 1]", "[4, 9, 2, 1]")
    user.press(page.locator("summary", has_text="who plays"))
    others = "  - {name: Bo}\n  - {name: Cy}  # youngest\n"
    page.get_by_label("Number of tanks slider").fill("1")
    becomes(others, "")
    page.get_by_label("Number of tanks slider").fill("3")
    becomes("# eldest\n", f"# eldest\n{others}")

    repeats = page.locator("[data-setting='rules.robot.repeat']")
    expect(repeats.get_by_role("checkbox")).not_to_be_checked()
    expect(repeats.locator(".help")).to_contain_text("If so: it goes round")
    user.press("Save")
    expect(page.locator("#saved")).to_have_text("saved")
    assert (workbench.folder / name).read_text() == wanted


def test_a_course_is_painted_brought_and_never_saved_broken(workbench, user):
    seats = "[{name: Ann}, {name: Red}, {}, {}, {}, {name: Six}]"
    text = f"game: roborally-2016\ngames: 4\nskill: novice\nplayers: {seats}\n"
    name = workbench.write("course.yaml", text + "rules: {board: foundry, max_turns: 2}\n")
    (page := user.page).goto(workbench.page_of(name))

    def square(at):
        return page.locator(f".painter [data-at='{at}']")

    def board():
        user.press("Save")
        expect(page.locator("#saved")).to_have_text("saved")
        return tuner.load(workbench.folder / name).resolved()["rules"]["board"]

    expect(page.locator("[data-metric=win_6]")).to_contain_text("Six wins")
    expect(page.locator("[data-metric=win_2]")).to_have_attribute("style", "--tone: #D02F2F")
    page.emulate_media(color_scheme="dark")
    expect(page.locator(".chart [id^=text_] text").last).to_have_css("fill", "rgb(230, 234, 238)")
    user.press(square("6,6"))
    expect(page.locator(".painter .mistake")).to_contain_text("Column 6, row 6 is a pit")
    drawn = page.locator(".painter .board > g[transform='translate(600 600)']")
    expect(drawn).to_have_count(2)
    user.press("Save")
    expect(page.locator("#notices p")).to_contain_text("Not saved")
    expect(page.locator("#notices p")).to_be_in_viewport()
    assert "foundry" in (workbench.folder / name).read_text()
    user.press("Erase")
    user.press(square("6,6"))
    expect(drawn).to_have_count(1)

    user.press("Flag")
    square("12,5").drag_to(square("12,3"))
    user.press("Pit")
    square("4,2").drag_to(square("7,2"))
    user.holds(".  .  .  O  O  O  O  E")
    assert board()["flags"] == [[12, 3], [6, 6], [12, 9]]

    user.press("Bring a board…")
    starts = ", ".join(f"{{at: [{n}, 3]}}" for n in range(1, 8))
    floor = "  . . . . . . .\n" * 3
    own = f"map: |\n{floor}flags: [[4, 1]]\nstarts: [{starts}]\nantenna: {{at: [1, 1]}}\n"
    file = {"name": "tiny.yaml", "mimeType": "text/plain", "buffer": own.encode()}
    page.get_by_label("Choose a file").set_input_files(file)
    expect(page.locator(".as-read")).to_contain_text("7 by 3 squares")
    assert not (workbench.folder / "tiny.yaml").exists()
    user.press("Use it")
    expect(page.locator(".painter .board text:not(.axis)")).to_have_text([*"11234567"])
    assert board()["flags"] == [[4, 1]]


def test_an_edit_elsewhere_shows_and_is_never_dropped_without_a_question(workbench, user):
    name, page = workbench.write("shared.yaml", ENGLISH), user.page
    points = page.get_by_label("Robot hit points", exact=True)
    page.goto(workbench.page_of(name))
    expect(points).to_have_value("10")
    workbench.write(name, ENGLISH + "    hp: 11\n")
    expect(points).to_have_value("11")
    user.set("Robot hit points", "12")
    user.holds("hp: 12")
    second = user.new_tab()
    second.goto(workbench.page_of(name))
    second.get_by_label("Robot hit points", exact=True).fill("13")
    second.keyboard.press("Control+s")
    expect(second.locator("#saved")).to_have_text("saved")
    page.reload()
    user.press("Load the file")
    expect(points).to_have_value("13")
    user.press("Undo")
    expect(points).to_have_value("12")
    user.press("Save")
    user.press("Save mine under another name")
    user.press(page.locator("#naming .chief"))
    expect(page.locator("#title")).to_have_text("shared-2.yaml saved")
    saved = [tuner.load(workbench.folder / each) for each in (name, "shared-2.yaml")]
    assert [each.settings.rules.robot.hp for each in saved] == [13, 12]

    user.set("Robot hit points", "5")
    user.holds("hp: 5")
    user.press("tuner: first page", "link")
    user.press(page.locator(".unsaved", has_text="shared-2.yaml").get_by_text("Discard"))
    expect(page.locator("li.unsaved", has_text="shared-2.yaml")).to_have_count(0)
    user.press("shared-2.yaml", "link")
    expect(points).to_have_value("12")
    assert "shared-2.yaml" not in [each["file"] for each in workbench.ask("files")["drafts"]]


def test_edits_and_studies_outlive_the_server_even_on_another_port(tmp_path, user):
    (tmp_path / "robot.yaml").write_text(ROBOT, encoding="utf-8")
    first, page = Workbench(tmp_path, "robot.yaml", "--port", "0"), user.page
    try:
        page.goto(first.address)
        user.ask("run")
        user.press(page.locator("summary", has_text="More choices"))
        page.locator(".question").get_by_label("Games", exact=True).fill("999999999")
        user.press("Find out")
        expect(page.locator(".stage-of")).to_contain_text(
            re.compile(r"Playing · about \d+ hours? left|minutes left")
        )
        user.press("Stop")
        with page.expect_response("**/ask/keep"):
            user.set("Robot hit points", "12")
        user.holds("hp: 12")
    finally:
        first.stop()
    user.set("Robot actions", "7")
    expect(page.locator("#notices")).to_contain_text("has stopped")
    page.wait_for_function("() => document.cookie")
    (cookie,) = user.context.cookies()
    assert b"max_actions" not in base64.b64decode(cookie["value"], validate=True)
    page.close()
    again = Workbench(tmp_path)
    try:
        page = user.page = user.new_tab()
        page.goto(again.page_of("robot.yaml"))
        user.press("Go on with them")
        user.holds("hp: 12")
        user.holds("max_actions: 7")
        assert (again.port != first.port, user.context.cookies()) == (True, [])
        user.press("Answers", "tab")
        user.press("Resume")
        user.press("Stop")
        user.press("Dismiss")
        expect(page.locator(".answer")).to_have_count(0)
        assert again.ask("files")["studies"] == []
    finally:
        again.stop()
