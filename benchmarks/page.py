"""Writes a section's figures into docs/benchmarks.md, and its headline into the README."""

import ast
import os
import platform
import re
import textwrap
from collections.abc import Sequence
from datetime import date
from importlib.metadata import version
from pathlib import Path

from benchmarks import SECTIONS
from benchmarks.measuring import Figure

ROOT = Path(__file__).parents[1]
PAGE = "docs/benchmarks.md"
OPENING = """\
# Benchmarks

`make bench` writes this page, and the figures in the README. By default it measures the headline
sections, which come first. Each section gives the command that measures it alone, and a run
rewrites only its own sections. A figure that misses its target is **in bold**, and the command
then exits 1.

A shared machine's speed can swing by a third from minute to minute. So every target for time is a
ratio of two things that take turns in the same run, and the middle ratio counts. A ratio still
moves by a tenth or more between runs. Rates of winning come from seeded games, and repeat exactly.

To see that a section still works without waiting for it, run `make bench ONLY="--trial speed"`. A
trial plays few games, and writes nothing.
"""


def row(figure: Figure) -> str:
    """Return the figure as a row of a Markdown table."""
    goals = (("at least", figure.at_least), ("at most", figure.at_most))
    target = ", ".join(f"{w} {_number(n)}{figure.unit}" for w, n in goals if n is not None)
    value = f"{_number(figure.value)}{figure.unit}"
    return (
        f"| {figure.name} | {value if figure.met else f'**{value}**'} | {target} | {figure.note} |"
    )


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def stamp(seconds: float) -> str:
    """Say when and on what a section was measured, and how long it took."""
    info = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.+)", info.read_text("utf-8")) if info.exists() else None
    return (
        f"on {date.today()}, in {max(seconds / 60, 1):.0f} min, on {os.cpu_count()} cores of "
        f"{named[1] if named else platform.machine()}, with Python {platform.python_version()} "
        f"and Numba {version('numba')}"
    )


def section(name: str, figures: Sequence[Figure] = (), stamped: str = "") -> str:
    """Return a section's title and method, and its figures if it has been measured."""
    source = Path(__file__).with_name(f"{name}.py").read_text("utf-8")
    method, command = ast.get_docstring(ast.parse(source)), f"`make bench ONLY={name}`"
    if not figures:
        return (
            f"## {method}\n\nThis has not been measured for today's code. {command} fills it in.\n"
        )
    rows = ["| Figure | Measured | Target | Detail |", "|---|---|---|---|", *map(row, figures)]
    return "\n\n".join([f"## {method}", "\n".join(rows), f"Measured by {command} {stamped}.\n"])


def store(name: str, figures: Sequence[Figure], stamped: str, root: Path = ROOT) -> None:
    """Rewrite one section, and leave the others as they are."""
    _, *parts = re.split(r"\n<!-- (\w+) -->\n", (root / PAGE).read_text("utf-8"))
    sections = dict(zip(parts[::2], parts[1::2], strict=True))
    sections[name] = section(name, figures, stamped)
    text = "".join(f"\n<!-- {n} -->\n{sections.get(n) or section(n)}" for n in SECTIONS)
    (root / PAGE).write_text(OPENING + text, "utf-8")
    if headline := " ".join(figure.headline for figure in figures if figure.headline):
        opening, closing = f"<!-- {name} -->\n", f"\n<!-- end of {name} -->"
        before, rest = (root / "README.md").read_text("utf-8").split(opening)
        text = before + opening + textwrap.fill(headline, 100) + rest[rest.index(closing) :]
        (root / "README.md").write_text(text, "utf-8")
