"""Putting our sentences in the page's terms: a label stands for each flag, command and key path."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from tuner import commands
from tuner.commands.command import Command
from tuner.core.errors import Mistake
from tuner.core.metrics import Metric

_QUOTED_LINE = re.compile(r"\n +line \d+ \| .*")
_PLACE = re.compile(r"^\S.*?\.ya?ml(:\d+)?: ")
_PATH = re.compile(r"`?\b((?:rules|players|knobs|tune|fairness|season)(?:\.[\w*]+)+)`?")
_FLAG = re.compile(r"`?--([a-z][a-z-]+)(?: ([^`]+)`|`)?")
_TO_TYPE = re.compile(r": `tuner [^`]+`(?=\.$)")
_NAME = re.compile(r"`(tuner )?([a-z]\w*)(?(1)[^`]*)`")
_GAP = re.compile(r"`max\((win_[\w, ]+)\) - min\(\1\)`")
_SQUARE = re.compile(r"\[(\d+), (\d+)\]")
_CONDITION = re.compile(r"`([a-z]\w*) ?(<=|>=|<|>) ?([\d.]+%?)`")
_SIGNS = {"<=": "at most", ">=": "at least", "<": "under", ">": "over"}


class Wording:
    """A rewriter of sentences. `labels` names settings by their dotted paths."""

    def __init__(
        self,
        labels: Mapping[str, str] | None = None,
        command: Command | None = None,
        metrics: Iterable[Metric] = (),
    ) -> None:
        self._labels, self._metrics = labels or {}, {each.name: each for each in metrics}
        every = [*map(commands.find, commands.NAMES), *([command] if command else [])]
        self._flags = {option.flag: option.label for each in every for option in each.options}

    def __call__(self, text: str) -> str:
        text = _PLACE.sub("", _QUOTED_LINE.sub("", _TO_TYPE.sub("", text)))
        text = _GAP.sub("the gap between the seats' shares of the wins", text)
        text = _PATH.sub(lambda found: f"“{self.label(found[1])}”", text)
        text = _CONDITION.sub(self._condition, _FLAG.sub(self._flag, text))
        text = _NAME.sub(self._name, _SQUARE.sub(r"column \1, row \2", text))
        text = re.sub(r"`?\bnull\b`?", "an empty box", text)
        return text[:1].upper() + text[1:]

    def label(self, path: str) -> str:
        keys = [key.replace("_", " ") for key in path.split(".")[1:] or [path]]
        return self._labels.get(path) or " ".join(keys).replace("*", "every").capitalize()

    def _flag(self, found: re.Match[str]) -> str:
        label = self._flags.get(f"--{found[1]}")
        return found[0] if label is None else f"“{label}”" + (f" at {found[2]}" if found[2] else "")

    def _condition(self, found: re.Match[str]) -> str:
        if (metric := self._metrics.get(found[1])) is None:
            return found[0]
        as_typed = metric.unit == "number" or found[3].endswith("%")
        figure = found[3] if as_typed else f"{100 * float(found[3]):g}%"
        return f"“{metric.label}” {_SIGNS[found[2]]} {figure}"

    def _name(self, found: re.Match[str]) -> str:
        if found[1] and found[2] in commands.NAMES:
            return f"“{commands.find(found[2]).question}”"
        metric = None if found[1] else self._metrics.get(found[2])
        return f"“{metric.label}”" if metric else found[0]


def said(mistake: Mistake) -> dict[str, Any]:
    """Give a mistake to the page: as it is for the Text tab, and `plain` for anywhere else."""
    found = {"message": mistake.message, "path": mistake.path, "place": str(mistake.place or "")}
    return found | {"plain": Wording()(mistake.message)}
