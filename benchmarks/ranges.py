"""Whether ranges hold the truth

A likely range should hold the true figure 19 times in 20. The flat sweep has 200 settings that do
nothing, with 200 games each. The fair game has four equal seats and 500 games. Both are run with 40
seeds. Orchard is run with 8 seeds, and each range is held against the mean of the eight.

A habit that only the odd training of the learner has can be missing from all four trainings. The
range then knows nothing of it, which is why Orchard's worst metric is held so seldom.
"""

import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import tuner
from benchmarks.measuring import Figure

SEEDS, ORCHARD_SEEDS = range(1, 41), range(1, 9)
FLAT = """
def play(rng, knob: int = 0):
    for _ in range(knob):  # which changes the luck, and nothing else
        rng.random()
    return {"win": rng.random() < 0.3}
"""
FAIR = """
def play(rng):
    winner = rng.randrange(4)
    return {f"win_{seat + 1}": winner == seat for seat in range(4)}
"""
GAP = "max(win_1, win_2, win_3, win_4) - min(win_1, win_2, win_3, win_4)"


def _flat(folder: Path) -> Iterator[Figure]:
    (file := folder / "flat.py").write_text(FLAT)
    scenario = tuner.load({"game": str(file), "games": 200, "sweep": {"rules.knob": "1..200"}})
    held = claimed = 0
    for seed in SEEDS:
        result = tuner.sweep(scenario, seed=seed, jobs=1)
        low, high = re.findall(r"likely ([\d.]+) to ([\d.]+)%", result.findings[0])[0]
        held += float(low) <= 30 <= float(high)
        claimed += result.data["best"] is not None
    yield Figure("A flat sweep: its headline holds the truth, of 40", held, "", at_least=36)
    yield Figure("A flat sweep: an effect is claimed, of 40", claimed, "", at_most=4)


def _fair(folder: Path) -> Iterator[Figure]:
    (file := folder / "fair.py").write_text(FAIR)
    scenario = tuner.load({"game": str(file), "games": 500, "summary": {"gap": GAP}})
    held = sum(tuner.run(scenario, seed=seed, jobs=1).table.gap_low[0] == 0 for seed in SEEDS)
    yield Figure("A fair game: the gap's range holds 0, of 40", held, "", at_least=36)


def _orchard(folder: Path) -> Iterator[Figure]:
    scenario = tuner.load(tuner.new("orchard", folder / "orchard.yaml"))
    runs = [tuner.run(scenario, seed=n).data["points"][0]["metrics"] for n in ORCHARD_SEEDS]
    held = {
        name: sum(run[name]["low"] <= mean <= run[name]["high"] for run in runs)
        for name in runs[0]
        for mean in [np.mean([run[name]["mean"] for run in runs])]
    }
    share, worst = sum(held.values()) / len(held) / len(runs), min(held, key=held.__getitem__)
    note = f"{len(held)} metrics; the worst is {worst}, at {held[worst]} of {len(runs)}"
    yield Figure("Orchard: ranges that hold the mean of 8 seeds", share, "", 0.85, note=note)


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        for part in (_flat, _fair, _orchard):
            yield from part(Path(folder))
