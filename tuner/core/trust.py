"""Asking before the code in somebody else's run folder is run."""

import hashlib
from collections.abc import Callable, Iterable
from importlib.machinery import all_suffixes
from pathlib import Path

from tuner.core import caching
from tuner.core.command_lines import command_line
from tuner.core.errors import InputError, Mistake, Place, listed

_ways_to_ask: list[Callable[[str], bool]] = []


def ask_with(ask: Callable[[str], bool] | None) -> None:
    """Set how the user is asked about unknown code. With no way to ask, it is refused."""
    _ways_to_ask[:] = [ask] if ask else []


def _mark(code: bytes) -> Path:
    return caching.folder("trusted", hashlib.sha256(code.replace(b"\r\n", b"\n")).hexdigest())


def note_as_run(codes: Iterable[bytes]) -> None:
    for mark in map(_mark, codes):
        if caching.read(mark) is None:
            caching.write(mark, b"")


def holds_a_run(folder: Path) -> bool:
    return all(
        (folder / name).is_file() for name in ("scenario.yaml", "results.json", "results.csv")
    )


def require(game: Path, run_folder: Path) -> None:
    """Raise InputError unless all the code in this folder has run here before, or is agreed to."""
    suffixes = tuple(all_suffixes())
    # The game may import any module there, whether or not the run lists it.
    modules = (each for each in run_folder.rglob("*") if each.name.endswith(suffixes))
    files = {each for each in modules if each.is_file() and each.parent.name != "__pycache__"}
    code = {file: file.read_bytes() for file in sorted({game, *files})}
    if not (unknown := [file for file in code if caching.read(_mark(code[file])) is None]):
        return
    said = (
        f"this run's folder holds code that has not been run here before: "
        f"{listed(map(str, unknown), 'and')}. It can do anything that you can on this computer."
    )
    if not any(ask(f"{said[0].upper()}{said[1:]}") for ask in _ways_to_ask):
        how = f"If you trust it, run `{command_line(['tuner', 'check', str(game)])}` and answer yes"
        look = "`tuner report` shows a run without running anything"
        raise InputError(Mistake(f"{said} {how}. {look}.", place=Place(str(run_folder))))
    note_as_run(code.values())
