"""Ctrl-C, a kill, and damage to what tuner keeps. `make bench` times the first two."""

import os
import signal
import sqlite3
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from positions import write

import tuner
from tuner.core import caching
from tuner.results import journal

PATIENCE = 30
HUGE = """
game: shared-bots
players: 6
skill: expert
rules:
  board: {width: 30, height: 30, items: 300, blocked: 100}
  robots_per_player: 4
  slots: 12
  rounds: 200
"""
STUCK = """
import multiprocessing, os, time
def play(rng):
    if multiprocessing.current_process().name != "MainProcess":
        open(f"worker-{os.getpid()}", "w").close()
        time.sleep(600)
    time.sleep(0.002)
    return {"six": rng.randint(1, 6) == 6}
"""
DOUBLE = """
from tuner.engine.kernel import kernel
@kernel
def double(number): return 2 * number
"""


def start(*words, **options):
    return subprocess.Popen(
        [sys.executable, "-m", "tuner", *words],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **options,
    )


def wait_until(condition):
    end = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.05)


@pytest.mark.slow
def test_ctrl_c_does_not_wait_for_a_compiled_game_on_one_job():
    with start("run", write("huge.yaml", HUGE), "--out", "run", "--jobs", "1") as process:
        wait_until(Path("run", journal.FILE).exists)
        spent = (own := psutil.Process(process.pid)).cpu_times().user
        wait_until(lambda: own.cpu_times().user > spent + 2.5)
        process.send_signal(signal.SIGINT)
        said = process.communicate(timeout=PATIENCE)[1]
    assert (process.returncode, "Traceback" in said) == (130, False)


@pytest.mark.slow
@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
def test_workers_end_with_their_parent(how):
    with start("run", write("stuck.py", STUCK), "--games", "1e6", "--jobs", "2") as process:
        wait_until(lambda: len([*Path().glob("worker-*")]) == 2)
        time.sleep(1.5)
        family = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(how)
        wait_until(lambda: process.poll() is not None)

    def has_ended(child):
        try:
            return child.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_until(lambda: all(map(has_ended, family)))
    assert process.returncode == (130 if how == signal.SIGTERM else -how)


@pytest.mark.slow
def test_two_first_compiles_share_a_cache_and_a_damaged_one_is_rebuilt():
    write("game/doubling.py", DOUBLE)
    code = "from game.doubling import double as d; print(d(21), len(d.stats.cache_hits))"
    env = {**os.environ, "TUNER_CACHE_DIR": "cache"}

    def said(count=1):
        words = [sys.executable, "-c", code]
        started = [subprocess.Popen(words, env=env, stdout=-1, text=True) for _ in range(count)]
        return [each.communicate()[0].split() for each in started]

    assert [answer for answer, _ in said(2)] == ["42", "42"]
    assert said() == [["42", "1"]]
    for path in filter(Path.is_file, Path("cache").rglob("*")):
        path.write_bytes(path.read_bytes()[:-300] + bytes(300))
    assert said() + said() == [["42", "0"], ["42", "1"]]


def test_a_cached_file_is_whole_or_nothing():
    caching.write(path := Path("kept"), b"learned")
    whole = path.read_bytes()
    assert caching.read(path) == b"learned"
    for length in range(len(whole)):
        path.write_bytes(whole[:length])
        assert caching.read(path) is None


@pytest.mark.parametrize("kept", [0, 10, 200])
def test_work_with_its_tail_cut_off_gets_our_message(kept):
    with pytest.raises(KeyboardInterrupt), journal.claim(Path("run"), "id", {}) as held:
        held.put("1", {"x": [1]})
        raise KeyboardInterrupt
    base = sqlite3.connect(Path("run", journal.FILE), isolation_level=None)
    base.execute("update work set arrays = substr(arrays, 1, ?)", (kept,))
    base.close()
    with (
        pytest.raises(tuner.InputError, match=r"damaged\. Delete it"),
        journal.claim(Path("run"), "id", {}) as held,
    ):
        held.get("1")


@pytest.mark.slow
def test_a_name_that_no_file_can_have_does_not_crash_a_run():
    write("a.yaml", "game: ./game.py\nname: 龍 Drachen\ngames: 10")
    write("game.py", "def play(rng): return {'größe': rng.randint(1, 9)}")
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    with start("run", "a.yaml", env={**os.environ, **ascii_only}) as process:
        said = process.stderr.read()
    assert process.returncode == 0, said
    assert "龍" in next(Path().glob("reports/drachen-*/report.html")).read_text(encoding="utf-8")
