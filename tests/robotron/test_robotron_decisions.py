"""A person's seat: what is offered, what is known by then, and how a bot takes over."""

import pytest
from robotron_positions import PAIR, bot, match_of, position, seat

import tuner
from tuner.core.game import IllegalMove

LAUNCH = "launch a small robot from [1, 1]"
WAIT = "skip the launch, to save for a big robot on [1, 1]"


def start(*seats, turns=3, **keys):
    return match_of(position(*seats, turns=turns, **keys)).start(1, 1)


def after(game, *moves):
    for move in moves:
        game.play(move)
    return game


def robots(game):
    pieces = game.view(0).frame.pieces.values()
    return {tuple(piece["at"]): piece["symbol"] for piece in pieces if piece["at"]}


def test_a_person_commits_to_a_launch_before_the_roll_and_to_its_direction_after():
    three, five = start(bot(), dice=[3]), start(bot(), dice=[5])
    assert three.legal_moves() == five.legal_moves() == [LAUNCH, WAIT, "end the go"]
    assert three.view(0) == five.view(0)
    assert after(three, LAUNCH).legal_moves() == ["launch east to [4, 1]", "launch south to [1, 4]"]
    assert [die.face for die in three.view(1).dice] == [3]
    with pytest.raises(IllegalMove):
        three.play(WAIT)
    assert robots(after(three, "launch south to [1, 4]")) == {(1, 4): "1"}


def test_nobody_is_asked_about_the_only_landing_or_a_go_that_is_used_up():
    game = after(start(bot(), dice=[3], board={"blocked": [[4, 1]]}), LAUNCH)
    assert (robots(game), game.seat) == ({(1, 4): "1"}, 1)


def test_a_big_launch_is_offered_once_it_has_been_waited_for():
    game, big = start(bot(), big_wait=1), "launch a big robot from [1, 1]"
    assert big not in game.legal_moves()
    assert big in after(game, WAIT, "end the go").legal_moves()


def test_every_step_attack_and_merge_is_offered():
    game = start(bot(small=[(2, 1), (3, 1)]), seat(small=[(3, 2)]), board={"blocked": [[4, 1]]})
    assert set(game.legal_moves()) - {LAUNCH, WAIT, "end the go"} == {
        "move [2, 1] south to [2, 2]",
        "merge [2, 1] with [3, 1]",
        "move [3, 1] south to attack the robot on [3, 2]",
        "merge [3, 1] with [2, 1]",
    }


def test_a_move_may_double_back_for_a_bonus_and_stop_short():
    game = start(bot(big=[(5, 5)]), board={"bonuses": [{"at": [6, 5]}]})
    after(game, "move [5, 5] east to [6, 5]", "move [6, 5] west to [5, 5]")
    assert game.choice().piece == (5, 5) and "1 more step" in game.choice().prompt
    assert after(game, "stop here").legal_moves() == [LAUNCH, WAIT, "end the go"]
    assert game.view(0).frame.pieces["A #1"]["bonuses"] == 1


def test_a_person_may_move_first_and_launch_afterwards():
    game = after(start(bot(small=PAIR), dice=[2]), "merge [5, 5] with [6, 5]", LAUNCH)
    assert robots(after(game, "launch east to [3, 1]")) == {(5, 5): "1z", (6, 5): "1z", (3, 1): "1"}


def test_a_bot_finishes_a_go_that_a_person_began():
    game = start(bot(big=[(12, 2)]), seat(small=[(1, 4)]), dice=[3, 6, 1], turns=1)
    assert after(game, LAUNCH).bots_move() == "launch south to attack the robot on [1, 4]"
    game.let_bots_play()
    assert "takes the white headquarters on [14, 1]" in " ".join(game.story().frames[1].events)


def test_a_seats_own_style_comes_before_the_tables():
    scenario = {"game": "robotron", "style": "rush", "players": [{"style": "turtle"}, {}]}
    assert list(tuner.load(scenario).base.styles) == [
        "turtle",
        "rush",
    ]
