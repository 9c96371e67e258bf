"""Who plays tonight: those who are named, or else those who have played lately."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NoReturn

from tuner.core import contest
from tuner.core.errors import InputError, Mistake, Place, listed
from tuner.core.setting_types import printable
from tuner.scenario.playtests import GUEST, Log, LoggedGame
from tuner.scenario.playtests.spellings import are_alike
from tuner.scenario.playtests.tables import can_seat, for_seats, seats_for
from tuner.scenario.scenario import Scenario

LATELY, LONG_AGO = timedelta(90), timedelta(365)
NIGHTS = 3
"""The last so many days of play also count as lately, unless they are long ago."""


@dataclass(frozen=True)
class Tonight:
    names: list[str]
    """The names are in the order of their seats."""
    absent: list[tuple[str, str]]
    """The others in the log or the scenario, each with the reason."""

    def seated(self, scenario: Scenario) -> Scenario:
        """Return the scenario with these players, and without its sweep."""
        if self.names == contest.seat_names(scenario.settings.players):
            return scenario.alone()
        seats = seats_for(scenario, self.names, without=["name"])
        players = [{"name": name} | seat for name, seat in zip(self.names, seats, strict=True)]
        return for_seats(scenario, len(players)).with_values({("players",): players})


def tonight(scenario: Scenario, log: Log | None, asked: Sequence[str] | None = None) -> Tonight:
    own = contest.seat_names(scenario.settings.players)
    if asked is not None:
        return Tonight(_named(scenario, asked, [*own, *(log.names if log else ())]), [])
    if log is None or not (games := [game for game in log.games if len(game.players) > 1]):
        return Tonight(own, [])
    recent = Counter(player.name for game in _lately(games) for player in game.players)
    last_day = {p.name: game.day or date.min for game in _by_day(games) for p in game.players}
    ranked = sorted(last_day.keys() - {GUEST}, key=log.names.index)
    ranked.sort(key=lambda name: (recent[name], last_day[name]), reverse=True)
    wanted = sum(name in recent for name in ranked)
    # As many as have played lately; or fewer, if there is no room; or more, if the game needs them.
    sizes = [*range(min(wanted, 9), 1, -1), *range(max(wanted + 1, 2), min(len(ranked), 9) + 1)]
    size = next((n for n in sizes if n == len(own) or can_seat(scenario, n)), None)
    if size is None:
        _refuse(f"the log names too few people to fill a table. Say who plays: `{','.join(own)}`.")
    absent = [
        (name, "since the table is full" if name in recent else "with no recent game")
        for name in ranked[size:]
    ]
    if set(own) & set(ranked):
        named = (seat.name for seat in scenario.settings.players)
        absent += (
            (name, "with no game in the log") for name in named if name and name not in ranked
        )
    return Tonight(_in_order(ranked[:size], own, games, log), absent)


def _by_day(games: list[LoggedGame]) -> list[LoggedGame]:
    return sorted(games, key=lambda game: game.day or date.min)


def _lately(games: list[LoggedGame]) -> list[LoggedGame]:
    """Return the games near the log's latest one, or all of them if there are no dates."""
    days = sorted({game.day for game in games if game.day})
    if not days:
        return games
    since = min(days[-1] - LATELY, *(d for d in days[-NIGHTS:] if days[-1] - d <= LONG_AGO))
    return [game for game in games if game.day and game.day >= since]


def _in_order(names: list[str], own: list[str], games: list[LoggedGame], log: Log) -> list[str]:
    """Seat players as the scenario does, or as in their last game together, or as listed."""
    tables = (own, *([p.name for p in game.players] for game in reversed(_by_day(games))))
    order = next((table for table in tables if set(names) <= set(table)), [*own, *log.names])
    return sorted(names, key=order.index)


def _named(scenario: Scenario, asked: Sequence[str], known: list[str]) -> list[str]:
    spellings = {name.casefold(): name for name in known}
    typed = [printable(name.strip()) for name in asked if name.strip()]
    names = [spellings.setdefault(name.casefold(), name) for name in typed]
    for number, name in enumerate(names):
        if name in names[:number]:
            _refuse(f"`{name}` is named twice.")
        others = [each for each in known if each not in names and name not in known]
        for other in others:
            if are_alike(name, other) or other.casefold().startswith(f"{name.casefold()} "):
                _refuse(
                    f"nobody is called `{name}`. Did you mean `{other}`? If this is somebody new, "
                    "name them under `players` in the scenario."
                )
    if len(names) < 2 or not can_seat(scenario, len(names)):
        room = [str(count) for count in range(2, 10) if can_seat(scenario, count)]
        _refuse(f"expected {listed(room)} names with commas between them, got {len(names)}.")
    return names


def _refuse(message: str) -> NoReturn:
    raise InputError(Mistake(message, place=Place("--tonight")))
