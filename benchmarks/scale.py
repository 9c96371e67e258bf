"""A sweep with ten times the points, and how soon Ctrl-C is answered."""

import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator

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
LONG = {
    "a sweep": ("sweep", "stomper", "--games", "1e9"),
    "a search": ("tune", "showstopper", "--budget", "1e9"),
    "fairness": ("fairness", "family-night", "--games", "1e6"),
    "a season": ("season", "family-night", "--repeats", "1e6"),
    "OpenSpiel's chess": ("run", "openspiel:chess", "--set", "skill=expert"),
}


def _interrupted(words: tuple[str, ...]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        process = subprocess.Popen(
            [sys.executable, "-m", "tuner", *words],
            cwd=folder,
            stderr=subprocess.DEVNULL,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        time.sleep(7)
        process.send_signal(signal.SIGINT)
        start, code = time.perf_counter(), process.wait()
        if code != 130:
            raise RuntimeError(f"{words} exited with {code}")
        return time.perf_counter() - start


def figures() -> Iterator[Figure]:
    for name in ("stomper", "family-night"):
        python("-m", "tuner", "run", name, "--games", "1", "--no-report")
    few, many = (python(*SWEEP, "--vary", f"rules.robot.hp=1..{most}") for most in (10, 100))
    for name, index, unit, most in (("Time", 0, "s", 11), ("Memory", 1, "MB", 1.5)):
        note = f"{many[index]:.0f} {unit} against {few[index]:.0f} {unit}"
        yield Figure(
            f"{name} for 1,000 points / 100", many[index] / few[index], "x", None, most, note
        )
    for name, words in LONG.items():
        yield Figure(f"Ctrl-C in {name}", _interrupted(words), " s", at_most=2)
