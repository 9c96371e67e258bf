"""A quick pass through each library, which `make test-lowest` repeats on their oldest versions."""

import json
from graphlib import TopologicalSorter
from pathlib import Path

import openpyxl
import pytest
from own_games import LOTTERY, MARKET, own
from positions import write
from serving import Workbench

import tuner
from tuner import games
from tuner.adapters.pickled import source_of
from tuner.adapters.python.program import GAME
from tuner.core.setting_types import Settings
from tuner.runner import workers


def test_the_schema_covers_every_game(cli):
    text = json.dumps(json.loads(cli("schema").stdout))
    assert [name for name in games.names() if f'"{name}"' not in text] == []


@pytest.mark.slow
def test_every_bundled_scenario_loads_and_a_mistake_has_its_place(cli):
    assert cli("check", *(each["name"] for each in tuner.catalog()["scenarios"])).exit_code == 0
    Path("a.yaml").write_bytes("game: us-vs-it\nname: Zoë\ngaems: 3\n".encode("utf-16"))
    with pytest.raises(tuner.InputError, match=r"(?s)a\.yaml:3.*games"):
        tuner.load("a.yaml")


def test_a_step_in_english_is_read_back(cli):
    write("a.yaml", "game: us-vs-it\nrules: {robot: {program: ['on a roll of 5 or 6, move']}}")
    assert "move forward" in cli("check", "a.yaml").stdout.casefold()


@pytest.mark.slow
def test_a_sweep_in_processes_is_drawn(monkeypatch):
    monkeypatch.setattr(workers, "PROCESSES_AFTER", 0)
    keys = {"vary": {"rules.first": [1, 3], "players": [2, 3]}, "games": 400}
    result = tuner.sweep(own(LOTTERY), jobs=2, **keys)
    assert result.table.equals(tuner.sweep(own(LOTTERY), jobs=1, **keys).table)
    page = (result.save() / "report.html").read_text(encoding="utf-8")
    assert page.count("<picture>") == len(result.figures()) > 0


@pytest.mark.slow
def test_the_learner_finds_the_best_card_of_a_workbook(brief_training):
    book = openpyxl.Workbook()
    for row in (("name", "cost", "power"), ("wand", 2, 5), ("blank", 0, 0)):
        book.active.append(row)
    book.save("cards.xlsx")
    result = tuner.cards(own(MARKET.replace(".csv", ".xlsx")), games=200)
    assert result.data["cards"][0]["move"] == "buy wand"
    assert result.figures()


@pytest.mark.slow
def test_the_workbench_answers(tmp_path):
    served = Workbench(tmp_path)
    try:
        assert served.edit("game: us-vs-it\n", {"path": ["games"], "value": 7})["text"].endswith(
            "7\n"
        )
    finally:
        served.stop()


def test_no_modules_import_each_other_even_inside_a_function():
    graph = pytest.importorskip("grimp").build_graph("tuner", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len([*TopologicalSorter(imports).static_order()]) > 100


def test_no_settings_have_a_validator_that_a_quick_change_of_one_value_would_skip():
    def family(model):
        return [model, *(each for child in model.__subclasses__() for each in family(child))]

    assert all(map(games.find, games.names()))
    checks = [model.__pydantic_decorators__ for model in family(Settings)]
    assert {n for each in checks for n in (*each.field_validators, *each.model_validators)} == {
        "_as_mapping"
    }


def test_a_notebooks_class_is_copied_alike_each_time_and_is_not_overwritten():
    def cell():
        exec("T = __import__('typing').TypeVar('T')\nclass Duel: goal, kind = 1, T", names := {})
        names["Duel"].__module__ = "nowhere"
        return names["Duel"]

    text = source_of(mine := cell())
    assert text == source_of(cell())
    mine.goal = 2
    exec(text, loaded := {})
    assert (mine.goal, loaded[GAME].goal) == (2, 1)
