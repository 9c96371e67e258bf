"""`fairness` and `season`, on a lottery whose odds are known exactly."""

import itertools

import numpy as np
import pytest
from own_games import LOTTERY, near, own

import tuner
from tuner.api.result import stored_of
from tuner.commands.season.seasons import moved
from tuner.core import stats

LEVELS = {"level": "0..2"}


def lottery(**keys):
    return own(LOTTERY, **{"players": 3, "games": 1500, "skill": "random", **keys})


def said(result):
    return " ".join(result.findings)


@pytest.mark.slow
def test_the_matrix_is_each_levels_share_over_every_seat():
    data = tuner.fairness(lottery(fairness=LEVELS, rules={"first": 2}, games=1000)).data
    assert len(data["points"]) == 9
    for point in data["points"]:
        mine, theirs = ([4, 2, 1][point["params"][key]] for key in ("level", "against"))
        exact = (2 * mine / (2 * mine + 2 * theirs) + 2 * mine / (mine + 3 * theirs)) / 3
        assert near(point["metrics"]["win"], exact)
        assert point["metrics"]["win"]["n"] == 1000
    seats = data["seats"][0]["metrics"]
    assert near(seats["win_1"], 0.5)
    assert near(seats["win_3"], 0.25)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "words", "absent"),
    [
        ({"tickets": [4, 2, 1]}, "The levels are in order", "not even"),
        ({"tickets": [4, 1, 2]}, "out of order: 2 wins more than 1", "in order:"),
        ({"tickets": [4, 1, 1]}, "1 and 2 are worth about the same", "too few"),
        ({"tickets": [1, 2, 4]}, "A higher level helps", "lower"),
        ({"tickets": [1, 1, 1]}, "Level makes no clear difference", "order"),
        ({"first": 2}, "The seats are not even. Among equal players, seat 1 wins", "No seat"),
    ],
)
def test_the_verdict(rules, words, absent):
    sentences = said(tuner.fairness(lottery(fairness=LEVELS, rules=rules, games=400)))
    assert words in sentences
    assert absent not in sentences


@pytest.mark.slow
def test_a_slow_climb_is_out_of_order_though_no_one_step_is_sure():
    levels, rules = {"level": "0..5"}, {"tickets": [80, 20, 22, 24, 26, 28]}
    result = tuner.fairness(lottery(fairness=levels, rules=rules, players=2, games=150))
    assert not any(step["low"] > 0 for step in result.data["worth"][0]["steps"])
    assert "out of order: " in said(result)


@pytest.mark.slow
def test_levels_with_labels_have_no_order_and_tied_leaders_are_named():
    levels = {"talent": {"plain": 1, "bold": 3, "sly": 3.01}}
    sentences = said(tuner.fairness(lottery(fairness=levels, games=400)))
    assert "Bold and sly come out level, and beat each of the others." in sentences


def test_the_players_are_made_equal_first():
    players = [{"name": "Ann", "talent": 9}, {"name": "Bo", "level": 2}]
    result = tuner.fairness(lottery(players=players))
    assert near(result.data["points"][0]["metrics"]["win_1"], 0.5)
    assert "every seat has the default `level` and `talent`" in said(result)


@pytest.mark.slow
def test_variants_stand_side_by_side_on_shared_axes(visit):
    variants = {"steep": {"rules.tickets": [9, 3, 1]}, "gentle": {"rules.tickets": [4, 3, 2]}}
    scenario = lottery(fairness=LEVELS, variants=variants, games=100)
    scenario["season"] = {"games": 6, "repeats": 10, "ladder": LEVELS}
    for result in (tuner.fairness(scenario), tuner.season(scenario)):
        for figure in result.figures().values():
            assert [panel.get_title("left") for panel in figure.axes] == [
                "Variant “steep”",
                "Variant “gentle”",
            ]
            assert figure.axes[0].get_ylim() == figure.axes[1].get_ylim()
        assert "gentle" in visit(result.save()).inner_text("table")


@pytest.mark.slow
def test_a_season_follows_its_markov_chain():
    tickets, length = np.array([4, 2, 1]), 8
    chances, wins = {(0, 0): 1.0}, 0.0
    for _ in range(length):
        after = dict.fromkeys(itertools.product(range(3), repeat=2), 0.0)
        for (a, b), chance in chances.items():
            first = 5 * tickets[a] / (5 * tickets[a] + tickets[b])
            wins += chance * first / length
            after[min(a + 1, 2), max(b - 1, 0)] += chance * first
            after[max(a - 1, 0), min(b + 1, 2)] += chance * (1 - first)
        chances = after
    season = {"games": length, "repeats": 600, "ladder": LEVELS}
    result = tuner.season(lottery(players=[{"name": "Ann", "talent": 5}, {}], season=season))
    (without, with_it), (standing,) = result.data["points"], result.data["standings"]
    assert near(without["metrics"]["win_1"], 5 / 6)
    assert near(with_it["metrics"]["win_1"], wins)
    assert with_it["metrics"]["win_1"]["n"] == 600
    assert near(standing["gap_with"], 2 * wins - 1)
    level = sum(a * chance for (a, _), chance in chances.items())
    assert near(standing["players"][0]["level"][-1], level)
    assert result.findings[0].startswith("The system narrows the gap")
    assert "An even table would need a harder level" in said(result)


@pytest.mark.slow
def test_a_system_that_does_nothing_is_not_credited():
    season = {"games": 10, "repeats": 50, "ladder": LEVELS}
    sentences = said(tuner.season(lottery(rules={"tickets": [1, 1, 1]}, season=season)))
    assert sentences.startswith("The system makes no clear difference")
    assert "Even equal players would show a gap of about 4" in sentences


@pytest.mark.parametrize(
    ("levels", "game", "after"),
    [
        ((1, 1, 1), {"win_1": 1, "rank_1": 1, "rank_2": 2, "rank_3": 3}, (2, 1, 0)),
        ((1, 1, 1), {"win_2": 1, "rank_1": 2, "rank_2": 1, "rank_3": 2}, (0, 2, 0)),
        ((2, 1, 0), {"win_1": 1, "rank_1": 1, "rank_2": 2, "rank_3": 3}, (2, 1, 0)),
        ((1, 1, 1), {"win_3": 1, "score_1": 2, "score_2": 5, "score_3": 9}, (0, 1, 2)),
        ((1, 1, 1), {"rank_1": 1, "rank_2": 2, "rank_3": 3}, (1, 1, 1)),
    ],
)
def test_the_winner_rises_and_the_last_fall(levels, game, after):
    assert moved(levels, 3, {"win_1": 0, "win_2": 0, "win_3": 0, **game}) == after


@pytest.mark.parametrize(
    ("command", "keys", "words"),
    [
        ("fairness", {"fairness": {"levle": "0..2"}}, "Did you mean `level`?"),
        ("fairness", {"fairness": {"level": "0..2", "talent": 1}}, "expected one key"),
        ("fairness", {"fairness": {"level": "0..99"}}, "at most 20 levels"),
        ("fairness", {"fairness": {"level": "0, x"}}, "expected a whole number"),
        ("fairness", {"game": "us-vs-it"}, "needs seats that play to beat each other"),
        ("season", {}, "has no handicaps of its own"),
        ("season", {"season": {"ladder": {"level": "1..2"}}}, "this is not 1 or 2"),
    ],
)
def test_a_mistake_is_named_before_any_game(command, keys, words):
    with pytest.raises(tuner.InputError) as raised:
        getattr(tuner, command)({**lottery(), **keys})
    assert words in str(raised.value)


@pytest.mark.slow
def test_a_variant_that_matters_at_one_level_is_not_called_idle():
    variants = {"usual": {}, "harder": {"rules.handicaps": {3: ["keep_cards"]}}}
    ladders = {"extends": "family-night", "variants": variants, "games": 2}
    assert tuner.check(ladders) == tuner.fairness(ladders).data["warnings"] == []
    assert "has no effect" in tuner.check({**ladders, "fairness": {"handicap": "0..2"}})[0]


@pytest.mark.slow
def test_the_familys_ladder_and_the_handicaps_that_tune_finds():
    # A sweep of one skill and one style is not checked against the others.
    alone, levels = {"skill": ["casual"], "style": ["mixed"]}, {"fairness.handicap": "-2, 0, 3"}
    data = tuner.fairness("family-night", games=250, set=levels, vary=alone).data
    kind, regular, harsh = data["worth"][0]["wins"]
    assert kind["low"] > regular["high"] > regular["low"] > harsh["high"]
    assert [each["level"] for each in data["meanings"]] == [-2, 0, 3]
    tuned = tuner.tune("family-night", budget=6000, games=400).data
    assert tuned["meanings"][3]["does"] == "puts unused cards back on top of the deck"
    assert tuned["improved"]
    assert (
        tuned["best"]["params"]["players.1.handicap"]
        > tuned["best"]["params"]["players.3.handicap"]
    )


@pytest.mark.slow
def test_a_goal_that_forgets_a_seat_gets_a_warning():
    def warnings(count):
        players = [{"name": name} for name in ("Red", "Blue", "Green", "Gold")[:count]]
        night = {"extends": "family-night", "players": players}
        return " ".join(tuner.tune(night, budget=1000, games=5).data["warnings"])

    assert "Gold is left out of the goal" in warnings(4)
    assert "left out" not in warnings(3)


@pytest.mark.slow
def test_each_level_is_tried_in_each_style(cli):
    night = {"game": "roborally-2016", "players": 2, "games": 40, "fairness": {"handicap": [0, 2]}}
    result = tuner.fairness(night | {"style": "standard"})
    by_style = {worth["style"]: worth["wins"] for worth in result.data["worth_by_style"]}
    assert by_style["standard"] == result.data["worth"][0]["wins"] != by_style["careful"]
    careful = tuner.fairness(night | {"style": "careful"})
    assert by_style["careful"] == careful.data["worth"][0]["wins"]
    assert "too few games to be sure that style is the cause" in said(result)
    assert "styles" in result.figures()
    printed = cli("report", result.save(report=False)).stdout
    assert "A player at it" in printed and "Draws one card fewer" in printed


@pytest.mark.parametrize(
    ("careful", "words"),
    [
        (0.12, "Each level's worth holds across the 2 styles of play, to within 2"),
        (0.2, "depends on how the table plays: 1 wins from 10.0% in the racer style to 20.0%"),
        (0.4, "With everyone in the careful style, 1 wins more than 0"),
    ],
)
def test_the_verdict_on_styles(careful, words):
    stored = stored_of(tuner.fairness(lottery(fairness={"level": "0..1"}, games=100)))
    stored.styles = dict.fromkeys(("racer", "careful"), "")
    for style, share in zip(stored.styles, (0.1, careful), strict=True):
        wins = [stats.rate(int(1000 * each), 1000) for each in (0.3, share)]
        step = stats.Estimate(share - 0.3, share - 0.33, share - 0.27, 1000)
        keys = {"style": style, "wins": wins, "steps": [step], "pairs": [step]}
        stored.worth_by_style.append(stored.worth[0].model_copy(update=keys))
    assert words in said(tuner.Result(stored))


def test_levels_are_judged_by_value_and_a_key_that_does_nothing_gets_a_warning():
    assert "are in order" in said(tuner.fairness(lottery(fairness={"level": [0, 2, 1]}, games=400)))
    idle = {"game": "us-vs-it-arena", "games": 5, "fairness": {"skill": ["novice", "expert"]}}
    assert "fairness.skill: varying this has no effect" in tuner.fairness(idle).data["warnings"][0]


@pytest.mark.slow
def test_noise_alone_is_seldom_called_an_effect():
    # A level changes which dice a seat gets, and not its odds.
    source = LOTTERY.replace(
        "held[0] *= first", "[rng.random() for s in seats for _ in range(s.level)]"
    )
    scenario = own(
        source, games=30, skill=0, fairness={"level": "0..4"}, rules={"tickets": [1] * 5}
    )
    verdicts = [tuner.fairness(scenario, seed=seed).findings[0] for seed in range(20)]
    assert sum("no clear difference" not in verdict for verdict in verdicts) <= 2
