"""Controls come from each game's settings, and what they write is a plain scenario."""

import pytest

import tuner
from tuner import games
from tuner.workbench.folder import built_in

pytestmark = pytest.mark.xdist_group("workbench")


def each(controls):
    for control in controls:
        yield from each(control["parts"]) if "parts" in control else [control]


def loaded(workbench, text):
    return tuner.load(workbench.folder / workbench.write("loaded.yaml", text))


@pytest.mark.slow
def test_every_bundled_scenario_opens_without_a_mistake(workbench):
    for name in built_in():
        assert workbench.edit(workbench.ask("read", name=name)["text"])["mistakes"] == [], name


@pytest.mark.slow
@pytest.mark.parametrize("game", games.names())
def test_each_control_writes_back_what_it_shows(workbench, game):
    text = games.find(game).starter.read_text(encoding="utf-8")
    changes = [
        {"path": c["path"], "typed" if c["kind"] in ("text", "lines") else "value": c["value"]}
        for c in each(workbench.edit(text)["controls"])
        if c["kind"] not in ("board", "table") and c["value"] not in (None, "")
    ]
    found = workbench.edit(text, *changes[:: 1 + len(changes) // 25])
    assert (found["mistakes"], found["refused"]) == ([], [])
    assert loaded(workbench, found["text"]).base.same_as(loaded(workbench, text).base)


@pytest.mark.slow
@pytest.mark.parametrize("text", ["extends: roborally-2016", "game: roborally-classic"])
def test_painting_a_named_board_keeps_the_rest_of_it(workbench, text):
    before = loaded(workbench, text).resolved()["rules"]["board"]
    strokes = [
        {"brush": "Pit", "square": [9, 2]},
        {"brush": "Wall", "square": [6, 4], "facing": "west"},
    ]
    found = workbench.edit(text + "\n", *strokes)
    after = loaded(workbench, found["text"]).resolved()["rules"]["board"]
    assert after["map"].splitlines()[1].split()[8] == "O"
    assert after["walls"] == [*before["walls"], {"at": [6, 4], "side": "west"}]
    assert (after["flags"], after["starts"]) == (before["flags"], before["starts"])
    cleared = loaded(workbench, workbench.edit(found["text"], *strokes)["text"])
    assert cleared.base.same_as(loaded(workbench, text).base)


@pytest.mark.slow
def test_a_sheet_of_cards_is_a_table_of_controls(workbench):
    scenario = tuner.new("orchard", workbench.folder / "cards" / "orchard.yaml")
    text, file = scenario.read_text(encoding="utf-8"), "cards/orchard.yaml"
    found = workbench.edit(text, file=file)
    (table,) = (control for control in each(found["controls"]) if control["kind"] == "table")
    path = [*table["path"], table["value"][0][0], "cost"]
    scenario.write_text(workbench.edit(text, {"path": path, "typed": "9"}, file=file)["text"])
    assert tuner.load(scenario).resolved()["rules"]["cards"][path[2]]["cost"] == 9
    assert {"cards/orchard.py", "cards/cards.csv"} <= {*found["uses"]}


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


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "secret"),
    [
        (
            "game: shared-bots\nplayers: [{}, {name: Bo, hand: [glitch, abort], script: []}]",
            "Glitch",
        ),
        ("game: roborally-classic\nplayers: [{}, {name: Bo}]", "Bo holds"),
        ("game: roborally-2016\nplayers: [{}, {name: Bo}]", "Bo programs"),
    ],
)
def test_a_seat_is_sent_only_what_it_may_see(workbench, text, secret):
    text += "\nrules: {deck: {glitch: 0}}" * ("shared" in text)
    moves, asked = [], {"file": "seen.yaml", "text": text, "number": 3, "people": [0]}
    while len(moves) < 12:
        now = workbench.ask("play", **asked, moves=moves)
        assert secret not in str(now)
        moves.append(now["moves"][-1]["words"])
    assert now["total"] > 3
    story = loaded(workbench, text).base.match.retell(1, 3)
    assert secret in str(story.frames)
