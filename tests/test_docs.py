"""The manual's examples run, and it leaves out no key or flag."""

import re
from pathlib import Path

import pytest
from positions import write

import tuner
from tuner.cli import main
from tuner.games.us_vs_it.bytecode import WORDS

ROOT = Path(__file__).parents[1]
PAGES = {
    p.name: p.read_text(encoding="utf-8") for p in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
}


def blocks(language):
    return [
        b for page in PAGES.values() for b in re.findall(rf"```{language}\n(.*?)```", page, re.S)
    ]


@pytest.mark.parametrize("text", [b for b in blocks("yaml") if "./" not in b], ids=lambda b: b[:30])
def test_a_scenario_is_sound(text):
    assert tuner.check(write("example.yaml", text)) == []


def test_the_python_runs(capsys):
    for code in blocks("python"):
        exec(code, {})
    assert "last_row_high" in capsys.readouterr().out


def test_the_defaults_shown_are_the_defaults():
    shown = re.search(r"```yaml\n(.*?)```", PAGES["us-vs-it.md"], re.S)[1]
    assert tuner.load(write("a.yaml", shown)).base.same_as(tuner.load({"game": "us-vs-it"}).base)


def test_nothing_is_left_out():
    flags = {
        flag for c in main.commands.values() for p in c.params for flag in p.opts if "--" in flag
    }
    schema = tuner.schema()
    for page, words in (
        ("commands.md", [*flags, *(f"tuner {name}" for name in main.commands), *tuner.__all__]),
        ("scenarios.md", schema["properties"]),
        ("tuning.md", schema["$defs"]["Tune"]["properties"]),
        ("us-vs-it.md", WORDS - {"min", "max", "abs"}),
    ):
        assert [word for word in words if f"`{word}" not in PAGES[page]] == []
