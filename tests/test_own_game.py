"""A designer's own function or class, and the games that packages add."""

import copy
import json
import shlex
import subprocess
import sys
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace

import pytest
from own_games import LOTTERY, NIM, PIG, near, own
from positions import write

import tuner
from tuner import games
from tuner.adapters.python import watchdog
from tuner.adapters.python.copying import copied
from tuner.api import authoring
from tuner.core import conformance
from tuner.runner import workers

# From the chain of both players' banked scores, solved exactly.
PIG_ODDS = {0: 0.534698, 5: 0.50823, 6: 0.50292, 7: 0.49721, 8: 0.49077}


@pytest.mark.slow
def test_pig_as_a_function_has_its_exact_odds():
    result = tuner.sweep(own(PIG), vary={"rules.head_start": list(PIG_ODDS)}, games=40_000)
    for point, exact in zip(result.data["points"], PIG_ODDS.values(), strict=True):
        assert near(point["metrics"]["win_1"], exact)


@pytest.mark.slow
def test_tune_finds_pigs_fair_head_start():
    tune = {"vary": {"rules.head_start": "0..12"}, "target": {"win_1": 0.5}, "budget": 400_000}
    assert tuner.tune(own(PIG, tune=tune)).data["best"]["params"]["rules.head_start"] in (6, 7)


@pytest.mark.slow
def test_the_starter_is_pig_in_under_forty_lines_and_every_command_takes_it(cli):
    assert cli("new", "my_game.py").exit_code == 0
    assert len(Path("my_game.py").read_text().splitlines()) < 40
    seats = [{"bot": "hold_at_20"}] * 2
    pig = tuner.run("my_game.yaml", set={"rules.goal": 100, "players": seats}, games=6000)
    assert near(pig.data["points"][0]["metrics"]["win_1"], PIG_ODDS[0])
    quick = ("--games", 20, "--set", "skill=random", "--set", "rules.goal=6")
    for words in (
        ("sweep",),
        ("fairness",),
        ("replay",),
        ("season", "--repeats", 3, "--set", "season.ladder={head_start: [4, 0]}"),
        ("tune", "--budget", 1000, "--set", "tune.tolerance=0.5"),
    ):
        done = cli(words[0], "my_game.yaml", *words[1:], *quick, "--no-report")
        assert (words, done.exit_code) == (words, 0)
    assert cli("check", "my_game.yaml", "my_game.py").exit_code == 0
    assert "exists already" in cli("new", "my_game.py", "other.yaml").stderr
    assert not Path("other.yaml").exists()


SIGNATURE = """
from __future__ import annotations
import enum, typing

class Suit(enum.Enum):
    RED, BLACK = 1, 2

def play(rng, Goal=10, odds: float = 0.5, wild: bool = False, suit: Suit = Suit.RED, copy="",
         mode: typing.Literal["easy", "hard"] = "easy", deck=(1, 2), cap: int | None = None,
         pile: list[int] = [7]):
    print(repr((Goal, odds, wild, suit.name, copy, mode, deck, cap, pile.pop())))
    return {"Big Win": rng.random() < odds, "bonus": None}
"""


def test_a_signature_is_the_settings_and_survives_the_run_folder():
    rules = {"goal": "1e3", "odds": 1, "wild": "yes", "suit": "black", "copy": "007"}
    rules |= {"mode": "HARD", "deck": "3, 4, 5", "cap": 2}
    folder = tuner.replay(own(SIGNATURE, rules=rules)).save(report=False)
    Path("game.py").unlink()
    again = tuner.replay(folder).data
    assert again["frames"][0]["events"] == [
        "(1000, 1.0, True, 'BLACK', '007', 'hard', (3, 4, 5), 2, 7)"
    ]
    assert again["metrics"] == {"big_win": 1, "bonus": None}
    assert tuner.run(folder, games=50).data["points"][0]["metrics"]["bonus"]["n"] == 0


def test_a_wrong_setting_is_placed_in_the_scenario(cli):
    write("pig.py", PIG)
    done = cli("run", write("a.yaml", "game: ./pig.py\nrules:\n  gaol: 50\n  head_start: lots"))
    assert done.exit_code == 2
    assert "a.yaml:3: rules.gaol: unknown key `gaol`. Did you mean `goal`?" in done.stderr
    assert "a.yaml:4: rules.head_start: expected a whole number" in done.stderr


STATEFUL = "DECK = [*range(50)]\ndef play(rng):\n    rng.shuffle(DECK)\n    return {'top': DECK[0]}"
ENDLESS = """
class Endless:
    max_moves = 50
    def whose_turn(self): return 0
    def legal_moves(self): return [1]
    def play(self, move): pass
    def scores(self): return [0, 0]
"""


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("def play(rng):\n    while True: pass", "never ends"),
        (ENDLESS, "it never ends"),
        ("import random\ndef play(rng): return {'x': random.random()}", "global randomness"),
        ("import numpy\ndef play(rng): return {'x': numpy.random.rand()}", "global randomness"),
        ("import random\ndef play(rng): return {'x': random.Random().random()}", "dice of its own"),
        ("def play(rng): return {'x': 1} | {'y': 1} if rng.random() < .9 else {'x': 1}", "missing"),
        ("def play(rng): return {'winner': 'Ann'}", "`'Ann'` for `winner`, which is no number"),
        ("def play(rng): return {'x': '3' if rng.random() < .02 else 3}", "no number"),
        ("def play(rng): return {'x': float('inf')}", "no number"),
        (STATEFUL, "keeps something between games"),
        ("def play(rng): return 3", "not a dict"),
        ("def play(rng): return {'if': 3}", "a metric called `if`"),
        ("def play(rng, goal): return {}", "game.py:1: `goal` needs a default"),
        ("def play(goal=1): return {}", "the first parameter is the dice"),
        ("def play(rng, f=print): return {}", "cannot give `f` a value"),
        ("x = 1\ndef play(rng)", "game.py:2: this is not valid Python"),
        ("import my_neighbour", "the modules in its own folder"),
        (ENDLESS.replace("legal_moves", "moves"), "`Endless` has no `legal_moves`"),
        (ENDLESS.replace("return 0", "return 2"), "Expected 0 to 1, or None"),
        (ENDLESS.replace("return [1]", "return []"), "has no legal move"),
        (ENDLESS.replace("[0, 0]", "[0]"), "a number for each seat"),
    ],
)
def test_check_names_what_is_wrong(cli, monkeypatch, source, words):
    if "while True" in source:
        monkeypatch.setattr(watchdog, "STUCK_SECONDS", 0.5)
    write("game.py", source)
    done = cli("check", write("a.yaml", "game: ./game.py\nskill: random"))
    assert (done.exit_code, words in done.stderr) == (2, True), done.stderr


FRAGILE = """
def play(rng, faces: int = 6):
    die = rng.randrange(faces)
    print("rolled", die)
    return {"share": 1 / die}
"""


@pytest.mark.parametrize("processes_after", [0, 100])
def test_an_exception_shows_its_traceback_and_how_to_replay_it(cli, monkeypatch, processes_after):
    monkeypatch.setattr(workers, "PROCESSES_AFTER", processes_after)
    write("my game.py", FRAGILE)
    done = cli("sweep", "my game.py", "--vary", "rules.faces=300", "--seed", 9, "--jobs", 2)
    assert (done.exit_code, done.stdout) == (3, "")
    assert 'File "my game.py", line 5, in play\n    return {"share": 1 / die}' in done.stderr
    assert done.stderr.count("File ") == 1
    again = cli(*shlex.split(done.stderr.partition("To see that game: tuner ")[2]))
    assert again.stderr.partition(",")[0] == done.stderr.partition(",")[0]
    assert "rolled 0" in again.stderr
    assert "ZeroDivisionError" in again.stderr


@pytest.mark.slow
def test_processes_give_the_same_numbers(monkeypatch):
    monkeypatch.setattr(workers, "PROCESSES_AFTER", 0)
    source = f"{LOTTERY}\n    def metrics(self): return {{'pid': __import__('os').getpid()}}"
    tune = {"vary": {"rules.first": "0.5..2.0"}, "maximize": "win_1", "budget": 1000}
    season = {"games": 5, "repeats": 20, "ladder": {"level": "0..2"}}
    scenario = own(source, games=200, fairness={"level": "0..1"}, season=season, tune=tune)
    for command in (tuner.run, tuner.fairness, tuner.season, tuner.tune):
        one, two = (command(scenario, jobs=jobs).table for jobs in (1, 2))
        assert one.filter(regex="^(?!pid)").equals(two.filter(regex="^(?!pid)"))
        assert "pid" not in one or (one.pid != two.pid).all()


def test_an_edit_is_never_served_old_results(cli):
    found = []
    for value in (1, 2):
        write("game.py", f"def play(rng): return {{'x': {value}}}")
        found.append(json.loads(cli("run", "game.py", "--json", "--no-report").stdout))
    assert [data["points"][0]["metrics"]["x"]["mean"] for data in found] == [1, 2]
    assert found[0]["folder"] != found[1]["folder"]
    assert "'x': 1" in Path(found[0]["folder"], "game.py").read_text()


def test_drawing_a_stored_run_runs_none_of_its_code(cli):
    source = "open('ran', 'w')\ndef play(rng): return {'x': 1}"
    folder = tuner.run(own(source), games=5).save(report=False)
    Path("ran").unlink()
    subprocess.run([sys.executable, "-m", "tuner", "report", folder], check=True, stdout=-1)
    assert not Path("ran").exists()


@pytest.mark.slow
def test_each_skill_of_the_search_beats_the_one_below():
    levels = ["random", "novice", "casual", "expert"]
    for worse, better in pairwise(levels):
        scenario = own(
            NIM, games=100, bot="search", skill=worse, fairness={"skill": [worse, better]}
        )
        assert tuner.fairness(scenario).data["worth"][0]["wins"][1]["low"] > 0.5


@pytest.mark.slow
def test_barring_a_kind_of_move_prices_it():
    levels = {"barred": {"free": [], "no many": ["Many"]}}
    result = tuner.fairness(own(NIM, games=60, bot="search", fairness=levels))
    assert result.data["worth"][0]["wins"][1]["high"] < 0.2
    seats = [{"barred": "many"}, {"barred": "mny"}]
    frames = tuner.replay(own(NIM, players=seats)).data["frames"]
    assert {e for f in frames for e in f["events"] if "Seat 1" in e} == {"Seat 1: one 1"}
    assert "Did you mean `many`?" in tuner.check(own(NIM, players=seats))[0]


GUESS = """
class Guess:
    players = 1
    def __init__(self, rng):
        self.rng, self.card, self.right = rng, rng.randrange(2), None
    def whose_turn(self): return 0 if self.right is None else None
    def legal_moves(self): return [0, 1]
    def play(self, move): self.right = move == ANSWER
    def scores(self): return [self.right]
"""
RESHUFFLE = "    def reshuffle(self, seat, rng): self.card = rng.randrange(2)"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("answer", "more", "share"),
    [
        ("self.rng.randrange(2)", RESHUFFLE, 0.5),
        ("self.card", RESHUFFLE, 0.5),
        ("self.card", "    public = ['card']", 1),
    ],
)
def test_a_bot_sees_neither_future_dice_nor_what_is_reshuffled(answer, more, share):
    scenario = own(GUESS.replace("ANSWER", answer) + more, games=300, skill=0.5, bot="search")
    assert near(tuner.run(scenario).data["points"][0]["metrics"]["score_1"], share)
    assert tuner.check(scenario) == []


def test_an_installed_package_adds_games(monkeypatch, request):
    write("site/pack.py", f"{PIG}\nfrom tuner.games.us_vs_it import GAME")
    write("site/pack-1.0.dist-info/METADATA", "Name: pack\nVersion: 1.0\n")
    entries = "[tuner.games]\nhog = pack:play\ntanks = pack:GAME\nbroken = pack:nothing\n"
    write("site/pack-1.0.dist-info/entry_points.txt", entries)
    # Start the worker processes first, as an earlier run in a notebook would have.
    monkeypatch.setattr(workers, "PROCESSES_AFTER", 0)
    tuner.run(own(PIG), games=2000, jobs=2)
    monkeypatch.syspath_prepend(Path("site").resolve())
    games.installed.cache_clear()
    request.addfinalizer(games.installed.cache_clear)
    played = tuner.run("hog", games=2000, jobs=2)
    assert near(played.data["points"][0]["metrics"]["win_1"], PIG_ODDS[0])
    ours, theirs = (tuner.run({"game": name}, games=50).table for name in ("us-vs-it", "tanks"))
    assert ours.equals(theirs)
    listed = {entry["name"]: entry["about"] for entry in tuner.catalog()["games"]}
    assert "cannot be loaded" in listed["broken"]


def test_a_number_that_is_mostly_0_or_1_is_no_rate():
    source = (
        "def play(rng): return {'pay': 50.0 if rng.random() < 0.002 else rng.randrange(2) * 1.0}"
    )
    assert tuner.check(own(source)) == []
    assert "“pay” averages" in tuner.run(own(source)).findings[0]


def test_a_function_that_names_its_wins_is_a_contest_with_draws():
    source = (
        "def play(rng):\n    n = rng.randrange(3)\n    return {'win_1': n == 0, 'win_2': n == 1}"
    )
    assert near(tuner.fairness(own(source)).data["points"][0]["metrics"]["draw"], 1 / 3)


def test_a_default_for_players_is_honoured():
    source = NIM.replace("self, sticks", "self, players=3, sticks").replace(
        "1 - self.seat]", "0, 0]"
    )
    assert "win_3" in tuner.run(own(source, skill="random"), games=1).table


@pytest.mark.parametrize(
    ("bars", "left"),
    [(["many 3"], {"one 1", "many 2"}), (["* 1", "M* 2"], {"many 3"}), (["man"], None)],
)
def test_a_bar_may_be_a_whole_move_or_a_pattern(bars, left):
    scenario = own(NIM, skill="random", players=[{"barred": bars}, {}])
    moves = tuner.load(scenario).base.match.start(1, 1).legal_moves()
    assert set(moves) == (left or {"one 1", "many 2", "many 3"})
    assert bool(tuner.check(scenario)) == (not left)


RACE = """
TRACK = [0, 0]
class Race:
    lanes = [0, 0]
    def __init__(self):
        self.seat, self.pos, TRACK[:], self.lanes[:] = 0, [0, 0], [0, 0], [0, 0]
        self.actions = {"walk": lambda: self.step(1), "run": lambda: self.step(2)}
    def step(self, n): PLACES[self.seat] += n; self.seat = 1 - self.seat
    def whose_turn(self): return None if max(PLACES) >= 20 else self.seat
    def legal_moves(self): return list(self.actions)
    def play(self, move): MOVE
    def scores(self): return list(PLACES)
"""


@pytest.mark.parametrize(
    ("places", "move", "words"),
    [
        ("self.pos", "self.actions[move]()", "`self.pos`, since the functions in `actions`"),
        ("TRACK", "self.step(len(move))", "changes `TRACK`"),
        ("self.lanes", "self.step(len(move))", "changes `Race.lanes`"),
    ],
)
def test_state_that_a_copy_shares_is_named_before_any_study(places, move, words):
    source = RACE.replace("PLACES", places).replace("MOVE", move)
    with pytest.raises(tuner.InputError, match=words):
        tuner.load(own(source))
    assert words in tuner.run(own(source, skill="random", games=5)).data["warnings"][0]


def test_our_quick_copy_keeps_what_is_shared_within_a_game_and_shares_nothing_with_it():
    class Piece:
        def __eq__(self, other):
            return vars(self).keys() == vars(other).keys()

    piece, pile = Piece(), [1, (2, [3])]
    piece.pile, piece.me, piece.set = pile, piece, {4}
    game = {"pieces": [piece, piece], "pile": pile, (1, 2): None}
    twin = copied(game, {})
    assert twin == copy.deepcopy(game)
    one, other = twin["pieces"]
    assert one is other is one.me is not piece
    assert one.pile is twin["pile"] is not pile
    assert (one.pile[1][1] is pile[1][1], one.set is piece.set) == (False, False)


def test_what_a_metric_is_holds_for_every_game_played():
    source = "def play(rng): return {'crit': rng.random() < 0.002 and 100, 'hit': rng.random() < 1}"
    scenario = own(source, metrics={"again": "crit"})
    result = tuner.run(scenario)
    assert [m["unit"] for m in result.data["glossary"]] == ["number", "rate", "number"]
    assert "“crit” averages 0." in result.findings[0]
    assert tuner.check(scenario) == []


def test_a_rare_shared_victory_gives_no_impossible_figure():
    source = "def play(rng):\n n = rng.randrange(500)\n return {'win_1': n < 251, 'win_2': n > 249}"
    data = tuner.run(own(source)).data
    assert (data["outcomes"], data["points"][0]["metrics"]["draw"]["mean"]) == ([], 0)
    assert "several winners" in data["warnings"][0]
    with pytest.raises(tuner.RunFailed, match="several winners"):
        tuner.fairness(own(source))


def test_rare_global_randomness_is_named_unless_the_game_seeds_it():
    source = "import random\ndef play(rng):\n SEED\n"
    source += " return {'x': rng.random() < .002 and random.random()}"
    with pytest.raises(tuner.RunFailed, match="global randomness"):
        tuner.run(own(source.replace("SEED", "pass")), jobs=1)
    assert tuner.run(own(source.replace("SEED", "random.seed(rng.random())")), jobs=1).ok


def test_moves_may_be_an_array_and_a_game_may_count_its_own_turns():
    source = NIM.replace(
        '[("one", 1), ("many", 2), ("many", 3)]', "__import__('numpy').arange(1, 4)"
    )
    source = source.replace("move[1]", "move") + "    def metrics(self): return {'turns': 2.5}"
    assert list(tuner.run(own(source, bot="search", games=5)).table.turns) == [2.5]


THROW = """
class Throw:
    # Paper beats rock, and so on. A seat's score is its throws won.
    def __init__(self, throws=1): self.left, self.won = throws, [0, 0]
    def whose_turn(self): return [0, 1] if self.left else None
    def legal_moves(self, seat): return ["rock", "paper", "scissors"]
    def scores(self): return self.won
    def bot_stubborn(self, seat): return self.legal_moves(seat)[seat]
    def play(self, moves):
        gap = (self.legal_moves(0).index(moves[0]) - self.legal_moves(1).index(moves[1])) % 3
        self.left -= 1
        if gap: self.won[gap - 1] += 1
"""


@pytest.mark.slow
def test_seats_that_move_at_once_share_a_turn_and_never_see_each_others_choice():
    table = tuner.run(own(THROW, bot="stubborn", rules={"throws": 3}, games=2)).table
    assert (table.turns[0], table.score_2[0]) == (3, 3)
    for seats in ([{"skill": "random"}, {}], [{}, {"skill": "random"}], 2):
        metrics = tuner.run(own(THROW, bot="search", players=seats)).data["points"][0]["metrics"]
        assert near(metrics["win_2"], 1 / 3)


@pytest.mark.parametrize("players", [2, [{"bot": "stubborn"}, {}]])
def test_a_game_of_simultaneous_moves_conforms(players):
    scenario = own(THROW, bot="search", skill="novice", rules={"throws": 4}, players=players)
    match = tuner.load(scenario).base.match
    assert conformance.faults(match, games=8) + conformance.stepping_faults(match, 2) == []


def test_check_plays_a_slow_game_only_a_few_times(monkeypatch):
    """By the clock that `check` reads, each game takes 40 ms."""
    write("played", "")
    scenario = tuner.load(own("def play(rng): return {'x': open('played', 'a').write('.')}"))
    played = Path("played").stat
    monkeypatch.setattr(
        authoring, "time", SimpleNamespace(perf_counter=lambda: played().st_size / 25)
    )
    before = played().st_size
    assert tuner.check(scenario) == []
    assert 10 < played().st_size - before < 60
