"""What `fairness` stores."""

from typing import Any

from pydantic import Field

from tuner.results.types import Measured, PointResult, Worth


class Fairness(Measured):
    """Its `points` are the cells of the matrix, or `seats` if there are no levels to compare."""

    seats: list[PointResult]
    """Equal players, at each point of the sweep."""
    unlike: list[str]
    """The keys in which the scenario's players differ. They were left at their defaults."""
    key: str | None
    key_title: str
    levels: list[Any]
    regular: int
    """A place in `levels`, from 0."""
    falling: bool
    """Whether later levels are meant to win less."""
    worth: list[Worth]
    """For each point of the sweep, the scenario's own skill comes first."""
    worth_by_style: list[Worth] = Field(default_factory=list)
    """With every player in each of the game's named styles."""

    @property
    def ok(self) -> bool:
        return all(each.met for point in self.seats for each in point.expect)


RESULT = Fairness
