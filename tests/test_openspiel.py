"""OpenSpiel's games, against odds that are known exactly."""

import sys

import pytest
from own_games import near

import tuner
from tuner import games
from tuner.core import conformance

pytest.importorskip("pyspiel")


def means(name, **keys):
    return tuner.run({"game": f"openspiel:{name}", **keys}).data["points"][0]["metrics"]


@pytest.mark.slow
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
    players = [{"skill": "random"}, {"bot": "search"}]
    found = tuner.run({"game": f"openspiel:{name}", "players": players}, games=games).data
    assert found["points"][0]["metrics"]["score_2"]["low"] > 0
    assert (found["bots"]["bot"], found["bots"]["bouts"][0]["rival"]) == ("search", None)


@pytest.mark.parametrize("keys", [{"players": 3}, {"rules": {"players": 3}}])
def test_seats_and_the_players_parameter_agree(keys):
    assert "win_3" in means("pig", skill="random", games=5, **keys)


@pytest.mark.parametrize(
    ("name", "keys", "words"),
    [
        ("kriegspiel", {}, "only at `skill: random`, since it hides information"),
        ("dou_dizhu", {"skill": "novice"}, "Nor can our learner play it, since it has over 500"),
        ("goofspiel", {"bot": "search"}, "the search cannot play `goofspiel`"),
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


def match_of(name, skill="random", **keys):
    return tuner.load({"game": f"openspiel:{name}", "skill": skill, **keys}).base.match


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "skill", "keys"),
    [
        ("tic_tac_toe", "novice", {}),
        ("pig", "novice", {"rules": {"winscore": 15}, "players": 3}),
        ("kuhn_poker", "casual", {}),
        ("goofspiel", "random", {"rules": {"num_cards": 5}, "players": 3}),
        ("matrix_rps", "random", {}),
        ("matrix_pd", "casual", {}),
        ("crazy_eights", "random", {}),
        ("euchre", "novice", {}),
        ("python_block_dominoes", "random", {}),
        ("python_tic_tac_toe", "novice", {}),
    ],
)
def test_stepping_conforms(name, skill, keys, brief_training):
    keys = keys if name == "matrix_pd" or skill == "random" else keys | {"bot": "search"}
    match = match_of(name, skill, **keys)
    assert conformance.faults(match, games=4, stories=1) == []
    assert conformance.stepping_faults(match, len(match.names)) == []


def test_a_view_of_the_whole_state_would_be_caught(monkeypatch):
    monkeypatch.setattr(
        "tuner.adapters.openspiel.position.OpenSpielPosition.view",
        lambda position, seat: str(position._state),
    )
    found = conformance.stepping_faults(match_of("leduc_poker"), 2)
    assert "can see another hand" in " ".join(found)


def test_a_poker_player_sees_only_their_own_card():
    position = match_of("kuhn_poker").start(1, 1)
    seen = [position.view(seat) for seat in (0, 1)]
    position.let_bots_play()
    deals = [frame.events[0][-1] for frame in position.story().frames[1:3]]
    assert [view.frame.status for view in seen] == [[card] for card in deals]


def test_seats_that_move_at_once_decide_unseen():
    views, winners = [], []
    for move in ("Rock", "Scissors"):
        position = match_of("matrix_rps").start(1, 1)
        position.play(move)
        views.append((position.seat, position.view(1)))
        position.play("Paper")
        winners.append(position.story().metrics["win_2"])
    assert views[0] == views[1]
    assert winners == [1, 0]


def test_a_game_written_in_python_plays_in_a_worker():
    assert near(means("python_kuhn_poker", skill="random", games=3000)["win_1"], 9 / 16)


@pytest.mark.parametrize("name", ["phantom_ttt", "crazy_eights", "hearts"])
def test_what_the_search_cannot_play_checks_with_the_learner(name):
    assert tuner.check({"game": f"openspiel:{name}"}) == []


@pytest.mark.slow
def test_the_learner_defects_in_the_prisoners_dilemma():
    # Both then get 1, and 4 on average at random.
    result = tuner.run({"game": "openspiel:matrix_pd", "skill": "expert", "games": 200})
    assert result.data["bots"]["bot"] == "learner"
    assert result.table.score_1[0] == pytest.approx(1, abs=0.2)


@pytest.mark.slow
def test_the_search_plays_where_it_beats_the_learner(brief_training):
    chosen = match_of("connect_four", "novice").selection(1, 0)
    assert (chosen.bot.name, "trial games" in chosen.reason) == ("search", True)


def test_a_game_cut_short_is_a_timeout_and_one_that_fills_its_board_is_a_draw():
    def ends(game, **rules):
        scenario = {"game": f"openspiel:{game}", "skill": "random", "rules": rules}
        columns = tuner.load(scenario).base.match.play(1, range(1, 101)).columns
        return columns["draw"].any(), columns["timeout"].mean()

    # Ten rolls of a die cannot make 100.
    assert (ends("pig", horizon=10), ends("tic_tac_toe")) == ((False, 1), (True, 0))
