"""`python -m benchmarks [NAME...]` prints each figure, and exits 1 if one misses its target."""

import subprocess
import sys
from importlib import import_module

from benchmarks.measuring import show

ALL = (
    *("commands", "workbench", "classroom", "scale", "insights", "balancing"),
    *("roborally", "shared_bots", "robotron", "findings", "own_game", "ranges"),
    *("family", "table", "engine", "players", "drama", "styles", "rivals"),
)

if __name__ == "__main__":
    names = sys.argv[1:] or ALL
    if len(names) == 1:
        sys.exit(not show(import_module(f"benchmarks.{names[0]}").figures()))
    # Each part gets a fresh process, since a child inherits its parent's peak memory.
    sys.exit(max(subprocess.call([sys.executable, "-m", "benchmarks", name]) for name in names))
