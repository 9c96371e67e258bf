"""What `explain` stores."""

from typing import Any

from tuner.core.stats import Estimate
from tuner.results.tables import spread
from tuner.results.types import Chances, Measured, Part


class Nudge(Part):
    """One change, against the scenario as written on the same luck."""

    to: Any
    change: Estimate
    """In the chosen metric. Its interval is widened to allow for all the comparisons made."""
    differing: int
    """The most games in which any one metric differed."""


class Effect(Part):
    path: str
    title: str
    value: Any
    down: Nudge | None
    up: Nudge | None
    own: bool = False
    """It belongs to the result's `design`."""

    @property
    def nudges(self) -> list[Nudge]:
        return [nudge for nudge in (self.down, self.up) if nudge]

    @property
    def idle(self) -> bool:
        return not any(nudge.differing or nudge.change.mean for nudge in self.nudges)


class Use(Part):
    """A step of a program, or a cell of a weapon."""

    name: str
    text: str
    path: str
    step: bool
    uses: int
    """In all the games of the first of `points`."""
    removed: Nudge | None = None


class Drama(Part):
    """Each list has a value for each of `turns`."""

    games: int
    endings: int
    turns: list[int]
    doubt: list[Estimate]
    """As a share of the doubt before a game starts."""
    mean_chances: dict[str, list[Estimate]]
    open_turns: Estimate
    lead_changes: Estimate
    comebacks: Estimate
    samples: list[Chances]


class Explained(Measured):
    """Its one point is the scenario as written."""

    target: str
    games_played: int
    games_each: int
    effects: list[Effect]
    """The largest first."""
    elements: list[Use]
    edge: dict[str, Estimate]
    """In a contest: the share won by one player of each skill, among others of the scenario's."""
    drama: Drama | None
    drama_needs: int | None
    """The budget that would give a drama curve, where this one did not."""
    design: str = ""
    """What the players build, such as "the robot"."""

    def rows(self) -> list[dict[str, Any]]:
        """Return a row for each nudge, and for each step that was left out."""
        tried = [(each.path, each.value, nudge) for each in self.effects for nudge in each.nudges]
        tried += [(each.path, each.text, each.removed) for each in self.elements if each.removed]
        return [
            {"setting": path, "from": own, "to": nudge.to, "games": self.games_each}
            | spread({f"{self.target}_change": nudge.change})
            for path, own, nudge in tried
        ]


RESULT = Explained
