"""`python -m benchmarks [NAME...]` prints each figure, and exits 1 if one misses its target."""

import subprocess
import sys
from importlib import import_module

ALL = (
    *("commands", "engine", "players", "drama", "rivals"),
    *("roborally", "shared_bots", "robotron", "own_game", "insights", "scale"),
)


def measure(name: str) -> bool:
    met = True
    for figure in import_module(f"benchmarks.{name}").figures():
        goals = (("at least", figure.at_least), ("at most", figure.at_most))
        target = "".join(f"{words} {goal:.3g}" for words, goal in goals if goal is not None)
        value, verdict = f"{figure.value:.3g}{figure.unit}", "" if figure.met else "MISSED "
        print(f"{figure.name:58} {value:>8}  {target:15} {verdict}{figure.note}", flush=True)
        met &= figure.met
    return met


if __name__ == "__main__":
    names = sys.argv[1:] or ALL
    if len(names) == 1:
        sys.exit(not measure(names[0]))
    # Each part gets a fresh process, since a child inherits its parent's peak memory.
    sys.exit(max(subprocess.call([sys.executable, "-m", "benchmarks", name]) for name in names))
