"""Logs as people keep them: by name, a row for each player, and as apps export them."""

import json
from dataclasses import replace
from datetime import date, datetime
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from positions import write

import tuner
from tuner.scenario.playtests import GUEST, logged_columns, read_log, reader
from tuner.scenario.playtests.tables import for_seats
from tuner.scenario.text import spreadsheets

DICE = """
class Dice:
    players = range(1, 5)

    def __init__(self, players):
        self.points, self.rolls = [0] * players, 0

    def whose_turn(self):
        return None if self.rolls == 3 * len(self.points) else self.rolls % len(self.points)

    def legal_moves(self):
        return [6, 12]

    def play(self, move, rng):
        self.points[self.whose_turn()] += rng.randint(1, move)
        self.rolls += 1

    def scores(self):
        return self.points
"""
FAMILY = ["Red", "Blue", "Green", "Gold"]


@pytest.fixture
def dice():
    return tuner.load({"game": write("dice.py", DICE), "players": 2, "bot": "search", "games": 40})


def race(*names, **more):
    players = [name if isinstance(name, dict) else {"name": name} for name in names or FAMILY[:2]]
    return tuner.load({"game": "roborally-2016", "players": players, **more})


def read(text, scenario, name="log.csv"):
    """The copy that a run keeps must read as the same games."""
    log = read_log(Path(name if text is None else write(name, text)), scenario, by_name=True)
    again = read_log(Path(write("copy.csv", log.text)), scenario, by_name=True)
    assert (again.text, again.glossary) == (log.text, log.glossary)
    for then, now in zip(log.games, again.games, strict=True):
        assert replace(now, where=then.where, seated=then.seated) == then
    return log


def each(log, field):
    return [[getattr(player, field) for player in game.players] for game in log.games]


def ends(log):
    return [
        tuple("+".join(p.name for p in game.players if getattr(p, end)) for end in ("won", "last"))
        for game in log.games
    ]


def seats(scenario, game):
    return for_seats(scenario, len(game.players)).with_values(game.changes).settings.players


def refusal(text, scenario, name="log.csv"):
    with pytest.raises(tuner.InputError) as error:
        read(text, scenario, name)
    return str(error.value)


@pytest.mark.parametrize(("yes", "no"), [("1", ""), ("x", "-"), ("✓", ""), ("W", "L")])
def test_a_blank_is_a_loss(yes, no):
    log = read(f"Win 1,Win 2,Turns\n{no},{yes},6\n{yes},{no},5\n?,?,7", race())
    assert log.text == read("Win 1,Win 2,Turns\n0,1,6\n1,0,5\n,,7", race()).text
    np.testing.assert_array_equal(log.values, [[0, 1, 6], [1, 0, 5], [np.nan, np.nan, 7]])


def test_a_blank_is_a_gap_where_nobody_is_marked_or_losses_are_written():
    assert read("Win 1,Win 2,Turns\n1,,6\n,,5", race()).games[1].metrics == {"turns": 5}
    assert read("Win 1,Turns\n1,6\n0,5\n,7", race()).games[2].metrics == {"turns": 7}
    ticked = read("Date,Escaped\nMay 1,x\nMay 2,\nMay 3,?", tuner.load("stomper"))
    assert ticked.values.tolist() == [[1], [0]]


def test_the_winner_by_name():
    text = "Date,Winner,Rounds\n1/3,red ,7\n1/4,Seat 2,6\n1/5,tie,8\n1/6,Red & Blue,9\n1/7,,"
    log = read(text, race())
    assert log.metrics == ["win_1", "win_2", "turns"]
    assert log.values.tolist() == [[1, 0, 7], [0, 1, 6], [0, 0, 8], [0, 0, 9]]
    assert [won for won, _ in ends(log)] == ["Red", "Blue", "", "Red+Blue"]
    assert log.taken[1:] == [("“Winner”", "who won"), ("“Rounds”", "`turns`")]
    assert [name for name, _ in log.left_out] == ["row 6"]


WINNER_AND_LAST = """Date,Winner,Last,Red handicap,Blue's Handicap,Handicap (Green),gold_handicap
Sep 5,Red,Green,0,0,0,0
Sep 12,Gold,Blue,+2,0,−1,
Sep 19,Blue,Gold,2,absent,-2,1
"""


def test_winner_and_last_with_each_ones_handicap():
    scenario = race(*FAMILY[:3], {"name": "Gold", "handicap": 3})
    log = read(WINNER_AND_LAST.replace("19,Blue", "19,Red"), scenario)
    assert ends(log) == [("Red", "Green"), ("Gold", "Blue"), ("Red", "Gold")]
    handicaps = [[seat.handicap for seat in seats(scenario, game)] for game in log.games]
    assert handicaps == [[0, 0, 0, 0], [2, 0, -1, 3], [2, -2, 1]]
    marked = [sorted(name for name, value in game.metrics.items() if value) for game in log.games]
    assert marked == [["last_3", "win_1"], ["last_2", "win_4"], ["last_3", "win_1"]]
    assert "row 4, column B (Winner): `Blue` is not among" in refusal(WINNER_AND_LAST, scenario)


def test_a_guest_plays_only_where_they_have_a_cell():
    log = read("Winner,Red handicap,Blue handicap,Gran handicap\nRed,1,,\nBlue,1,0,-1", race())
    assert each(log, "name") == [["Red", "Blue"], ["Red", "Blue", "Gran"]]
    log = read("Weather,Red,Blue,Gran,Minutes\nwet,1,2,,50\ndry,2,1,3,45", race())
    assert each(log, "name") == [["Red", "Blue"], ["Red", "Blue", "Gran"]]


def test_who_came_last_in_a_bots_game():
    ranks = logged_columns({"rank_1": np.array([1, 2]), "rank_2": np.array([2, 2])})
    scores = logged_columns({"score_1": np.array([9, 2]), "score_2": np.array([3, 4])})
    assert (ranks["last_1"].tolist(), ranks["last_2"].tolist()) == ([0, 1], [1, 1])
    assert (scores["last_1"].tolist(), scores["last_2"].tolist()) == ([0, 1], [1, 0])


def test_a_persons_settings_go_with_them_and_a_start_stays_with_its_seat():
    start = {"at": [2, 2], "facing": "south"}
    scenario = race({"name": "Red", "handicap": 2, "start": start}, "Blue")
    log = read('Players,Winner\n"Ann, Blue and Red",Ann\nRed/Blue,Blue', scenario)
    assert each(log, "name") == [["Ann", "Blue", "Red"], ["Red", "Blue"]]
    first = seats(scenario, log.games[0])
    assert [(s.handicap, bool(s.start)) for s in first] == [(0, True), (0, False), (2, False)]
    assert log.games[1].changes == ()
    assert log.glossary[0].label == "Seat 1 wins"


@pytest.mark.parametrize(
    "text",
    [
        "Ann score,Bob score,Cy score,Winning score\n18,12,,18\n,20,14,20",
        "Ann,Bob,Cy,Winner\n18,12,,Ann\n,20,14,Bob\n,,,\n",
        "Date,Score,,\n,Ann,Bob,Cy\n1/3,18,12,\n1/4,,20,14",
        "Player 1,Score 1,Player 2,Score 2\nAnn,5+7+6,Bob,3*4 + 0\nbob,20,Cy,16+0-2",
        "Game,Player,Points\n1,Ann,18\n1,Bob,12\n2,Bob,20\n2,Cy,14",
        "Play,Player,Seat,Score\n1,Bob,2,12\n2,Cy,2,14\n1,Ann,1,18\n2,Bob,1,20",
        "Date,Name,Score\nMay 1,Ann,18\n,Bob,12\n,Bob,20\n,Cy,14",
        "Player,Score,Winner\nAnn,18,Ann\nBob,12,Ann\n\nBob,20,Bob\nCy,14,Bob",
    ],
)
def test_different_players_in_every_layout(dice, text):
    log = read(text, dice)
    assert each(log, "name") == [["Ann", "Bob"], ["Bob", "Cy"]]
    assert each(log, "score") == [[18, 12], [20, 14]]
    assert ends(log) == [("Ann", "Bob"), ("Bob", "Cy")]


@pytest.mark.parametrize(
    "text",
    [
        "Players,Score 1,Score 2,Score 3\n2,18,12,\n3,16,20,14\n2,22,9,",
        "P1 score,P2 score,P3 score\n18,12,\n16,20,14\n22,9,",
    ],
)
def test_different_numbers_of_players(dice, text):
    log = read(text, dice)
    assert log.metrics == ["score_1", "score_2", "score_3"]
    np.testing.assert_array_equal(log.values[:, 2], [np.nan, 14, np.nan])
    assert [len(seats(dice, game)) for game in log.games] == [2, 3, 2]


def test_places_give_ranks_the_winner_and_the_last():
    log = read("Red,Blue,Green\n2nd,1st,3rd\n1,,2", race(*FAMILY[:3]))
    assert ends(log) == [("Blue", "Green"), ("Red", "Green")]
    assert log.games[0].metrics == {"rank_1": 2, "rank_2": 1, "rank_3": 3}


def test_a_users_own_metric_keeps_its_heading():
    log = read("Rounds,Last\n14,3", race(metrics={"rounds": "2 * turns", "last": "rank_2"}))
    assert log.games[0].metrics == {"rounds": 14, "last": 3}


def geek(*plays):
    fields = ("username", "name", "startposition", "color", "score", "new", "win")
    head = ["play ID,game ID,game name,date,location,length,comments"]
    head += (f"player {n} {field}" for n in range(1, 9) for field in fields)
    rows = (
        f"{n},7,{title},03/01/2024,Home,15,Average game,{rest}"
        for n, (title, rest) in enumerate(plays)
    )
    return "\n".join([",".join(head), *rows])


GEEK = geek(
    ("Dice", ",Red,2.0,red,12,,,,Blue,1.0,blue,21,,1"),
    ("Chess", ",Red,white,,mate,,1,,Blue,black,,,,"),
    ("Dice", "red99,,,,18,,1,,Green,,,17,1,,,Blue,,,3,,"),
    ("Dice", ""),
    ("Dice", ",Red,,,30,,1"),
    ("Dice", ",".join(f",P{n}x,,,{n},," for n in range(5))),
)


def test_boardgamegeeks_layout(dice):
    log = read(GEEK, dice)
    assert each(log, "name") == [["Blue", "Red"], ["red99", "Green", "Blue"]]
    assert [game.seated for game in log.games] == [True, False]
    assert log.games[0].metrics == {"win_1": 1, "win_2": 0, "score_1": 21, "score_2": 12}
    assert log.layout == "BoardGameGeek's list of plays"
    assert log.left_out[-4:] == [
        ("1 play", "as another game"),
        ("row 5", "with no result"),
        ("row 6", "with only one player"),
        ("row 7", "since the game takes 1 to 4 players"),
    ]


def test_one_game_of_many(dice):
    text = "Game,Winner,Turns\nRobo Rally,Red,6\nROBO-RALLY,Blue,7\nUno,Ann,40\nOur race,Blue,9"
    assert len(read(text, race()).games) == 2
    assert len(read(text, race(name="Our Race")).games) == 1
    assert len(read(text, race(name="Our Race", log={"game": "robo rally"})).games) == 2
    assert "Did you mean `Uno`?" in refusal(text, race(log={"game": "Unno"}))
    with pytest.raises(tuner.InputError, match=r"`Robo Rally` \(2\), `Uno` .* `log: \{game"):
        read_log(Path("log.csv"), dice)


def export(*plays, padding=0):
    names = ["Ann", "Bob", "=Cy, Jr", "Ann"]
    return json.dumps(
        {
            "games": [{"id": 1, "name": "Dice"}, {"id": 2, "name": "Uno", "x": "." * padding}],
            "players": [{"id": n, "name": name} for n, name in enumerate(names, 1)],
            "plays": [
                {"gameRefId": 1, "playDate": "2024-03-01 20:00:00", "rounds": 0, **play}
                for play in plays
            ],
        }
    )


def scored(who, score, winner=False, **more):
    return {"playerRefId": who, "score": score, "winner": winner, "rank": 0, "seatOrder": 0, **more}


def test_a_game_column_that_never_repeats_is_said_to_be_notes(dice):
    log = read("Game,Score 1,Score 2\nfirst try,3,4\nrematch,5,2", dice)
    assert len(log.games) == 2
    assert "taken for notes" in log.assumed[0]


def test_an_export_with_text_for_no_rounds_and_the_month_first_loses_nothing(dice):
    pair = [scored(1, "9", True), scored(2, "5")]
    plays = (
        {"playerScores": pair[::way], "rounds": "0", "playDate": day}
        for way, day in ((1, "03/14/2024 20:00"), (-1, "02/20/2024 20:00"))
    )
    log = read(export(*plays), dice, "BGStatsExport.json")
    assert [str(game.day) for game in log.games] == ["2024-03-14", "2024-02-20"]
    assert not any("turns" in game.metrics for game in log.games)


def test_a_bg_stats_export_of_any_size(dice):
    pair = [scored(1, "20-3", True, startPosition="2"), scored(2, "5+7", startPosition="1")]
    three = [scored(4, None, rank=3), scored(3, "", True, rank=1, startPlayer=True)]
    three.append(scored(1, "?", rank=2, anonymousName="Gran"))
    plays = [{"playerScores": pair, "rounds": 3}, {"playerScores": three}]
    plays += [{"playerScores": pair, key: True} for key in ("ignored", "usesTeams")]
    plays += [{"playerScores": pair, "gameRefId": 2}, {}]
    log = read(export(*plays, padding=2_000_000), dice, "BGStatsExport.json")
    assert each(log, "name") == [["Bob", "Ann"], ["=Cy, Jr", "Gran", "Ann (2)"]]
    assert ends(log) == [("Ann", "Bob"), ("=Cy, Jr", "Ann (2)")]
    assert log.games[0].metrics == {
        "win_1": 0,
        "win_2": 1,
        "score_1": 12,
        "score_2": 17,
        "turns": 3,
    }
    assert log.left_out[1:3] == [
        ("play 3 (2024-03-01)", "as marked to be ignored"),
        ("play 4 (2024-03-01)", "as played in teams"),
    ]
    assert '"=Cy' in log.text and ',"=' not in log.text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Winner\nRed\nBlu", "row 3, column A (Winner): `Blu` is not among this game's players"),
        ("Winner,Last\nRed,Red", "column B (Last): one player cannot both win and come last"),
        (
            "Player 1,Player 2,Winner\nAnn,ann,Ann",
            "column B (Player 2): `Ann` is in this game twice",
        ),
        ("Play,Player,Rank,Turns\n1,Red,1,6\n1,Blue,2,7", "row 2 has “6” for the same game"),
        ("Red score,Blue score\n3-1,2", "expected a number, got `3-1`"),
        ("Players,Winner\nIda Joss Kit,Ida", "row 2, column A (Players): expected a comma or &"),
        ("Players,Winner\nIda & Joss,Ida\nIda Joss,Ida", "row 3, column A (Players): expected a"),
        ("Players,Winner\nIda & Joss,Ida\nIda & Joss,Jos", "row 3, column B (Winner): `Jos` is"),
        ("Winner\nJoss\nJos\nKit\nJoss", "row 3, column A (Winner): is `Jos` a slip for `Joss`?"),
        ("Players,Winner\nKit/Ida,Ida\nKti/Ida,Ida", "row 3, column A (Players): is `Kti` a slip"),
        ("Winner,Quantity\nRed,1.5", "row 2, column B (Quantity): expected how many times"),
        ("Winner,Quantity\nRed,999999999", "row 2: a log holds at most 5,000 games"),
        ("<plays>\n<play></plays>", "log.csv:2: this is not valid XML"),
        ('<?xml version="1.0"?><!DOCTYPE p [<!ENTITY a "b">]><plays/>', "not valid XML"),
        ('<?xml version="1.0"?><items/>', "has no `play` in it"),
        ('{"plays": [', "this is not valid JSON"),
        ('{"plays": [{"gameRefId": 1}], "games": [], "players": []}', "expected an export"),
    ],
)
def test_what_makes_no_sense_is_refused_with_its_place(text, words):
    assert words in refusal(text, race())


def test_alike_names_are_two_people_if_the_scenario_or_an_app_says_so():
    text = "Players,Winner\nDana/Bob,Bob\nDan/Bob,Bob"
    assert read(text, race("Dan", "Dana")).names == ["Dana", "Bob", "Dan"]
    log = read(page(play(1, "Dana*", "Bob"), play(2, "Dan*", "Bob")), race())
    assert log.warnings[0].startswith("`Dana` and `Dan` are read as two people")


MARCH = [date(2024, 3, day) for day in (1, 8, 15)]


@pytest.mark.parametrize(
    "dates",
    [
        "2024-03-01|2024-03-08|2024-03-15",
        "01/03/2024|08/03/2024|15/03/2024",
        "3/1/24|3/8/24|3/15/24 7:30 PM",
        "1.3.2024|8.3.2024|15.3.2024",
        "Fri 1 March 2024|8th Mar 2024|15-Mar",
        "45352|45359|45366",
        "20240301|2024/03/08|2024-03-15T19:00:00Z",
    ],
)
def test_dates_as_people_write_them(dates):
    log = read("Date,Winner\n" + "".join(f"{day},Red\n" for day in dates.split("|")), race())
    assert [game.day for game in log.games] == MARCH


def test_dates_with_no_year_a_gap_or_two_readings():
    def days(*texts):
        log = read("Date,Winner\n" + "".join(f"{text},Red\n" for text in texts), race())
        return [game.day and (game.day - log.games[0].day).days for game in log.games], log.assumed

    assert days("Dec 20", "", "Jan 3")[0] == [0, 0, 14]
    assert days("Jan 3", "Dec 20")[0] == [0, -14]
    assert days("Friday", "week 2")[0] == [None, None]
    apart, assumed = days("3/1/2024", "3/8/2024")
    assert apart == [0, 7] and "the month before the day" in assumed[0]


def test_guests_are_nobody_in_particular():
    row = ",Anonymous player,,,,,1,,Anonymous player,,,,,,,Ida,,,,,"
    for text in (
        geek(("RoboRally", row)),
        "Players,Winner\nGuest 1 & guest 2 & Ida,Guest 1",
        "Play,Player,Winner\n1,Guest,x\n1,Guest,\n1,Ida,",
        page(play(1, "*", "Anonymous player", "Ida")),
    ):
        log = read(text, race())
        assert (each(log, "name"), log.names) == ([[GUEST, GUEST, "Ida"]], ["Ida"])
        assert each(log, "won") == [[True, False, False]]
    exported = json.loads(export({"playerScores": [scored(1, ""), scored(2, "", True)]}))
    exported["players"][1]["isAnonymous"] = True
    assert each(read(json.dumps(exported), race(name="Dice")), "name") == [["Ann", GUEST]]


def play(number, *names, **keys):
    """A star marks the winner."""
    keys = {"id": number, "date": f"2024-03-0{number}", "quantity": 1, **keys}
    players = "".join(f'<player name="{n.strip("*")}" win="{int("*" in n)}"/>' for n in names)
    written = " ".join(f'{key}="{value}"' for key, value in keys.items())
    return f'<play {written}><item name="RoboRally"/><players>{players}</players></play>'


def page(*plays, total=0):
    return f'<?xml version="1.0"?>\n<plays total="{total}">{"".join(plays)}</plays>\n'


@pytest.mark.parametrize(
    "text",
    [
        "quantity,incomplete,nowinstats,player 1 name,player 1 win,player 2 name,player 2 win\n"
        "2,0,0,Ida,1,Kit,0\n1,1,0,Ida,0,Kit,1\n1,0,1,Ida,0,Kit,1",
        page(
            play(3, "Ida*", "Kit", quantity=2),
            play(2, "Ida", "Kit*", incomplete=1),
            play(1, "Ida", "Kit*", nowinstats=1),
        ),
    ],
)
def test_a_play_counts_as_often_as_it_was_played_to_its_end(text):
    log = read(text, race())
    assert ends(log) == [("Ida", "Kit")] * 2
    assert [reason for _, reason in log.left_out] == ["as unfinished", "as marked not to count"]


def test_pages_may_be_files_or_a_folder_or_pasted_together_and_may_overlap():
    plays = [play(n, "Ida*", "Kit") for n in (3, 2, 1)]
    pages = [page(*plays[:2], total=4), page(*plays[1:], total=4)]
    paths = [Path(write(f"plays/{n}.xml", text)) for n, text in enumerate(pages)]
    for given in (paths, Path("plays"), Path(write("all.xml", "".join(pages)))):
        log = read_log(given, race())
        assert [game.day.day for game in log.games] == [3, 2, 1]
        assert log.left_out == [("1 play", "as on pages that were not given")]
    with pytest.raises(tuner.InputError, match=r"log\.csv: only BoardGameGeek's XML"):
        read_log([*paths, Path(write("log.csv", "Winner\nRed"))], race())


@pytest.mark.parametrize(
    "text",
    [
        geek(("RoboRally", ",Ida,,,,,,,Joss,start player,,,,1,,Kit,,,,,")),
        geek(("RoboRally", ",Ida,last,,,,,,Joss,1,,,,1,,Kit,,,,,")),
        "Players,Winner,Start player\nIda/Joss/Kit,Joss,Joss",
        "Player,Winner,Start player\nIda,,no\nJoss,x,yes\nKit,,no",
    ],
)
def test_the_start_player_has_the_first_seat(text):
    log = read(text, race())
    assert each(log, "name") == [["Joss", "Kit", "Ida"]] and log.games[0].seated


def test_where_the_lowest_score_wins_it_is_the_best(dice):
    exported = json.loads(export({"playerScores": [scored(1, "3"), scored(2, "9"), scored(3, 20)]}))
    exported["games"][0]["highestWins"] = False
    typed = "Ann,Bob,Cy,Winner\n3,9,20,Ann\n4,9,20,Ann"
    for text, last in ((json.dumps(exported), "=Cy, Jr"), (typed, "Cy")):
        log = read(text, dice)
        assert (ends(log)[0], each(log, "rank")[0]) == (("Ann", last), [1, 2, 3])
        assert not any(name.startswith("score") for name in log.metrics)


def test_formulas_for_one_number_of_seats_never_stop_another():
    keys = {"metrics": {"long": "turns > 7", "third": "rank_3"}, "expect": ["gap < 1"]}
    night = tuner.load({"extends": "family-night", **keys})
    log = read("Players,Winner,Long\nIda/Joss,Ida,yes\nIda/Joss/Kit/Lu,Lu,no", night)
    assert [len(seats(night, game)) for game in log.games] == [2, 4]
    assert [
        list(for_seats(night, n).with_values({("players",): n}).base.formulas) for n in (2, 3, 4)
    ] == [
        ["long"],
        ["long", "third", "gap"],
        ["long", "third"],
    ]


def test_a_game_for_which_the_board_has_too_few_starts_is_left_out():
    starts = [{"at": [2, row], "facing": "east"} for row in (2, 4)]
    log = read("Players,Winner\nA/B,A\nA/B/C,C", race(rules={"board": {"starts": starts}}))
    assert log.left_out == [("row 3", "since the scenario has no room for 3 players")]


def test_a_log_past_the_limit_is_refused_before_the_rest_is_parsed(monkeypatch):
    monkeypatch.setattr(reader, "MAX_GAMES", 100)
    tidied = []
    monkeypatch.setattr(spreadsheets, "_tidy", lambda cell: tidied.append(cell) or cell)
    assert "row 102: a log holds at most 100 games" in refusal("Winner\n" + "Red\n" * 9000, race())
    assert len(tidied) < 500
    others = "Game,Winner\n" + "Uno,Red\n" * 400 + "RoboRally,Blue\n"
    assert ends(read(others, race())) == [("Blue", "Red")]


def workbook(sheets, *merged):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    for block in merged:
        book.worksheets[1].merge_cells(block)
    book.save("log.xlsx")


def test_a_merged_cell_holds_for_all_its_rows():
    rows = [["rules.robot.hp", "final_row"], [14, 8], [None, 7], [None, 8], [6, 3], [None, 4]]
    workbook({"Games": [*rows, [None, 5]]}, "A2:A4", "A5:A6")
    log = read(None, tuner.load("stomper"), "log.xlsx")
    hit_points = [dict(game.changes).get(("rules", "robot", "hp")) for game in log.games]
    assert hit_points == ["14", "14", "14", "6", "6", None]


def test_a_workbooks_dates_and_hidden_rows():
    rows = [[datetime(2024, 3, day), "Red"] for day in (1, 8, 15)]
    workbook({"Games": [["Date", "Winner"], *rows]})
    book = openpyxl.load_workbook("log.xlsx")
    book["Games"].row_dimensions[3].hidden = True
    book.save("log.xlsx")
    log = read(None, race(), "log.xlsx")
    assert ([game.day for game in log.games], log.left_out) == (
        MARCH[::2],
        [("row 3", "as hidden")],
    )


def test_merged_headings():
    rows = [["Date", "Red", None, "Blue"], [None, "Place", "Handicap", "Place", "Handicap"]]
    workbook({"Games": [*rows, ["May 1", 2, 1, 1, -1]]}, "A1:A2", "B1:C1", "D1:E1")
    log = read(None, race(), "log.xlsx")
    assert each(log, "keys") == [[{"handicap": "1"}, {"handicap": "-1"}]]
    assert ends(log) == [("Blue", "Red")]


@pytest.mark.parametrize(
    "other",
    [
        {"Sheet2": [["Turns", "=AVERAGE(Games!B2:B3)"]]},
        {"Sheet2": [["Turns", 4.5], ["Final row", 7.5]]},
        {"Sheet2": [["Turns"], ["=AVERAGE(Games!B2:B3)"]]},
        {"Summary": [["Turns"], [4.5]]},
    ],
)
def test_a_summary_sheet_is_left_out(other):
    workbook(other | {"Games": [["final_row", "turns"], [8, 5], [7, 4]]})
    log = read(None, tuner.load("stomper"), "log.xlsx")
    assert log.values.tolist() == [[8, 5], [7, 4]]
    assert log.left_out == [(f"the sheet “{next(iter(other))}”", "as a summary")]


def test_a_sheet_for_each_game():
    workbook({"Uno": [["Winner"], ["Red"]], "RoboRally": [["Winner"], ["Blue"]]})
    assert ends(read(None, race(), "log.xlsx")) == [("Blue", "Red")]


@pytest.mark.slow
def test_calibrate_uses_a_familys_log_and_says_how(cli):
    scenario = race(*FAMILY)
    write("log.csv", WINNER_AND_LAST.replace("19,Blue", "19,Red").replace("Date", "<i>Date"))
    result = tuner.calibrate(scenario, "log.csv", budget=2560)
    columns = {column["metric"]: column for column in result.data["columns"]}
    assert columns["win_1"]["real"]["mean"] == pytest.approx(2 / 3)
    assert columns["last_4"]["real"]["n"] == 2
    assert 0.05 < columns["last_1"]["simulated"] < 0.7
    assert "“Winner” as who won; “Last” as who came last" in " ".join(result.findings)
    folder = result.save()
    page = (folder / "report.html").read_text(encoding="utf-8")
    assert "How the log was read" in page and "<i>Date" not in page
    again = tuner.calibrate(folder, folder / "log.csv", budget=2560)
    assert again.data["likelihood"] == result.data["likelihood"]
