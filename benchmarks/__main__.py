"""Measure sections of docs/benchmarks.md, and exit 1 if a figure misses its target."""

import argparse
import os
import subprocess
import sys
import time
from importlib import import_module

from benchmarks import HEADLINE, SECTIONS, page
from benchmarks.measuring import TRIAL


def measure(name: str) -> bool:
    """Print a section's figures as they come, store them, and say whether all met their targets."""
    figures, start = [], time.monotonic()
    print(f"\n{name}", flush=True)
    for figure in import_module(f"benchmarks.{name}").figures():
        print(page.row(figure), flush=True)
        figures.append(figure)
    if os.environ.get(TRIAL):
        return True
    page.store(name, figures, page.stamp(time.monotonic() - start))
    return all(figure.met for figure in figures)


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"all, or some of: {' '.join(SECTIONS)}")
    parser.add_argument("--trial", action="store_true", help="play few games, and write nothing")
    asked = parser.parse_args()
    names = SECTIONS if asked.names == ["all"] else asked.names or HEADLINE
    if unknown := [name for name in names if name not in SECTIONS]:
        parser.error(f"there is no section `{unknown[0]}`. The sections are {', '.join(SECTIONS)}.")
    if asked.trial:
        os.environ[TRIAL] = "1"
    if len(names) == 1:
        sys.exit(not measure(names[0]))
    # Each section gets a fresh process, since a child inherits its parent's peak memory.
    codes = [subprocess.call([sys.executable, "-m", "benchmarks", name]) for name in names]
    sys.exit(any(codes))
