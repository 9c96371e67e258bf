"""Published findings

This runs each command that [Shared Bots](games/shared-bots.md) and [Robotron](games/robotron.md)
cite. Each figure is how many of the percentages and decimals in one answer are not given by its
command.
"""

import json
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import Figure

DOCS = Path(__file__).parents[1] / "docs/games"
PAGES = ("shared-bots.md", "robotron.md")
FINDING = re.compile(r"^\*\*(.+?)\*\*(.+?)\(`tuner (.+?)`\)$", re.M | re.S)
PUBLISHED = re.compile(r"(\d+(?:\.\d+)?)%|(\d+\.\d+)")
"""A percentage or a decimal. A whole number is usually a setting."""


@cache
def _means(command: str) -> list[float]:
    with TemporaryDirectory() as folder:
        words = [sys.executable, "-m", "tuner", *shlex.split(command), "--json", "--no-report"]
        data = json.loads(subprocess.check_output(words, cwd=folder, stderr=subprocess.DEVNULL))
    figures = (each for point in data["points"] for each in point["metrics"].values())
    return [each["mean"] for each in figures if each["mean"] is not None]


def _is_given(share: str, number: str, means: list[float]) -> bool:
    scale, half = 100 if share else 1, 0.5001 / 10 ** len((share or number).partition(".")[2])
    return any(abs(scale * mean - float(share or number)) <= half for mean in means)


def figures() -> Iterator[Figure]:
    for page in PAGES:
        paragraphs = (DOCS / page).read_text(encoding="utf-8").split("\n\n")
        for found in filter(None, map(FINDING.match, paragraphs)):
            question, answer, command = (" ".join(each.split()) for each in found.groups())
            published = PUBLISHED.findall(answer)
            stale = ["".join(each) for each in published if not _is_given(*each, _means(command))]
            note = " ".join([f"of {len(published)}, from `tuner {command}`", *stale])
            yield Figure(question, len(stale), "", at_most=0, note=note)
