"""The plays that an app exports, as a table with a row for each player."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from tuner.core.setting_types import read_decimal
from tuner.scenario.playtests.sheet import Sheet, added_up

HEADER = ["Game name", "Play", "Date", "Quantity", "Rounds"]
HEADER += ["Player", "Seat", "Score", "Rank", "Winner"]


@dataclass(frozen=True)
class Player:
    name: str
    seat: str
    score: object
    """As it was typed."""
    won: bool
    rank: str = ""


@dataclass(frozen=True)
class Play:
    where: str
    title: str
    day: str
    players: list[Player]
    unusable: str = ""
    """The reason to leave it out, if there is one."""
    quantity: str = ""
    rounds: str = ""
    lowest_wins: bool = False


def as_sheet(plays: Iterable[Play], shown: str, layout: str, most: int) -> Sheet:
    """Lay the first `most` plays out as a sheet. No more of them are parsed than that takes."""
    sheet = Sheet(shown, HEADER, [HEADER], 0, layout=layout, wheres=[""])
    for number, play in enumerate(plays, 1):
        if number > most:
            sheet.has_more = True
            break
        if play.unusable:
            sheet.unusable[len(sheet.rows)] = play.unusable
        if play.lowest_wins:
            sheet.lowest_wins.add(len(sheet.rows))
        start = [play.title, str(number), play.day, play.quantity, play.rounds]
        for cells in _cells(play.players) or [[]]:
            sheet.rows.append([*start, *cells])
            sheet.wheres.append(f"{play.where} ({play.day})" if play.day else play.where)
    return sheet


def numbered(name: str, seen: Counter[str]) -> str:
    """Number a name if it has been seen before, since two people may have one name."""
    seen[name.casefold()] += 1
    return name if seen[name.casefold()] == 1 else f"{name} ({seen[name.casefold()]})"


def _cells(players: list[Player]) -> list[list[str]]:
    decided, seen = any(player.won for player in players), Counter[str]()
    return [
        [
            json.dumps(numbered(player.name, seen)),
            player.seat,
            _score(player.score),
            player.rank,
            ("yes" if player.won else "no") if decided else "?",
        ]
        for player in players
    ]


def _score(typed: object) -> str:
    """Write a score for the sheet. An exponent keeps 1.125 from being taken for 1,125."""
    number = read_decimal(typed)
    total = added_up(str(typed)) if number is None else float(number)
    return "" if total is None or abs(total) > 1e15 else f"{total:.15e}"
