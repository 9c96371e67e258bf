"""The factory floor, in both editions."""

import pytest
from rally_positions import Race, pose, robot, wall

both = pytest.mark.parametrize("edition", ["classic", "2016"])
STAY = {"floor_conflicts": "stay"}
never_pushing = pytest.mark.parametrize(("edition", "rules"), [("classic", STAY), ("2016", {})])


@both
@pytest.mark.parametrize(
    ("card", "end"),
    [
        ("move1", (5, 4, "east")),
        ("move2", (6, 4, "east")),
        ("move3", (7, 4, "east")),
        ("back", (3, 4, "east")),
        ("left", (4, 4, "north")),
        ("right", (4, 4, "south")),
        ("uturn", (4, 4, "west")),
        ("wait", (4, 4, "east")),
    ],
)
def test_each_card(edition, card, end):
    assert Race(edition, "", robot(4, 4, "east", card)).pose() == end


@both
@pytest.mark.parametrize("barrier", [wall(3, 1, "east"), wall(4, 1, "west")])
def test_a_wall_blocks_from_both_sides_and_does_no_harm(edition, barrier):
    race = Race(edition, "", robot(2, 1, "east", "move3"), walls=[barrier])
    assert (race.pose(), race.each("damage")[0]) == ((3, 1, "east"), 0)


@both
def test_a_solid_square_blocks_moves_and_lasers(edition):
    race = Race(edition, ". . X", robot(1, 1, "east", "move3"), robot(4, 1))
    assert (race.each("at"), race.each("damage")) == ([[2, 1], [4, 1]], [0, 0])


@both
def test_a_mover_pushes_a_whole_line_until_a_wall_stops_them_all(edition):
    line = robot(2, 2, "south", "move3"), robot(2, 3, "east"), robot(2, 4, "west")
    race = Race(edition, "", *line, walls=[wall(2, 6, "south")])
    assert race.each("at") == [[2, 4], [2, 5], [2, 6]]
    assert (race.each("facing"), race.metrics["pushes"]) == (["south", "east", "west"], 1)


@both
@pytest.mark.parametrize(("rows", "facing"), [(". . O", "east"), ("", "north")])
def test_a_pit_or_the_edge_takes_a_robot_in_mid_move(edition, rows, facing):
    race = Race(edition, rows, robot(2, 1, facing, "move3 move1"))
    assert (race.metrics["deaths_1"], race.each("at")[0]) == (1, [2, 1])
    assert len(race.said("A plays")) == 1


@both
def test_a_belt_turns_a_robot_that_it_carries_onto_a_curve(edition):
    race = Race(edition, "> v / . > ^", robot(1, 1, "north"))
    poses = [race.pose("A", register) for register in (1, 2, 3)]
    assert poses == [(2, 1, "east"), (2, 2, "north"), (3, 2, "west")]


@both
def test_a_straight_belt_turns_nobody(edition):
    assert Race(edition, "> v", robot(1, 1), straight=[[2, 1]]).pose("A", 1) == (2, 1, "north")


@both
def test_walking_or_being_pushed_onto_a_curve_turns_nobody(edition):
    walks = Race(edition, "/ . . ^", robot(2, 2, "east", "move1"))
    pushed = Race(edition, "/ . . ^", robot(1, 2, "east", "move1"), robot(2, 2, "west"))
    by_pusher = Race(edition, "/ . . ^", robot(2, 2, "west"), pushers=[pose(2, 2, "east")])
    assert walks.pose("A", 1) == (3, 1, "east")
    assert (pushed.pose("B", 1), by_pusher.pose("A", 1)) == ((3, 1, "west"), (3, 2, "west"))


@pytest.mark.parametrize(
    ("rows", "classic", "revised"),
    [
        (">> >> >> >>", 3, 3),
        (">> .", 2, 2),
        (">> > >", 3, 3),
        (">> >> > >", 3, 4),
        ("> >> >>", 2, 2),
    ],
)
def test_how_far_belts_carry_in_one_register(rows, classic, revised):
    ends = [Race(edition, rows, robot(1, 1)).pose("A", 1)[0] for edition in ("classic", "2016")]
    assert ends == [classic, revised]


def test_in_2016_a_blue_belt_has_finished_before_a_green_one_clears_the_way():
    race = Race("2016", "/ vv / v", robot(1, 2, "west"), robot(1, 3, "west"))
    assert race.each("at", 1) == [[1, 2], [1, 4]]


@both
def test_a_queue_on_a_belt_moves_as_one_and_stops_at_a_wall(edition):
    queue = robot(3, 1), robot(1, 1), robot(2, 1)
    race = Race(edition, "> > > >", *queue, walls=[wall(4, 1, "east")])
    assert race.each("at", 1) == race.each("at") == [[4, 1], [2, 1], [3, 1]]


@both
def test_a_full_ring_advances(edition):
    ring = robot(1, 1), robot(2, 1), robot(2, 2), robot(1, 2)
    assert Race(edition, "> v / ^ <", *ring).each("at", 1) == [[2, 1], [2, 2], [1, 2], [1, 1]]


@never_pushing
def test_rivals_for_a_square_both_stay_and_so_does_the_queue_behind(edition, rules):
    race = Race(edition, "> > . <", robot(1, 1), robot(2, 1), robot(4, 1), rules=rules)
    assert race.each("at") == [[1, 1], [2, 1], [4, 1]]


@never_pushing
@pytest.mark.parametrize("rows", ["> .", "> <"])
def test_a_belt_neither_pushes_nor_swaps(edition, rules, rows):
    assert Race(edition, rows, robot(1, 1), robot(2, 1), rules=rules).each("at") == [[1, 1], [2, 1]]


@pytest.mark.parametrize(
    ("first", "second", "ends"), [(900, 100, [[2, 1], [3, 1]]), (100, 900, [[3, 1], [4, 1]])]
)
def test_by_priority_the_later_rival_pushes_the_earlier(first, second, ends):
    rivals = robot(2, 1, "north", f"wait@{first}"), robot(4, 1, "north", f"wait@{second}")
    assert Race("classic", ". > . <", *rivals).each("at", 1) == ends


def test_by_priority_a_belt_pushes_a_standing_robot_and_one_pushed_off_loses_its_step():
    assert Race("classic", "> .", robot(1, 1), robot(2, 1)).each("at", 1) == [[2, 1], [3, 1]]
    head_on = Race("classic", ". > <", robot(2, 1), robot(3, 1, "north", "wait@5"))
    assert head_on.each("at", 1) == [[1, 1], [2, 1]]


@both
def test_a_pusher_works_in_its_registers_and_pushes_a_line(edition):
    pushers = [pose(1, 1, "east", registers=[2, 4])]
    race = Race(edition, "", robot(1, 1), robot(2, 1), pushers=pushers, rules={})
    assert [race.each("at", 1), race.each("at", 2)] == [[[1, 1], [2, 1]], [[2, 1], [3, 1]]]


@both
def test_belts_then_pushers_then_gears(edition):
    race = Race(edition, "> . / . L", robot(1, 1), pushers=[pose(2, 1, "south")])
    assert race.pose("A", 1) == (2, 2, "west")
    assert Race(edition, "R", robot(1, 1)).pose("A", 1) == (1, 1, "east")


@both
def test_a_board_laser_hits_its_own_square_with_each_beam_and_stops_at_a_wall(edition):
    lasers = [pose(1, 1, "east", beams=2), pose(4, 2, "south")]
    race = Race(
        edition, "", robot(1, 1), robot(4, 4, "east"), lasers=lasers, walls=[wall(4, 3, "south")]
    )
    assert race.each("damage", 1) == [2, 0]


@both
def test_lasers_fire_from_where_the_floor_left_the_robots(edition):
    # The belt takes A out of B's row, and turns it to face C.
    race = Race(edition, "/ . v / . >", robot(2, 2, "south"), robot(5, 2, "west"), robot(6, 3))
    assert race.each("damage", 1) == [0, 0, 1]


@pytest.mark.parametrize(
    ("edition", "rules", "behind"),
    [("classic", {}, 2), ("classic", {"lasers": "first_robot"}, 0), ("2016", {}, 0)],
)
def test_whether_a_robot_shields_those_behind_it(edition, rules, behind):
    line = robot(1, 1, "east"), robot(3, 1), robot(5, 1)
    race = Race(edition, "", *line, lasers=[pose(2, 1, "east")], rules=rules)
    assert race.each("damage", 1) == [0, 2, behind]


@both
def test_flags_count_only_in_order(edition):
    runner = robot(1, 1, "east", "move1", "move1", "back")
    race = Race(edition, "", runner, flags=[[3, 1], [2, 1]], turns=4)
    assert [race.each("flags", turn=turn)[0] for turn in (1, 2, 3)] == [0, 1, 2]
    assert [race.metrics[key] for key in ("win_1", "turns", "timeout")] == [1, 3, 0]


@both
def test_the_margin_and_the_changes_of_lead(edition):
    hare = robot(1, 1, "east", "move2", "", "move2", "move1")
    tortoise = robot(1, 2, "east", "", "move3 move1")
    race = Race(edition, "", hare, tortoise, flags=[[5, 1], [6, 1]], turns=9)
    # The tortoise leads after turn 2 alone. It ends 1 from flag 1, which is 1 from flag 2.
    assert [race.metrics[key] for key in ("win_1", "lead_changes", "margin")] == [1, 2, 2]


@both
@pytest.mark.parametrize(("distance", "ranks"), [("manhattan", [1, 2]), ("path", [2, 1])])
def test_distance_is_direct_or_round_the_walls(edition, distance, ranks):
    board = {"flags": [[4, 1]], "walls": [wall(4, 1, "west")]}
    race = Race(edition, "", robot(3, 1), robot(6, 1), rules={"distance": distance}, **board)
    assert [race.metrics["rank_1"], race.metrics["rank_2"], race.metrics["timeout"]] == [*ranks, 1]
