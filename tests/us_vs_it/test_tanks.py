"""The tanks' turn, mines and endings, a sentence of the rules at a time."""

import pytest
from positions import Battle, figures, position, scenario, tank

import tuner

GRAZE = [1] * 7


def test_the_robot_moves_first_unless_the_tanks_do():
    shooter = tank(1, 1, "east", "shoot")
    assert Battle(["move"], shooter).robot["hp"] == 10
    assert Battle(["move"], shooter, rules={"first": "tanks"}).robot["hp"] == 9


def test_a_tank_takes_two_actions_and_passes_after_its_script():
    battle = Battle([], tank(1, 8, "north", "move right", "move left move"), turns=3)
    assert battle.pieces["A"] == {"at": [2, 7], "facing": "north", "hp": 4}


def test_tanks_act_in_seat_order():
    front, back = tank(1, 7, "north", "move"), tank(1, 8, "north", "move")
    assert Battle([], front, back).pieces["B"]["at"] == [1, 7]
    assert Battle([], back, front).pieces["A"]["at"] == [1, 8]


@pytest.mark.parametrize(
    ("column", "row", "facing"), [(5, 2, "north"), (1, 8, "south"), (2, 2, "west")]
)
def test_an_impossible_move_is_spent_and_does_nothing(column, row, facing):
    wall = {"board": {"blocked": [[1, 2]]}}
    battle = Battle([], tank(column, row, facing, "move move left"), rules=wall)
    assert battle.pieces["A"] == {"at": [column, row], "facing": facing, "hp": 4}


@pytest.mark.parametrize(("allowed", "row"), [(0, 8), (1, 7), (2, 6)])
def test_a_damaged_tank_moves_less(allowed, row):
    runner = tank(5, 8, "north", "move move")
    battle = Battle(["laser"], runner, laser=GRAZE, tanks={"damaged_moves": allowed})
    assert battle.pieces["A"]["at"] == [5, row]


def test_a_seat_with_its_own_hit_points_and_hit_starts_undamaged():
    seat = tank(5, 8, "north", "move move", "shoot", hp=2, hit=5)
    battle = Battle([], seat, turns=2)
    assert (battle.pieces["A"]["at"], battle.hp, battle.robot["hp"]) == ([5, 6], [2], 5)


def test_an_action_may_be_repeated_unless_repeat_is_off():
    shooter = tank(5, 8, "north", "shoot shoot")
    assert Battle([], shooter).robot["hp"] == 8
    assert Battle([], shooter, tanks={"repeat": False}).robot["hp"] == 9


def test_a_shot_goes_straight_ahead_over_tanks_but_not_through_walls_or_out_of_range():
    shooter = tank(5, 8, "north", "shoot")
    over = Battle([], shooter, tank(5, 4))
    assert (over.robot["hp"], over.hp) == (9, [4, 4])
    assert Battle([], tank(5, 8, "south", "shoot")).robot["hp"] == 10
    assert Battle([], shooter, rules={"board": {"blocked": [[5, 4]]}}).robot["hp"] == 10
    assert [Battle([], shooter, tanks={"range": r}).robot["hp"] for r in (6, 7)] == [10, 9]


def test_a_hit_may_depend_on_the_shooter_and_the_range():
    pair = tank(5, 8, "north", "shoot"), tank(2, 1, "east", "shoot")
    by_health = {"hit": "1 if damaged else 2"}
    assert Battle(["laser"], *pair, laser=GRAZE, tanks=by_health).robot["hp"] == 7
    assert Battle([], *pair, tanks={"hit": "range"}, hp=20).robot["hp"] == 10


def test_the_default_hit_is_a_coin():
    # Two coins come to 3 or more three times in four.
    duel = position([], tank(5, 8, "north", "shoot shoot"), hp=3)
    del duel["rules"]["tanks"]["hit"]
    assert figures(tuner.run(duel, games=40_000))["died_early"]["mean"] == pytest.approx(
        0.75, abs=0.009
    )


def test_a_stunned_tank_loses_its_next_turn_only():
    shooter = tank(5, 8, "north", "shoot", "shoot")
    keys = {"turns": 2, "laser": GRAZE}
    assert Battle(["laser if turn == 1"], shooter, **keys).robot["hp"] == 8
    assert Battle(["laser if turn == 1"], shooter, tanks={"stun": True}, **keys).robot["hp"] == 9


@pytest.mark.parametrize("skill", ["random", "novice", "casual", "expert"])
@pytest.mark.parametrize(
    ("edge", "axis", "line", "facing"), [("south", 1, 8, "north"), ("west", 0, 1, "east")]
)
def test_players_start_on_their_edge_facing_in(skill, edge, axis, line, facing):
    pieces = tuner.replay({**scenario(8, {"edges": [edge]}), "skill": skill}).data["frames"][0][
        "pieces"
    ]
    del pieces["robot"]
    assert {(piece["at"][axis], piece["facing"]) for piece in pieces.values()} == {(line, facing)}
    assert len({tuple(piece["at"]) for piece in pieces.values()}) == 8


def test_a_mine_drops_on_the_robots_square_one_to_a_square():
    assert Battle(["mine", "mine", "move", "mine"]).mines == [[5, 1], [5, 2]]


def test_a_mine_explodes_under_a_tank_and_is_gone():
    walker = tank(4, 1, "east", "move move")
    battle = Battle(["mine", "move"], walker, tank(6, 1), tank(7, 1))
    assert (battle.hp, battle.mines, battle.robot["hp"]) == ([0, 2, 4], [], 10)


def test_a_mine_cannot_be_shot():
    assert Battle(["mine", "move"], tank(3, 1, "east", "shoot")).mines == [[5, 1]]


def test_a_mine_is_checked_after_every_action_of_either_side():
    near = {"explodes": "tanks_within(1) > 0"}
    assert Battle(["mine"], tank(4, 1), mine=near).hp == [2]
    passer = tank(3, 2, "east", "move move")
    battle = Battle(["mine"], passer, mine=near)
    assert (battle.hp, battle.pieces["A"]["at"]) == ([2], [4, 2])


def test_a_mine_keeps_the_facing_it_was_dropped_with_and_counts_its_age():
    mine = {"grid": ". 3 .\n. . .\n. . .", "explodes": "age >= 2"}
    program = ["mine if turn == 1", "rotate left"]
    assert Battle(program, tank(5, 2), mine=mine, turns=2).hp == [4]
    assert Battle(program, tank(5, 2), mine=mine, turns=3).hp == [1]


@pytest.mark.parametrize(("hurts", "hp"), [(False, 10), (True, 6)])
def test_robot_on_mine_means_that_it_left_and_came_back(hurts, hp):
    mine = {"explodes": "robot_on_mine", "hurts_robot": hurts}
    assert Battle(["mine", "wait"], mine=mine).mines == [[5, 1]]
    program = ["shield", "mine", "move", "rotate home", "rotate home", "move"]
    battle = Battle(program, mine=mine, max_actions=6)
    assert (battle.mines, battle.robot["hp"]) == ([], hp)


def test_mines_set_off_by_one_action_all_explode():
    mine = {"grid": [[4] * 3] * 3, "explodes": "tanks_within(1) > 0"}
    assert (
        Battle(["mine", "move", "mine", "move"], tank(3, 1, "east", "move"), mine=mine).mines == []
    )


def endings(battle):
    names = ("last_row", "died_early", "escaped", "timeout", "brink", "hollywood")
    return {name for name in names if battle.metrics[name]}


def test_stepping_over_the_goal_line_ends_the_game_at_once():
    battle = Battle(["move", "mine"], start=[5, 8], turns=5)
    assert (endings(battle), battle.mines, battle.robot["at"]) == ({"escaped"}, [], None)
    assert [battle.metrics[name] for name in ("final_row", "turns", "robot_hp")] == [9, 1, 10]


def test_the_turn_limit_is_a_timeout():
    battle = Battle([], turns=7)
    assert (endings(battle), battle.metrics["turns"]) == ({"timeout"}, 7)


def test_the_robot_plays_on_when_all_tanks_are_dead():
    battle = Battle(["laser", "move"], tank(5, 2), turns=20)
    assert (endings(battle), battle.metrics["turns"]) == ({"escaped"}, 8)


def test_the_tenth_hit_destroys_it_and_the_explosion_may_take_tanks_with_it():
    shooter, bystander = tank(5, 8, "north", *["shoot shoot"] * 9), tank(4, 2, hp=1)
    battle = Battle([], shooter, bystander, turns=9)
    assert (endings(battle), battle.metrics["turns"]) == ({"died_early"}, 5)
    assert (battle.metrics["tanks_alive"], battle.metrics["tanks_survived"]) == (2, 1)


SNIPER = tank(1, 8, "east", "shoot")
LAST_ROW, BRINK = {"last_row"}, {"last_row", "brink"}


@pytest.mark.parametrize(
    ("program", "tanks", "expected"),
    [
        (["move"], [SNIPER], {*BRINK, "hollywood"}),
        (["move"], [SNIPER, tank(1, 1)], BRINK),
        (["move"], [SNIPER, tank(4, 7, hp=1)], BRINK),  # alive until the explosion
        (["move if row < 8"], [SNIPER], LAST_ROW),
        (["move if damage_last_turn == 0"], [SNIPER], LAST_ROW),
        (["move if turn == 1 or hp > 1"], [SNIPER], LAST_ROW),
        (["move if turn <= 2"], [SNIPER], {*BRINK, "hollywood"}),
        (["move if turn != 2"], [SNIPER], LAST_ROW),
        (["rotate attacker", "move"], [SNIPER], LAST_ROW),
    ],
)
def test_brink_and_hollywood(program, tanks, expected):
    assert endings(Battle(program, *tanks, start=[5, 7], hp=2, tanks={"hit": 2})) == expected


def test_a_mine_is_not_a_killing_shot():
    mine = {"explodes": "always", "hurts_robot": True}
    assert endings(Battle(["move", "mine"], start=[5, 7], hp=1, mine=mine)) == BRINK


def test_the_brink_looks_at_this_turn_when_the_tanks_move_first():
    battle = Battle(["move if turn == 1"], SNIPER, start=[5, 8], hp=1, rules={"first": "tanks"})
    assert "brink" in endings(battle)
