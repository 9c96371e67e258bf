"""The table's requests: what a seat is sent, what a click plays, and what can be taken back."""

import json
import statistics
from pathlib import Path
from random import Random

import pytest
from serving import Workbench
from sitting import Sitting

import tuner
from benchmarks.clicks import clicks_to_play
from tuner.adapters.learner.stages import Learner
from tuner.scenario import played
from tuner.workbench.actions import playing, table

LONE_TANK = """
game: us-vs-it
players: [{start: {at: [5, 8], facing: north}}]
rules: {robot: {hp: 30, program: [move]}, tanks: {hit: %s}}
"""
BET = """
import tuner
class Bet:
    def __init__(self, rng):
        self.deck, self.points, self.done = tuner.Pile([1, 2, 3, 4]), [0, 0], False
        self.deck.shuffle(rng)
    def turn(self, seat, ask, rng):
        stake = ask(0, "stake", [1, 2])
        self.points[0] += stake * %s
        ask(0, "then", ["stop", "go"])
        self.done = True
    def over(self): return self.done
    def scores(self): return self.points
    public = ("points",)
"""
RACE = """
class Race:
    def __init__(self, rng): self.rng, self.at = rng, [0, 0]
    def turn(self, seat, ask):
        self.at[seat] += self.rng.randint(1, 20) * (ask(seat, "", ["run", "rest"]) == "run")
    def over(self): return max(self.at) >= 60
    def scores(self): return self.at
    def bot_fickle(self, seat, question, options): return self.rng.choice(options)
"""


@pytest.fixture
def starter(cli):
    def written(name, more=""):
        cli("new", name)
        return f"game: ./{name.removesuffix('.py')}.py\nplayers: 2\nskill: random\n{more}"

    return written


def but_the_keys(now):
    return {name: part for name, part in now.items() if name not in ("key", "step")}


def a_program(sitting, rng):
    plan = sitting.now["choice"]["plan"]
    while not sitting.plan(laid := rng.sample(plan["cards"], len(plan["slots"]))).offers:
        pass
    return laid


def choose_in_secret(sitting, way):
    if sitting.now["choice"]["plan"]:
        sitting.confirm(a_program(sitting, Random(way)))
    elif "Keep my hand" in sitting.labels:
        sitting.play(*sitting.labels[1 : 1 + 2 * way], "Keep my hand")
    else:
        sitting.play(sitting.labels[way])


@pytest.mark.parametrize(
    "game",
    [
        "roborally-classic",
        "roborally-2016\nrules: {upgrades: none}",
        "shared-bots",
        "smugglers",
        "openspiel:matrix_rps\nskill: random",
    ],
    ids=lambda game: game.split()[0],
)
def test_what_one_player_chose_in_secret_changes_nothing_that_the_next_is_sent(game, starter):
    text = starter(game) if game == "smugglers" else f"game: {game}\nplayers: 2"
    sent, kept = [], []
    for way in (0, 1):
        sitting = Sitting(text, [0, 1], number=987654321)
        assert but_the_keys(sitting.now).keys() == {"names", "people", "pass_to"}
        sitting.pass_the_screen()
        choose_in_secret(sitting, way)
        # Until the next player has the screen, nothing is shown, played or taken back.
        covered = but_the_keys(sitting.now)
        assert sitting.plan([]) is None
        assert but_the_keys(sitting.take_back()) == covered
        assert but_the_keys(sitting.ask(playing.look, seat=0)) == covered
        assert but_the_keys(sitting.confirm([])) == covered
        sent.append((covered, but_the_keys(sitting.pass_the_screen())))
        kept.append(sitting.bench.folder.game(sitting.file)["moves"])
        with pytest.raises(tuner.InputError, match="not over"):
            playing.retell(sitting.bench, sitting.file)
    assert kept[0] != kept[1] and sent[0] == sent[1]
    assert "987654321" not in json.dumps(sent)


@pytest.mark.parametrize(
    ("game", "one", "other"),
    [
        ("shared-bots", "hand: [glitch, abort], script: []", "hand: [bug, up1], script: []"),
        ("roborally-2016", "deck: [move3, back, uturn]", "deck: [again, again, power_up]"),
    ],
)
def test_a_rivals_hand_changes_nothing_that_is_sent(game, one, other):
    sent, shop = [], "\nrules: {upgrades: none}" if "2016" in game else ""
    for rival in (one, other):
        sitting = Sitting(f"game: {game}\nplayers: [{{{rival}}}, {{}}]{shop}", [1])
        sent.append(but_the_keys(sitting.now))
    assert sent[0] == sent[1]


@pytest.mark.parametrize(("hit", "can"), [("1", True), ("d6", False)])
def test_a_go_can_be_taken_back_until_a_die_is_rolled(hit, can):
    sitting = Sitting(LONE_TANK % hit)
    before, robot = but_the_keys(sitting.now), sitting.now["game"]["frames"][-1]["pieces"]["robot"]
    assert not sitting.now["can_take_back"]
    sitting.play("Turn left", "Turn left")
    assert sitting.story != (story := [e for m in before["story"] for e in m["events"]])
    sitting.take_back()
    assert but_the_keys(sitting.take_back()) == before
    sitting.click(sitting.now["game"]["parts"][robot]["at"])
    assert sum("shoots" in event for event in sitting.story) == 2
    assert any(view["dice"] for view in sitting.now["views"]) != can
    assert sitting.now["can_take_back"] == can
    sitting.take_back()
    assert (sitting.story == story) == can


@pytest.mark.parametrize(
    ("gain", "can"), [("1", True), ("self.deck[0]", False), ("rng.randint(1, 1000) // 1000", False)]
)
def test_your_own_games_move_is_final_once_it_has_shown_a_hidden_card_or_a_die(gain, can):
    Path("bet.py").write_text(BET % gain)
    sitting = Sitting("game: ./bet.py\nskill: random").play("Stake 2")
    assert sitting.now["can_take_back"] == can
    sitting.take_back()
    assert ("Stake 1" in sitting.labels) == can


def test_a_discard_can_be_taken_back_and_a_draw_cannot():
    sitting = Sitting("game: shared-bots\nplayers: 2")
    labels = sitting.labels
    sitting.play(labels[1]).take_back()
    assert sitting.labels == labels
    assert not sitting.play("Keep my hand").now["can_take_back"]


def test_a_click_on_an_older_table_plays_nothing():
    sitting = Sitting("game: us-vs-it", range(4))
    step = sitting.now["step"]
    for _ in range(2):
        sitting.ask(playing.move, step=step, offer=0)
    assert sitting.now["seat"] == 1


def test_a_game_goes_on_in_a_new_worker():
    sitting = Sitting("game: robotron\nplayers: 2").play("Launch a small robot")
    sitting.play(sitting.labels[0])
    before = sitting.now
    playing._latest.clear()
    assert sitting.ask(playing.look) == before


@pytest.mark.parametrize("edition", ["classic", "2016\nrules: {upgrades: none}"])
def test_the_path_of_a_program_is_where_the_robot_then_goes(edition):
    """The rival never fires first, but may be in the way, so turns with a push are left out."""
    rng, checked = Random(1), 0
    for number in range(1, 9):
        seats = "[{}, {script: []}]"
        sitting = Sitting(f"game: roborally-{edition}\nplayers: {seats}", number=number)
        path = sitting.plan(laid := a_program(sitting, rng)).paths[0].waypoints
        assert sitting.bench.folder.game(sitting.file)["moves"][1:] == []
        game = sitting.confirm(laid)["game"]
        ends = {
            frame["phase"][-1]: game["parts"][frame["pieces"]["Seat 1"]]["at"]
            for frame in game["frames"][1:-1]
            if frame["phase"].startswith("Register")
        }
        story = " ".join(sitting.story)
        if "pushes" not in story and "robot is in the way" not in story:
            marked = {each.text: list(each.at) for each in path if each.text.isdigit()}
            assert marked.items() <= ends.items()
            assert (len(marked) < 5) == ("Seat 1 falls" in story or "Seat 1 goes over" in story)
            checked += 1
    assert checked > 4


def test_a_program_of_few_kinds_of_card_plays_none_in_the_next_turn():
    deck = "[move1, move1, left, left, left, left, left, left, left, move1, left, right]"
    seats = f"[{{deck: {deck}}}, {{script: []}}]"
    sitting = Sitting(f"game: roborally-2016\nplayers: {seats}\nrules: {{upgrades: none}}")
    sitting.confirm(sitting.now["choice"]["plan"]["cards"][:5])
    assert len(sitting.now["choice"]["plan"]["slots"]) == 5


def test_the_lines_of_shared_bots_are_where_the_robots_then_go():
    sitting, rng, rounds = Sitting("game: shared-bots\nplayers: 2", [0, 1]), Random(1), 0
    while rounds < 2:
        if "pass_to" in sitting.now:
            sitting.pass_the_screen()
        choice, was = sitting.now["choice"], sitting.now["game"]["frames"][-1]["turn"]
        offer = rng.choice([o for o in choice["offers"] if o["path"]] or choice["offers"][:1])
        sitting.play(offer["label"])
        if "pass_to" in sitting.now:
            sitting.pass_the_screen()
        if (frame := sitting.now["game"]["frames"][-1])["turn"] > was and offer["path"]:
            robot = sitting.now["game"]["parts"][frame["pieces"][f"Robot {offer['label'][-2]}"]]
            assert robot["at"] == offer["path"]["waypoints"][-1]["at"]
            rounds += 1


def test_the_dice_of_your_own_game_are_shown_once_their_turn_is_over(starter):
    sitting = Sitting(starter("pig.py"), number=2)
    pot = next(g["value"] for g in sitting.now["views"][-1]["gauges"] if g["label"] == "Pot")
    sitting.play("Hold")
    assert next(view["dice"] for view in sitting.now["views"] if view["dice"])[0]["face"] == int(
        pot
    )
    own, rivals = (event for event in sitting.story if "Rolled" in event)
    assert own == f"Rolled in Seat 1's turn: {pot}." and rivals.startswith("Rolled in Seat 2's")


def test_only_the_bots_at_the_table_are_trained_once(starter, no_kept_training, monkeypatch):
    text, trained = starter("pig.py").replace("random", "expert\nbot: learner"), set()
    text += "rules: {goal: 6}"
    train = Learner.new_training
    monkeypatch.setattr(playing.secrets, "randbelow", lambda most: 1)  # A first roll that is no 1
    monkeypatch.setattr(Learner, "new_training", lambda *a: trained.add(a[2]) or train(*a))
    sitting = Sitting(text, people=[0, 1])
    while "ending" not in sitting.now:
        sitting.play("Hold")
    assert len(played.read_games(Path("played-games.jsonl"))) == 1
    assert sitting.ask(playing.deal, text=text, people=[0], at_once=True)["choice"]
    assert sitting.play("Hold").story and trained == set()
    assert sitting.ask(playing.deal, text=text, people=[0])["choice"] and trained == {0}


def test_your_own_game_is_told_in_sentences_and_a_listed_card_is_marked(starter):
    sitting = Sitting(starter("smugglers"), number=3)
    assert sitting.now["choice"]["prompt"] == "Click a marked card to pack it."
    view = sitting.now["views"][-1]
    assert [zone["title"] for zone in view["zones"]] == ["Deck", "Crate", "Discards"]
    texts = {card["name"]: card["text"] for card in view["hand"][0]["cards"]}
    assert texts == {name: "Contraband." * (name in ("brandy", "pearls")) for name in texts}
    assert len({*texts.values()}) == 2
    sitting.play(label := sitting.labels[0])
    assert f"Added to Crate: {label.split()[1]}." in sitting.story
    assert {"Seat 2: open the crate? Yes", "Seat 2: open the crate? No"} & {*sitting.story}


def test_a_named_bot_that_rolls_the_games_own_dice_can_be_played_against_and_replayed():
    Path("race.py").write_text(RACE)
    sitting = Sitting("game: ./race.py\nbot: fickle")
    while "ending" not in sitting.now:
        sitting.play("Run")
    before, playing._latest[:] = sitting.story, []
    assert sitting.ask(playing.look)["warning"] is None and sitting.story == before
    (stored,) = played.read_games(Path("played-games.jsonl"))
    assert stored.result["score_1"] == int(dict(sitting.now["ending"]["scores"])["Seat 1"])


def test_a_draw_says_who_shared_the_highest_score():
    Path("level.py").write_text(BET % 0)
    ending = Sitting("game: ./level.py\nskill: random").play("Stake 1", "Then go").now["ending"]
    assert ending["headline"] == "Draw"
    assert ending["why"].endswith("Seat 1 and Seat 2 shared the highest score.")


def test_a_game_that_was_left_under_an_earlier_release_is_not_in_the_fit():
    sitting = Sitting(text := LONE_TANK % "1")
    while "ending" not in sitting.now:
        sitting.play("End this go")
    sitting.ask(playing.look)
    (whole,) = played.read_games(file := Path("played-games.jsonl"))
    before = table.table(sitting.bench, sitting.file, text)
    played.append(file, whole.model_copy(update={"result": None, "moves": whole.moves[:3]}))
    assert table.table(sitting.bench, sitting.file, text) == before
    assert before["games"] == 1 and not {"%", "`"} & set("".join(before["sentences"]))
    assert table.fit_table(tuner.load("stomper"), played.read_games(file)).games == 1


def test_four_tanks_take_at_most_20_clicks():
    match = tuner.load("stomper").base.match
    assert 12 < statistics.fmean(clicks_to_play(match, 1, game) for game in range(1, 21)) <= 20


@pytest.mark.slow
def test_a_game_that_is_slow_to_start_is_waited_for(tmp_path):
    hasty = "from tuner.workbench import limits; limits.SILENCE = 0.3; import tuner.__main__"
    served = Workbench(tmp_path, run=("-c", hasty))
    try:
        served.write("slow.py", f"import time\ntime.sleep(1)\n{BET % 1}")
        asked = {"file": "a.yaml", "text": "game: ./slow.py\nskill: random"}
        assert "did not answer" in served.refusal("forms", **asked)
        assert served.ask("deal", **asked, people=[0])["choice"]
    finally:
        served.stop()
