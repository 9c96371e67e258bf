"""Imports Tiled TMX maps drawn with the classic tile sheet of Bergen's INF112 course."""

import re
from collections import Counter
from typing import Any

from tuner.core.errors import listed
from tuner.core.game_features import ReadBeside
from tuner.core.setting_types import FACINGS
from tuner.core.views import Square
from tuner.games.roborally.boards import tmx
from tuner.games.roborally.boards.draft import Draft
from tuner.games.roborally.boards.settings import HAMMER, PIT, WRENCH
from tuner.games.roborally.boards.squares import opposite
from tuner.games.roborally.boards.tmx import Tile, TileSet, named

_LETTERS = dict(zip("NESW", FACINGS, strict=True))
_TILES, _COLUMNS, _FLOOR = 136, 8, 5
_ROBOTS = re.compile(r"robots?(?![a-z])|player", re.IGNORECASE)
"""In the name of a layer or a tile set that has the robots' pictures."""


def _by_facing(*ids: int) -> dict[int, str]:
    return dict(zip(ids, FACINGS, strict=True))


_BLANKS = (80, 88, 96, 104, 111, 112, 119, 120, *range(125, 129), *range(133, 137))
_ARTWORK = {0, _FLOOR, 39, 40, 47, 101, 102, 103, 48, 56, 64, 72, *_BLANKS}
_TOKENS = {
    **dict.fromkeys((6, 91, 92, *range(105, 111), *range(113, 119)), PIT),
    **{15: WRENCH, 7: HAMMER, 53: "L", 54: "R"},
}
_FLAGS = (55, 63, 71, 79)
_DOCKS = (121, 122, 123, 124, 129, 130, 131, 132)
_WALLS = {31: "N", 23: "E", 29: "S", 30: "W", 16: "NE", 24: "NW", 32: "SW", 8: "SE"}
_LASERS = {1: _by_facing(37, 38, 45, 46), 2: _by_facing(87, 93, 94, 95)}
_PUSHERS = {(1, 3, 5): _by_facing(3, 12, 9, 10), (2, 4): _by_facing(11, 4, 1, 2)}
# By exit: the sides that each tile is entered from, its normal id and its express id.
_BELT_TILES = {
    "north": {
        "S": (49, 13),
        "W": (42, 26),
        "E": (43, 27),
        "SW": (57, 73),
        "SE": (65, 77),
        "EW": (69, 84),
    },
    "east": {
        "W": (52, 14),
        "S": (35, 19),
        "N": (41, 25),
        "WN": (58, 74),
        "WS": (66, 78),
        "NS": (61, 81),
    },
    "south": {
        "N": (50, 21),
        "E": (33, 17),
        "W": (36, 20),
        "NE": (59, 75),
        "NW": (67, 86),
        "EW": (62, 82),
    },
    "west": {
        "E": (51, 22),
        "S": (34, 18),
        "N": (44, 28),
        "ES": (60, 76),
        "EN": (68, 85),
        "NS": (70, 83),
    },
}
_BELTS = {
    tile: (facing, speed, [_LETTERS[letter] for letter in entries])
    for facing, tiles in _BELT_TILES.items()
    for entries, ids in tiles.items()
    for speed, tile in enumerate(ids, 1)
}


def read(data: bytes, beside: ReadBeside) -> dict[str, Any]:
    drawing = tmx.Map(data, beside)
    draft, docks = Draft(drawing.width, drawing.height), {}
    # Authors name their layers as they like, so only the tiles count.
    drawn = drawing.tiles()
    sheet = _sheet(drawing.tile_sets, drawn, draft)
    floors = {t.at: n for n, t in enumerate(drawn) if t.opaque and _is_floor(sheet, t)}
    showing = [tile for n, tile in enumerate(drawn) if n >= floors.get(tile.at, 0)]
    # One tile may be in several layers, and then its highest place counts.
    own = [(tile.at, tile.number, tile.turned) for tile in showing if _is_on(sheet, tile)]
    for at, number, turned in reversed(dict.fromkeys(reversed(own))):
        if number in _DOCKS:
            docks[at] = _DOCKS.index(number)
        elif number not in _ARTWORK and number <= _TILES:
            _add(draft, at, number, turned)
    for tile in showing:
        if not _is_on(sheet, tile) and tile.at not in docks:
            _check_is_a_robot(tile)
    facing = draft.far_side(list(docks))
    return draft.board([(at, facing) for at in sorted(docks, key=docks.__getitem__)])


def _is_on(sheet: TileSet, tile: Tile) -> bool:
    """Tell whether a tile is on the sheet, which a map may list twice and a template again."""
    return tile.tile_set is sheet or tile.tile_set.same_as(sheet)


def _is_floor(sheet: TileSet, tile: Tile) -> bool:
    """Tell whether a tile is floor, whose picture fills its square and covers all under it."""
    return tile.number == _FLOOR and _is_on(sheet, tile)


def _check_is_a_robot(tile: Tile) -> None:
    if not _ROBOTS.search(f"{tile.tile_set.name} {tile.layer}"):
        raise ValueError(
            f"the tile at {list(tile.at)}, in the layer {named(tile.layer)}, is from the tile set "
            f"{named(tile.tile_set.name)}, whose pictures are not known. Draw it with the "
            "RoboRally sheet, or hide the layer if it is no part of the board."
        )


def _sheet(sets: list[TileSet], drawn: list[Tile], draft: Draft) -> TileSet:
    """Return the tile set that is the RoboRally sheet."""

    def marks(each: TileSet) -> tuple[int, int]:
        found = Counter(tile.number for tile in drawn if _is_on(each, tile))
        return sum(any(found[n] for n in kind) for kind in (_FLAGS, _DOCKS)), found[_FLOOR]

    shaped = [s for s in sets if len(s.numbers) >= _TILES and s.columns in (0, _COLUMNS)]
    best = max(shaped, key=marks, default=None)
    if best and marks(best)[0] < 2 and drawn:
        # The file does not show its pictures, but most of any factory is floor.
        usual, count = Counter(_is_on(best, t) and t.number for t in drawn).most_common(1)[0]
        covers = count >= max(draft.width * draft.height / 4, 3)
        best = None if covers and usual != _FLOOR else best
    if best is None:
        names = f" ({listed((named(each.name) for each in sets[:4]), 'and')})"
        raise ValueError(
            f"this map is drawn with another tile sheet{names if sets[0].name else ''}. "
            f"Only that of Bergen's INF112 course is read: it has {_TILES} tiles, {_COLUMNS} to a "
            f"row, and tile {_FLOOR} is the floor. Write the board as a `map` instead."
        )
    return best


def _add(draft: Draft, at: Square, tile: int, turned: bool) -> None:
    if turned:
        raise ValueError(
            f"tile {tile} at {list(at)} is flipped or rotated. Use the tile that points that way."
        )
    if tile in _TOKENS:
        draft.lay(at, _TOKENS[tile])
    elif tile in _BELTS:
        draft.belt(at, *_BELTS[tile])
    elif tile in _FLAGS:
        draft.flags.append((_FLAGS.index(tile) + 1, at))
    elif tile in _WALLS:
        draft.walls += ((at, _LETTERS[letter]) for letter in _WALLS[tile])
    elif beams := next((beams for beams, tiles in _LASERS.items() if tile in tiles), None):
        draft.lasers.append((at, _LASERS[beams][tile], beams))
        draft.walls.append((at, opposite(_LASERS[beams][tile])))
    elif on := next((on for on, tiles in _PUSHERS.items() if tile in tiles), None):
        draft.pushers.append((at, _PUSHERS[on][tile], list(on)))
        draft.walls.append((at, opposite(_PUSHERS[on][tile])))
    else:
        raise ValueError(f"tile {tile} at {list(at)} is not one of the RoboRally tile sheet's.")
