"""What a scenario means."""

from pathlib import Path

import jsonschema
import pytest
import yaml
from positions import figures, write

import tuner
from tuner import games
from tuner.results.folder import to_yaml
from tuner.scenario.sources import bundled

GAME = "game: us-vs-it\n"


def loaded(text, **keys):
    return tuner.load(write("robot.yaml", GAME + text), **keys)


def params(text):
    return [combination.params for combination in loaded(text).combinations]


def test_every_key_has_a_default():
    scenario = loaded("").resolved()
    assert (scenario["name"], scenario["seed"], scenario["players"]) == ("robot", 1, 4)
    assert scenario["rules"]["robot"]["laser"] == [4, 3, 2, 1, 0, 0, 0]


def test_a_value_takes_its_type_from_its_key():
    scenario = loaded("games: 010\nplayers: [{name: No}, {name: 007}, {name: 1:30}, {name: null}]")
    assert [seat["name"] for seat in scenario.resolved()["players"]] == [
        "No",
        "007",
        "1:30",
        "null",
    ]
    assert scenario.resolved()["games"] == 10


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("games: 2,000", "games: 2000"),
        ("games: 2e3", "games: 2_000"),
        ("skill: 40%", "skill: 0.4"),
        ("Skill: Expert", "skill: expert"),
        ("rules:\n  robot:\n    laser: 3, 2, 1", "rules: {robot: {laser: [3, 2, 1]}}"),
        (
            'rules: {robot: {fist: "1 . 2\\n. . .\\n3 . ."}}',
            "rules: {robot: {fist: [[1,0,2],[0,0,0],[3,0,0]]}}",
        ),
        (
            "rules: {robot: {program: [Fist IF tank_at(1, 0), move]}}",
            "rules: {robot: {program: ['fist if tank_at(1,0)', move]}}",
        ),
        (
            "rules: {robot: {triggers: {move: tank_at(1, 0)}}}",
            "rules: {robot: {triggers: {move: 'tank_at(1, 0)'}}}",
        ),
        ("players: [&a {hp: 2}, {<<: *a, hit: 1}]", "players: [{hp: 2}, {hp: 2, hit: 1}]"),
        (
            "knobs: {rage: 3}\nrules: {robot: {max_actions: rage}}",
            "rules: {robot: {max_actions: 3}}",
        ),
        (
            "rules:\n  board:\n    map: |\n      X . .\n      . . .\nplayers: 2",
            "rules: {board: {width: 3, height: 2, blocked: [[1, 1]]}}\nplayers: 2",
        ),
    ],
)
def test_two_ways_to_say_the_same(typed, clean):
    assert loaded(typed).base.same_as(loaded(clean).base)
    assert not loaded(typed).base.same_as(loaded("").base)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_as_windows_saves_them(encoding):
    Path("w.yaml").write_bytes(f"{GAME}name:\u00a0Café\n".replace("\n", "\r\n").encode(encoding))
    assert tuner.load("w.yaml").name == "Café"


def test_extends_merges_mappings_and_replaces_lists_and_sweeps():
    write("bases/base.yaml", "extends: stomper\nrules: {robot: {mine: {hurts_robot: yes}}}")
    write("bases/mid.yaml", "extends: ./base.yaml\nrules: {robot: {program: [move]}}")
    scenario = loaded("extends: bases/mid.yaml\nrules: {robot: {hp: 3}}\nsweep: {players: [2, 3]}")
    robot = scenario.resolved()["rules"]["robot"]
    assert (robot["hp"], robot["max_actions"], robot["program"]) == (3, 3, ["move"])
    assert (robot["mine"]["hurts_robot"], robot["mine"]["explodes"]) == (True, "tank_on_mine")
    assert [axis.name for axis in scenario.axes] == ["players"]


def test_a_board_with_a_map_is_replaced_whole():
    write("sized.yaml", GAME + "rules: {board: {width: 9, blocked: [[1, 1]]}}")
    write("mapped.yaml", "extends: sized.yaml\nrules: {board: {map: ['.....', '.....']}}")
    assert tuner.load("mapped.yaml").base.match.board().blocked == []
    board = loaded("extends: mapped.yaml\nrules: {board: {width: 6}}").base.match.board()
    assert (board.width, board.height) == (6, 8)


def test_set_reaches_into_defaults_lists_grids_and_a_count_of_players():
    changes = {"players.2.skill": "expert", "rules.robot.laser.1": 9, "rules.robot.fist.3.1": 7}
    original = loaded('players: 3\nrules: {robot: {fist: "1 1 1\\n1 . 1\\n1 1 1"}}')
    scenario = tuner.load(original, set=changes).resolved()
    assert scenario["players"] == [{}, {"skill": "expert"}, {}]
    assert scenario["rules"]["robot"]["laser"][:2] == [9, 3]
    assert scenario["rules"]["robot"]["fist"][2] == [7, 1, 1]
    assert tuner.load(original, set={"seed": 2}).resolved()["players"] == 3


@pytest.mark.parametrize(
    ("axis", "values"),
    [
        ("rules.robot.hp: 6..9", [6, 7, 8, 9]),
        ("rules.robot.hp: 6..13 by 3", [6, 9, 12]),
        ("rules.robot.hp: [2, 5..6]", [2, 5, 6]),
        ("rules.robot.hp: 7", [7]),
        ("rules.robot.max_actions: 1..2", [1, 2]),
        ("players: 1..2", [1, 2]),
        ("players.2.hp: 1..2", [1, 2]),
        ("skill: 0.0..1.0", [n / 10 for n in range(11)]),
        ("skill: 0..1", [0, 1]),
        ("skill: 0.1..0.3 by 0.1", [0.1, 0.2, 0.3]),
        ("skill: Novice, 0.5", ["novice", 0.5]),
        ("rules.tanks.range: [3, null]", [3, None]),
        ("rules.tanks.stun: [no, yes]", [False, True]),
        ("rules.robot.laser: [[1], [2, 2]]", [[1], [2, 2]]),
        ("rules.tanks.hit: {Coin: d2, by health: 1 if damaged else 2}", ["Coin", "by health"]),
        ("rules.robot.program.1: [fist if tank_at(1, 0), move]", ["fist if tank_at(1, 0)", "move"]),
    ],
)
def test_the_values_of_an_axis(axis, values):
    assert [value for each in params(f"sweep:\n  {axis}") for value in each.values()] == values


def test_variants_are_one_more_axis():
    text = (
        "sweep: {skill: [0, 1]}\nvariants:\n  small: {rules.board.height: 6, players: 3}\n  usual:"
    )
    assert params(text) == [{"skill": s, "variant": v} for s in (0, 1) for v in ("small", "usual")]
    small = loaded(text).combinations[0].point
    assert (small.match.board().height, len(small.skills)) == (6, 3)


def test_varying_skill_sets_every_seat_but_setting_it_does_not():
    scenario = loaded("players: [{skill: expert}, {}]\nsweep: {skill: [novice]}", set={"seed": 2})
    assert scenario.combinations[0].point.skills == ("novice", "novice")
    assert tuner.load(scenario, set={"skill": "random"}).base.skills == ("expert", "random")


@pytest.mark.parametrize(
    "text",
    [
        "players: [{hp: 2}]\nsweep: {rules.tanks.hp: 1..3}",
        "players: [{hit: 2}]\nsweep: {rules.tanks.hit: 1..3}",
        "knobs: {spare: 1}\nsweep: {knobs.spare: 1..3}",
        "sweep: {rules.robot.triggers.laser: [always, blocked]}",
        "sweep: {rules.robot.hp: 2..3}\nvariants: {a: {rules.robot.hp: 5, players: 2}, b: {}}",
    ],
)
def test_varying_to_no_effect_gets_a_warning(text):
    (warning,) = tuner.check(loaded(text))
    assert "no effect" in warning


def test_metrics_are_per_game_summaries_are_of_means_and_knobs_are_in_both():
    scenario = loaded(
        "knobs: {k: 2}\nmetrics:\n  twice: k * killed\n  killed: last_row or died_early\n"
        "summary:\n  lopsided: abs(died_early - escaped)\n  scaled: k * lopsided"
    )
    means = {name: found["mean"] for name, found in figures(tuner.run(scenario, games=500)).items()}
    assert means["twice"] == pytest.approx(2 * (means["last_row"] + means["died_early"]))
    assert means["scaled"] == pytest.approx(2 * abs(means["died_early"] - means["escaped"]))


@pytest.mark.slow
def test_the_schema_accepts_what_we_ship_and_refuses_a_typo():
    validator = jsonschema.Draft202012Validator(tuner.schema())
    validator.check_schema(tuner.schema())
    for path in [*bundled().values(), *(games.find(name).starter for name in games.names())]:
        validator.validate(yaml.safe_load(path.read_text(encoding="utf-8")))
        validator.validate(tuner.load(path).resolved())
    assert not validator.is_valid({"game": "us-vs-it", "rules": {"robot": {"lazer": [1]}}})
    assert not validator.is_valid({"game": "us-vs-it", "players": 9})


@pytest.mark.parametrize(
    ("axis", "changes"),
    [
        ("players: [2, 3]", {"players.1.hp": 9}),
        ("skill: [novice]", {"players.1.skill": "expert"}),
        ("rules.robot.hp: [2, 3]", {"rules.robot": {"hp": 5}}),
    ],
)
def test_a_setting_that_the_sweep_overrides_gets_a_warning_from_sweep_alone(axis, changes):
    scenario = loaded(f"games: 5\nsweep:\n  {axis}", set=changes)
    assert "the sweep overrides it" in tuner.sweep(scenario).data["warnings"][0]
    assert tuner.run(scenario).data["warnings"] == []


def test_a_variants_skill_spares_the_seats_that_it_gives_their_own():
    scenario = loaded("variants: {mentor: {skill: novice, players: [{skill: expert}, {}]}}")
    assert scenario.combinations[0].point.skills == ("expert", "novice")


def test_a_row_of_a_map_can_be_swept():
    text = 'rules: {board: {map: ".....\\n....."}}\nsweep: {rules.board.map.2: [X...., ....X]}'
    boards = [each.point.match.board().blocked for each in loaded(text).combinations]
    assert boards == [[(1, 2)], [(5, 2)]]


def test_a_stored_scenario_merges_its_variants_as_the_original_did():
    original = loaded("rules: {board: {width: 5}}\nvariants: {a: {rules.board: {height: 6}}}")
    again = tuner.load(original.resolved())
    assert again.combinations[0].point.same_as(original.combinations[0].point)


@pytest.mark.parametrize("hit", ["1 or 2", "1-2"])
def test_a_hit_written_as_the_rulebook_words_it_gets_a_warning(hit):
    assert "`d2`" in tuner.check(loaded(f"rules: {{tanks: {{hit: {hit}}}}}"))[0]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("name: \u201cNo: 5 # 1\u201d  # a note", "No: 5 # 1"),
        ("\u201cname\u201d: \u2018Dad\u2019s robot\u2019", "Dad\u2019s robot"),
        ("name: \u201cBig\u201d Al", "\u201cBig\u201d Al"),
        ("name: \u201cBig\u201d, \u201cbad\u201d", "\u201cBig\u201d, \u201cbad\u201d"),
        ("name: '\u201cBig\u201d'", "\u201cBig\u201d"),
    ],
)
def test_curly_quotes_round_a_whole_value_are_quotes(typed, meant):
    loaded = tuner.load(write("a.yaml", f"game: us-vs-it\n{typed}"))
    assert loaded.name == meant
    assert tuner.load(write("b.yaml", to_yaml(loaded.resolved()))).name == meant


def test_a_scenario_from_a_word_processor_is_the_clean_one():
    clean = (
        "game: us-vs-it\nknobs: {k: -2}\nrules: {robot: {program: ['fist if tank_at(1, 0)', move]}}"
    )
    typed = clean.replace("'f", "\u201cF").replace("'", "\u201d").replace("-2", "\u20132")
    first, second = (
        tuner.load(write("a.yaml", text)) for text in (clean, typed.replace(" ", "\xa0"))
    )
    assert first.base.same_as(second.base)
    assert second.settings.knobs == {"k": -2}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["½ ±", "é", "Zoë × Iñigo — £5", "ß"])
def test_a_few_odd_letters_are_never_taken_for_another_encoding(name, encoding):
    Path("w.yaml").write_bytes(f"{GAME}name: {name}\n".encode(encoding))
    assert tuner.load("w.yaml").name == name


def test_a_comment_in_another_code_page_does_no_harm():
    Path("w.yaml").write_bytes(f"{GAME}name: Tank  # ".encode() + b"\x8d\x81\xe9\n")
    assert tuner.load("w.yaml").name == "Tank"


def test_python_source_is_read_as_python_reads_it():
    source = 'def play(rng):\n    return {"length": len("é")}\n'
    Path("declared.py").write_bytes(f"# coding: cp1252\n{source}".encode("cp1252"))
    assert tuner.load("declared.py").base.play(range(1, 2)).columns["length"] == 1
    Path("undeclared.py").write_bytes(source.encode("cp1252"))
    with pytest.raises(tuner.InputError, match="Save it as UTF-8"):
        tuner.load("undeclared.py")


@pytest.mark.parametrize(
    "values", [{"rules.robot.hp": 7, "rules.robot.program": ["move"]}, {"players": 3}]
)
def test_with_values_gives_what_the_same_text_gives(values):
    changed = tuner.load("stomper").with_values({tuple(k.split(".")): v for k, v in values.items()})
    typed = tuner.load("stomper", set=values)
    assert changed.base.same_as(typed.base)
    assert not changed.base.same_as(tuner.load("stomper").base)
    assert changed.alone().resolved() == typed.alone().resolved()
