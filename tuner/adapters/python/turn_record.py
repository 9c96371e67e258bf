"""What is kept of a turn so that it can be played again."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any, NamedTuple

from tuner.adapters.python.state import State

Change = Callable[[State, dict[int, Any]], None]
"""A change to a copy of the game at a question. It also gets the `memo` of the copying."""


class WentOtherwise(Exception):
    """A turn that was played again did not come to the same questions."""


class Start(NamedTuple):
    """The game as a turn began. It is only ever copied."""

    game: Any
    dice: Random
    luck: Any


class Step(NamedTuple):
    """A question of this turn, and its answer if it has one."""

    question: str
    offers: dict[int, list[str]]
    """The face_key of each option."""
    picked: Mapping[int, int]
    secret: bool
    changes: tuple[Change, ...]
    luck: Any
    """The dice as the turn went on from it."""
