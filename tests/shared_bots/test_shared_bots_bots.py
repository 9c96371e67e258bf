"""The bots plan, spoil, use every card, see no other hand, and get better with skill."""

from itertools import pairwise

import numpy as np
import pytest
from shared_bots_tables import Seen, carrying, match_of, table

from tuner.core.setting_types import SKILLS
from tuner.games.shared_bots import cards, state

IDLE = {"script": [], "hand": ["up4"] * 9}


def expert(*hand):
    return {"skill": "expert", "hand": list(hand)}


def test_a_bot_finds_the_one_order_of_its_cards_that_delivers():
    seats = [expert("drop", "left3", "down1", "pickup", "up2"), IDLE]
    game = Seen(table(seats, at=[[4, 3]], items=[[4, 1]], passing=True))
    assert (game.program(), game.end.scores) == ("up2 pickup left3 drop", [1, 0])


def test_a_bot_goes_round_a_barrier():
    seats = [expert("left2", "up2", "drop"), IDLE]
    for barrier, first in (([2, 3], "up2"), ([3, 2], "left2")):
        game = Seen(table(seats, at=carrying([3, 3]), blocked=[barrier], passing=True))
        assert (game.program().split()[0], game.end.scores) == (first, [1, 0])


@pytest.mark.parametrize(
    "hand",
    [
        ["glitch"],
        ["bug"],
        ["off_by_one"],
        ["abort"],
        ["flush"],
        ["insert", "down1"],
        ["dual_core", "shift", "down1"],
    ],
    ids=" ".join,
)
def test_a_bot_spoils_a_rivals_delivery_with_whatever_it_holds(hand):
    rival = {
        "hand": ["dual_core", "left2", "drop"],
        "script": [["dual_core", "left2 A1", "drop A2"]],
    }

    def score(seat):
        seat = {**seat, "hand": [*hand, *["pickup"] * 40]}
        return Seen(table([rival, seat], at=carrying([3, 1]), slots=3)).end.scores[0]

    assert (score({"script": []}), score({"skill": "expert"})) == (1, 0)


def test_a_bot_reserves_slots_for_its_delivery():
    rival = {"hand": ["down1"] * 9, "script": [["down1 A2"] * 3]}
    scores = [
        Seen(
            table([expert("left2", "drop", *more), rival], at=carrying([3, 1]), slots=2)
        ).end.scores
        for more in ([], ["firewall2"])
    ]
    assert scores == [[0, 0], [1, 0]]


def test_a_bot_discards_to_go_first_when_that_lets_it_score():
    seats = [expert("drop", "up4", "up4"), {"script": [], "hand": ["up4", "up4"]}]
    game = Seen(table(seats, at=carrying([1, 1]), slots=1))
    assert (game.ready.order, game.end.scores) == ([0, 1], [1, 0])


@pytest.mark.slow
@pytest.mark.parametrize("skill", ["novice", "casual", "expert"])
def test_what_a_rival_holds_makes_no_difference_to_a_bot(skill):
    def plays(hand, game):
        seats = [{"skill": skill}, {"script": [], "hand": hand}]
        # With passing, the rival is never forced to show a card.
        moments = (
            match_of(players=seats, rules={"rounds": 3, "passing": True}).retell(1, game).moments
        )
        return [each.play for each in moments if each.phase == state.PROGRAMMING]

    for game in range(1, 4):
        assert plays(["up1"] * 4, game) == plays(["glitch", "flush", "drop", "bug"], game)
    assert plays(["up1"] * 4, 1) != plays(["up1"] * 4, 2)


@pytest.mark.slow
@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(SKILLS)))
def test_each_skill_beats_the_one_below_beyond_the_interval(weaker, stronger):
    # With two players the default board is the same from either seat.
    seats = [{"skill": stronger}, {"skill": weaker}]
    columns = match_of(players=seats).play(1, range(1, 601)).columns
    lead = columns["win_1"] - columns["win_2"]
    assert lead.mean() - 1.96 * lead.std() / np.sqrt(len(lead)) > 0


@pytest.mark.slow
def test_casual_players_stash_an_item_each_and_experts_use_every_special():
    casual = match_of().play(1, range(1, 1001)).columns
    assert min(casual[f"score_{seat}"].mean() for seat in (1, 2, 3)) >= 1
    # An expert never plays at random, so each of these was chosen.
    experts = match_of(skill="expert").play(1, range(1, 101)).columns
    assert [name for name in cards.SPECIALS if experts[f"{name}_plays"].mean() < 0.1] == []
