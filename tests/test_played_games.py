"""The file of games that people played."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import pytest

import tuner
from tuner import games
from tuner.scenario import played

STORED = Path(__file__).parent / "stored/scenarios"
FILE = Path("ours.jsonl")


def at_the_table(scenario, number=1, most=10_000):
    """A person who plays at random in the first seat. Gives the record, and the position."""
    position, moves, rng = scenario.base.match.start(5, number), [], Random(number)
    while position.seat is not None and len(moves) < most:
        by_hand = position.seat == 0
        moves.append(rng.choice(position.legal_moves()) if by_hand else position.bots_move())
        position.play(moves[-1])
    return played.record(scenario, 5, number, [0], moves), position


@pytest.mark.parametrize("name", [*games.names(), "own-game"])
def test_a_stored_game_replays_as_it_was_played(name):
    own = {"bot": "search"} if name == "own-game" else {}
    scenario = tuner.load(STORED / f"{name}.yaml", set={"skill": "novice", **own})
    game, position = at_the_table(scenario, most=150)
    played.append(FILE, game)
    (stored,) = played.read_games(FILE)
    again = stored.replayed(stored.scenario(scenario).base.match)
    assert (again.seat, again.view(0)) == (position.seat, position.view(0))
    assert (stored.result is None) == (position.seat is not None)
    if stored.result:
        assert stored.result.items() <= position.story().metrics.items()
        assert again.story().frames == position.story().frames


def test_a_game_keeps_the_settings_that_it_was_played_with():
    weak = tuner.load("stomper", set={"rules.robot.hp": 3, "players": 2})
    game, _ = at_the_table(weak)
    game.settings["game"] = "./anything.py"
    assert game.scenario(tuner.load("dragon")).base.match.fingerprint == weak.base.match.fingerprint
    with pytest.raises(tuner.InputError, match="a game of `us-vs-it`, not `robotron`"):
        game.scenario(tuner.load({"game": "robotron"}))


def test_games_that_are_added_at_once_are_all_kept():
    game, _ = at_the_table(tuner.load("stomper"))
    many = [game.model_copy(update={"number": number}) for number in range(1, 41)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda each: played.append(FILE, each), many))
    assert sorted(each.number for each in played.read_games(FILE)) == [*range(1, 41)]


def test_another_file_is_left_alone_and_a_cut_game_harms_no_other():
    game, _ = at_the_table(tuner.load("stomper"))
    FILE.write_text("Turns\n4\n")
    with pytest.raises(tuner.InputError, match="something other than played games"):
        played.append(FILE, game)
    assert FILE.read_text() == "Turns\n4\n"
    FILE.write_text(game.line + game.line[:200])
    played.append(FILE, game)
    with pytest.raises(tuner.InputError, match=r"ours.jsonl:2: this game is cut short"):
        played.read_games(FILE)
    assert FILE.read_text().splitlines(keepends=True)[::2] == [game.line] * 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_has_saved(encoding):
    game, _ = at_the_table(tuner.load("stomper", set={"name": "Zoë\u2028"}))
    spread = json.dumps(json.loads(game.line), indent=2, ensure_ascii=False)
    FILE.write_text(f"{game.line}\n{spread}", encoding=encoding, newline="\r\n")
    assert [(g.line, g.place.line) for g in played.read_games(FILE)] == [
        (game.line, 1),
        (game.line, 3),
    ]


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"tuner_game": 2}, "this is format 2"),
        ({"tuner_game": None}, "expected a game that tuner stored"),
        ({"seed": -1}, "seed: input should be greater"),
        ({"people": [9]}, "people: there is no seat 9 among 4"),
        ({"moves": [[1, "start on [1, 8]"], [2, "fly"]]}, "moves.2: `fly` is not a legal move"),
        ({"moves": [[2, "start on [1, 8]"]]}, "moves.1: it is not seat 2's move"),
        ({"settings": {"rules": {"robot": {"hp": "lots"}}}}, "rules.robot.hp: expected"),
    ],
)
def test_a_mistake_has_its_line(change, said):
    scenario = tuner.load("stomper")
    game, _ = at_the_table(scenario)
    FILE.write_text(game.line + json.dumps(json.loads(game.line) | change))
    with pytest.raises(tuner.InputError) as refusal:
        [each.replayed(each.scenario(scenario).base.match) for each in played.read_games(FILE)]
    assert str(refusal.value).startswith(f"ours.jsonl:2: {said}")
