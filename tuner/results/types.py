"""What `results.json` holds. It is all that a report draws from."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from tuner.core.drawing import Board, Frame, HeatMap, Histogram, Metric, Outcome, Sheet
from tuner.core.stats import Estimate

FORMAT = 1


class _Stored(BaseModel):
    model_config = ConfigDict(defer_build=True)


class Expectation(_Stored):
    text: str
    met: bool
    """Judged on the means."""
    sure: bool
    """False when other games could well give the other answer."""
    uses: list[str]


class PointResult(_Stored):
    params: dict[str, Any]
    games: int
    metrics: dict[str, Estimate]
    skills: list[str | float] = []
    expect: list[Expectation] = []
    histograms: list[Histogram] = []
    heat_maps: list[HeatMap] = []
    board: Board | None = None


class Difference(_Stored):
    """One scenario minus the first, game by game."""

    params: dict[str, Any]
    metrics: dict[str, Estimate]
    differing: dict[str, int]
    """For each metric that a game has, how many games gave another value."""
    identical: bool
    """The two scenarios play by the same rules, so there can be no difference."""


class AxisInfo(_Stored):
    name: str
    title: str
    values: list[Any]

    @property
    def numeric(self) -> bool:
        numbers = all(isinstance(v, int | float) and not isinstance(v, bool) for v in self.values)
        return numbers and self.name != "seed"


class BySkill(_Stored):
    """One point played again, briefly, at each named skill."""

    params: dict[str, Any]
    points: list[PointResult]


class Stored(_Stored):
    format: int = FORMAT
    command: str
    game: str
    game_version: int
    seed: int
    folder: str | None = None
    name: str
    about: str | None
    run_id: str
    """A hash of all that decides the numbers."""
    game_title: str
    players_noun: str
    options: list[str]
    """The flags that reproduce this run from its stored scenarios."""
    versions: dict[str, str]
    warnings: list[str]
    show: list[str]
    outcomes: list[Outcome]
    glossary: list[Metric]
    sheet: Sheet | None
    scenarios: list[dict[str, Any]]

    def metric(self, name: str) -> Metric:
        return next(metric for metric in self.glossary if metric.name == name)

    @property
    def ok(self) -> bool:
        return True


class Measured(Stored):
    command: Literal["run", "sweep", "compare"]
    axes: list[AxisInfo]
    points: list[PointResult]
    differences: list[Difference] = []
    by_skill: BySkill | None = None

    @property
    def best(self) -> PointResult:
        """The point that is highest on the leading metric."""
        means = [point.metrics[self.show[0]].mean for point in self.points]
        return self.points[means.index(max((m for m in means if m is not None), default=None))]

    @property
    def ok(self) -> bool:
        return all(each.met for point in self.points for each in point.expect)


class Replayed(Stored):
    command: Literal["replay"]
    game_number: int
    where: str | None
    skills: list[str | float]
    board: Board | None
    metrics: dict[str, int | float | None]
    frames: list[Frame]
