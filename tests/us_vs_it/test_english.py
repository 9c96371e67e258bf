"""Steps in English: what is read, what is refused, and that a printed sheet reads back."""

import subprocess
import sys
from random import Random

import numpy as np
import pytest
from positions import scenario, write

import tuner
from tuner.games.us_vs_it.program import examples
from tuner.games.us_vs_it.program.reading import read_expression, read_step

HIT, HALF = "damage_last_turn > 0", "hp < max_hp / 2"
READINGS = {
    # The rules' own actions and triggers.
    "Laser Eye if a tank is in front of the robot": "laser if tank_ahead",
    "Atomic Mine if the robot took damage on the previous turn": f"mine if {HIT}",
    "Only drop a mine if a tank is adjacent to the robot": "mine if tank_adjacent",
    "Atomic Mine every turn, no matter what": "mine if always",
    "If a tank hit you last turn, then spin towards that tank. Otherwise, turn clockwise "
    "towards the goal line.": f"rotate attacker if {HIT} else rotate goal",
    "Move if facing the goal line or facing a tank": "move if facing_goal or tank_ahead",
    "Turn 90 degrees clockwise if it got hit on the previous turn": f"rotate right if {HIT}",
    "Fire lasers every turn, even if no tanks are in line": "laser if always",
    "Laser if another robot is ahead": "laser if tank_ahead",
    "Rotate 90 toward the opposite side of the board": "rotate goal",
    "Crush": "fist",
    "Face Goal": "face goal",
    # Ways to vary them.
    "1. MOVE FORWARD!": "move",
    "move when blocked": "move if blocked",
    "Move one space unless it\u2019s blocked": "move if not blocked",
    "Move if it wasn't hit last turn": "move if damage_last_turn == 0",
    "Move on a roll of 5 or 6": "move if one_of(d6, 5, 6)",
    "Move if you roll 1-3": "move if 1 <= d6 <= 3",
    "Move on a 4+": "move if d6 >= 4",
    "Move 30% of the time": "move if chance(30%)",
    "Move if there are no tanks in front of it": "move if not tank_ahead",
    "Move if only one tank is left": "move if tanks_alive == 1",
    "Laser - tank in front, no more than three spaces away": "laser if range_ahead <= 3",
    "Laser if health is less than half": f"laser if {HALF}",
    "Laser Eye if hp < 5 and tank_at(1, -1)": "laser if hp < 5 and tank_at(1, -1)",
    "If a tank is ahead, shoot it": "laser if tank_ahead",
    "If a tank is less than 3 spaces away, shoot it": "laser nearest if tanks_within(2) > 0",
    "Punch if there's a tank on my left": "fist if tank_at(0, -1)",
    "Fist: 2 or more tanks are touching the robot": "fist if tanks_within(1) >= 2",
    "Heal if I have less than four hit points": "repair if hp < 4",
    "drop a mine every other turn": "mine if turn % 2 == 0",
    "Rotate 180 if a tank is behind or beside it": "rotate around if tank_behind or tank_beside",
    "Rotate 90° counter-clockwise when it can't move": "rotate left if blocked",
    "Turn left on heads, otherwise turn right": "rotate left if chance(0.5) else rotate right",
    "turn away from whoever shot it": "rotate away attacker",
    "Lock on to the closest tank (free)": "free lock nearest",
    "Fire the rail gun at its target": "rail_gun target",
}


@pytest.mark.parametrize(("english", "meant"), READINGS.items())
def test_what_is_read(english, meant):
    assert str(read_step(english, ("rail_gun",))) == meant


@pytest.mark.parametrize(
    ("english", "meant"),
    [
        ("a tank enters its square", "tank_on_mine"),
        ("when a tank is next to it", "tank_adjacent"),
        ("a tank is next to the robot", "nearest_tank <= 1"),
        ("the robot steps on its own mine", "robot_on_mine"),
        ("explodes after two turns", "age >= 2"),
        ("the robot is at least 2 squares away", "robot_range >= 2"),
    ],
)
def test_in_a_mines_trigger_it_is_the_mine(english, meant):
    assert read_expression(english, in_a_mine=True).text == meant


@pytest.mark.parametrize(
    ("step", "said"),
    [
        ("Lazer Eye if a tank is in front", "Did you mean `laser`?"),
        ("Move if a tank is somewhere behind the wall", "`a tank is behind it`"),
        ("Swivel leftish if a tank is ahead", "`turn left`"),
        ("Move 2 spaces", "once for each square"),
        ("Move and fire the laser", "a step of its own"),
        ("Move backwards", "only moves forward"),
        ("Rotate 90 if it got hit", "which way"),
        ("Fist if a tank is close", "how near"),
        ("Repair if health is low", "how few"),
        ("Turn toward that tank", "say which tank"),
        ("Move if a tank is ahead and it is damaged", "say who is damaged"),
        ("Move if blocked and a tank is ahead or it got hit", "brackets"),
        ("Punch the nearest tank", "cannot be aimed"),
        ("Move if a tank is on the mine", "cannot read"),
    ],
)
def test_what_is_refused_and_where(step, said):
    text = f"game: us-vs-it\nrules:\n  robot:\n    program:\n      - move\n      - {step}\n"
    with pytest.raises(tuner.InputError, match=r"robot.yaml:6: rules.robot.program.2: ") as refusal:
        tuner.load(write("robot.yaml", text))
    assert said in refusal.value.mistakes[0].message


@pytest.mark.slow
def test_every_wording_that_is_offered_can_be_read():
    assert all(read_step(text).clauses for text in (*examples.DEEDS, *examples.STEPS))
    tuner.load(scenario(max_actions=examples.AMOUNTS[-1]))
    for text in examples.TESTS:
        sheet = tuner.load(scenario(triggers={"move": text})).base.match.sheet()
        assert sheet.plain[2].startswith("If ")
    for text in examples.MINE_TESTS:
        assert tuner.check(scenario(mine={"explodes": text})) == []


def games(count=40, knobs=None, **robot):
    match = tuner.load({**scenario(**robot), "knobs": knobs or {}}).base.match
    played = match.play(3, range(1, count + 1))
    return match, {**played.columns, "fired": played.counts["steps_fired"]}


def same(one, other):
    return all(np.array_equal(one[name], other[name]) for name in one)


def test_a_paper_sheet_is_the_robot_that_it_describes():
    on_paper = {
        "Laser Eye if a tank is in front of the robot": "laser if tank_ahead",
        "Fist if a tank is adjacent": "fist if tank_adjacent",
        "Atomic Mine if the robot took damage on the previous turn": f"mine if {HIT}",
        "Rotate clockwise if it got hit last turn": f"rotate right if {HIT}",
        "Rotate 90 towards the goal line": "rotate goal",
        "Move if facing the goal line or facing a tank": "move if facing_goal or tank_ahead",
        "Move every turn": "move",
        "Fist if a tank is behind me": "fist if tank_at(-1, 0)",
        "Laser if health is less than half": "laser if hp < 7",
        "Move on a roll of 5 or 6": "move if d6 >= 5",
    }
    keys = {"count": 500, "hp": 14, "max_actions": 10}
    _, typed = games(program=[*on_paper], mine={"explodes": "a tank enters its square"}, **keys)
    assert same(typed, games(program=[*on_paper.values()], **keys)[1])
    assert typed["fired"][[0, 1, 2, 3, 4, 5, 6, 8, 9]].all()


def test_a_sheet_with_a_trigger_for_each_action():
    text = """
game: us-vs-it
rules:
  robot:
    triggers:
      Laser Eye: A tank is in front of the robot
      Rotate 90: If a tank hit you last turn, spin towards that tank. Otherwise, turn to the goal.
    program:
      - Laser Eye
      - Rotate
      - Move: every turn
"""
    assert tuner.load(write("a.yaml", text)).base.same_as(tuner.load({"game": "us-vs-it"}).base)


def test_a_users_own_names_win():
    crush = {"crush": {"line": [1]}}
    steps = ["Crush if a tank is ahead", "move if hit"]
    loaded = tuner.load({**scenario(weapons=crush, program=steps), "knobs": {"hit": 0}})
    assert loaded.base.match.sheet().plain == [
        "If a tank is straight ahead, use the crush.",
        "Never move forward.",
    ]


@pytest.mark.parametrize(
    "taken", [{**scenario(), "knobs": {"max_hp": 3}}, scenario(weapons={"face": {"line": [2]}})]
)
def test_a_sense_or_an_action_keeps_its_name(taken):
    with pytest.raises(tuner.InputError, match="already means something"):
        tuner.load(taken)


@pytest.mark.slow
def test_a_robot_with_no_english_does_not_wait_for_the_parser():
    code = "import sys, tuner; tuner.check('rulebook'); sys.exit('lark' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


FLAGS = "always tank_ahead tank_adjacent blocked facing_goal facing_attacker tank_behind "
FLAGS += "tank_beside tank_damaged has_target facing_target chance(0.5) chance(0.3) chance(12.5%)"
NUMBERS = "hp hp range_ahead nearest_tank damage_last_turn turn row column tanks_alive mines "
NUMBERS += "max_hp target_range d6 2d4 tanks_within(2) tanks_in_line(3) knob"
TURNS = ["left", "right", "goal", "home", "nearest", "attacker", "target", "away", "around"]
DEEDS = [
    *("move", "laser", "fist", "mine", "repair", "shield", "wait", "flame", "rail_gun"),
    *(f"{verb} {way}" for verb in ("rotate", "face") for way in (*TURNS, "away attacker")),
    *("rotate away target", "lock nearest", "lock attacker"),
    *("laser nearest", "laser target", "rail_gun attacker"),
]


class Writer:
    """Steps at random, from every word and every sign."""

    def __init__(self, seed, flags, numbers):
        self.pick = Random(seed).choice
        self.flags, self.numbers = FLAGS.split() + flags, NUMBERS.split() + numbers

    def fill(self, shape, depth):
        makers = {"V": self.value, "T": self.test}
        return "".join(makers[c](depth - 1) if c in makers else c for c in shape)

    def value(self, depth):
        sums = [f"(V {sign} V)" for sign in ("+", "-", "*", "/", "//", "%", "**")]
        others = ["(-V)", "abs(V)", "min(V, V)", "max(V, V, V)", "(V if T else V)", "(T)"]
        plain = [self.pick(self.numbers)] * 3 + [
            self.pick(["0", "1", "2", "3", "5", "2.5", "99", "(-1)"])
        ]
        deep = depth > 0 and self.pick((True, False))
        return self.fill(self.pick([*sums, *others, "tanks_within(V)"] if deep else plain), depth)

    def test(self, depth):
        one, other = (self.pick(["<", "<=", ">", ">=", "==", "!="]) for _ in range(2))
        limit = f"{self.pick(self.numbers)} {one} {self.pick([0, 1, 2, 3, 4, 7, 2.5, 99])}"
        square = f"tank_at({self.pick(range(-2, 3))}, {self.pick(range(-1, 2))})"
        shapes = [self.pick(self.flags), self.pick(self.flags), limit, limit, square]
        if depth > 0:
            shapes += ["not (T)", "not (T)", "(T and T)", "(T or T)", "V", f"V {one} V"]
            shapes += [f"V {one} V {other} V", "2 <= V <= 4", "one_of(V, 1, V)", "turn % 2 == 1"]
            shapes += ["chance(V / 9 + hp / 99)", "tank_at(V, V)"]
        return self.fill(self.pick(shapes), depth)

    def step(self):
        deed = self.pick(["", "", "free "]) + self.pick(DEEDS)
        return f"{deed} if {self.test(2)}" + self.pick(["", "", f" else {self.pick(DEEDS)}"])


ARMED = {
    "hp": 20,
    "max_actions": 9,
    "weapons": {"flame": {"grid": [[1] * 5] * 5}, "rail_gun": {"line": [1] * 6}},
}
ABOUT = ["lock nearest if turn == 2", "mine if turn != 2", "move", "rotate goal"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(30))
def test_any_step_as_the_sheet_prints_it_reads_back_and_plays_the_same(seed):
    writer = Writer(seed, ["would_hit"], ["actions_left"])
    program = [*(writer.step() for _ in range(6)), *ABOUT]
    explodes = Writer(seed, ["tank_on_mine", "robot_on_mine"], ["age", "robot_range"]).test(2)
    limit = f"9 if {Writer(seed, [], []).test(1)} else 7"
    robot = {**ARMED, "max_actions": limit, "program": program, "mine": {"explodes": explodes}}
    match, played = games(knobs={"knob": -2}, **robot)
    sheet = match.sheet()
    mine = next(each.note for each in sheet.diagrams if each.title == "Mine")
    typed = {"max_actions": sheet.facts["Actions a turn"], "mine": {"explodes": mine}}
    assert same(played, games(**{**robot, **typed, "program": sheet.plain})[1])


@pytest.mark.slow
def test_tune_takes_a_robot_in_english_and_may_be_given_the_new_words():
    program = ["Lock on to the nearest tank", "Shoot its target if it got hit", "Move every turn"]
    limits = {"actions": ["move", "face", "Turn away"], "conditions": ["tank_behind", "mines"]}
    for how, kept in (("any", 3), (limits, 0)):
        tune = {"vary": {"rules.robot.program": how}, "maximize": "last_row"}
        loaded = tuner.load({**scenario(program=program), "tune": tune})
        programs = loaded.game.variation(loaded.settings.rules, ("rules", "robot", "program"), how)
        assert len(programs.start) == kept
        drawn = " ".join(step for n in range(50) for step in programs.random(Random(n)))
        words = ("face goal", "rotate away", "tank_behind", "mines <=")
        assert [word in drawn for word in words] == [how != "any"] * 4
    result = tuner.tune(
        {**scenario(program=program), "skill": 0.6, "tune": tune}, budget=1000, games=100
    )
    assert result.data["points"][0]["games"] == 100 and result.data["tuned"]
