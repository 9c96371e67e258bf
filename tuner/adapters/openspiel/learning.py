"""The learner takes the seats of a game that OpenSpiel's search cannot play."""

import copy
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, Self

from tuner.adapters.learner.stages import Learner
from tuner.adapters.openspiel.bots import SEARCH
from tuner.adapters.openspiel.loading import cannot_search
from tuner.adapters.openspiel.match import Match, parameters_of
from tuner.adapters.openspiel.self_play import LearnerBot, OpenSpielSelfPlay, cannot_learn
from tuner.core import game as protocol
from tuner.core.bots import Bot
from tuner.core.errors import InputError, Mistake
from tuner.core.game import Player, Seat
from tuner.core.setting_types import Settings
from tuner.core.training import BotSelection, Reseatable, Stage, Trainable

AFFORDABLE = 400


class _Learner(Bot):
    learns = True
    for_seat = LearnerBot


LEARNER = _Learner("learner", "It practises against itself, and then plays from what it learned.")


def prepare(
    name: str,
    rules: Settings,
    seats: Sequence[Seat],
    who: Sequence[Player],
    knobs: Mapping[str, float],
) -> Match:
    match, parameters = Match(name, rules, seats, who), parameters_of(name, rules, len(seats))
    skilled = [n for n, player in enumerate(who) if SEARCH.simulations(player.skill) > 1]
    if not skilled or not (cause := cannot_search(name, parameters)):
        return match
    if obstacle := cannot_learn(name, parameters):
        message = (
            f"`{name}` can be played only at `skill: random`, since {cause}. "
            f"Nor can our learner play it, since {obstacle}."
        )
        own = seats[skilled[0]].skill is not None
        raise InputError(Mistake(message, ("players", skilled[0], "skill") if own else ("skill",)))
    return LearnersMatch(name, rules, seats, who)


class LearnersMatch(Match, Reseatable, Trainable):
    def __init__(
        self, name: str, rules: Settings, seats: Sequence[Seat], who: Sequence[Player]
    ) -> None:
        super().__init__(name, rules, seats, who)
        self._learner = Learner(OpenSpielSelfPlay(name, self._parameters))
        self.rules_played = self._learner.game.fingerprint
        self._search_skills = [0.0] * len(self.players)
        self._seat(self._learner, self.players)

    def _seat(self, learner: Learner, players: Sequence[Player]) -> Self:
        self._learner, self.players = learner, [Player(each.skill, bot=LEARNER) for each in players]
        training = (learner.game.fingerprint, learner.trainings)
        self.fingerprint = repr((self.rules_played, self.players, training)).encode()
        return self

    @property
    def skilled_seats(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player.skill]

    @property
    def trainings(self) -> int:
        return self._learner.trainings if self.skilled_seats else 1

    def next_stages(self, seed: int) -> list[Stage]:
        return self._learner.next_stages(seed) if self.skilled_seats else []

    def selection(self, seed: int, seat: int) -> BotSelection:
        reason = "OpenSpiel's search cannot play this game."
        return BotSelection(LEARNER, self._learner.survey.games, reason)

    def reseated(self, players: Sequence[Player]) -> Self:
        return copy.copy(self)._seat(self._learner, players)

    def trained_once(self) -> Self:
        return copy.copy(self)._seat(self._learner.trained_once(), self.players)

    def affordable(self, player: Player) -> int:
        return AFFORDABLE

    def for_checking(self) -> protocol.Match:
        return self.reseated([Player(0.0)] * len(self.players))

    def seated(self, seed: int, game: int, rng: Random) -> tuple[list[Any], int]:
        bots, luck = super().seated(seed, game, rng)
        if self.skilled_seats and (
            policy := self._learner.policy(seed, self._learner.attempt_in(game))
        ):
            from tuner.adapters.learner.policy import Episode

            table, rngs = Episode(policy), [Random(rng.getrandbits(64)) for _ in bots]
            for seat in self.skilled_seats:
                bots[seat] = LEARNER.for_seat(table, seat, self.players[seat].skill, rngs[seat])
        return bots, luck
