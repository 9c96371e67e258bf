"""A log's cells, gathered game by game, whether it has a row for each game or for each player."""

import re
from collections import Counter
from dataclasses import dataclass, field

from tuner.scenario.playtests import titles
from tuner.scenario.playtests.headings import Heading, folded, is_a_guest
from tuner.scenario.playtests.sheet import NO, YES, Cell, Sheet, quoted
from tuner.scenario.scenario import Scenario
from tuner.scenario.text import spreadsheets
from tuner.scenario.text.spreadsheets import SUMS

Fields = dict[str, Cell]
"""What a log says of one player, such as `score`."""

_RESULT = re.compile(r"[-+=]?\d[^/:]*$")


@dataclass
class Play:
    row: int
    cells: dict[Heading, Cell] = field(default_factory=dict)
    """Those about the whole game."""
    numbered: dict[int, Fields] = field(default_factory=dict)
    named: dict[str, Fields] = field(default_factory=dict)

    def given(self, heading: Heading) -> Cell | None:
        cell = self.cells.get(heading)
        return None if cell is None or cell.empty else cell


def by_player(headings: dict[int, Heading]) -> bool:
    return Heading("player", "name") in headings.values()


def settle(sheet: Sheet, headings: dict[int, Heading], scenario: Scenario) -> list[str]:
    """Settle by their cells the headings that could mean two things, and return any guesses."""
    guesses = []
    for column, heading in list(headings.items()):
        texts = [c.text for row in sheet.body() if not (c := sheet.cell(row, column)).empty]
        words = [text for text in texts if not re.fullmatch(r"[\d.,+-]+|[\[{].*", text)]
        if heading.kind == "title" and folded(sheet.header[column]) == "game":
            counted = all(re.fullmatch(r"(game|g|no\.?)? ?#?\d+", w, re.IGNORECASE) for w in words)
            wanted = scenario.settings.log or titles.matching(Counter(texts), scenario)
            # Such as "first try" and "rematch". Titles would come again.
            labels = len(set(map(titles.bare, texts))) == len(texts) and not wanted
            headings[column] = Heading("play") if counted or labels else heading
            if labels and not counted and texts[1:]:
                guesses.append(
                    f"No two cells under {quoted(sheet.header[column])} are alike, so they are "
                    f"taken for notes, and every row for this game. Are they titles? {titles.HOW}"
                )
        elif heading == Heading("setting", "players", exact=True) and words:
            if 2 * len(words) > len(texts) and any(re.search(r"[,;&/+\s]", w) for w in words):
                headings[column] = Heading("players")
        elif heading.who == sheet.header[column] and texts and not any(map(_RESULT.match, texts)):
            del headings[column]
        elif heading.kind == "first" and all(
            text.casefold() in (*YES, *NO, "0", "1") for text in texts
        ):
            if by_player(headings) and Heading("player", "seat") not in headings.values():
                headings[column] = Heading("player", "seat")
            else:
                del headings[column]
        elif heading.what == "start" and texts and all(text.isdecimal() for text in texts):
            headings[column] = Heading("player", "seat", heading.who)
        elif heading.what in ("win", "last") and heading.who is None and words:
            if not any(word.casefold() in (*YES, *NO) for word in words):
                headings[column] = Heading("winner" if heading.what == "win" else "last")
        elif heading.what == "name" and heading.who and texts and not words:
            headings[column] = Heading("player", "score", heading.who)
    if not by_player(headings):
        for column in [c for c, heading in headings.items() if heading.kind == "play"]:
            del headings[column]
    return guesses


def check_is_a_game(sheet: Sheet, row: int) -> None:
    cells = sheet.rows[row]
    for column, text in enumerate(cells):
        if SUMS.fullmatch(text):
            # Anywhere else, "average" or "total wipeout" is likely a note.
            first = not any(cells[:column]) and len(text.split()) == 1
            if first or not any(map(any, sheet.rows[row + 1 :])):
                sheet.refuse(spreadsheets.sums(text), sheet.cell(row, column))
        if text and column >= len(sheet.header):
            sheet.refuse(spreadsheets.unheaded(text), sheet.cell(row, column))


def gathered(sheet: Sheet, headings: dict[int, Heading]) -> list[tuple[Play, list[int]]]:
    """Gather each game's rows. Only its title and date are read yet: it may be of another game."""
    if not by_player(headings):
        groups = [[row] for row in sheet.body()]
    else:
        groups = _rows_of_each_game(sheet, headings)
    first = {c: heading for c, heading in headings.items() if heading.kind in ("title", "date")}
    return [(Play(g[0], {h: sheet.cell(g[0], c) for c, h in first.items()}), g) for g in groups]


def _rows_of_each_game(sheet: Sheet, headings: dict[int, Heading]) -> list[list[int]]:
    """Group rows by game. A label may be on a first row only, and a repeated name starts
    another."""
    kinds = ("title", "play" if Heading("play") in headings.values() else "date")
    labels = [column for column, h in headings.items() if h.kind in kinds]
    named = next(column for column, h in headings.items() if h == Heading("player", "name"))
    groups, label, before = list[list[int]](), [""] * len(labels), sheet.top
    latest: dict[tuple[str, ...], tuple[list[int], set[str]]] = {}
    for row in sheet.body():
        own = [sheet.cell(row, column).text for column in labels]
        if row > before + 1 and not any(own):
            latest.clear()
        label, before = [new or old for new, old in zip(own, label, strict=True)], row
        name, key = sheet.cell(row, named).name.casefold(), tuple(label)
        if key not in latest or (name and name in latest[key][1] and not is_a_guest(name)):
            latest[key] = ([], set())
            groups.append(latest[key][0])
        latest[key][0].append(row)
        latest[key][1].add(name)
    return groups


def fill(play: Play, rows: list[int], sheet: Sheet, headings: dict[int, Heading]) -> None:
    for number, row in enumerate(rows, 1):
        for column, heading in headings.items():
            cell = sheet.cell(row, column)
            if isinstance(heading.who, str):
                play.named.setdefault(heading.who, {})[heading.what] = cell
            elif heading.kind == "player":
                play.numbered.setdefault(heading.who or number, {})[heading.what] = cell
            elif (first := play.given(heading)) is None:
                play.cells[heading] = cell
            elif not cell.empty and cell.text != first.text and heading.kind != "date":
                said = f"{sheet.where(first.row)} has {quoted(first.text)} for the same game."
                sheet.refuse(f"{said} Make them agree.", cell)
