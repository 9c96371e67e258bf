"""The learner as a class game's bot. `adapters/learner/` trains it."""

from typing import Any

from tuner.adapters.python.referee import ClassBot, Referee
from tuner.adapters.python.watchdog import Watch


class LearnerBot(ClassBot):
    learns, is_entrant, imagines = True, False, False

    def choose(self, referee: Referee, seat: int, moves: list[Any], watch: Watch) -> Any:
        assert referee.learner
        skill, rng = referee.skills[seat], referee.rngs[seat]
        return referee.learner.move(referee.state, seat, moves, skill, rng)


BOT = LearnerBot("learner", "It practises against itself, and then plays from what it learned.")
