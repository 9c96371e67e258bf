"""A training cut into stages, so that it shows progress, resumes, and is done only once."""

import contextlib
import copy
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from tuner.adapters.learner import cache
from tuner.adapters.learner.self_play import SelfPlay
from tuner.adapters.learner.survey import BATCH, SURVEY_GAMES, Survey, in_batches
from tuner.core.errors import GameFault
from tuner.core.training import Stage, carry_on

if TYPE_CHECKING:
    from tuner.adapters.learner.policy import Policy
    from tuner.adapters.learner.training import Training

TRAININGS = 4
"""Each finds a style of its own, so one alone would pass off its habits as the game's."""
STAGES = 8
MOST_BATCHES = 100
"""In one stage."""


class Learner:
    """The learner for one set of rules. It takes what it has learned with it to a worker."""

    def __init__(self, game: SelfPlay, trainings: int | None = None) -> None:
        self.game, self.trainings = game, trainings or TRAININGS
        self._known: dict[str, Any] = {}
        self._policies: dict[tuple[int, int], Policy] = {}

    def trained_once(self) -> "Learner":
        twin = copy.copy(self)
        twin.trainings = 1
        return twin

    def known(self, key: str) -> Any:
        if key not in self._known and (found := cache.get(key)) is not None:
            self._known[key] = found
        return self._known.get(key)

    def keep(self, key: str, value: object) -> None:
        self._known[key] = value
        cache.put(key, value)

    def _key(self, *parts: object) -> str:
        return cache.key_of(self.game.fingerprint, *parts)

    def next_stages(self, seed: int) -> list[Stage]:
        stages = (self._next_stage(seed, attempt) for attempt in range(self.trainings))
        return list({stage.key: stage for stage in stages if stage}.values())

    def _next_stage(self, seed: int, attempt: int) -> Stage | None:
        if (seed, attempt) in self._policies:
            return None
        if surveying := self.surveying():
            return surveying[0]
        if self.survey.obstacle:
            return None
        key = self._key(seed, attempt)
        if (policy := self.known(key)) is not None:
            self._policies[seed, attempt] = policy
            return None
        if (usual := self._goes_on_from()) and (earlier := usual._next_stage(seed, attempt)):
            return earlier
        start = usual._policies[seed, attempt] if usual else None
        return _Practice(self, key, seed, attempt, start)

    def _goes_on_from(self) -> "Learner | None":
        """This depends on the game alone, not on the study, so that any game can be replayed."""
        usual = self.game.as_written() if self.survey.starts_warm else None
        return Learner(usual) if usual else None

    def surveying(self) -> list[Stage]:
        return [] if self.known(key := self._key("survey")) else [_Surveying(self, key)]

    @property
    def survey(self) -> Survey:
        carry_on(self.surveying)
        found: Survey = self.known(self._key("survey"))
        return found

    def attempt_in(self, game: int) -> int:
        return (game - 1) % self.trainings

    def policy(self, seed: int, attempt: int) -> "Policy | None":
        """Return a policy, training it now if need be. There is none if the survey met an
        obstacle."""
        while stage := self._next_stage(seed, attempt):
            stage.keep(stage.run())
        if policy := self._policies.get((seed, attempt)):
            policy.warm_up()
        return policy

    def new_training(self, seed: int, attempt: int, start: "Policy | None") -> "Training":
        # Only now is Numba needed.
        from tuner.adapters.learner.training import Training
        from tuner.adapters.learner.warm_start import WarmStart

        if start:
            return WarmStart(self.survey, seed, attempt, start)
        return Training(self.survey, seed, attempt)


class Adapter(Learner):
    """A finished learner, with more practice in a game where one seat has lost some moves."""

    def __init__(self, game: SelfPlay, usual: Learner, games: int, exploits: bool = False) -> None:
        """One that `exploits` makes the best move against the others, however readable that is."""
        super().__init__(game, usual.trainings)
        self._usual, self._games = usual, in_batches(games)
        self._exploits = exploits

    def _key(self, *parts: object) -> str:
        return super()._key("adapted", self._usual._key(), self._games, self._exploits, *parts)

    def _next_stage(self, seed: int, attempt: int) -> Stage | None:
        return self._usual._next_stage(seed, attempt) or super()._next_stage(seed, attempt)

    def _goes_on_from(self) -> Learner:
        return self._usual

    def surveying(self) -> list[Stage]:
        return self._usual.surveying()

    @property
    def survey(self) -> Survey:
        survey = replace(
            self._usual.survey, games=self._games, rivals=(), only_wins=False, starts_warm=False
        )
        return (
            replace(survey, has_secrets=False, secret_choices=False) if self._exploits else survey
        )

    def new_training(self, seed: int, attempt: int, start: "Policy | None") -> "Training":
        from tuner.adapters.learner.adaptation import Adaptation

        assert start
        return Adaptation(self.survey, seed, attempt, start)


class LearnersStage(Stage):
    def __init__(self, learner: Learner, key: str) -> None:
        self.learner, self.key, self._of = learner, key, learner.game.fingerprint

    def keep(self, result: Any) -> None:
        # If the game read one more file meanwhile, this key would outlive an edit to that file.
        if self.learner.game.fingerprint == self._of:
            self._keep(result)

    def _keep(self, result: Any) -> None:
        self.learner.keep(self.key, result)


class _Surveying(LearnersStage):
    title, games, games_left = "Surveying", SURVEY_GAMES, SURVEY_GAMES

    def run(self) -> Survey:
        survey, usual = self.learner.game.survey(), self.learner.game.as_written()
        # Nobody asked for the usual rules, so a fault in them must not stop the run.
        with contextlib.suppress(GameFault):
            if usual and survey.could_start_warm:
                return replace(survey, starts_warm=survey.is_like(Learner(usual).survey))
        return survey


class _Practice(LearnersStage):
    title = "Training"

    def __init__(
        self, learner: Learner, key: str, seed: int, attempt: int, start: "Policy | None"
    ) -> None:
        super().__init__(learner, key)
        self._so_far = so_far = cache.get(f"{key}-so-far")
        self._start, survey = (seed, attempt, None if so_far else start), learner.survey
        planned = survey.warm_games if survey.starts_warm else survey.games
        self.games_left = so_far.games_left if so_far else planned
        batches = min(-(-survey.games // (STAGES * BATCH)), MOST_BATCHES)
        self.games = min(batches * BATCH, self.games_left)

    def run(self) -> Any:
        """Return the training so far, or the policy once it is over."""
        training = self._so_far or self.learner.new_training(*self._start)
        training.go_on(self.learner.game, self.games)
        return training if training.games_left else training.policy()

    def _keep(self, result: Any) -> None:
        if hasattr(result, "games_left"):
            cache.put(f"{self.key}-so-far", result)
        else:
            super()._keep(result)
            cache.drop(f"{self.key}-so-far")
