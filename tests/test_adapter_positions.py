"""Stepping a designer's own game, and what each seat sees of it."""

import re

import pytest
from own_games import LOTTERY, PIG, own

import tuner
from tuner.adapters.python import viewing
from tuner.adapters.python.table import Seen, Table
from tuner.core import conformance
from tuner.core.game import IllegalMove

TRICKS = """
class Tricks:
    # The higher card takes the trick, which is worth a roll of the die.

    def __init__(self, rng):
        self.rng, self.deck = rng, rng.sample(range(10, 30), 20)
        self.hands = [[self.deck.pop() for _ in range(4)] for _ in range(2)]
        self.laid, self.won = [], [0, 0]

    def whose_turn(self): return len(self.laid) if self.hands[1] else None
    def legal_moves(self): return [("lay", card) for card in self.hands[len(self.laid)]]
    def scores(self): return self.won
    def bot_careless(self): return self.rng.choice(self.legal_moves())

    def play(self, move, rng):
        self.hands[len(self.laid)].remove(move[1])
        self.laid.append(move[1])
        if len(self.laid) == 2:
            self.won[self.laid[1] > self.laid[0]] += rng.randint(1, 6)
            self.laid = []

    def reshuffle(self, seat, rng):
        unseen, held = self.hands[1 - seat] + self.deck, len(self.hands[1 - seat])
        rng.shuffle(unseen)
        self.hands[1 - seat], self.deck = unseen[:held], unseen[held:]

    def __str__(self):
        return f"Hands: {self.hands}\\nDeck: {self.deck}\\nDie: {self.rng.randint(1, 6)}"
"""
SOLO = """
class Step:
    def __init__(self, size): self.size = size

class Climb:
    # It rolls to find its moves, and they print as memory addresses.
    players = 1

    def __init__(self, rng): self.rng, self.height, self.left = rng, 0, 5
    def whose_turn(self): return 0 if self.left else None
    def legal_moves(self): return [Step(0), Step(0), Step(self.rng.randint(1, 6))]
    def play(self, move): self.height, self.left = self.height + move.size, self.left - 1
    def scores(self): return [self.height]
    def __str__(self): return f"{self.height} {[Step(0)]}"
"""
# Its moves are the same whenever they are listed, as a reshuffled position's must be.
STEADY = SOLO.replace("self.rng.randint(1, 6)", "self.left")
OWN_VIEW = "    def view(self, seat): return f'Mine: {self.hands[seat]}'"


def match_of(source, **keys):
    usual = {"skill": "novice"} | ({} if source == PIG else {"bot": "search"})
    return tuner.load(own(source, **usual | keys)).base.match


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "seats", "keys"),
    [
        (TRICKS, 2, {}),
        (TRICKS, 2, {"players": [{"bot": "careless"}, {"skill": "random"}]}),
        (TRICKS + OWN_VIEW, 2, {}),
        (STEADY, 1, {}),
        (LOTTERY, 2, {}),
        (PIG, 1, {}),
    ],
    ids=["hands", "named bot", "own view", "solo", "no decision", "function"],
)
def test_it_conforms(source, seats, keys):
    match = match_of(source, **keys)
    assert conformance.faults(match, games=8) == []
    assert [f for n in (1, 2) for f in conformance.stepping_faults(match, seats, game=n)] == []


def test_a_seat_sees_its_hand_but_no_other_nor_the_deck_nor_the_die():
    position = match_of(TRICKS).start(1, 1)
    hand = [int(move.split()[1]) for move in position.legal_moves()]
    assert position.view(0).frame.status == [
        f"Hands: [{hand}, [?, ?, ?, ?]]",
        f"Deck: [{', '.join('?' * 12)}]",
        "Die: ?",
    ]
    assert position.view(1).frame.status[0].startswith("Hands: [[?, ?, ?, ?], [")
    view = position.view(0)
    assert [int(card.name) for card in view.hand[0].cards] == hand
    hidden = [*view.zones, *view.panels[1].zones]
    assert [(zone.cards, zone.unseen) for zone in hidden] == [([], 12), ([], 4)]


def test_secrets_of_varying_length_are_hidden_whole():
    source = TRICKS.replace("{self.deck}", "{'x ' * self.deck[0]}end")
    assert match_of(source).start(1, 1).view(0).frame.status[1] == "Deck: " + "x " * 10 + "?end"


def test_a_game_that_deals_and_says_nothing_of_secrets_is_not_shown():
    position = match_of(TRICKS.replace("def reshuffle", "def unused"), skill="random").start(1, 1)
    view = position.view(0)
    assert not re.search(r"\d", " ".join(view.frame.status))
    assert not (view.hand or view.zones or view.gauges or view.panels[1].zones)


def test_a_leak_is_caught(monkeypatch):
    leaky = match_of(TRICKS + OWN_VIEW.replace("[seat]", ""))
    assert "can see another hand" in " ".join(conformance.stepping_faults(leaky, 2))
    monkeypatch.setattr(Table, "seen_by", lambda _, seat, state: Seen({}, viewing.shown(state)))
    assert "can see another hand" in " ".join(conformance.stepping_faults(match_of(TRICKS), 2))


def test_moves_are_distinct_words_without_addresses():
    position = match_of(STEADY).start(1, 1)
    assert position.legal_moves() == ["Step size=0", "Step size=0 (2)", "Step size=5"]
    position.play("Step size=5")
    position.let_bots_play()
    assert position.story().frames[1].status == ["5 [Step]"]


def test_looking_uses_no_luck_even_where_listing_moves_rolls():
    match = match_of(SOLO)
    position = match.start(1, 1)
    while position.seat is not None:
        position.view(0)
        position.reshuffled(0, 5).let_bots_play()
        assert position.legal_moves() == position.legal_moves()
        position.play(position.bots_move())
    assert position.story() == match.retell(1, 1)
    assert position.story().metrics["score_1"] == match.play(1, range(1, 2)).columns["score_1"][0]


def test_a_person_plays_one_seat_and_asking_the_bot_changes_nothing():
    match, stories = match_of(TRICKS, players=[{}, {"bot": "careless"}]), []
    for asks in (False, True):
        position = match.start(1, 1)
        for _ in range(4):
            position.let_bots_play(people=[1])
            assert position.seat == 1
            move = position.legal_moves()[0]
            if asks and len(position.legal_moves()) > 1:
                assert position.bots_move() in position.legal_moves()
            position.play(move)
            if position.seat is not None:
                with pytest.raises(ValueError, match="not over"):
                    position.story()
        stories.append(position.story())
    assert stories[0] == stories[1]


def test_a_functions_game_is_over_as_soon_as_it_starts():
    position = match_of(PIG).start(1, 1)
    assert (position.seat, position.legal_moves()) == (None, [])
    with pytest.raises(IllegalMove, match="The game is over"):
        position.play("roll")


def test_a_seats_own_keys_called_style_and_player_keep_their_meaning():
    source = LOTTERY.replace("talent", "style").replace("level", "player")
    match = match_of(source, players=[{"style": 0, "player": 1}, {}])
    assert match.play(1, range(1, 30)).columns["win_2"].all()
