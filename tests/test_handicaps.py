"""`handicaps` and `calibrate --each-player`: on known odds, and on a family's RoboRally."""

import itertools
import json
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import numpy as np
import pytest
import yaml
from own_games import LOTTERY, near, own

import tuner
from tuner.commands.handicaps import advising
from tuner.commands.handicaps.choosing import choices
from tuner.commands.handicaps.options import COMMAND
from tuner.commands.handicaps.spacing import Beliefs, levels_from, spaced
from tuner.commands.request import Request
from tuner.core.ladder import Effect
from tuner.scenario.playtests import LoggedGame, LoggedPlayer, read_log
from tuner.studies.skills import prior, tables
from tuner.studies.skills.fit import fit
from tuner.studies.skills.ranking import Ranking, shares
from tuner.studies.skills.ranks import TableRanks
from tuner.studies.skills.tables import Lineups, Results
from tuner.studies.skills.tonight import tonight

NAMES = ["Ann", "Bo", "Cy"]
QUICK = {"budget": 2000, "games": 200}


def rally(*skills, **keys):
    players = [{"name": name, "skill": s} for name, s in zip(NAMES, skills, strict=False)]
    return {"game": "roborally-2016", "players": players, **keys}


def lottery(talents, tickets):
    players = [{"name": n, "talent": t} for n, t in zip(NAMES, talents, strict=True)]
    season = {"ladder": {"level": f"0..{len(tickets) - 1}"}}
    return own(LOTTERY, players=players, rules={"tickets": tickets}, season=season, bot="search")


def said(result):
    return " ".join(result.findings)


def write_log(*rows):
    Path("log.csv").write_text("\n".join(rows), encoding="utf-8")
    return "log.csv"


def simulated(scenario, games, *more):
    """Winner, last, every handicap, and any `more` of the metrics."""
    loaded = tuner.load(scenario)
    columns = loaded.base.match.play(7, range(1, games + 1)).columns
    ranks = np.array([columns[f"rank_{seat}"] for seat in (1, 2, 3)]).T
    levels = [str(seat.handicap) for seat in loaded.settings.players]
    rows = [
        [NAMES[own.argmin()], NAMES[own.argmax()], *levels, *(f"{columns[m][n]:g}" for m in more)]
        for n, own in enumerate(ranks)
    ]
    headings = ["Winner", "Last", *(f"{name} handicap" for name in NAMES), *more]
    return write_log(*map(",".join, [headings, *rows]))


def test_the_model_finds_the_odds_that_made_its_games():
    rng = np.random.default_rng(1)
    skills, traits = rng.random((800, 3)), np.zeros((800, 3, 3), int)
    traits[..., 1], traits[..., 2] = rng.integers(2, size=(800, 3)), range(3)

    def strength(skills, traits):
        return 3 * np.sqrt(skills) - skills * traits[..., 1] + 0.5 * (traits[..., 2] == 0)

    # With Gumbel noise, the chance of coming first is exactly the softmax of the strengths.
    places = -strength(skills, traits)[:, None] - rng.gumbel(size=(800, 30, 3))
    won, nothing = places == places.min(axis=2, keepdims=True), np.zeros((800, 30))
    results = Results(won * 1.0, places, nothing, nothing, nothing)
    ranking = Ranking([1, 2, 3], Lineups(skills, traits), results, np.eye(3))
    errors = shares(ranking.strengths(skills, traits)) - shares(strength(skills, traits))
    assert np.abs(errors).mean() < 0.01


def test_a_teams_win_is_as_likely_as_its_two_strengths_make_it():
    rng = np.random.default_rng(1)
    skills, traits = rng.random((400, 4)), np.zeros((400, 4, 3), int)
    partners, edge = np.tile(np.eye(2), (2, 2)), np.array([2, -2, 2, -2])
    first = rng.random((400, 30)) < 1 / (1 + np.exp(-skills @ edge))[:, None]
    won, nothing = np.stack([first, ~first] * 2, axis=-1) * 1.0, np.zeros((400, 30))
    results = Results(won, -won, nothing, nothing, nothing)
    ranking = Ranking([1, 1, 1], Lineups(skills, traits), results, partners)
    players = [LoggedPlayer(str(n), {}, None, None, n % 2 == 0, None) for n in range(4)]
    game = LoggedGame("", tuple(players), True, (), {})
    evidence = TableRanks(ranking, [game], np.arange(4)[None], traits[:1])
    errors = np.exp(evidence.log_likelihood(skills)) - 1 / (1 + np.exp(-skills @ edge))
    assert np.abs(errors).mean() < 0.02


def test_an_interval_is_the_textbook_one_and_reaches_the_end_of_a_ridge():
    def bell(skills):
        return -(((skills - [0.5, 0.7]) / 0.05) ** 2).sum(axis=1) / 2

    found = fit(SimpleNamespace(log_likelihood=bell, players=2), np.random.default_rng(1))
    grid = (np.indices((100, 100)).reshape(2, -1).T + 0.5) / 100
    exact = np.average(grid, axis=0, weights=np.exp(bell(grid) + prior.log_density(grid)))
    assert found.draws.mean(axis=0) == pytest.approx(exact, abs=0.01)
    assert found.low == pytest.approx([0.402, 0.602], abs=0.02)
    assert found.high == pytest.approx([0.598, 0.798], abs=0.02)

    def gap(skills):
        return -(((skills[:, 0] - skills[:, 1] - 0.3) / 0.02) ** 2) / 2

    ridge = fit(SimpleNamespace(log_likelihood=gap, players=2), np.random.default_rng(1))
    assert ridge.high == pytest.approx([1, 0.739], abs=0.005)


@pytest.mark.parametrize(("peak", "low", "high"), [(0.5, 0.402, 0.598), (1, 0.888, 1)])
def test_one_skills_range_is_the_textbook_one_and_reaches_the_end_of_the_scale(peak, low, high):
    def bell(skills):
        return -(((skills[:, 0] - peak) / 0.05) ** 2) / 2

    found = fit(SimpleNamespace(log_likelihood=bell, players=1))
    assert [*found.low, *found.high] == pytest.approx([low, high], abs=0.005)


@pytest.mark.parametrize("seed", range(4))
def test_the_choice_is_as_even_as_the_best_of_all(seed):
    rng = np.random.default_rng(seed)
    parts = np.ix_(rng.normal(0, 0.6, 3), np.linspace(0.7, -1, 5), rng.normal(0, 0.3, 4))
    strengths = sum(parts)

    def gap(levels, starts):
        return np.ptp(shares(strengths[range(3), levels, starts]))

    every = itertools.product(
        itertools.product(range(5), repeat=3), itertools.permutations(range(4), 3)
    )
    now, given = np.array([[2, 2, 2], [0, 1, 2]]), np.full(3, np.inf)
    levels, starts = choices(strengths[None], np.eye(3), given, 2, now, may_move=True)[0][0]
    assert len(set(starts)) == 3
    assert gap(levels, starts) < min(itertools.starmap(gap, every)) + 0.02
    fixed = choices(strengths[None], np.eye(3), given, 2, now, may_move=False)
    assert all(list(choice[1]) == [0, 1, 2] for choice, _ in fixed)


def test_levels_are_evenly_spaced_and_a_simple_one_is_preferred():
    worths = {"a": 0.1, "b": 0.2, "c": -0.1, "d": -0.2, "e": 0.1, "f": -0.03}
    effects = [Effect(k, k, v > 0, complexity=2 if k == "a" else 1) for k, v in worths.items()]
    levels = levels_from(effects)
    wins = np.array([0.25 + sum(worths[e.written] for e in level) for level in levels])
    picks = spaced(levels, wins, 0 * wins, 5)
    assert ["".join(e.written for e in levels[n]) for n in picks] == ["b", "e", "", "c", "d"]
    beliefs = Beliefs(levels)
    beliefs.see(1, 0.3, 1e-6)
    beliefs.see(2, 0.4, 1e-6)
    assert beliefs.mean[levels.index((effects[0], effects[1]))] == pytest.approx(0.7, abs=1e-3)


@pytest.mark.slow
def test_a_lottery_is_evened_out_exactly():
    result = tuner.handicaps(lottery([4, 2, 1], [4, 2, 1]), budget=2000, games=1000, jobs=1)
    players = result.data["recommended"]
    assert [(p["name"], p["handicap"]) for p in players] == [("Ann", 2), ("Bo", 1), ("Cy", 0)]
    assert all(near(p["before"], n / 7) for p, n in zip(players, (4, 2, 1), strict=True))
    assert all(near(p["after"], 1 / 3) for p in players)
    assert "too short" not in said(result)
    assert list(result.table["name"]) == NAMES


@pytest.mark.slow
def test_a_ladder_that_cannot_even_the_table_is_called_short():
    result = tuner.handicaps(lottery([9, 2, 1], [2, 1]), budget=400, games=500, jobs=1)
    assert "The ladder is too short to even this table: Ann still wins" in said(result)


PARTNERS = """
class Partners:
    # Each side rolls two dice. The first starts 2.5 ahead, and so wins 1,006 of 1,296 games.
    players, teams = 4, [[0, 2], [1, 3]]

    class Seat:
        bonus: int = 0

    def __init__(self, rng, seats):
        own = [seat.bonus + rng.randint(1, 6) for seat in seats]
        self.scores = [2.5 + own[0] + own[2], own[1] + own[3]] * 2

    def whose_turn(self): return None
    def legal_moves(self): return []
    def play(self, move): pass
    def bot_roll(self): pass
"""


def partners():
    return own(PARTNERS, bot="roll", season={"ladder": {"bonus": [2, 0, -2]}})


@pytest.mark.slow
def test_partners_share_their_sides_chance():
    result = tuner.handicaps(partners(), budget=800, games=600, jobs=1)
    players = result.data["recommended"]
    assert all(near(p["before"], n / 1296) for p, n in zip(players, (1006, 290) * 2, strict=True))
    first, second = (players[n]["handicap"] + players[n + 2]["handicap"] for n in (0, 1))
    assert second - first == 2 and near(players[0]["after"], 721 / 1296)


def test_a_logs_winners_were_partners():
    log = write_log("Players,Winner", "A/B/C/D,A & C", "A/B/C/D,A & B", "A/B/C/D,B")
    games = read_log(Path(log), tuner.load(partners()), by_name=True).games
    assert ["".join(player.name for player in game.players) for game in games] == [
        "ABCD",
        "ACBD",
        "ABCD",
    ]
    assert [[game.metrics[f"win_{n}"] for n in range(1, 5)] for game in games] == [
        [1, 0, 1, 0],
        [1, 0, 1, 0],
        [0, 1, 0, 1],
    ]


def test_many_trainings_are_warned_of():
    source = LOTTERY.replace("whose_turn(self): return None", "whose_turn(self): return self.up")
    source = source.replace("return []", "return [1, 2]").replace(
        "move): pass", "move): self.up = None"
    )
    keys = own(
        f"{source}    up, public = 0, ('winner', 'scores')\n",
        players=3,
        season={"ladder": {"level": "0..2"}},
    )
    assert "up to 27 here" in Request(COMMAND, {"scenario": keys}).plan().warnings[-1]
    assert Request(COMMAND, {"scenario": keys | {"bot": "search"}}).plan().warnings == []


@pytest.mark.slow
def test_a_stopped_run_resumes_to_the_same_numbers(monkeypatch):
    def played(**keys):
        return tuner.handicaps(rally(0.3, 0.6), budget=400, games=50, **keys).data | {
            "folder": None
        }

    unbroken = played()
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(advising, "_swing", Mock(side_effect=KeyboardInterrupt))
        played(out="run")
    monkeypatch.setattr(tables, "_play", Mock(side_effect=AssertionError("played again")))
    monkeypatch.setattr("tuner.api.result._draw", Mock())
    assert played(out="run") == unbroken


@pytest.mark.slow
def test_tonights_table_as_the_parent_gets_it(cli, visit):
    scenario = rally("expert", "casual", 0.4)
    scenario["players"][0]["name"] = "<b>Ann</b>"
    Path("t.yaml").write_text(yaml.safe_dump(scenario))
    printed = cli("handicaps", "t.yaml", "--budget", 4000, "--games", 600, "--out", "out").stdout
    data = json.loads(Path("out/results.json").read_text())
    ann, _, cy = players = data["recommended"]
    assert ann["handicap"] > cy["handicap"]
    assert data["gap_after"]["mean"] < data["gap_before"]["mean"] / 3
    tuned = tuner.load("out/tuned.yaml")
    again = tuned.base.match.play(1, range(1, 601)).columns
    for seat, (player, keys) in enumerate(zip(players, tuned.settings.players, strict=True), 1):
        assert again[f"win_{seat}"].mean() == player["after"]["mean"]
        assert player["start"] == "column {}, row {}".format(*keys.start.at)
        assert printed.splitlines()[seat + 1] == f"{player['name']} {player['does']}."
        assert f"{player['name']} at {player['start']}" in printed
    assert "Seat" not in printed
    assert "card.html" in printed
    page = visit(Path("out"))
    assert "Where each player starts" in page.inner_text("main")
    page.goto(Path("out/card.html").resolve().as_uri())
    assert "<b>Ann</b>" in page.inner_text("table")
    assert "Puts unused cards back on top of the deck." in page.inner_text("main")


@pytest.mark.slow
def test_a_log_is_read_with_its_handicaps_allowed_for():
    table = rally(1.0, 0.4, 0.6)
    table["players"][0]["handicap"], table["players"][1]["handicap"] = 3, -2
    log = simulated(table, 400, "turns")
    result = tuner.calibrate(rally(0.5, 0.5, 0.5), log, each_player=True, budget=8000)
    ann, bo, _ = players = result.data["players"]
    assert ann["wins"] < 1.5 * bo["wins"]
    assert "Bo" in ann["above"]
    for player, truth in zip(players, (1.0, 0.4, 0.6), strict=True):
        assert player["skill"]["low"] <= truth <= player["skill"]["high"]
    assert bo["skill"]["high"] - bo["skill"]["low"] < 0.35
    found = [seat["skill"] for seat in result.data["calibrated"]["players"]]
    assert found == [player["skill"]["mean"] for player in players]


@pytest.mark.slow
def test_a_short_log_says_how_little_it_tells_and_the_chances_carry_that():
    scenario = rally(0.6, 0.6, 0.6)
    scenario["players"].append({"name": "Di"})
    log = write_log("Players,Winner", *(f"Ann & Bo & Cy,{name}" for name in NAMES * 3 + ["Ann"]))
    result = tuner.handicaps(scenario, log, tonight=[*NAMES, "di"], **QUICK)
    sentences, players = said(result), result.data["recommended"]
    assert "10 games can tell only a little" in sentences
    assert "also note where each player started, any handicaps, who came last and" in sentences
    assert "No logged game has Di" in sentences
    assert all(p["after"]["high"] - p["after"]["low"] > 0.2 for p in players)
    means = [player["after"]["mean"] for player in players]
    assert result.data["gap_after"]["mean"] > max(0.1, 1.5 * np.ptp(means))
    shown = [round(100 * mean) for mean in means]
    assert f"are {np.ptp(shown)} points apart" in sentences
    assert f"a real gap of about {100 * result.data['gap_after']['mean']:.0f}" in sentences
    assert list(result.figures()) == ["chances", "starts", "skills"]


def nights(*rows):
    return write_log("Date,Players,Winner", *rows)


WEEKS = [f"2024-03-{day:02},Ida & Joss & Kit,Ida" for day in (1, 8, 15)]
TRIO = ["Ida", "Joss", "Kit"]


@pytest.mark.parametrize(
    ("rows", "names", "absent"),
    [
        ([*WEEKS, "2024-03-22,Ida & Joss,Joss"], TRIO, []),
        ([*WEEKS[::-1], "2019-06-01,Ida & Olaf & Petra,Ida"], TRIO, ["Olaf", "Petra"]),
        ([WEEKS[0], "2019-06-01,Ida & Olaf,Ida", WEEKS[1]], TRIO, ["Olaf"]),
        ([WEEKS[0], "2024-12-25,Ida & Joss,Ida"], TRIO, []),
        ([*WEEKS, "2024-03-22,Ida & Guest & Guest,Guest"], TRIO, []),
        ([",Ida & Joss & Kit,Ida", *[",Ida & Joss,Ida"] * 20], TRIO, []),
        ([",Eldest & Parent & Youngest & Gran,Gran"], ["Eldest", "Parent", "Youngest", "Gran"], []),
        ([",Parent & Eldest,Parent"], ["Eldest", "Parent"], ["Youngest"]),
        ([",A & B & C & D,A", ",A & E & F & G,A", ",B & C & D & F & G,B"], [*"ABCDFG"], ["E"]),
    ],
)
def test_tonight_is_everyone_who_has_played_lately(rows, names, absent):
    scenario = tuner.load("family-night")
    log = read_log(Path(nights(*rows)), scenario, by_name=True)
    found = tonight(scenario, log)
    assert (found.names, [name for name, _ in found.absent]) == (names, absent)
    assert [seat.name for seat in found.seated(scenario).settings.players] == names
    assert tonight(scenario, read_log(Path(write_log(log.text)), scenario, True)) == found


def test_the_priors_draws_follow_its_density():
    draws = prior.sample(36_000, 2, np.random.default_rng(1))
    grid = (np.indices((50, 50)).reshape(2, -1).T + 0.5) / 50
    weights = np.exp(prior.log_density(grid))
    for figure in (np.mean, np.ptp):
        exact = np.average(figure(grid, axis=1), weights=weights)
        assert figure(draws, axis=1).mean() == pytest.approx(exact, abs=0.005)


@pytest.mark.slow
def test_advice_is_in_proportion_to_the_evidence(cli):
    pairs = [f"2024-03-0{n},Ida & Joss,{name}" for n, name in enumerate(["Ida", "Joss"] * 2, 1)]
    log = nights(*pairs, "2024-03-09,Ida & Kit,Ida", "2024-03-10,Ida & Kit,")
    newcomer = tuner.handicaps("family-night", log, tonight="Ida,Kit", budget=3000, games=400)
    assert sum(abs(player["handicap"]) for player in newcomer.data["recommended"]) <= 1
    assert newcomer.data["gap_after"]["mean"] <= newcomer.data["gap_before"]["mean"]
    assert sum("gap of" in sentence for sentence in newcomer.findings) == 1
    assert cli("report", newcomer.save(report=False)).stdout.splitlines()[1:3] == [
        "Read 5 games among 3 players: Ida won 3 of 5 and Kit 0 of 1.",
        "Left out: row 7, with no result.",
    ]
    lost = [f"2024-03-{n:02},Ida & Joss & Kit,{TRIO[n % 2]}" for n in range(1, 15)]
    record = tuner.handicaps("family-night", nights(*lost, "2024-03-15,Ida & Joss,Ida"), **QUICK)
    ida, joss, kit = (player["handicap"] for player in record.data["recommended"])
    assert kit < 0 <= min(ida, joss)


def test_an_even_table_is_left_as_it_is():
    result = tuner.handicaps(lottery([1, 1, 1], [4, 2, 1]), budget=400, games=300, jobs=1)
    assert result.data["unchanged"] and result.data["gap_after"] == result.data["gap_before"]
    assert result.data["gap_after"]["low"] == 0


def test_a_log_of_one_players_results_counts_their_losses_too():
    log = write_log("win_1", *["yes"] * 3, *["no"] * 57)
    first, *others = tuner.calibrate(rally(1, 1, 1), log, each_player=True, budget=1500).data[
        "players"
    ]
    assert first["share"]["high"] < 0.25 < max(other["share"]["mean"] for other in others)


@pytest.mark.slow
def test_names_listed_as_they_finished_are_not_taken_for_seats():
    games = [*itertools.permutations(NAMES)] * 3 + [NAMES] * 12

    def shares_from(listing):
        log = write_log("Players,Winner", *(f"{'/'.join(listing(g))},{g[0]}" for g in games))
        result = tuner.calibrate(rally(1, 1, 1), log, each_player=True, budget=1500)
        assert "anyone may have sat anywhere" in said(result)
        return {player["name"]: player["share"]["mean"] for player in result.data["players"]}

    assert shares_from(list) == pytest.approx(shares_from(lambda game: NAMES[::-1]), abs=0.03)


def test_rounds_that_no_skill_explains_are_set_aside():
    log = write_log("Winner,Last,Rounds", *["Ann,Bo,1", "Bo,Cy,1", "Cy,Ann,1"] * 5)
    result = tuner.calibrate(rally(1, 1, 1), log, each_player=True, budget=1500)
    assert "number of turns is lower than any skills explain" in result.data["warnings"][-1]
    assert "too few games to be sure that anyone is stronger" in said(result)


@pytest.mark.slow
def test_a_new_ladder_takes_the_old_ones_place():
    scenario = rally(0.6, 0.6, 0.6, rules={"handicaps": {9: ["keep_cards"]}}, skill="novice")
    scenario["players"][0]["handicap"] = 9
    result = tuner.handicaps(scenario, ladder=3, budget=6000, games=300)
    rungs, tuned = result.data["ladder"], tuner.load(result.data["tuned"])
    assert [rung["level"] for rung in rungs] == tuned.ladder.values == [-1, 0, 1]
    assert rungs[0]["win"]["low"] > rungs[1]["win"]["mean"] > rungs[2]["win"]["high"]
    assert [rung["does"] for rung in rungs] == [m["does"] for m in result.data["meanings"]]
    assert [seat.name for seat in tuned.settings.players] == NAMES
    assert list(result.figures()) == ["ladder"]


def test_shared_bots_gets_points_and_no_starts():
    players = [{"name": "Ann", "skill": "casual"}, {"name": "Bo", "skill": "novice"}]
    table = {"game": "shared-bots", "players": players}
    ann, bo = tuner.handicaps(table, budget=1000, games=200).data["recommended"]
    assert ann["handicap"] > bo["handicap"] == 0
    assert (ann["start"], bo["does"]) == (None, "plays by the usual rules")
    assert "taken off the score" in ann["does"]


@pytest.mark.parametrize(
    ("effects", "words"),
    [
        ({"hand": -8, "energy": 2}, "draws 1 card instead of 9, and begins with 2 more energy"),
        ({"upgrade": ["firewall", "rail_gun"]}, "begins with a free Firewall and a free Rail Gun"),
        (
            ["damage_points"],
            "draws one card fewer for each damage card taken since the last reboot",
        ),
    ],
)
def test_a_level_in_words(effects, words):
    loaded = tuner.load(rally(1, 1, rules={"handicaps": {1: effects}, "damage_points": "per_card"}))
    assert loaded.game.ladder(loaded.settings.rules).does(1) == words


@pytest.mark.parametrize(
    ("scenario", "asked", "words"),
    [
        ({"game": "us-vs-it"}, {}, "needs seats that play to beat each other"),
        ({"game": "robotron"}, {}, "has no handicaps of its own"),
        (rally(1, 1, season={"ladder": {"skill": [1, 0]}}), {}, "other than `skill`"),
        (rally(1, 1, season={"ladder": {"energy": [5, 0]}}), {"budget": 5}, "at least 400"),
        (
            rally(1, 1),
            {"tonight": "Ann Bo"},
            "--tonight: expected 2, 3, 4, 5 or 6 names with commas",
        ),
        (rally(1, 1), {"tonight": "Ann,ann"}, "`Ann` is named twice"),
        (rally(1, 1), {"tonight": "Anne,Bo"}, "Did you mean `Ann`?"),
        (rally(1, 1), {"ladder": 1}, "from 2 to 15"),
        (rally(1, 1), {"ladder": 7, "budget": 500}, "a ladder of 7 needs at least"),
        (rally(1, 1), {"log": "log.csv"}, "no game here says who beat whom"),
    ],
)
def test_a_mistake_is_named_before_any_game(scenario, asked, words):
    write_log("Turns", "5", "6")
    with pytest.raises(tuner.InputError) as raised:
        tuner.handicaps(scenario, **asked)
    assert words in str(raised.value)
