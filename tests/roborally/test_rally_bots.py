"""The bots: their search against a slow twin, their levels, and what they make of the rules."""

import re
from itertools import pairwise, permutations

import numpy as np
import pytest
from rally_positions import FAR, FENCE, Race, bot, match_of, pose, position, robot

from tuner.core import stats
from tuner.core.setting_types import SKILLS
from tuner.games.roborally.bots.surveying import atlas_of
from tuner.games.roborally.cards import TITLES
from tuner.games.roborally.classic import setup as classic_setup

both = pytest.mark.parametrize("edition", ["classic", "2016"])


def share_of_wins(edition, one, others, games, seats=2):
    """Of one player among others, taken over every seat."""
    wins = 0
    for seat in range(seats):
        players = [one if n == seat else others for n in range(seats)]
        match = match_of({"game": f"roborally-{edition}", "players": players})
        numbers = range(1 + seat * games, 1 + (seat + 1) * games)
        wins += match.play(1, numbers).columns[f"win_{seat + 1}"].sum()
    return stats.rate(int(wins), seats * games)


@both
@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(SKILLS)))
def test_each_level_beats_the_one_below(edition, weaker, stronger):
    assert share_of_wins(edition, {"skill": stronger}, {"skill": weaker}, 400).low > 0.5


@pytest.mark.slow
def test_among_casual_players_minus_2_and_minus_1_help_and_1_to_3_hurt():
    for level in (-2, -1, 1, 2, 3):
        share = share_of_wins("2016", {"handicap": level}, {}, 900, seats=4)
        assert share.low > 0.25 if level < 0 else share.high < 0.25, level


FLOOR = ". . . . / . >> >> v / . R . v / . . O . / . L"
MACHINES = {
    "pushers": [pose(2, 4, "east", registers=[2, 4])],
    "walls": [{"at": [4, 4], "side": "east"}],
}


@pytest.mark.slow
@pytest.mark.parametrize(
    "hand",
    [
        ["move1", "move2", "left", "right", "back"],
        ["move3", "again", "right", "uturn", "move1"],
        ["move1", "move1", "right", "right", "again"],
    ],
)
def test_an_expert_wins_as_soon_as_any_order_of_its_cards_would(hand):
    """The twin plays every order as a script. The rest of the hand is Worms, which no bot wants."""
    soonest = {}
    for order in set(permutations(hand)):
        if order[0] != "again":
            race = Race("2016", FLOOR, robot(1, 2, "east", " ".join(order)), **MACHINES)
            for register in range(1, 6 if not race.metrics["deaths_1"] else 1):
                at = race.pose("A", register)[:2]
                soonest[at] = min(register, soonest.get(at, 9))
    assert len(soonest) > 5
    for flag, register in soonest.items():
        seat = bot(1, 2, "east", deck=hand + ["worm"] * 4)
        race = Race("2016", FLOOR, seat, flags=[list(flag)], rules={"upgrades": "none"}, **MACHINES)
        assert race.metrics["win_1"]
        assert race.frames[-2].register <= register


def test_a_classic_expert_finds_a_winning_program_whenever_its_hand_holds_one():
    words = {title: word for word, title in TITLES.items()}
    board, results = {"flags": [[4, 5]], **MACHINES}, set()
    for game in range(1, 13):
        race = Race("classic", FLOOR, bot(1, 2, "east", damage=4), game=game, **board)
        hand = [words[title] for title in re.split(", ", race.said("programs")[0][11:-1])]
        orders = sorted(set(permutations(hand)))
        scripts = (
            position("classic", FLOOR, robot(1, 2, "east", list(o)), **board) for o in orders
        )
        can = any(match_of(s).play(1, range(1, 2)).columns["win_1"][0] for s in scripts)
        assert race.metrics["win_1"] == can
        results.add(can)
    assert results == {True, False}


def test_a_bot_takes_a_belt_that_is_longer_but_quicker():
    rows = ">> >> >> >> >> >> >> ."
    match = match_of(position("classic", rows, bot(1, 2, "east"), flags=[[8, 2]], turns=9))
    traffic = match.play(1, range(1, 201)).counts["traffic"]
    assert traffic[0].sum() > 10 * traffic[2].sum()


@pytest.mark.parametrize("level", [-2, -1, 0])
def test_a_bot_sees_no_rivals_cards(level):
    """The rivals differ only in their last register, and nothing that A does before may differ."""

    def before_the_last(card):
        rival = robot(5, 4, "west", f"wait wait wait wait {card}")
        race = Race("2016", "", bot(2, 4, "east", handicap=level), rival, flags=[[8, 4], *FAR])
        return [event for event in race.said("A p") if "pushes" not in event]

    assert before_the_last("move3") == before_the_last("back")


def test_an_expert_sheds_spam_when_it_is_safe_and_not_beside_a_pit():
    def sheds(rows):
        seat = bot(4, 4, "south", deck=["power_up"] * 8 + ["spam"])
        board = {"flags": [[6, 6], *FAR], "reboots": [pose(1, 1)], "rules": {"upgrades": "none"}}
        race = Race("2016", rows, seat, **board)
        return "SPAM" in race.said("A programs")[0]

    assert sheds("")
    assert not sheds("/ / / / . . . O")


def test_a_bot_that_is_crippled_by_damage_points_reboots_on_purpose():
    def reboots(level):
        seat = bot(1, 1, "north", handicap=level, deck=["left"] * 9 + ["move1", "back"] * 5)
        rest = {"flags": FAR, "turns": 2, "rules": {"upgrades": "none"}}
        return Race("2016", "", seat, lasers=[pose(1, 1)], **rest).metrics["deaths_1"]

    assert [reboots(0), reboots(2)] == [0, 1]


def test_buying_upgrades_pays():
    def turns(upgrades):
        rules = {"upgrades": upgrades}
        match = match_of(
            position("2016", "", bot(4, 4), flags=FAR, walls=FENCE, turns=60, rules=rules)
        )
        return match.play(1, range(1, 601)).columns["turns"]

    gain = turns("none") - turns("basic")
    assert gain.mean() > 3 * gain.std() / np.sqrt(len(gain))


def test_powering_down_pays(monkeypatch):
    def turns():
        match = match_of({"game": "roborally-classic", "rules": {"board": "laser-lab"}})
        columns = match.play(1, range(1, 1001)).columns
        return columns["turns"], columns["power_downs"].mean()

    resting, rests = turns()
    monkeypatch.setattr(classic_setup, "WEARY_AT", 10)
    tireless, none = turns()
    assert rests > 1 and none == 0
    assert (tireless - resting).mean() > 3 * (tireless - resting).std() / np.sqrt(1000)


def test_each_board_is_surveyed_once_however_players_and_boards_alternate():
    def turns(board, level):
        seats, rules = [{"handicap": level}, {}], {"board": board}
        match = match_of({"game": "roborally-2016", "players": seats, "rules": rules})
        return match.play(1, range(1, 21)).columns["turns"].tolist()

    turns("sorting-line", 0)
    atlas_of.cache_clear()
    first = turns("foundry", 0)
    for level in range(-2, 4):
        turns("loading-dock", level)
        assert turns("foundry", 0) == first
    assert atlas_of.cache_info().misses == 2


@both
@pytest.mark.parametrize("board", ["loading-dock", "foundry"])
def test_dropping_hopeless_lines_changes_no_game(edition, board, monkeypatch):
    seats = [{"skill": skill} for skill in (0.4, 0.6, 0.9, 1)]
    match = match_of({"game": f"roborally-{edition}", "players": seats, "rules": {"board": board}})
    pruned = match.play(1, range(1, 301)).counts["traffic"]
    fill = match.fill_mind

    def with_no_bound(mind):
        fill(mind)
        mind["atlas"]["at_best"] = -(2**30)

    monkeypatch.setattr(type(match), "mind_key", "no bound")
    monkeypatch.setattr(match, "fill_mind", with_no_bound)
    assert (match.play(1, range(1, 301)).counts["traffic"] == pruned).all()
