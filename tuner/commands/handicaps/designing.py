"""Designs a ladder: tries each effect alone, and then the levels that look most even."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tuner.commands.handicaps.spacing import Beliefs, Level, levels_from, log_odds, share_at, spaced
from tuner.core.errors import InputError, Mistake, Place
from tuner.core.game_features import ladder_of
from tuner.results.types import Worth
from tuner.runner.pool import Runner
from tuner.scenario.point import Point
from tuner.scenario.scenario import Scenario
from tuner.scenario.text.yaml_nodes import from_python
from tuner.scenario.vary.levels import as_equals
from tuner.studies.measuring import measure
from tuner.studies.skills.rating import luck
from tuner.studies.worth import each_level, worth

ROUNDS = 8
"""These rounds follow the first. The last two try the best estimates, and explore no further."""
FIRST_PART = 0.2
FEWEST_GAMES = 10
"""Each round plays a level at least this often from each seat."""


class Designer:
    """Searches a game's effects for a ladder of evenly spaced levels."""

    def __init__(self, scenario: Scenario, count: int, budget: int) -> None:
        ladder, game = ladder_of(scenario.game, scenario.settings.rules), scenario.game
        if ladder is None or not ladder.effects:
            message = f"{game.title} has no effects from which to make levels."
            raise InputError(Mistake(message, place=Place("--ladder")))
        self._ladder, self._count, self._scenario = ladder, count, scenario.alone()
        self._seats = len(scenario.settings.players)
        self._equals = Scenario(as_equals(self._scenario.document, game)[0], game)
        effects = [effect for effect in ladder.effects if self._allows((effect,))]
        self._levels = levels_from(effects)
        if count > len(self._levels):
            message = f"{game.title} has only {len(self._levels)} levels to choose from."
            raise InputError(Mistake(message, place=Place("--ladder")))
        self._singles, self.games_played = len(effects), 0
        each = (FIRST_PART / self._singles, (1 - FIRST_PART) / (ROUNDS * count))
        self._games = [int(budget * part / self._seats) for part in each]
        if min(self._games) < FEWEST_GAMES:
            least = int(FEWEST_GAMES * self._seats / min(each)) + 1
            message = f"a ladder of {count} needs at least {least:,} games."
            raise InputError(Mistake(message, place=Place("--budget")))

    def _allows(self, level: Level) -> bool:
        """Whether a level is valid here. A seat may already hold all the upgrades that it can."""
        try:
            _ = self._at(self._scenario, [level] * self._seats).base
        except InputError:
            return False
        return True

    def _at(self, scenario: Scenario, levels: Sequence[Level]) -> Scenario:
        """Return the scenario with each seat at its level."""
        others = [level for n, level in enumerate(levels) if level and level not in levels[:n]]
        changes, values = self._ladder.built(dict(enumerate([(), *others])))
        held = [values[[(), *others].index(level)] for level in levels]
        seats = {("players", seat, self._ladder.key): value for seat, value in enumerate(held)}
        return scenario.with_values(changes | seats)

    def _played(self, places: list[int], games: int, seed: int, runner: Runner) -> Worth:
        def seated(levels: Sequence[int]) -> Point:
            table = self._at(self._equals, [self._levels[places[n]] for n in levels])
            return replace(table.base, seed=seed)

        point = each_level(seated, self._seats, len(places), places.index(0), games)
        self.games_played += games * point.games_each
        (tally,) = measure([[point]], runner)
        return worth(point, tally, {}, self._equals.settings.skill)

    def design(self, skill: float | None, games: int, runner: Runner) -> tuple[Scenario, Worth]:
        """Return the scenario with a new ladder and everyone at 0, and each level's worth."""
        if skill is not None:
            self._equals = self._equals.with_values({("skill",): skill})
        beliefs, evens = Beliefs(self._levels), []
        places = list(range(self._singles + 1))
        for number in range(ROUNDS + 1):
            (rng, seed), each = luck(self._scenario, 5, number), self._games[number > 0]
            tried, trials = self._played(places, each, seed, runner), each * self._seats
            wins = [((win.mean or 0) * trials + 0.5) / (trials + 1) for win in tried.wins]
            evens.append(wins[places.index(0)])
            even = float(np.mean(evens))
            for place, win in zip(places, wins, strict=True):
                beliefs.see(place, log_odds(win) - log_odds(even), 1 / (trials * win * (1 - win)))
            worths, doubt = beliefs.mean, beliefs.doubt
            if number < ROUNDS - 2:
                worths, doubt = worths + doubt * rng.normal(size=len(doubt)), 0 * doubt
            chances = share_at(worths, even)
            places = spaced(self._levels, chances, doubt * chances * (1 - chances), self._count)
        places.sort(key=lambda place: -beliefs.mean[place])
        fresh = self._played(places, games, self._scenario.settings.seed, runner)
        return self._with_ladder(places), fresh

    def _with_ladder(self, places: list[int]) -> Scenario:
        key, zero = self._ladder.key, places.index(0)
        design = {n - zero: self._levels[place] for n, place in enumerate(places)}
        changes, values = self._ladder.built(design)
        changes |= {("players", seat, key): values[zero] for seat in range(self._seats)}
        built = self._scenario.with_values(changes)
        if built.ladder and built.ladder.values == values:
            return built
        levels = {key: values}
        return Scenario(
            built.document.with_entry(
                "fairness", from_python(levels, place := built.document.place)
            ).with_entry("season", from_python({"ladder": levels}, place)),
            built.game,
        )
