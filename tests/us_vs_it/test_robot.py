"""The robot's turn, a sentence of the rules at a time. It starts on [5, 1], facing south."""

import pytest
from positions import Battle, tank

ALL_ROUND = [[1, 1, 1], [1, 0, 1], [1, 1, 1]]


def test_it_starts_in_the_middle_of_row_one_with_ten_hit_points():
    assert Battle([]).robot == {"at": [5, 1], "facing": "south", "hp": 10}
    assert Battle([], rules={"board": {"width": 5}}).robot["at"] == [3, 1]


def test_the_turn_ends_at_the_bottom_of_the_list_or_when_actions_run_out():
    assert Battle(["move"] * 2).robot["at"] == [5, 3]
    assert Battle(["move"] * 6).robot["at"] == [5, 5]


def test_a_step_that_does_not_trigger_costs_nothing():
    assert Battle(["laser if tank_ahead", "move"], max_actions=1).robot["at"] == [5, 2]


@pytest.mark.parametrize("action", ["laser", "fist", "mine", "repair", "shield", "wait"])
def test_a_step_that_triggers_costs_an_action_even_if_it_achieves_nothing(action):
    assert Battle([action, "move"], max_actions=1).robot["at"] == [5, 1]


def test_a_free_step_costs_nothing_but_is_not_reached_once_actions_run_out():
    assert Battle(["free move", "move", "free move"], max_actions=1).robot["at"] == [5, 3]


def test_the_action_limit_is_read_once_at_the_start_of_the_turn():
    battle = Battle(["move"] * 5, max_actions="3 if row == 1 else 1", turns=2)
    assert battle.robot["at"] == [5, 5]


def test_else_is_a_step_with_its_own_free_condition_and_trigger():
    assert Battle(["fist if blocked else free move", "move"], max_actions=1).robot["at"] == [5, 3]
    assert Battle(["free fist if blocked else move", "move"], max_actions=1).robot["at"] == [5, 2]
    assert Battle(["fist if blocked else move"], triggers={"move": "hp < 3"}).robot["at"] == [5, 1]
    assert Battle(["fist if blocked else wait if hp < 3 else move"]).robot["at"] == [5, 2]


def test_else_is_not_tried_when_the_condition_holds_but_the_action_is_idle():
    assert Battle(["rotate goal if always else move"]).robot["at"] == [5, 1]


def test_a_trigger_applies_only_to_steps_with_no_if():
    battle = Battle(["move", "move if always"], triggers={"move": "tank_ahead"})
    assert battle.robot["at"] == [5, 2]


@pytest.mark.parametrize(
    ("turning", "setting"),
    [
        ([], {"rules": {"board": {"blocked": [[5, 2]]}}}),
        ([], {"rules": {"board": {"map": ".....\n....X\n....."}}}),
        (["free rotate left"], {"start": [8, 1]}),
        (["free rotate home"] * 2, {}),
    ],
)
def test_a_move_into_a_wall_or_off_the_side_or_back_stays_put_and_costs_nothing(turning, setting):
    start = setting.get("start", [5, 1])
    keys = {"start": start, **setting}
    battle = Battle([*turning, "move", "mine"], tank(1, 3), max_actions=1, **keys)
    assert battle.robot["at"] == start
    assert battle.mines == [start]


def test_a_move_into_a_tank_costs_nothing():
    battle = Battle(["move", "fist"], tank(5, 2), max_actions=1)
    assert (battle.robot["at"], battle.hp) == ([5, 1], [2])


def test_push_moves_one_tank_into_a_free_square_for_that_much_damage():
    battle = Battle(["move"], tank(5, 2), push=3)
    assert (battle.robot["at"], battle.pieces["A"]["at"], battle.hp) == ([5, 2], [5, 3], [1])
    assert Battle(["move"], tank(5, 2), push=0).pieces["A"]["at"] == [5, 3]
    assert Battle(["move"], tank(5, 2), tank(5, 3), push=3).robot["at"] == [5, 1]
    assert Battle(["move"], tank(5, 8), push=3, start=[5, 7]).hp == [4]


def test_the_laser_hits_only_the_closest_tank_by_distance():
    assert Battle(["laser"], tank(5, 5), tank(5, 4)).hp == [4, 2]
    assert Battle(["laser"], tank(5, 3), tank(5, 7), laser=[0, 0, 0, 0, 0, 4]).hp == [4, 4]
    assert Battle(["laser"], tank(5, 4), laser=[4, 4]).hp == [4]


def test_a_blocked_square_stops_a_beam_but_not_a_grid():
    wall = {"board": {"blocked": [[5, 2]]}}
    assert Battle(["laser"], tank(5, 3), rules=wall).hp == [4]
    assert Battle(["fist"], tank(5, 3), rules=wall, fist=[[1] * 5] * 5).hp == [3]


def test_the_fist_hits_all_its_squares_at_once():
    assert Battle(["fist"], tank(4, 2), tank(5, 2), tank(6, 1), tank(5, 3)).hp == [3, 2, 3, 4]


@pytest.mark.parametrize(
    ("quarters", "front_right"), [(0, (4, 5)), (1, (4, 3)), (2, (6, 3)), (3, (6, 5))]
)
def test_a_grid_has_its_front_on_top_and_turns_with_the_robot(quarters, front_right):
    corners = [(4, 3), (6, 3), (4, 5), (6, 5)]
    program = ["rotate right"] * quarters + ["fist"]
    tanks = [tank(*corner) for corner in corners]
    battle = Battle(program, *tanks, start=[5, 4], fist=". . 3\n. . .\n. . .")
    assert battle.hp == [1 if corner == front_right else 4 for corner in corners]
    assert [s["area"] for f in battle.frames for s in f["shots"]] == [[list(front_right)]]


def test_hit_points_stop_at_zero_and_a_dead_tank_leaves_the_board():
    battle = Battle(["laser", "move"], tank(5, 2), laser=[99])
    assert battle.pieces["A"] == {"at": None, "facing": "north", "hp": 0}
    assert battle.robot["at"] == [5, 2]


def test_an_invented_weapon_is_an_action():
    weapons = {"flame": {"grid": ALL_ROUND}, "rail": {"line": [0, 0, 3]}}
    battle = Battle(["flame", "rail"], tank(4, 1), tank(5, 4), weapons=weapons)
    assert battle.hp == [3, 1]


def test_repair_mends_one_hit_point_up_to_the_start():
    shooter = tank(5, 8, "north", "shoot shoot")
    assert Battle(["repair"], shooter, turns=2).robot["hp"] == 9
    assert Battle(["repair"] * 4, shooter, turns=2).robot["hp"] == 10


def test_each_shield_absorbs_one_in_the_next_turn_only():
    shooter = tank(5, 8, "north", "shoot shoot", "shoot")
    assert Battle(["shield"] * 3, shooter, tanks={"hit": 2}).robot["hp"] == 9
    assert Battle(["shield if turn == 1"] * 3, shooter, turns=2).robot["hp"] == 9


@pytest.mark.parametrize(
    ("steps", "facing"),
    [
        (["rotate left"], "east"),
        (["rotate right"], "west"),
        (["rotate home"], "west"),
        (["rotate home"] * 3, "north"),
        (["rotate left", "rotate goal"], "south"),
        (["rotate left", "rotate left", "rotate goal"], "east"),
    ],
)
def test_a_rotation_is_ninety_degrees_and_clockwise_on_a_tie(steps, facing):
    assert Battle(steps).robot["facing"] == facing


@pytest.mark.parametrize(
    ("at", "facing"),
    [
        ((6, 7), "south"),
        ((8, 5), "east"),
        ((2, 3), "west"),
        ((7, 6), "south"),  # an exact diagonal counts as faced
        ((7, 2), "east"),  # one turn brings this diagonal into view
        ((3, 2), "west"),
        ((6, 1), "west"),  # mostly behind: clockwise
    ],
)
def test_it_turns_toward_a_tank_along_the_larger_offset(at, facing):
    assert Battle(["rotate nearest"], tank(*at), start=[5, 4]).robot["facing"] == facing


def test_nearest_is_by_kings_moves_and_the_lowest_seat_on_a_tie():
    assert Battle(["rotate nearest"], tank(7, 2), tank(3, 1)).robot["facing"] == "east"
    assert Battle(["rotate nearest"], tank(3, 1), tank(7, 2)).robot["facing"] == "west"


def test_the_attacker_is_the_last_tank_to_hit_in_the_last_turn_if_it_lives():
    left, right = tank(1, 1, "east", "shoot"), tank(6, 1, "west", "shoot")
    assert Battle(["rotate attacker"], left, right, turns=2).robot["facing"] == "east"
    assert Battle(["rotate attacker if turn == 3"], left, turns=3).robot["facing"] == "south"
    program = ["fist if turn == 2", "rotate attacker"]
    assert Battle(program, left, right, turns=2, fist=[[4] * 3] * 3).robot["facing"] == "south"


@pytest.mark.parametrize("target", ["goal", "attacker"])
def test_a_rotation_toward_what_is_absent_or_faced_costs_nothing(target):
    assert Battle([f"rotate {target}", "move"], max_actions=1).robot["at"] == [5, 2]


def test_a_replay_says_why_each_step_did_or_did_not_fire():
    program = ["laser if range_ahead <= 3", "rotate goal", "fist if blocked else move", "move"]
    story = Battle(program, tank(5, 8), max_actions=1).story
    assert "Step 1, laser if range_ahead <= 3: does not fire (range_ahead is 7)." in story
    assert "Step 2, rotate goal: it already faces that way, so no action is spent." in story
    assert "Step 3, fist if blocked: does not fire (blocked is false)." in story
    assert "Step 3, else move: fires." in story
    assert "Step 4 is not reached: the robot has no actions left." in story


def test_a_long_replay_loses_no_event():
    battle = Battle(["wait if turn > 0"] * 10, turns=200, max_actions=10)
    assert battle.story.count(": fires") == 2000
