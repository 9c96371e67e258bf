"""The board format, its checks and picture, the bundled boards, and how a search moves flags."""

from random import Random

import pytest
from positions import write
from rally_positions import bot, match_of, mistakes, pose, position, robot, wall

import tuner
from tuner.games.roborally.boards.settings import BUNDLED, bundled
from tuner.games.roborally.boards.variation import variation

NAMES = sorted(path.stem for path in BUNDLED.glob("*.yaml"))
BOX = [wall(8, 8, "north"), wall(8, 8, "west")]


def edition_of(name):
    return "roborally-2016" if bundled(name).antenna else "roborally-classic"


@pytest.mark.parametrize(
    ("board", "message"),
    [
        ({"map": ". .\n."}, "rules.board.map: row 2 has 1 squares, but row 1 has 2"),
        ({"map": ". Q"}, "at [2, 1] of the map, got `Q`"),
        ({"map": "..>"}, "Put a space between squares"),
        ({"map": ". " * 41}, "1 to 40 squares a side"),
        ({"flags": []}, "expected 1 to 8 flags"),
        ({"flags": [[9, 1]]}, "rules.board.flags.1: [9, 1] is off the board"),
        ({"flags": [[3, 3], [2, 1]]}, "rules.board.flags.2: [2, 1] is a pit"),
        ({"flags": [[3, 1]]}, "[3, 1] is solid"),
        ({"flags": [[4, 4], [4, 4]]}, "two flags are at [4, 4]"),
        ({"walls": BOX}, "rules.board.flags.1: flag 1 at [8, 8] cannot be reached"),
        ({"walls": [wall(1, 9, "east")]}, "rules.board.walls.1: [1, 9] is off the board"),
        ({"straight": [[5, 5]]}, "there is no belt at [5, 5]"),
        ({"pushers": [pose(5, 5, registers=[6])]}, "from 1 to 5"),
        ({"antenna": None}, "this edition needs an `antenna`"),
        ({"reboots": [pose(4, 4), pose(5, 5)]}, "reboots.2: this plate has a reboot token already"),
    ],
)
def test_a_mistake_is_named_before_any_game_runs(board, message):
    assert message in mistakes(position("2016", ". O X", robot(1, 1), **board))


def test_too_few_starts_and_clashing_ones():
    few = position("classic", "", {}, {}, bot(2, 2), starts=[pose(1, 1), pose(2, 2)])
    assert "rules.board.starts: there are starts for only 2 of the 3 seats" in mistakes(few)
    assert "another seat starts at" in mistakes(position("classic", "", bot(2, 2), bot(2, 2)))
    shut_in = position("classic", "", bot(2, 2), bot(8, 8), flags=[[4, 4]], walls=BOX)
    assert "players.2.start: flag 1 cannot be reached" in mistakes(shut_in)


@pytest.mark.parametrize(
    ("edition", "rows", "board", "doubt"),
    [
        ("classic", ". >", {"flags": [[2, 1]]}, "its belt carries a robot away"),
        ("classic", "> >", {"flags": [[2, 1]]}, None),
        ("classic", "", {"crushers": [{"at": [8, 8], "registers": [5]}]}, "a crusher destroys"),
        ("classic", "", {"pushers": [pose(8, 8)]}, "its pusher moves a robot away"),
        ("2016", "", {"pushers": [pose(8, 8)]}, None),
        ("2016", "", {"lasers": [pose(1, 1, "east"), pose(8, 1, "west")]}, "Both ends fire"),
        ("2016", "", {"crushers": [{"at": [3, 3]}]}, "ignores the board's `crushers`"),
        ("classic", "", {"antenna": pose(3, 3)}, "ignores the board's `antenna`"),
        ("2016", "", {"flags": [[3, 3]], "walls": BOX, "reboots": [pose(8, 8)]}, "reboot token"),
    ],
)
def test_what_is_doubted(edition, rows, board, doubt):
    doubts = tuner.load(position(edition, rows, robot(4, 4), **board)).base.warnings
    assert [doubt in str(each) for each in doubts] == ([True] if doubt else [])


def test_a_board_is_a_name_a_file_or_keys_and_its_flags_alone_can_change():
    write("boards/mine.yaml", (BUNDLED / "loading-dock.yaml").read_text())
    file = write("boards/race.yaml", "game: roborally-2016\nrules: {board: mine.yaml}")
    named = {"game": "roborally-2016", "rules": {"board": "loading-dock"}}
    sources = [file, named, {"game": "roborally-2016"}]
    usual = {match_of(source).fingerprint for source in sources}
    moved = {match_of(s, **{"rules.board.flags": [[4, 1]]}).fingerprint for s in sources}
    assert len(usual) == len(moved) == 1 and usual != moved
    assert "Did you mean `foundry`?" in mistakes({**named, "rules": {"board": "foundy"}})


def test_the_picture_shows_what_the_edition_uses():
    board = {"crushers": [{"at": [5, 5]}], "reboots": [pose(6, 6)], "antenna": pose(1, 8)}
    drawn = {
        edition: {
            f.kind
            for f in match_of(position(edition, "W E", robot(3, 3), **board)).board().features
        }
        for edition in ("classic", "2016")
    }
    assert drawn["classic"] == {"wrench", "crusher", "start", "flag"}
    assert drawn["2016"] == {"energy space", "reboot token", "antenna", "start", "flag"}


def test_heat_maps_count_visits_and_deaths_by_square():
    match = match_of(position("classic", "/ . . O", robot(1, 2, "east", "move3")))
    visits, deaths = (each.counts for each in match.heat_maps(match.play(1, range(1, 11)).counts))
    assert (visits[1][:4], deaths[1][:4]) == ([20, 10, 10, 0], [0, 0, 10, 0])
    assert sum(map(sum, visits)) == 40


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_a_bundled_board_is_a_fair_race_that_gets_finished(name):
    scenario = tuner.load({"game": edition_of(name), "rules": {"board": name}})
    columns = scenario.base.match.play(1, range(1, 3001)).columns
    wins = [columns[f"win_{seat}"].mean() for seat in range(1, 5)]
    assert not scenario.base.warnings
    assert sum(wins) > 0.99 and 0.2 < min(wins) <= max(wins) < 0.3
    assert 5 < columns["turns"].mean() < 12 and columns["lead_changes"].mean() > 1


def test_a_sweep_compares_layouts():
    result = tuner.sweep(
        {"game": "roborally-2016", "sweep": {"rules.board": ["foundry", "sorting-line"]}}, games=50
    )
    assert list(result.table["rules.board"]) == ["foundry", "sorting-line"]
    assert result.table.turns.nunique() == 2


@pytest.mark.slow
@pytest.mark.parametrize("key", ["flags", "starts"])
@pytest.mark.parametrize("name", ["foundry", "press-shop"])
def test_every_layout_that_a_search_tries_is_sound(name, key):
    board, rng = bundled(name), Random(1)
    places = variation(board, bool(board.antenna), ("rules", "board", key), "any")
    value = places.start
    for _ in range(15):
        value = places.crossed(places.nudged(value, rng), places.random(rng), rng)
        scenario = {"game": edition_of(name), "rules": {"board": name}}
        assert not tuner.load(scenario, set={f"rules.board.{key}": value}).base.warnings
    for _ in range(places.parts):
        value = [value, *places.simpler(value)][-1]
    assert value == places.start == board.model_dump()[key]


@pytest.mark.slow
def test_tune_moves_the_flags_to_a_wanted_length():
    tune = {"vary": {"rules.board.flags": "any"}, "target": {"turns": "3..4"}, "budget": 6000}
    scenario = {"game": "roborally-2016", "style": "standard", "games": 400, "tune": tune}
    result = tuner.tune(scenario, jobs=1).data
    assert result["baseline"]["metrics"]["turns"]["low"] > 4
    assert result["met"]
