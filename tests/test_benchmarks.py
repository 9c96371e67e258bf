"""`make bench` rewrites its own sections of the manual, and nothing else."""

import shutil
from importlib import import_module

import pytest

from benchmarks import SECTIONS, page
from benchmarks.measuring import Figure


def test_a_run_rewrites_only_its_own_section_and_headline(tmp_path):
    (tmp_path / "docs").mkdir()
    files = [shutil.copy(page.ROOT / name, tmp_path / name) for name in (page.PAGE, "README.md")]

    def after(name, *figures):
        page.store(name, figures, "today", tmp_path)
        return [file.read_text(encoding="utf-8") for file in files]

    after("search", Figure("Other", 7, " s", headline="Seven."))
    first = after("speed", Figure("Pace", 1234.5, "x", at_least=2, headline="It is quick."))
    assert "| Pace | 1,234x | at least 2x |" in first[0] and "| Other | 7 s |" in first[0]
    assert "\nIt is quick.\n" in first[1] and "\nSeven.\n" in first[1]
    assert after("speed", Figure("Pace", 1.5, "x", at_least=2, headline="It is slow.")) == [
        first[0].replace("| Pace | 1,234x", "| Pace | **1.5x**"),
        first[1].replace("It is quick.", "It is slow."),
    ]


def test_the_page_has_each_sections_method_as_its_module_gives_it():
    text = (page.ROOT / page.PAGE).read_text(encoding="utf-8")
    assert text.startswith(page.OPENING)
    assert [n for n in SECTIONS if page.section(n).rpartition("\n\n")[0] not in text] == []


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in SECTIONS if name != "rivals"])
def test_a_section_imports_only_what_exists(name):
    """`rivals` needs Optuna, which only `make bench` installs."""
    assert callable(import_module(f"benchmarks.{name}").figures)
