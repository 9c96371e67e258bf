"""A quick pass through each library, which `make test-lowest` repeats on their oldest versions."""

import json
from pathlib import Path

import openpyxl
import pytest
from own_games import LOTTERY, MARKET, own
from positions import write
from serving import Workbench

import tuner
from tuner import games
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
