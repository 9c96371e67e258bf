"""What a seat knows of a pile, and what a fresh deal may change."""

import copy
from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tuner import Pile
from tuner.adapters.python.redealing import as_seen, redeal


def dealt_afresh(piles, seat, times=60):
    for seed in range(times):
        redeal(twins := copy.deepcopy(piles), seat, Random(seed))
        yield ["".join(pile) for pile in twins]


def test_a_card_is_remembered_wherever_it_goes_until_it_is_shuffled():
    deck, hand, box = Pile("abcde"), Pile(seen_by=0), Pile()
    deck.deal(hand, 2)
    assert (list(hand), deck[0], hand.known_to(1), deck.known_to(0)) == (["a", "b"], "c", [], [])
    hand.show(1)
    hand.move("b", box)
    box.deal(deck, 9, bottom=True)
    assert [deck.known_to(seat) for seat in range(3)] == [["b"], ["b"], []]
    assert {piles[0][-1] for piles in dealt_afresh([deck, hand], 1)} == {"b"}
    deck.shuffle(Random(1))
    assert {piles[0].index("b") for piles in dealt_afresh([deck, hand], 1)} == {0, 1, 2, 3}
    assert deck.known_to(1) == ["b"]
    deck.deal(box)
    assert deck.known_to(1) == box.known_to(1) == []


def test_a_card_that_is_shuffled_into_the_deck_is_not_in_a_hand_that_was_dealt_before():
    deck, hand, table = Pile("abcd"), Pile(seen_by=0), Pile(seen_by="all")
    deck.deal(hand)
    deck.deal(table)
    table.deal(deck)
    deck.shuffle(Random(1))
    assert {piles[1] for piles in dealt_afresh([deck, hand], 1)} == {"a", "c", "d"}


def test_two_decks_are_never_mixed():
    monsters, treasures, hand = Pile("mno"), Pile("123"), Pile(seen_by=0)
    monsters.deal(hand)
    treasures.deal(hand)
    hands = {piles[2] for piles in dealt_afresh([monsters, treasures, hand], 1)}
    assert hands == {treasure + monster for treasure in "123" for monster in "mno"}


@pytest.mark.parametrize("order", ["kk", "kq"])
def test_the_card_that_a_rival_knew_is_the_one_that_leaves(order):
    deck, hand = Pile(order), Pile(seen_by=0)
    deck.deal(hand)
    hand.show(1)
    deck.deal(hand)
    hand.move("k", Pile(seen_by="all"))
    assert (hand.known_to(1), list(hand)) == ([], [order[1]])


def test_an_open_pile_that_is_shuffled_and_turned_over_keeps_no_order():
    discards, deck = Pile("abc", seen_by="all"), Pile()
    discards.shuffle(Random(1))
    while discards:
        discards.deal(deck)
    assert deck.known_to(0) == ["a", "b", "c"]
    assert len({piles[0] for piles in dealt_afresh([deck], 0)}) == 6


PLACES = st.integers(0, 4)
STEPS = st.tuples(
    st.sampled_from(["deal", "deal", "move", "swap", "show", "shuffle"]), PLACES, PLACES
)


@settings(max_examples=80)
@given(st.lists(STEPS, max_size=25), st.integers(0, 1), st.integers(0, 99))
def test_a_fresh_deal_keeps_all_that_a_seat_knows_and_owes_nothing_to_the_rest(steps, seat, seed):
    piles = [Pile("aabbcde"), Pile("aef"), Pile(seen_by=0), Pile(seen_by=1), Pile(seen_by="all")]
    rng = Random(seed)
    for step, first, second in steps:
        pile, other = piles[first], piles[second]
        if step == "move" and pile:
            pile.move(rng.choice(pile), other)
        elif step != "move":
            getattr(pile, step)({"show": second % 2, "shuffle": rng}.get(step, other))
    redeal(guess := copy.deepcopy(piles), seat, rng)
    for real, guessed in zip(piles, guess, strict=True):
        assert real.known_to(seat) == guessed.known_to(seat)
        assert as_seen(real, seat) == as_seen(guessed, seat)
        assert Counter(real.known_to(seat)) <= Counter(real)
    assert sorted(card for pile in guess for card in pile) == sorted("aabbcdeaef")
    assert list(dealt_afresh(guess, seat, 2)) == list(dealt_afresh(piles, seat, 2))
