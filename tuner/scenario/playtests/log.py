"""A log of real games, once it has been understood."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from tuner.core.evaluate import Floats
from tuner.core.metrics import Metric
from tuner.scenario.text.yaml_nodes import Node
from tuner.scenario.vary.axes import Change

GUEST = "a guest"
"""The name of any player who is nobody in particular. A game may have several."""


@dataclass(frozen=True)
class LoggedPlayer:
    """One person in one game. None is for what the log does not tell."""

    name: str
    """Spelled alike in every game. It is the seat's name, such as "Seat 2", if the log has none."""
    keys: Mapping[str, Node]
    """Their seat's settings in the log, such as `handicap`."""
    score: float | None
    rank: float | None
    won: bool | None
    """True for each who shares a win."""
    last: bool | None


@dataclass(frozen=True)
class LoggedGame:
    where: str
    """In the file: "row 7"."""
    players: tuple[LoggedPlayer, ...]
    """In the order of their seats. There are none unless the game's seats compete."""
    seated: bool
    """False if the log does not say who sat where, so that the order is assumed."""
    changes: tuple[Change, ...]
    """What makes the scenario into this game, with its seats and their keys, but no names."""
    metrics: Mapping[str, float]
    day: date | None = None
    """Either every game of a log has one, or none has."""


@dataclass(frozen=True)
class Log:
    games: list[LoggedGame]
    glossary: list[Metric]
    """The metrics that some game has."""
    values: Floats
    """A row for each game and a column for each metric. NaN where a game has none."""
    ignored: list[str]
    warnings: list[str]
    layout: str
    taken: list[tuple[str, str]]
    """Headings, each with what it was taken for."""
    left_out: list[tuple[str, str]]
    """Columns, games and sheets, each with the reason."""
    assumed: list[str]
    any_seats: bool
    """In a game that is not `seated`, anyone may have sat anywhere."""
    text: str
    """All that was used of it, as plain CSV, which reads as the same games."""

    @property
    def metrics(self) -> list[str]:
        return [metric.name for metric in self.glossary]

    @property
    def names(self) -> list[str]:
        """Return everyone who played, but guests, from the earliest game on."""
        games = sorted(self.games, key=lambda game: game.day or date.min)
        names = dict.fromkeys(each.name for game in games for each in game.players)
        return [name for name in names if name != GUEST]
