"""Each game is played to its end in the page, by mouse and by keyboard in turn."""

from itertools import cycle

import pytest
from browsing import ROBOT
from playwright.sync_api import expect

import tuner
from tuner.scenario.played import read_games

pytestmark = [pytest.mark.xdist_group("workbench"), pytest.mark.slow]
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
GAMES = {
    "us-vs-it": "players: 2\nrules: {robot: {program: [move, move, laser]}}",
    "roborally-classic": "players: 2\nrules: {max_turns: 1}",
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


@pytest.mark.parametrize(
    ("game", "user"), [*zip(GAMES, cycle(["keyboard", "mouse"]))], indirect=["user"]
)
def test_play_a_whole_game(workbench, user, game):
    folder = game.strip("./py")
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


def test_the_robots_steps_light_up_and_it_is_tuned_for_the_table(workbench, user):
    page = user.page
    alone = ROBOT.replace("players: 2", "players: 1").replace("600", "200")
    page.goto(workbench.page_of(workbench.write("table/robot.yaml", alone)))
    user.press("Play", "tab")
    user.press("Start a game")
    user.press(page.locator("#table .offered").first)
    expect(page.locator("#table .fired")).to_have_text("Move forward.")
    play_to_the_end(user)
    user.press("Tune for this table")
    user.take()
    user.holds("style: ")
