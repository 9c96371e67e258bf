"""Who plays a game that is a class: which bot, and which training of the learner."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import fmean
from typing import TYPE_CHECKING, Self

from tuner.adapters.learner.stages import Adapter, Learner
from tuner.adapters.learner.survey import BLUFFING
from tuner.adapters.match import InterpretedMatch
from tuner.adapters.python.bots.learner import BOT as LEARNER
from tuner.adapters.python.bots.search import BOT as SEARCH
from tuner.adapters.python.learner_seats import LearnerSeats
from tuner.adapters.python.program import Program, is_in_turns
from tuner.adapters.python.referee import ClassBot, Referee, at_skill_zero, bot_rngs
from tuner.adapters.python.self_play import ClassSelfPlay
from tuner.adapters.python.setup import Setup
from tuner.adapters.python.state import State
from tuner.adapters.python.trying_out import TryOut
from tuner.adapters.selection import Selector, affordable_games, in_words
from tuner.core.game import Match, Player, seats_of_bots
from tuner.core.training import (
    Barrable,
    BorrowsLearner,
    BotSelection,
    Exploitable,
    Reseatable,
    Selects,
    Stage,
)

if TYPE_CHECKING:
    from tuner.adapters.learner.policy import Policy

EXPLOITING_GAMES = 6000
COPYING, COPYING_A_TURN = 25, 200
"""What a simulation of the search costs besides its playout, in moves."""


class ClassSeating(InterpretedMatch, Reseatable, BorrowsLearner, Barrable, Exploitable, Selects):
    """The part of a class game's match that seats its bots."""

    _program: Program
    _setup: Setup
    _tried: TryOut

    def _cast(self, players: Sequence[Player]) -> None:
        self._learner, self._learned_on = Learner(ClassSelfPlay(self._setup)), b""
        """`_learned_on` is other rules' fingerprint, if the learner is borrowed from them."""
        self._adapted: tuple[int, Adapter, int] | None = None
        """A seat whose learner has had more practice, and how many games of it."""
        self._seat(players)
        self.select_at(1)

    def _seat(self, players: Sequence[Player]) -> None:
        self.bot_seats = seats_of_bots(players)
        self.players = [
            replace(each, skill=each.skill * (n in self.bot_seats))
            for n, each in enumerate(players)
        ]
        self._skilled = {n: self.players[n].bot for n in self.bot_seats if self.players[n].skill}
        """The seats of our bots that do not move at random."""
        training = (self._learned_on, self._learner.trainings)
        adapted = self._adapted and self._adapted[::2]
        self.fingerprint = repr((self._setup.fingerprint, self.players, training, adapted)).encode()

    def reseated(self, players: Sequence[Player]) -> Self:
        return self._with(self._learner, players)

    def trained_once(self) -> Self:
        return self._with(self._learner.trained_once(), self.players)

    def with_learner_of(self, other: Match) -> Self:
        if not isinstance(other, ClassSeating) or other.scoring != self.scoring:
            return self
        twin = copy.copy(self)
        borrowed = other._learned_on or other.rules_played
        twin._learned_on = b"" if borrowed == self._setup.fingerprint else borrowed
        return twin._with(other._learner, self.players)

    def without(self, seat: int, bars: Sequence[str], practice: int = 0) -> Self:
        seats, twin = list(self._setup.seats), copy.copy(self)
        seats[seat] = seats[seat] | {"barred": [*seats[seat]["barred"], *bars]}
        twin._setup = replace(self._setup, seats=seats)
        twin._learned_on = self._learned_on or self.rules_played
        if practice and isinstance(game := self._learner.game, ClassSelfPlay):
            adapter = Adapter(ClassSelfPlay(game.setup, bars), self._learner, practice)
            twin._adapted = seat, adapter, practice
        twin._seat(self.players)
        return twin

    def with_exploiter(self, seed: int, seat: int) -> tuple[Self, int] | None:
        if not self.selection(seed, seat).bot.learns or self._learner.survey.bluffing < BLUFFING:
            return None
        twin, games = self.trained_once(), min(self._learner.survey.games // 2, EXPLOITING_GAMES)
        twin._adapted = seat, Adapter(twin._learner.game, twin._learner, games, True), games
        twin._seat(self.players)
        return twin, games

    def _with(self, learner: Learner, players: Sequence[Player]) -> Self:
        twin = copy.copy(self)
        twin._learner = learner
        twin._seat(players)
        return twin

    def select_at(self, seed: int) -> None:
        once = self.trained_once()
        self._selector = Selector(once, once._learner, (LEARNER, SEARCH), seed)
        once._selector = self._selector

    def select_as(self, other: Match) -> bool:
        if not isinstance(other, ClassSeating) or other._program != self._program:
            return False
        self._selector = other._selector
        return True

    def next_stages(self, seed: int) -> list[Stage]:
        picks = any(bot.picks for bot in self._skilled.values())
        if picks and self._tried.has_choices and (stages := self._selector.next_stages()):
            return stages
        learner = self._adapted[1] if self._adapted else self._learner
        return learner.next_stages(seed) if self._learns else []

    @property
    def _learns(self) -> bool:
        picked = self._selector.selected
        picked_learns = picked.bot.learns if picked else self._tried.has_choices
        return any(picked_learns if bot.picks else bot.learns for bot in self._skilled.values())

    @property
    def trainings(self) -> int:
        return self._learner.trainings if self._learns and self._tried.has_choices else 1

    def selection(self, seed: int, seat: int) -> BotSelection:
        bot = self.players[seat].bot
        if bot.picks and not self._tried.has_choices:
            return BotSelection(SEARCH)  # A choice, if one ever comes, is too rare to learn.
        found = self._selector.selection() if bot.picks else BotSelection(bot)
        if not found.bot.learns:
            return found
        survey = self._learner.survey
        if survey.obstacle:
            return BotSelection(SEARCH, obstacle=in_words(survey.obstacle))
        policy = self._learner.policy(seed, 0)
        return replace(found, games_trained=policy.games if policy else 0)

    def affordable(self, player: Player) -> int:
        bot = player.bot if isinstance(player.bot, ClassBot) else SEARCH
        length = fmean(game.moves for game in self._tried.games)
        copying = COPYING_A_TURN if is_in_turns(self._program.load()) else COPYING
        simulations = bot.simulations(player.skill)
        return int(affordable_games(length, len(self.players), simulations, copying))

    @property
    def skilled_seats(self) -> list[int]:
        return list(self._skilled) if self._tried.has_choices else []

    def _bot_in(self, seed: int, seat: int) -> ClassBot:
        """Find who really plays. This may train a learner, so it comes before a game is watched."""
        if seat not in self._skilled:
            return at_skill_zero(self.players[seat].bot)
        bot = self.selection(seed, seat).bot
        assert isinstance(bot, ClassBot)
        return bot

    def _referees(self, seed: int, games: range) -> Callable[[State, int], Referee]:
        """Return a function that gives each of these games its referee."""
        bots = [self._bot_in(seed, seat) for seat in range(len(self.players))]
        skills, learns = [each.skill for each in self.players], any(bot.learns for bot in bots)
        attempts = map(self._learner.attempt_in, games[: self._learner.trainings])
        policies = {n: self._policy(seed, n) for n in attempts if learns}

        def referee(state: State, game: int) -> Referee:
            policy = policies.get(self._learner.attempt_in(game))
            learner = LearnerSeats(policy, state.game) if policy else None
            return Referee(state, bots, skills, bot_rngs(seed, game, 0, len(bots)), learner)

        return referee

    def _policy(self, seed: int, attempt: int) -> "Policy | None":
        policy = self._learner.policy(seed, attempt)
        if policy and self._adapted and (practised := self._adapted[1].policy(seed, attempt)):
            return policy.beside(practised, self._adapted[0])
        return policy
