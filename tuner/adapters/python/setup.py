"""A class game with its rules and seats fixed, whoever then plays it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from types import SimpleNamespace
from typing import Any

from tuner.adapters.python.move_state import MoveState
from tuner.adapters.python.program import Program, is_in_turns
from tuner.adapters.python.shape import shape_of
from tuner.adapters.python.signature import settings_of
from tuner.adapters.python.state import MAX_MOVES, State, parameters
from tuner.adapters.python.turn_state import TurnState
from tuner.adapters.python.watchdog import Broke
from tuner.core.scoring import Scoring


@dataclass(frozen=True)
class Setup:
    program: Program
    rules: dict[str, Any]
    seats: Sequence[dict[str, Any]]
    """Each one's bars, and its values for the game's own keys."""
    scoring: Scoring
    """It follows from the rest."""

    @property
    def fingerprint(self) -> bytes:
        return repr((self.program.digest, self.rules, list(self.seats))).encode()

    @property
    def with_files(self) -> bytes:
        """Return a fingerprint for what is kept between runs. It grows as the game reads files."""
        return self.fingerprint + self.program.files.digest.encode()

    def as_written(self) -> "Setup":
        """Return a setup with as many seats, and every setting at its default."""
        seat = shape_of(self.program).seat().model_dump()
        seats = [{key: seat[key] for key in each} for each in self.seats]
        return Setup(
            self.program, settings_of(self.program).model().model_dump(), seats, self.scoring
        )

    @cached_property
    def _dealer(self) -> Callable[[Random], State]:
        """Work out once what every game's set-up has in common."""
        shape, game, settings = (
            shape_of(self.program),
            self.program.load(),
            settings_of(self.program),
        )
        count, most = len(self.seats), getattr(game, "max_moves", MAX_MOVES)
        in_turns, bars = is_in_turns(game), [seat["barred"] for seat in self.seats]
        rolls = len(parameters(game.turn)) > 2 if in_turns else len(parameters(game.play)) > 1
        asked = [] if in_turns else parameters(game.legal_moves)[:1]
        names_seat = any(p.default is p.empty and p.kind < p.VAR_POSITIONAL for p in asked)

        def deal(dice: Random) -> State:
            ours: dict[str, Any] = {"rng": dice, "players": count}
            if "seats" in shape.given:
                ours["seats"] = [SimpleNamespace(**shape.own_keys.arguments(n)) for n in self.seats]
            started = game(**{n: ours[n] for n in shape.given}, **settings.arguments(self.rules))
            if not in_turns:
                return MoveState(
                    started, dice, bars, most, rolls, self.scoring, names_seat=names_seat
                )
            if not (callable(started.turn) and callable(started.over)):
                name = "over" if callable(started.turn) else "turn"
                raise Broke(f"sets `self.{name}`, which hides its method `{name}`. Rename it.")
            return TurnState(started, dice, bars, most, rolls, self.scoring)

        return deal

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_dealer"}

    def deal(self, dice: Random) -> State:
        return self._dealer(dice)
