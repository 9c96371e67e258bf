"""A class game with its rules and seats fixed, whoever then plays it."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from types import SimpleNamespace
from typing import Any

from tuner.adapters.python.move_state import MoveState
from tuner.adapters.python.program import Program, is_in_turns
from tuner.adapters.python.shape import shape_of
from tuner.adapters.python.signature import settings_of
from tuner.adapters.python.state import MAX_MOVES, State, parameters
from tuner.adapters.python.turn_state import TurnState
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

    def deal(self, dice: Random) -> State:
        shape, game = shape_of(self.program), self.program.load()
        seats = [SimpleNamespace(**shape.own_keys.arguments(seat)) for seat in self.seats]
        ours = {"rng": dice, "players": len(seats), "seats": seats}
        arguments = settings_of(self.program).arguments(self.rules)
        started = game(**{name: ours[name] for name in shape.given}, **arguments)
        table = (
            started,
            dice,
            [seat["barred"] for seat in self.seats],
            getattr(game, "max_moves", MAX_MOVES),
        )
        if is_in_turns(game):
            return TurnState(*table, len(parameters(game.turn)) > 2, self.scoring)
        asked = parameters(game.legal_moves)[:1]
        return MoveState(
            *table,
            rolls=len(parameters(game.play)) > 1,
            names_seat=any(p.default is p.empty and p.kind < p.VAR_POSITIONAL for p in asked),
            scoring=self.scoring,
        )
