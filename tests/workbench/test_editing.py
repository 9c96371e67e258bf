"""Controls come from each game's settings, and what they write is a plain scenario."""

import re
from unittest import mock

import pytest
from browsing import NOT_PLAIN
from hypothesis import given, settings
from hypothesis import strategies as st

import tuner
from tuner import commands, games
from tuner.core.metrics import Metric
from tuner.runner.progress import Progress
from tuner.workbench.actions import figures
from tuner.workbench.actions.bench import Bench
from tuner.workbench.actions.editing import Change, edit
from tuner.workbench.actions.wording import Wording
from tuner.workbench.folder import Folder, built_in

pytestmark = pytest.mark.xdist_group("workbench")


def each(controls):
    for control in controls:
        yield from each(control["parts"]) if "parts" in control else [control]


def loaded(workbench, text):
    return tuner.load(workbench.folder / workbench.write("loaded.yaml", text))


def shown(found):
    """Yield the words that a part of an answer puts on the page."""
    if isinstance(found, dict):
        for key, value in found.items():
            is_shown = key in ("title", "help", "label", "hint", "meaning", "kept", "value")
            yield from [value] if is_shown and isinstance(value, str) else shown(value)
    elif isinstance(found, list):
        for each in found:
            yield from shown(each)


@pytest.mark.slow
def test_every_bundled_scenario_opens_in_plain_words(workbench):
    for name in built_in():
        found = workbench.edit(text := workbench.ask("read", name=name)["text"])
        assert found["mistakes"] == [], name
        words = [*shown([found["controls"], workbench.ask("forms", file="a.yaml", text=text)])]
        assert len(words) > 30
        assert [each for each in words if NOT_PLAIN.search(each)] == [], name


@pytest.mark.parametrize(
    ("text", "robot"),
    [
        (built_in()["bundled:dragon"].read_text(encoding="utf-8"), ("rules", "robot")),
        (
            "game: us-vs-it-arena\nplayers: [robot: dragon, robot: sapper]\n",
            ("players", 0, "robot"),
        ),
    ],
    ids=["written", "borrowed"],
)
def test_a_robots_weapons_are_added_and_removed(tmp_path, text, robot):
    bench, path = Bench(Folder(tmp_path), Progress(), print, set()), (*robot, "weapons")
    changes = [
        Change(path=(*path, "ray"), value={"line": [3, 2, 1]}),
        Change(path=(*robot, "program"), value=["ray", "move"]),
        Change(path=(*path, "flame"), remove=True),
    ]
    found = edit(bench, "a.yaml", text, text, changes)
    assert (found["mistakes"], found["refused"]) == ([], [])
    shown = {c["path"]: c["value"] for c in each(found["controls"])}
    assert [at[len(path) :] for at in shown if at[: len(path)] == path] == [("ray", "line")]
    assert shown[(*robot, "hp")] == 14


def test_an_inherited_weapon_is_not_removed(tmp_path):
    bench, text = Bench(Folder(tmp_path), Progress(), print, set()), "extends: dragon\n"
    change = Change(path=("rules", "robot", "weapons", "flame"), remove=True)
    found = edit(bench, "a.yaml", text, text, [change])
    assert (found["text"], [each["path"] for each in found["refused"]]) == (text, [change.path])


def test_a_sentence_names_boxes_and_settings_by_their_labels():
    plainly = Wording({"rules.robot.hp": "Robot hit points"}, commands.find("explain"))
    said = plainly("a.yaml:3: rules.robot.hp: needs `--budget 9` at [2, 3].\n    line 3 | hp: null")
    assert said == "“Robot hit points”: needs “Games in all” at 9 at column 2, row 3."
    assert plainly("A log would tell: `tuner handicaps SCENARIO LOG`.") == "A log would tell."
    assert plainly("Try `tuner tournament a b` too.") == "Try “Who beats whom?” too."
    plainly = Wording(metrics=[Metric("timeout", "Time runs out", "", "rate")])
    assert plainly("`timeout < 5%`") == plainly("`timeout < 0.05`") == "“Time runs out” under 5%"


@pytest.mark.slow
@pytest.mark.parametrize("game", games.names())
def test_each_control_writes_back_what_it_shows(workbench, game):
    text = games.find(game).starter.read_text(encoding="utf-8")
    changes = [
        {"path": c["path"], "typed" if c["kind"] in ("text", "lines") else "value": c["value"]}
        for c in each(workbench.edit(text)["controls"])
        if c["kind"] not in ("board", "table", "summary") and c["value"] not in (None, "")
    ]
    found = workbench.edit(text, *changes[:: 1 + len(changes) // 25])
    assert (found["mistakes"], found["refused"]) == ([], [])
    assert loaded(workbench, found["text"]).base.same_as(loaded(workbench, text).base)


@pytest.mark.slow
@pytest.mark.parametrize("text", ["extends: roborally-2016", "game: roborally-classic"])
def test_painting_a_named_board_keeps_the_rest_of_it(workbench, text):
    before = loaded(workbench, text).resolved()["rules"]["board"]
    strokes = [
        {"stroke": {"brush": "Pit", "squares": [[9, 2]]}},
        {"stroke": {"brush": "Wall", "squares": [[6, 4]], "facing": "west"}},
    ]
    found = workbench.edit(text + "\n", *strokes)
    after = loaded(workbench, found["text"]).resolved()["rules"]["board"]
    assert after["map"].splitlines()[1].split()[8] == "O"
    assert after["walls"] == [*before["walls"], {"at": [6, 4], "side": "west"}]
    assert (after["flags"], after["starts"]) == (before["flags"], before["starts"])
    cleared = loaded(workbench, workbench.edit(found["text"], *strokes)["text"])
    assert cleared.base.same_as(loaded(workbench, text).base)


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["", "rules: {cards: other.csv}\n"])
def test_cards_are_changed_added_and_removed_whichever_file_they_are_from(workbench, rules):
    file = f"cards{len(rules)}/orchard.yaml"
    scenario = tuner.new("orchard", workbench.folder / file)
    sheet = scenario.with_name("cards.csv").read_text()
    scenario.with_name("other.csv").write_text(sheet.replace("pear,5", "quince,6"))
    scenario.write_text(text := scenario.read_text() + rules)

    def cards():
        found = tuner.load(scenario).resolved()["rules"]["cards"].items()
        return {name: row for name, row in found if isinstance(row, dict)}

    wanted = cards()
    wanted["crab_apple"]["cost"] = 9
    wanted["big_fig"] = wanted.pop("weed")
    changes = [("crab_apple", {"cost": "9"}), ("Big fig", wanted["big_fig"]), ("weed", {})]
    changes += [("Plum 2", wanted["plum"]), ("plum_2", {})]
    edits = ({"path": ["rules", "cards", name], "card": cells} for name, cells in changes)
    found = workbench.edit(text, *edits, file=file)
    assert (found["mistakes"], found["refused"]) == ([], [])
    scenario.write_text(found["text"])
    assert cards() == wanted
    assert ("quince" in wanted, "pear" in wanted) == (bool(rules), not rules)


LINES = {
    "head": "# Class 4b\ngame: us-vs-it\ngames:   200\nplayers: 2   # Ann and Bo\nrules:\n",
    "tanks": "    tanks: {hp: 4}   # as in the box\n",
    "robot": "    robot:\n",
    "hp": "        HP:   10     # was 12\n",
    "laser": "        laser: [4, 3,  2, 1]  # far\n",
    "fist": "        fist: |  # front on top\n          1 2 1\n          1 . 1\n          . . .\n",
    "program": "        program:\n",
}
STEPS = [
    "        # first, shoot\n        - Laser Eye if a tank is in front of the robot\n",
    "        - Move forward   # Ann's\n",
    "        - Move forward   # Bo's\n",
    "        -   fist if would_hit\n",
]
ROBOT, SMALL = ["rules", "robot"], st.integers(1, 6)
EDITS = st.one_of(
    st.tuples(st.just("hp"), SMALL.map(lambda n: {"path": [*ROBOT, "hp"], "typed": str(n)})),
    st.tuples(
        st.just("tanks"), SMALL.map(lambda n: {"path": ["rules", "tanks", "hp"], "value": n})
    ),
    st.tuples(
        st.just("laser"), SMALL.map(lambda n: {"path": [*ROBOT, "laser", n % 4], "value": n})
    ),
    st.tuples(
        st.just("fist"), SMALL.map(lambda n: {"path": [*ROBOT, "fist"], "value": [[n, 0, 1]] * 3})
    ),
    st.tuples(
        st.just("new"), SMALL.map(lambda n: {"path": ["rules", "max_turns"], "value": 9 + n})
    ),
    st.tuples(
        st.just("new"), SMALL.map(lambda n: {"stroke": {"brush": "Obstacle", "squares": [[n, 4]]}})
    ),
    st.tuples(st.just("steps"), st.lists(st.integers(0, 4), min_size=1, max_size=5, unique=True)),
)


def page_figures(folder, file, text):
    """Give the figures that the page is sent last. Its charts would take most of the time."""
    sent = []
    with mock.patch.object(figures, "_charts", return_value=[]):
        figures.figures(Bench(Folder(folder), Progress(), sent.append, set()), file, text, None)
    return sent[-1]["pin"]["figures"]


@pytest.mark.slow
@settings(max_examples=15)
@given(st.lists(EDITS, min_size=1, max_size=6))
def test_after_any_edits_the_other_lines_stay_and_the_file_gives_the_figures(workbench, edits):
    name = workbench.write("any.yaml", "".join([*LINES.values(), *STEPS, "# the end\n"]))
    opened, steps = workbench.ask("read", name=name), STEPS
    text = opened["text"]
    for part, change in edits:
        if part == "steps":
            items = [n if n < len(steps) else "wait" for n in change]
            steps = [steps[n] if n != "wait" else "        - wait\n" for n in items]
            change = {"path": [*ROBOT, "program"], "items": items}
        text = workbench.edit(text, change)["text"]
    workbench.ask("save", file=name, text=text, version=opened["version"])
    saved, touched = (workbench.folder / name).read_text(), {part for part, _ in edits}
    untouched = [lines for part, lines in LINES.items() if part not in touched]
    assert re.search(".*".join(map(re.escape, [*untouched, "# the end"])), saved, re.S)
    assert LINES["program"] + "".join(steps) in saved
    assert all(note in saved for note in re.findall("#.*", "".join(LINES.values())))
    page = page_figures(workbench.folder, name, text)
    ran = tuner.run(workbench.folder / name).table.iloc[0]
    assert [page[n].mean for n in ("escaped", "turns")] == pytest.approx([ran.escaped, ran.turns])


def test_saving_keeps_line_ends_and_never_overwrites_an_edit(workbench):
    name = workbench.write("windows.yaml", "\ufeff# mine\r\nextends: stomper\r\n")
    opened = workbench.ask("read", name=name)
    text = workbench.edit(opened["text"], {"path": ["games"], "value": 7})["text"]
    workbench.ask("save", file=name, text=text, version=opened["version"])
    saved = b"# mine\r\nextends: stomper\r\ngames: 7\r\n"
    assert "changed elsewhere" in workbench.refusal(
        "save", file=name, text="", version=opened["version"]
    )
    assert "exists already" in workbench.refusal("save", file=name, text="", version=None)
    assert (workbench.folder / name).read_bytes() == saved
