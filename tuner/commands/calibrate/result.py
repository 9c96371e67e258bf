"""What `calibrate` stores."""

from typing import Any

from tuner.core.bots import MIXED
from tuner.core.stats import Estimate
from tuner.results.folder import CALIBRATED
from tuner.results.ratings import Ratings, Understanding
from tuner.results.tables import spread
from tuner.results.types import Measured, Part


class Column(Part):
    """One column of a log, beside the bots' games at the skill that fits best."""

    metric: str
    real: Estimate
    simulated: float | None
    bins: list[str]
    real_counts: list[int]
    simulated_shares: list[float]


class TableFit(Part):
    """How real players play, in terms of a game's bots."""

    games: int
    decisions: int = 0
    """Those of people that were weighed. There are none in a log of results."""
    chances: dict[str, float]
    """For each named style and `mixed`, the likeliest first: that a game of theirs is in it."""
    about: dict[str, str]
    """A sentence on each named style."""
    unlike: float = 0
    """The share of their decisions that their style does not account for."""
    style: str
    """For a scenario: each style's share of the games. What is in doubt goes to `mixed`."""
    skill: Estimate
    skills: list[float]
    """Up to three to tune across, which are about as likely as each other."""
    likelihood: list[float]
    """At skills from 0 to 1 in even steps, as a share of the highest."""
    people: tuple[int, ...] = ()
    """The seats, from 1, that people took, if bots always had the others."""
    left_out: tuple[tuple[str, str], ...] = ()
    """Games, each with the reason."""
    adopted: bool = False
    """Whether the calibrated scenario has this style."""
    games_played: int = 0

    @property
    def likeliest(self) -> str:
        return next(iter(self.chances))

    @property
    def recognised(self) -> bool:
        """Whether named styles account for most of what they do."""
        return (1 - self.chances[MIXED]) * (1 - self.unlike) > 0.5


class Calibrated(Measured):
    """Its one point is the scenario at the skill that fits best."""

    skill: Estimate
    """Its `n` is the number of games in the log."""
    fits: bool
    """False if games like the log's would be rare even at the skill that fits best."""
    conclusive: bool
    """False if the interval is too wide to act on."""
    likelihood: list[float]
    """At skills from 0 to 1 in even steps, as a share of the highest."""
    columns: list[Column]
    worst_column: str
    ignored: list[str]
    games_played: int
    calibrated: dict[str, Any]
    log: Understanding | None = None
    table: TableFit | None = None

    def rows(self) -> list[dict[str, Any]]:
        return [{**spread({"skill": self.skill}), "logged_games": self.skill.n, "fits": self.fits}]

    def written_scenarios(self) -> dict[str, dict[str, Any]]:
        return {CALIBRATED: self.calibrated}


class EachPlayer(Measured, Ratings):
    """It has a point for each player."""

    games_played: int
    calibrated: dict[str, Any]

    def written_scenarios(self) -> dict[str, dict[str, Any]]:
        return {CALIBRATED: self.calibrated}


RESULT = Calibrated | EachPlayer
