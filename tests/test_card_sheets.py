"""`tuner.table` on sheets as designers keep them."""

import datetime
from pathlib import Path

import openpyxl
import pytest
from positions import write

import tuner

TREES = "Count,Name,Cost,Points\n6,Acorn,1,1\n4,Beech,2,3\n2,Cedar,4,6\n"
NAMES = ["Acorn", "Beech", "Cedar"]


def table(text, **asked):
    file = "cards.xlsx" if text is None else write("cards.csv", text)
    return tuner.table(Path(file).resolve(), **asked)


def column(text, heading):
    return [card[heading] for card in table(text).values()]


def refusal(text, **asked):
    with pytest.raises(tuner.InputError) as raised:
        table(text, **asked)
    return str(raised.value)


def costs(*cells):
    return "name,cost,hp\n" + "".join(f"card {n},{cell},1\n" for n, cell in enumerate(cells))


@pytest.mark.parametrize(
    "text",
    [
        TREES,
        TREES.replace("6,A", "4,A"),
        TREES.replace("Name", "Tree"),
        "Type,Qty,Title\nseed,1,Acorn\ntree,1,Beech\nshrub,2,Cedar",
        "#,Image,Tree,Effect\n1,a.png,Acorn,Grow\n2,b.png,Beech,Shade\n3,c.png,Cedar,Burn",
        "Suit,Tree,Cost\nred,Acorn,1\nred,Beech,2\nblue,Cedar,3",
        "id,Name,Cost\nAcorn,An acorn,1\nBeech,A beech,2\nCedar,A cedar,3",
        "Type,Level\nAcorn,1\nBeech,2\nCedar,2",
        "My trees,second draft\nName,Cost\nAcorn,1\nBeech,2\nCedar,3",
        "Tree,Price\nAcorn,X\nBeech,2\nCedar,3",
        TREES + "\nAsk Sam about oaks\n# to do\nNote: costs may change",
    ],
)
def test_the_names_are_found_wherever_they_are(text):
    assert list(table(text)) == NAMES


def test_names_says_which_where_it_is_unclear():
    text = "Count,Tree,Latin\n1,Acorn,Quercus\n1,Beech,Fagus\n1,Cedar,Cedrus"
    assert 'under `Tree` or `Latin`. Say which, as in `tuner.table(..., names="Tree")`' in refusal(
        text
    )
    assert table(text, names="latin")["fagus"] == {"Count": 1, "Tree": "Beech"}
    assert "`names` is `Nmae`" in refusal(TREES, names="Nmae")
    assert "row 3, column A (Tree): another card" in refusal("Tree,Says\nElm,a\nElm,b")


def test_under_the_heading_name_anything_is_a_name():
    assert list(table("Suit,Name,Points\nhearts,9,0\nspades,10,10\nclubs,K,4")) == ["9", "10", "K"]
    assert "row 2, column B (Name): this card has no name" in refusal(
        "Qty,Name,Flies\n1,,no\n2,,yes"
    )


def test_a_count_that_is_left_empty_before_the_name_is_one_copy():
    assert column(TREES.replace("6,A", ",A"), "count") == [1, 4, 2]


def test_a_first_card_with_no_number_is_no_row_of_headings():
    text = "Name,Cost,Effect\nAvalanche,X,Deal X damage\nBolt,1,Deal two\nCinder,2,Deal three"
    assert column(text, "cost") == ["X", 1, 2]


@pytest.mark.parametrize(
    "cell",
    [
        "",
        "n/a",
        "?",
        "TBD",
        "NaN",
        "inf",
        "1O",
        "l",
        "O",
        "two",
        "3 gold",
        "no",
        "2-Jan",
        "01/02/2024",
    ],
)
def test_a_gap_or_a_slip_among_numbers_is_named(cell):
    assert "row 3, column B (cost): " in refusal(costs(1, cell, 3))


def test_what_is_meant_among_numbers_is_kept():
    assert column(costs(2, "", "n/a", "?", 1), "cost") == [2, 0, 0, 0, 1]
    meant = ["X", "2d6", "3+", "X+1"]
    assert column(costs(1, 2, 3, 4, "-", *meant), "cost") == [1, 2, 3, 4, 0, *meant]


def test_no_is_never_true():
    assert "row 4, column B (cost): expected yes or no" in refusal(costs("yes", "no", "maybe"))
    assert "row 4, column B (cost): " in refusal(costs("yes", "no", ""))
    assert column(costs("yes", "", "TRUE"), "cost") == [True, False, True]


@pytest.mark.parametrize("name", ["Mean Streak", "Total Eclipse", "Average Joe"])
def test_a_card_may_be_named_like_a_sum(name):
    assert list(table(TREES.replace("Cedar", name)))[-1] == name


@pytest.mark.parametrize("row", ["12,Total,,", ",Mean cost,2.3,", "12,Sum of all,7,10"])
def test_a_row_of_sums_is_named(row):
    assert "row 5, column B (Name): " in refusal(TREES + row)


@pytest.mark.parametrize("name", ["weed", "Dr. Weed", "Weed of the Ancient King"])
def test_a_card_with_only_a_name_is_named(name):
    assert f"row 5, column A (name): `{name}` is alone" in refusal(f"{costs(1, 2)}\n{name},,")


def workbook(*cells, change=lambda sheet: None):
    book = openpyxl.Workbook()
    for row in [("name", "cost", "hp"), *((f"c{n}", cell, 1) for n, cell in enumerate(cells))]:
        book.active.append(row)
    change(book.active)
    book.save("cards.xlsx")


def test_a_workbooks_merged_cells_and_dates():
    workbook(3, None, None, change=lambda sheet: sheet.merge_cells("B2:B4"))
    assert column(None, "cost") == [3, 3, 3]
    workbook(1, datetime.datetime(2024, 1, 2), 3)
    assert "row 3, column B (cost): expected a number, got the date" in refusal(None)


def test_a_row_hidden_by_hand_is_named_and_one_that_is_filtered_out_is_read():
    def hide(sheet):
        sheet.row_dimensions[3].hidden = True

    def filter_out(sheet):
        hide(sheet)
        sheet.auto_filter.ref = "A1:C4"
        sheet.auto_filter.add_filter_column(1, ["1", "3"])

    def add_an_old_draft(sheet):
        sheet.parent.copy_worksheet(sheet).sheet_state = "hidden"

    workbook(1, 2, 3, change=hide)
    assert "row 3, column A (name): this row is hidden" in refusal(None)
    for change in (filter_out, add_an_old_draft):
        workbook(1, 2, 3, change=change)
        assert column(None, "cost") == [1, 2, 3]


def test_a_changed_sheet_keeps_its_order_of_columns():
    write("cards.csv", TREES)
    write("game.py", "import tuner\ndef play(rng, cards=tuner.table('cards.csv')): return {'x': 1}")
    match = tuner.load("game.py", set={"rules.cards.acorn.count": 9}).base.match
    assert match.card_sheets()["cards"][:2] == [TREES.split()[0].split(","), [9, "Acorn", 1, 1]]
