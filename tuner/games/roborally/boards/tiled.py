"""Imports Tiled TMX maps drawn with the classic tile sheet of Bergen's INF112 course."""

import base64
import struct
import zlib
from typing import Any
from xml.etree import ElementTree

from tuner.core.setting_types import FACINGS
from tuner.core.views import Square
from tuner.games.roborally.boards.draft import Draft
from tuner.games.roborally.boards.settings import HAMMER, PIT, WRENCH
from tuner.games.roborally.boards.squares import opposite

MAX_LAYERS = 100
_LETTERS = dict(zip("NESW", FACINGS, strict=True))
_TURNED = 0xF0000000
"""The bits with which Tiled marks a tile as flipped or rotated."""
_FIRST_SPRITE = 137


def _by_facing(*ids: int) -> dict[int, str]:
    return dict(zip(ids, FACINGS, strict=True))


_ARTWORK = {0, 5, 39, 40, 47, 101, 102, 103, 48, 56, 64, 72}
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


def read(data: bytes) -> dict[str, Any]:
    root = _root(data)
    draft, docks = Draft(int(root.attrib["width"]), int(root.attrib["height"])), {}
    layers = root.findall(".//layer/data")
    if len(layers) > MAX_LAYERS:
        raise ValueError(f"expected at most {MAX_LAYERS} layers, got {len(layers):,}.")
    # Authors name their layers as they like, so only the tiles count. One may be in several.
    placed = (
        each for layer in layers for each in enumerate(_tiles(layer, draft.width * draft.height))
    )
    for index, tile in dict.fromkeys(placed):
        at = (index % draft.width + 1, index // draft.width + 1)
        if tile in _DOCKS:
            docks[at] = _DOCKS.index(tile)
        else:
            _add(draft, at, tile)
    facing = draft.far_side(list(docks))
    return draft.board([(at, facing) for at in sorted(docks, key=docks.__getitem__)])


def _root(data: bytes) -> ElementTree.Element:
    # Entities can expand without limit, and Tiled never writes one. UTF-16 would hide the word.
    if b"<!ENTITY" in data.replace(b"\0", b""):
        raise ValueError("this file defines XML entities, which a Tiled map never does.")
    try:
        root = ElementTree.fromstring(data)
    except (ElementTree.ParseError, LookupError) as error:
        raise ValueError(f"this is not valid XML: {error}.") from None
    sized = all(
        root.get(key, "").isdecimal() and len(root.attrib[key]) < 9 for key in ("width", "height")
    )
    if root.tag != "map" or not sized or root.get("infinite") == "1":
        raise ValueError("expected a Tiled `map` with a fixed `width` and `height`.")
    return root


def _tiles(layer: ElementTree.Element, count: int) -> list[int]:
    form, text = (layer.get("encoding"), layer.get("compression") or None), layer.text or ""
    if form not in (("csv", None), *(("base64", way) for way in (None, "zlib", "gzip"))):
        raise ValueError(
            "a layer is in a format that is not read. Save it as CSV or Base64 (zlib)."
        )
    try:
        if form[0] == "csv":
            tiles = [int(word) for word in text.replace(",", " ").split()]
        else:
            raw = base64.b64decode(text)
            # Never unpack more than the map can hold. 47 accepts either kind of header.
            raw = zlib.decompressobj(47).decompress(raw, 4 * count + 4) if form[1] else raw
            tiles = [tile for (tile,) in struct.iter_unpack("<I", raw)]
    except (ValueError, zlib.error, struct.error):
        raise ValueError("a layer's data is damaged.") from None
    if len(tiles) != count:
        raise ValueError(
            f"a layer has {'more' if len(tiles) > count else 'fewer'} than the map's {count} tiles."
        )
    return tiles


def _add(draft: Draft, at: Square, tile: int) -> None:
    plain = tile & ~_TURNED
    if tile in _ARTWORK or plain >= _FIRST_SPRITE:
        return
    if tile > 0 and plain != tile:
        raise ValueError(
            f"tile {plain} at {list(at)} is flipped or rotated. Use the tile that points that way."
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
