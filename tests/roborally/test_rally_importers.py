"""The gameMap and Tiled importers, on small files in those formats."""

import base64
import json
import pickle
import struct
import webbrowser
import zlib
from pathlib import Path

import pytest
from positions import write
from rally_positions import mistakes, pose, wall

import tuner


def element(kind, *orientations, **more):
    return {"type": kind, "orientations": list(orientations), **more}


def game_map(squares, width=6, height=3):
    """With two starts, an antenna and a flag, unless `squares` replaces them."""
    squares = {
        (2, 1): [element("StartPoint")],
        (2, 3): [element("StartPoint")],
        (1, 2): [element("Antenna", "right")],
        (6, 3): [element("CheckPoint", count=1)],
        **squares,
    }
    return [
        [squares.get((x, y), [{"type": "Empty"}]) for y in range(1, height + 1)]
        for x in range(1, width + 1)
    ]


def scenario(file, text):
    edition = "2016" if file.endswith("json") else "classic"
    return {"game": f"roborally-{edition}", "players": 2, "rules": {"board": write(file, text)}}


def imported(file, text):
    board = tuner.load(scenario(file, text)).resolved()["rules"]["board"]
    return {**board, "map": [" ".join(row.split()) for row in board["map"].splitlines()]}


@pytest.mark.parametrize("wrap", [lambda body: body, lambda body: {"messageBody": body}])
def test_a_game_map(wrap):
    squares = {
        (3, 1): [element("ConveyorBelt", "right", "left", speed=2)],
        (4, 1): [element("ConveyorBelt", "bottom", "left", speed="1")],
        (5, 1): [element("Gear", "counterclockwise"), element("Wall", "top", "right")],
        (6, 1): [element("CheckPoint", count="2")],
        (3, 2): [{"type": "Pit"}],
        (4, 2): [{"type": "Empty"}, {"type": "EnergySpace", "count": 1}],
        (5, 2): [element("PushPanel", "left", registers=[2, 4])],
        (6, 2): [{"type": "RestartPoint"}],
    }
    board = imported("a.json", json.dumps(wrap({"gameMap": game_map(squares)})))
    assert board["map"] == [". . >> v L .", ". . O E . .", ". . . . . ."]
    assert board["flags"] == [[6, 3], [6, 1]]
    assert board["starts"] == [pose(2, 1, "east"), pose(2, 3, "east")]
    assert board["walls"] == [wall(5, 1, "north"), wall(5, 1, "east")]
    assert board["pushers"] == [pose(5, 2, "west", registers=[2, 4])]
    assert (board["antenna"], board["reboots"]) == (pose(1, 2, "east"), [pose(6, 2, "east")])
    assert board["plates"] == [{"from": [1, 1], "to": [3, 3]}, {"from": [4, 1], "to": [6, 3]}]
    assert board["straight"] == []


def test_a_laser_that_is_repeated_along_its_beam_fires_once():
    beam = {(x, 2): [element("Laser", "right", count=2)] for x in (3, 4, 5)}
    beam[3, 2].append(element("Wall", "left"))
    board = imported("a.json", json.dumps({"gameMap": game_map(beam)}))
    assert board["lasers"] == [pose(3, 2, "east", beams=2)]


def test_a_belt_with_no_curve_from_the_side_that_feeds_it_is_straight():
    belts = {
        (3, 2): [element("ConveyorBelt", "right", "left", speed=1)],
        (4, 2): [element("ConveyorBelt", "bottom", "top", speed=1)],
    }
    assert imported("a.json", json.dumps({"gameMap": game_map(belts)}))["straight"] == [[4, 2]]


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ("{", "not valid JSON"),
        ("[]", "expected a `gameMap`"),
        ({(3, 1): [element("RotatingBelt", "up")]}, "`RotatingBelt` at [3, 1] is from the older"),
        ({(3, 1): [element("Portal")]}, "cannot read the element at [3, 1]"),
        ({(3, 1): [element("Laser")]}, "cannot read the element at [3, 1]"),
        ({(3, 1): [7]}, "cannot read the element at [3, 1]"),
        ({(3, 1): [element("CheckPoint", count=3)]}, "with none missing, got 1, 3"),
    ],
)
def test_a_faulty_game_map(contents, message):
    text = contents if isinstance(contents, str) else json.dumps({"gameMap": game_map(contents)})
    said = mistakes(scenario("a.json", text))
    assert "a.json" in said and message in said


def tiled(*layers, packed=False, more=""):
    def data(rows):
        tiles = [tile for row in rows for tile in row]
        if not packed:
            return f'<data encoding="csv">{",".join(map(str, tiles))}</data>'
        raw = zlib.compress(struct.pack(f"<{len(tiles)}I", *tiles))
        return f'<data encoding="base64" compression="zlib">{base64.b64encode(raw).decode()}</data>'

    body = "".join(f'<layer name="any">{data(rows)}</layer>' for rows in layers)
    size = f'width="{len(layers[0][0])}" height="{len(layers[0])}" tilewidth="30" tileheight="30"'
    return f"<map {size}>{more}{body}</map>"


GROUND = [[5, 15, 7, 5], [52, 36, 6, 54], [14, 5, 53, 5], [5, 5, 5, 5], [5, 122, 121, 5]]
FITTINGS = [[63, 0, 0, 55], [0, 0, 0, 0], [0, 93, 102, 16], [4, 0, 0, 137], [0, 0, 0, 0]]


@pytest.mark.parametrize("packed", [False, True])
def test_a_tiled_map(packed):
    board = imported("a.tmx", tiled(GROUND, FITTINGS, packed=packed))
    assert board["map"] == [". W H .", "> v O R", ">> . L .", ". . . .", ". . . ."]
    assert (board["flags"], board["starts"]) == ([[4, 1], [1, 1]], [pose(3, 5), pose(2, 5)])
    assert board["lasers"] == [pose(2, 3, "east", beams=2)]
    assert board["pushers"] == [pose(1, 4, "east", registers=[2, 4])]
    sides = [wall(2, 3, "west"), wall(4, 3, "north"), wall(4, 3, "east"), wall(1, 4, "west")]
    assert board["walls"] == sides


def test_docks_in_the_west_face_east():
    board = imported("a.tmx", tiled([[121, 5, 5, 55], [122, 5, 5, 5]]))
    assert board["starts"] == [pose(1, 1, "east"), pose(1, 2, "east")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("<map", "not valid XML"),
        ("<tileset/>", "expected a Tiled `map`"),
        (tiled([[55, 99]]), "tile 99 at [2, 1] is not one of"),
        (tiled([[55, 52 | 2**31]]), "tile 52 at [2, 1] is flipped or rotated"),
        (tiled([[55, 5]], [[0]]), "a layer has fewer than the map's 2 tiles"),
        (tiled([[5, 121]]), "got none"),
        (tiled([[55, 5]], packed=True).replace("eJ", "AA"), "a layer's data is damaged"),
        (tiled([[55, 5]]).replace("<map", '<map orientation="hexagonal"'), "is `hexagonal`"),
        (tiled([[55] * 41]), "1 to 40 squares a side"),
        ('<!DOCTYPE map [<!ENTITY a "b">]><map/>', "defines XML entities"),
    ],
)
def test_a_faulty_tiled_map(text, message):
    assert message in mistakes(scenario("a.tmx", text))


def test_a_courses_only_token_serves_all_of_it_from_the_start_strip():
    token = {(1, 1): [element("RestartPoint", "right")], (4, 1): [element("Pit")]}
    keys = scenario("a.json", json.dumps({"gameMap": game_map(token)}))
    seats = [{"script": [["move2"]]}, {"script": [[]]}]
    point = tuner.load(keys | {"players": seats}, set={"rules.max_turns": 1}).base
    assert list(point.match.retell(1, 1).frames[-1].pieces["Seat 1"]["at"]) == [1, 1]


RACE = [[121, 5, 5, 5, 55], [122, 5, 5, 5, 5], [5, 5, 5, 5, 5]]


def tile_set(first, name, more=""):
    return f'<tileset firstgid="{first}" source="{name}.tsx" {more}/>'


def shifted(rows, by):
    return [[tile and tile + by for tile in row] for row in rows]


@pytest.mark.parametrize("robots", [8, 200])
def test_tiles_count_from_their_tile_sets_first(robots):
    sets = tile_set(1, "robots") + tile_set(robots + 1, "tiles")
    sprites = [[6, 0, 0, 0], *[[0] * 4] * 4]
    text = tiled(shifted(GROUND, robots), shifted(FITTINGS, robots), sprites, more=sets)
    assert imported("a.tmx", text) == imported("a.tmx", tiled(GROUND, FITTINGS))


def test_a_sheet_that_is_listed_twice_is_read_twice():
    sets = tile_set(1, "tiles") + tile_set(137, "tiles")
    pit = [[0, 0, 142, 0, 0], *[[0] * 5] * 2]
    assert imported("a.tmx", tiled(RACE, pit, more=sets))["map"][0] == ". . O . ."


@pytest.mark.parametrize(
    ("place", "rows"),
    [
        ('x="60" y="30" width="30" height="30"', [". . O . .", ". . . . ."]),
        ('x="55.5" y="64"', [". . . . .", ". . O . ."]),
        ('x="30" y="60" width="60" height="30"', [". . . . .", ". O O . ."]),
    ],
)
def test_a_tile_placed_as_an_object(place, rows):
    objects = f'<objectgroup><object gid="6" {place}/><object x="1" y="1"/></objectgroup>'
    text = tiled(RACE).replace("</map>", f"{objects}</map>")
    assert imported("a.tmx", text)["map"][:2] == rows


@pytest.mark.parametrize(
    "wrap",
    [
        '<layer name="Old pits" visible="0">{}</layer>',
        '<group visible="0"><layer name="Old pits">{}</layer></group>',
    ],
)
def test_a_hidden_layer_is_not_played(wrap):
    pits = wrap.format(f'<data encoding="csv">0,0,6{",0" * 12}</data>')
    text = tiled(RACE).replace("</map>", f"{pits}</map>")
    assert imported("a.tmx", text) == imported("a.tmx", tiled(RACE))
    assert pits_in(text.replace(' visible="0"', "")) == [(3, 1)]


def pits_in(text):
    rows = [row.split() for row in imported("a.tmx", text)["map"]]
    return [(x, y) for y, row in enumerate(rows, 1) for x, t in enumerate(row, 1) if t == "O"]


def with_more(more, sets=""):
    return tiled(RACE, more=sets).replace("</map>", f"{more}</map>")


PIT = '<object gid="6" x="60" y="30" width="30" height="30"/>'
PITS = f'<data encoding="csv">0,0,6{",0" * 12}</data>'


@pytest.mark.parametrize(
    ("more", "pits"),
    [
        (f'<objectgroup offsetx="30" offsety="30">{PIT}</objectgroup>', [(4, 2)]),
        (f'<layer offsetx="-30" offsety="60">{PITS}</layer>', [(2, 3)]),
        (f'<group offsety="30"><layer offsety="30">{PITS}</layer></group>', [(3, 3)]),
        (f'<layer offsety="-30">{PITS}</layer>', []),
        (f'<layer opacity="0.0">{PITS}</layer>', []),
        (f"<layer>{PITS}</layer><layer>{PITS.replace('6', '5')}</layer>", []),
        (f'<layer>{PITS}</layer><layer opacity="0.5">{PITS.replace("6", "5")}</layer>', [(3, 1)]),
    ],
)
def test_tiles_are_where_tiled_draws_them(more, pits):
    assert pits_in(with_more(more)) == pits


@pytest.mark.parametrize(
    ("alignment", "inside", "pit"),
    [
        ("unspecified", "", (3, 1)),
        ("topleft", "", (3, 2)),
        ("bottomright", "", (2, 1)),
        ("topright", "", (2, 2)),
        ("topleft", '<tileoffset x="30" y="0"/>', (4, 2)),
    ],
)
def test_a_tile_sets_alignment_counts_in_the_map_or_in_a_file_of_its_own(alignment, inside, pit):
    own = f'<tileset firstgid="1" name="tiles" objectalignment="{alignment}">{inside}</tileset>'
    objects, wide = f"<objectgroup>{PIT}</objectgroup>", [[*row, 5] for row in RACE]
    write("tiles.tsx", own)
    for sets in (own, tile_set(1, "tiles")):
        assert pits_in(tiled(wide, more=sets).replace("</map>", f"{objects}</map>")) == [pit]


def test_an_object_takes_its_tile_from_its_template():
    objects = '<objectgroup><object template="parts/pit.tx" x="60" y="60"/></objectgroup>'
    text = with_more(objects, '<tileset firstgid="1" name="factory" tilecount="136" columns="8"/>')
    assert "the template `parts/pit.tx`, which is missing" in mistakes(scenario("a.tmx", text))
    pit = '<object gid="15" width="30" height="30"/>'
    write("parts/pit.tx", f"<template>{tile_set(10, '../factory')}{pit}</template>")
    assert pits_in(text) == [(3, 2)]
    write("parts/pit.tx", f"<template>{tile_set(10, 'traps')}{pit}</template>")
    assert "is from the tile set `traps.tsx`" in mistakes(scenario("a.tmx", text))


def test_a_second_tile_set_is_read_if_it_has_the_sheets_picture_and_otherwise_named():
    def sets(picture):
        return "".join(
            f'<tileset firstgid="{first}" name="{name}"><image source="{file}"/></tileset>'
            for first, name, file in ((1, "tiles", "tiles.png"), (137, "traps", picture))
        )

    layer = f"<layer>{PITS.replace('6', '142')}</layer>"
    assert pits_in(with_more(layer, sets("../tiles.png"))) == [(3, 1)]
    said = mistakes(scenario("a.tmx", with_more(layer, sets("traps.png"))))
    assert "[3, 1]" in said and "the tile set `traps`" in said


def test_blank_tiles_are_ignored():
    blanks = [80, 88, 96, 104, 111, 112, 119, 120, 125, 126, 127, 128, 133, 134, 135, 136]
    over = [[[tile] * 5] * 3 for tile in blanks]
    assert imported("a.tmx", tiled(RACE, *over)) == imported("a.tmx", tiled(RACE))


@pytest.mark.parametrize(
    "text",
    [
        tiled([[1, 1, 1, 2], [1, 9, 1, 1], [3, 1, 1, 5]], more=tile_set(1, "mine")),
        tiled([[200, 200, 200, 55], [200, 200, 200, 5]], more=tile_set(1, "mine")),
        tiled(RACE, more=tile_set(1, "mine", 'tilecount="144" columns="12"')),
        tiled([[1, 2], [3, 4]], more=tile_set(1, "mine", 'tilecount="48" columns="8"')),
    ],
)
def test_another_tile_sheet_is_refused_as_that(text):
    assert "drawn with another tile sheet (`mine.tsx`)" in mistakes(scenario("a.tmx", text))


def test_a_flag_on_a_belt_is_warned_of_until_the_scenario_decides():
    keys = scenario("a.tmx", tiled(RACE, [[0, 0, 0, 52, 50], *[[0] * 5] * 2]))
    (warning,) = tuner.check(keys)
    assert "a belt runs under flag 1 at [5, 1]" in warning and "flags_ride" in warning
    assert pickle.loads(pickle.dumps(tuner.load(keys))).warnings(False) == [warning]
    assert tuner.check(tuner.load(keys, set={"rules.board.flags": [[3, 3]]})) == []
    swept = {"game": keys["game"], "players": 2, "sweep": {"rules.board": ["laser-lab", "a.tmx"]}}
    assert tuner.check(swept) == [warning]
    belts = {(5, 3): [element("ConveyorBelt", "right", "left", speed=1)]}
    belts[6, 3] = [element("ConveyorBelt", "top", "left", speed=1), element("CheckPoint")]
    said = tuner.check(scenario("a.json", json.dumps({"gameMap": game_map(belts)})))
    assert "a belt runs under flag 1 at [6, 3]" in said[0]


def test_a_file_with_some_keys_changed():
    board = {"file": write("a.tmx", tiled(RACE)), "flags": [[3, 3]]}
    write("base.yaml", "game: roborally-classic\nplayers: 2\nrules: {board: laser-lab}")
    found = tuner.load({"extends": "base.yaml", "rules": {"board": board}}).settings.rules.board
    assert (found.width, found.flags, found.lasers) == (5, [(3, 3)], [])


@pytest.mark.parametrize(
    "varied",
    [
        lambda boards: {"sweep": {"rules.board": list(boards.values())}},
        lambda boards: {"sweep": {"rules.board": boards}},
        lambda boards: {"variants": {name: {"rules.board": b} for name, b in boards.items()}},
    ],
)
def test_an_imported_flag_rides_its_belt_when_told_to(varied):
    file = write("a.tmx", tiled(RACE, [[0, 0, 0, 52, 50], *[[0] * 5] * 2]))
    boards = {
        "fixed": {"file": file, "flags_ride": False},
        "riding": {"file": file, "flags_ride": True},
    }
    keys = {"game": "roborally-classic", "players": 2} | varied(boards)
    assert tuner.check(keys) == []
    fixed, riding = tuner.sweep(keys, games=50).data["points"]
    assert fixed["metrics"] != riding["metrics"]


@pytest.mark.slow
def test_check_draws_a_board_with_or_without_a_scenario(cli, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", lambda address: opened.append(address) or True)
    write("<b>.tmx", tiled(RACE, [[0, 0, 0, 52, 50], *[[0] * 5] * 2]))
    done = cli("check", "<b>.tmx", "three-floors", "--open")
    assert "<b>.tmx: ok (RoboRally (classic))" in done.stdout
    pages = sorted(Path("reports").glob("*/board.html"))
    assert opened == [page.resolve().as_uri() for page in pages]
    alone, swept = (page.read_text(encoding="utf-8") for page in pages)
    assert "5 columns by 3 rows" in alone and "flags_ride" in alone and "<b>" not in alone
    assert swept.count("<img") == 3 and "rules.board: foundry" in swept
    assert cli("check", write("bad.tmx", "<map"), "--open").exit_code == 2
