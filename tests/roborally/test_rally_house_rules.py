"""The handicaps and the ranking."""

import re

import pytest
from rally_positions import FAR, FENCE, Race, bot, match_of, mistakes, pose, position, robot

import tuner
from tuner import games

NO_SHOP = {"upgrades": "none"}


def rally(*args, rules=None, **keys):
    return Race("2016", *args, rules={**NO_SHOP, **(rules or {})}, **keys)


def cards(event):
    """The cards that a sentence lists."""
    listed = re.sub(r"^\w+ \w+ |\.$", "", event).split(", ")
    counted = [card.partition(" ×") for card in listed if card != "no cards"]
    return [title for title, _, count in counted for _ in range(int(count or 1))]


def played(race, turn=1):
    frames = (frame for frame in race.frames if frame.turn == turn)
    return [e[8:-1] for frame in frames for e in frame.events if e.startswith("A plays")]


def shoved(handicap, deck):
    """A plans to drive east to the flag, but B pushes it a row south in register 1."""
    runner = bot(2, 2, "east", handicap=handicap, deck=deck)
    return rally("", runner, robot(3, 1, "south", "move1"), flags=[[5, 2]], antenna=pose(1, 2))


def test_level_minus_2_fills_each_register_after_seeing_the_board():
    deck = ["move1"] * 6 + ["left", "right", "right"]
    assert [shoved(level, deck).metrics["win_1"] for level in (0, -2)] == [0, 1]
    assert shoved(-2, deck).said("A programs") == []


@pytest.mark.slow
def test_level_minus_1_reorders_its_five_cards_and_no_others():
    swaps = 0
    for game in range(1, 61):
        seat = bot(4, 4, skill="novice", handicap=-1)
        race = rally("/ / > > > v v / . . R L ^", seat, flags=FAR, walls=FENCE, game=game)
        laid = cards(race.said("A programs")[0])
        assert sorted(played(race)) == sorted(laid)
        assert (played(race) != laid) == bool(race.said("A swaps"))
        swaps += bool(race.said("A swaps"))
    assert swaps > 3


@pytest.mark.parametrize(("level", "kept"), [(0, False), (1, True)])
def test_level_1_draws_its_unused_cards_again(level, kept):
    deck = ["left"] * 8 + ["worm"] + ["move1"] * 9
    race = rally("", bot(4, 4, handicap=level, deck=deck), turns=2, flags=FAR)
    again = "A holds Move 1 ×5, Left ×3, Worm." if kept else "A holds Move 1 ×9."
    assert race.said("A holds")[1] == again


def under_fire(level, beams=1, turns=2, game=1, **rules):
    """A can only turn on the spot in its first round, and is hit in each register."""
    seat = bot(4, 4, handicap=level, deck=["left"] * 9 + ["move1"] * 9)
    lasers = [pose(4, 4, beams=beams)]
    return rally("", seat, lasers=lasers, flags=FAR, walls=FENCE, turns=turns, rules=rules)


@pytest.mark.parametrize(("counting", "points"), [("per_hit", 5), ("per_card", 10)])
def test_each_hit_adds_a_damage_point_and_costs_a_card(counting, points):
    race = under_fire(2, beams=2, damage_points=counting)
    assert race.after(turn=1)["A"]["damage_points"] == points
    assert len(cards(race.said("A holds")[1])) == max(9 - points, 0)
    assert len(cards(under_fire(0, beams=2).said("A holds")[1])) == 9


def test_forced_spam_goes_where_the_player_likes_at_level_2_and_first_at_level_3():
    programs = [cards(under_fire(level).said("A programs")[1]) for level in (2, 3)]
    assert programs == [["Move 1"] * 4 + ["SPAM"], ["SPAM"] + ["Move 1"] * 4]


def test_forced_spam_is_no_card():
    race = under_fire(3)
    assert race.said("The top card")
    assert race.metrics["damage_shed"] == 0


def test_a_reboot_clears_damage_points_but_still_deals_spam():
    race = rally("", robot(1, 1, "north", "wait wait move1", handicap=2), lasers=[pose(1, 1)])
    assert [race.after(register)["A"]["damage_points"] for register in (2, 3)] == [2, 1]
    assert race.each("damage", 3)[0] == 5


def test_the_four_steps_of_the_ranking():
    race = rally(
        "",
        robot(4, 4, "west", deck=["spam"]),
        robot(4, 2, "west"),
        robot(6, 4, "east", energy=6, deck=["spam"] * 3),
        robot(5, 2, "north", energy=0),
        robot(1, 1, "north", energy=0),
        robot(6, 2, "east"),
        flags=[[1, 1], [5, 3]],
        antenna=pose(8, 8),
        walls=[{"at": [1, 1], "side": "east"}],
    )
    # E has a flag. The rest are measured to flag 1: B 4, D 5, A and F 6, C 8.
    assert [race.metrics[f"rank_{seat}"] for seat in range(1, 7)] == [5, 2, 6, 3, 1, 4]


@pytest.mark.parametrize(
    ("first", "second", "ranks"),
    [
        ({"energy": 6, "deck": ["spam"]}, {}, [1, 2, 3]),
        ({"deck": ["spam"]}, {}, [2, 1, 3]),
        ({}, {}, [1, 1, 3]),
    ],
)
def test_energy_and_then_damage_cards_break_a_tie(first, second, ranks):
    race = rally("", robot(7, 6, "west", **first), robot(6, 7, "west", **second), robot(1, 1))
    assert [race.metrics[f"rank_{seat}"] for seat in (1, 2, 3)] == ranks


def test_the_table_can_be_reordered_stacked_extended_and_cut():
    table = {-1: ["just_in_time"], 4: "keep_cards, damage_points", -2: "remove", 1: []}
    scenario = position("2016", "", bot(4, 4), rules={"handicaps": table})
    usual = position("2016", "", bot(4, 4))

    def prints(source, *levels):
        return [match_of(source, **{"players.1.handicap": n}).fingerprint for n in levels]

    assert prints(scenario, -1, 1, 3) == prints(usual, -2, 0, 3)
    assert prints(scenario, 4)[0] not in prints(usual, *range(-2, 4))
    game = games.find("roborally-2016")
    ladder = game.ladder(game.rules.model_validate({"handicaps": table}))
    assert (ladder.key, ladder.levels) == ("handicap", [-1, 0, 1, 2, 3, 4])


def test_spam_first_alone_is_doubted():
    scenario = position("2016", "", bot(4, 4), rules={"handicaps": {3: ["spam_first"]}})
    assert "does nothing without" in str(tuner.load(scenario).base.warnings[0])


def at_level(effects, **seat):
    seats = bot(4, 4, handicap=1, **seat), robot(2, 8, "south")
    return position("2016", "", *seats, rules={"handicaps": {1: effects}, "upgrades": "none"})


@pytest.mark.parametrize("more", [-8, -1, 4])
def test_a_level_changes_the_size_of_the_hand(more):
    race = match_of(at_level({"hand": more}, deck=["left", "right"] * 7)).start(1, 1)
    assert len(race.view(0).hand[1].cards) == 9 + more or more == -8
    race.let_bots_play()
    forced = [e for frame in race.story().frames for e in frame.events if "SPAM fills" in e]
    assert forced == ["A is short of cards, so SPAM fills 4 of its registers."] * (more == -8)


def test_a_level_gives_energy_spam_and_upgrades_at_the_start():
    effects = [{"energy": 2}, "spam 3", {"upgrade": "Rear Laser"}, {"upgrade": "firewall"}]
    match = match_of(at_level(effects, upgrades=["firewall"]))
    story = match.retell(1, 1)
    start = story.frames[0]
    assert (start.pieces["A"]["energy"], start.pieces["A"]["damage"]) == (7, 3)
    assert start.status == ["A has Firewall, Rear Laser"]
    assert match.faults(story) == []
    assert match_of(at_level({"energy": -9})).retell(1, 1).frames[0].pieces["A"]["energy"] == 0


@pytest.mark.parametrize(
    ("effects", "said"),
    [
        (["hand"], "for `hand`, expected a whole number from -8 to 4"),
        ([{"hands": 1}], "Did you mean `hand`?"),
        ([{"spam": 1}, {"spam": 2}], "`spam` is here twice"),
        ({"upgrade": "firewal"}, "Did you mean `firewall`?"),
        ({"upgrade": ["recharge"] * 4}, "at most 3 permanent and 3 temporary"),
    ],
)
def test_a_mistake_in_a_level_is_named(effects, said):
    assert said in mistakes(at_level(effects))


def test_a_barred_seat_buys_its_next_best():
    def bought(*barred):
        rules = {"upgrades": ["memory_stick", "rear_laser"]}
        seats = bot(1, 7, barred=list(barred)), *(robot(n, 1) for n in (3, 5, 7))
        return rally("", *seats, rules=rules).said("buys")

    assert bought() == ["A buys Memory Stick for 3 energy."]
    assert bought("buy Memory Stick") == bought("buy mem*") == ["A buys Rear Laser for 2 energy."]
    assert bought("buy *") == []
    said = mistakes(position("2016", "", bot(4, 4, barred=["buy firewal"])))
    assert "players.1.barred.1" in said
    assert "Did you mean `buy firewall`?" in said
