"""Each game is played to its end at the table, by mouse and by keyboard in turn."""

import json
from random import Random

import pytest
from browsing import NOT_PLAIN, ROBOT
from playwright.sync_api import expect
from sitting import start_game

import tuner
from tuner.scenario.played import read_games

pytestmark = [pytest.mark.xdist_group("workbench"), pytest.mark.slow]
NUMBER = 987654321
TANKS = "game: us-vs-it\nplayers: 2\nrules: {robot: {hp: 40, program: [move, move, move]}}"
# Each thing must be whole in the window, and not cut off by a part of the page that scrolls.
ON_SCREEN = """(found) => Promise.all([...document.querySelectorAll(found)].map((node) =>
  new Promise((done) => new IntersectionObserver(([seen]) => done(seen.intersectionRatio > 0.99
    && seen.boundingClientRect.toJSON())).observe(node))))"""


class Player:
    """Somebody at the table, who keeps all that the server sends it."""

    def __init__(self, workbench, user, folder, text, people=None, pace="No motion"):
        self.user, self.page, self.sent, self.rng = user, user.page, [], Random(1)
        self.log, text = workbench.folder / folder / "played-games.jsonl", f"{text}\ngames: 2\n"
        self.file = workbench.folder / (name := workbench.write(f"{folder}/game.yaml", text))
        if people:
            start_game(workbench.folder, name, text, people, NUMBER)
        self.page.add_init_script(f"localStorage.pace ??= '{pace}'")
        self.page.route("**/ask/{look,move,plan,deal}", self._note)
        self.page.goto(workbench.page_of(name))
        user.press("Play", "tab")

    def _note(self, route):
        self.sent.append((response := route.fetch(timeout=0)).text())
        route.fulfill(response=response)

    def find(self, selector):
        return self.page.locator(f"#table {selector}")

    def wait(self):
        self.page.wait_for_selector("#play:is([data-state=deciding], [data-state=over])")
        return self.page.get_attribute("#play", "data-state") == "deciding"

    def on_screen(self, selector):
        places = self.page.evaluate(ON_SCREEN, f"#table :is({selector})")
        assert places and all(places), selector
        return places

    def lay(self):
        """Lay a card, and wait to be told where it leads."""
        with self.page.expect_response("**/ask/plan"):
            self.user.press(self.find("button.card.offered").first)

    def decide(self):
        """Play on the table wherever that can be done, and by a button otherwise."""
        if self.find(".plan-done").count():
            while self.find("button.card.offered").count():
                self.lay()
            return self.user.press("Confirm")
        marked = self.find(":is(.squares .offered, button.card.offered)")
        if count := marked.count():
            return self.user.press(marked.nth(self.rng.randrange(count)))
        return self.user.press(self.find(".moves button").first)

    def play_to_the_end(self, shown):
        """`shown` must be on screen at every decision, and a board must not move."""
        places = []
        while self.wait():
            places.append(self.on_screen(shown)[0])
            self.on_screen(".prompt, .moves button, .in-hand .card, .card.offered")
            assert self.find(".prompt").inner_text() and self.find(".aim").inner_text()
            self.decide()
        assert places[1:] and (shown != ".board" or places == places[:1] * len(places))
        self.on_screen(".prompt b, .moves .chief")
        expect(self.find(".endings .ours")).to_be_visible()
        (stored,) = read_games(self.log)
        assert stored.replayed(tuner.load(self.file).base.match).seat is None
        assert not any(str(stored.number) in text for text in self.sent)
        return stored

    def views(self):
        answers = (json.loads(text.splitlines()[-1])["done"] for text in self.sent)
        return [view for answer in answers for view in answer.get("views", ())]

    @property
    def story(self):
        return self.find(".story").inner_text()


def own_game(workbench, cli, monkeypatch, name):
    (folder := workbench.folder / name).mkdir()
    monkeypatch.chdir(folder)
    cli("new", name)
    return f"game: ./{name}.py\nplayers: 2\nskill: random\n"


@pytest.mark.parametrize(
    ("edition", "user"), [("classic", "keyboard"), ("2016", "mouse")], indirect=["user"]
)
def test_roborally_has_its_course_and_a_program_can_be_changed(workbench, user, edition):
    text = f"game: roborally-{edition}\nplayers: [{{name: Bo}}, {{}}]\nrules: {{max_turns: 2}}"
    player = Player(workbench, user, edition, text, [1])
    player.wait()
    if edition == "2016":
        expect(player.find(".panel").first).to_contain_text("Energy")
        user.press("Buy nothing")
        player.wait()
    expect(player.find(".piece")).to_have_count(2)
    assert player.page.get_by_role("button", name="flag 1").count() == 1
    first = player.find("[data-place='register 1']")
    player.lay()
    expect(player.find(".path text")).to_have_count(1)
    user.page.reload()
    expect(first).to_be_enabled()
    user.press(first)
    expect(first).to_be_disabled()
    expect(player.find(".path text")).to_have_count(0)
    player.play_to_the_end(".board")
    assert "Bo plays" in player.story and "Nobody reached" in player.find(".prompt").inner_text()
    assert not any(secret in text for text in player.sent for secret in ("holds", "programs"))
    # When a person is asked for a program, Bo has laid five cards, and none of them shows.
    asked = [view for view in player.views() if view["hand"][0]["cards"][0]["look"] == "slot"]
    looks = {c["look"] for view in asked for c in view["panels"][0]["zones"][0]["cards"]}
    assert "back" in looks and looks <= {"back", "slot"}


@pytest.mark.parametrize("user", ["keyboard"], indirect=True)
def test_shared_bots_has_its_board_and_hand_together(workbench, user):
    seats = "[{hand: [bug, up1, up2, down1, down2, left1]}, {hand: [glitch, glitch], script: []}]"
    text = (
        f"game: shared-bots\nplayers: {seats}\nrules: {{rounds: 1, slots: 2, deck: {{glitch: 0}}}}"
    )
    player = Player(workbench, user, "shared", text, [0])
    expect(player.find("[data-place='hand bug']")).to_contain_text("into its opposite")
    user.page.keyboard.press("a")
    player.play_to_the_end(".board")
    assert not any("Glitch" in text for text in player.sent)


def test_robotron_shows_your_dice_and_what_they_did(workbench, user):
    text = "game: robotron\nplayers: 2\nrules: {max_turns: 2, fixed_dice: [4, 2]}"
    player = Player(workbench, user, "robotron", text, [0])
    user.press(player.find("[data-at='1,1'].offered"))
    expect(player.page.get_by_role("img", name="Launch: 4")).to_be_visible()
    user.press(player.find("[data-at='1,5'].offered"))
    expect(player.find(".story")).to_contain_text("Seat 1 rolls 4, and launches a small robot")
    player.play_to_the_end(".board")


def test_orchard_has_its_market_and_tells_the_rivals_moves(workbench, user, cli, monkeypatch):
    text = own_game(workbench, cli, monkeypatch, "orchard") + "bot: gardener\nrules: {goal: 4}"
    player = Player(workbench, user, "orchard", text)
    user.press("Start a game")
    peach = player.page.get_by_role("region", name="Stock").get_by_role("button", name="peach")
    expect(peach).to_have_accessible_name("peach, costs 7, fruit 5, 6 of them")
    assert {"Goal 4", "Round 1"} <= {*player.find(".numbers .gauge").all_text_contents()}
    expect(player.find(".numbers")).to_contain_text("Coins")
    stored = player.play_to_the_end(".zone[aria-label=Stock] .card")
    assert all(f"Seat {seat}: {move}" in player.story for seat, move in stored.moves)
    # The result needs only the last round to be shown, and not the whole game again.
    last = json.loads(player.sent[-1].splitlines()[-1])["done"]
    assert len({frame["turn"] for frame in last["game"]["frames"]}) <= 2
    assert "highest score" in player.find(".prompt").inner_text()


@pytest.mark.parametrize("user", ["keyboard"], indirect=True)
def test_hidden_hands_stay_hidden(workbench, user, cli, monkeypatch):
    few = "rules: {copies: {bread: 3, cloth: 3, brandy: 2, pearls: 2}}"
    text = own_game(workbench, cli, monkeypatch, "smugglers") + few
    player = Player(workbench, user, "smugglers", text, [0])
    player.play_to_the_end(".zones .card")
    assert "Seat 2: pack (in secret)" in player.story
    for view in player.views():
        deck, *_ = view["zones"]
        assert deck["cards"] == view["panels"][1]["zones"][0]["cards"] == []
    assert any(view["zones"][1]["unseen"] for view in player.views())


def test_us_vs_it_from_the_first_click_to_a_robot_for_this_table(workbench, user):
    alone = ROBOT.replace("games: 600", "").replace("budget: 9000", "budget: 20000")
    player = Player(workbench, user, "tanks", alone.replace("hp: 10", "hp: 14"), [0, 1], "Normal")
    page = player.page
    player.find("[data-at='1,8'].offered").dblclick()
    expect(player.find(".who")).to_have_text("Tank 2")
    expect(player.find(".piece:visible")).to_have_count(2)
    user.press(player.find("[data-at='2,8'].offered"))
    expect(player.find(".fired")).to_have_text("Move forward.")
    page.keyboard.press("Escape")
    player.wait()
    page.get_by_label("Pace").select_option("No motion")
    user.press("Rules")
    expect(page.get_by_role("dialog")).to_contain_text("Destroy the robot on row 8")
    user.press("Close")
    player.play_to_the_end(".board")
    expect(player.find(".prompt")).to_contain_text("You lose: the robot escapes")
    expect(player.find(".piece[data-name=robot]")).to_have_css("opacity", "1")
    expect(player.find(".history")).to_contain_text("It takes about")
    said = page.inner_text("#table")
    assert not NOT_PLAIN.findall(said) and not any(w in said for w in ("Seat", "_", "mixed"))
    user.press("Watch the whole game")
    expect(page.locator("#replayed .moment")).not_to_be_empty()
    page.keyboard.press("Escape")
    user.press("Tune for this table")
    user.take()
    user.holds("style: ")
    user.press("Play", "tab")
    user.press("Play again")
    expect(player.find(".who")).to_have_text("Tank 1")


def test_taking_back_saving_as_reloading_and_leaving(workbench, user):
    player = Player(workbench, user, "kept", TANKS)
    page, held = player.page, []
    user.set("Robot hit points", "41")
    user.holds("hp: 41")
    page.route("**/ask/deal", held.append)
    user.press("Start a game")
    expect(player.find("progress")).to_be_visible()
    expect(player.find(".prompt")).to_contain_text("1 second")
    held[0].fallback()
    page.unroute("**/ask/deal", held.append)
    player.wait()
    player.decide()
    expect(player.find(".story")).to_contain_text("lined up")
    player.wait()
    user.press(player.find(".moves").get_by_role("button", name="Turn left"))
    expect(player.find(".story")).to_contain_text("Tank 1 turns left")
    player.wait()
    page.keyboard.press("Control+z")
    expect(player.find(".story")).not_to_contain_text("Tank 1 turns left")
    user.holds("hp: 41")

    player.wait()
    story = player.story
    user.press("Save as…")
    user.press(page.get_by_role("dialog").get_by_role("button", name="Save"))
    expect(page.locator("#file")).to_have_text("kept/game-2.yaml")
    page.reload()
    expect(player.find(".story")).to_have_text(story, use_inner_text=True)
    while player.wait():
        page.keyboard.press("m")
        page.keyboard.type("end\n")
    assert len(read_games(player.log)) == 1

    user.press("Play again")
    player.wait()
    player.decide()
    user.press("Leave")
    user.press("Keep playing")
    user.press("Leave")
    user.press("Leave the game")
    expect(page.locator("#history")).to_contain_text("1 game played")
    page.reload()
    expect(page.locator("#history")).to_contain_text("1 game played")
    assert len(read_games(player.log)) == 1
