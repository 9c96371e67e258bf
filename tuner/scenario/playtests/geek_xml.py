"""The plays that BoardGameGeek gives as XML, a hundred to a page."""

import re
from collections.abc import Iterator, Mapping
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.parsers.expat import ErrorString

from tuner.core.errors import InputError, Mistake, Place
from tuner.scenario.playtests.exports import Play, Player, as_sheet
from tuner.scenario.playtests.log import GUEST
from tuner.scenario.playtests.sheet import MARKS, Sheet
from tuner.scenario.text.yaml_nodes import decode

_CHUNK = 1 << 16


def is_xml(data: bytes) -> bool:
    start = data[:1000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \r\n\t")
    return start.startswith(b"<?xml") or bool(re.search(rb"<plays[\s>]", start))


def read_pages(pages: Mapping[str, bytes], shown: str, most: int) -> Sheet:
    """Read the files in `pages`, by name. A file may hold several pages, one after another."""
    totals, seen = dict[str, int](), set[str]()

    def plays() -> Iterator[Play]:
        for name, data in pages.items():
            for element in _elements(data, name):
                if element.tag == "plays" and element.get("total", "")[:9].isdecimal():
                    totals[element.get("username", "")] = int(element.attrib["total"][:9])
                # Pages overlap if a game was logged between two downloads.
                elif element.tag == "play" and (key := element.get("id")) not in seen:
                    seen.add(key := key or f"#{len(seen) + 1}")
                    yield _play(element, key)

    sheet = as_sheet(plays(), shown, "BoardGameGeek's list of plays", most)
    if not seen:
        sheet.refuse("expected BoardGameGeek's XML of `plays`, but this has no `play` in it.")
    if (missing := sum(totals.values()) - len(seen)) > 0:
        plays_left = f"{missing:,} play{'s' if missing > 1 else ''}"
        sheet.left_out.append((plays_left, "as on pages that were not given"))
    return sheet


def _elements(data: bytes, name: str) -> Iterator[Element]:
    # Inside an element of our own, pages may follow each other, and no entity can be defined.
    text = "<pages>" + re.sub(r"<\?xml[^>]*>", "", decode(data)) + "</pages>"
    parser: ElementTree.XMLPullParser[Element] = ElementTree.XMLPullParser(["end"])
    try:
        for start in range(0, len(text), _CHUNK):
            parser.feed(text[start : start + _CHUNK])
            for *_, element in parser.read_events():
                if isinstance(element, Element) and element.tag in ("play", "plays"):
                    yield element
                    element.clear()
        parser.close()
    except ElementTree.ParseError as error:
        message = f"this is not valid XML: {ErrorString(error.code)}. Download it again."
        raise InputError(Mistake(message, place=Place(name, error.position[0]))) from None


def _play(play: Element, key: str) -> Play:
    players = [
        Player(
            each.get("name", "").strip() or each.get("username", "").strip() or GUEST,
            each.get("startposition", "").strip(),
            each.get("score"),
            each.get("win") == "1",
        )
        for each in play.iterfind("players/player")
    ]
    return Play(
        f"play {key[:20]}",
        next((item.get("name", "") for item in play.iterfind("item")), ""),
        play.get("date", "")[:10],
        players,
        next((reason for mark, reason in MARKS.items() if play.get(mark) == "1"), ""),
        play.get("quantity", ""),
    )
