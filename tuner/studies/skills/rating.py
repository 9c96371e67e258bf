"""Rates each player of a log, by a ranking model fitted to bots' games at the same tables."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from tuner.core.errors import InputError, Mistake, Place
from tuner.core.evaluate import Floats
from tuner.core.stats import Estimate
from tuner.results.ratings import Rated, Ratings, Understanding
from tuner.runner.pool import Runner
from tuner.scenario.playtests import Log, LoggedGame
from tuner.scenario.playtests.tables import for_seats
from tuner.scenario.scenario import Scenario
from tuner.scenario.text.yaml_nodes import plain
from tuner.studies.skills.fit import Posterior, fit, sample
from tuner.studies.skills.ranking import LAST, MIDDLE, Ranking
from tuner.studies.skills.ranks import RankEvidence, TableRanks, measures, order_of, with_a_guest
from tuner.studies.skills.tables import ANY, LEVEL, START, Ints, Lineups, TableSetup

LOG = "log.csv"
MOST_TABLES, MOST_PLAYERS = 20, 40
COMPILED_GAMES, PYTHON_GAMES = 40_000, 4000
GAMES_EACH, FEWEST_LINEUPS, MOST_LINEUPS = 20, 100, 4000
FEWEST_GAMES = 400
"""The bots play at least this many at each table."""
SURE, MISFIT = 0.975, 3.5


def usual_games(scenario: Scenario) -> int:
    """Return the default number of games behind one ranking model."""
    return PYTHON_GAMES if scenario.cost.slow else COMPILED_GAMES


def split(games: int) -> tuple[int, int]:
    """Split games into a number of lineups, and the games that each lineup plays."""
    each = max(min(GAMES_EACH, games // FEWEST_LINEUPS), -(-games // MOST_LINEUPS), 1)
    return games // each, each


def luck(scenario: Scenario, *purpose: int) -> tuple[np.random.Generator, int]:
    """Return a generator and a seed that are independent of the games that test the answer."""
    rng = np.random.default_rng([scenario.settings.seed, *purpose])
    return rng, int(rng.integers(1 << 31))


def handicap_key(scenario: Scenario) -> str | None:
    key = scenario.ladder.key if scenario.ladder else ()
    return str(key[0]) if len(key) == 1 and key != ("skill",) else None


def _require_bots(scenario: Scenario) -> None:
    if len(scenario.base.skills) < len(scenario.settings.players):
        raise InputError(
            "a log is read as each player's skill, and a seat with a script or a bot of your own "
            "has none. Take the scripts out, or add `--set bot=search`."
        )


@dataclass
class _Group:
    """The logged games that had the same rules and the same number of players."""

    table: TableSetup
    games: list[LoggedGame] = field(default_factory=list)
    traits: list[Ints] = field(default_factory=list)


class Rating:
    """Rates a log's players. Making one checks the log, `learn` plays, and `rate` fits."""

    def __init__(
        self,
        scenario: Scenario,
        log: Log,
        path: Path,
        budget: int | None,
        usual: int | None = None,
        needed: Collection[str] = (),
    ) -> None:
        """`usual` is a budget that is raised if the log needs more.

        Of too many people, those `needed` or with most games are rated, and the rest are guests.
        """
        self._scenario, self.log, self.warnings = scenario, log, list(log.warnings)
        self.groups, place = _groups(scenario, log), Place(str(path))
        self.games = [game for group in self.groups for game in group.games]
        played = Counter(player.name for game in self.games for player in game.players)
        people = [name for name in log.names if name in played]
        rated = sorted(people, key=lambda name: (name not in needed, -played[name]))[:MOST_PLAYERS]
        self.names = [name for name in people if name in rated]
        if not any(len(order_of(group.games)[0]) for group in self.groups):
            message = "no game here says who beat whom. Add a `Winner` column, or scores or ranks."
            raise InputError(Mistake(message, place=place))
        if len(self.names) < 2:
            message = "all but one of the players here are guests. Name at least two."
            raise InputError(Mistake(message, place=place))
        if len(self.groups) > MOST_TABLES:
            message = (
                f"each player's skill needs a log with at most {MOST_TABLES} different rules and "
                f"numbers of players, got {len(self.groups):,}."
            )
            raise InputError(Mistake(message, place=place))
        least = FEWEST_GAMES * len(self.groups)
        usual = usual or int(usual_games(scenario) * len(self.groups) ** 0.5)
        self.budget = budget = budget or max(usual, least)
        if budget < least:
            message = f"this log needs at least {least:,} games."
            raise InputError(Mistake(message, place=Place("--budget")))
        weights = np.sqrt([len(group.games) for group in self.groups])
        spare = (budget - least) * weights / weights.sum()
        self._sizes = [split(FEWEST_GAMES + int(more)) for more in spare]
        self.games_played = sum(lineups * each for lineups, each in self._sizes)
        table, traits = self.groups[0].table, self.groups[0].traits[0]
        self.warnings += table.warnings
        weak, strong = (table.point([skill] * table.seats, traits) for skill in (0.0, 1.0))
        if weak.same_as(strong):
            raise InputError("skill changes nothing in this scenario, so there is none to find.")

    def learn(self, runner: Runner) -> list[Ranking]:
        found = []
        for number, (group, (count, each)) in enumerate(zip(self.groups, self._sizes, strict=True)):
            table, (rng, seed) = group.table, luck(self._scenario, 1, number)
            traits = np.array(group.traits)[rng.integers(len(group.traits), size=count)]
            lineups = table.shuffled(Lineups(_any_skills(count, table.seats, rng), traits), rng)
            results = table.play(lineups, each, seed, runner)
            found.append(Ranking(table.sizes, lineups, results, table.partners))
        return found

    def well_known(self, rankings: list[Ranking]) -> list[tuple[TableSetup, Ranking]]:
        """Return the tables whose models had enough of the games to choose handicaps by."""
        games = [lineups * each for lineups, each in self._sizes]
        return [
            (group.table, ranking)
            for group, ranking, own in zip(self.groups, rankings, games, strict=True)
            if 2 * own >= games[0]
        ]

    def rate(self, rankings: list[Ranking]) -> tuple[Posterior, Ratings]:
        """Fit everyone's skill, and put the answer as a result stores it."""
        tables = [self._ranks(*each) for each in zip(rankings, self.groups, strict=True)]
        evidence = RankEvidence(tables, len(self.names), len(self.games))
        rng, _ = luck(self._scenario, 2)
        if any(each.measure for each in tables):
            self._drop_misfits(tables, sample(evidence, rng))
        skills = fit(evidence, rng)
        return skills, self._ratings(skills, rankings[0], any(each.measure for each in tables))

    def _drop_misfits(self, tables: list[TableRanks], draws: Floats) -> None:
        for each in tables:
            if abs(off := each.surprise(with_a_guest(draws)).mean()) > MISFIT:
                each.measure, how = None, "higher" if off > 0 else "lower"
                what = "scores are" if each.measure_name == "score" else "number of turns is"
                self.warnings.append(
                    f"The log's {what} {how} than any skills explain, so only the order of "
                    "finishing is used. Check that the scenario has your rules and your board."
                )

    def _ranks(self, ranking: Ranking, group: _Group) -> TableRanks:
        games, traits = group.games, np.array(group.traits)
        if self.log.any_seats:
            traits[[not _placed(game) for game in games], :, START] = ANY
        places = {name: place for place, name in enumerate(self.names)}
        who = [[places.get(p.name, len(places)) for p in game.players] for game in games]
        return TableRanks(ranking, games, np.array(who), traits)

    def _ratings(self, skills: Posterior, ranking: Ranking, measured: bool) -> Ratings:
        table, draws = self.groups[0].table, skills.draws
        plain_seats = self._plain_seats()
        strengths = ranking.strengths(draws[..., None], plain_seats).mean(axis=-1)
        weights = np.exp(strengths - strengths.max(axis=1, keepdims=True))
        rivals = (weights.sum(axis=1, keepdims=True) - weights) / (len(self.names) - 1)
        chances = weights / (weights + (ranking.sides - 1) * rivals)
        players = []
        for n, name in enumerate(self.names):
            own = [p for game in self.games for p in game.players if p.name == name]
            mean, least, most = np.round(
                [draws[:, n].mean(), skills.low[n], skills.high[n]], 2
            ).tolist()
            low, high = np.quantile(chances[:, n], [0.025, 0.975]).round(4).tolist()
            ahead = (strengths[:, n, None] > strengths).mean(axis=0) >= SURE
            players.append(
                Rated(
                    name=name,
                    skill=Estimate(mean, least, most, len(own)),
                    share=Estimate(round(float(chances[:, n].mean()), 4), low, high, len(own)),
                    wins=sum(bool(p.won) for p in own),
                    lasts=sum(bool(p.last) for p in own),
                    above=[other for other, sure in zip(self.names, ahead, strict=True) if sure],
                )
            )
        by_start = ranking.chances(draws.mean(keepdims=True)[0], plain_seats)
        return Ratings(
            players=players,
            logged_games=len(self.games),
            with_guests=sum(any(p.name not in self.names for p in g.players) for g in self.games),
            table_size=table.seats,
            sides=ranking.sides,
            by_start=by_start.round(4).tolist(),
            lacks=list(self._lacks(measured)),
            log=Understanding.model_validate(self.log),
        )

    def _plain_seats(self) -> Ints:
        """Return the commonest table's seats, with no handicaps and all else alike."""
        traits, ladder = self.groups[0].traits[0], self._scenario.ladder
        plain_seats = np.zeros_like(traits)
        plain_seats[:, START] = traits[:, START]
        plain_seats[:, LEVEL] = (ladder.regular or 0) if ladder and self.groups[0].table.key else 0
        return plain_seats

    def _lacks(self, measured: bool) -> Iterator[str]:
        """Yield what most of the games do not record, and would have been of use."""
        table, half = self.groups[0].table, len(self.games) / 2
        metrics = {metric.name for metric in table.scenario.base.metrics}
        kinds = np.concatenate([order_of(group.games)[1] for group in self.groups])
        sides = len(np.unique(table.partners, axis=0))
        ordered = bool(metrics & {"rank_1", "score_1"})
        if sum(map(_placed, self.games)) < half:
            yield "starts" if table.starts else "seats"
        if table.key and not any(_has(game, table.key) for game in self.games):
            yield "handicaps"
        if ordered and sides > 2 and (kinds == LAST).sum() < half / 2:
            yield "last"
        if ordered and sides > 3 and (kinds == MIDDLE).sum() < half / 2:
            yield "order"
        if not measured and not any(map(measures, self.games)):
            yield from ["scores"] if "score_1" in metrics else metrics & {"turns"}


def _has(game: LoggedGame, key: str) -> bool:
    return any(key in player.keys for player in game.players)


def _placed(game: LoggedGame) -> bool:
    return game.seated or _has(game, "start")


def _groups(scenario: Scenario, log: Log) -> list[_Group]:
    """Group the games by their rules and number of players, the largest group first."""
    key, ladder = handicap_key(scenario), scenario.ladder
    levels = ladder.values if key and ladder else []
    groups: dict[str, _Group] = {}
    seen: dict[str, tuple[_Group, Ints]] = {}
    for game in (game for game in log.games if len(game.players) > 1):
        changes = [(path, plain(value)) for path, value in game.changes]
        if repr(changes) not in seen:
            played = for_seats(scenario, len(game.players)).with_values(game.changes)
            _require_bots(played)
            table = TableSetup(played, key, [*levels])
            group = groups.setdefault(table.rules, _Group(table))
            seen[repr(changes)] = group, group.table.admit(played)
        group, traits = seen[repr(changes)]
        group.games.append(game)
        group.traits.append(traits)
    return sorted(groups.values(), key=lambda group: -len(group.games))


def _any_skills(count: int, seats: int, rng: np.random.Generator) -> Floats:
    """Draw skills for many tables. Most have similar players, since a rout shows little."""
    spread = rng.choice([0.1, 0.2, 0.4], (count, 1))
    skills = rng.uniform(0.1, 1, (count, 1)) + spread * rng.normal(size=(count, seats))
    return np.asarray(np.abs(skills).clip(0, 1))
