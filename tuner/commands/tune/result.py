"""What `tune` stores."""

from pathlib import Path
from typing import Any, ClassVar

from pydantic import Field

from tuner.core.stats import Estimate
from tuner.core.views import Sheet
from tuner.results.folder import TUNED
from tuner.results.types import Measured, Part, PointResult, Verdict


class Milestone(Part):
    """Where a search stood. The value is from the search's own games, so it runs a little high."""

    games: int
    value: float


class Aim(Part):
    """The figure that a search was about. `name` is its metric's, if it is just one."""

    kind: str
    text: str
    name: str
    before: Estimate
    after: Estimate


class Check(Verdict):
    """A target, which has `wanted` and figures; or a requirement, which has `uses`."""

    name: str = ""
    wanted: tuple[float, float] | None = None
    before: Estimate | None = None
    after: Estimate | None = None
    uses: list[str] = Field(default_factory=list)
    everywhere: bool = False
    """It is one of `every`."""
    usual: bool = False
    """It is one of the game's limits, and not one that the scenario gave."""
    worst: PointResult | None = None
    """For one of `every`: the point at which it is nearest to failing, or fails by most."""


class Change(Part):
    path: str
    title: str
    before: Any
    after: Any


class Alternative(Part):
    """One of several good designs. The first is the winner."""

    point: PointResult
    met: bool
    character: str
    sheet: Sheet | None
    tuned: dict[str, Any]
    changes: int | None = None
    """Only for the smallest change: how many numbers, cells and steps it alters."""


class Strangers(Part):
    """The leading metric at tables that no search meets: the mean, the lowest and the highest."""

    mean: float
    low: float
    high: float


class Tuned(Measured):
    """Its `points` and `differences` compare the scenario before and after."""

    baseline: PointResult
    best: PointResult
    improved: bool
    met: bool
    games_played: int
    designs_tried: int
    exhaustive: bool
    gain: Estimate
    """In the search's score, where higher is always better."""
    aim: Aim
    checks: list[Check]
    changes: list[Change]
    ties: list[PointResult]
    across: list[PointResult]
    progress: list[Milestone]
    tuned: dict[str, Any]
    card_sheets: dict[str, list[list[Any]]] = Field(default_factory=dict)
    """Those that the search changed."""
    held_out: list[PointResult] = Field(default_factory=list)
    """Against players that no search ever meets."""
    strangers: Strangers | None = None
    seen_within: int | None = None
    """For a rate: the games that it takes until nine in ten of those tables have seen it."""
    passed_over: Estimate | None = None
    """The aim of the search's best, where that was no better than the designer's own."""
    designs: list[Alternative] = Field(default_factory=list)
    designs_asked: int = 1
    most_changes: int = 0
    """The search for the smallest change allowed this many, if there was such a search."""
    top_is: ClassVar[str] = "After tuning"

    @property
    def top(self) -> PointResult:
        return self.points[1]

    @property
    def ok(self) -> bool:
        return self.met and all(each.met for each in self.top.expect)

    def written_scenarios(self) -> dict[str, dict[str, Any]]:
        others = enumerate(self.designs[1:], 2)
        return {TUNED: self.tuned} | {f"tuned-{n}.yaml": design.tuned for n, design in others}

    def written_sheets(self) -> dict[str, list[list[Any]]]:
        return {f"tuned-{Path(key).name}.csv": rows for key, rows in self.card_sheets.items()}


RESULT = Tuned
