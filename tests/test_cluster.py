"""A real Dask scheduler and two worker processes, all on 127.0.0.1."""

import json
import os
import re
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest
from own_games import LOTTERY, own

import tuner
from tuner.runner import cluster

distributed = pytest.importorskip("distributed")
pytestmark = pytest.mark.xdist_group("cluster")

MANUAL = (Path(__file__).parents[1] / "docs/reference/commands.md").read_text(encoding="utf-8")
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def as_documented(opening, **changes):
    """The manual's own command, on a free port."""
    (line,) = re.findall(rf"^{opening} .*", MANUAL, re.M)
    for old, new in changes.items():
        line = re.sub(old, new, line)
    return [sys.executable, "-m", *line.split()]


class Farm:
    def __init__(self, folder):
        self._folder, file = folder, folder / "scheduler.json"
        words = as_documented("dask scheduler", **{"8786": "0"})
        words += ["--dashboard-address", "127.0.0.1:0", "--scheduler-file", file]
        self.processes = [subprocess.Popen(words, cwd=folder, **QUIET)]
        while not file.exists() or not file.read_text().endswith("}"):
            assert self.processes[0].poll() is None
            time.sleep(0.05)
        self.address = json.loads(file.read_text())["address"]

    def staff(self, count):
        """The workers run in a folder of their own, which has no copy of any game."""
        changes = {r"tcp://\S+": self.address, "--nworkers 2": "--no-nanny"}
        words = [*as_documented("dask worker", **changes), "--dashboard-address", "127.0.0.1:0"]
        while sum(process.poll() is None for process in self.processes[1:]) < count:
            self.processes.append(subprocess.Popen(words, cwd=self._folder, **QUIET))
        with distributed.Client(self.address, set_as_default=False) as client:
            client.wait_for_workers(count, timeout=120)


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    farm = Farm(tmp_path_factory.mktemp("farm"))
    yield farm
    for process in farm.processes:
        process.kill()
        process.wait()


@pytest.fixture
def farm(running):
    running.staff(2)
    return running


@pytest.mark.slow
def test_every_study_gives_the_numbers_of_threads(farm):
    tune = {"vary": {"rules.first": "0.5..2.0"}, "maximize": "win_1", "budget": 1000}
    season = {"games": 5, "repeats": 20, "ladder": {"level": "0..2"}}
    lottery = own(LOTTERY, games=100, fairness={"level": "0..1"}, season=season, tune=tune)
    Path("log.csv").write_text("turns\n5\n6\n")
    Path("wins.csv").write_text("Winner,Last\nEldest,Parent\nParent,Youngest\n")
    tuner.run("stomper", games=1)
    for command, arguments, keys in (
        *((command, [lottery], {}) for command in (tuner.tune, tuner.fairness, tuner.season)),
        (tuner.explain, [lottery], {"budget": 3000}),
        (tuner.handicaps, [lottery], {"budget": 400, "games": 50}),
        (tuner.handicaps, ["family-night", "wins.csv"], {"ladder": 2, "budget": 4000, "games": 50}),
        (tuner.sweep, ["stomper"], {"games": 500}),
        (tuner.calibrate, ["stomper", "log.csv"], {"budget": 1000}),
        (tuner.replay, ["stomper"], {"where": "last_row"}),
    ):
        there = command(*arguments, scheduler=farm.address, **keys)
        assert there.data == command(*arguments, **keys).data


@pytest.mark.slow
def test_the_manuals_command(farm):
    words = as_documented("tuner sweep", **{r"tcp://\S+": farm.address, "1e7": "50 --no-report"})
    assert "50 games" in subprocess.check_output(words, text=True)


FATAL = """
import os

def play(rng, home: int = 0, note: str = "", always: bool = False):
    luck = rng.random()
    if os.getpid() != home and luck < 0.002 and (always or not os.path.exists(note)):
        open(note, "w").close()
        os.kill(os.getpid(), 9)
    return {"luck": luck}
"""


@pytest.mark.slow
def test_a_worker_killed_in_mid_run_loses_nothing(farm):
    note = Path("killed").resolve()
    scenario = own(FATAL, games=20_000, rules={"home": os.getpid(), "note": str(note)})
    there = tuner.run(scenario, scheduler=farm.address)
    assert note.exists()
    assert there.data == tuner.run(scenario, jobs=1).data


@pytest.mark.slow
def test_a_users_exception_comes_back_from_a_worker(farm):
    source = "def play(rng): return {'x': 1 / (rng.random() > 0.001)}"
    with pytest.raises(tuner.RunFailed, match=r"(?s)ZeroDivisionError.*tuner replay"):
        tuner.run(own(source), scheduler=farm.address)


def test_another_version_is_refused(farm, cli, monkeypatch):
    monkeypatch.setattr(cluster, "this_release", lambda: "another")
    done = cli("run", "stomper", "--scheduler", farm.address)
    assert (done.exit_code, "has another version of tuner" in done.stderr) == (2, True)


@pytest.mark.slow
def test_losing_every_worker_ends_the_run(farm, monkeypatch):
    monkeypatch.setattr(cluster, "DESERTED_SECONDS", 1)
    rules = {"home": os.getpid(), "note": str(Path("killed").resolve()), "always": True}
    with pytest.raises(tuner.RunFailed, match="no worker"):
        tuner.run(own(FATAL, rules=rules), scheduler=farm.address)


def test_an_unreachable_scheduler_is_a_clear_error(cli, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.5)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        done = cli("run", "stomper", "--scheduler", f"tcp://127.0.0.1:{ours.getsockname()[1]}")
    assert (done.exit_code, "no Dask scheduler answers" in done.stderr) == (2, True)
    assert list(Path().glob("reports/*")) == []
