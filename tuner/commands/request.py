"""What a command was asked, whether on the command line, in Python or in the workbench."""

from collections.abc import Mapping
from typing import Any

from tuner.commands.command import COMMON, Command
from tuner.core.errors import InputError, Mistake, Place
from tuner.core.setting_types import describe, read_decimal, read_whole
from tuner.scenario import loading
from tuner.scenario.model import MAX_GAMES
from tuner.scenario.scenario import Scenario
from tuner.scenario.sources import Source
from tuner.studies.measuring import Effort
from tuner.studies.study import Study


class Request:
    """The values of a command's options, by name. One that was not given is None.

    A number may still be the text that was typed. It is read here, so that a mistake has a place.
    """

    def __init__(self, command: Command, values: Mapping[str, Any]) -> None:
        self.command, self._values = command, values

    def __getitem__(self, name: str) -> Any:
        return self._values.get(name)

    def plan(self) -> Study:
        """Check all the input and return the study, without playing anything."""
        study: Study = self.command.part("study").plan(self)
        return study

    def load(self, source: Source | Scenario | None = None) -> Scenario:
        """Load the request's scenario, or another, with all that the options change in it."""
        options = (each for each in (*self.command.options, *COMMON) if self[each.name] is not None)
        flags = {each.sets: self[each.name] for each in options if each.sets}
        source = self["scenario"] if source is None else source
        return loading.load(source, {**(self["set"] or {}), **flags}, self["vary"])

    def count(self, name: str, most: int = MAX_GAMES, least: int = 1) -> int | None:
        """Read an option as a whole number."""
        try:
            return None if self[name] is None else read_whole(self[name], least, most)
        except ValueError as error:
            raise self._refusal(name, str(error)) from None

    def effort(self) -> Effort:
        """Read `precision`, under which `games` is a cap."""
        if (precision := self["precision"]) is None:
            return Effort()
        margin = read_decimal(precision)
        if margin is None or not 1e-6 <= margin < 0.5:
            expected = "expected a margin from 0.000001 to under 0.5, such as 0.005 or 0.5%"
            raise self._refusal("precision", f"{expected}; got {describe(precision)}.")
        return Effort(float(margin), cap=self.count("games") or Effort.cap)

    def _refusal(self, name: str, message: str) -> InputError:
        return InputError(Mistake(message, place=getattr(self[name], "place", Place(name))))
