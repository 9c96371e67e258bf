"""How a log was understood, in words."""

import contextlib
from collections.abc import Iterator
from difflib import get_close_matches

from tuner.core.errors import InputError, Place, dotted, listed
from tuner.core.setting_types import printable
from tuner.scenario.model import model_for
from tuner.scenario.playtests.headings import Heading, folded
from tuner.scenario.playtests.log import GUEST, LoggedGame
from tuner.scenario.playtests.measures import Measures
from tuner.scenario.playtests.plays import by_player
from tuner.scenario.playtests.sheet import Sheet, quoted
from tuner.scenario.playtests.spellings import alike_pairs
from tuner.scenario.scenario import Scenario
from tuner.scenario.vary.paths import parse_path

_KINDS = {
    "winner": "who won",
    "last": "who came last",
    "players": "who played",
    "title": "the game's title",
    "play": "which rows are one game",
    "first": "who started",
    "date": "the date",
    "quantity": "how many times it was played",
    "incomplete": "whether it was finished",
    "nowinstats": "whether it counts",
}
_OF_PLAYERS = {"win": "who won", "last": "who came last", "name": "who played"}
_OF_PLAYERS |= {"username": "who played", "seat": "who sat where", "top": "who was top"}


def layout(sheet: Sheet, headings: dict[int, Heading]) -> str:
    if sheet.layout:
        return sheet.layout
    if {"play_id", "game_name", "player_1_username"} <= set(map(folded, sheet.header)):
        return "BoardGameGeek's list of plays"
    rows = f"a row for each {'player' if by_player(headings) else 'game'}"
    return f"the sheet {quoted(sheet.name)}, with {rows}" if sheet.name else f"a table with {rows}"


def unknown_headings(sheet: Sheet, headings: dict[int, Heading]) -> list[str]:
    unknown = (text for column, text in enumerate(sheet.header) if column not in headings)
    return [] if sheet.wheres else [printable(text) for text in unknown if text]


def columns(
    sheet: Sheet, headings: dict[int, Heading], ticked: set[int]
) -> tuple[list[tuple[str, str]], list[tuple[str, str]]]:
    """List the columns that were taken, and those that were left out."""
    taken, left_out, rows = [], [], sheet.body()
    for column, text in enumerate(sheet.header):
        empty = column not in ticked and all(sheet.cell(row, column).empty for row in rows)
        if column in headings and not empty:
            taken.append((quoted(text), _meaning(headings[column])))
        elif text and not sheet.wheres:
            left_out.append((quoted(text), "as empty" if empty else "as not recognized"))
    return taken, left_out


def blanks(
    sheet: Sheet, headings: dict[int, Heading], ticked: set[int], measures: Measures
) -> Iterator[str]:
    if ticked:
        names = [quoted(sheet.header[column]) for column in sorted(ticked)]
        names = names if len(names) <= 4 else [*names[:2], "the like"]
        yield f"An empty cell under {listed(names, 'and')} is taken for “no”."
    own = [
        c for c, h in headings.items() if h.who in measures.names and h.what in measures.seat_keys
    ]
    if any(sheet.cell(row, column).empty for column in own for row in sheet.body()):
        yield (
            "Where a player's setting is empty, they are taken to have played with the scenario's. "
            "Write “absent” if they did not play."
        )


def _meaning(heading: Heading) -> str:
    if heading.kind == "player":
        return _OF_PLAYERS.get(heading.what, f"a player's {heading.what.replace('_', ' ')}")
    if heading.kind == "setting":
        return "the number of players" if heading.what == "players" else "a setting"
    return _KINDS.get(heading.kind, f"`{heading.what}`")


def in_own_order(games: list[LoggedGame], measures: Measures) -> bool:
    """Tell whether the games that give no seats all list the scenario's players in its order."""
    tables = ([player.name for player in game.players] for game in games if not game.seated)
    own = [name or f"Seat {seat}" for seat, name in enumerate(measures.names, 1)]
    return all(names == [name for name in own if name in names] for names in tables)


def seating(games: list[LoggedGame], measures: Measures, by_name: bool) -> Iterator[str]:
    any_seats = by_name and not in_own_order(games, measures)
    tables = {tuple(player.name for player in game.players) for game in games}
    names = list(dict.fromkeys(p.name for game in games for p in game.players))
    unseated = sum(not game.seated and len(game.players) > 1 for game in games)
    if len(tables) == 1 and unseated and not any_seats:
        whose = ", as in the scenario" * (names == measures.names)
        yield f"Every game is taken to seat {listed(names, 'and')}, in that order{whose}."
        return
    people = [name for name in names if not name.startswith("Seat ") and name != GUEST]
    if people and not by_name:
        said = people if len(people) <= 12 else [*people[:10], f"{len(people) - 10:,} more"]
        yield f"The log's players: {listed(said, 'and')}."
    if unseated:
        some = "any game" if unseated == len(games) else f"{unseated:,} of {len(games):,} games"
        how = (
            "anyone may have sat anywhere"
            if any_seats
            else "players are seated in the order listed"
        )
        yield f"The log has no seats for {some}, so {how}."


def alike_names(games: list[LoggedGame]) -> Iterator[str]:
    """Warn of two names that never meet, and may be one person's."""
    tables = [{player.name for player in game.players} for game in games]
    for one, other, _ in alike_pairs(tables):
        yield f"`{one}` and `{other}` are read as two people. If not, spell them alike."


def near_misses(ignored: list[str], scenario: Scenario) -> Iterator[str]:
    names = [metric.name for metric in scenario.base.metrics]
    for heading in (heading for heading in ignored if heading not in names):
        near = get_close_matches(folded(heading), names, 1, 0.8)
        # `robot.hp` is a setting, however like the metric `robot_hp` it looks.
        with contextlib.suppress(InputError):
            path = f"rules.{folded(heading)}"
            near = [dotted(parse_path(path, model_for(scenario.game), Place("")))]
        yield from (f"The column `{heading}` is ignored. Did you mean `{name}`?" for name in near)
