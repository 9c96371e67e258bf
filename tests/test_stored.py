"""What users stored with a release opens, whole. test_screens.py looks at each report."""

import json
import shutil
from pathlib import Path

import pytest

import tuner
from tuner import commands, games
from tuner.api.result import read
from tuner.core import trust
from tuner.scenario import played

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
    if stored.name == "learner":  # the upgrade step in CHANGELOG.md
        game, line = folder / "orchard.py", '    public = ("laid", "coins", "fruit")\n'
        game.write_text(game.read_text().replace("    players =", f"{line}    players ="))
    trust.note_as_run(map(Path.read_bytes, folder.glob("*.py")))
    for file in folder.glob("*.yaml"):
        assert tuner.load(file).game.name == old["game"]


@pytest.mark.parametrize("file", SCENARIOS, ids=lambda path: path.stem)
def test_a_stored_scenario_loads(file):
    assert tuner.load(file).combinations


@pytest.mark.parametrize("line", range(5))
def test_a_played_game_replays_to_the_same_end(line):
    stored = played.read_games(STORED / "played-games.jsonl")[line]
    today = tuner.load({"game": stored.game})
    assert stored.why_left_out(today) == ("" if stored.result else "as unfinished")
    match = stored.scenario(today).base.match
    position = stored.replayed(match)
    assert (position.seat is None) == (stored.result is not None)
    for name in ("turns", *(each.metric for each in match.outcomes)) if stored.result else ():
        assert position.story().metrics[name] == stored.result[name]


def test_every_command_and_game_has_a_stored_run():
    stored = [json.loads((run / "results.json").read_bytes()) for run in RUNS]
    assert {run["command"] for run in stored} == set(commands.NAMES)
    assert {run["game"] for run in stored} >= set(games.names())
