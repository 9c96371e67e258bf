"""The bots: skill counts, styles differ, and none of them favours a corner or a direction."""

from itertools import pairwise

import numpy as np
import pytest
from robotron_positions import War, bot, match_of, play, seat

from tuner.core import stats
from tuner.core.setting_types import SKILLS
from tuner.games.robotron.bots.styles import big_worth
from tuner.games.robotron.settings import BOTS

BY_LOT = {"first_player": "random"}
CENTRE = [{"at": [column, row]} for column in (7, 8) for row in (7, 8)]


def rate(column):
    return stats.rate(int(column.sum()), len(column))


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize(("worse", "better"), list(pairwise(SKILLS)))
def test_each_skill_beats_the_one_below(worse, better, players):
    seats = [{"skill": better}, *[{"skill": worse}] * (players - 1)]
    assert rate(play(800, players=seats, rules=BY_LOT)["win_1"]).low > 1 / players


@pytest.mark.parametrize("players", [2, 3, 4])
def test_casual_games_seldom_time_out_and_are_short_enough_to_watch(players):
    columns = play(500, players=players)
    assert rate(columns["timeout"]).high < 0.05
    assert players * np.quantile(columns["turns"], 0.9) < 300


@pytest.mark.parametrize("style", [*BOTS.styles])
def test_a_table_of_one_style_finishes_its_games(style):
    assert rate(play(150, players=[{"style": style}] * 4)["timeout"]).high < 0.05


def test_the_styles_do_what_their_names_say():
    means = {
        style: {k: v.mean() for k, v in play(100, players=[{"style": style}] * 4, skill=1).items()}
        for style in BOTS.styles
    }
    assert means["rush"]["merges"] == means["bigs"]["merges"] == 0
    assert means["bigs"]["bigs_launched"] > 10 > 10 * means["rush"]["bigs_launched"]
    assert means["merge"]["merges"] > 10 > 10 * means["merge"]["bigs_launched"]
    assert max([*BOTS.styles], key=lambda style: means[style]["first_out_turn"]) == "turtle"


@pytest.mark.parametrize(
    ("rules", "rival"),
    [
        ({}, "bigs"),
        ({"big_wait": 1}, "merge"),
        ({"merge": False}, "rush"),
        ({"moves": "one"}, "merge"),
    ],
)
def test_the_balanced_bot_takes_the_cheaper_way_to_a_big_robot(rules, rival):
    columns = play(200, players=[{}, {"style": rival}], rules=BY_LOT | rules)
    assert rate(columns["win_1"]).low > 0.5


def test_a_big_robot_is_worth_the_odds_of_its_fight():
    assert [big_worth(6, 2), big_worth(6, 1)] == [9 / 2, 1]


def lopsidedness(mirrored, games, **keys):
    """The most standard errors by which visits to a square differ from those to its image."""
    match = match_of(**keys)
    maps = [match.play(seed, range(1, games + 1)).counts["visits"] for seed in range(40)]
    gaps = np.array([each - mirrored(each) for each in maps])
    return (np.abs(gaps.mean(axis=0)) / (gaps.std(axis=0, ddof=1) / 40**0.5 + 1e-9)).max()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("games", "keys"),
    [
        (80, {}),
        (80, {"skill": "expert", "rules": {"board": {"bonuses": CENTRE}}}),
        (10, {"skill": "random", "rules": {"max_turns": 60}}),
        (30, {"players": [{"style": "turtle"}, {"style": "bigs"}]}),
        (20, {"rules": {"moves": "one", "max_turns": 40}}),
    ],
)
def test_bots_favour_no_direction(games, keys):
    # With two players, the game looks the same from either side of their diagonal.
    assert lopsidedness(np.transpose, games, **{"players": 2, **keys}) < 4.5


@pytest.mark.slow
def test_bots_favour_no_corner():
    assert lopsidedness(np.rot90, 80, rules=BY_LOT) < 4.5
    columns = play(6000, rules=BY_LOT)
    assert [columns[f"win_{n}"].mean() for n in range(1, 5)] == pytest.approx([0.25] * 4, abs=0.017)


@pytest.mark.slow
def test_that_measure_sees_a_real_bias():
    assert lopsidedness(np.transpose, 80, players=2, rules={"board": {"blocked": [[1, 5]]}}) > 4.5
    assert lopsidedness(np.rot90, 80, rules=BY_LOT | {"board": {"blocked": [[1, 5]]}}) > 4.5


def test_an_expert_takes_a_headquarters_in_reach():
    assert War(bot(big=[(12, 2)])).owners[14, 1] == 1


def test_an_expert_lands_on_an_intruder_and_attacks_one():
    assert "attacks B's small robot on [1, 4]" in War(bot(), seat(small=[(1, 4)]), dice=[3]).story
    war = War(bot(big=[(4, 3)]), seat(small=[(2, 2)]))
    assert "A's big robot attacks B's small robot on [2, 2]" in war.story


def test_an_expert_merges_only_out_of_an_enemys_reach():
    pair = bot(small=[(7, 7), (8, 7)])
    assert War(pair).robots[7, 7] == "1z"
    assert "freeze" not in War(pair, seat(big=[(9, 10)])).story


def test_an_expert_finds_the_ford_and_goes_out_of_its_way_for_a_bonus():
    river = [[column, 7] for column in range(1, 14)]
    keys = {"chips": {"small": 0, "big": 1}, "white_hqs": False, "hq_multiplier": 0, "turns": 20}
    # [1, 6] to [14, 14] is 21 steps by the ford, and the bonus adds 4.
    assert War(bot(big=[(1, 6)]), board={"blocked": river}, **keys).metrics["turns"] == 7
    war = War(bot(big=[(1, 6)]), board={"blocked": river, "bonuses": [{"at": [4, 4]}]}, **keys)
    assert (war.bonuses, war.metrics["win_1"]) == ([], 1)


def test_a_bot_cannot_see_the_dice_to_come():
    seats = bot(small=[(10, 1)], skill="novice"), seat(small=[(11, 1)])

    def attacks(*dice):
        return [
            War(*seats, dice=dice, chips={"small": 1, "big": 0}, game=n).metrics["fights"]
            for n in range(1, 21)
        ]

    assert attacks(6, 1) == attacks(1, 6)
    assert set(attacks(6, 1)) == {0, 1}


def test_a_bots_choices_do_not_use_up_the_dice():
    def first_rolls(skill):
        stories = (War(bot(skill=skill), bot(skill=skill), game=n).story for n in range(1, 21))
        return [story.split(" rolls ")[1][0] for story in stories]

    assert first_rolls(0.9) == first_rolls(1)
    assert len(set(first_rolls(1))) > 3
