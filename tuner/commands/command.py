"""What a command declares about itself, and where the rest of it is found.

A command's folder holds five modules. Only `options` is imported up front, and it imports nothing
heavy, so that `tuner --help` is instant.

| Module    | Defines                                                                     |
|-----------|-----------------------------------------------------------------------------|
| `options` | `COMMAND`: the question that it answers, and its options                    |
| `study`   | `plan(request)`, which gives a `Study`; and `suits(scenario)`, if not all do |
| `result`  | `RESULT`: the type of its `results.json`                                    |
| `report`  | `REPORT`: the result in words and tables                                    |
| `charts`  | `CHARTS`: functions that each draw some charts of the result                |
"""

from dataclasses import dataclass
from enum import Enum
from importlib import import_module
from typing import Any, Literal


class Purpose(Enum):
    """What a person wants to do. `tuner --help` has a heading for each."""

    START = "Get started"
    SEE = "See how a game goes"
    IMPROVE = "Improve a design"
    EVEN_OUT = "Make it fair"
    TABLE = "Take it to a real table"
    OTHER = "Other"


Box = Literal[
    "number", "text", "names", "tick", "metric", "ending", "log", "design", "people",
    "ranges", "goal", "none",
]  # fmt: skip
"""How a form asks for an option. `ranges` are settings with from and to boxes, `people` are ticked
from the log and the seats, and `none` leaves the option to the command line."""
_BOXES: dict[str, Box] = {"flag": "tick", "settings": "ranges", "scenario": "design", "log": "log"}


@dataclass(frozen=True)
class Option:
    """One thing that a command can be told: a flag, a keyword in Python and a box on a form."""

    name: str
    label: str
    help: str
    kind: Literal["text", "flag", "settings", "scenario", "log"] = "text"
    metavar: str = "N"
    sets: str | None = None
    """The scenario's key that it overrides, if it is only another way to give that key."""
    argument: bool = False
    """Whether it goes by its place, with no flag."""
    required: bool = False
    many: bool = False
    advanced: bool = False
    """Whether a form tucks it away."""
    asked_by: Box | None = None
    """Its box on a form, where its kind and metavar do not imply the right one."""
    hint: str = ""
    """A line under that box. The help is for the command line."""

    @property
    def box(self) -> Box:
        typed: Box = "number" if self.metavar in ("N", "GAMES") else "text"
        return self.asked_by or _BOXES.get(self.kind) or ("names" if self.many else typed)

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")


@dataclass(frozen=True)
class Command:
    """A question that tuner answers by playing games."""

    name: str
    purpose: Purpose
    question: str
    about: str
    options: tuple[Option, ...]
    """Its own, from the scenario on. Every command also takes those of `COMMON`."""
    example: str
    """The arguments of a call in Python."""
    fails: str = ""
    """When a finished run counts as not met, as a clause that follows "if"."""
    keeps_games: bool = False
    """Whether it can give a row for each game."""
    gives: str = ""
    """What the answer holds, in a line under the question on a form."""
    job: str = ""
    """What a person wants to do, if the workbench's first page offers this command."""
    form_only: tuple[Option, ...] = ()
    """Boxes for what the command line leaves to the scenario's own keys."""

    def part(self, module: Literal["study", "result", "report", "charts"]) -> Any:
        """Import one of the other modules of this command's folder."""
        return import_module(f"{__package__}.{self.name}.{module}")


SCENARIO = Option(
    "scenario",
    "Scenario",
    "A scenario's file, a run's folder, or the name of a bundled scenario.",
    "scenario",
    "SCENARIO",
    argument=True,
    required=True,
)
GAMES = Option("games", "Games", "Games at each point.", sets="games", advanced=True)
VARY = Option(
    "vary",
    "Settings to try",
    "A setting and its values, such as rules.robot.hp=6..14 or skill=novice,expert. "
    "These take the place of the scenario's own sweep.",
    "settings",
    "PATH=VALUES",
    many=True,
    hint="Every combination is played.",
)
PRECISION = Option(
    "precision",
    "Precision",
    "Play until each rate is known to plus or minus this, such as 0.005. "
    "The number of games is then a cap, by default 2,000,000.",
    metavar="MARGIN",
    hint="Play until each rate is known to plus or minus this, such as 0.5%.",
    advanced=True,
)
SET = Option("set", "Change", "Change a setting.", "settings", "PATH=VALUE", many=True)
COMMON = (
    Option("seed", "Seed", "Another seed gives other luck.", sets="seed"),
    SET,
    Option("jobs", "Cores", "Cores to use. The default is all. The figures do not depend on it."),
    Option("scheduler", "Cluster", "Play on this Dask scheduler's workers.", metavar="ADDRESS"),
    Option("out", "Folder", "Where to store the run, and to resume it from.", metavar="FOLDER"),
)


def budget(label: str, help: str, sets: str | None = None) -> Option:
    """Return a `--budget` option. What the games are spent on differs from command to command."""
    return Option("budget", label, help, metavar="GAMES", sets=sets, advanced=True)
