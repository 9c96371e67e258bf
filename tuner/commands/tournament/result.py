"""What `tournament` stores."""

from tuner.core.stats import Estimate
from tuner.results.types import Measured, Part


class Entrant(Part):
    name: str
    share: Estimate
    """Over all its games."""


class Tournament(Measured):
    """Its `points` are the cells of the matrix."""

    standings: list[Entrant]
    """Best first."""
    undecided: Estimate
    """The share of games with no sole winner."""
    advice: str = ""
    """What the game suggests about those."""
    unlike: list[str]
    """The keys in which the scenario's players differed. They were left at their defaults."""
    other_keys: list[str]
    """Keys of a seat whose values could be entered instead."""


RESULT = Tournament
