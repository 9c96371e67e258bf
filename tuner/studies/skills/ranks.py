"""The evidence in who beat whom, and in how long the games took or how high they scored."""

from collections.abc import Sequence

import numpy as np

from tuner.core.evaluate import Floats
from tuner.scenario.playtests import LoggedGame
from tuner.studies.skills.ranking import (
    WINNER,
    Ranking,
    choices,
    informative,
    scaled,
    shares,
    terms,
)
from tuner.studies.skills.tables import Ints

UNLIKE = 0.12
"""The model's own error in a mean, in standard deviations of one game."""
LONG_LOG = 1000
"""No log counts for more games than this. Beyond that, the model's own error is the larger."""


def measures(game: LoggedGame) -> dict[str, float]:
    """Return the figures of a game that show how well the whole table played."""
    scores = [player.score for player in game.players if player.score is not None]
    found = {"turns": game.metrics["turns"]} if "turns" in game.metrics else {}
    return found | ({"score": float(np.mean(scores))} if len(scores) == len(game.players) else {})


def order_of(games: Sequence[LoggedGame]) -> tuple[Ints, Ints, Ints, Ints]:
    """Return each informative choice's game, its kind, its candidates and who was chosen."""

    def flags(name: str) -> list[list[bool]]:
        """With nobody marked, it may have been anyone who is not ruled out."""
        marks = [[getattr(player, name) for player in game.players] for game in games]
        return [[m is (True if True in row else None) for m in row] for row in marks]

    def place(rank: float | None, score: float | None) -> float:
        return rank if rank is not None else np.nan if score is None else -score

    first, last = np.array(flags("won")), np.array(flags("last"))
    places = np.array([[place(p.rank, p.score) for p in game.players] for game in games])
    unknown = np.array([[not any(p.won for p in game.players)] for game in games])
    made = [
        (WINNER, np.ones_like(first), first),
        *list(choices(first & ~unknown, last, places))[1:],
    ]
    rows = [
        (told, np.full(len(told), kind), among[told], chosen[told])
        for kind, among, chosen in made
        for told in [np.flatnonzero(informative(among, chosen))]
    ]
    game, kinds, among, chosen = (np.concatenate(part) for part in zip(*rows, strict=True))
    return game, kinds, among.astype(np.int64), chosen.astype(np.int64)


class TableRanks:
    """The logged games that share one ranking model, arranged so as to be scored quickly."""

    def __init__(
        self, ranking: Ranking, games: Sequence[LoggedGame], who: Ints, traits: Ints
    ) -> None:
        """`who` and `traits` are by game and seat."""
        seats = np.concatenate([who[..., None], traits], axis=-1)
        # Each player at each level and start is worked out once, and so is each result.
        entries, seated = np.unique(seats.reshape(-1, seats.shape[-1]), axis=0, return_inverse=True)
        seated, self._who = seated.reshape(who.shape), entries[:, 0]
        game, kinds, among, chosen = order_of(games)
        rows = np.hstack([3 * seated[game] + kinds[:, None], among, chosen])
        rows, self._counts = np.unique(rows, axis=0, return_counts=True)
        self._cells, self._among, self._chosen = np.split(rows, 3, axis=1)
        layout, figures = ranking.layout(entries[:, 1:]), [measures(game) for game in games]
        self._curves = layout @ ranking.weights
        self._partners = ranking.partners if ranking.sides < who.shape[1] else None
        self.measure_name = max(("score", "turns"), key=lambda n: sum(n in f for f in figures))
        having = [n for n, each in enumerate(figures) if self.measure_name in each]
        self.measure = ranking.measure(self.measure_name) if having else None
        if self.measure:
            values = np.array([figures[n][self.measure_name] for n in having])
            values = scaled(self.measure_name, values)
            self._mean, self._parts = values.mean(), layout @ self.measure.weights
            spread = np.interp(self._mean, *self.measure.spreads)
            self._noise = spread * np.hypot(len(values) ** -0.5, UNLIKE)
            self._lineups, counts = np.unique(seated[having], axis=0, return_counts=True)
            self._often = counts / len(having)

    def log_likelihood(self, skills: Floats) -> Floats:
        """Return the log-likelihood of the finishing orders, for each row of skills."""
        own = terms(skills)[:, self._who]
        strengths = np.einsum("det,etk->ekd", own, self._curves).reshape(-1, len(skills))
        if self._partners is None:
            weights = np.exp(strengths)[self._cells]
        else:
            weights = np.exp(self._partners @ strengths[self._cells])
        chosen, among = (np.einsum("rs,rsd->rd", m, weights) for m in (self._chosen, self._among))
        return np.asarray(self._counts @ np.log(chosen / among))

    def surprise(self, skills: Floats) -> Floats:
        """Return by how many standard errors the log's mean is above what these skills give."""
        if not self.measure:
            return np.zeros(len(skills))
        own = terms(skills)[:, self._who]
        strengths = np.einsum("det,et->de", own, self._curves[..., WINNER])[:, self._lineups]
        winner, everybody = np.einsum("det,etk->kde", own, self._parts)[..., self._lineups]
        predicted = (shares(strengths) * winner).sum(axis=-1) + everybody.mean(axis=-1)
        predicted += self.measure.slope * np.logaddexp.reduce(strengths, axis=-1)
        return np.asarray((self._mean - predicted @ self._often) / self._noise)


class RankEvidence:
    """The likelihood of a log's rankings, for a skill of each player's own."""

    def __init__(self, tables: Sequence[TableRanks], players: int, games: int) -> None:
        self.tables, self.players = tables, players
        self._power = (1 + (games / LONG_LOG) ** 2) ** -0.5

    def log_likelihood(self, skills: Floats) -> Floats:
        skills = with_a_guest(skills)
        parts = (
            self._power * table.log_likelihood(skills) - table.surprise(skills) ** 2 / 2
            for table in self.tables
        )
        return np.asarray(sum(parts))


def with_a_guest(skills: Floats) -> Floats:
    """Add a column for any guest, who is taken to be an average player at this table."""
    return np.hstack([skills, skills.mean(axis=1, keepdims=True)])
