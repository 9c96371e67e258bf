"""Who plays an OpenSpiel game: its own search, or our learner."""

import copy
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import Any, Self

from tuner.adapters.learner.stages import Learner
from tuner.adapters.openspiel.bots import SEARCH
from tuner.adapters.openspiel.loading import cannot_search
from tuner.adapters.openspiel.match import Match
from tuner.adapters.openspiel.self_play import LearnerBot, OpenSpielSelfPlay, cannot_learn
from tuner.adapters.selection import Selector, affordable_games
from tuner.core import game as protocol
from tuner.core.bots import Bot
from tuner.core.errors import InputError, Mistake
from tuner.core.game import Player, Seat
from tuner.core.setting_types import Settings
from tuner.core.training import BotSelection, Reseatable, Selects, Stage

LEARNERS_GAMES = 400
"""How many it plays in a few seconds."""
SPEED, COPYING = 6, 5
"""How many of OpenSpiel's moves take as long as one in Python, and as one copy of a position."""


class _Learner(Bot):
    key, learns, is_entrant = "bot", True, False
    for_seat = LearnerBot


LEARNER = _Learner("learner", "It practises against itself, and then plays from what it learned.")


def prepare(
    name: str,
    rules: Settings,
    seats: Sequence[Seat],
    who: Sequence[Player],
    knobs: Mapping[str, float],
) -> Match:
    match = SeatedMatch(name, rules, seats, who)
    for seat in match.skilled_seats:
        bot, own = match.players[seat].bot, seats[min(seat, len(seats) - 1)]
        search, learner = match.obstacles
        if search and learner:
            message = (
                f"`{name}` can be played only at `skill: random`, since {search}. "
                f"Nor can our learner play it, since {learner}."
            )
            path = ("skill",) if own.skill is None else ("players", seat, "skill")
            raise InputError(Mistake(message, path))
        if not bot.picks and (cause := learner if bot.learns else search):
            path = ("players", seat, "bot") if getattr(own, "bot", None) else ("bot",)
            raise InputError(Mistake(f"the {bot.name} cannot play `{name}`, since {cause}.", path))
    return match


class SeatedMatch(Match, Reseatable, Selects):
    """A match with its bots."""

    def __init__(
        self, name: str, rules: Settings, seats: Sequence[Seat], who: Sequence[Player]
    ) -> None:
        super().__init__(name, rules, seats, who)
        self._learner = Learner(OpenSpielSelfPlay(name, self._parameters))
        self.rules_played = self._learner.game.fingerprint
        self._seat(self._learner, self.players)
        self.select_at(1)

    def _seat(self, learner: Learner, players: Sequence[Player]) -> Self:
        self._learner, self.players = learner, list(players)
        self.fingerprint = repr((self.rules_played, self.players, learner.trainings)).encode()
        return self

    @cached_property
    def obstacles(self) -> tuple[str, str]:
        """Say why the search cannot play this game, and why the learner cannot, if so."""
        game = self._name, self._parameters
        return cannot_search(*game), cannot_learn(*game)

    @property
    def skilled_seats(self) -> list[int]:
        return [n for n, each in enumerate(self.players) if SEARCH.simulations(each.skill) > 1]

    def select_at(self, seed: int) -> None:
        once = self.trained_once()
        self._selector = Selector(once, once._learner, (LEARNER, SEARCH), seed)
        once._selector = self._selector

    def select_as(self, other: protocol.Match) -> bool:
        if not isinstance(other, SeatedMatch) or other._name != self._name:
            return False
        # Where only one of them can play the other's rules, it has no choice to follow.
        if self.skilled_seats and not any(other.obstacles):
            self._selector = other._selector
        return True

    def _selected(self, seat: int) -> BotSelection | None:
        """Say who plays a skilled seat, unless that is yet to be chosen."""
        bot, (search, learner) = self.players[seat].bot, self.obstacles
        if not bot.picks:
            return BotSelection(bot)
        if search:
            return BotSelection(LEARNER, reason="OpenSpiel's search cannot play this game.")
        if learner:
            return BotSelection(SEARCH, reason=f"The learner cannot, since {learner}.")
        return self._selector.selected

    @property
    def _learns(self) -> bool:
        return any(not each or each.bot.learns for each in map(self._selected, self.skilled_seats))

    @property
    def trainings(self) -> int:
        return self._learner.trainings if self._learns else 1

    def next_stages(self, seed: int) -> list[Stage]:
        if not all(map(self._selected, self.skilled_seats)) and (
            stages := self._selector.next_stages()
        ):
            return stages
        if self._learns:
            return self._learner.next_stages(seed)
        return self._learner.surveying() if self.skilled_seats else []

    def selection(self, seed: int, seat: int) -> BotSelection:
        found = self._selected(seat) or self._selector.selection()
        return (
            replace(found, games_trained=self._learner.survey.games) if found.bot.learns else found
        )

    def reseated(self, players: Sequence[Player]) -> Self:
        return copy.copy(self)._seat(self._learner, players)

    def trained_once(self) -> Self:
        return copy.copy(self)._seat(self._learner.trained_once(), self.players)

    def affordable(self, player: Player) -> int:
        if player.bot.learns:
            return LEARNERS_GAMES
        moves, simulations = self._learner.survey.moves_a_game, SEARCH.simulations(player.skill)
        return int(SPEED * affordable_games(moves, len(self.players), simulations, COPYING))

    def for_checking(self) -> protocol.Match:
        searches = bool(self.skilled_seats) and not self.obstacles[0]
        return self.reseated([Player(each.skill * searches, bot=SEARCH) for each in self.players])

    def seated(self, seed: int, game: int, rng: Random) -> tuple[list[Any], int]:
        learning = [n for n in self.skilled_seats if self.selection(seed, n).bot.learns]
        seeds = [rng.getrandbits(31) for _ in range(len(self.players) + 1)]
        bots = [
            SEARCH.for_seat(self._game, seat, player.skill * (seat not in learning), seeds[seat])
            for seat, player in enumerate(self.players)
        ]
        if learning and (policy := self._learner.policy(seed, self._learner.attempt_in(game))):
            from tuner.adapters.learner.policy import Episode

            table = Episode(policy)
            for seat in learning:
                skill = self.players[seat].skill
                bots[seat] = LEARNER.for_seat(table, seat, skill, Random(seeds[seat]))
        return bots, seeds[-1]
