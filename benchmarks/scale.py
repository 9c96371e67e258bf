"""Large sweeps, and stopping

The sweeps are whole commands with their reports, at 5,000 games a point. The other rows start a
long command, signal it after nine seconds, and time how long it takes to stop.
"""

import secrets
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator

import psutil

from benchmarks.measuring import Figure, python

SWEEP = (
    "-m",
    "tuner",
    "sweep",
    "stomper",
    "--games",
    "5000",
    "--vary",
    "rules.robot.max_actions=1..10",
)
TRAIN = ("sweep", "orchard.yaml")
LONG = {
    "a sweep": ("sweep", "stomper", "--games", "1e9"),
    "a search": ("tune", "showstopper", "--budget", "1e9"),
    "fairness": ("fairness", "family-night", "--games", "1e6"),
    "a season": ("season", "family-night", "--repeats", "1e6"),
    "OpenSpiel's chess": ("run", "openspiel:chess", "--set", "skill=expert"),
    "one long game, on one job": (
        *("run", "shared-bots", "--jobs", "1", "--set", "players=6", "--set", "skill=expert"),
        *("--set", "rules={robots_per_player: 4, slots: 12, rounds: 200}"),
        *("--set", "rules.board={width: 30, height: 30, items: 300, blocked: 100}"),
    ),
    # A seed that no cache holds, or there would be no training to stop.
    "training": (*TRAIN, "--seed", str(secrets.randbits(30))),
    "training, on one job": (*TRAIN, "--seed", str(secrets.randbits(30)), "--jobs", "1"),
}


def _has_ended(process: psutil.Process) -> bool:
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def _stopped(words: tuple[str, ...], how: signal.Signals) -> tuple[float, float, int]:
    """Seconds until it ends, and until all that it started has; and how many that was."""
    command = [sys.executable, "-m", "tuner"]
    with tempfile.TemporaryDirectory() as folder:
        subprocess.check_output([*command, "new", "orchard"], cwd=folder)
        process = subprocess.Popen(
            [*command, *words],
            cwd=folder,
            stderr=subprocess.DEVNULL,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        time.sleep(9)
        family = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(how)
        start, code = time.perf_counter(), process.wait()
        if code != (-how if how == signal.SIGKILL else 130):
            raise RuntimeError(f"{words} exited with {code}")
        answered = time.perf_counter() - start
        while not all(map(_has_ended, family)) and time.perf_counter() - start < 60:
            time.sleep(0.05)
        return answered, time.perf_counter() - start, len(family)


def figures() -> Iterator[Figure]:
    for name in ("stomper", "family-night"):
        python("-m", "tuner", "run", name, "--games", "1", "--no-report")
    few, many = (python(*SWEEP, "--vary", f"rules.robot.hp=1..{most}") for most in (10, 100))
    for name, index, unit, most in (("Time", 0, "s", 11), ("Memory", 1, "MB", 1.5)):
        note = f"{many[index]:.0f} {unit} against {few[index]:.0f} {unit}"
        yield Figure(
            f"{name} for 1,000 points, against 100", many[index] / few[index], "x", None, most, note
        )
    for name, words in LONG.items():
        yield Figure(f"Ctrl-C in {name}", _stopped(words, signal.SIGINT)[0], " s", at_most=2)
    for how in (signal.SIGKILL, signal.SIGTERM):
        _, took, count = _stopped(LONG["training"], how)
        yield Figure(f"No process is left after {how.name}", took, " s", None, 10, f"of {count}")
