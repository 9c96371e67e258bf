"""Stored machine code is used only while it is whole and up to date."""

import pickle

import numpy as np
import pytest

from tuner.core import source_hash
from tuner.engine import machine_code
from tuner.engine.compiled_game import CompiledGame
from tuner.engine.kernel import EntryPoint

GAME = "tuner.games.us_vs_it"
SPACE = np.dtype([("count", np.int64)], align=True)
HUGE = np.arange(200_000)


def code_of(function):
    return pickle.loads(pickle.dumps(EntryPoint("toy", function, np.int64).compile(SPACE)))


def answer(code, count):
    return machine_code.load(code)(
        np.array([(count,)], SPACE), np.full((1, 2), 7), np.empty(0, np.int64)
    )


def test_an_exception_in_a_rule_is_not_lost():
    def second(space, _words, table, _batches):
        if space.count < 0:
            raise ValueError("negative")
        return table[0, 1] + space.count

    code = code_of(second)
    assert (answer(code, 3), code.needs_numba, code.lasting) == (10, False, True)
    with pytest.raises(RuntimeError, match="rule failed"):
        answer(code, -1)


def test_a_rule_may_make_an_array_and_one_that_holds_an_address_is_not_stored():
    def looked_up(space, _words, table, _batches):
        return len(np.empty(space.count)) + HUGE[space.count]

    code = code_of(looked_up)
    assert (answer(code, 5), code.needs_numba, code.lasting) == (10, True, False)


def test_a_note_is_trusted_only_if_it_is_whole_and_of_the_code_that_is_running(
    tmp_path, monkeypatch
):
    def reads_the_rules():
        return "_modules" in vars(CompiledGame(GAME))

    monkeypatch.setenv("TUNER_CACHE_DIR", str(tmp_path))
    assert [reads_the_rules(), reads_the_rules()] == [True, False]
    (note,) = tmp_path.rglob("notes/*")
    note.write_bytes(note.read_bytes()[:-9])
    assert [reads_the_rules(), reads_the_rules()] == [True, False]
    with monkeypatch.context() as patch:
        patch.setattr(source_hash, "_IMPORTED", 0)
        assert reads_the_rules()
    monkeypatch.setattr(source_hash, "this_release", lambda: "another")
    assert reads_the_rules()
