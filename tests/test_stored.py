"""What users stored with a release opens, whole. test_screens.py looks at each report."""

import json
import shutil
from pathlib import Path

import pytest

import tuner
from tuner import games
from tuner.cli import main
from tuner.results.folder import read

STORED = Path(__file__).parent / "stored"
RUNS = sorted(path.parent for path in STORED.glob("*/results.json"))
SCENARIOS = sorted(STORED.glob("scenarios/**/*.yaml"))
UNUSED_KEYS = {"yields"}
"""They told a user nothing, and nothing reads them."""


def lost(old, new, path=""):
    """A later release may add keys, and nothing else."""
    if isinstance(old, dict) and isinstance(new, dict):
        pairs = [(key, old[key], new.get(key, "missing")) for key in old.keys() - UNUSED_KEYS]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        pairs = [(n, *pair) for n, pair in enumerate(zip(old, new, strict=True))]
    else:
        return [] if new == old else [f"{path}: {old!r:.200} became {new!r:.200}"]
    return [found for key, then, now in pairs for found in lost(then, now, f"{path}.{key}")]


@pytest.mark.parametrize("stored", RUNS, ids=lambda path: path.name)
def test_a_stored_run_opens_with_every_figure_and_its_scenarios_load(stored):
    folder = Path(shutil.copytree(stored, "old"))
    old = json.loads((folder / "results.json").read_bytes())
    del old["folder"]
    assert lost(old, read(folder).model_dump(mode="json")) == []
    for file in folder.glob("*.yaml"):
        assert tuner.load(file).game.name == old["game"]


@pytest.mark.parametrize("file", SCENARIOS, ids=lambda path: path.stem)
def test_a_stored_scenario_loads(file):
    assert tuner.load(file).combinations


def test_every_command_and_game_has_a_stored_run():
    stored = [json.loads((run / "results.json").read_bytes()) for run in RUNS]
    playing = {n for n, c in main.commands.items() if "out" in (param.name for param in c.params)}
    assert {run["command"] for run in stored} == playing
    assert {run["game"] for run in stored} >= set(games.names())
