"""Keeping a process's scenarios from naming files outside one folder. The workbench turns it on."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from tuner.core.errors import InputError, Mistake, Place


@dataclass
class Confinement:
    folder: Path
    bundled: tuple[Path, ...]
    """Folders of ours, whose YAML files may be read too."""
    named: set[Path] = field(default_factory=set)
    """The files in the folder that have been asked for, whether or not they exist."""


_now: list[Confinement] = []


def confine(confinement: Confinement) -> None:
    _now[:] = [confinement]


def is_confined() -> bool:
    return bool(_now)


def allow(path: Path, place: Place) -> None:
    """Raise InputError unless this file may be looked for. A link counts as where it leads."""
    for each in _now:
        real = Path(os.path.realpath(str(path).replace("\0", "")))
        if real.is_relative_to(each.folder):
            each.named.add(real)
        elif real.suffix not in ("", ".yaml") or not any(map(real.is_relative_to, each.bundled)):
            message = "the workbench reads only files under the folder that it was started in."
            raise InputError(Mistake(message, place=place))
