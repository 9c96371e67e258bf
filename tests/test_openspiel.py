"""OpenSpiel's games, against odds that are known exactly."""

import sys

import pytest
from own_games import near

import tuner
from tuner import games

pytest.importorskip("pyspiel")


def means(name, **keys):
    return tuner.run({"game": f"openspiel:{name}", **keys}).data["points"][0]["metrics"]


@pytest.mark.parametrize(
    ("name", "rules", "exact"),
    [
        ("tic_tac_toe", {}, {"win_1": 737 / 1260, "win_2": 121 / 420, "draw": 8 / 63}),
        ("matrix_rps", {}, {"win_1": 1 / 3, "draw": 1 / 3, "turns": 1}),
        # With random bets the first player gains 1/8 of a chip; the deal is a chance node.
        ("kuhn_poker", {}, {"score_1": 1 / 8, "win_1": 9 / 16}),
        # Only one move is ever legal, so the first player takes the last of three sticks.
        ("nim", {"pile_sizes": "1;1;1", "is_misere": False}, {"win_1": 1, "turns": 3}),
    ],
)
def test_random_play_has_its_exact_odds(name, rules, exact):
    found = means(name, rules=rules, skill="random", games=12_000)
    assert [key for key, value in exact.items() if not near(found[key], value)] == []


@pytest.mark.parametrize(
    ("name", "skill"),
    [("pig", 0.1), ("leduc_poker", "casual"), ("goofspiel", "random"), ("catch", "novice")],
)
def test_it_conforms(name, skill):
    assert tuner.check({"game": f"openspiel:{name}", "skill": skill}) == []


@pytest.mark.parametrize(("name", "games"), [("connect_four", 40), ("leduc_poker", 1500)])
def test_search_beats_random(name, games):
    found = means(name, players=[{"skill": "random"}, {"skill": "casual"}], games=games)
    assert found["score_2"]["low"] > 0


@pytest.mark.parametrize("keys", [{"players": 3}, {"rules": {"players": 3}}])
def test_seats_and_the_players_parameter_agree(keys):
    assert "win_3" in means("pig", skill="random", games=5, **keys)


@pytest.mark.parametrize(
    ("name", "keys", "words"),
    [
        ("matrix_rps", {}, "only at `skill: random`, since its players move at once"),
        ("phantom_ttt", {}, "since it hides information"),
        ("conect_four", {}, "Did you mean `connect_four`?"),
        ("negotiation", {}, "rolls dice of its own"),
        ("pig", {"rules": {"winscor": 5}}, "Did you mean `winscore`?"),
        ("goofspiel", {"rules": {"points_order": "odd"}}, "OpenSpiel cannot set up"),
        ("tic_tac_toe", {"players": 3}, "from 2 to 2"),
    ],
)
def test_what_cannot_be_played_says_why(name, keys, words):
    with pytest.raises(tuner.InputError) as raised:
        tuner.load({"game": f"openspiel:{name}", **keys})
    assert words in str(raised.value)


def test_without_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyspiel", None)
    with pytest.raises(ValueError, match="`openspiel` extra"):
        games.find("openspiel:hex")


def test_a_crash_in_openspiel_is_a_failed_run():
    with pytest.raises((tuner.RunFailed, tuner.InputError)):
        means("connect_four", rules={"rows": 0}, skill="random", games=5)
