"""What every `results.json` holds. Each command adds its own, and a report draws on no more."""

from abc import abstractmethod
from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict, Field

from tuner.core.metrics import Metric, Outcome
from tuner.core.stats import NOTHING, Estimate
from tuner.core.views import Board, Frame, HeatMap, Histogram, Sheet
from tuner.results.bots import Bots
from tuner.results.diagnosis import Diagnosis
from tuner.results.matchups import Matchups
from tuner.results.tables import flat, spread

FORMAT = 1


class Part(BaseModel):
    model_config = ConfigDict(defer_build=True)


class Verdict(Part):
    """Whether a condition is met."""

    text: str
    met: bool
    """Judged on the means."""
    sure: bool
    """False when other games could well give the other answer."""
    unknown: bool = False
    """It divides by zero, or uses a figure that no game has."""


class Expectation(Verdict):
    uses: list[str]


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


class Chances(Part):
    """One game's chance of each ending, after each of `turns`."""

    turns: list[int]
    outcomes: dict[str, list[float]]
    endings: int
    """How many times each position was played out."""


class ScoresOverTime(Part):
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

    @abstractmethod
    def rows(self) -> list[dict[str, Any]]:
        """Return the rows of `results.csv` and of `Result.table`."""

    def written_scenarios(self) -> dict[str, dict[str, Any]]:
        """Return the scenarios that are the study's answer, by file name."""
        return {}

    def written_sheets(self) -> dict[str, list[list[Any]]]:
        """Return the sheets of cards that the study changed, by file name."""
        return {}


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
    course: ScoresOverTime | None = None
    matchups: list[Matchups] = []
    """From `tournament`; from `compare` for each scenario; from `tune` before and after."""
    meanings: list[Meaning] = []
    """Of the game's own handicaps, if any are in play."""
    best: PointResult | None = None
    """A sweep's best setting on fresh games, over all its kinds of player. None if it is flat."""
    top_is: ClassVar[str] = ""
    """What a caption calls `top`, if not by its settings."""

    @property
    def leading(self) -> list[str]:
        """The metrics to show, and then the endings that ever happened."""
        endings = (outcome.metric for outcome in self.outcomes)
        happened = [name for name in endings if any(point.of(name).mean for point in self.points)]
        return list(dict.fromkeys([*self.show, *happened]))

    def rows(self) -> list[dict[str, Any]]:
        """Return a row for each point: its settings, then each metric's mean, low and high."""
        counted = {name for p in self.points for name, v in p.metrics.items() if v.n != p.games}
        table = [
            {**flat(point.params), "games": point.games, **spread(point.metrics, counted)}
            for point in self.points
        ]
        for row, difference in zip(table[1:], self.differences, strict=False):
            row |= spread({f"{name}_change": v for name, v in difference.metrics.items()})
        return table

    @property
    def top(self) -> PointResult:
        """The point that a report looks closest at: the highest on the leading metric."""
        means = [point.metrics[self.show[0]].mean for point in self.points]
        return self.points[means.index(max((m for m in means if m is not None), default=None))]

    @property
    def ok(self) -> bool:
        return all(each.met for point in self.points for each in point.expect)


class Worth(Part):
    """One player at each level in turn, among others at the regular level."""

    params: dict[str, Any]
    skill: str | float
    wins: list[Estimate]
    steps: list[Estimate]
    """Each level after the first minus the one before. The intervals all hold together."""
    pairs: list[Estimate] = Field(default_factory=list)
    """Likewise the later minus the earlier of every two levels: 1 and 2, 1 and 3, and so on."""
    style: str | None = None
