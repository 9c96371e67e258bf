"""`bot: auto`: a few games between the learner and the search decide which of them plays.

Its length is counted in moves, not seconds, so that it ends the same way on any machine.
"""

import math

import numpy as np

from tuner.adapters.learner.stages import Learner, LearnersStage
from tuner.adapters.python.bots.learner import BOT as LEARNER
from tuner.adapters.python.bots.search import BOT as SEARCH
from tuner.core import contest
from tuner.core.bots import Bot
from tuner.core.evaluate import Floats
from tuner.core.game import Player
from tuner.core.setting_types import SKILLS
from tuner.core.training import BotSelection, Reseatable

SEED = 1
MOVES = 1_500_000
"""How many the search may imagine in all, which takes it a few seconds."""
COPYING = 25
"""What one simulation costs besides, in moves."""
FEWEST_GAMES, MOST_GAMES = 12, 60


class Auto(Bot):
    key, picks = "bot", True


BOT = Auto("auto", "The learner or the search, whichever does better in a few games.")


def affordable_games(moves: float, seats: int, simulations: int) -> int:
    """Estimate how many games one searching seat can afford, if a random game has these moves."""
    return int(MOVES / (1 + moves + moves / seats * simulations * (moves / 2 + COPYING)))


class PlayOff(LearnersStage):
    """The games between the learner and the search."""

    title, games, games_left = "Auditioning", MOST_GAMES, MOST_GAMES

    def __init__(self, learner: Learner, key: str, match: Reseatable) -> None:
        super().__init__(learner, key)
        self._match, self._seats = match, len(match.players)

    def run(self) -> BotSelection:
        """Play the games, with the search at the highest skill that is quick enough."""
        names, moves = ("expert", "casual", "novice"), self.learner.survey.moves_a_game
        sides = len(self._match.scoring.sides)
        afford = {
            n: affordable_games(moves, self._seats, SEARCH.simulations(SKILLS[n])) for n in names
        }
        skill = next((name for name in names if afford[name] >= FEWEST_GAMES), None)
        if skill is None:
            return BotSelection(LEARNER, reason="The search would be too slow for games this long.")
        rounds = max(min(afford[skill], MOST_GAMES) // self._seats, 2)
        learner, search = Player(1.0, bot=LEARNER), Player(SKILLS[skill], bot=SEARCH)
        games, who = rounds * sides, f"the {skill} search"
        if self.learner.survey.together:
            ours, theirs = (self._scores(each, rounds) for each in (learner, search))
            edges = theirs - ours
            said = (
                f"In an audition of {rounds} games each, the learner scored {ours.mean():.3g} "
                f"and {who} {theirs.mean():.3g}."
            )
        else:
            shares = self._shares(search, learner, rounds)
            edges = shares - 1 / sides
            said = (
                f"In an audition of {games} games, {who} won {shares.mean():.0%} against "
                f"{'the learner' if sides == 2 else f'{sides - 1} learners'}."
            )
        # The learner is far quicker, so it has the benefit of the doubt against the best search.
        doubt = edges.std() / math.sqrt(len(edges)) if skill == "expert" else 0
        bot = SEARCH if edges.mean() > doubt else LEARNER
        return BotSelection(bot, reason=said)

    def _scores(self, player: Player, rounds: int) -> Floats:
        match = self._match.reseated([player] * self._seats)
        return match.play(SEED, range(1, rounds + 1)).columns[match.metrics[0].name]

    def _shares(self, one: Player, others: Player, rounds: int) -> Floats:
        """Give the one player's share of each game, as it takes each side in turn."""
        found = []
        for side in self._match.scoring.sides:
            match = self._match.reseated([one if n in side else others for n in range(self._seats)])
            columns = match.play(SEED, range(1, rounds + 1)).columns
            found.append(contest.shares(columns, match.outcomes)[side[0]])
        return np.concatenate(found)
