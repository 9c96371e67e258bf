"""A mistake is named with its file, line, key and cause, and is never a traceback."""

import contextlib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from positions import scenario, write

import tuner
from tuner.scenario.sources import bundled

ROBOT = "rules:\n  robot:\n    "


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        (ROBOT + "lazer: [1]", 4, "rules.robot.lazer: unknown key `lazer`. Did you mean `laser`?"),
        ("hp: 3", 2, "`rules.tanks.hp` or `rules.robot.hp`"),
        (
            ROBOT + "hp: ten",
            4,
            "rules.robot.hp: expected a whole number from 1 to 10,000, got `ten`",
        ),
        (ROBOT + "hp: 0", 4, "from 1 to"),
        (ROBOT + "hp: 2.5", 4, "whole number"),
        ("games: 10.000", 2, "ambiguous"),
        ("skill: expret", 2, "Did you mean `expert`?"),
        ("players: 9", 2, "from 1 to 8"),
        ("players:\n  - {}\n  - skil: 1", 4, "players.2.skil"),
        ("players: [{name: A}, {name: A}]", 2, "another piece is called `A`"),
        ("players:\n  - start: {at: [5, 1]}", 3, "the robot already starts on [5, 1]"),
        ("players:\n  - script: [[shot]]", 3, "Did you mean `shoot`?"),
        ("players: 5\nrules: {board: {width: 4}}", 2, "room for 4"),
        ("seed: 1\nSeed: 2", 3, "duplicate key `Seed`, first on line 2"),
        ("format: 2", 2, "Update it"),
        (ROBOT + "start: [9, 1]", 4, "off the board"),
        (ROBOT + "fist: [[1, 2], [3, 4]]", 4, "odd square"),
        (
            ROBOT + "program:\n      - move\n      - lazer",
            6,
            "program.2: unknown action `lazer`. Did you mean `laser`?",
        ),
        (ROBOT + "program: [rotate]", 4, "what to rotate toward"),
        (ROBOT + "program: [rotate nerest]", 4, "`turn toward the nearest tank`"),
        (ROBOT + "program: [move if tank_ahaed]", 4, "Did you mean `tank_ahead`?"),
        (ROBOT + "program: [move if tank_at(1)]", 4, "takes 2 values"),
        (ROBOT + "program: [move if age > 1]", 4, "unknown name `age`"),
        (ROBOT + "program: [move if chance(30)]", 4, "from 0 to 1"),
        (ROBOT + f"program: [{'move, ' * 11}]", 4, "0 to 10 steps, got 11"),
        (ROBOT + "triggers: {fist: tank_near}", 4, "unknown name `tank_near`"),
        (ROBOT + "weapons: {move: {line: [1]}}", 4, "already means something"),
        (ROBOT + "weapons: {ray: {}}", 4, "either a `grid` or a `line`"),
        ("rules: {tanks: {hit: d0}}", 2, "got `d0`"),
        ("rules: {board: {map: ['..', '.'], }}", 2, "row 2 has 1 squares"),
        ("knobs: {hp: 1}", 2, "already means something"),
        ("metrics: {x: escapd}", 2, "Did you mean `escaped`?"),
        ("metrics: {x: y, y: x}", 2, "defined by each other"),
        ("metrics: {x: __import__('os')}", 2, "expected a number or a name"),
        (f"metrics: {{x: {'(' * 99}1{')' * 99}}}", 2, "too deeply nested"),
        ("show: [holywood]", 2, "Did you mean `hollywood`?"),
        ("expect: [last_row]", 2, "expected a comparison"),
        ("sweep:\n  rules.robot.hpp: 1..3", 3, "Did you mean `hp`?"),
        ("sweep:\n  rules.robot.hp: 9..3", 3, "Did you mean `3..9`?"),
        ("sweep:\n  rules.robot.hp: 0..3", 3, "When rules.robot.hp is `0`"),
        ("sweep:\n  rules.robot.hp: [1, 1]", 3, "listed twice"),
        ("sweep:\n  rules.robot.hp: 1..9999\n  players: 1..2", 3, "19,998 points"),
        ("sweep:\n  players.5.hp: [1]", 3, "no number 5"),
        ("knobs: {rage: 1}\nsweep:\n  knobs.rgae: [1]", 4, "Did you mean `rage`?"),
        ("variants:\n  a: {name: b}", 3, "cannot be varied"),
        ("extends: stompr", 2, "Did you mean `stomper`?"),
        ("extends: robot.yaml", 2, "a cycle"),
        ("rules:\n\trobot: {}", 3, "tab"),
        ("show: [a, b\nseed: 1", 2, "not closed"),
        ("name: !!python/object:os.system x", 2, "tags are not used"),
        ("a: &a [*a]", 2, "nested"),
    ],
)
def test_a_mistake_in_a_file(cli, text, line, said):
    done = cli("sweep", write("robot.yaml", f"game: us-vs-it\n{text}\n"))
    assert (done.exit_code, done.stdout) == (2, "")
    assert f"robot.yaml:{line}: " in done.stderr
    assert said in done.stderr
    assert not Path("reports").exists()


def test_a_mistake_in_a_base_is_placed_there_and_all_are_reported_together():
    write("base.yaml", "game: us-vs-it\n\ngames: many")
    with pytest.raises(tuner.InputError, match=r"(?s)base.yaml:3: games.*child.yaml:2: skill"):
        tuner.load(write("child.yaml", "extends: base.yaml\nskill: 2"))


@pytest.mark.slow
def test_aliases_cannot_explode():
    lines = ["a0: &a0 [x]", *(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]" for n in range(12))]
    with pytest.raises(tuner.InputError, match="expands to more than"):
        tuner.load(write("bomb.yaml", "\n".join(lines)))


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("run nowhere.yaml", "no file or bundled scenario"),
        ("run stomper --set rules.robot.hp", "expected PATH=VALUE"),
        ("run stomper --set rules.robot.hp=x", "--set rules.robot.hp=x: rules.robot.hp: expected"),
        ("run stomper --set rules.robt.hp=1", "Did you mean `robot`?"),
        ("run stomper --games 0", "--games: games: expected"),
        ("run stomper --jobs 0", "--jobs: expected"),
        ("run stomper --precision 5", "--precision: expected"),
        ("sweep stomper --vary skill=novice,wizard", "--vary skill=novice,wizard: skill"),
        ("compare stomper", "takes 2 to"),
        ("replay stomper --where holywood", "Did you mean `hollywood`?"),
        ("replay stomper --game 0", "--game: expected"),
        ("report nowhere", "expected a run's folder"),
        ("new us-vs-them", "Did you mean `us-vs-it`?"),
    ],
)
def test_a_mistake_on_the_command_line(cli, words, said):
    done = cli(*words.split())
    assert done.exit_code == 2
    assert said in done.stderr


def loads_or_is_refused(source):
    with contextlib.suppress(tuner.InputError):
        assert tuner.load(source).resolved()["game"]


SCRAPS = [*"[]{}:,-#&*!|>'\"\\\t\n .0x%=()", "null", "1e999", "..", ": ", "\n  ", "\x00", "<<", "²"]


@pytest.mark.slow
@settings(max_examples=300)
@given(st.data(), st.sampled_from(["dragon", "sapper", "rulebook"]))
def test_a_damaged_file_loads_or_is_refused(data, name):
    text = bundled()[name].read_text(encoding="utf-8")
    for _ in range(data.draw(st.integers(1, 2))):
        at, cut = data.draw(st.integers(0, len(text))), data.draw(st.integers(0, 6))
        text = text[:at] + data.draw(st.sampled_from(SCRAPS)) + text[at + cut :]
    loads_or_is_refused(write("damaged.yaml", text))


TOKENS = "move free rotate goal if else and not ( ) , - ** / < == hp d6 0d0 1e999 5% min tank_at é"


@pytest.mark.slow
@settings(max_examples=100)
@given(st.lists(st.sampled_from(TOKENS.split()), max_size=9).map(" ".join))
def test_any_words_parse_or_are_refused(text):
    loads_or_is_refused(scenario(program=[text]))
    loads_or_is_refused(scenario(program=[f"move if {text}"]))
    loads_or_is_refused({**scenario(), "metrics": {"x": text}})


anything = st.recursive(
    st.sampled_from([None, "", "x", 0, 1, -1, 2.5, True, "1..2", 10**30, float("nan")]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["at", "grid", "x"]), inner)
    ),
    max_leaves=5,
)
PATHS = (
    "players players.1 players.1.start players.1.start.at.1 players.1.script players.1.script.1 "
    "rules rules.board rules.board.map rules.board.map.1 rules.board.blocked rules.robot.fist "
    "rules.robot.fist.1 rules.robot.start.1 rules.robot.weapons.w rules.robot.weapons.w.grid.1 "
    "rules.robot.program rules.robot.triggers rules.robot.mine knobs metrics show expect skill name"
)


@pytest.mark.slow
@settings(max_examples=300)
@given(st.sampled_from(PATHS.split()), anything)
def test_any_value_anywhere_loads_or_is_refused(path, value):
    with contextlib.suppress(tuner.InputError):
        assert tuner.load("tin-can", set={path: value}).resolved()["game"]
    loads_or_is_refused({"game": "us-vs-it", "sweep": {path: value}})
    loads_or_is_refused({"game": "us-vs-it", "variants": {"v": {path: value}}, "sweep": value})
