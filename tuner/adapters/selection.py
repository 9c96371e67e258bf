"""`bot: auto`: some trial games between the learner and the search decide which of them plays.

Costs are counted in moves, not seconds, so that the choice is the same on any machine.
"""

import math
from collections.abc import Collection, Iterator

import numpy as np

from tuner.adapters.learner import cache
from tuner.adapters.learner.stages import Learner, LearnersStage
from tuner.adapters.learner.survey import NO_CHOICE
from tuner.core import contest
from tuner.core.bots import Bot
from tuner.core.evaluate import Floats
from tuner.core.game import Player
from tuner.core.setting_types import SKILLS
from tuner.core.training import BotSelection, Reseatable, Stage, carry_on

MOVES = 500_000
"""How many moves of a game in Python the search imagines in a few seconds."""
TRIAL_COST, MOST_COST = 3, 200
"""In times as many moves: what the trial games may cost, and what `USUAL_GAMES` of a study may."""
USUAL_GAMES, FEWEST_GAMES, MOST_GAMES = 500, 12, 60
STANDARD_ERRORS, LEAST_EDGE = 2, 0.1
"""The search must be ahead by so many standard errors, and by this share of the wins."""


class Auto(Bot):
    key, picks = "bot", True


AUTO = Auto("auto", "The learner, unless the search is clearly stronger and quick enough.")


def affordable_games(moves: float, seats: int, simulations: int, copying: float) -> float:
    """Estimate how many games one searching seat plays in a few seconds.

    A random game has these `moves`, and `copying` is what a simulation costs besides, in moves.
    """
    return MOVES / (1 + moves + moves / seats * simulations * (moves / 2 + copying))


def in_words(obstacle: str) -> str:
    """Say why the learner cannot play, unless that is because there is nothing to choose."""
    if obstacle in ("", NO_CHOICE):
        return ""
    return f"The search plays this game, and not the learner, since {obstacle}."


class Selector:
    """The choice of bot, as it is made on one match. Other matches of that game may follow it."""

    def __init__(
        self, match: Reseatable, learner: Learner, bots: tuple[Bot, Bot], seed: int
    ) -> None:
        """`match` has the `learner`'s first training alone. `bots` are the learner and search."""
        self._trial: tuple[Reseatable, Learner] | None = match, learner
        self._bots, self._seed = bots, seed
        self.selected: BotSelection | None = None

    def next_stages(self) -> list[Stage]:
        if self._trial is None:
            return []
        (match, learner), (ours, search) = self._trial, self._bots
        if stages := learner.surveying():
            return stages
        # A scenario that picks no bot itself may be the base of a sweep that does.
        skills = [each.skill for each in match.players if each.bot.picks and each.skill]
        skills = skills or [1.0] * len(match.players)
        cost = sum(USUAL_GAMES / max(match.affordable(Player(n, bot=search)), 0.5) for n in skills)
        if learner.survey.obstacle:
            self.selected = BotSelection(search, obstacle=in_words(learner.survey.obstacle))
        elif cost > MOST_COST or not (skill := _quick_skill(match, search)):
            self.selected = BotSelection(ours, reason="The search would be too slow for this game.")
        elif stages := learner.next_stages(self._seed):
            return stages
        else:
            key = cache.key_of(learner.game.fingerprint, "selection", self._seed, MOVES)
            if not (found := learner.known(key)):
                return [_Trial(learner, key, match, self._bots, skill, self._seed)]
            self.selected = found
        self._trial = None  # It need not travel to the workers.
        return []

    def selection(self) -> BotSelection:
        carry_on(self.next_stages)
        assert self.selected
        return self.selected


def _trial_games(match: Reseatable, search: Bot, skill: str) -> int:
    return min(TRIAL_COST * match.affordable(Player(SKILLS[skill], bot=search)), MOST_GAMES)


def _quick_skill(match: Reseatable, search: Bot) -> str | None:
    """Name the highest skill at which the search can play enough trial games."""
    skills = ("expert", "casual", "novice")
    return next((n for n in skills if _trial_games(match, search, n) >= FEWEST_GAMES), None)


class _Trial(LearnersStage):
    """The games between the learner and the search."""

    title, games, games_left = "Choosing a bot", MOST_GAMES, MOST_GAMES

    def __init__(
        self,
        learner: Learner,
        key: str,
        match: Reseatable,
        bots: tuple[Bot, Bot],
        skill: str,
        seed: int,
    ) -> None:
        super().__init__(learner, key)
        self._match, self._skill, self._seed = match, skill, seed
        self._learner, self._search = Player(1.0, bot=bots[0]), Player(SKILLS[skill], bot=bots[1])

    def run(self) -> BotSelection:
        match, games = self._match, list[tuple[float, float]]()
        most = _trial_games(match, self._search.bot, self._skill)
        for number in range(1, max(most // len(match.players), 2) + 1):
            games += self._round(range(number, number + 1))
            # A search that is behind by now would not come out clearly ahead.
            if len(games) >= FEWEST_GAMES and sum(theirs - ours for theirs, ours in games) <= 0:
                break
        theirs, ours = np.array(games).T
        edges, by_score = theirs - ours, match.scoring.together or match.scoring.for_score
        doubt = STANDARD_ERRORS * edges.std(ddof=1) / math.sqrt(len(edges))
        if edges.mean() > max(doubt, 0 if by_score else LEAST_EDGE):
            return BotSelection(self._search.bot, reason=f"{self._said(theirs, ours)}.")
        close = ", which is no clear lead for so slow a bot" if edges.mean() > 0 else ""
        return BotSelection(self._learner.bot, reason=f"{self._said(theirs, ours)}{close}.")

    def _round(self, games: range) -> Iterator[tuple[float, float]]:
        """Yield how the search did from each side, and how the learner did or would have."""
        match, seats = self._match, range(len(self._match.players))

        def played(side: Collection[int]) -> dict[str, Floats]:
            players = [self._search if seat in side else self._learner for seat in seats]
            return match.reseated(players).play(self._seed, games).columns

        for side in match.scoring.sides:
            if match.scoring.together or match.scoring.for_score:
                name = match.metrics[0].name if match.scoring.together else f"score_{side[0] + 1}"
                yield played(side)[name][0], played(())[name][0]
            else:
                share = contest.shares(played(side), match.outcomes)[side[0]][0]
                yield share, 1 / len(match.scoring.sides)

    def _said(self, theirs: Floats, ours: Floats) -> str:
        scoring, opening = self._match.scoring, f"In {len(ours)} trial games"
        search = f"the {self._skill} search"
        if scoring.together or scoring.for_score:
            did, form = ("won", ".0%") if scoring.has_won else ("scored", ".3g")
            first, second = (format(each.mean(), form) for each in (theirs, ours))
            return f"{opening} each, {search} {did} {first} and the learner {second}"
        rivals = len(scoring.sides) - 1
        learners = "the learner" if rivals == 1 else f"{rivals} learners"
        return f"{opening}, {search} won {theirs.mean():.0%} against {learners}"
