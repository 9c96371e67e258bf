"""What `handicaps` stores."""

from typing import Any

from pydantic import Field

from tuner.core.stats import Estimate
from tuner.core.views import Board
from tuner.results.folder import TUNED
from tuner.results.ratings import Ratings
from tuner.results.types import Measured, Part, Worth


class Recommended(Part):
    """One of tonight's players. With a log, the chances carry the doubt about the skills."""

    name: str
    handicap: Any
    does: str
    start: str | None
    square: Any
    """Their seat's keys that say where they start, if the game has a choice."""
    skill: Estimate
    guessed: bool
    """The skill is a guess, since no logged game has this player."""
    before: Estimate
    after: Estimate
    swing: float
    """How much more they would win with 0.1 more skill."""
    at_end: int
    """1 if no level is harder on them, -1 if none is kinder, and otherwise 0."""
    helped: int = 0
    """1 if their level is kinder than the regular one, -1 if it is harder, and otherwise 0."""


class Rung(Part):
    """One level of a new ladder."""

    level: int
    does: str
    win: Estimate
    """For one player at it among equals at level 0, over every seat, on fresh games."""


class Handicaps(Measured):
    """It has a point for each of `recommended`, or else for each level of `ladder`."""

    key_title: str
    recommended: list[Recommended] = Field(default_factory=list)
    absent: list[tuple[str, str]] = Field(default_factory=list)
    """Those in the log or the scenario who are not at tonight's table, each with the reason."""
    unchanged: bool = False
    """Nothing that was tried is worth changing the scenario's own levels and starts for."""
    gap_before: Estimate | None = None
    gap_after: Estimate | None = None
    """The highest chance minus the lowest. With a log, the gap to expect."""
    ratings: Ratings | None = None
    ladder: list[Rung] = Field(default_factory=list)
    worth: Worth | None = None
    """Of the levels of `ladder`."""
    can_design: bool
    """Whether the game has effects from which `--ladder` can make levels."""
    board: Board | None
    fresh_games: int
    games_played: int
    tuned: dict[str, Any]

    def written_scenarios(self) -> dict[str, dict[str, Any]]:
        return {TUNED: self.tuned}


RESULT = Handicaps
