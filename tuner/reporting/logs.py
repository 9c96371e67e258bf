"""How a log of real games was understood, for any report that reads one."""

from collections.abc import Iterable, Iterator

from tuner.core.errors import listed
from tuner.reporting.tabulate import Cell, Grid
from tuner.results.ratings import Understanding

MOST_NAMED = 6


def sentences(log: Understanding | None) -> Iterator[str]:
    if log is None:
        return
    taken = [f"{_some(names)} as {meaning}" for meaning, names in _gathered(log.taken).items()]
    yield f"Read from {log.layout}: {'; '.join(taken)}."
    yield from log.assumed
    yield from left_out(log.left_out)


def in_brief(log: Understanding) -> Iterator[str]:
    """What was left out that a reader would miss: no empty column, nor one that an app adds."""
    typed = not log.layout.startswith("BoardGameGeek")
    quiet = ("as empty",) if typed else ("as empty", "as not recognized")
    parts = []
    for reason, names in _gathered([each for each in log.left_out if each[1] not in quiet]).items():
        if reason == "as not recognized":
            parts.append(f"the column{'s' if names[1:] else ''} {_some(names)}, {reason}")
        elif len(names) > 2 and all(name.startswith(("row", "play")) for name in names):
            parts.append(f"{len(names):,} games, {reason}")
        else:
            parts.append(f"{_some(names)}, {reason}")
    if parts:
        yield f"Left out: {'; '.join(parts)}."


def left_out(reasons: Iterable[tuple[str, str]], opening: str = "Left out") -> Iterator[str]:
    for reason, names in _gathered(list(reasons)).items():
        yield f"{opening}, {reason}: {_some(names)}."


def tables(log: Understanding | None) -> list[Grid]:
    if log is None:
        return []
    parts = [*log.taken, *((name, f"left out, {reason}") for name, reason in log.left_out)]
    rows = [[Cell(meaning), Cell(", ".join(names))] for meaning, names in _gathered(parts).items()]
    return [Grid(["Taken as", "In the log"], 2, rows, title="How the log was read")]


def _gathered(pairs: list[tuple[str, str]]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for name, said in pairs:
        found.setdefault(said, []).append(name)
    return found


def _some(names: list[str]) -> str:
    if len(names) > MOST_NAMED:
        names = [*names[: MOST_NAMED - 2], f"{len(names) - MOST_NAMED + 2:,} more"]
    return listed(names, "and")
