"""Every game passes the suite, the suite can fail, and compiling changes nothing."""

import inspect
import json
import os
import pickle
import subprocess
import sys
from dataclasses import replace
from types import ModuleType

import numba
import numpy as np
import pytest
from positions import write

import tuner
from tuner import games
from tuner.core import conformance, game_features, match_features
from tuner.core.match_features import HasInvariants, HasTurns
from tuner.engine.fingerprint import fingerprint
from tuner.engine.kernel import inline, rule
from tuner.scenario.sources import bundled


@pytest.mark.slow
@pytest.mark.parametrize(
    "source", [*bundled(), *(games.find(n).starter for n in games.names())], ids=str
)
@pytest.mark.parametrize("skill", ["random", "casual", "expert"])
def test_bundled_scenarios_and_starters_conform(source, skill):
    scenario = tuner.load(source, set={"skill": skill})
    assert conformance.faults(scenario.base.match, games=12) == []
    assert tuner.check(source) == []


@pytest.mark.slow
@pytest.mark.parametrize("skill", ["random", "casual", "expert"])
@pytest.mark.parametrize("game", games.names())
def test_every_game_can_be_stepped(game, skill):
    scenario = tuner.load({"game": game, "skill": skill})
    assert conformance.stepping_faults(scenario.base.match, len(scenario.settings.players)) == []


@pytest.mark.parametrize("name", games.names())
def test_no_feature_is_written_but_not_declared_and_so_never_used(name):
    scenario = tuner.load({"game": name})
    for module, own in ((game_features, scenario.game), (match_features, scenario.base.match)):
        for _, feature in inspect.getmembers(module, inspect.isclass):
            if feature.__module__ == module.__name__ and not hasattr(feature, "_fields"):
                members = {*vars(feature), *inspect.get_annotations(feature)}
                has_all = all(hasattr(own, n) for n in members if not n.startswith("_"))
                assert has_all == isinstance(own, feature), feature


@HasTurns.register
@HasInvariants.register
class Spoiled:
    def __init__(self, **methods):
        self._match = tuner.load("stomper").base.match
        for name, spoil in methods.items():
            true = getattr(self._match, name)
            setattr(self, name, lambda *args, true=true, spoil=spoil: spoil(true(*args)))

    def __reduce__(self):
        return pickle.loads, (pickle.dumps(self._match),)

    def __getattr__(self, name):
        return getattr(self._match, name)


def with_column(name, make):
    return lambda played: replace(
        played, columns={**played.columns, name: make(len(played.columns[name]))}
    )


@pytest.mark.parametrize(
    ("spoiled", "fault"),
    [
        ({"play": with_column("timeout", np.ones)}, "do not add up to 1"),
        ({"play": with_column("brink", lambda n: np.full(n, 2.0))}, "not always 0 or 1"),
        ({"play": with_column("turns", np.random.default_rng(1).random)}, "same seed"),
        ({"play": with_column("turns", np.arange)}, "played before it"),
        ({"retell": lambda s: replace(s, metrics={**s.metrics, "turns": -1})}, "does not agree"),
        ({"retell": lambda s: replace(s, frames=s.frames[:1])}, "the last frame shows"),
    ],
)
def test_the_suite_catches_a_broken_game(spoiled, fault):
    assert fault in "\n".join(conformance.faults(Spoiled(**spoiled)))


def test_playing_on_gives_fresh_endings_whose_mean_is_the_games_own():
    match = tuner.load("stomper").base.match
    endings = [match.play_on(1, game, 2, range(1, 21))["escaped"] for game in range(1, 1001)]
    assert any(0 < each.mean() < 1 for each in endings)
    whole = match.play(1, range(1, 40_001)).columns["escaped"]
    assert np.mean(endings) == pytest.approx(whole.mean(), abs=0.04)


DESCRIBE = """
import json, sys, tuner
told = []
for name, skill, games in json.loads(sys.argv[1]):
    match = tuner.load(name, set={"skill": skill}).base.match
    told.append({k: v.tolist() for k, v in match.play(7, range(1, games + 1)).columns.items()})
    told.append([frame.events for frame in match.retell(7, 1).frames])
print(json.dumps(told))
"""


@pytest.mark.slow
def test_compiled_equals_interpreted():
    wanted = [
        ("sapper", 0.15, 3),
        ("sapper", "casual", 3),
        ("rulebook", "novice", 3),
        ("dragon", 0.6, 3),
    ]
    wanted += [("juggernaut", "expert", 1)]
    command = [sys.executable, "-W", "error", "-c", DESCRIBE, json.dumps(wanted)]
    compiled, interpreted = (
        subprocess.run(command, env={**os.environ, "NUMBA_DISABLE_JIT": off}, stdout=-1, check=True)
        for off in "01"
    )
    assert json.loads(compiled.stdout) == json.loads(interpreted.stdout) != []


def test_a_rule_is_not_inlined_just_because_its_caller_is():
    large = rule(lambda: 7)
    small = inline(lambda: large() + 1)
    assert numba.njit(lambda: small())() == 8
    code = [each.overloads[()].library.get_llvm_str() for each in (small, large)]
    assert ["alwaysinline" in text for text in code] == [True, False]


TOY = """
from tuner.engine.compiling import when_compiling
from tuner.engine.kernel import kernel
from callee import answer

@kernel
def play():
    return answer()

with when_compiling(lambda: print("compiling")):
    print(play())
"""
CALLEE = "from tuner.engine.kernel import rule\n@rule\ndef answer():\n    return {}\n"


@pytest.mark.slow
def test_the_cache_notices_an_edit_to_a_callee_and_no_other_and_may_be_unwritable(tmp_path):
    def run(cache):
        env = {
            **os.environ,
            "TUNER_CACHE_DIR": str(tmp_path / cache),
            "PYTHONDONTWRITEBYTECODE": "1",
        }
        return subprocess.check_output([sys.executable, "toy/main.py"], env=env, text=True).split()

    write("toy/main.py", TOY)
    write("toy/callee.py", CALLEE.format(1))
    assert [run("cache"), run("cache")] == [["compiling", "1"], ["1"]]
    write("toy/callee.py", CALLEE.format(2))
    assert run("cache") == ["compiling", "2"]
    write("toy/callee.py", "# A comment.\n" + CALLEE.format(2) + "def story(): return 'words'\n")
    assert run("cache") == ["2"]
    assert run(write("a-file", "")) == ["compiling", "2"]


REACHED = {
    "a constant": ("LIMIT = 3", "LIMIT = 4"),
    "a table": ("np.arange(2000)", "np.arange(2000) * (np.arange(2000) != 1000)"),
    "a kind": ("FAR = 1", "FAR = 2"),
    "a default": ("extra=0", "extra=1"),
    "inlining": ("@rule", "@inline"),
}
RULES = """
import enum, numpy as np
from tuner.engine.kernel import inline, rule
LIMIT = 3
TABLE = np.arange(2000)
class Kind(enum.IntEnum):
    FAR = 1
@rule
def answer(extra=0):
    "Words."
    return LIMIT + TABLE[1000] + Kind.FAR + extra
"""


@pytest.mark.parametrize("edit", REACHED.values(), ids=REACHED)
def test_all_that_a_kernel_reaches_is_in_its_fingerprint(edit):
    def of(source):
        rules = ModuleType("rules")
        exec(source, vars(rules))
        return fingerprint(lambda: rules.answer())

    assert (
        of(RULES) == of(RULES.replace("Words", "More") + "UNUSED = 1") != of(RULES.replace(*edit))
    )


@pytest.mark.slow
def test_other_numba_code_still_counts_a_negative_index_from_the_end():
    record = np.array([([1, 2, 3],)], [("row", np.int64, 3)])[0]
    assert numba.njit(lambda record, index: record.row[index])(record, -1) == 3
