import contextlib
import json
import os
import pty
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import pandas as pd
import pytest
from positions import write

import tuner

QUICK = ("--games", 200, "--no-report")
TUNER = [sys.executable, "-m", "tuner"]
ROOT = Path(__file__).parents[1]


@pytest.mark.slow
def test_a_sweep_writes_its_folder_and_prints_its_json(cli):
    done = cli("sweep", "stomper", "--vary", "rules.robot.hp=6..8", "--games", 200, "--json")
    data = json.loads(done.stdout)
    assert (done.exit_code, done.stderr) == (0, "")
    assert list(data.items())[:5] == [
        *(
            ("format", 1),
            ("command", "sweep"),
            ("game", "us-vs-it"),
            ("game_version", 3),
            ("seed", 1),
        )
    ]
    assert [point["params"] for point in data["points"]] == [
        {"rules.robot.hp": n} for n in (6, 7, 8)
    ]
    assert list(data["points"][0]["metrics"]["last_row"]) == ["mean", "low", "high", "n"]
    folder = Path(data["folder"])
    assert folder.match("reports/stomper-sweep-????????")
    names = {"report.html", "results.json", "results.csv", "figures", "scenario.yaml"}
    assert {path.name for path in folder.iterdir()} == names
    assert json.loads((folder / "results.json").read_text()) == data
    pd.testing.assert_frame_equal(pd.read_csv(folder / "results.csv"), tuner.report(folder).table)


@pytest.mark.slow
@pytest.mark.parametrize(
    "words",
    [
        "sweep sapper --set rules.tanks.hit=1 --seed 5",
        "run dragon --precision 0.1",
        "compare stomper one-or-two dragon",
        "replay stomper --where escaped",
    ],
)
def test_the_stored_scenario_and_command_reproduce_the_run(cli, monkeypatch, words):
    first = json.loads(cli(*words.split(), *QUICK, "--json").stdout)
    monkeypatch.chdir(first["folder"])
    files = sorted(
        Path().glob("scenario*.yaml"), key=lambda path: len(path.name) * 1000 + ord(path.stem[-1])
    )
    again = json.loads(
        cli(first["command"], *files, *first["options"], "--no-report", "--json").stdout
    )
    assert {**again, "warnings": []} == {**first, "warnings": []}


@pytest.mark.slow
def test_the_folder_changes_with_the_numbers_and_not_with_the_threads(cli):
    def folder(*flags):
        return json.loads(cli("run", "stomper", *QUICK, "--json", *flags).stdout)["folder"]

    assert folder() == folder("--jobs", 1)
    assert len({folder(), folder("--seed", 2), folder("--set", "skill=0.5")}) == 3


def test_out_never_replaces_another_run_or_a_users_file(cli):
    assert cli("run", "stomper", *QUICK, "--out", "out").exit_code == 0
    before = Path("out/results.json").read_text()
    assert cli("run", "stomper", *QUICK, "--out", "out").exit_code == 0
    assert "a different run" in cli("run", "dragon", *QUICK, "--out", "out").stderr
    assert Path("out/results.json").read_text() == before
    write("mine/scenario.yaml", "precious")
    assert cli("run", "dragon", *QUICK, "--out", "mine").exit_code == 2
    assert cli("run", "dragon", *QUICK, "--out", "mine/scenario.yaml").exit_code == 2
    assert Path("mine/scenario.yaml").read_text() == "precious"


@pytest.mark.parametrize(
    ("expect", "code", "said"), [("escaped < 0.9", 0, "is met"), ("escaped > 0.9", 1, "is not met")]
)
def test_expect_sets_the_exit_code(cli, expect, code, said):
    done = cli("run", write("a.yaml", f"extends: stomper\nexpect:\n  - {expect}"), *QUICK)
    assert done.exit_code == code
    assert f"`{expect}` {said}: escaped is " in done.stdout
    assert "too close" not in done.stdout


def test_an_expectation_within_the_noise_is_called_too_close():
    rate = tuner.run("stomper", games=200).table.escaped[0]
    result = tuner.run("stomper", games=200, set={"expect": [f"escaped >= {rate}"]})
    assert result.ok
    assert "too close to call" in result.findings[-1]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "params"),
    [
        (
            ["--set", "skill=novice", "--set", "rules.robot.hp=3"],
            [{"rules.robot.hp": 3, "skill": "novice"}],
        ),
        (
            ["--vary", "rules.robot.laser=[1,2],[3]"],
            [{"rules.robot.laser": v} for v in ([1, 2], [3])],
        ),
        (["--vary", "skill=[0, 1]"], [{"skill": 0}, {"skill": 1}]),
        (
            ["--vary", "rules.tanks.hit=min(1, 2),d2"],
            [{"rules.tanks.hit": v} for v in ("min(1, 2)", "d2")],
        ),
        (
            ["--set", "skill=novice"],
            [{"rules.robot.hp": hp, "skill": "novice"} for hp in range(6, 21, 2)],
        ),
    ],
)
def test_what_a_sweep_varies(cli, flags, params):
    data = json.loads(cli("sweep", "stomper", *flags, *QUICK, "--json").stdout)
    assert [point["params"] for point in data["points"]] == params


def test_replay_draws_the_board_and_finds_a_game(cli):
    done = cli("replay", "stomper", "--where", "brink and turns > 3", "--no-report")
    assert all(
        text in done.stdout
        for text in (" Rv", "Goal line", "does not fire", "dies on the last row")
    )
    number = tuner.replay("stomper", where="brink").data["game_number"]
    brinks = [
        tuner.replay("stomper", game=n).data["metrics"]["brink"] for n in range(1, number + 1)
    ]
    assert brinks == [0] * (number - 1) + [1]
    missing = cli("replay", "stomper", "--where", "turns > 99", *QUICK)
    assert (missing.exit_code, "None of the first 200" in missing.stderr) == (1, True)


@pytest.mark.slow
def test_new_check_list_and_schema(cli):
    assert cli("new", "us-vs-it", "mine.yaml").exit_code == 0
    assert "mine.yaml: ok" in cli("check", "mine.yaml").stdout
    write("mine.yaml", "my work")
    assert cli("new", "us-vs-it", "mine.yaml").exit_code == 2
    assert Path("mine.yaml").read_text() == "my work"
    checked = cli("check", "mine.yaml", "stomper")
    assert (checked.exit_code, "stomper: ok" in checked.stdout) == (2, True)
    assert all(name in cli("list").stdout for name in ("us-vs-it", "tin-can", "Too weak"))
    assert json.loads(cli("schema").stdout) == tuner.schema()


def test_a_newer_or_damaged_run_gets_a_clear_message(cli):
    write("run/results.json", '{"format": 99}')
    assert "Update tuner" in cli("report", "run").stderr
    write("run/results.json", '{"format": 1, "command": "run"}')
    assert "damaged" in cli("report", "run").stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "spared"),
    [
        ("--help", "numba pandas matplotlib numpy"),
        ("check stomper", "numba pandas matplotlib"),
        ("run stomper --games 1000 --no-report", "numba pandas matplotlib scipy bs4"),
    ],
)
def test_a_command_imports_only_what_it_needs(words, spared):
    tuner.run("stomper", games=1)  # which compiles
    command = [sys.executable, "-X", "importtime", "-m", "tuner", *words.split()]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.split("|")[-1].strip() for line in log.splitlines()}
    assert "click" in imported
    assert imported.isdisjoint(spared.split())


@pytest.mark.slow
def test_a_terminal_gets_a_bar_and_ctrl_c_stops_it():
    ours, theirs = pty.openpty()
    command = [*TUNER, "run", "stomper", "--games", "1e9"]
    env = {**os.environ, "TERM": "xterm", "COLUMNS": "120"}
    default_handler = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen(command, stderr=theirs, env=env, **default_handler) as process:
        os.close(theirs)
        seen = b""
        while b" left" not in seen:
            seen += os.read(ours, 4096)
        process.send_signal(signal.SIGINT)
        with contextlib.suppress(OSError):
            while more := os.read(ours, 4096):
                seen += more
    assert process.returncode == 130
    assert b"of 1,000,000,000 games" in seen
    assert b"Traceback" not in seen


@pytest.mark.slow
def test_a_wheel_holds_the_scenarios_and_templates(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall("site")
    code = "import tuner; tuner.load('stomper'); tuner.new('us-vs-it'); print(tuner.__file__)"
    said = subprocess.check_output([sys.executable, "-c", code], cwd="site", text=True)
    assert Path(said.strip()) == tmp_path / "site/tuner/__init__.py"
    assert Path("site/tuner/reporting/templates/report.html").exists()
