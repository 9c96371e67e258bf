"""Whoever may sit in a seat, and each game's catalogue of them.

Commands ask a `Bot` what it is, and never compare its name. How it moves depends on the referee:
a class game's bots have `choose`, OpenSpiel's have `for_seat`, and a compiled game's are in its
kernel, which looks up a code for the name.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import ClassVar

MIXED = "mixed"
"""The name of the style that is drawn afresh for each game."""


@dataclass(frozen=True)
class Bot:
    """One way of filling a seat. It is plain data, so it can be sent to another process."""

    name: str
    about: str = field(default="", repr=False, compare=False)
    """A sentence on how it plays."""

    key: ClassVar[str | None] = None
    """The scenario's key that takes its name, `bot` or `style`, if a scenario may name it."""
    has_skill: ClassVar[bool] = True
    """False if it plays the same at every `skill`."""
    learns: ClassVar[bool] = False
    """True if it practises a game before it plays."""
    picks: ClassVar[bool] = False
    """True if it only stands for whichever other bot proves best."""
    is_entrant: ClassVar[bool] = True
    """False to leave it out of a tournament for which no entrants are named."""


class Style(Bot):
    """One of the ways in which a compiled game's bots like to play."""

    key: ClassVar[str | None] = "style"


class HeldOutStyle(Style):
    """A style that tests tuned designs. No scenario can name it, so no search can play it."""

    key = None


class _Mixture(Bot):
    key, is_entrant = "style", False


class _Unskilled(Bot):
    has_skill = False


PERSON = _Unskilled("person", "Somebody takes the seat in the workbench.")
SCRIPT = _Unskilled("script", "It makes the moves that its seat's `script` lists.")
BUILT_IN = Bot("built-in", "The game's own bot.")
MIXED_STYLES = _Mixture(MIXED, "The style is drawn afresh for each game.")


class Catalogue:
    """One game's bots. A later one takes the place of an earlier one of the same name."""

    def __init__(self, *bots: Bot, usual: str = BUILT_IN.name) -> None:
        """Gather the bots. `usual` names the one that plays unless a scenario says otherwise."""
        self._bots = list({(bot.key, bot.name): bot for bot in bots}.values())
        self.usual = next((bot for bot in self._bots[::-1] if bot.name == usual), BUILT_IN)
        self.key = self.usual.key
        """The key by which a scenario chooses among them, if it can."""
        self.named = {bot.name: bot for bot in self._bots if self.key and bot.key == self.key}
        """The bots that a scenario may choose by that key."""

    def __iter__(self) -> Iterator[Bot]:
        return iter(self._bots)

    @property
    def entrants(self) -> list[str]:
        """Name those that enter a tournament by default, with a designer's own first."""
        bots = sorted(self.named.values(), key=lambda bot: bot.has_skill)
        return [bot.name for bot in bots if bot.is_entrant]

    @property
    def styles(self) -> dict[str, str]:
        """Give the styles that a scenario may choose, with a sentence on each. `MIXED` is none."""
        return {name: bot.about for name, bot in self.named.items() if isinstance(bot, Style)}

    @property
    def held_out(self) -> dict[str, str]:
        """Give the styles that are kept back to test tuned designs, with a sentence on each."""
        return {bot.name: bot.about for bot in self if isinstance(bot, HeldOutStyle)}

    @property
    def all_styles(self) -> dict[str, str]:
        return self.styles | self.held_out
