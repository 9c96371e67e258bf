"""One game of each kind, told in full, with the figures of many.

A change here is a change in how a game plays: raise its `version`, and store the new text with
`pytest tests/test_playthroughs.py --force-regen`.
"""

from pathlib import Path

import numpy as np
import pytest

import tuner
from tuner import games
from tuner.core.setting_types import SKILLS

SCENARIOS = Path(__file__).parent / "stored/scenarios"
SEED = 11


@pytest.mark.parametrize("name", [*games.names(), "openspiel", "own-game"])
def test_a_game_plays_as_its_version_did(name, file_regression):
    own = {"bot": "search"} if name == "own-game" else {}
    lines = []
    for skill in SKILLS:
        scenario = tuner.load(SCENARIOS / f"{name}.yaml", set={"skill": skill, **own})
        played = scenario.base.match.play(SEED, range(1, 5 if scenario.cost.slow else 25))
        means = (f"{key} {np.nan_to_num(each).mean():.4g}" for key, each in played.columns.items())
        lines.append(f"{skill}: {', '.join(means)}")
    frames = scenario.base.match.retell(SEED, 1).frames
    lines += [f"{frame.turn}: {event}" for frame in frames for event in frame.events]
    text = "\n".join([f"version {scenario.game.version}", *lines, ""])
    file_regression.check(text, basename=name, encoding="utf-8")
