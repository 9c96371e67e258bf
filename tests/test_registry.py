"""One list of commands drives the command line, the API, the workbench and stored runs."""

import inspect
from pathlib import Path

import pytest

import tuner
from tuner import commands
from tuner.commands.command import COMMON
from tuner.runner.progress import Progress
from tuner.workbench.actions import forms, studying
from tuner.workbench.actions.bench import Bench
from tuner.workbench.folder import Folder

EXAMPLES = Path(__file__).parents[1] / "examples" / "commands"
TEXT = "game: us-vs-it\ngames: 20\n"


@pytest.fixture
def added(monkeypatch):
    """As if the example's folder were copied in, and its name were added to the list."""
    monkeypatch.setattr(commands, "__path__", [*commands.__path__, str(EXAMPLES)])
    monkeypatch.setattr(commands, "NAMES", [*commands.NAMES, "length"])


@pytest.fixture
def bench(tmp_path):
    return Bench(Folder(tmp_path), Progress(), print, set())


def test_a_new_command_is_in_the_help_under_its_purpose(added, cli):
    seeing = cli("--help").stdout.partition("See how a game goes:")[2].partition("\n\n")[0]
    assert "How long does a game take?" in seeing
    assert "--pace" in cli("length", "--help").stdout
    refused = cli("length", "stomper", "--pace", "slow")
    assert (refused.exit_code, "--pace: expected a whole number" in refused.stderr) == (2, True)


@pytest.mark.slow
def test_a_new_command_plays_from_python_and_its_folder_opens(added):
    result = tuner.length("stomper", pace=3, games=20, out="run")
    assert result.data["minutes"] == 3 * result.table.turns[0]
    assert tuner.report("run").findings == result.findings
    assert "length" in dir(tuner)


@pytest.mark.slow
def test_a_new_command_has_a_form_in_the_workbench(added, bench):
    found = {each["command"]: each for each in forms.forms(bench, "a.yaml", TEXT)["questions"]}
    boxes = [(each["label"], each["box"]) for each in found["length"]["boxes"]]
    assert boxes == [("Minutes a turn", "number"), ("Games", "number")]
    weighed = studying.weigh(bench, "length", "a.yaml", TEXT, {"games": "5000"})
    assert (weighed["quick"], weighed["thorough"]) == (5000, 5000)
    done = studying.study(bench, "length", "a.yaml", TEXT, {"pace": "5", "games": ""})
    assert tuner.report(done["run"]).data["options"] == ["--pace", "5"]


def test_the_workbench_offers_every_command_for_some_scenario():
    scenarios = map(tuner.load, ("stomper", "family-night"))
    offered = {each.name for scenario in scenarios for each in forms.suited(scenario)}
    assert offered == set(commands.NAMES)


@pytest.mark.parametrize("name", commands.NAMES)
def test_a_function_documents_its_arguments_and_its_example_fits_them(name):
    function, command = getattr(tuner, name), commands.find(name)
    assert all(f"    {each.name}: " in function.__doc__ for each in (*command.options, *COMMON))
    bound = eval(f"bind({command.example})", {"bind": inspect.signature(function).bind})
    assert command.options[0].name in bound.arguments
    with pytest.raises(TypeError, match=f"{name}.*unexpected keyword argument 'gmes'"):
        function(*bound.args, gmes=1)
