"""What a card is worth, against games in which that is known exactly."""

import itertools

import pytest
from own_games import MARKET, own
from positions import write

import tuner
from tuner.adapters.learner import survey
from tuner.commands.cards import moves, report
from tuner.commands.cards.result import Cards
from tuner.core.stats import Estimate
from tuner.studies import bots

SHEET = "name,cost,power\nwand,2,5\nstick,1,1\nrelic,5,4\nblank,0,0\n"
STALLS = """
class Stalls:
    # Two picks each. A coin or a wand must be bought first, and only a wand is played afterwards.
    def __init__(self): self.made, self.step = [[], []], 0
    def whose_turn(self): return self.step // 3 if self.step < 6 else None
    def legal_moves(self):
        offers = [["buy coin", "buy dud"], ["buy wand", "buy dud"], ["play wand"]][self.step % 3]
        can = self.step % 3 < 2 or "buy wand" in self.made[self.step // 3]
        return offers * can + ["end"]
    def play(self, move):
        self.made[self.step // 3].append(move)
        self.step += 1
    def scores(self): return [own.count("buy coin") + own.count("play wand") for own in self.made]
"""


@pytest.fixture(autouse=True)
def short_training(no_kept_training, self_play_alone, monkeypatch):
    monkeypatch.setattr(survey, "MOST_GAMES", 20 * survey.BATCH)
    monkeypatch.setattr(bots, "BOUT_GAMES", 8)


def share_with(lead):
    """Of a player who adds `lead` to a die, against one who adds nothing."""
    rolls = [a + lead - b for a, b in itertools.product(range(6), repeat=2)]
    return sum((roll > 0) + (roll == 0) / 2 for roll in rolls) / 36


@pytest.mark.slow
def test_a_strong_card_is_found_with_its_worth_and_its_price(cli):
    write("cards.csv", SHEET)
    result = tuner.cards(own(MARKET, bot="greedy"), games=1500)
    wand, *others = result.data["cards"]
    assert wand["move"] == "buy wand"
    assert wand["worth"]["low"] < 0.5 - share_with(-3) < wand["worth"]["high"]
    assert wand["taken"]["mean"] > 0.95
    assert [card["worth"]["low"] <= 0 for card in others] == [True] * 3
    # At 4 it leads by 1, which is worth 15.3 points. At 5 it is as good as nothing.
    assert wand["prices"][-1]["cost"] in (4, 5)
    said = " ".join(result.findings)
    assert result.findings[0].startswith("“buy wand” is too strong")
    assert "is no longer a must" in said
    assert "“buy relic”" in next(each for each in result.findings if "taken:" in each)
    assert "in place of `greedy`" in result.data["warnings"][0]
    assert "buy wand" in cli("report", result.save()).stdout


def test_a_card_whose_range_reaches_the_line_is_named_beside_one_that_is_past_it():
    write("cards.csv", SHEET)
    stored = Cards.model_validate(tuner.cards(own(MARKET), games=100, budget=0).data)
    worths = [Estimate(0.3, 0.1, 0.5, 100), Estimate(0.25, 0.2, 0.3, 100)]
    worths += [Estimate(0.05, -0.1, 0.2, 100), Estimate(0.1, 0.06, 0.14, 100)]
    for card, worth in zip(stored.cards, worths, strict=True):
        card.worth, card.takers = worth, Estimate(1.0, 0.9, 1.0, 100)
    verdicts = [report.verdict(stored, card) for card in stored.cards]
    assert verdicts == ["may be too strong", "too strong", "unclear", "useful"]
    unclear = f"“{stored.cards[2].move}”, which could be as much as 20"
    assert unclear in report.answer(stored).sentences[2]
    assert (
        f"“{stored.cards[0].move}” may be too strong as well" in report.answer(stored).sentences[1]
    )


@pytest.mark.slow
def test_a_card_that_does_nothing_is_never_called_strong():
    write("cards.csv", "name,cost,power\nblank,0,0\nstick,1,1\n")
    for seed in range(20):
        result = tuner.cards(own(MARKET), games=100, seed=seed)
        assert result.findings[0].startswith("Nothing is clearly too strong")


@pytest.mark.slow
def test_a_card_stands_for_its_play_and_basic_cards_are_set_apart():
    found = tuner.cards(own(STALLS), games=100).data
    assert [card["move"] for card in found["cards"]] == ["buy wand", "buy dud"]
    assert [card["move"] for card in found["staples"]] == ["buy coin"]
    assert found["left_out"] == ["end", "play wand"]
    only = tuner.cards(own(STALLS), games=100, moves="play *").data["cards"]
    assert [(card["move"], round(card["worth"]["mean"], 1)) for card in only] == [
        ("play wand", 0.5)
    ]
    with pytest.raises(tuner.InputError, match="no move fits `sell`"):
        tuner.cards(own(STALLS), games=100, moves="sell")


HANDS = """
import tuner
class Hands:
    # Each seat draws a card, and the higher wins, whatever they say.
    def __init__(self, rng, ranks={"ace": 3, "king": 2, "jack": 1}):
        self.ranks, self.deck = ranks, tuner.Pile([*ranks] * 2)
        self.hands = [tuner.Pile(seen_by=seat) for seat in (0, 1)]
        self.deck.shuffle(rng)
    def turn(self, seat, ask):
        self.deck.deal(self.hands[seat])
        ask(seat, "", [("play", self.hands[seat][0]), ("guess", "ace"), "pass"])
    def over(self): return all(self.hands)
    def scores(self): return [sum(map(self.ranks.get, hand)) for hand in self.hands]
"""
IN_LISTS = """
class Hands:
    def __init__(self, rng):
        self.deck, self.seat = rng.sample(["ace", "king", "jack"] * 2, 6), 0
        self.hands = [[self.deck.pop()], [self.deck.pop()]]
    def whose_turn(self): return self.seat if self.seat < 2 else None
    def legal_moves(self): return [f"play {self.hands[self.seat][0]}", "pass"]
    def play(self, move): self.seat += 1
    def scores(self): return [["jack", "king", "ace"].index(hand[0]) for hand in self.hands]
    def reshuffle(self, seat, rng):
        cards = rng.sample(self.deck + self.hands[1 - seat], 5)
        self.deck, self.hands[1 - seat] = cards[1:], cards[:1]
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "ace"), [(HANDS, 0.551), (IN_LISTS, 0.6)], ids=["piles", "lists"]
)
def test_a_dealt_card_is_worth_what_it_adds_when_it_is_dealt(source, ace):
    result = tuner.cards(own(source, skill="random"), games=200)
    # An ace wins 90%, a king 50% and a jack 10%. Each is held against the mean of the other two.
    # A card dealt later is held against the five that are left, where an ace adds 0.5.
    exact = {"ace": ace, "king": 0.0, "jack": -ace}
    assert [card["move"] for card in result.data["cards"]] == [*exact]
    for card in result.data["cards"]:
        assert card["worth"]["low"] < exact[card["move"]] < card["worth"]["high"]
        assert card["worth"]["high"] - card["worth"]["low"] < 0.3
    assert result.findings[0].startswith("“ace” is too strong")


GOAL = """
class Goal:
    # The first seat with a crown and four sticks wins. A wand counts as two.
    training_games = 240
    def __init__(self, size={"crown": 0, "wand": 2, "stick": 1}):
        self.size, self.own, self.crowned, self.seat = size, [0, 0], [False, False], 0
    def whose_turn(self): return None if any(self.scores()) else self.seat
    def legal_moves(self): return [("buy", name) for name in self.size]
    def play(self, move):
        self.own[self.seat] += self.size[move[1]]
        self.crowned[self.seat] |= move[1] == "crown"
        self.seat = 1 - self.seat
    def scores(self): return [self.crowned[n] and self.own[n] >= 4 for n in (0, 1)]
"""


@pytest.mark.slow
def test_what_one_must_buy_to_win_is_not_too_strong(one_training):
    found = tuner.cards(own(GOAL), games=60, budget=0).data
    assert [(card["move"], card["needed"]) for card in found["staples"]] == [("buy crown", True)]
    assert [card["move"] for card in found["cards"]] == ["buy wand", "buy stick"]


def test_a_barred_special_card_is_never_played():
    deck = dict.fromkeys(("bug", "glitch"), 20)
    seats = [{"barred": ["bug"]}, {}]
    match = tuner.load(
        {"game": "shared-bots", "players": seats, "rules": {"deck": deck}}
    ).base.match
    offers = {
        (d.seat, move.split()[1])
        for d in match.decisions(1, 1)
        for move in d.offered
        if move.startswith("play ")
    }
    assert {(0, "Glitch"), (1, "Bug")} <= offers
    assert (0, "Bug") not in offers


@pytest.mark.slow
def test_every_special_card_of_shared_bots_is_tried():
    found = tuner.cards({"game": "shared-bots", "skill": "novice", "players": 2}, games=30).data
    assert len(found["cards"]) == 9
    assert all(0 <= card["taken"]["low"] <= card["taken"]["high"] <= 1 for card in found["cards"])


def test_a_game_with_nothing_to_bar_is_refused():
    with pytest.raises(tuner.InputError, match="no cards or moves to bar in Robotron"):
        tuner.cards("robotron")
    with pytest.raises(tuner.InputError, match="seats that play to beat each other"):
        tuner.cards("stomper")


def test_only_the_move_that_pays_has_the_cards_cost():
    cards = moves.cards_in({"cards": {"pear": {"cost": 5}, "weed": {"cost": 0}}})
    assert [*moves.costs_of(["prune weed", "buy pear", "prune pear"], cards)] == ["buy pear"]
    assert [*moves.costs_of(["plant pear", "pass"], cards)] == ["plant pear"]
