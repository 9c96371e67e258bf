"""What a compiled game adds to its `view`, so that people can play it at the workbench's table."""

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol

from tuner.core.choices import Choice, Guide, Verdict, any_of
from tuner.core.views import View

if TYPE_CHECKING:
    from tuner.engine.rehearsal import Rehearsal


class Witness(Protocol):
    """Something that turns a game in play into the moments that one seat sees."""

    views: list[View]
    """It only ever grows."""

    def follow(self, state: Any, events: Any) -> None:
        """Take in the events since the referee last stopped."""


class Table:
    """The table of a game that says no more: a button for each move, and no taking back."""

    has_secrets = True
    """Whether one seat may know what another does not."""

    def witness(self, seat: int, people: Collection[int]) -> Witness | None:
        return None

    def choice(
        self, state: Any, legal: Mapping[str, int], laid: Sequence[str], trial: "Rehearsal"
    ) -> Choice:
        """Put the pending decision to a person. `legal` has its moves, by their words."""
        return any_of(legal)

    def luck_seen(self, state: Any, seat: int) -> object:
        """Return something that changes whenever this seat is shown any dice or any secret."""
        return object()

    def guide(self) -> Guide:
        return Guide()

    def verdict(self, state: Any, metrics: Mapping[str, float]) -> Verdict:
        return Verdict()
