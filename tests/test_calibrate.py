"""`calibrate`, on simulated logs whose true skill is known; and logs as people save them."""

from pathlib import Path

import numpy as np
import openpyxl
import pytest
from positions import write

import tuner
from tuner.commands.calibrate.from_results import FromResults
from tuner.runner.pool import Runner
from tuner.scenario.playtests import read_log
from tuner.studies.skills.fit import GRID, fit
from tuner.studies.skills.results import ResultEvidence

COLUMNS = ["final_row", "turns", "tanks_alive"]


def simulated(skill, games, seed=99, changes=None):
    point = tuner.load("stomper", set={"skill": skill, "seed": seed, **(changes or {})}).base
    columns = point.play(range(1, games + 1)).columns
    return np.array([columns[name] for name in COLUMNS]).T


def log_of(rows, more=()):
    lines = [",".join([*COLUMNS, *more]), *(",".join(f"{v:g}" for v in row) for row in rows)]
    return write("simulated.csv", "\n".join(lines))


@pytest.mark.slow
def test_the_interval_holds_a_hidden_skill_and_narrows_with_more_games():
    study = FromResults(tuner.load("stomper"), Path(log_of(simulated(0.5, 5))), 66_000)
    (bots,), rng = study.simulated(Runner()), np.random.default_rng(1)

    def trial(seed, skill, games):
        evidence = ResultEvidence([bots[None]], [simulated(skill, games, 100 + seed)], seed)
        found = fit(evidence)
        (low,), (high,), best = found.low, found.high, GRID[found.weights.argmax()]
        return low <= skill <= high, high - low, evidence.agreement(best).fits

    def trials(count, games):
        skills = rng.uniform(0.02, 0.98, count).round(3)
        held, widths, fits = np.transpose([trial(*each, games) for each in enumerate(skills)])
        return np.mean(held), np.median(widths), np.mean(fits)

    held, width, fitting = trials(200, 40)
    assert held >= 0.9
    assert fitting >= 0.96
    assert trials(10, 400)[1] < width / 2


@pytest.mark.slow
def test_it_writes_a_scenario_at_that_skill_and_heeds_settings_that_differed(cli):
    rows = [[*row, hp] for hp in (5, 20) for row in simulated(0.3, 150, hp, {"rules.robot.hp": hp})]
    result = tuner.calibrate("stomper", log_of(rows, ["Rules.Robot.HP"]), budget=50_000)
    skill, folder = result.data["skill"], result.save()
    assert skill["low"] <= 0.3 <= skill["high"]
    assert result.findings[0].startswith(f"Your table plays like skill {skill['mean']:g}")
    assert result.data["games_played"] <= 50_000
    assert tuner.load(folder / "calibrated.yaml").settings.skill == skill["mean"]
    assert tuner.calibrate(folder, folder / "log.csv", budget=50_000).data["skill"] == skill


@pytest.mark.slow
def test_it_says_when_no_skill_fits_or_the_log_is_too_short():
    rows = simulated(0.5, 60)
    short = tuner.calibrate("stomper", log_of(rows[:3]), budget=20_000)
    assert short.findings[0].startswith("The log is too short to tell")
    rows[:, 1] += 4
    rows[0, 0] = 77
    wrong = tuner.calibrate("stomper", log_of(rows), budget=20_000)
    assert wrong.findings[0].startswith("No skill fits")
    assert wrong.findings[1].startswith("“Turns” fits worst")
    assert "`final_row` 77 (row 2)" in wrong.data["warnings"][0]


@pytest.mark.slow
def test_a_short_logs_ranges_hold_only_what_can_happen():
    log = log_of([[8, 5, 3], [7, 5, 3], [5, 3, 4]])
    columns = tuner.calibrate("stomper", log, budget=20_000).data["columns"]
    _, turns, tanks = (column["real"] for column in columns)
    assert 1 <= turns["low"] < 13 / 3 < turns["high"]
    assert tanks["low"] < 10 / 3 < tanks["high"] == 4


CLEAN = [[8, 6.5, 1], [3, np.nan, 0]]


def read(data, name="log.csv"):
    Path(name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return read_log(Path(name), tuner.load("tin-can"))


@pytest.mark.parametrize(
    "data",
    [
        "final_row,turns,escaped\n8,6.5,1\n3,,0",
        "\ufeffFinal Row;TURNS; Escaped \r\n8;6,5;yes\r\n\r\n;;\r\n3;-;No\r\n",
        "final-row\tturns\tescaped\n8\t6,5\tTRUE\n3\t\tFALSE".encode("utf-16"),
        'Turns,,\n\nDate,final_row,turns,escaped,Notes\n1/2,8,"6,5",y,"a, b\nc"\n1/3,3,,n',
        "sep=;\nfinal_row;turns;escaped;Café\n8;6.5;1;é\n3;n/a;0;\n;;;rained off".encode("cp1252"),
        "final_row,turns,escaped\r8,6.5,1\rfinal_row,turns,escaped\r3,,0",
    ],
)
def test_a_log_as_people_save_it(data):
    log = read(data)
    assert log.metrics == ["final_row", "turns", "escaped"]
    np.testing.assert_array_equal(log.values, CLEAN)
    np.testing.assert_array_equal(read(log.text).values, CLEAN)


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save("book.xlsx")
    return Path("book.xlsx").read_bytes()


def test_a_workbook_and_its_ignored_columns():
    head = ["Final row", "Turns", "Escaped", "Who", "tank_alive"]
    log = read(workbook([["Playtests"], [], head, [8, 6.125, True, "Ann"], [3, None, False]]))
    np.testing.assert_array_equal(log.values, [[8, 6.125, 1], CLEAN[1]])
    assert log.ignored == ["Who", "tank_alive"]
    assert log.warnings == ["The column `tank_alive` is ignored. Did you mean `tanks_alive`?"]
    assert "Did you mean `rules.robot.hp`?" in read("turns,robot.hp\n5,8").warnings[0]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("turns,escaped\n5,1\nsix,1", "row 3, column A (turns): expected a number, got `six`"),
        ("turns,escaped\n5,2", "row 2, column B (escaped): expected yes or no"),
        ("turns\nyes", "expected a number"),
        ("turns;escaped\n1,000;1", "row 2, column A (turns): `1,000` could mean two things"),
        ("turns,escaped\n6,1,0", "row 2, column C: `0` has no heading"),
        (
            "who,turns\nAnn,5\nAverage,5",
            "row 3, column A (who): `Average` looks like a row of sums",
        ),
        ("who,turns\nAnn,5\nTotal games:,3", "row 3, column A (who): `Total games:` looks like"),
        ("turns,who\n5,Ann\n9,Total", "row 3, column B (who): `Total` looks like"),
        ('turns,notes\n5,"close one\n6,\n7,', "row 2: a quote here is not closed"),
        ("turns,Turns\n5,6", "row 1, column B (Turns): column A is `turns` too"),
        ("turns,rules.robot.hpp\n5,6", "Did you mean `hp`?"),
        (
            "turns,rules.robot.hp\n5,lots",
            "row 2, column B (rules.robot.hp): rules.robot.hp: expected",
        ),
        ("a,b\n1,2", "found no row of headings that names a metric"),
        ("turns\n", "expected 1 to 5,000 games"),
        (b"PK\x03\x04junk", "cannot read this as a workbook"),
        (lambda: workbook([["turns"], ["=1+1"]]), "row 2, column A (turns): this formula"),
        (lambda: workbook([["turns"], [1]], [["turns"], [2]]), "each look like a log"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_place(cli, data, words):
    data = data() if callable(data) else data
    Path("log.csv").write_bytes(data if isinstance(data, bytes) else data.encode())
    done = cli("calibrate", "tin-can", "log.csv")
    assert (done.exit_code, words in done.stderr) == (2, True), done.stderr
