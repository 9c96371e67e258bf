"""What `results.json` holds. It is all that a report draws from."""

from typing import Any

from pydantic import BaseModel, ConfigDict

from tuner.core.metrics import Metric, Outcome
from tuner.core.stats import NOTHING, Estimate
from tuner.core.views import Board, Frame, HeatMap, Histogram, Sheet
from tuner.results import ranking
from tuner.results.bots import Bots
from tuner.results.diagnosis import Diagnosis
from tuner.results.matchups import Matchups

FORMAT = 1


class Part(BaseModel):
    model_config = ConfigDict(defer_build=True)


class Expectation(Part):
    text: str
    met: bool
    """Judged on the means."""
    sure: bool
    """False when other games could well give the other answer."""
    uses: list[str]
    unknown: bool = False
    """It divides by zero, or uses a figure that no game has."""


class Distribution(Part):
    """One metric's games, counted into bins of one width."""

    first: float
    """Where the first bin starts."""
    width: float
    counts: list[int]
    whole: bool
    """Every value is a whole number."""
    beyond: int
    """Games so far above the rest that they have no bin."""
    tenth: float
    median: float
    ninetieth: float


class PointResult(Part):
    params: dict[str, Any]
    games: int
    metrics: dict[str, Estimate]
    skills: list[str | float] = []
    expect: list[Expectation] = []
    histograms: list[Histogram] = []
    heat_maps: list[HeatMap] = []
    board: Board | None = None
    styles: list[str] = []
    """Of the bots, if the scenario gives them any."""
    remarks: list[str] = []
    """What the game makes of these figures, as clauses."""
    distributions: dict[str, Distribution] = {}
    """Of the leading metrics that are no rates."""

    def of(self, name: str) -> Estimate:
        """A metric that only some points may have, such as a win by the fourth seat."""
        return self.metrics.get(name, NOTHING)


class Difference(Part):
    """One scenario minus the first, game by game."""

    params: dict[str, Any]
    metrics: dict[str, Estimate]
    differing: dict[str, int]
    """For each metric that a game has, how many games gave another value."""
    identical: bool
    """The two scenarios play by the same rules, so there can be no difference."""


class AxisInfo(Part):
    name: str
    title: str
    values: list[Any]
    who_plays: bool = False
    """It varies the players, whom a designer cannot choose."""

    @property
    def numeric(self) -> bool:
        numbers = all(isinstance(v, int | float) and not isinstance(v, bool) for v in self.values)
        return numbers and self.name != "seed"


class BySkill(Part):
    """One point played again, briefly, at each named skill, or in each named style."""

    params: dict[str, Any]
    points: list[PointResult]


class Milestone(Part):
    """Where a search stood. The value is from the search's own games, so it runs a little high."""

    games: int
    value: float


class Chances(Part):
    """One game's chance of each ending, after each of `turns`."""

    turns: list[int]
    outcomes: dict[str, list[float]]
    endings: int
    """How many times each position was played out."""


class Course(Part):
    """How the scores go. A stage is a share of each game's turns."""

    params: dict[str, Any]
    games: int
    stages: list[float]
    winner: list[Estimate]
    """The score of whoever is top in the end. In a solo game, the score."""
    others: list[Estimate]
    """The mean of the other scores."""
    leader_wins: list[Estimate]
    """The share of the wins that goes to whoever leads alone at that stage."""
    seats: int


class Example(Part):
    title: str
    game: int
    board: Board
    steps: list[str]
    frames: list[Frame]
    chances: Chances | None = None


class Aim(Part):
    """The figure that a search was about. `name` is its metric's, if it is just one."""

    kind: str
    text: str
    name: str
    before: Estimate
    after: Estimate


class Check(Part):
    """A target, which has `wanted` and figures; or a requirement, which has `uses`."""

    text: str
    met: bool
    sure: bool
    name: str = ""
    wanted: tuple[float, float] | None = None
    before: Estimate | None = None
    after: Estimate | None = None
    uses: list[str] = []
    unknown: bool = False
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


class Stored(Part):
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
    styles: dict[str, str] = {}
    """A sentence on each style of play that the result shows."""
    files: dict[str, str] = {}
    """Other text that decides the numbers, by file name, such as a user's own game."""
    files_not_stored: list[str] = []
    """Those that the game read outside its folder, or that are too large to copy."""
    bots: Bots | None = None

    def metric(self, name: str) -> Metric:
        return next(metric for metric in self.glossary if metric.name == name)

    @property
    def ok(self) -> bool:
        return True


class Meaning(Part):
    """What a level does, in words that follow a player's name."""

    params: dict[str, Any]
    """Empty if it does the same at every point of the sweep."""
    level: Any
    does: str


class Measured(Stored):
    axes: list[AxisInfo]
    points: list[PointResult]
    differences: list[Difference] = []
    by_skill: BySkill | None = None
    by_style: BySkill | None = None
    examples: list[Example] = []
    diagnosis: Diagnosis | None = None
    course: Course | None = None
    matchups: list[Matchups] = []
    """From `tournament`; from `compare` for each scenario; from `tune` before and after."""
    meanings: list[Meaning] = []
    """Of the game's own handicaps, if any are in play."""
    best: PointResult | None = None
    """A sweep's best setting on fresh games, over all its kinds of player. None if it is flat."""

    @property
    def top(self) -> PointResult:
        """The point that is highest on the leading metric; in a sweep, of the setting picked."""
        if self.command == "sweep":
            return max(ranking.picked(self), key=lambda point: ranking.merit(self, point))
        means = [point.metrics[self.show[0]].mean for point in self.points]
        return self.points[means.index(max((m for m in means if m is not None), default=None))]

    @property
    def ok(self) -> bool:
        return all(each.met for point in self.points for each in point.expect)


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
    card_sheets: dict[str, list[list[Any]]] = {}
    """Those that the search changed."""
    held_out: list[PointResult] = []
    """Against players that no search ever meets."""
    strangers: Strangers | None = None
    seen_within: int | None = None
    """For a rate: the games that it takes until nine in ten of those tables have seen it."""
    passed_over: Estimate | None = None
    """The aim of the search's best, where that was no better than the designer's own."""
    designs: list[Alternative] = []
    designs_asked: int = 1

    @property
    def top(self) -> PointResult:
        return self.points[1]

    @property
    def ok(self) -> bool:
        return self.met and all(each.met for each in self.top.expect)


class Replayed(Stored):
    game_number: int
    where: str | None
    skills: list[str | float]
    board: Board | None
    metrics: dict[str, int | float | None]
    frames: list[Frame]
    chances: Chances | None = None
