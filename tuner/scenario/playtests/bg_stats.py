"""The JSON that the app BG Stats exports."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from tuner.core.errors import InputError, Mistake, Place
from tuner.core.setting_types import read_decimal
from tuner.scenario.playtests.exports import Play, Player, as_sheet, numbered
from tuner.scenario.playtests.log import GUEST
from tuner.scenario.playtests.sheet import Sheet
from tuner.scenario.text.yaml_nodes import decode


def read_export(data: bytes, shown: str, most: int, has_teams: bool) -> Sheet:
    try:
        return as_sheet(
            _plays(json.loads(decode(data)), has_teams), shown, "a BG Stats export", most
        )
    except json.JSONDecodeError as error:
        message = f"this is not valid JSON: {error.msg}. Export it again."
        raise InputError(Mistake(message, place=Place(shown, error.lineno))) from None
    except (KeyError, TypeError, AttributeError, ValueError, RecursionError, OverflowError):
        message = "expected an export of BG Stats, whose `plays` name its `games` and `players`."
        raise InputError(Mistake(message, place=Place(shown))) from None


def _plays(export: Any, has_teams: bool) -> Iterator[Play]:
    games, seen = {game["id"]: game for game in export["games"]}, Counter[str]()
    names = {
        player["id"]: numbered(str(player["name"]).strip(), seen)
        for player in export["players"]
        if player.get("name") and not player.get("isAnonymous")
    }
    for number, play in enumerate(export["plays"], 1):
        game = games[play["gameRefId"]]
        yield Play(
            f"play {number}",
            str(game["name"]),
            re.split("[ T]", str(play.get("playDate") or ""))[0][:10],
            list(_players(play.get("playerScores") or [], names)),
            _unusable(play, game, has_teams),
            rounds=str(play["rounds"]) if read_decimal(play.get("rounds")) else "",
            # The app also clears `highestWins` for a game that has no points.
            lowest_wins=not game.get("highestWins", True) and not game.get("noPoints"),
        )


def _unusable(play: Any, game: Any, has_teams: bool) -> str:
    if play.get("ignored"):
        return "as marked to be ignored"
    in_teams = play.get("usesTeams") and not game.get("cooperative")
    return "as played in teams" if in_teams and not has_teams else ""


def _players(players: Any, names: dict[Any, str]) -> Iterator[Player]:
    """Yield the players in seat order. The app writes 0 for a seat or rank that nobody entered."""
    seats = [int(each.get("seatOrder") or 0) for each in players]
    if all(str(each.get("startPosition")).isdecimal() for each in players):
        seats = [int(each["startPosition"]) for each in players]
    ordered = len(set(seats)) == len(seats)
    order = sorted(range(len(players)), key=lambda index: seats[index] * ordered)
    first = next((n for n, index in enumerate(order) if players[index].get("startPlayer")), None)
    order = order[first or 0 :] + order[: first or 0]
    ranks = [int(each.get("rank") or 0) for each in players]
    ranked = all(ranks) and len(set(ranks)) > 1
    for seat, index in enumerate(order, 1):
        player = players[index]
        yield Player(
            str(player.get("anonymousName") or names.get(player.get("playerRefId"), GUEST)),
            str(seat) if ordered or first is not None else "",
            player.get("score"),
            bool(player.get("winner")),
            str(ranks[index]) if ranked else "",
        )
