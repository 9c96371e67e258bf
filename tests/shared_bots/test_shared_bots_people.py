"""A person takes a seat: the moves on offer, what they do, and what the seat can see."""

from collections import Counter

import pytest
from shared_bots_tables import carrying, match_of, table

from tuner.core.game import IllegalMove


def sit(*hands, **rules):
    return table([{"hand": hand.split()} for hand in hands], **rules).start(1, 1)


def play(position, *moves):
    for move in moves:
        position.play(move)
    return position.legal_moves()


def told(position):
    position.let_bots_play()
    return [event for frame in position.story().frames for event in frame.events]


def test_people_discard_for_the_order_and_deliver_an_item():
    position = sit("left2 up1 up1 up4", "drop down1 down1", at=carrying([3, 1]), slots=2)
    assert position.legal_moves() == [
        *("keep my hand", "discard Up 1", "discard Up 4", "discard Left 2")
    ]
    play(position, "discard Up 1", "discard Up 1", "keep my hand", "keep my hand")
    assert position.seat == 0
    with pytest.raises(IllegalMove):
        position.play("play Left 2 in A2")
    assert play(position, "play Left 2 in A1", "play Drop in A2") == []
    metrics = position.story().metrics
    assert [metrics[name] for name in ("score_1", "gifts", "discards")] == [1, 1, 2]


def test_nobody_sees_another_seats_discards_until_all_have_decided():
    kept, thrown = (sit("up1 up2 up3", "drop drop") for _ in range(2))
    play(kept, "keep my hand")
    play(thrown, "discard Up 1", "discard Up 3", "keep my hand")
    assert kept.view(1) == thrown.view(1)
    hands = [[(c.name, c.count) for c in thrown.view(seat).hand[0].cards] for seat in (0, 1)]
    assert hands == [[("Up 2", None), ("NoOp", None)], [("Drop", 2), ("NoOp", None)]]
    play(thrown, "discard Drop", "discard Drop")
    assert thrown.view(1).panels[0].gauges[1].value == 1


def test_the_specials_are_played_a_step_at_a_time():
    position = sit("dual_core left2 off_by_one firewall2", "up1 " * 5, slots=2)
    play(position, "keep my hand", "keep my hand", "play Dual-Core")
    assert play(position, "play Left 2 in A1") == [
        *("play NoOp in A2", "play Firewall 2"),
        *("play Off By One on A1, one longer", "play Off By One on A1, one shorter", "end my turn"),
    ]
    assert play(position, "play Firewall 2", "place a firewall on A1") == [
        *("place a firewall on A2", "place no more firewalls")
    ]


@pytest.mark.parametrize(("change", "square"), [("longer", [1, 4]), ("shorter", [3, 4])])
def test_off_by_one_goes_the_way_that_is_asked(change, square):
    position = sit("left2", "off_by_one up1", slots=2, passing=True)
    play(position, "keep my hand", "keep my hand", "play Left 2 in A1")
    play(position, f"play Off By One on A1, one {change}")
    while position.seat is not None:
        position.play("pass")
    assert position.view(0).frame.pieces["Robot A"]["at"] == square


def test_nobody_is_asked_when_there_is_nothing_to_decide():
    assert sit("", "").seat is None


def test_a_bot_drops_its_planned_discards_when_a_person_makes_others():
    seats = [{"skill": "expert", "hand": ["drop", "up4", "up4", "left1"]}, {"hand": ["up1"] * 4}]
    position = table(seats, at=carrying([1, 1]), slots=1).start(1, 1)
    assert position.bots_move() == "discard Up 4"
    position.play("discard Left 1")
    assert position.bots_move() == "keep my hand"


def test_a_script_goes_on_after_a_person_has_kept_its_hand():
    seats = [{"hand": ["up1", "up2"], "script": [["discard up1", "up2 A1"]]}, {"hand": ["up1"] * 3}]
    position = table([seats[0], {**seats[1], "skill": "expert"}], slots=1).start(1, 1)
    play(position, "keep my hand", "keep my hand")
    events = told(position)
    assert any("plays Up 2 in A1" in event for event in events)
    assert not any("cannot" in event for event in events)


def test_reshuffling_deals_the_other_seats_afresh_and_loses_no_card():
    match = match_of()
    position = match.start(1, 1)
    play(position, position.legal_moves()[1], "keep my hand")
    play(position, position.legal_moves()[1])
    twins = [position.reshuffled(1, seed) for seed in range(4)]
    assert all(twin.view(1) == position.view(1) for twin in twins)
    for other in (0, 2):
        assert all(twin.view(other).hand != position.view(other).hand for twin in twins)
    assert len(Counter(twin.view(0).panels[0].gauges[1].value for twin in twins)) > 1
    for twin in twins:
        twin.let_bots_play()
        assert match.faults(twin.story()) == []
