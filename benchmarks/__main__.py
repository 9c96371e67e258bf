"""`python -m benchmarks [NAME...]` prints each figure, and exits 1 if one misses its target."""

import sys
from importlib import import_module

ALL = ("commands", "engine", "players", "drama", "rivals")

missed = 0
for name in sys.argv[1:] or ALL:
    for figure in import_module(f"benchmarks.{name}").figures():
        goals = (("at least", figure.at_least), ("at most", figure.at_most))
        target = "".join(f"{words} {goal:.3g}" for words, goal in goals if goal is not None)
        value, verdict = f"{figure.value:.3g}{figure.unit}", "" if figure.met else "MISSED "
        print(f"{figure.name:50} {value:>8}  {target:15} {verdict}{figure.note}", flush=True)
        missed += not figure.met
sys.exit(bool(missed))
