"""However few the games, no command gives a figure that could not be."""

import math
import re
from random import Random

import numpy as np
import pytest
from own_games import LOTTERY, own
from positions import write

import tuner
from tuner.core.bounds import bounds_of
from tuner.core.evaluate import evaluate
from tuner.core.expressions import parse

SHARES = {"share", "win", "taken", "comebacks"}
SIGNED = re.compile(r"differences|change|gain|worth|steps|effect|gap|fixes")
SOLO = ("stomper", "tin-can", "juggernaut", "sapper")
CONTESTS = {
    "showdown": {},
    "roborally-2016": {"players": 2, "rules.max_turns": 9},
    "roborally-classic": {"players": 2, "rules.max_turns": 9},
    "robotron": {"players": 2, "rules.max_turns": 30},
    "shared-bots": {"players": 2, "rules.rounds": 4},
}


def estimates(data, path=""):
    if isinstance(data, dict) and {"mean", "low", "high"} <= data.keys():
        yield path, data
    elif isinstance(data, dict | list):
        for key, each in data.items() if isinstance(data, dict) else enumerate(data):
            yield from estimates(each, f"{path}.{key}")


def impossible(result, most_turns):
    """No built-in game has a metric that can be negative, as these scenarios play it."""
    data = result.data
    rates = SHARES | {each["name"] for each in data["glossary"] if each["unit"] != "number"}
    for path, found in estimates(data):
        name = path.rpartition(".")[2]
        most = 1 if name in rates else most_turns if name == "turns" else math.inf
        least = -most if SIGNED.search(path) else 0
        ends = [found[end] for end in ("low", "mean", "high") if found[end] is not None]
        if [least, *ends, most] != pytest.approx(sorted([least, *ends, most]), abs=1e-9):
            yield f"{path}: {ends}"
    for sentence in result.findings:
        shares = map(float, re.findall(r"([\d.]+)(?:%| points)", sentence))
        if (
            re.search(r"\b(nan|inf|None(?! of))\b|−[\d.]+%", sentence)
            or max(shares, default=0) > 100
        ):
            yield sentence


def commands(name, keys, rng):
    few = {"games": rng.choice((1, 2, 3, 7, 20)), "seed": rng.randrange(1000), "set": keys}
    yield tuner.run(name, **few)
    yield tuner.sweep(
        {"extends": name, "variants": {}} if name in SOLO else name, **few, vary={"seed": [1, 2]}
    )
    other = tuner.load(name, set=keys | {"name": "Other", "skill": "random"})
    yield tuner.compare(name, other, games=few["games"], seed=few["seed"])
    yield tuner.explain(name, **few, budget=13000 if name == "showdown" else 4000)
    if name in CONTESTS and name != "showdown":
        yield tuner.fairness(name, **few)
        yield tuner.tournament(name, "random", "novice", **few)
    if name in ("roborally-2016", "shared-bots"):
        yield tuner.season(name, **few, repeats=rng.choice((1, 2, 5)))
        yield tuner.cards(name, **few)
        yield tuner.handicaps(name, **few, budget=400)


@pytest.mark.slow
@pytest.mark.parametrize("name", [*SOLO, *CONTESTS])
def test_every_figure_of_every_command_is_possible(name):
    keys, rng = CONTESTS.get(name, {}), Random(name)
    rules = tuner.load(name).settings.rules
    for result in commands(name, keys, rng):
        most = getattr(rules, "max_turns", None) or rules.rounds
        assert [*impossible(result, most)] == [], result.data["command"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_a_search_and_a_log_give_possible_figures(seed):
    tune = {"vary": {"rules.robot.hp": "2..30"}, "maximize": "last_row", "budget": 1000}
    tuned = tuner.tune({"extends": "stomper", "tune": tune}, games=3, seed=seed)
    log = write("log.csv", "turns,final_row\n2,3\n9,8\n")
    for result in (tuned, tuner.calibrate("stomper", log, budget=900, seed=seed)):
        assert [*impossible(result, tuner.load("stomper").settings.rules.max_turns)] == []


def test_nothing_falls_by_more_than_there_is_of_it(cli):
    said = cli("explain", "stomper", "--budget", 30000, "--no-report").stdout
    rate = float(re.search(r"on the last row in ([\d.]+)% of games", said)[1])
    assert max(map(float, re.findall(r"−([\d.]+)", said))) == rate


@pytest.mark.parametrize(
    "text",
    ["a - b", "-a * b", "abs(b) + a / 2", "min(a, b)", "max(a, b) if a > 2 else b", "a / (a + 1)"],
)
def test_an_expression_stays_inside_its_bounds(text):
    a, b = np.meshgrid(np.linspace(0, 5, 21), np.linspace(-3, 2, 21))
    values = evaluate(parse(text), {"a": a, "b": b})
    least, most = bounds_of(parse(text), {"a": (0, 5), "b": (-3, 2)})
    assert -math.inf < least <= values.min() <= values.max() <= most


def test_a_users_metric_that_is_seldom_negative_keeps_its_sign():
    game = "def play(rng): return {'purse': -10**6 if rng.random() < 0.001 else 1}"
    purse = tuner.run(own(game), games=20_000).data["points"][0]["metrics"]["purse"]
    assert purse["low"] < purse["mean"] < purse["high"] < 0


def test_huge_values_that_vary_a_little_have_their_true_interval():
    game = "def play(rng): return {'gold': 10**7 + rng.choice((-30, 30))}"
    gold = tuner.run(own(game), games=900).data["points"][0]["metrics"]["gold"]
    assert (gold["high"] - gold["low"]) / 2 == pytest.approx(1.96 * 30 / 30, rel=0.02)


def test_a_division_by_zero_is_not_a_close_call():
    said = tuner.run("juggernaut", games=50, set={"expect": ["1 / timeout > 2"]}).findings[-1]
    assert ("divides by zero" in said, "too close" in said) == (True, False)


def test_a_caveat_follows_the_sentence_that_it_is_about():
    said = tuner.run(own(LOTTERY, players=4), games=40).findings
    assert " wins in " in said[said.index("That lead is within the noise of these games.") - 1]


def test_a_best_at_the_edge_is_called_so_and_terms_are_defined(cli):
    def swept(values):
        return cli(
            "sweep", "stomper", "--vary", f"rules.robot.hp={values}", "--games", 2000, "--no-report"
        ).stdout

    assert "The best is at the edge of the range" in (said := swept("7..10"))
    assert "“Likely” ranges hold the true figure" in said
    assert "edge of the range" not in swept("4..24 by 4")
