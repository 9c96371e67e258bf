"""Whatever stops a run, the same command goes on from its stored work to the same numbers."""

import json
import os
import resource
import signal
import sqlite3
import subprocess
import sys
import time
from pathlib import Path

import pytest
from own_games import LOTTERY
from positions import write

import tuner
from tuner.engine.match import CompiledMatch
from tuner.results import journal

# Every game is noted in a file, and the one that `STOP_AT` names says so and waits to be stopped.
COUNTED = (
    LOTTERY
    + """
    def metrics(self):
        import os, time
        with open("played", "ab") as played:
            played.write(b".")
            if played.tell() == int(os.environ.get("STOP_AT", 0)):
                open("waiting", "w").close()
                time.sleep(9)
        return {"seat": self.winner}
"""
)
SCENARIO = """
game: ./game.py
games: 1500
skill: random
sweep: {rules.first: [1, 2]}
fairness: {level: 0..1}
season: {games: 10, repeats: 100, ladder: {level: 0..2}}
tune: {vary: {rules.first: 0.5..2.0}, maximize: win_1, budget: 4000}
"""
EAGER = "import tuner.cli, tuner.results.journal as j; j.WRITE_SECONDS = 0; tuner.cli.main()"


def start(command, env=None, before=lambda: None):
    def prepare():
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        before()

    words = [sys.executable, "-c", EAGER, command, "a.yaml", "--out", "run", "--jobs", "1"]
    env = {**os.environ, **(env or {})}
    return subprocess.Popen(
        [*words, "--no-report"], env=env, stdout=-1, stderr=-1, text=True, preexec_fn=prepare
    )


def wait_for(process, path):
    while not Path(path).exists():
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.02)


def games_played():
    count = Path("played").stat().st_size
    Path("played").unlink()
    return count


@pytest.fixture
def finish(cli):
    write("game.py", COUNTED)
    write("a.yaml", SCENARIO)

    def finished(command, folder):
        done = cli(command, "a.yaml", "--out", folder, "--jobs", 1, "--no-report", "--json")
        assert done.exit_code == 0, done.stderr
        return {**json.loads(done.stdout), "folder": None}, games_played(), done.stderr

    return finished


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "how"),
    [
        *((command, signal.SIGKILL) for command in ("sweep", "tune", "fairness", "season")),
        ("sweep", signal.SIGINT),
    ],
)
def test_a_stopped_run_resumes_to_the_same_numbers(finish, cli, command, how):
    unbroken, whole, _ = finish(command, "unbroken")
    with start(command, {"STOP_AT": str(whole * 3 // 4)}) as process:
        wait_for(process, "waiting")
        busy = cli(command, "a.yaml", "--out", "run")
        assert (busy.exit_code, "another tuner command is writing" in busy.stderr) == (2, True)
        process.send_signal(how)
        process.communicate()
    assert process.returncode == (130 if how == signal.SIGINT else -how)
    other = cli(command, "a.yaml", "--out", "run", "--seed", 2)
    assert (other.exit_code, "a different, unfinished run" in other.stderr) == (2, True)
    games_played()
    write("run/.tuner-draft-0123abcd-results.json", "{")
    resumed, played, said = finish(command, "run")
    assert resumed == unbroken
    assert "Resuming" in said
    assert played < 0.75 * whole
    assert sorted(os.listdir("run")) == sorted(os.listdir("unbroken"))  # noqa: PTH208


@pytest.mark.slow
def test_a_full_disk_loses_nothing(finish):
    write(
        "game.py", LOTTERY + "    def metrics(self): return {'seat': open('played', 'a').close()}"
    )
    unbroken, _, _ = finish("tune", "unbroken")
    with start(
        "tune", before=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (40_000,) * 2)
    ) as run:
        said = run.stderr.read()
    assert (run.returncode, "Make room" in said, "Traceback" in said) == (3, True, False)
    resumed, _, said = finish("tune", "run")
    assert (resumed, "Resuming" in said) == (unbroken, True)


@pytest.mark.slow
def test_a_compiled_run_resumes_with_other_threads_and_with_its_counts(monkeypatch):
    options = {"vary": {"rules.robot.hp": "8, 12"}, "precision": 0.01}
    unbroken, play, calls = (
        tuner.sweep("stomper", **options).data,
        CompiledMatch.play,
        iter(range(9)),
    )

    def failing(*arguments):
        if next(calls, None) is None:
            raise KeyboardInterrupt
        return play(*arguments)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(CompiledMatch, "play", failing)
        tuner.sweep("stomper", out="run", jobs=1, **options)
    assert Path("run", journal.FILE).exists()
    assert tuner.sweep("stomper", out="run", jobs=2, **options).data == {
        **unbroken,
        "folder": "run",
    }


def test_another_releases_work_is_dropped_and_a_damaged_file_is_named(cli):
    with pytest.raises(KeyboardInterrupt), journal.claim(Path("run"), "id", {}) as held:
        held.put("1", {"x": [1]})
        raise KeyboardInterrupt
    base = sqlite3.connect(Path("run", journal.FILE), isolation_level=None)
    base.execute("update owner set release = 'older'")
    base.close()
    with journal.claim(Path("run"), "id", {}) as held:
        assert (held.resumed, held.get("1")) == (False, None)
    write(f"run/{journal.FILE}", "not a database at all, but long enough to be looked at")
    assert "damaged. Delete it" in cli("run", "stomper", "--out", "run").stderr


def test_a_users_edited_game_is_never_overwritten(cli):
    write("game.py", LOTTERY)
    write("kept/game.py", "# mine")
    done = cli("run", "game.py", "--out", "kept")
    assert (done.exit_code, Path("kept/game.py").read_text()) == (2, "# mine")
    assert os.listdir("kept") == ["game.py"]  # noqa: PTH208
