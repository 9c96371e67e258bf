"""The bot that learns a class game, the choice of bot, and what a report says of them."""

import pickle
import shutil
import tracemalloc
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise, product
from pathlib import Path
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest
from own_games import NIM, near, own
from positions import write

import tuner
from benchmarks import strength
from tuner.adapters.learner import cache, network, stages
from tuner.adapters.learner.training import Training
from tuner.adapters.learner.warm_start import WarmStart
from tuner.adapters.python import features
from tuner.adapters.python.reader import reader
from tuner.adapters.python.sights import Sights
from tuner.core import conformance, contest
from tuner.core.game import Player
from tuner.core.training import carry_on
from tuner.runner import progress, workers

pytestmark = pytest.mark.usefixtures("one_training")


@pytest.fixture
def practice(monkeypatch):
    """How many games each stage of training played, in this process."""
    played, go_on = [], Training.go_on
    monkeypatch.setattr(Training, "go_on", lambda *given: played.append(given[2]) or go_on(*given))
    return played


def learner(source, **keys):
    return own(source, **{"bot": "learner", "skill": "expert"} | keys)


def match_of(source, **keys):
    return tuner.load(learner(source, **keys)).base.match


def mean(match, name, games=400):
    return match.play(1, range(1, games + 1)).columns[name].mean()


def share(match, one, others, games=300):
    seats = range(len(match.players))
    tables = [match.reseated([one if n == seat else others for n in seats]) for seat in seats]
    played = [table.play(1, range(1, games + 1)).columns for table in tables]
    return np.mean([contest.shares(each, match.outcomes)[n] for n, each in enumerate(played)])


def test_the_policys_gradient_is_the_slope_of_what_it_maximizes():
    rng, legal, gain, bonus = np.random.RandomState(1), [0, 1, 2], 0.7, 0.3
    inputs, seen = rng.normal(size=(2, 1, 5)).astype(np.float32)
    # Each move has two terms: an output of its own, and one that they share. Each has its input.
    terms = np.float32([[(2, 0, 0), (n, 0, 1.0), (3, n + 1, 0.5)] for n in legal])
    first, second = np.zeros((5, 5, 10), np.float32), np.zeros((5, 6, 4), np.float32)
    first[0], second[0] = rng.normal(size=(5, 10)) / 2, rng.normal(size=(6, 4)) / 2

    def chances(first):
        units = inputs[0].astype(float) @ first
        outputs = units[6:] + np.maximum(units[:6], 0) @ second[0]
        odds = np.exp(outputs[:3] * seen[0, 0] + outputs[3] * seen[0, 1:4] * 0.5)
        return odds / odds.sum()

    def aim(first):
        return gain * chances(first)[1] / old - bonus * chances(first) @ np.log(chances(first))

    old, steps = chances(first[0])[1], 1e-5 * np.eye(50).reshape(50, 5, 10)
    slopes = [(aim(first[0] + step) - aim(first[0] - step)) / 2e-5 for step in steps]
    decision = seen, terms, np.array(legal), np.array([0, 3]), np.array([1]), np.float32([old])
    network.improve_policy(
        inputs, *decision, np.float32([gain]), np.array([0]), first, second, 0.0, 0, bonus
    )
    # After one step, Adam's momentum is a tenth of the loss's gradient.
    found = -10 * network.MINIBATCH * first[network.MOMENTUM].ravel()
    assert found == pytest.approx(slopes, abs=1e-4)


@pytest.mark.slow
def test_it_solves_nim_and_each_skill_beats_the_one_below():
    # From ten sticks, the first player wins by always leaving a multiple of four.
    match = match_of(NIM, rules={"sticks": 10})
    assert mean(match, "win_1") > 0.95
    for worse, better in pairwise(
        Player(skill, bot=match.players[0].bot) for skill in (0, 0.3, 0.6, 1)
    ):
        # An even share is 0.5, give or take 0.014.
        assert share(match, better, worse, 600) > 0.53


SHELLS = """
class Shells:
    # Seat 1 may peek at the pea, and both then point at a shell.
    training_games = 9600

    def __init__(self, rng):
        pea = rng.randrange(3)
        self.pea, self.guesses = SECRET, []
    def whose_turn(self): return len(self.guesses) if len(self.guesses) < 2 else None
    def legal_moves(self): return [0, 1, 2]
    def play(self, move): self.guesses.append(move == WHERE)
    def scores(self): return self.guesses + [0] * (2 - len(self.guesses))
    def reshuffle(self, seat, rng):
        pea = rng.randrange(3)
        if seat == 1: self.pea = SECRET
"""
PEAS = {
    "number": ("pea", "self.pea"),
    "text": ("'abc'[pea]", "'abc'.index(self.pea)"),
    "hand": ("['x', 'y', 'abc'[pea]]", "'abc'.index(self.pea[2])"),
    "length": ("[0] * pea", "len(self.pea)"),
    "mapping": ("{'abc'[pea]: 1}", "'abc'.index(*self.pea)"),
    "object": ("type('Card', (), {})(); self.pea.at = pea", "self.pea.at"),
}


def shells(kind="number"):
    secret, where = PEAS[kind]
    source = SHELLS.replace(
        "self.pea, self.guesses = SECRET, []", "self.guesses = []; self.pea = SECRET"
    )
    return source.replace("SECRET", secret).replace("WHERE", where)


@pytest.mark.slow
@pytest.mark.parametrize("kind", PEAS)
def test_it_uses_what_its_seat_may_see_and_nothing_else(kind):
    columns = match_of(shells(kind)).play(1, range(1, 1501)).columns
    assert columns["score_1"].mean() > 0.9
    assert columns["score_2"].mean() == pytest.approx(1 / 3, abs=0.045)


def test_a_secret_does_not_leak_through_the_score():
    source = shells().replace(
        "[0] * (2 - len(self.guesses))", "[self.pea] * (2 - len(self.guesses))"
    )
    assert mean(match_of(source), "score_2", 1500) == pytest.approx(1 / 3, abs=0.045)


PARITY = """
class Parity:
    players, training_games, public = 1, 960, ("number",)
    def __init__(self, rng): self.number, self.right = rng.randrange(10**6), None
    def whose_turn(self): return 0 if self.right is None else None
    def legal_moves(self): return [(n, self.number) for n in (0, 1)]
    def play(self, move): self.right = move[0] == self.number % 2
    def scores(self): return [self.right or 0]
    def reshuffle(self, seat, rng): pass
"""
NAMED = "    def move_name(self, move): return move[0]\n"
FEATURES = "    def features(self, seat): return [self.number % 2]\n"


def test_a_designer_may_name_moves_and_supply_features():
    assert mean(match_of(PARITY + NAMED), "score_1") < 0.6
    assert mean(match_of(PARITY + NAMED + FEATURES), "score_1") > 0.95
    peeking = PARITY.replace("rng): pass", "rng): self.number += 1") + NAMED + FEATURES
    with pytest.raises(tuner.InputError, match="`features` that `reshuffle` changes"):
        tuner.check(learner(peeking))


@pytest.mark.parametrize("bot", ["auto", "learner"])
def test_too_many_moves_get_a_message_and_the_search(bot):
    scenario = learner(PARITY.replace("in (0, 1)", "in range(20)"), bot=bot, games=20)
    assert "over 500 distinct moves" in tuner.check(scenario)[0]
    data = tuner.run(scenario).data
    assert (data["bots"]["bot"], data["points"][0]["metrics"]["score_1"]["mean"]) == ("search", 1)
    assert "move_name" in data["warnings"][0]


SHOP = """
class Shop:
    # Each seat buys one card, and the best card wins.
    players, training_games = range(1, 9), 480
    def __init__(self, players, worth={"plum": 3, "pear": 2, "fig": 1}, colour=0):
        self.worth, self.seats, self.bought = worth, players, []
    def whose_turn(self): return len(self.bought) if len(self.bought) < self.seats else None
    def legal_moves(self): return [("buy", card) for card in self.worth]
    def play(self, move): self.bought.append(move[1])
    def scores(self):
        return [self.worth[card] for card in self.bought] + [0] * (self.seats - len(self.bought))
    def metrics(self): return {"figs": self.bought.count("fig") / self.seats}
"""


@pytest.mark.slow
def test_it_plays_one_to_eight_seats_and_bot_survives_a_sweep_of_players():
    result = tuner.sweep(learner(SHOP, games=100), vary={"players": [1, 3, 8]})
    assert (result.table.score_1 > 2.8).all()
    named = SHOP + "    def bot_frugal(self): return ('buy', 'fig')"
    result = tuner.sweep(learner(named, games=5, bot="frugal"), vary={"players": [2, 3]})
    assert list(result.table.figs) == [1, 1]


def test_a_card_made_too_strong_is_bought_at_the_point_that_has_it():
    result = tuner.sweep(learner(SHOP, players=2, games=100), vary={"rules.worth.fig": [1, 9]})
    assert list(result.table.figs.round(1)) == [0, 1]
    assert "practice for each set of rules" in " ".join(result.findings)


@pytest.fixture
def warm_starts(monkeypatch):
    monkeypatch.setattr("tuner.adapters.learner.survey.WORTH_A_WARM_START", 0)


def test_other_rules_go_on_from_the_usual_training_until_it_stops_gaining(warm_starts, practice):
    def trained(**rules):
        practice.clear()
        match = match_of(SHOP.replace("480", "1920"), players=2, rules=rules)
        return round(mean(match, "figs"), 1), sum(practice)

    assert trained(colour=1) == (0, 1920 + 480)
    assert trained() == (0, 0)
    # The first round finds the figs, and the second gains nothing more.
    assert trained(worth={"fig": 9}) == (1, 2 * 480)


def test_a_warm_start_keeps_each_weight_with_its_input_and_its_move():
    """Under other rules, any input or output may have a new place."""
    usual = tuner.load(strength.GAMES / "tricks.py").base.match._learner
    training = Training(usual.survey, 1, 0)
    training.go_on(usual.game, 96)
    start, survey = training.policy(), usual.survey
    last = survey.features - 1
    shuffled = replace(
        survey,
        moves=survey.moves[::-1],
        feature_names=survey.feature_names[::-1],
        layout=tuple(tuple((last - n, each) for n, each in own) for own in survey.layout),
        pointed_at={
            word: [(kind, last - n, scale) for kind, n, scale in own]
            for word, own in survey.pointed_at.items()
        },
    )
    warm = WarmStart(shuffled, 1, 0, start)
    moved = replace(warm.policy(), weights=warm._before)
    before, after = ([s for _, s in usual.game.play(p, 1, range(30))] for p in (start, moved))
    assert before == after


def test_a_fault_under_the_usual_rules_does_not_stop_a_run_under_others(warm_starts):
    source = SHOP.replace("self.bought.append(move[1])", "self.bought.append(move[1]); 1 / self.c")
    source = source.replace("self.worth, self.seats,", "self.c = colour; self.worth, self.seats,")
    assert mean(match_of(source, players=2, rules={"colour": 1}), "figs") < 0.1


def test_each_design_of_a_search_has_a_learner_of_its_own():
    # With the first design's learner, nobody would ever buy a fig.
    tune = {"vary": {"rules.worth.fig": [1, 9]}, "maximize": "figs", "budget": 3000}
    data = tuner.tune(learner(SHOP, players=2, games=100, tune=tune)).data
    assert data["best"]["params"]["rules.worth.fig"] == 9
    assert data["best"]["metrics"]["figs"]["mean"] > 0.9


def test_a_training_is_kept_by_source_rules_and_seed(practice):
    def trains(source=SHOP, seed=1, **keys):
        practice.clear()
        match_of(source, **keys).play(seed, range(1, 2))
        return sum(practice)

    assert [trains(), trains(), trains(skill="novice")] == [480, 0, 0]
    assert [trains(seed=2), trains(rules={"colour": 1}), trains(SHOP + "\n#")] == [480] * 3


@pytest.mark.slow
def test_an_interrupted_training_resumes_and_ends_the_same(practice, tmp_path):
    whole = match_of(NIM)._learner.policy(1, 0)
    games = sum(practice)
    shutil.rmtree(tmp_path / "learners")
    cache._recent.clear()
    first = match_of(NIM)
    for _ in range(3):
        (stage,) = first.next_stages(1)
        stage.keep(stage.run())
    cache._recent.clear()
    resumed = match_of(NIM)._learner.policy(1, 0)
    assert sum(practice) == 2 * games
    assert np.array_equal(whole.weights.first, resumed.weights.first)


@pytest.mark.slow
def test_any_number_of_jobs_gives_the_same_figures(monkeypatch, tmp_path):
    monkeypatch.setattr(workers, "PROCESSES_AFTER", 0)
    # A seed of its own, since the workers have the usual cache.
    scenario, tables = learner(NIM, games=200, skill="casual", seed=7), []
    for jobs in (1, 2):
        tables.append(tuner.sweep(scenario, vary={"rules.sticks": [6, 7]}, jobs=jobs).table)
        shutil.rmtree(tmp_path / "learners")
        cache._recent.clear()
    assert tables[0].equals(tables[1])


@pytest.mark.slow
def test_a_trained_match_takes_its_learner_to_a_worker(practice, tmp_path):
    match = match_of(SHOP)
    carry_on(lambda: match.next_stages(1))
    shutil.rmtree(tmp_path / "learners")
    cache._recent.clear()
    pickle.loads(pickle.dumps(match)).play(1, range(1, 3))
    assert sum(practice) == 480


MAZE = """
class Maze:
    # One door of five is open. It is in plain sight, but as a number that teaches nothing.
    training_games, public = 480, ("key",)
    def __init__(self, rng): self.key, self.won = rng.randrange(10**6), []
    def whose_turn(self): return len(self.won) if len(self.won) < 2 else None
    def legal_moves(self): return [*range(5)]
    def play(self, move): self.won.append(int(move == self.key % 5))
    def scores(self): return self.won + [0] * (2 - len(self.won))
    def reshuffle(self, seat, rng): pass
    def bot_locksmith(self): return self.key % 5
"""


@pytest.mark.slow
def test_auto_takes_the_stronger_and_then_the_search_gives_its_own_numbers():
    auto, search = (tuner.run(own(MAZE, games=40, bot=bot)) for bot in ("auto", "search"))
    assert auto.data["bots"]["bot"] == "search"
    assert auto.table.equals(search.table)
    assert "trial games" in " ".join(auto.findings)
    assert tuner.run(own(SHOP, players=2, games=10)).data["bots"]["bot"] == "learner"


@pytest.mark.slow
def test_auto_chooses_on_the_scenarios_own_rules_for_a_whole_sweep(one_training):
    easy = MAZE.replace("self, rng): self.key", "self, rng, keys=1): self.key")
    scenario = own(easy.replace("10**6", "keys"), games=10, rules={"keys": 10**6})
    found = tuner.sweep(scenario, vary={"rules.keys": [1, 2]}, jobs=1).data["bots"]
    assert (found["bot"], found["others"]) == ("search", [])


@pytest.mark.slow
def test_the_report_warns_of_a_stronger_named_bot_and_of_skill_that_does_nothing():
    result = tuner.run(learner(MAZE, games=50))
    random, locksmith = result.data["bots"]["bouts"]
    # Against a bot that always scores, it draws one game in five and loses the rest.
    assert (near(random["ours"], 0.5), near(locksmith["ours"], 0.1)) == (True, True)
    assert [w[:28] for w in result.data["warnings"][:2]] == [
        "Skill makes no difference th",
        "Your bot `locksmith` beats o",
    ]
    assert "against <code>locksmith</code>" in (result.save() / "report.html").read_text()
    assert tuner.run(learner(NIM, games=50)).data["warnings"] == []


MEETING = """
class Meeting:
    # Both score if they go to the same place, and any place will do.
    training_games = 1440
    def __init__(self): self.went = None
    def whose_turn(self): return None if self.went else [0, 1]
    def legal_moves(self, seat): return [*range(8)]
    def play(self, moves): self.went = moves
    def scores(self): return [int(bool(self.went) and self.went[0] == self.went[1])] * 2
    def metrics(self): return {"place": self.went[0]}
"""


@pytest.mark.slow
def test_a_range_holds_the_luck_of_training(monkeypatch):
    """Each training settles on a place of its own. By symmetry the true mean is 3.5."""
    monkeypatch.setattr(stages, "TRAININGS", 4)
    scenario = learner(MEETING, games=300, summary={"twice": "2 * place"})
    data = tuner.run(scenario, jobs=1).data
    found = data["points"][0]["metrics"]
    assert found["score_1"]["mean"] > 0.8
    assert found["place"]["low"] < 2.5 and found["place"]["high"] > 4.5
    assert found["twice"]["low"] < 5 and found["twice"]["high"] > 9
    assert (data["bots"]["trainings"], data["warnings"]) == (4, [])


DUEL = """
class Duel:
    # Rock, paper and scissors, picked in turn.
    training_games = 16_000
    def __init__(self): self.picks, self.won = [], [0, 0]
    def whose_turn(self): return len(self.picks) if len(self.picks) < 2 else None
    def legal_moves(self): return [0, 1, 2]
    def scores(self): return self.won
    def reshuffle(self, seat, rng): self.picks = [rng.randrange(3) for _ in self.picks]
    def metrics(self): return {f"picks {n}": self.picks.count(n) / 2 for n in range(3)}
    def play(self, move):
        self.picks.append(move)
        if len(self.picks) == 2 and (gap := (self.picks[0] - move) % 3): self.won[gap - 1] = 1
"""


@pytest.mark.slow
def test_where_choices_are_secret_it_mixes_its_moves():
    match = match_of(DUEL)
    assert [mean(match, f"picks_{n}", 900) for n in range(3)] == pytest.approx(
        [1 / 3] * 3, abs=0.12
    )
    assert (match._learner.survey.bluffing, match_of(NIM)._learner.survey.bluffing) == (1, 0)


@pytest.mark.slow
def test_it_bluffs_for_chips_and_says_what_a_practised_rival_gains():
    scenario = learner((strength.GAMES / "bluff.py").read_text(), games=3000)
    result = tuner.run(scenario, jobs=1)
    columns = tuner.load(scenario).base.match.play(1, range(1, 10_001)).columns
    exact, _ = strength.exploitable(columns)
    # Always betting loses 0.33 a hand. One training leaves 0.01 to 0.08, and a run mixes four.
    assert exact < 0.1
    first, gain = (
        result.data["points"][0]["metrics"]["score_1"],
        result.data["bots"]["exploit"]["gain"],
    )
    assert first["low"] < -1 / 18 < first["high"]
    assert gain["low"] < exact and gain["high"] > 0
    assert "A rival that practised against our expert for 6,000 games" in " ".join(result.findings)


SNAP = """
class Snap:
    # Name the card that is face up. Each card comes up only 30 times in practice.
    players, training_games, public = 1, 480, ("up", "others")
    def __init__(self, rng):
        self.up, *self.others = (f"c{n}" for n in rng.sample(range(16), 4))
        self.named = None
    def whose_turn(self): return None if self.named else 0
    def legal_moves(self): return [("name", card) for card in sorted([self.up, *self.others])]
    def play(self, move): self.named = move[1]
    def scores(self): return [int(self.named == self.up)]
"""


@pytest.mark.slow
def test_what_it_learns_of_one_card_carries_over_to_the_next():
    match = match_of(SNAP)
    assert mean(match, "score_1") > 0.9


def test_a_game_with_many_moves_still_counts_its_commonest():
    """Without a count of what it has bought, a deck-builder's bot does not know its own deck."""
    survey = tuner.load(strength.GAMES / "market.py").base.match._learner.survey
    assert len(survey.moves) > 48
    assert ("buy", "silver") in survey.moves[: survey.counted]


LOCK = """
class Lock:
    # Together, turn each dial to the digit that it shows. One slip loses.
    training_games, public = 1920, ("digit",)
    def __init__(self, rng, dials: int = 8):
        self.left, self.slipped, self.digit = dials, False, "abc"[rng.randrange(3)]
    def won(self): return not self.left and not self.slipped
    def whose_turn(self): return self.left % 2 if self.left and not self.slipped else None
    def legal_moves(self): return ["a", "b", "c"]
    def play(self, move, rng):
        self.left, self.slipped, self.digit = self.left - 1, move != self.digit, rng.choice("abc")
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    "source",
    [
        LOCK,
        LOCK.replace("dials: int = 8", "").replace("dials,", "8,")
        + "    def bot_reader(self): return self.digit",
    ],
    ids=["from easier rules", "from a named bot"],
)
def test_it_learns_a_game_that_random_play_never_wins(source):
    # At random, one game in 6,561 is won.
    assert mean(match_of(source), "won") > 0.9


@pytest.mark.slow
def test_it_goes_on_training_against_a_bot_that_beats_it():
    perfect = "    def bot_perfect(self): return self.legal_moves()[max(self.sticks % 4, 1) - 1]"
    brief = NIM.replace("class Nim:", "class Nim:\n    training_games = 192") + perfect
    match = match_of(brief, rules={"sticks": 14})
    assert match.selection(1, 0).games_trained > 192
    # From 14 the first seat wins by never slipping, which it has to be shown in so few games.
    rival = Player(0, bot=match.named_bots[-1])
    assert mean(match.reseated([match.players[0], rival]), "win_1") > 0.5


@pytest.mark.slow
@pytest.mark.parametrize("source", [NIM, MEETING, shells("hand")], ids=["nim", "at once", "secret"])
def test_it_conforms(source):
    match = match_of(source, skill="casual")
    assert conformance.faults(match, games=8) == []
    assert conformance.stepping_faults(match, 2) == []


def test_check_trains_nothing(practice):
    assert (tuner.check(own(NIM, skill="expert")), practice) == ([], [])


@pytest.mark.slow
def test_a_pipe_hears_early_of_a_long_run(cli, monkeypatch):
    for name in ("LOOK_SECONDS", "FIRST_SECONDS", "LONG_SECONDS"):
        monkeypatch.setattr(progress, name, 0.001)
    monkeypatch.setattr(stages, "STAGES", 40)
    write("game.py", NIM)
    done = cli("run", "game.py", "--set", "bot=learner", "--no-report", "--jobs", 1)
    assert "Our bots are learning this game" in done.stderr
    assert any(n.startswith("Training: ") and "left" in n for n in done.stderr.splitlines())
    assert "learning" not in cli("run", "game.py", "--set", "bot=learner", "--no-report").stderr


@pytest.mark.slow
def test_the_bundled_card_game_checks_and_its_learner_beats_its_bots(cli, self_play_alone):
    assert cli("new", "orchard").exit_code == 0
    assert tuner.check("orchard.yaml") == []
    game = Path("orchard.py")
    game.write_text(
        game.read_text().replace("    players =", "    training_games = 1440\n    players =")
    )
    match = tuner.load("orchard.yaml", set={"bot": "learner"}).base.match
    assert (
        share(
            match,
            match.players[0],
            Player(0, bot=next(b for b in match.named_bots if b.name == "spender")),
            100,
        )
        > 0.6
    )


def test_the_compiled_reader_finds_what_a_walk_of_the_game_finds():
    def game(n):
        piles = defaultdict(int, {"a": n, "b": 2 * n} if n % 3 else {"a": 1})
        hands, top = (
            [["x", "y"][: n % 3], ["z"] * (n % 2)],
            SimpleNamespace(rank=n) if n % 2 else None,
        )
        return SimpleNamespace(
            piles=piles,
            grid=[[n, 1, n % 2], [0, -n, None if n % 4 else 7], [n] * 3],
            hands=hands,
            top=top,
        )

    sights = Sights(2)
    for n in range(120):
        sights.add(n % 2, features.sight(game(n), n % 2, 2, None), [])
    count, layout = sights.layout()
    assert count > 12
    for n, seat in product(range(12), range(2)):
        inputs, played = np.zeros(count, np.float32), game(n)
        for place in reader(layout, seat)(played, inputs.data):
            inputs[place] += place >= 0
        walked = features.sight(game(n), seat, 2, None)
        assert list(inputs) == [walked.get(feature, 0) for _, feature in layout[seat]]
        assert played == game(n)


def looked_up(secret_squares):
    """What a seat reads of a pawn on a track, and of a card that is on offer."""

    def game(rng):
        track = [rng.randrange(1000) for _ in range(7)]
        held = set(rng.sample(range(10, 15), 2))
        return SimpleNamespace(
            track=track, at=rng.randrange(7), held=held, card=rng.randint(10, 14)
        )

    sights, rng = Sights(3), Random(1)
    for _ in range(200):
        real = features.sight(played := game(rng), 0, 3, None)
        for square in secret_squares:
            played.track[square] += 1
        sights.add(0, real, [features.sight(played, 0, 3, None)])
    count, layout = sights.layout()
    played = SimpleNamespace(track=[5, 6, 7, 8, 9, 10, 11], at=6, held={11, 12}, card=12)
    reader(layout, 0)(played, (inputs := np.zeros(count, np.float32)).data)
    return [
        [inputs[place] for place, each in layout[0] if each.path[-1][0] == step]
        for step in (features.ITEM_AT, features.COUNT_OF)
    ]


def test_it_looks_up_what_is_at_a_square_or_in_a_hand_and_on_either_side():
    assert looked_up(secret_squares=[]) == [[10, 11, 5], [1, 1, 0]]
    assert looked_up(secret_squares=[3]) == [[], [1, 1, 0]]


TWO_STEPS = """
class Game:
    players = 1
    def __init__(self):
        self.points, self.rounds = 0, 0
    def turn(self, seat, ask):
        said = ask(seat, "say", ["a", "b"])
        self.points += said == ask(seat, "repeat", ["a", "b"])
        self.rounds += 1
    def over(self):
        return self.rounds == 3
    def scores(self):
        return [self.points]
"""


@pytest.mark.parametrize(("source", "counts"), [(NIM, False), (TWO_STEPS, True), (MEETING, True)])
def test_it_keeps_count_of_moves_only_where_the_position_may_not_tell_all(source, counts):
    assert match_of(source)._learner.survey.counts_moves == counts


@pytest.mark.slow
def test_playing_and_training_leak_no_memory():
    match = match_of(SHOP, players=8)
    training = Training(match._learner.survey, 1, 0)

    def held(rounds):
        for _ in range(rounds):
            training.go_on(match._learner.game, 48)
            match.play(1, range(1, 100))
        return tracemalloc.get_traced_memory()[0]

    held(1)
    tracemalloc.start()
    first, second, third = held(1), held(4), held(4)
    tracemalloc.stop()
    # A leak grows in both spans. A table from before the tracing, once resized, counts in one.
    assert min(second - first, third - second) < 100_000
