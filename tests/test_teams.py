"""Partners, and games that everybody wins or loses together."""

from itertools import product

import pytest
from own_games import near, own

import tuner
from tuner.commands.season.seasons import moved
from tuner.core.scoring import sides_in

pytestmark = pytest.mark.usefixtures("one_training")

TEAM = """
class Team:
    # Seats 1 and 3 play seats 2 and 4, and start 2.5 ahead. Each seat adds a die, or passes.
    players, training_games = 4, 480
    class Seat:
        bonus: int = 0
    def __init__(self, seats):
        self.own, self.n = [seat.bonus + 2.5 * (n == 0) for n, seat in enumerate(seats)], 0
    def whose_turn(self): return None if self.n == 4 else self.n
    def legal_moves(self): return ["roll", "pass"]
    def play(self, move, rng):
        self.own[self.n] += rng.randint(1, 6) * (move == "roll")
        self.n += 1
    def bot_roll(self): return "roll"
    def bot_pass(self): return "pass"
"""
SAID = TEAM + "    teams = [[0, 2], [1, 3]]\n    def scores(self): return self.own\n"
SHOWN = TEAM + "    def scores(self): return [sum(self.own[n % 2 :: 2]) for n in range(4)]\n"
BOTH = pytest.mark.parametrize("source", [SAID, SHOWN], ids=["declared", "by its scores"])


def odds(lead):
    rolls = list(product(range(1, 7), repeat=4))
    return sum(a + b + lead > c + d for a, b, c, d in rolls) / len(rolls)


@pytest.mark.slow
@BOTH
def test_a_side_wins_together(source):
    result = tuner.run(own(source, bot="roll", games=2000))
    found = result.data["points"][0]["metrics"]
    assert near(found["win_1"], odds(2.5)) and found["win_3"] == found["win_1"]
    assert (found["draw"]["mean"], result.data["warnings"]) == (0, [])
    assert result.findings[0].startswith("Seat 1 and Seat 3 win in 7")


@pytest.mark.slow
@BOTH
def test_fairness_and_seasons_count_the_sides_wins(source):
    season = {"games": 6, "repeats": 40, "ladder": {"bonus": [5, 0, -5]}}
    scenario = own(source, bot="roll", games=400, fairness={"bonus": [0, 5]}, season=season)
    worth = tuner.fairness(scenario).data["worth"][0]["wins"]
    assert near(worth[0], 0.5) and near(worth[1], (odds(7.5) + 1 - odds(-2.5)) / 2)
    standing = tuner.season(scenario).data["standings"][0]
    assert standing["gap_without"]["low"] < 2 * odds(2.5) - 1 < standing["gap_without"]["high"]
    assert standing["gap_with"]["mean"] < 0.3


def test_a_tournament_seats_whole_teams():
    found = tuner.tournament(own(SAID, games=300), "roll", "pass").data["standings"][0]
    # Two dice lose to a lead of 2.5 only as a pair of ones.
    assert found["name"] == "roll" and near(found["share"], (1 + 35 / 36) / 2)


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["learner", "search"])
def test_our_bots_play_for_their_side_and_are_tested_as_whole_teams(bot):
    data = tuner.run(own(SHOWN, bot=bot, skill=0.9 if bot == "learner" else 0.6, games=40)).data
    against = {bout["rival"]: bout["ours"]["mean"] for bout in data["bots"]["bouts"]}
    assert data["bots"]["seats"] == 2
    assert against[None] > 0.65 and against["pass"] > 0.85


def test_a_function_may_have_two_winners():
    source = "def play(rng):\n w = rng.random() < 0.7\n"
    result = tuner.run(own(source + " return dict(win_1=w, win_2=not w, win_3=w, win_4=not w)"))
    assert [each["partners"] for each in result.data["outcomes"]] == [[2], [3], []]
    assert result.data["warnings"] == []


@pytest.mark.parametrize("teams", ["[[1, 3], [2, 4]]", "[[0, 1], [1, 2]]", "2"])
def test_teams_that_make_no_sense_are_named(teams):
    with pytest.raises(tuner.InputError, match="as its `teams`"):
        tuner.check(own(SAID.replace("[[0, 2], [1, 3]]", teams)))


def test_seats_that_merely_never_win_are_no_team():
    assert sides_in([[1, 0, 0]] * 20) == ((0,), (1,), (2,))
    assert sides_in([[1, 0, 1, 0]] * 20) == ((0, 2), (1, 3))


RAFT = """
class Raft:
    # Each of two players bails or rests. All win if both bail and a die then shows 3 or more.
    training_games = 480
    def __init__(self): self.bails, self.n, self.die = 0, 0, 0
    def whose_turn(self): return None if self.n == 2 else self.n
    def legal_moves(self): return ["bail", "rest"]
    def play(self, move, rng):
        self.bails, self.n, self.die = self.bails + (move == "bail"), self.n + 1, rng.randint(1, 6)
    def won(self): return self.bails == 2 and self.die >= 3
    def bot_idle(self): return "rest"
"""


def test_a_game_that_everybody_lost_is_lost_and_no_draw():
    result = tuner.run(own(RAFT + "    def scores(self): return [0, 0]", bot="idle", games=50))
    means = {name: each["mean"] for name, each in result.data["points"][0]["metrics"].items()}
    assert [means[name] for name in ("won", "all_lost", "draw", "win_1", "top_1")] == [
        0,
        1,
        0,
        0,
        0,
    ]
    assert "the players win in none of 50" in result.findings[0].casefold()


@pytest.mark.parametrize("bot", ["learner", "search"])
@pytest.mark.parametrize("more", ["", "    def scores(self): return [self.bails, 0]"])
def test_our_bots_play_to_win_together_with_or_without_part_marks(bot, more):
    skill = 1 if bot == "learner" else 0.7
    match = tuner.load(own(RAFT + more, bot=bot, skill=skill)).base.match
    # Perfect play wins two games in three, and random play one in six.
    assert match.play(1, range(1, 151)).columns["won"].mean() > 0.5


def test_a_helper_called_won_does_not_turn_rivals_into_partners():
    rivals = RAFT.replace("self.bails == 2 and self.die >= 3", "self.n == 2")
    rivals += "    def scores(self): return [self.die, 0]\n"
    with pytest.raises(tuner.InputError, match="rename it"):
        tuner.load(own(rivals))
    assert tuner.load(own(rivals + "    teams = [[0, 1]]")).show[0] == "won"


def test_rivals_who_never_score_at_random_are_still_rivals():
    source = RAFT.replace("def won", "def unused") + "    def scores(self): return [0, 0]"
    result = tuner.run(own(source, skill="random", games=40))
    assert result.table.draw[0] == 1
    assert "`won(self)`" in result.findings[1]


def test_teams_are_the_same_seats_in_every_game():
    made = "        self.own, self.n ="
    pieces = SHOWN.replace(made, f"        self.teams = [[0, 1, 2], [3, 4, 5]]\n{made}")
    assert tuner.load(own(pieces)).base.match.scoring.sides == ((0, 2), (1, 3))
    drawn = pieces.replace("[[0, 1, 2], [3, 4, 5]]", "[[0, rng.randint(1, 3)]]")
    with pytest.raises(tuner.InputError, match="the same in every game"):
        tuner.load(own(drawn.replace("self, seats", "self, rng, seats")))


def test_a_losing_side_moves_down_the_ladder_together():
    game = {f"win_{n}": n % 2 for n in (1, 2, 3, 4)} | {"score_2": 5, "score_4": 1}
    assert moved((1, 1, 1, 1), 3, game, ((0, 2), (1, 3))) == (2, 0, 2, 0)
