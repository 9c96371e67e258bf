"""Tables of unequal players: who can sit at one, and playing many of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tuner.core import contest
from tuner.core.evaluate import Floats
from tuner.core.game import Columns
from tuner.core.game_features import ladder_of
from tuner.core.ladder import Start
from tuner.core.training import Reseatable
from tuner.runner.pool import Runner
from tuner.runner.workers import Work
from tuner.scenario.point import Point
from tuner.scenario.scenario import Scenario

Ints = NDArray[np.int64]

OWN, LEVEL, START = range(3)
"""A seat's traits. Each is a place in the table's `own`, `levels` or `starts`."""
ANY = -1
"""This stands for a trait that is not known."""
TASKS_AT_ONCE = 64
GAMES_A_TASK = 200
MANY_TRAININGS = 16


@dataclass(frozen=True)
class Lineups:
    """Many ways to fill one table with players."""

    skills: Floats
    """The skills are by lineup and seat."""
    traits: Ints
    """The traits are by lineup, seat and trait."""


@dataclass(frozen=True)
class Results:
    """The outcomes of the lineups' games, by lineup and game, and some also by seat."""

    won: Floats
    places: Floats
    """Lower is better, and seats may tie."""
    timeout: Floats
    turns: Floats
    score: Floats
    """This is the mean of all seats. It is NaN in a game without scores, and so may `turns` be."""


@dataclass
class TableSetup:
    """One set of rules and one number of seats, with all that its seats may differ in."""

    scenario: Scenario
    key: str | None
    """The seat's key that holds its handicap."""
    levels: list[Any] = field(default_factory=list)
    own: list[dict[str, Any]] = field(default_factory=list)
    """The other keys that a player brings, such as a style."""
    starts: list[Start] = field(default_factory=list)
    """If the game has no starts to choose from, a seat's number stands for its start."""

    @property
    def seats(self) -> int:
        return len(self.scenario.settings.players)

    @property
    def rules(self) -> str:
        """A key that is equal for two tables that differ only in who sits at them."""
        return repr([self.seats, self.scenario.settings.rules, self.scenario.settings.knobs])

    @property
    def sizes(self) -> list[int]:
        """How many values each trait has."""
        return [len(self.own), max(len(self.levels), 1), len(self.starts) or self.seats]

    @property
    def partners(self) -> Floats:
        """For each two seats, 1 if they are on one side. A seat is its own partner."""
        found = np.eye(self.seats)
        for side in contest.sides(self.scenario.base.match.outcomes):
            found[np.ix_(side, side)] = 1
        return found

    @property
    def warnings(self) -> list[str]:
        seatings = (self.sizes[OWN] * self.sizes[LEVEL]) ** self.seats
        message = (
            "The learner practises afresh for each way to seat the players and levels: up to "
            f"{seatings:,} here, at some seconds each. `--set bot=search` needs no practice."
        )
        return [message] if seatings > MANY_TRAININGS and _learns(self.scenario.base) else []

    def admit(self, scenario: Scenario) -> Ints:
        """Return the traits of a scenario's seats, and add any new ones to the table."""
        settings, game = scenario.settings, scenario.game
        ladder = ladder_of(game, settings.rules)
        starts = ladder.starts(settings.players) if ladder else []
        places = [_place(self.starts, start) for start in starts] or range(self.seats)
        traits = []
        for seat, place in zip(settings.players, places, strict=False):
            keys = seat.model_dump(exclude={"name", "skill", *(starts[0].keys if starts else ())})
            level = _place(self.levels, keys.pop(self.key)) if self.key else 0
            own = {key: value for key, value in keys.items() if value is not None}
            traits.append([_place(self.own, own), level, place])
        return np.array(traits)

    def seated(
        self, skills: Sequence[Any], traits: Ints, names: Sequence[str | None] = ()
    ) -> Scenario:
        players = []
        for seat, (skill, (own, level, start)) in enumerate(zip(skills, traits, strict=True)):
            keys = {"name": names[seat]} if names and names[seat] else {}
            keys |= {"skill": skill, **self.own[own]}
            keys |= {self.key: self.levels[level]} if self.key else {}
            players.append(keys | dict(self.starts[start].keys if self.starts else {}))
        return self.scenario.with_values({("players",): players})

    def shuffled(self, players: Lineups, rng: np.random.Generator) -> Lineups:
        """Put the same players in random seats and at random levels."""
        count, seats = players.skills.shape
        rows, order = np.arange(count)[:, None], rng.random((count, seats)).argsort(axis=1)
        traits = players.traits[rows, order]
        traits[..., LEVEL] = rng.integers(self.sizes[LEVEL], size=(count, seats))
        # In the board's order, so that few different courses have to be laid out.
        starts = rng.random((count, self.sizes[START])).argsort(axis=1)[:, :seats]
        traits[..., START] = np.sort(starts, axis=1)
        return Lineups(players.skills[rows, order], traits)

    def play(self, lineups: Lineups, each: int, seed: int, runner: Runner) -> Results:
        """Play `each` games of every lineup, no two with the same luck."""
        skills, count = lineups.skills.round(3).tolist(), len(lineups.skills)
        first = self.point(skills[0], lineups.traits[0])
        runner.progress.expect(count * each)
        runner.warm_up(first)
        if _learns(first):
            _, unlike = np.unique(lineups.traits, axis=0, return_index=True)
            runner.train(self.point(skills[n], lineups.traits[n]) for n in unlike)
        numbers = [range(1 + n * each, 1 + (n + 1) * each) for n in range(count)]
        rows = list(zip(skills, lineups.traits, numbers, strict=True))
        size = 1 if self.scenario.cost.slow else max(GAMES_A_TASK // each, 1)
        work, found = Work(partial(_play, self, seed)), list[Floats]()
        tasks = [(work, rows[start : start + size]) for start in range(0, count, size)]
        for start in range(0, len(tasks), TASKS_AT_ONCE):
            some = tasks[start : start + TASKS_AT_ONCE]
            found += runner.map(some)
            runner.progress.advance(each * sum(len(part) for _, part in some), None)
        figures = np.concatenate(found).reshape(count, each, -1)
        won, places, rest = np.split(figures, [self.seats, 2 * self.seats], axis=2)
        return Results(won, places, *np.moveaxis(rest, 2, 0))

    def point(self, skills: Sequence[float], traits: Ints) -> Point:
        return self.seated(skills, traits).base


def _learns(point: Point) -> bool:
    match = point.match
    return isinstance(match, Reseatable) and any(
        match.players[n].bot.learns or match.players[n].bot.picks for n in match.skilled_seats
    )


def _place(known: list[Any], value: Any) -> int:
    if value not in known:
        known.append(value)
    return known.index(value)


def _play(table: TableSetup, seed: int, rows: list[tuple[list[float], Ints, range]]) -> Floats:
    played = (table.point(s, traits).match.play(seed, games).columns for s, traits, games in rows)
    return np.concatenate([_figures(columns, table.seats) for columns in played]).ravel()


def _figures(columns: Columns, seats: int) -> Floats:
    def by_seat(name: str) -> list[Floats]:
        return [columns[key] for n in range(seats) if (key := f"{name}_{n + 1}") in columns]

    won, scores, ranks = by_seat("win"), by_seat("score"), by_seat("rank")
    missing = np.full(len(won[0]), np.nan)
    places = next(
        each for each in (ranks, np.negative(scores), np.negative(won)) if len(each) == seats
    )
    score = np.mean(scores, axis=0) if len(scores) == seats else missing
    timeout, turns = (columns.get(name, missing) for name in ("timeout", "turns"))
    return np.stack([*won, *places, timeout, turns, score], axis=1)
