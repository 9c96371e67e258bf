"""The classic edition's deck, damage, lives and switches."""

import re
from collections import Counter

import pytest
from rally_positions import Race, bot, match_of, mistakes, pose, position, robot

from tuner.games.roborally.cards import WORDS
from tuner.games.roborally.classic.components import ACTION_OF, PRIORITY_OF


def classic(*args, **keys):
    return Race("classic", *args, **keys)


def plays(race, turn):
    """Each register's card and priority, for seat A."""
    frames = (frame for frame in race.frames if frame.turn == turn)
    return [e for frame in frames for e in frame.events if e.startswith("A plays")]


def test_the_deck():
    counts = {"uturn": 6, "left": 18, "right": 18, "back": 6, "move1": 18, "move2": 12, "move3": 6}
    assert Counter(WORDS[action] for action in ACTION_OF) == counts
    assert list(PRIORITY_OF) == list(range(10, 841, 10))
    assert [WORDS[ACTION_OF[n]] for n in (5, 6, 7, 42, 48, 66, 78)] == list(counts)


def test_cards_are_dealt_with_the_decks_odds():
    match = match_of(position("classic", "", bot(4, 4, skill="random")))
    hands = [match.retell(1, game).frames[1].events[0] for game in range(1, 301)]
    # No Move 3 among 9 of 84 cards: 75/84 × 74/83 × ... × 70/79.
    assert sum("Move 3" not in hand for hand in hands) / 300 == pytest.approx(0.495, abs=0.08)


@pytest.mark.parametrize(
    ("cards", "ends"),
    [
        (("move1@600", "move1@500"), [[3, 2], [2, 2]]),
        (("move1@500", "move1@600"), [[2, 2], [2, 3]]),
        (("move1", "move1"), [[3, 2], [2, 2]]),
    ],
)
def test_the_highest_priority_moves_first_and_ties_go_by_seat(cards, ends):
    race = classic("", robot(2, 1, "south", cards[0]), robot(1, 2, "east", cards[1]))
    assert race.each("at", 1) == ends


def test_a_chain_of_pushes_follows_the_cards_own_priorities():
    line = [robot(1, row, "south", card) for row, card in ((1, "move2"), (2, "back"), (3, "move1"))]
    race = classic("", *line)
    assert race.each("at", 1) == [[1, 2], [1, 3], [1, 6]]
    assert race.each("damage", 1) == [0, 1, 2]


@pytest.mark.parametrize("damage", range(10))
def test_damage_shrinks_the_hand_and_locks_registers_from_the_last(damage):
    race = classic("", bot(4, 4, damage=damage))
    counts = re.findall(r"[^,]+?(?: ×(\d))?(?:,|\.$)", race.said("A holds")[0])
    assert sum(int(n or 1) for n in counts) - bool(race.said("no cards")) == 9 - damage
    locked = [int(re.search(r"register (\d)", event)[1]) for event in race.said("is locked")]
    assert locked == list(range(10 - damage, 6))


def games_where(wanted, *args, **keys):
    races = [classic(*args, game=game, **keys) for game in range(1, 41)]
    chosen = [race for race in races if not race.metrics["deaths_1"] and wanted(race)]
    assert chosen
    return chosen


def test_a_locked_register_plays_the_very_same_card():
    def awake(race):
        return not race.metrics["power_downs"]

    for race in games_where(awake, "", bot(4, 4, skill="random", damage=6), turns=2):
        assert plays(race, 1)[3:] == plays(race, 2)[3:]
        assert plays(race, 1)[:3] != plays(race, 2)[:3]


def test_repair_frees_the_lowest_locked_register():
    def awake(race):
        return not race.metrics["power_downs"]

    wrenches = "/".join(["W " * 8] * 8)
    for race in games_where(awake, wrenches, bot(4, 4, skill="random", damage=6), turns=2):
        assert [event[13] for event in race.said("is locked")] == ["4", "5", "5"]
        assert plays(race, 1)[4] == plays(race, 2)[4]


def test_powering_down_takes_the_next_turn_and_clears_damage_and_locks():
    def rests(race):
        return any("will power down" in event for event in race.frames[1].events)

    for race in games_where(rests, "", bot(2, 2, "south", damage=7), turns=3):
        assert [race.each("damage", turn=turn) for turn in (1, 2)] == [[7], [0]]
        assert [len(plays(race, 1)), len(plays(race, 2)), len(race.said("is locked"))] == [5, 0, 3]


def test_a_robot_that_is_powered_down_is_carried_and_shot_but_does_not_fire():
    race = classic(">", robot(1, 1, "east", "power_down", damage=8), robot(5, 1, "west"))
    assert (race.pose(), race.each("damage")) == ((2, 1, "east"), [5, 0])


@pytest.mark.slow
def test_a_register_that_locks_during_a_power_down_gets_a_random_card():
    guards = [robot(8, row, "north", "", "left", "right") for row in range(1, 8)]
    cards = set()
    for game in range(1, 41):
        race = classic("", bot(2, 2, "south", damage=7), *guards, turns=3, game=game)
        if not plays(race, 2) and race.each("damage", turn=2)[0] == 5:
            cards.add(plays(race, 3)[-1])
            assert "register 5 is locked" in race.said("is locked")[-1]
    assert len(cards) > 3


def test_a_robot_that_fell_does_not_fire_but_one_killed_by_the_volley_does():
    fell = classic("/ O", robot(1, 1, "south", "move1"), robot(1, 4, "east"))
    assert (fell.pose("A", 1), fell.each("damage", 5)[1]) == (None, 0)
    duel = classic("", robot(1, 1, "east", damage=9), robot(4, 1, "west"))
    assert (duel.pose("A", 1), duel.each("damage", 5)) == (None, [10, 1])


def test_a_crusher_works_only_in_its_registers():
    race = classic("", robot(1, 1), crushers=[{"at": [1, 1], "registers": [3]}])
    assert [race.pose("A", 2), race.pose("A", 3)] == [(1, 1, "north"), None]


@pytest.mark.parametrize("tile", "WH")
def test_a_wrench_archives_after_any_register_but_repairs_only_after_a_turn(tile):
    passes = classic(f". {tile} . O", robot(1, 1, "east", "move1 move2 move1", damage=4))
    assert passes.after()["A"] == {**pose(2, 1, "east"), "damage": 2, "flags": 0, "lives": 2}
    leaves = classic(f". {tile}", robot(1, 1, "east", "move1 move1", damage=4))
    stays = classic(f". {tile}", robot(1, 1, "east", "move1", damage=4))
    assert leaves.each("damage") + stays.each("damage") == [4, 3]
    assert classic(f". {tile} . O", robot(1, 1, "east", "move3")).pose() == (1, 1, "east")


@pytest.mark.parametrize(("archive_on", "column"), [("wrench", 1), ("wrench_or_flag", 2)])
def test_whether_a_flag_is_an_archive(archive_on, column):
    runner, flags = robot(1, 1, "east", "move1 move1"), [[8, 8], [2, 1]]
    assert (
        classic(". . O", runner, flags=flags, rules={"archive_on": archive_on}).pose()[0] == column
    )


@pytest.mark.parametrize(("flags_count", "flags"), [("turn_end", 0), ("register_end", 1)])
def test_whether_a_flag_counts_in_mid_turn(flags_count, flags):
    runner, rules = robot(3, 3, "south", "move2 move2"), {"flags_count": flags_count}
    assert classic("", runner, flags=[[3, 5], [8, 8]], rules=rules).each("flags") == [flags]


def test_robots_return_in_order_of_death_and_the_later_takes_a_nearest_free_square():
    late = robot(1, 1, "north", "wait move1", archive=[4, 4])
    early = robot(2, 1, "north", "move1", archive=[4, 4])
    race = classic("/ / . . . O / . . O . X", late, early)
    assert race.each("at") == [[4, 5], [4, 4]]


def test_the_last_life_and_a_draw():
    lemming = ("north", "move1", "move1", "move1")
    race = classic("", robot(1, 1, *lemming), robot(3, 1, *lemming, lives=1), turns=9)
    assert [race.each("lives", turn=turn) for turn in (1, 2, 3)] == [[2, 0], [1, 0], [0, 0]]
    assert [race.metrics[key] for key in ("draw", "turns", "deaths_2")] == [1, 3, 1]


def test_a_lone_survivor_must_still_finish_and_ranks_above_those_that_are_out():
    race = classic("", robot(8, 7, "east", "move1", lives=1), robot(1, 1), turns=2)
    assert [race.metrics[key] for key in ("timeout", "rank_1", "rank_2")] == [1, 2, 1]


def test_the_2005_scenario_sets_every_switch():
    switches = {
        "rules.lasers": "pierce",
        "rules.floor_conflicts": "priority",
        "rules.flags_count": "turn_end",
        "rules.archive_on": "wrench",
        "rules.repair_on": "wrench",
    }
    revised = match_of("roborally-2005").fingerprint
    assert all(
        match_of("roborally-2005", **{k: v}).fingerprint != revised for k, v in switches.items()
    )


@pytest.mark.parametrize(
    ("seat", "message"),
    [
        (robot(1, 1, "east", "again"), "players.1.script.1: expected move1"),
        (robot(1, 1, "east", "", "move1 power_down"), "script.2: `power_down` takes a whole turn"),
        (robot(1, 1, "east", "move1@soon"), "expected a whole number"),
        (robot(1, 1, "east", "left " * 6), "at most 5 cards"),
        (robot(1, 1, archive=[2, 1]), "players.1.archive: [2, 1] is a pit"),
        (robot(1, 1, damage=10), "from 0 to 9"),
        (robot(1, 1, handicap=1), "unknown key `handicap`"),
    ],
)
def test_mistakes_in_a_seat(seat, message):
    assert message in mistakes(position("classic", ". O", seat))


@pytest.mark.parametrize(("repair_on", "damage"), [("wrench", 3), ("wrench_or_flag", 2)])
def test_ending_a_turn_on_any_flag_may_repair(repair_on, damage):
    seat, rules = robot(1, 1, "east", "move1", damage=3), {"repair_on": repair_on}
    race = Race("classic", "", seat, flags=[[8, 8], [2, 1]], rules=rules)
    assert race.each("damage") == [damage]
