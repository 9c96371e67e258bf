"""The tiles of a map, where the editor Tiled draws them, whatever they picture."""

import base64
import posixpath
import struct
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from pathlib import PurePosixPath
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from tuner.core.errors import shorten
from tuner.core.game_features import ReadBeside
from tuner.core.setting_types import printable
from tuner.core.views import Square

MAX_LAYERS, MAX_TILE_SETS, MAX_OBJECTS, MAX_TILES = 100, 100, 10_000, 200_000
TURNED = 0xF0000000
"""The bits with which Tiled marks a tile as flipped or rotated."""
_ENDLESS = 2**28
_ANCHORS = {"left": (0, 0.5), "right": (1, 0.5), "top": (0.5, 0), "bottom": (0.5, 1)}
_ANCHORS |= {"topleft": (0, 0), "topright": (1, 0), "bottomright": (1, 1), "center": (0.5, 0.5)}
"""The point of a tile object that its place gives. Otherwise it is the bottom left corner."""

Pixels = tuple[float, float]


@dataclass(frozen=True)
class TileSet:
    name: str
    picture: str
    """The file of its tiles, if that is known."""
    numbers: range
    columns: int
    """0 if that is not known."""
    anchor: tuple[float, float] = (0, 1)
    offset: Pixels = (0, 0)

    def same_as(self, other: "TileSet") -> bool:
        if self.picture and other.picture:
            return self.picture == other.picture
        return bool(self.name) and PurePosixPath(self.name).stem == PurePosixPath(other.name).stem


@dataclass(frozen=True)
class Tile:
    at: Square
    tile_set: TileSet
    number: int
    """Counted from 1 in its tile set."""
    turned: bool
    layer: str
    opaque: bool


@dataclass(frozen=True)
class _Layer:
    """A layer or a group, with all that it takes from the groups that it is in."""

    name: str = ""
    offset: Pixels = (0, 0)
    opaque: bool = True


class Map:
    """A Tiled map. Its methods raise ValueError."""

    def __init__(self, data: bytes, beside: ReadBeside) -> None:
        self._root = root = _parsed(data, "this")
        self._beside = cache(beside)
        sizes = [root.get(key, "") for key in ("width", "height")]
        sized = all(size.isdecimal() and len(size) < 9 for size in sizes)
        if root.tag != "map" or not sized or root.get("infinite") == "1":
            raise ValueError("expected a Tiled `map` with a fixed `width` and `height`.")
        if (grid := root.get("orientation", "orthogonal")) != "orthogonal":
            raise ValueError(f"this map is {named(grid)}. A board needs an orthogonal one.")
        for path, most, noun in (
            ("tileset", MAX_TILE_SETS, "tile sets"),
            (".//layer", MAX_LAYERS, "layers"),
            (".//group", MAX_LAYERS, "groups"),
            (".//object", MAX_OBJECTS, "objects"),
        ):
            if (count := len(root.findall(path))) > most:
                raise ValueError(f"expected at most {most:,} {noun}, got {count:,}.")
        self.width, self.height = map(int, sizes)
        self._square = [max(_number(root, key, 1), 1) for key in ("tilewidth", "tileheight")]
        self.tile_sets = self._tile_sets(root, "") or [TileSet("", "", range(1, _ENDLESS), 0)]
        self._templates: dict[str, tuple[dict[str, str], list[TileSet]]] = {}

    def tiles(self) -> list[Tile]:
        """List the tiles that show on the map's squares, from the bottom layer up."""
        columns, rows = range(1, self.width + 1), range(1, self.height + 1)
        drawn = list(islice(self._drawn(self._root, _Layer()), MAX_TILES + 1))
        if len(drawn) > MAX_TILES:
            raise ValueError(f"expected at most {MAX_TILES:,} tiles in all.")
        return [tile for tile in drawn if tile.at[0] in columns and tile.at[1] in rows]

    def _tile_sets(self, owner: Element, folder: str) -> list[TileSet]:
        """Read the tile sets. One whose file is missing has only a name, and ends where the next
        starts."""
        sets = sorted(owner.findall("tileset"), key=lambda each: _number(each, "firstgid", 1))
        firsts = [*(int(_number(each, "firstgid", 1)) for each in sets), _ENDLESS]
        found = []
        for each, first, end in zip(sets, firsts, firsts[1:], strict=False):
            source = each.get("source", "")
            if source.endswith(".tsx") and (data := self._beside(posixpath.join(folder, source))):
                each = _parsed(data, f"the tile set {named(source)}")
            picture, shift = (each.find(tag) for tag in ("image", "tileoffset"))
            found.append(
                TileSet(
                    source or each.get("name", ""),
                    "" if picture is None else PurePosixPath(picture.get("source", "")).name,
                    range(first, min(end, first + int(_number(each, "tilecount", end)))),
                    int(_number(each, "columns", 0)),
                    _ANCHORS.get(each.get("objectalignment", ""), (0, 1)),
                    (0, 0) if shift is None else _moved((0, 0), shift, "x", "y"),
                )
            )
        return found

    def _drawn(self, parent: Element, outer: _Layer) -> Iterator[Tile]:
        for each in parent:
            if each.tag not in ("layer", "objectgroup", "group") or _hidden(each):
                continue
            layer = _Layer(
                each.get("name", ""),
                _moved(outer.offset, each, "offsetx", "offsety"),
                outer.opaque and _number(each, "opacity", 1) >= 1,
            )
            if each.tag == "group":
                yield from self._drawn(each, layer)
            for data in each.findall("data"):
                yield from self._grid(data, layer)
            objects = each.findall("object")
            if each.get("draworder") != "index":
                objects.sort(key=lambda one: _number(one, "y", 0))
            for one in objects:
                yield from self._object(one, layer)

    def _grid(self, data: Element, layer: _Layer) -> Iterator[Tile]:
        for index, gid in enumerate(_tiles(data, self.width * self.height)):
            if tile := _tile(gid, self.tile_sets, layer):
                shifts = zip(layer.offset, tile.tile_set.offset, self._square, strict=True)
                across, down = (round((one + other) / size) for one, other, size in shifts)
                row, column = divmod(index, self.width)
                yield replace(tile, at=(column + across + 1, row + down + 1))

    def _object(self, own: Element, layer: _Layer) -> Iterator[Tile]:
        """Yield a tile on each square that the object covers. Its own keys override its
        template's."""
        keys, sets = self._template(name) if (name := own.get("template")) else ({}, [])
        whole = Element("object", keys | own.attrib)
        sets = self.tile_sets if "gid" in own.attrib else sets
        if _hidden(whole) or not (tile := _tile(int(_number(whole, "gid", 0)), sets, layer)):
            return
        spans, place = [], _moved(layer.offset, whole, "x", "y")
        for axis, (key, most) in enumerate((("width", self.width), ("height", self.height))):
            square = self._square[axis]
            length = min(_number(whole, key, square) / square, _ENDLESS)
            start = (place[axis] + tile.tile_set.offset[axis]) / square
            start -= tile.tile_set.anchor[axis] * length
            count = max(round(length), 1)
            first = round(start + (length - count) / 2) + 1
            spans.append(range(max(first, 1), min(first + count, most + 1)))
        turned = tile.turned or bool(_number(whole, "rotation", 0) % 360)
        yield from (replace(tile, at=(x, y), turned=turned) for x in spans[0] for y in spans[1])

    def _template(self, name: str) -> tuple[dict[str, str], list[TileSet]]:
        if name not in self._templates:
            said = f"the template {named(name)}"
            if not (data := self._beside(name)):
                raise ValueError(
                    f"an object is made from {said}, which is missing. Put that file beside the "
                    "map, or detach the object in Tiled."
                )
            root = _parsed(data, said)
            keys = next((each.attrib for each in root.findall("object")), {})
            self._templates[name] = keys, self._tile_sets(root, posixpath.dirname(name))
        return self._templates[name]


def named(name: str) -> str:
    return f"`{shorten(printable(name))}`"


def _tile(gid: int, sets: list[TileSet], layer: _Layer) -> Tile | None:
    """Return the tile with this number in the map, not yet placed. None if no tile set has it."""
    for each in sets:
        if (plain := gid & ~TURNED) in each.numbers:
            number = plain - each.numbers.start + 1
            return Tile((0, 0), each, number, plain != gid, layer.name, layer.opaque)
    return None


def _moved(place: Pixels, element: Element, across: str, down: str) -> Pixels:
    return place[0] + _number(element, across, 0), place[1] + _number(element, down, 0)


def _hidden(element: Element) -> bool:
    return element.get("visible") == "0" or _number(element, "opacity", 1) == 0


def _number(element: Element, key: str, default: float) -> float:
    try:
        if abs(number := float(element.get(key, default))) < 1e12:
            return number
    except ValueError:
        pass
    raise ValueError(f"the `{key}` of a `{element.tag}` is not a number.")


def _parsed(data: bytes, said: str) -> Element:
    # Entities can expand without limit, and Tiled never writes one. UTF-16 would hide the word.
    if b"<!ENTITY" in data.replace(b"\0", b""):
        raise ValueError(f"{said} defines XML entities, which Tiled never does.")
    try:
        return ElementTree.fromstring(data)
    except (ElementTree.ParseError, LookupError) as error:
        raise ValueError(f"{said} is not valid XML: {error}.") from None


def _tiles(layer: Element, count: int) -> list[int]:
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
