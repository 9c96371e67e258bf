"""Chooses tonight's handicaps on a ranking model, and then tries them on fresh games."""

from dataclasses import dataclass, replace

import numpy as np

from tuner.commands.handicaps.choosing import choices, expected_gap
from tuner.commands.handicaps.result import Recommended
from tuner.core import contest, stats
from tuner.core.evaluate import Floats
from tuner.core.stats import Estimate
from tuner.runner.pool import Runner
from tuner.scenario.scenario import Scenario
from tuner.studies.levels import does
from tuner.studies.racing import Heat, race
from tuner.studies.skills.ranking import Ranking
from tuner.studies.skills.rating import handicap_key, luck, split
from tuner.studies.skills.tables import LEVEL, OWN, START, Ints, Lineups, TableSetup

AROUND = 0.07
"""How far the model's players stray from tonight's, so that it knows the slope of skill."""
SWING = 0.1
FRESH_LINEUPS, GAMES_AT_ONCE = 100, 250
RACERS = (12, 6, 3)
"""How many choices are left in each round."""
AS_FAR = 0.12
"""A level this near in strength to the ladder's end is as good as the end."""


@dataclass(frozen=True)
class Advice:
    """The recommended handicaps, and how they did on fresh games."""

    players: list[Recommended]
    gap_before: Estimate
    gap_after: Estimate
    tuned: Scenario
    fresh_games: int
    unchanged: bool


class Advisor:
    """Chooses each player's level and start at one table."""

    def __init__(self, scenario: Scenario, tonight: Scenario) -> None:
        """`scenario` has the ladder, and `tonight` the players."""
        assert scenario.ladder
        self._scenario, self._levels = tonight, scenario.ladder
        self.table = TableSetup(tonight, handicap_key(scenario), list(self._levels.values))
        self.before, self.games_played = self.table.admit(tonight), 0
        # A seat may be at a level that the ladder leaves out, which cannot then be advised.
        self._off_ladder = bool((self.before[:, LEVEL] >= len(self._levels.values)).any())

    def adopt(self, table: TableSetup) -> bool:
        """Reuse a log's table, and so its model, if it has all that tonight needs."""
        wider = replace(table, levels=[*table.levels], own=[*table.own], starts=[*table.starts])
        if table.rules != self.table.rules:
            return False
        before = wider.admit(self._scenario)
        if suits := wider.sizes == table.sizes:
            self.table, self.before = wider, before
        return suits

    def learn(self, draws: Floats, games: int, runner: Runner) -> Ranking:
        """Fit a ranking model to games between players much like these."""
        (count, each), (rng, seed) = split(games), luck(self._scenario, 3)
        skills = draws[rng.integers(len(draws), size=count)]
        skills = (skills + rng.normal(0, AROUND, skills.shape)).clip(0, 1)
        alike = Lineups(skills, np.repeat(self.before[None], count, axis=0))
        lineups = self.table.shuffled(alike, rng)
        self.games_played += count * each
        results = self.table.play(lineups, each, seed, runner)
        return Ranking(self.table.sizes, lineups, results, self.table.partners)

    def _strengths(self, ranking: Ranking, draws: Floats) -> Floats:
        """Return the strengths by draw, player, level of the ladder and start."""
        shape = (self.table.seats, len(self._levels.values), self.table.sizes[START])
        player, level, start = np.indices(shape)
        traits = np.stack([self.before[player, 0], level, start], axis=-1)
        return ranking.strengths(draws[..., None, None], traits)

    def chosen(
        self, ranking: Ranking, draws: Floats, logged: Floats, games: int, runner: Runner
    ) -> Ints:
        """Each player's traits. The model's best choices are raced, since it is some points off."""
        regular, may_move = self._levels.regular or 0, bool(self.table.starts)
        now = self.before[:, [LEVEL, START]].T
        now[0, now[0] >= len(self._levels.values)] = regular
        strengths = self._strengths(ranking, draws)
        found = choices(strengths, ranking.partners, logged, regular, now, may_move)
        traits = [np.column_stack([self.before[:, OWN], *c]) for c, _ in found[: RACERS[0]]]
        prices, middle = np.array([each for _, each in found]), draws.mean(axis=0, keepdims=True)
        # They play at the best guess of the skills, and the model adds what the doubt does.
        doubt = np.array([ranking.chances(draws, t) - ranking.chances(middle, t) for t in traits])
        wins, heats = np.zeros((len(traits), self.table.seats)), list[int]()

        def play(field: list[int], each: int) -> list[int]:
            _, seed = luck(self._scenario, 7, len(heats))
            heats.append(each)
            for n in field:
                wins[n] += self._won(middle, traits[n], each, seed, runner).sum(axis=(0, 1))
            self.games_played += each * len(field)
            gaps = expected_gap(wins[:, None] / sum(heats) + doubt)
            return sorted(field, key=lambda n: gaps[n] + prices[n])

        return traits[race(range(len(traits)), [*map(Heat, RACERS)], games, play)[0]]

    def _won(self, draws: Floats, traits: Ints, games: int, seed: int, runner: Runner) -> Floats:
        """Play lineups spread evenly over the draws, and return wins by lineup, game and seat."""
        most = min(FRESH_LINEUPS, len(draws) + games // GAMES_AT_ONCE)
        count = max(n for n in range(1, most + 1) if games % n == 0 or n == min(games, most // 2))
        some = draws[np.linspace(0, len(draws) - 1, count).astype(int)]
        lineups = Lineups(some, np.repeat(traits[None], count, axis=0))
        return self.table.play(lineups, games // count, seed, runner).won

    def advise(
        self,
        ranking: Ranking,
        draws: Floats,
        skills: list[Estimate],
        budget: int,
        games: int,
        runner: Runner,
    ) -> Advice:
        """Choose the handicaps and test them. `draws` has a column for each of `skills`."""
        table, strengths = self.table, self._strengths(ranking, draws)
        logged = np.array([skill.n if len(draws) > 1 else np.inf for skill in skills])
        after = self.chosen(ranking, draws, logged, budget // 2, runner)
        seats, regular = self._scenario.settings.players, self._levels.regular
        new, gap_after = old, gap_before = self._chances(ranking, draws, self.before, games, runner)
        if (after != self.before).any():
            new, gap_after = self._chances(ranking, draws, after, games, runner)
        if unchanged := not self._off_ladder and (gap_after.mean or 0) >= (gap_before.mean or 0):
            after, new, gap_after = self.before, old, gap_before
        players, skilled = [], bool(self._scenario.base.skills)
        for seat, (name, (_, level, start)) in enumerate(
            zip(contest.seat_names(seats), after, strict=True)
        ):
            own = strengths[:, seat, :, start].mean(axis=0)
            place = table.starts[start] if table.starts else None
            players.append(
                Recommended(
                    name=name,
                    handicap=self._levels.names[level],
                    does=does(self._scenario, self._levels)[level],
                    helped=0 if regular is None else int(np.sign(regular - level)),
                    start=place.said if place else None,
                    square=dict(place.keys) if place else None,
                    skill=skills[seat],
                    guessed=not skills[seat].n,
                    before=old[seat],
                    after=new[seat],
                    swing=_swing(ranking, draws.mean(axis=0), after, seat) if skilled else 0,
                    at_end=int(own[level] - own.min() < AS_FAR)
                    - int(own.max() - own[level] < AS_FAR),
                )
            )
        tuned = table.seated([skill.mean for skill in skills], after, [seat.name for seat in seats])
        return Advice(players, gap_before, gap_after, tuned, old[0].n, unchanged)

    def _chances(
        self, ranking: Ranking, draws: Floats, traits: Ints, games: int, runner: Runner
    ) -> tuple[list[Estimate], Estimate]:
        """Measure the chances on fresh games, and widen their ranges by the doubt in the skills."""
        won = self._won(draws, traits, games, self._scenario.settings.seed, runner)
        games, wins = won[..., 0].size, won.sum(axis=(0, 1))
        rng, _ = luck(self._scenario, 4)
        model = ranking.chances(draws, traits)
        model = model[np.arange(stats.RESAMPLES) % len(model)] / model.mean(axis=0)
        endings, counts = np.unique(won.reshape(games, -1), axis=0, return_counts=True)
        again = rng.multinomial(games, counts / games, len(model)) @ endings
        could_be = (model * again / games).clip(0, 1)
        chances = []
        for hits, column in zip(wins, could_be.T, strict=True):
            plain, (low, high) = stats.rate(int(hits), games), np.quantile(column, [0.025, 0.975])
            if len(draws) > 1:
                plain = replace(
                    plain, low=min(plain.low or 0, low), high=max(plain.high or 0, high)
                )
            chances.append(plain)
        gap = float(expected_gap((model * wins / games).clip(0, 1)))
        if len(draws) > 1:
            return chances, stats.percentile(gap, np.ptp(could_be, axis=1), games)
        # Luck only widens a small gap, so a range of resampled gaps could never hold 0.
        reach = float(np.quantile(np.ptp(again - wins, axis=1), 0.95)) / games
        return chances, Estimate(gap, max(gap - reach, 0), min(gap + reach, 1), games)


def _swing(ranking: Ranking, skills: Floats, traits: Ints, seat: int) -> float:
    pair = np.array([skills, skills])
    pair[:, seat] = np.clip(skills[seat], SWING / 2, 1 - SWING / 2) + np.array([-SWING, SWING]) / 2
    less, more = ranking.chances(pair, traits)[:, seat]
    return round(float(more - less), 4)
