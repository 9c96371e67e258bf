"""A game's files, its sheet of cards, its mappings, and a game given as an object."""

import contextlib
import importlib
import json
import os
import pickle
import py_compile
import shutil
import sqlite3
import subprocess
import sys
import zipfile
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner
from positions import write

import tuner
from tuner.adapters.python.set_order import may_use_sets
from tuner.cli import main
from tuner.core import game_files, trust
from tuner.runner import workers


def figure(result, name="x"):
    return result.data["points"][0]["metrics"][name]["mean"]


FOLDER = {
    "game.py": "import rules\nfrom parts.dice import sides\n"
    "def play(rng):\n    return {'x': rules.bonus() + sides + int(open('base.txt').read())}",
    "rules.py": "from pathlib import Path\nDATA = Path(__file__).parent / 'data'\n"
    "def bonus(): return sum(int((DATA / f'{n}.dat').read_text()) for n in 'ab')",
    "parts/dice.py": "sides = 1000",
    "base.txt": "100",
    "data/a.dat": "10",
    "data/b.dat": "1",
}


@pytest.mark.slow
def test_the_files_that_it_reads_are_hashed_copied_and_sent_and_an_edit_to_any_is_seen(monkeypatch):
    for name, text in (FOLDER | {"diary.txt": "private", "other.py": ""}).items():
        write(f"mine/{name}", text)
    results = [tuner.run("mine/game.py", games=3)]
    for name, old, new in [
        ("parts/dice.py", "1000", "2000"),
        ("base.txt", "100", "200"),
        ("data/a.dat", "10", "20"),
        ("rules.py", "'ab'", "'abb'"),
    ]:
        write(f"mine/{name}", FOLDER[name].replace(old, new))
        results.append(tuner.run("mine/game.py", games=3))
    assert list(map(figure, results)) == [1111, 2111, 2211, 2221, 2222]
    assert len({result.data["run_id"] for result in results}) == 5
    assert results[0].data["files"].keys() == FOLDER.keys()

    loaded, folder = tuner.load("mine/game.py"), results[0].save(report=False)
    shutil.rmtree("mine")
    monkeypatch.setattr(workers, "PROCESSES_AFTER", 0)
    assert figure(tuner.run(loaded, games=400, jobs=2)) == 2222
    again = tuner.run(folder)
    assert (figure(again), again.data["run_id"]) == (1111, results[0].data["run_id"])


def test_two_games_keep_their_own_modules_and_a_fault_names_the_real_file():
    for name, value in (("a", "1"), ("b", "2"), ("c", "1 / 0")):
        write(f"{name}/game.py", "def play(rng):\n    import helper\n    return {'x': helper.x()}")
        write(f"{name}/helper.py", f"def x(): return {value}")
    loaded = [tuner.load(f"{name}/game.py") for name in "ab"]
    assert [figure(tuner.run(each, games=2)) for each in loaded * 2] == [1, 2, 1, 2]
    with pytest.raises(tuner.InputError, match=r'File "c/helper.py", line 1'):
        tuner.check("c/game.py")


def test_bytecode_that_python_keeps_elsewhere_is_no_part_of_it(monkeypatch, tmp_path):
    write("mine/game.py", "import rules\ndef play(rng): return {'x': rules.x}")
    write("mine/rules.py", "x = 1")
    monkeypatch.setattr(sys, "pycache_prefix", str(tmp_path / "bytecode"))
    before = tuner.run("mine/game.py", games=2).data["run_id"]
    py_compile.compile(str(Path("mine/rules.py").resolve()))
    assert tuner.run("mine/game.py", games=2).data["run_id"] == before


def test_a_file_that_the_game_writes_is_no_part_of_it():
    write("game.py", "def play(rng):\n    open('log.txt', 'a').write('.')\n    return {'x': 1}")
    assert len({tuner.run("game.py", games=2).data["run_id"] for _ in range(2)}) == 1


def everything_in(folder):
    return b"".join(file.read_bytes() for file in folder.rglob("*") if file.is_file())


@pytest.mark.parametrize("opened", ["deck", "f'{deck[:4]}.json'", "''.join(reversed('nosj.kced'))"])
def test_only_what_the_game_read_is_stored_and_no_report_shows_it(opened):
    write("mine/deck.json", "[7, 424242]")
    write("mine/contract.json", "nobody else may read this")
    code = "import json\ndef play(rng, deck: str = 'deck.json'):\n"
    write("mine/game.py", f"{code} return {{'x': json.load(open({opened}))[0]}}")
    folder = (result := tuner.run("mine/game.py", games=2)).save()
    assert (figure(result), result.data["files"].keys()) == (7, {"game.py", "deck.json"})
    assert b"nobody else" not in everything_in(folder)
    assert "424242" not in (folder / "report.html").read_text(encoding="utf-8")


def test_a_file_elsewhere_makes_a_new_run_and_a_new_learner_but_is_not_copied(one_training):
    odds = Path(write("elsewhere/prizes.txt", "")).resolve()
    game = f"""
class Doors:
    players, training_games = 1, 240
    def __init__(self): self.door = None
    def whose_turn(self): return 0 if self.door is None else None
    def legal_moves(self): return [0, 1]
    def play(self, move): self.door = move
    def scores(self): return [int(open({str(odds)!r}).read().split()[self.door])]
"""
    scenario = {"game": write("mine/game.py", game), "bot": "learner", "skill": "expert"}
    results = []
    for prizes in ("1 0 secret", "0 1 secret"):
        odds.write_text(prizes)
        results.append(tuner.run(scenario, games=40, jobs=1))
    assert min(figure(result, "score_1") for result in results) > 0.9
    assert results[0].data["run_id"] != results[1].data["run_id"]
    assert results[0].data["files_not_stored"] == ["prizes.txt"]
    assert b"secret" not in everything_in(results[0].save(report=False))


def store_number(number):
    with contextlib.closing(sqlite3.connect("mine/n.db")) as base, base:
        base.execute("create table if not exists t (n)")
        base.execute("insert into t values (?)", (number,))


WAYS_TO_READ = {
    "a database": (
        "sqlite3.connect('file:n.db?mode=ro', uri=True).execute('select max(n) from t')"
        ".fetchone()[0]",
        store_number,
    ),
    "a listing": ("len(os.listdir('cards'))", lambda n: write(f"mine/cards/{n}.png", "")),
    "in a thread": (
        "int(ThreadPoolExecutor().submit(Path('n.txt').read_text).result())",
        lambda n: write("mine/n.txt", str(n)),
    ),
}


@pytest.mark.parametrize(("read", "store"), WAYS_TO_READ.values(), ids=WAYS_TO_READ)
def test_an_edit_makes_a_new_run_however_the_game_reads(read, store):
    code = "import os, sqlite3\nfrom concurrent.futures import ThreadPoolExecutor\n"
    write("mine/game.py", f"{code}from pathlib import Path\ndef play(rng): return {{'x': {read}}}")
    results = [(store(n), tuner.run("mine/game.py", games=2))[1] for n in (1, 2)]
    assert list(map(figure, results)) == [1, 2]
    assert results[0].data["run_id"] != results[1].data["run_id"]


def test_a_helper_that_a_notebook_has_imported_is_read_afresh(monkeypatch):
    helper = Path(write("library/house_rules.py", "BONUS = 1"))
    monkeypatch.syspath_prepend(helper.parent.resolve())
    monkeypatch.setitem(sys.modules, "house_rules", importlib.import_module("house_rules"))
    write("mine/game.py", "import house_rules\ndef play(rng): return {'x': house_rules.BONUS}")
    before = tuner.load("mine/game.py")
    helper.write_text("BONUS = 2")
    after = tuner.load("mine/game.py")
    assert after.base.match.play(1, range(1, 2)).columns["x"] == [2]
    assert before.game.files.digest != after.game.files.digest


def test_a_game_with_a_dataclass_loads_twice():
    code = "from __future__ import annotations\nimport dataclasses\n@dataclasses.dataclass\n"
    write(
        "game.py", f"{code}class Card:\n cost: int = 2\ndef play(rng): return {{'x': Card().cost}}"
    )
    assert [figure(tuner.run("game.py", games=2)) for _ in range(2)] == [2, 2]


def test_a_set_of_objects_is_refused_since_no_seed_fixes_its_order():
    code = "class Card: pass\nDECK = {Card(), Card()}\ndef play(rng): return {'x': 1}"
    with pytest.raises(tuner.InputError, match="`DECK` is a set of objects"):
        tuner.load(write("game.py", code))


RARE = """
import glob
def play(rng):
    rare = rng.random() < 0.01
    return {"x": int(open(rng.choice(sorted(glob.glob("rare/*")))).read()) if rare else 0}
"""


@pytest.mark.slow
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_file_that_only_a_rare_game_reads_is_part_of_the_run(cli, jobs, monkeypatch):
    monkeypatch.setattr(workers, "PROCESSES_AFTER", 0)
    write("game.py", RARE)
    write("rare/a.txt", "100")
    runs = []
    for value in ("100", "300", "300"):
        write("rare/b.txt", value)
        done = cli("run", "game.py", "--games", 2000, "--jobs", jobs, "--no-report", "--json")
        runs.append(json.loads(done.stdout))
    assert runs[0]["files"].keys() == {"game.py", "rare/a.txt", "rare/b.txt"}
    assert runs[0]["run_id"] != runs[1]["run_id"] == runs[2]["run_id"]
    assert {str(each) for each in Path("reports").iterdir()} == {run["folder"] for run in runs}
    before, after = (run["points"][0]["metrics"]["x"]["mean"] for run in runs[:2])
    assert after > 1.3 * before


def test_a_worker_without_the_folder_asks_for_the_files_that_it_lacks():
    write("mine/game.py", RARE.replace("0.01", "0.9").replace("rng.choice(", "rng.choice(9 * "))
    for number in range(60):
        write(f"mine/rare/{number}.txt", str(number))
    scenario = tuner.load("mine/game.py")
    sent = pickle.dumps(scenario.base.match)
    Path("mine").rename("moved")
    with game_files.fixed(), pytest.raises(game_files.NewFiles) as raised:
        pickle.loads(sent).play(1, range(1, 200))
    assert not scenario.game.files.read.keys() & raised.value.names


def test_a_file_that_is_edited_in_mid_run_stops_it():
    write("n.txt", "1")
    match = tuner.load(write("game.py", "def play(rng): return {'x': int(open('n.txt').read())}"))
    write("n.txt", "22")
    with pytest.raises(tuner.RunFailed, match=r"n\.txt was changed"):
        match.base.match.play(1, range(1, 3))


@pytest.mark.slow
@pytest.mark.parametrize("command", ["run", "replay", "check", "print"])
def test_code_in_somebody_elses_run_is_not_run_unasked(command, monkeypatch, tmp_path):
    mark = tmp_path / "it-ran"
    write("game.py", f"open({str(mark)!r}, 'w')\ndef play(rng): return {{'x': 1}}")
    folder = tuner.run("game.py", games=2).save(report=False)

    def tried(answer):
        mark.unlink(missing_ok=True)
        done = CliRunner().invoke(main, [command, str(folder)], input=answer)
        return mark.exists(), "Run it?" in done.stderr

    assert tried("") == (True, False)
    monkeypatch.setattr(trust, "_mark", lambda code: tmp_path / f"trusted-{hash(code)}")
    assert [tried(""), tried("n\n")] == [(False, True)] * 2
    with pytest.raises(tuner.InputError, match="has not been run here before"):
        tuner.load(folder / "scenario.yaml")
    assert tuner.report(folder).findings and not mark.exists()
    assert [tried("y\n"), tried("")] == [(True, True), (True, False)]
    write(f"{folder}/slipped_in.py", "# anything")
    assert tried("") == (False, True)
    (folder / "results.json").unlink()
    assert tried("") == (False, True)


@pytest.mark.parametrize(
    "code", ["{'imp'}", "set(hand)", "{c for c in hand}", "hand.keys() - out", "import rules"]
)
def test_any_way_to_make_a_set_is_noticed(code):
    assert may_use_sets(code)
    assert not may_use_sets("import json; hand = {'imp': 1}; left = len(hand.keys()) - 1")


@pytest.mark.slow
def test_a_run_repeats_whatever_the_order_of_a_set():
    made = "{'imp', 'ogre', 'elf'}"
    code = "def play(rng):\n power = {'imp': 1, 'ogre': 5, 'elf': 3}\n"
    write("game.py", f"{code} return {{'x': power[next(iter({made}))]}}")
    run = "import tuner; print(tuner.replay('game.py').data, tuner.run('game.py').findings)"
    # Left to themselves, these two seeds start the set with different cards.
    seeds = ({**os.environ, "PYTHONHASHSEED": seed} for seed in "12")
    assert (
        len({subprocess.check_output([sys.executable, "-c", run], env=env) for env in seeds}) == 1
    )


CARDS = "Name,Copies,Hit Points,Flies,Text\nImp,3,1,yes,+1 card\nCave Troll,1,5.5,,\n"
DECK = """
import tuner
def play(rng, cards=tuner.table("cards.csv")):
    cards["imp"]["Copies"] += 0
    return {"x": sum(card["copies"] * card["hit_points"] for card in cards.values())}
"""
READ = {
    "Imp": {"Copies": 3, "Hit Points": 1, "Flies": True, "Text": "+1 card"},
    "Cave Troll": {"Copies": 1, "Hit Points": 5.5, "Flies": False, "Text": ""},
}


@pytest.mark.parametrize(
    "text",
    [
        CARDS,
        "\ufeff" + CARDS.replace("\n", "\r\n"),
        CARDS.replace(",", ";").replace(".", ","),
        CARDS.replace(",", "\t"),
        f"My cards, second draft\n\n{CARDS}\nAsk Sam about trolls\n",
        "".join(f",{line},\n" for line in CARDS.splitlines()),
    ],
)
def test_a_sheet_is_read_however_it_was_saved(text):
    Path("cards.csv").write_text(text, encoding="utf-8", newline="")
    assert tuner.table(Path("cards.csv").resolve()) == READ


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (CARDS + "imp,1,1,,\n", "row 4, column A (Name): another card is called `imp`"),
        (CARDS.replace("5.5", "5.500"), "row 3, column C (Hit Points): `5.500` could mean two"),
        (CARDS.replace("5.5", "$5"), "expected a plain number, got `$5`"),
        (CARDS + "Total,4,6.5,,\n", "looks like a row of sums"),
        (CARDS.replace("+1 card", "draw, then discard"), "`then discard` has no heading"),
        ("Name\nImp\n", "expected a row of two or more headings"),
    ],
)
def test_a_doubtful_sheet_is_refused_at_its_cell(text, words):
    write("mine/cards.csv", text)
    with pytest.raises(tuner.InputError) as raised:
        tuner.load(write("mine/game.py", DECK))
    assert str(raised.value).startswith("mine/cards.csv: ")
    assert words in str(raised.value)


def test_cells_are_settings_and_tune_writes_the_changed_sheet():
    write("cards.csv", CARDS)
    write("game.py", DECK)
    swept = tuner.sweep("game.py", vary={"rules.cards.cave_troll.hit_points": "1..3"}, games=2)
    assert list(swept.table.x) == [4, 5, 6]
    for path, words in (("imp.copys", "`copies`"), ("impp.copies", "`imp`")):
        with pytest.raises(tuner.InputError, match=f"Did you mean {words}"):
            tuner.load("game.py", set={f"rules.cards.{path}": 1})
    tune = {"vary": {"rules.cards.imp.copies": "1..9"}, "target": {"x": 12.5}, "budget": 1000}
    folder = tuner.tune({"game": "game.py", "tune": tune, "games": 5}).save(report=False)
    changed = (folder / "tuned-cards.csv").resolve()
    assert tuner.table(changed) == READ | {"Imp": READ["Imp"] | {"Copies": 7}}
    assert "'+1 card" in changed.read_text()
    assert figure(tuner.run(folder / "tuned.yaml")) == 12.5


def test_a_scenario_may_name_another_sheet_and_a_workbook_survives_the_run_folder():
    book = openpyxl.Workbook()
    for row in CARDS.splitlines():
        book.active.append(row.split(","))
    book.save("cards.xlsx")
    write("game.py", DECK.replace(".csv", ".xlsx"))
    write("other.csv", "name,copies,hit points,flies,text\nimp,2,1,no,\nbat,1,20,yes,\n")
    write("base.yaml", "game: ./game.py\ngames: 2\nrules:\n  cards: ./other.csv")
    write("more.yaml", "extends: base.yaml\nrules:\n  cards: {bat: {copies: 2}}")
    results = [tuner.run(name, games=2) for name in ("game.py", "base.yaml", "more.yaml")]
    assert list(map(figure, results)) == [8.5, 22, 42]
    folders = [result.save(report=False) for result in results]
    for name in ("cards.xlsx", "other.csv"):
        Path(name).unlink()
    assert [figure(tuner.run(folder)) for folder in folders] == [8.5, 22, 42]


def test_a_workbooks_other_sheets_stay_at_home():
    book = openpyxl.Workbook()
    for row in CARDS.splitlines():
        book.active.append(row.split(","))
    for title, state in (("Royalties", "hidden"), ("Notes", "visible")):
        book.create_sheet(title).sheet_state = state
        book[title].append(["nobody else may read this"])
    book.save("cards.xlsx")
    write("game.py", DECK.replace(".csv", ".xlsx"))
    first = tuner.run("game.py", games=2)
    folder = first.save()
    with zipfile.ZipFile(folder / "cards.xlsx") as copy:
        assert not any(b"nobody" in copy.read(name) for name in copy.namelist())
    assert "Cave Troll" not in (folder / "report.html").read_text(encoding="utf-8")
    again = tuner.run(folder)
    assert (figure(again), again.data["run_id"]) == (8.5, first.data["run_id"])
    write("game.py", "def play(rng): return {'x': len(open('cards.xlsx', 'rb').read())}")
    whole = tuner.run("game.py", games=2).data
    assert (list(whole["files"]), whole["files_not_stored"]) == (["game.py"], ["cards.xlsx"])


def seen(signature, **changes):
    write(
        "game.py",
        f"import json\ndef play(rng, {signature}):\n print(json.dumps(it))\n return {{'x': 1}}",
    )
    changes = {f"rules.it{path.replace('__', '.')}": v for path, v in changes.items()}
    return json.loads(tuner.replay("game.py", set=changes).data["frames"][0]["events"][0])


def test_mappings_merge_at_every_depth():
    counts = "it: dict[str, int] = {'Imp': 3, 'ogre': 1}"
    assert seen(counts, __imp=2) == {"Imp": 2, "ogre": 1}
    assert seen(counts, __ogre=None, __bat=4) == {"Imp": 3, "bat": 4}
    nested = "it={'imp': {'qty': 3, 'attack': 1}, 'ogre': {'qty': 1, 'attack': 5}}"
    assert seen(nested, __imp__qty=9) == {
        "imp": {"qty": 9, "attack": 1},
        "ogre": {"qty": 1, "attack": 5},
    }
    write("game.py", f"def play(rng, {counts}): return {{'x': 1}}")
    assert (
        "Did you mean `imp`?" in tuner.check({"game": "game.py", "rules": {"it": {"impp": 1}}})[0]
    )


@pytest.mark.parametrize("annotation", [": list[dict] ", ""])
def test_a_list_of_cards_is_a_setting(annotation):
    cards = (
        f"it{annotation}= [{{'name': 'Imp', 'qty': 3}}, {{'name': 'Ogre', 'qty': 1, 'big': True}}]"
    )
    assert seen(cards, __2__qty=4) == [
        {"name": "Imp", "qty": 3},
        {"name": "Ogre", "qty": 4, "big": True},
    ]


NOTEBOOK = """
BONUS = 1
def bonus(): return BONUS
def play(rng, base=10): return {"x": base + bonus()}
class Once:
    players = 1
    def __init__(self, base=20): self.base, self.over = base, False
    def whose_turn(self): return None if self.over else 0
    def legal_moves(self): return ["go"]
    def play(self, move): self.over = True
    def scores(self): return [0]
    def metrics(self): return {"x": self.base + bonus()}
"""


@pytest.mark.slow
@pytest.mark.parametrize(("name", "first"), [("play", 11), ("Once", 21)])
def test_load_takes_a_class_or_a_function_that_has_no_file(name, first, monkeypatch):
    cell = {"__name__": "__main__"}
    exec(NOTEBOOK, cell)
    before = tuner.run(tuner.load(cell[name]), games=2)
    cell["BONUS"] = 2
    monkeypatch.setattr(workers, "PROCESSES_AFTER", 0)
    after = tuner.run({"game": cell[name], "games": 400}, jobs=2)
    assert (figure(before), figure(after)) == (first, first + 1)
    assert figure(tuner.run(before.save(report=False))) == first
