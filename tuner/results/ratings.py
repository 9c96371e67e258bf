"""What a log of real games tells of each player, and how it was read."""

from pydantic import ConfigDict

from tuner.core.stats import Estimate
from tuner.results.types import Part


class Understanding(Part):
    """How a log was read, in words. `model_validate` makes one from a log."""

    model_config = ConfigDict(from_attributes=True)

    layout: str
    taken: list[tuple[str, str]]
    """Headings, each with what it was taken for."""
    left_out: list[tuple[str, str]]
    """Columns, games and sheets, each with the reason."""
    assumed: list[str]
    """Sentences."""


class Rated(Part):
    """One player of a log. Each `n` is the number of games that they played."""

    name: str
    skill: Estimate
    share: Estimate
    """Their chance against the log's other players, with no handicaps and no better start."""
    wins: int
    lasts: int
    above: list[str]
    """Those who are surely weaker."""


class Ratings(Part):
    players: list[Rated]
    logged_games: int
    with_guests: int = 0
    """How many of those games had a player who is not among `players`."""
    table_size: int
    """Of most of the games."""
    sides: int | None = None
    """At that table. Each player is a side, unless there are teams."""
    by_start: list[float]
    """The share that equal players would win from each seat."""
    lacks: list[str]
    """Of `starts`, `seats`, `handicaps`, `last`, `order`, `turns` and `scores`."""
    log: Understanding
