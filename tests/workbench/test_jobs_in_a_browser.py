"""Each main job, from the first page to its printed answer, with the Text tab never opened."""

import re
import shutil
import socket

import pytest
from browsing import NASTY, ROBOT
from playwright.sync_api import expect

import tuner

pytestmark = [pytest.mark.xdist_group("workbench"), pytest.mark.slow]
MARKET = """
import tuner

class Market:
    players = 2
    def __init__(self, cards=tuner.table("cards.csv")):
        self.cards, self.bought = cards, []
    def whose_turn(self):
        return len(self.bought) if len(self.bought) < 2 else None
    def legal_moves(self):
        return [f"buy {name}" for name in self.cards]
    def play(self, move):
        self.bought.append(self.cards[move[4:]]["points"])
    def scores(self):
        return self.bought
    def metrics(self):
        return {"points": sum(self.bought)}
"""
DROP = """(place, text) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "class.csv"));
  place.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def begin(workbench, user, job, name):
    user.page.goto(workbench.address)
    user.press(user.page.get_by_role("button", name=job))
    user.press(name, "link")


def more(user, boxes):
    user.press(user.page.locator(".question > details > summary"))
    for label, value in boxes.items():
        user.page.locator(".question").get_by_label(label, exact=True).fill(value)


def test_tune_a_robot_that_has_no_tune_key(workbench, user):
    text = ROBOT[: ROBOT.index("tune:")].replace("600", "100")
    name, page = workbench.write("to-tune.yaml", text), user.page
    begin(workbench, user, "Tune a design", name)
    page.get_by_label("Goal", exact=True).select_option(label="Escapes")
    for setting in ("Program", "Robot actions", "Laser damage", "Fist damage"):
        user.press(f"Remove {setting}")
    user.set("Robot hit points, from", "30")
    expect(page.locator(".ranges li .mistake")).to_contain_text("smaller number first")
    user.set("Robot hit points, from", "14")
    more(user, {"Games for the search": "lots"})
    expect(page.locator("[data-box=budget]")).to_contain_text("whole number")
    user.set("Games for the search", "1000")
    expect(page.locator("[data-effort=quick]")).to_contain_text(re.compile(r"about \d+ \w+s"))
    page.get_by_role("button", name="Find out").dblclick()
    page.wait_for_selector(".answer")
    page.reload()
    user.answer().locator(".chart").wait_for()
    expect(page.locator(".answer")).to_have_count(1)
    for link in ("Full report", "Sheet to print"):
        expect(user.printed(link)).to_contain_text(NASTY)
    promised = re.search(r"“Escapes” goes from \S+ to (\S+%)", user.take())[1]
    user.settle()
    expect(user.figure("escaped")).to_have_text(promised)
    tuned = page.input_value("#text")
    assert tuned != text == re.sub(r"hp: \d+", "hp: 10", tuned)

    # What was edited since the study began stays.
    user.press("Undo")
    user.press(page.locator("#controls summary", has_text="Tanks").first)
    user.set("Tank hit points", "5")
    user.press("Answers", "tab")
    assert "you have changed: Tank hit points" in user.take()
    expect(page.locator("#text")).to_have_value(tuned + "  tanks: {hp: 5}\n")

    (key,) = (each["key"] for each in workbench.ask("news", file=name, uses=[])["studies"])
    other = {"file": "my-dragon.yaml", "text": "extends: dragon", "name": "tuned.yaml"}
    assert "another design" in workbench.refusal("adopt", **other, study=key)
    with page.expect_response("**/ask/news"):
        page.goto(workbench.page_of("bundled:dragon"))
    expect(page.locator("#file")).to_have_text("my-dragon.yaml")
    with page.expect_response("**/ask/news"):
        user.press("Answers", "tab")
    expect(page.locator(".answer")).to_have_count(0)


@pytest.mark.parametrize("user", ["keyboard"], indirect=True)
def test_even_out_tonights_game_from_a_pasted_log(workbench, user):
    text = "game: shared-bots\ngames: 10\nplayers: 3\nrules: {rounds: 1}\n"
    begin(workbench, user, "Even out", workbench.write("tonight.yaml", text))
    user.press("Bring a file…")
    rows = (f"Ida, Joss, Kit\t{name}\n" for name in ["Ida", "Ida", "Joss", "Kit"] * 2)
    user.page.get_by_label("Or paste it here").fill("Players\tWinner\n" + "".join(rows))
    expect(user.page.get_by_role("dialog")).to_contain_text("We read 8 games")
    user.press("Use it")
    user.page.get_by_role("checkbox", name="Joss").press("Space")
    more(user, {"Games for each stage": "400", "Fresh games": "100"})
    user.press("Find out")
    expect(user.answer().locator("td:first-child")).to_have_text(["Ida", "Kit"])
    expect(user.printed("Card for the table")).to_contain_text("Kit")
    user.take()
    expect(user.page.locator("[data-metric=win_2]")).to_contain_text("Kit wins")


def test_learn_from_a_log_that_is_dropped(workbench, user):
    begin(workbench, user, "Learn from", workbench.write("real.yaml", ROBOT + "style: standard\n"))
    log = "Final row,Turns\n" + "5,4\n6,5\n8,6\n" * 3
    user.page.get_by_role("button", name="Bring a file…").evaluate(DROP, log)
    expect(user.page.get_by_role("dialog")).to_contain_text("We read 9 games")
    user.press("Use it")
    user.press("Find out")
    user.answer()
    expect(user.printed("Full report")).to_contain_text("9 games")
    assert (workbench.folder / "class.csv").read_text() == log


def test_cards_are_edited_pinned_and_weighed(workbench, user):
    workbench.write("market/market.py", MARKET)
    workbench.write("market/cards.csv", "name,points\nacorn,2\noak,2\n")
    text = "game: ./market.py\ngames: 40\nbot: search\nskill: novice\nshow: [points]\n"
    begin(workbench, user, "Change a design", workbench.write("market/market.yaml", text))
    user.settle()
    user.press("Pin to compare")
    workbench.write("market/cards.csv", "name,points\nacorn,3\noak,3\n")
    expect(user.page.locator("[data-metric=points]")).to_contain_text("pinned 4.00: +2.0")
    expect(user.page.locator("#since-pin")).to_contain_text("Acorn, points2→3")
    user.set("Name of a new card", "Golden oak")
    user.press("Add a card")
    user.set("golden oak points", "9")
    user.press("Remove acorn")
    expect(user.page.locator(".sheet-of-cards tbody th")).to_have_text(["oak", "golden oak"])
    user.ask("cards")
    user.press("Find out")
    expect(user.answer()).to_contain_text(re.compile("golden.oak", re.I))
    expect(user.printed("Full report")).not_to_contain_text("acorn")

    user.press("tuner: first page", "link")
    user.press("Start your own game")
    user.set("Its name", "Fruit Wars")
    user.press(user.page.get_by_role("dialog").get_by_role("button", name="Start"))
    expect(user.page.get_by_label("beehive cost")).to_have_value("4")
    assert (workbench.folder / "fruit-wars" / "cards.csv").exists()


def test_try_different_numbers_in_firefox(workbench, tmp_path):
    marionette = pytest.importorskip("marionette_driver.marionette")
    if not (firefox := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("there is no firefox on PATH")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    name = workbench.write("firefox.yaml", ROBOT.replace("600", "100"))
    browser = marionette.Marionette(
        port=port, bin=firefox, headless=True, gecko_log=str(tmp_path / "firefox.log")
    )

    def find(path):
        return browser.find_element("xpath", path)

    try:
        browser.start_session()
        browser.timeout.implicit = 90
        browser.navigate(workbench.address)
        find("//button[b='Try different numbers']").click()
        find(f"//a[.='{name}']").click()
        find("//option[.='Robot hit points']").click()
        for end, value in (("from", "8"), ("to", "10")):
            (box := find(f"//input[@aria-label='Robot hit points, {end}']")).clear()
            box.send_keys(value)
        find("//button[.='Find out']").click()
        assert "hit points" in find("//details[.//p[@class='headline']]//figure").text
        browser.navigate(find("//a[.='Full report']").get_property("href"))
        assert find("//h1").text == NASTY
    finally:
        browser.quit(in_app=False, clean=True)
    (study,) = workbench.ask("news", file=name, uses=[])["studies"]
    table = tuner.report(workbench.folder / workbench.ask("answer", key=study["key"])["run"]).table
    assert [*table["rules.robot.hp"]] == [8, 9, 10]
