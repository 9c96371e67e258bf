"""Games that are written with `turn` and `ask`."""

from pathlib import Path
from random import Random

import pytest
from own_games import own

import tuner
from tuner.core import conformance

WHISPER = (Path(__file__).parents[1] / "benchmarks/games/whisper.py").read_text(encoding="utf-8")

DRAFT = """
import random, tuner
class Draft:
    # All keep a card at once, and pass the rest on. One seat then bets in secret on a die.
    players = 3
    def __init__(self, rng):
        self.deck, self.own = tuner.Pile([1, 2, 3, 4, 5, 6] * 2), random.Random(rng.random())
        self.hands = [tuner.Pile(seen_by=seat) for seat in range(3)]
        self.kept = [tuner.Pile(seen_by=seat) for seat in range(3)]
        self.rounds = 0
    def turn(self, seat, ask, rng):
        self.deck.shuffle(rng)
        for hand in self.hands: self.deck.deal(hand, 2 - len(hand))
        for each, card in ask.all("keep", dict(enumerate(self.hands))).items():
            self.hands[each].move(card, self.kept[each])
        self.hands[0].swap(self.hands[1])
        bet = ask(seat, "bet", ["odd", "even"], secret=True)
        rival = ask((seat + 1) % 3, "reward", [tuner.seat(0), tuner.seat(2)])
        if (bet == "odd") == (rng.randint(1, 6) + self.own.randint(0, 1)) % 2:
            self.deck.deal(self.kept[rival])
        self.rounds += 1
        return (seat + 2) % 3
    def over(self): return self.rounds == 2
    def scores(self): return [sum(kept) for kept in self.kept]
"""

CALL = """
import tuner
class Call:
    # Seat 1 draws a card, and seat 2 calls its colour. No honest player beats a half.
    def __init__(self, rng):
        self.deck, self.hand, self.right = tuner.Pile(["red", "black"]), tuner.Pile(seen_by=0), None
        self.deck.shuffle(rng)
    def turn(self, seat, ask):
        self.deck.deal(self.hand)
        truth = TRUTH
        self.right = ask(1, "call", ["red", "black"]) == truth
    def over(self): return self.right is not None
    def scores(self): return [not self.right, bool(self.right)]
"""
DRAWN, CHOSEN = "self.hand[0]", "ask(0, 'pick', ['red', 'black'], secret=True)"


def match_of(source, **keys):
    return tuner.load(own(source, **keys)).base.match


@pytest.mark.slow
@pytest.mark.parametrize("source", [WHISPER, DRAFT], ids=["whisper", "draft"])
def test_stepping_replaying_and_playing_on_agree_with_straight_play(source, monkeypatch):
    monkeypatch.setattr("tuner.adapters.python.viewing.GUESSES", 3)
    match = match_of(source, players=3, skill="random")
    assert conformance.faults(match, games=4, stories=2) == []
    assert conformance.stepping_faults(match, 3) == []


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["counter", "search", "learner"])
def test_what_a_seat_has_not_seen_changes_neither_its_view_its_options_nor_its_choice(
    bot, one_training, monkeypatch
):
    monkeypatch.setattr("tuner.adapters.python.self_play.SURVEY_GAMES", 8)
    source = WHISPER.replace("    players =", "    training_games = 48\n    players =")
    match, rng = (
        match_of(source, players=3, bot=bot, skill=0.3 if bot == "search" else 1),
        Random(1),
    )
    changed = 0
    for game in range(1, 5):
        real = match.start(1, game)
        while (seat := real.seat) is not None:
            other = real.reshuffled(looker := rng.choice([seat, seat, 0, 1, 2]), rng.getrandbits(9))
            assert other.view(looker) == real.view(looker)
            changed += other.view((looker + 1) % 3) != real.view((looker + 1) % 3)
            if looker == seat:
                assert other.legal_moves() == real.legal_moves()
                for each in (real, other):
                    each._referee.rngs[seat].seed(game)
                assert other.bots_move() == real.bots_move()
            real.play(rng.choice(real.legal_moves()))
    assert changed > 10


@pytest.mark.slow
@pytest.mark.parametrize("truth", [DRAWN, CHOSEN], ids=["a card", "a secret answer"])
def test_the_search_cannot_read_a_variable_of_the_turn(truth):
    players = [{"skill": "random"}, {"bot": "search", "skill": 0.3}]
    match = match_of(CALL.replace("TRUTH", truth), players=players)
    assert 0.3 < match.play(1, range(1, 61)).columns["win_2"].mean() < 0.7
    shown = match_of(CALL.replace("TRUTH", f"self.hand.show(1) or {DRAWN}"), players=players)
    assert shown.play(1, range(1, 11)).columns["win_2"].all()


def test_a_fresh_deal_agrees_with_what_was_said_in_this_turn():
    said = CALL.replace("TRUTH", "ask(0, 'say', self.hand)")
    position = match_of(said, skill="random").start(1, 1)
    position.watch([1])
    (heard,) = [v.frame.events[0] for v in position.seen(1) if v.mover == 0]
    for seed in range(8):
        other = position.reshuffled(1, seed)
        other.play(heard.replace("Seat 1: say", "call"))
        assert other.story().metrics["win_2"]


def test_a_card_that_is_moved_in_secret_cannot_be_followed():
    passing = CALL.replace("self.deck.deal(self.hand)", "self.deck.deal(self.hand, 2)").replace(
        "TRUTH", f"self.hand.show(1) or self.hand.move({CHOSEN}, self.deck)"
    )
    position = match_of(passing, skill="random").start(1, 1)
    position.play("pick red")
    decks = [position.view(seat).zones[0] for seat in (0, 1)]
    assert [([card.name for card in d.cards], d.unseen) for d in decks] == [(["red"], 0), ([], 1)]


def test_a_person_hears_the_public_answers_and_sees_their_own_cards():
    names = [{"name": name, "skill": "random"} for name in ("Ida", "Joss", "Kit")]
    position = match_of(DRAFT, players=names).start(1, 2)

    position.watch([0, 2])

    def heard(seat):
        said = (event for view in position.seen(seat) for event in view.frame.events)
        return [event for event in said if event.startswith(("Ida:", "Ida has"))]

    position.play(kept := position.legal_moves()[0])
    assert (heard(0), heard(2)) == ([f"Ida: {kept}"], ["Ida has chosen."])
    assert position.view(0).panels[1].zones[0].unseen == 2
    while position.legal_moves()[0] != "reward Ida":
        position.play(position.legal_moves()[0])
    assert position.legal_moves() == ["reward Ida", "reward Kit"]
    assert heard(2) == ["Ida has chosen.", f"Ida: {kept}", "Ida: bet (in secret)"]


def test_straight_play_copies_nothing(monkeypatch):
    match = match_of(WHISPER, bot="counter")
    monkeypatch.delattr("tuner.adapters.python.turn_state.copied")
    assert match.play(1, range(1, 4)).columns["turns"].all()


SMALL = """
import tuner
class Small:
    def __init__(self, rng):
        self.deck, self.hand, self.turns = tuner.Pile("abcd"), tuner.Pile(seen_by=0), 0
        self.kept = None
    def turn(self, seat, ask):
        self.turns += 1
        ask(seat, "go", ["left", "right"])
    def over(self): return self.turns > 3
    def scores(self): return [self.turns, 0]
    def bot_first(self, seat, question, options): return options[0]
"""
ASK, SET_UP = 'ask(seat, "go", ["left", "right"])', "self.kept = None"
MISTAKES = {
    "no options": (ASK, 'ask(seat, "go", self.hand)', r"(?s)line 9.*no option to pick"),
    "a seat from 1": (ASK, 'ask(2, "go", [1])', r"(?s)line 9.*seat from 0 to 1"),
    "options as a text": (ASK, 'ask(seat, "go", "left")', r"(?s)line 9.*list of options"),
    "a list for all": (ASK, 'ask.all("go", [1, 2])', r"(?s)line 9.*dict of each seat"),
    "a card not held": (ASK, 'self.deck.move("z", self.hand)', r"(?s)line 9.*'z', which is not"),
    "dealing to a list": (ASK, "self.deck.deal([])", r"(?s)line 9.*another `tuner.Pile`"),
    "a pile as a list": (SET_UP, "rng.shuffle(self.deck)", r"(?s)line 6.*changes only by"),
    "seen by a word": (SET_UP, "tuner.Pile(seen_by='me')", r"(?s)line 6.*or \"all\""),
    "returning a move": (ASK, f"return {ASK}", "from `turn`. Expected the seat that is next"),
    "hiding a method": (SET_UP, "self.turn = 0", "hides its method `turn`"),
    "no ask": ("seat, ask)", "seat, rng)", r"(?s)game.py:7.*turn\(self, seat, ask, rng\)"),
    "an old bot": ("seat, question, options)", "rng)", r"(?s)game.py:12.*seat, question, options"),
    "a wrong answer": ("options[0]", "0", "answer `0` to `go`"),
    "no over": ("def over", "def ended", "`Small` has no `over`"),
    "never over": ("self.turns > 3", "False\n    max_moves = 9", "before `over` is true"),
    "catching all": (ASK, f"try: {ASK}\n        except: pass", "bare `except:`"),
}


@pytest.mark.parametrize(("old", "new", "said"), MISTAKES.values(), ids=MISTAKES)
def test_a_mistake_is_named_with_its_place(old, new, said):
    with pytest.raises(tuner.InputError, match=said):
        tuner.check(own(SMALL.replace(old, new), bot="first"))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (SET_UP, "self.kept = [tuner.Pile(rng.sample('abcd', 2), seen_by=n) for n in (0, 1)]"),
        (ASK, 'self.kept = ask(seat, "go", ["left", "right"], secret=True)'),
    ],
    ids=["hands that come from no deck", "a secret answer in plain view"],
)
def test_a_secret_that_no_pile_keeps_is_refused(old, new):
    with pytest.raises(tuner.InputError, match=r'public = \("kept",\)'):
        tuner.load(own(SMALL.replace(old, new)))


def test_a_game_that_is_told_its_moves_may_keep_its_cards_in_piles():
    moves = """
    def whose_turn(self): return None if self.hand else 1
    def legal_moves(self): return ["red", "black"]
    def play(self, move): self.right = move == self.deck[0]; self.deck.deal(self.hand)
"""
    source = CALL.replace("TRUTH", "0").replace("def turn", "def unused") + moves
    match = match_of(source, bot="search", skill=0.3)
    assert 0.3 < match.play(1, range(1, 61)).columns["win_2"].mean() < 0.7


@pytest.mark.slow
@pytest.mark.parametrize("name", ["smugglers", "lanterns"])
def test_a_starter_is_sound(name):
    assert tuner.check(tuner.load(tuner.new(name), set={"skill": "random"})) == []


def test_four_experts_get_the_learner_with_no_trial(no_kept_training, monkeypatch):
    monkeypatch.setattr("tuner.adapters.python.self_play.SURVEY_GAMES", 1)
    monkeypatch.setattr("tuner.adapters.learner.stages._Practice", None)
    chosen = match_of(WHISPER, players=4, skill="expert")._selector.selection()
    assert (chosen.bot.name, "too slow" in chosen.reason) == ("learner", True)


SEALED = """
import tuner
class Sealed:
    # After a long walk, seat 1 seals a number. On its own turn, seat 2 guesses it.
    training_games = 48
    def __init__(self):
        self.time, self.right, self.bid = 0, 0, -1
        self.purse, self.fist = tuner.Pile(["coin"] * 2, seen_by=0), tuner.Pile(seen_by=0)
    def turn(self, seat, ask):
        self.time += 1
        if self.time == 199:
            bid = ask(0, "bid", [0, 1, 2], secret=True)
            KEEP
        elif self.time == 200:
            self.right = ask(1, "guess", [0, 1, 2]) == max(self.bid, len(self.fist))
        else:
            ask(seat, "walk", ["left", "right"])
    def over(self): return self.time >= 200
    def scores(self): return [1 - self.right, int(self.right)]
"""


@pytest.mark.parametrize(
    ("keep", "named"),
    [("self.bid = bid", "`bid`"), ("self.purse.deal(self.fist, bid)", "cards in `fist`")],
)
def test_a_late_secret_that_a_bot_could_read_or_count_is_refused(keep, named):
    with pytest.raises(tuner.InputError, match=named):
        tuner.load(own(SEALED.replace("KEEP", keep)))


def test_the_learner_is_not_shown_a_secret_that_comes_up_once_in_a_long_game(monkeypatch):
    monkeypatch.setattr("tuner.adapters.python.self_play.SURVEY_GAMES", 8)
    monkeypatch.setattr("tuner.adapters.python.self_play.LOOKS_A_GAME", 0)
    keep = "self.bid = bid; self.right = ask(1, 'call', [0, 1, 2]) == bid; self.bid = -1"
    survey = tuner.load(own(SEALED.replace("KEEP", keep))).base.match._learner.game.survey()
    assert survey.has_words
    assert "bid" not in repr(survey.layout[1])


def test_a_replay_shows_each_turn_as_it_ends_though_it_asks_nothing():
    source = """
class Count:
    def __init__(self): self.time = 0
    def turn(self, seat, ask):
        self.time += 1
        if self.time == 3: ask(seat, "say", ["a", "b"])
    def over(self): return self.time == 5
    def scores(self): return [1, 0]
    def __str__(self): return f"time {self.time}"
"""
    frames = tuner.replay(own(source, skill="random")).data["frames"]
    assert [(each["turn"], each["status"]) for each in frames] == [
        (turn, [f"time {turn}"]) for turn in range(6)
    ]
