"""A change to a scenario's text gives the wanted settings, and keeps all else as it was typed."""

import re
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tuner.core.errors import InputError, Place
from tuner.scenario.text.splicing import as_data, as_text, put_at, with_setting, without_setting
from tuner.workbench.folder import built_in

PLACE = Place("robot.yaml")
TYPED = """\
# Class 4b
Game: us-vs-it
name: \u201cRex\u201d   # curled by a word processor
rules:
    tanks: {hp: 4}   # as in the box
    robot:
        HP:   10     # was 12
        fist: |      # front on top
          1 2 1
          1 . 1
          . . .
        program:
        # first, shoot
        - laser if would_hit   # Ann's idea
        - move                 # Bo's idea
"""


@pytest.mark.parametrize(
    ("path", "value", "old", "new"),
    [
        (("rules", "robot", "hp"), 7, "HP:   10 ", "HP: 7 "),
        (("name",), "a: #1", "\u201cRex\u201d", '"a: #1"'),
        (("rules", "tanks", "stun"), True, "{hp: 4}", "{hp: 4, stun: true}"),
        (("rules", "board", "width"), 9, "Bo's idea\n", "Bo's idea\n    board: {width: 9}\n"),
        (("rules", "robot", "program"), ["laser if would_hit", "fist"], "- move ", "- fist "),
    ],
)
def test_only_the_value_changes(path, value, old, new):
    assert with_setting(TYPED, path, value, PLACE) == TYPED.replace(old, new)


NOTED = [
    "  # about a\n  - a\n",
    "  - same  # the first\n          # and more of it\n",
    "  # above\n  # the second\n  - same\n",
    "  - d  # beside d\n",
]


@pytest.mark.parametrize("count", [1, 3, 4])
def test_a_step_takes_its_comments_wherever_it_goes(count):
    def written(order):
        return "steps:  # stays\n" + "".join(NOTED[n] for n in order) + "# also stays\nnext: 1\n"

    for order in permutations(range(4), count):
        steps = [["a", "same", "same", "d"][n] for n in order]
        assert with_setting(written(range(4)), ("steps",), steps, PLACE, order) == written(order)


def test_a_step_that_a_study_moves_keeps_its_comments():
    path = ("rules", "robot", "program")
    moved = with_setting(TYPED, path, ["move", "laser if would_hit"], PLACE)
    *same, note, laser, move = TYPED.splitlines()
    assert moved.splitlines() == [*same, move, note, laser]


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        (("rules", "robot", "hp"), "        HP:   10     # was 12\n", ""),
        (("rules", "tanks", "hp"), "{hp: 4}", "{}"),
        (("rules", "board", "width"), "", ""),
    ],
)
def test_a_key_is_taken_out_alone(path, old, new):
    assert without_setting(TYPED, path, PLACE) == TYPED.replace(old, new)


def test_a_seat_that_is_an_alias_changes_alone():
    text = "players: [&b {skill: novice}, *b]  # twins\n"
    for seat in (0, 1):
        changed = with_setting(text, ("players", seat, "skill"), "expert", PLACE)
        skills = [each["skill"] for each in as_data(changed, PLACE)["players"]]
        assert (skills.index("expert"), skills.count("expert")) == (seat, 1)
        assert changed.endswith("# twins\n")
    with pytest.raises(InputError, match="anchor"):
        with_setting("a: &x 1\nb: *x\n", ("a",), 2, PLACE)


def paths(data, path=()):
    yield from [path] * bool(path)
    if isinstance(data, dict):
        yield (*path, "brand_new")
        for key, value in data.items():
            yield from paths(value, (*path, key))


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-9, 99) | st.text("ab #:,-[{'\"(\n龍", max_size=8),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from("xyz"), inner),
    max_leaves=8,
)


@pytest.mark.slow
@settings(max_examples=150)
@given(
    st.sampled_from([TYPED, *(p.read_text("utf-8") for p in built_in().values())]),
    VALUES,
    st.data(),
)
def test_any_change_reads_back_and_keeps_the_comments(text, value, data):
    before = as_data(text, PLACE)
    path = data.draw(st.sampled_from(list(paths(before))))
    changed = with_setting(text, path, value, PLACE)
    assert as_data(changed, PLACE) == put_at(before, path, as_text(value))
    if not isinstance(value, list):  # A step that is removed takes its comments with it.
        assert [c for c in re.findall(r"(?<!\S)# .*", text) if c not in changed] == []
