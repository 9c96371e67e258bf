"""A person's moves, and what each seat can see."""

from collections import Counter
from random import Random

import pytest
from rally_positions import FAR, FENCE, bot, cards, match_of, pose, position, robot

both = pytest.mark.parametrize("edition", ["classic", "2016"])
NO_SHOP = {"upgrades": "none"}
MIXED = ["again", "move1", "move1", "move2", "left", "right", "uturn", "back", "power_up"]


def start(edition, rows, *players, rules=None, **keys):
    rules = rules or (NO_SHOP if edition == "2016" else {})
    return match_of(position(edition, rows, *players, rules=rules, **keys)).start(1, 1)


def play(race, *moves):
    for move in moves:
        race.play(move)


def lay(race, *titles):
    play(race, *(f"play {title}" for title in titles))


def piece(race, name="A"):
    return race.view(0).frame.pieces[name]


def registers_of_a(race):
    return [card.name for card in race.view(1).panels[0].zones[0].cards]


def said(race):
    return [event for frame in race.story().frames for event in frame.events]


def test_a_person_lays_any_card_but_again_first_and_the_robot_obeys():
    race = start("2016", "", bot(2, 2, "east", deck=MIXED))
    titles = ["Move 1", "Move 2", "Back Up", "Left", "Right", "U-Turn", "Power Up"]
    assert race.legal_moves() == [f"play {title}" for title in titles]
    lay(race, "Move 2", "Again", "Right", "Move 1", "Power Up")
    race.let_bots_play()
    assert (piece(race)["at"], piece(race)["facing"], piece(race)["energy"]) == ([6, 3], "south", 6)
    assert race.view(0).frame.phase == "The end"


def test_a_classic_person_picks_among_cards_of_one_kind_and_may_power_down_unhurt():
    race = start("classic", "", bot(4, 4), turns=2, walls=FENCE, flags=FAR)
    hand = cards(race)
    assert sorted(race.legal_moves()) == sorted(f"play {card}" for card in hand)
    assert len(hand) == 9
    lay(race, *hand[:5])
    assert race.legal_moves() == ["stay awake", "power down next turn"]
    race.play("power down next turn")
    assert race.seat is None and race.story().metrics["power_downs"] == 1
    assert [e for e in said(race) if e.startswith("A plays")] == [
        "A plays {}, at priority {}.".format(*card[:-1].split(" (")) for card in hand[:5]
    ]


def test_a_bot_finishes_a_program_from_where_a_persons_cards_lead():
    race = start("2016", "", bot(2, 2, "east", deck=MIXED), flags=[[2, 6]])
    assert race.bots_move() == "play Right"
    lay(race, "U-Turn")
    race.let_bots_play()
    assert race.story().metrics["win_1"] == 1


def test_a_reboot_stops_the_register_for_a_square_and_a_facing():
    players = robot(7, 1, "north", "move1"), robot(3, 1)
    race = start("2016", ". . . O", *players, reboots=[pose(3, 1, "east")])
    while not race.bots_move().startswith("return"):
        race.play(race.bots_move())
    assert (race.seat, race.view(1).frame.register, piece(race)["at"]) == (0, 1, None)
    assert race.legal_moves() == ["return at [2, 1]", "return at [3, 2]"]
    play(race, "return at [3, 2]", "face west")
    assert "A reboots at [3, 2], facing west." in said(race)


def test_level_minus_1_may_swap_with_any_later_register():
    race = start("2016", "", bot(2, 2, "east", handicap=-1, deck=MIXED))
    lay(race, "Move 1", "Left", "Power Up", "Move 2", "Right")
    race.let_bots_play(people=[0])
    assert race.legal_moves() == ["swap nothing", *(f"swap with register {n}" for n in (3, 4, 5))]
    play(race, "swap with register 4", "swap nothing", "swap nothing")
    played = [event[8:-1] for event in said(race) if event.startswith("A plays")]
    assert played == ["Move 1", "Move 2", "Power Up", "Left", "Right"]


def test_level_minus_2_sees_the_board_before_each_card():
    race = start("2016", "", bot(2, 2, "east", handicap=-2, deck=MIXED))
    race.let_bots_play(people=[0])
    lay(race, "Move 2")
    assert (piece(race)["at"], len(cards(race))) == ([4, 2], 8)
    assert race.choice().plan.slots == ["register 2"]


def test_a_person_may_use_more_upgrades_in_a_round_than_a_bot_would():
    held = ["recharge", "recharge", "recompile"]
    seat = bot(2, 2, energy=0, upgrades=held, deck=["left"] * 9 + MIXED)
    race = start("2016", "", seat, rules={"upgrades": ["firewall"]})
    assert race.legal_moves() == ["buy nothing", "use Recharge"]
    play(race, "use Recharge", "use Recharge")
    offers = ["buy Firewall"]
    assert race.legal_moves() == ["buy nothing", *offers]
    race.play(offers[0])
    assert (piece(race)["energy"], cards(race)) == (3, ["Left"] * 9)
    assert race.legal_moves() == ["keep this hand", "use Recompile"]
    race.play("use Recompile")
    assert "Again" in cards(race) and cards(race, "Your upgrades") == ["Firewall"]


def test_nobody_is_asked_when_there_is_no_choice():
    race = start("2016", "", bot(2, 2, handicap=-2, deck=["left"] * 9))
    race.let_bots_play(people=[0])
    assert race.seat is None


@both
def test_registers_are_face_down_to_the_others(edition):
    race = start(edition, "", bot(2, 2), bot(5, 5))
    first = race.bots_move()
    race.play(first)
    assert cards(race, "Your registers")[0] == first[5:]
    assert cards(race, seat=1) == []
    assert registers_of_a(race) == ["Face down", "2", "3", "4", "5"]


def test_a_register_is_turned_up_only_as_it_runs():
    race = start("2016", "", bot(2, 2, "east", deck=MIXED), bot(5, 5, handicap=-2, deck=MIXED))
    lay(race, "Move 1", "Left", "Power Up", "Move 2", "Right")
    lay(race, "Left")
    assert registers_of_a(race) == ["Move 1", *["Face down"] * 4]


@pytest.mark.slow
@both
def test_reshuffling_changes_only_the_others_secrets_and_loses_no_card(edition):
    match = match_of({"game": f"roborally-{edition}", "players": 3})
    race, hands = match.start(1, 1), Counter()
    while not (race.seat == 1 and cards(race, "Your registers", 1)[1] != "2"):
        race.play(race.bots_move())
    for seed in range(6):
        twin = race.reshuffled(2, seed)
        assert twin.view(2) == race.view(2)
        hands.update(repr(twin.view(seat).hand) for seat in (0, 1))
        twin.let_bots_play()
        assert match.faults(twin.story()) == []
    assert len(hands) == 12


@pytest.mark.parametrize("level", range(-2, 4))
def test_bots_cope_with_a_person_who_keeps_interfering(level):
    seats = [{"handicap": level, "upgrades": ["recompile", "spam_blocker"]}] * 3
    rules = {"board": "foundry", "max_turns": 8}
    match = match_of({"game": "roborally-2016", "players": seats, "rules": rules})
    race, rng = match.start(1, 1), Random(level)
    while race.seat is not None:
        assert len(race.legal_moves()) > 1
        race.play(rng.choice([race.bots_move(), rng.choice(race.legal_moves())]))
    assert match.faults(race.story()) == []
