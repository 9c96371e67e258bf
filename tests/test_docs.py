"""The manual's commands and examples run, and it leaves out no key or flag."""

import re
import shlex
from pathlib import Path

import pytest
from positions import write

import tuner
from tuner.cli import main
from tuner.games.us_vs_it.program.words import ALL

ROOT = Path(__file__).resolve().parents[1]
FILES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
PAGES = {p.relative_to(ROOT).as_posix(): p.read_text(encoding="utf-8") for p in FILES}
COMMANDS = {name: main.get_command(None, name) for name in main.list_commands(None)}
# A block with a title is a file that the reader saves. A command may also stand in a sentence.
STEP = re.compile(r"```(\w+)(?: title=(\S+))?\n((?s:.*?))```|`(tuner \w+ [^`]+)`")
PLACEHOLDER = re.compile(r"\b[A-Z]{3,}\b|\.\.\.$")
SHORTER = {
    "tune": ["--budget", 1000, "--games", 20],
    "season": ["--games", 3, "--repeats", 2],
    "explain": ["--games", 20],
    "handicaps": ["--budget", 4000, "--games", 20],
    "cards": ["--games", 4, "--budget", 0],
    "replay": ["--games", 2000],
}


def blocks(language):
    return [
        b for page in PAGES.values() for b in re.findall(rf"```{language}\n(.*?)```", page, re.S)
    ]


def names_a_file_of_the_readers(words):
    files = (word for word in words[1:] if word.endswith((".yaml", ".py")) and "=" not in word)
    return words[0] != "new" and any(not Path(file).exists() for file in files)


def steps(page):
    """Each is a file to save and its text, or else a command and whether it is in a sentence."""
    for language, file, text, inline in STEP.findall(PAGES[page]):
        if file or inline:
            yield file, text or inline, bool(inline)
        elif language == "sh":
            yield from (("", line, False) for line in re.findall(r"^tuner .*", text, re.M))


@pytest.mark.slow
@pytest.mark.parametrize("page", [p for p in PAGES if any(steps(p)) and p != "docs/benchmarks.md"])
def test_its_commands_run_in_order(cli, page, brief_training, one_training):
    """With few games, and no drawing. Dask, the workbench and the benchmarks run elsewhere."""
    # A page may cite one command for several findings.
    for file, text, inline in dict.fromkeys(steps(page)):
        if file:
            write(file, text)
            continue
        words = [w for w in shlex.split(text, comments=True)[1:] if w != "--open"]
        if "--scheduler" in words or words[0] == "serve":
            continue
        if inline and (PLACEHOLDER.search(text) or names_a_file_of_the_readers(words)):
            assert words[0] in COMMANDS
            continue
        if any(p.name == "no_report" for p in COMMANDS[words[0]].params):
            words += [*SHORTER.get(words[0], ["--games", 4]), "--no-report", "--jobs", 1]
        done = cli(*words)
        # So few games may well miss a target.
        assert done.exit_code in ((0, 1) if words[0] in ("tune", "replay") else (0,)), (
            words,
            done.stderr,
        )


@pytest.mark.parametrize("text", [b for b in blocks("yaml") if "./" not in b], ids=lambda b: b[:30])
def test_a_scenario_is_sound(text):
    if "pettingzoo:" in text:
        pytest.importorskip("pettingzoo")
    assert tuner.check(write("example.yaml", text)) == []


@pytest.mark.slow
def test_the_python_runs(capsys):
    for code in blocks("python"):
        exec(code, {})
    assert "last_row_high" in capsys.readouterr().out


def test_the_defaults_shown_are_the_defaults():
    shown = re.search(r"```yaml\n(.*?)```", PAGES["docs/games/us-vs-it.md"], re.S)[1]
    assert tuner.load(write("a.yaml", shown)).base.same_as(tuner.load({"game": "us-vs-it"}).base)


def test_nothing_is_left_out():
    flags = {flag for c in COMMANDS.values() for p in c.params for flag in p.opts if "--" in flag}
    schema = tuner.schema()
    for page, words in (
        (
            "reference/commands.md",
            [*flags, *(f"tuner {name}" for name in COMMANDS), *tuner.__all__],
        ),
        ("reference/scenarios.md", schema["properties"]),
        ("reference/tuning.md", schema["$defs"]["Tune"]["properties"]),
        ("reference/balance.md", schema["$defs"]["Season"]["properties"]),
        ("games/us-vs-it.md", ALL - {"min", "max", "abs"}),
    ):
        assert [word for word in words if f"`{word}" not in PAGES[f"docs/{page}"]] == []


def prose(file):
    return re.sub(r"```.*?```", "", file.read_text(encoding="utf-8"), flags=re.S)


def links(file):
    """Each is a file and an anchor, which may be empty."""
    found = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose(file))
    return [((file.parent / path).resolve() if path else file, anchor) for path, anchor in found]


def anchors(file):
    headings = re.findall(r"^#+ (.*)", prose(file), re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_every_link_and_anchor_resolves():
    broken = [
        (file.name, target.name, anchor)
        for file in [*FILES, ROOT / "CHANGELOG.md"]
        for target, anchor in links(file)
        if not target.exists() or (anchor and anchors(target).count(anchor) != 1)
    ]
    assert broken == []


def test_the_index_lists_every_page():
    index = ROOT / "docs/README.md"
    assert set(FILES[1:]) - {target for target, _ in links(index)} == {index}


def test_the_source_names_only_pages_that_exist():
    source = "".join(file.read_text(encoding="utf-8") for file in ROOT.glob("tuner/**/*.py"))
    assert set(re.findall(r"docs/[\w/-]+\.md", source)) <= PAGES.keys()


def test_no_page_has_the_marks_of_a_merge():
    assert [n for n, text in PAGES.items() if re.search(r"^(<{7}|>{7}|={7}$)", text, re.M)] == []
