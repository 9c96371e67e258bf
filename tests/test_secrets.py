"""No bot sees what its seat could not: a face-down card, a rival's hand, or dice to come."""

import pytest
from own_games import own
from positions import write

import tuner

pytestmark = pytest.mark.usefixtures("one_training")

PEEK = """
class Peek:
    # Seat 1 guesses a face-down coin. No honest player beats a half.
    training_games = 480
    def __init__(self, rng): self.face_down, self.guess = rng.choice("ht"), None
    def whose_turn(self): return 0 if self.guess is None else None
    def legal_moves(self): return ["h", "t"]
    def play(self, move): self.guess = move
    def scores(self):
        return [self.guess == self.face_down, self.guess not in (None, self.face_down)]
    def bot_heads(self): return "h"
"""
HIDES = "    def reshuffle(self, seat, rng): self.face_down = rng.choice('ht')\n"


def wins(source, **keys):
    return tuner.run(own(source, games=300, skill="expert", **keys), jobs=1).table.win_1[0]


def refusal(source, **keys):
    with pytest.raises(tuner.InputError) as raised:
        tuner.load(own(source, **keys))
    return str(raised.value)


@pytest.mark.parametrize("bot", ["auto", "learner", "search"])
def test_luck_that_is_neither_hidden_nor_public_is_refused_with_the_line_to_add(bot):
    line = refusal(PEEK, bot=bot).splitlines()[-1]
    assert line == '    public = ("face_down",)'
    assert refusal(PEEK + "    def reshuffle(self, seat, rng): pass", bot=bot).endswith(line)
    assert tuner.check(own(PEEK + line, bot=bot)) == []


def test_a_public_coin_is_seen_and_a_hidden_one_is_not():
    assert wins(PEEK + "    public = ('face_down')", bot="learner") > 0.95
    assert wins(PEEK + HIDES, bot="learner") == pytest.approx(0.5, abs=0.1)


@pytest.mark.parametrize("keys", [{"bot": "heads"}, {"skill": "random"}])
def test_bots_that_do_not_think_need_neither(keys):
    assert tuner.check(own(PEEK, **keys)) == []


CARDS = """
from types import SimpleNamespace
class Cards:
    players = 3
    def __init__(self, rng):
        self.deck, self.moves = list(range(12)), 0
        self.people = [SimpleNamespace(hand=[], coins=3, game=self) for _ in range(3)]
        DEAL
    def deal(self, rng):
        rng.shuffle(self.deck)
        for each in self.people: each.hand = [self.deck.pop(), self.deck.pop()]
    def whose_turn(self): return self.moves if self.moves < 3 else None
    def legal_moves(self): return ["fold", "call"]
    def play(self, move, rng):
        self.moves += 1
        if not self.people[0].hand: self.deal(rng)
    def scores(self): return [sum(each.hand) for each in self.people]
    def reshuffle(self, seat, rng):
        blind = [self.people[n] for n in BLIND]
        unseen = self.deck + [card for each in blind for card in each.hand]
        rng.shuffle(unseen)
        for each in blind: each.hand = [unseen.pop() for _ in each.hand]
        self.deck = unseen
"""
RIVALS = "range(3) if n != seat"


def cards(blind, deal="self.deal(rng)"):
    return CARDS.replace("BLIND", blind).replace("DEAL", deal)


@pytest.mark.parametrize("deal", ["self.deal(rng)", "pass"], ids=["at set-up", "in play"])
@pytest.mark.parametrize("blind", ["()", "[(seat + 1) % 3]"], ids=["the deck", "one rival"])
def test_a_hand_that_any_rival_can_see_is_refused(blind, deal):
    assert refusal(cards(blind, deal)).endswith('public = ("people.hand",)')


@pytest.mark.parametrize("blind", [RIVALS, "[seat]"], ids=["its own", "all but its own"])
def test_a_hand_may_be_its_owners_secret_or_a_secret_from_its_owner(blind):
    assert tuner.check(own(cards(blind))) == []


LATE = """
import itertools, random
import pandas as pd
class Late:
    def __init__(self, rng):
        self.deck, self.hands, self.moves = list(range(8)), [[], []], 0
        self.own = random.Random(rng.random())
        SET_UP
    def whose_turn(self): return self.moves % 2 if self.moves < 4 else None
    def legal_moves(self): return [0, 1]
    def play(self, move, rng):
        seat, self.moves = self.moves % 2, self.moves + 1
        MOVE
    def scores(self): return [self.moves, 0]
    def reshuffle(self, seat, rng): RESHUFFLE
"""
MIXED, DRAWN = "rng.shuffle(self.deck)", "self.hands[seat].append(self.deck.pop())"
DEALT = "self.hands = [rng.sample(self.deck, 3) for _ in range(2)]"
LEAKS = {
    "drawn from a hidden deck": (MIXED, DRAWN, MIXED, "hands"),
    "drawn from a bag": ("pass", DRAWN.replace("pop()", "pop(rng.randrange(4))"), "pass", "hands"),
    "shuffled by its own dice": ("pass", "self.own.shuffle(self.deck)", "pass", "deck"),
    "only reordered": (DEALT, "pass", "rng.shuffle(self.hands[1 - seat])", "hands"),
    "an iterator": (f"{MIXED}; self.deck = itertools.cycle(self.deck)", "pass", "pass", "deck"),
    "a dict's order": (f"{MIXED}; self.deck = dict.fromkeys(self.deck)", "pass", "pass", "deck"),
    "a table": (f"{MIXED}; self.deck = pd.DataFrame(self.deck)", "pass", "pass", "deck"),
}


def late(set_up, move, reshuffle):
    return LATE.replace("SET_UP", set_up).replace("MOVE", move).replace("RESHUFFLE", reshuffle)


@pytest.mark.parametrize("leak", LEAKS.values(), ids=LEAKS)
def test_a_secret_is_found_however_it_is_dealt_or_held(leak):
    assert refusal(late(*leak[:3])).endswith(f'public = ("{leak[3]}",)')


@pytest.mark.parametrize(
    "move", ["self.dice = [rng.randint(1, 6) for _ in range(5)]", "self.hands[seat].append(move)"]
)
def test_dice_on_the_table_and_moves_in_plain_view_are_no_secret(move):
    assert tuner.load(own(late("pass", move, "pass")))


def test_check_says_what_each_bot_sees(cli):
    line = cli("check", write("game.py", cards(RIVALS))).stdout.splitlines()[2]
    seen, hidden = line.split("Hidden from it")
    assert seen == "Seat 2's bot sees moves, people[1].hand. "
    assert hidden.endswith(": deck, people[0].hand, people[2].hand.")


CALLS = """
import random
import numpy as np
class Table:
    __slots__ = ("dice",)
class Calls:
    # Each seat calls three coins, which come from a generator that the game keeps.
    def __init__(self, rng):
        self.table, self.right, self.calls = Table(), [0, 0], 0
        self.table.dice = DICE(rng.getrandbits(31))
    def whose_turn(self): return None if self.calls == 6 else self.calls % 2
    def legal_moves(self): return [0, 1]
    def play(self, move):
        self.right[self.calls % 2] += int(move == (self.table.dice.random() < 0.5))
        self.calls += 1
    def scores(self): return self.right
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    "dice", ["random.Random", "np.random.RandomState", "np.random.default_rng"]
)
def test_the_search_cannot_foresee_a_generator_of_the_games_own(dice):
    players = [{"bot": "search", "skill": 0.45}, {"skill": "random"}]
    match = tuner.load(own(CALLS.replace("DICE", dice), players=players)).base.match
    # Seeing ahead, it calls 2.4 of 3. An honest 1.5 has a standard error of 0.11 here.
    assert match.play(1, range(1, 61)).columns["score_1"].mean() < 1.85
