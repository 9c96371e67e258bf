"""The 2016 edition's decks, antenna, damage, reboots, energy and upgrades."""

import pytest
from rally_positions import FAR, FENCE, Race, bot, match_of, mistakes, pose, position, robot, wall

HALVES = [{"from": [1, 1], "to": [4, 8]}, {"from": [5, 1], "to": [8, 8]}]


def rally(*args, **keys):
    return Race("2016", *args, **keys)


@pytest.mark.slow
def test_a_hand_is_nine_of_the_twenty():
    match = match_of(position("2016", "", bot(4, 4, skill=0), rules={"upgrades": "none"}))
    hands = [match.retell(1, game).frames[1].events[0] for game in range(1, 301)]
    assert sum("Move 3" in hand for hand in hands) / 300 == pytest.approx(9 / 20, abs=0.08)
    assert not any("Move 3 ×" in hand or "Again ×3" in hand for hand in hands)


def test_the_deck_is_gone_through_before_it_is_reshuffled():
    race = rally("", robot(4, 4, "north", *["spam " * 5] * 4), turns=4, walls=FENCE, flags=FAR)
    drawn = [event[28:-1] for event in race.said("The top card")][:20]
    counts = {"Move 1": 5, "Move 2": 3, "Left": 3, "Right": 3, "Again": 2}
    assert {card: drawn.count(card) for card in drawn} == {
        **counts,
        **dict.fromkeys(["Move 3", "U-Turn", "Back Up", "Power Up"], 1),
    }


def test_again_repeats_the_previous_register_and_power_up_gives_energy():
    race = rally("", robot(1, 1, "east", "move2 again again power_up again"))
    assert (race.pose(), race.each("energy")) == ((7, 1, "east"), [7, 5])


def test_again_after_a_damage_card_plays_a_new_top_card():
    race = rally("", robot(1, 1, "east", "spam again again", deck=["move1", "move3", "right"]))
    assert race.pose() == (5, 1, "south")


def test_an_again_off_the_deck_repeats_but_is_discarded_in_register_1():
    deck = ["again", "again", "move1", "again"]
    assert rally("", robot(1, 1, "east", "spam move2 spam", deck=deck)).pose() == (6, 1, "east")


@pytest.mark.parametrize(
    ("facing", "order"), [("north", "EABCD"), ("east", "EBCDA"), ("west", "EDABC")]
)
def test_the_nearest_to_the_antenna_goes_first_and_ties_go_clockwise(facing, order):
    ring = robot(4, 2), robot(5, 5), robot(4, 6), robot(2, 4), robot(3, 4)
    race = rally("", *ring, antenna=pose(4, 4, facing))
    assert "".join(event[0] for event in race.said("plays")[:5]) == order


def test_the_order_is_found_again_for_each_register():
    race = rally("", robot(1, 7, "north", "move3"), robot(3, 8, "south"))
    assert [event[0] for event in race.said("plays")[:4]] == list("ABBA")


def test_the_antenna_blocks_moves_and_lasers():
    race = rally("", robot(1, 1, "east", "move3"), robot(5, 1), antenna=pose(3, 1))
    assert (race.each("at"), race.each("damage")) == ([[2, 1], [5, 1]], [0, 0])


def test_the_game_stops_in_the_register_in_which_it_is_won():
    race = rally("", robot(8, 6, "south", "move2 move1"), robot(1, 1, "east", "move1 move1"))
    assert (race.each("at"), race.metrics["win_1"]) == ([[8, 8], [2, 1]], 1)


def test_a_played_spam_goes_back_to_its_pile():
    race = rally("", robot(1, 1, "east", "spam", deck=["spam", "spam", "move1"]))
    assert (race.frames[0].pieces["A"]["damage"], race.each("damage")[0]) == (2, 0)
    assert (race.pose(), race.metrics["damage_shed"]) == ((2, 1, "east"), 2)


def test_a_trojan_gives_two_spam():
    race = rally("", robot(1, 1, "east", "spam", deck=["trojan", "move1"]))
    assert (race.pose(), race.said("takes")) == ((2, 1, "east"), ["A takes 2 SPAM."])


@pytest.mark.parametrize(("gives", "title"), [("virus", "Virus"), ("spam", "SPAM")])
def test_a_virus_spreads_six_squares(gives, title):
    carrier = robot(1, 1, "north", "spam", deck=["virus", "left"])
    race = rally("", carrier, robot(4, 4), robot(5, 4), rules={"virus_gives": gives})
    assert (race.said("takes"), race.each("damage")) == ([f"B takes 1 {title}."], [0, 1, 0])


def test_a_worm_reboots():
    race = rally("", robot(1, 1, "east", "spam move1", deck=["worm"]), reboots=[pose(5, 5)])
    assert (race.pose(), race.each("damage")[0]) == ((5, 5, "east"), 2)


def test_with_a_pile_empty_another_is_taken_and_with_all_empty_nothing():
    race = rally("", robot(1, 1), lasers=[pose(1, 1, "east", beams=4)], turns=5)
    assert race.said("takes")[9:11] == ["A takes 2 SPAM.", "A takes 2 Virus."]
    assert race.said("takes")[-1] == "A takes 2 Worm."
    assert race.each("damage")[0] == race.metrics["damage_1"] == 38 + 18 + 12 + 6


@pytest.mark.parametrize(("upgrades", "spam"), [([], 2), (["firewall"], 0)])
def test_a_reboot_is_at_once_and_costs_two_spam_without_a_firewall(upgrades, spam):
    race = rally("", robot(6, 1, "north", "move2 left", upgrades=upgrades), reboots=[pose(3, 3)])
    assert race.pose("A", 1) == race.pose() == (3, 3, "north")
    assert race.each("damage")[0] == spam


def test_a_firewall_does_not_stop_lasers():
    race = rally("", robot(1, 1, upgrades=["firewall"]), lasers=[pose(1, 1)])
    assert race.each("damage")[0] == 5


def test_a_robot_reboots_on_the_plate_that_it_fell_from_or_else_at_its_start():
    board = {"plates": HALVES, "reboots": [pose(7, 7)]}
    assert rally("", robot(3, 1, "east", "move2 left move1"), **board).pose()[:2] == (7, 7)
    assert rally("", robot(6, 1, "west", "move2 right move1"), **board).pose()[:2] == (6, 1)


@pytest.mark.parametrize(
    ("rows", "walls", "ends"),
    [
        ("", [], [[3, 1], [4, 1]]),
        ("", [wall(3, 1, "east")], [[2, 1], [3, 1]]),
        (". X . O", [], [[3, 2], [3, 1]]),
    ],
)
def test_a_robot_on_the_token_is_pushed_along_the_arrow_if_that_is_safe(rows, walls, ends):
    players = robot(7, 1, "north", "move1"), robot(3, 1)
    assert rally(rows, *players, reboots=[pose(3, 1, "east")], walls=walls).each("at") == ends


def test_a_rebooted_robot_is_carried_and_shot_but_fires_only_next_round():
    players = robot(7, 1, "east", "move2"), robot(6, 3, "west")
    race = rally("/ / >", *players, reboots=[pose(1, 3)], turns=2)
    assert (race.pose("A", 1), race.each("damage", turn=1)) == ((2, 3, "east"), [7, 0])
    assert race.each("damage", 1, turn=2) == [8, 1]


def test_an_energy_space_has_one_cube_and_the_bank_pays_in_register_5():
    race = rally("E", robot(1, 1))
    assert [race.each("energy", register)[0] for register in range(1, 6)] == [6, 6, 6, 6, 7]
    late = rally(". E", robot(1, 1, "east", "wait wait wait wait move1"))
    passing = rally(". E", robot(1, 1, "east", "move2"))
    assert [late.each("energy")[0], passing.each("energy")[0]] == [6, 5]


@pytest.mark.parametrize(
    ("recharge", "column", "energy"), [(True, 4, 7), (False, 4, 6), (True, 5, 6)]
)
def test_passing_any_flag_recharges_its_own_plate(recharge, column, energy):
    passer = robot(column, 2, "south", "wait move2")
    board = {"flags": [[8, 8], [column, 3]], "plates": HALVES, "rules": {"recharge": recharge}}
    race = rally("E", robot(1, 1), passer, **board)
    assert race.each("energy", 4)[0] == energy
    assert [len(race.frames[0].marks), len(race.frames[-1].marks)] == [1, 0]


@pytest.mark.parametrize(
    ("upgrades", "damage"),
    [
        ([], [0, 1, 0, 0]),
        (["double_barrel_laser"], [0, 2, 0, 0]),
        (["rear_laser"], [0, 1, 0, 1]),
        (["rail_gun"], [0, 1, 1, 0]),
        (["Rail Gun", "rear-laser", "double_barrel_laser"], [0, 2, 2, 2]),
    ],
)
def test_laser_upgrades(upgrades, damage):
    line = robot(3, 1, "east", upgrades=upgrades), robot(4, 1), robot(7, 1), robot(1, 1)
    assert rally("", *line, walls=[wall(5, 1, "east")]).each("damage", 1) == damage


def test_ramming_gear_deals_one_spam_for_a_card():
    race = rally("", robot(1, 1, "west", "back", upgrades=["ramming_gear"]), robot(2, 1))
    rams = rally("", robot(1, 1, "east", "move3", upgrades=["ramming_gear"]), robot(2, 1))
    assert [race.each("damage"), rams.each("damage", 1)] == [[0, 1], [0, 2]]


@pytest.mark.parametrize(
    ("card", "walls", "deaths"),
    [("move2", [], 0), ("move1", [], 1), ("move2", [wall(2, 1, "east")], 1)],
)
def test_a_hover_unit_crosses_a_pit_but_cannot_stop_on_one(card, walls, deaths):
    race = rally(". O", robot(1, 1, "east", card, upgrades=["hover_unit"]), walls=walls)
    assert race.metrics["deaths_1"] == deaths


def test_a_memory_stick_draws_ten():
    seat = bot(4, 4, upgrades=["memory_stick"], deck=["left"] * 9 + ["back", "uturn"])
    assert rally("", seat, rules={"upgrades": "none"}).said("holds") == [
        "A holds Back Up, Left ×9."
    ]


def test_the_temporary_upgrades():
    def used(upgrade, deck):
        return rally("", bot(4, 4, upgrades=[upgrade], deck=deck), rules={"upgrades": "none"})

    assert used("recharge", []).each("energy", turn=1)[0] >= 8
    stuck = used("recompile", ["left"] * 9 + ["move1"] * 9)
    assert stuck.said("holds") == ["A holds Left ×9.", "A holds Move 1 ×9."]
    blocked = used("spam_blocker", ["spam"] * 3 + ["move1"] * 6 + ["spam", "left", "left"])
    assert blocked.said("holds")[1] == "A holds Move 1 ×6, Left ×2, SPAM."
    assert blocked.frames[1].pieces["A"]["damage"] == 1


def test_the_shop_sells_in_priority_order_one_card_each_while_it_lasts():
    buyers = bot(6, 2), bot(2, 6), bot(4, 4), bot(1, 7, energy=2)
    race = rally("", *buyers, rules={"upgrades": ["memory_stick"]}, turns=2)
    assert race.said("buys") == [f"{name} buys Memory Stick for 3 energy." for name in "BC"]
    assert [piece["energy"] for piece in race.frames[1].pieces.values()] == [5, 2, 2, 2]


def test_nobody_holds_a_fourth_permanent_upgrade_and_a_script_buys_nothing():
    full = bot(4, 4, upgrades=["firewall", "rail_gun", "hover_unit"])
    assert rally("", full, rules={"upgrades": ["memory_stick"]}, turns=3).said("buys") == []


def test_a_shop_that_sells_nothing_is_restocked():
    rules = {"upgrades": ["firewall", "rail_gun", "rear_laser", "recharge"]}
    seat = bot(1, 1, energy=0, upgrades=["firewall", "rail_gun", "rear_laser"])
    for game in range(1, 11):
        assert rally("", seat, rules=rules, flags=FAR, turns=4, game=game).said("buys Recharge")


@pytest.mark.parametrize(
    ("seat", "rules", "message"),
    [
        (robot(1, 1, "east", "again"), {}, "script.1: `again` cannot be the first card"),
        (robot(1, 1, "east", "move1@500"), {}, "players.1.script.1: expected move1"),
        (
            robot(1, 1),
            {"upgrades": ["crab"]},
            "rules.upgrades: there is no upgrade `crab`. Did you",
        ),
        (robot(1, 1, upgrades=["firewal"]), {}, "Did you mean `firewall`?"),
        (robot(1, 1, upgrades=["firewall"] * 2), {}, "a permanent upgrade is here twice"),
        (robot(1, 1, upgrades=["recharge"] * 4), {}, "at most 3 permanent and 3 temporary"),
        (robot(1, 1, deck=["worm"] * 7), {}, "players.1.deck: the game has only 6 `worm` cards"),
        (robot(1, 1, handicap=4), {}, "players.1.handicap: there is no level 4"),
        (robot(1, 1), {"handicaps": {1: ["keep"]}}, "rules.handicaps.1: expected just_in_time"),
        (robot(1, 1), {"handicaps": {"easy": []}}, "rules.handicaps: expected a whole number"),
        (robot(1, 8), {}, "players.1.start: [1, 8] is the antenna"),
    ],
)
def test_mistakes(seat, rules, message):
    assert message in mistakes(position("2016", "", seat, rules=rules))
