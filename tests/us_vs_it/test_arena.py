"""The arena's rules. Narrow boards and blocked squares decide where the robots start."""

import json
import os
import subprocess
import sys

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from test_any_scenario import damage, grids, pick, steps

import tuner
from tuner.core import conformance

CROSS = ["XX.XX", "XX.XX", ".....", "XX.XX", "XX.XX"]
HARMLESS = [[0]]


def robot(*program, **keys):
    return {"program": list(program), "explosion": HARMLESS, **keys}


def match_of(*robots, **rules):
    seats = [{"name": name, "robot": each} for name, each in zip("ABCD", robots, strict=False)]
    return tuner.load({"game": "us-vs-it-arena", "players": seats, "rules": rules}).base.match


class Fight:
    """The first game with the robots in this turn order, read at its end."""

    def __init__(self, *robots, rows=(), length=4, turns=1, order="ABCD", **rules):
        board = {"map": list(rows)} if rows else {"width": 1, "height": length}
        match = match_of(*robots, board=board, max_turns=turns, **rules)
        *early, last = order[: len(robots)]
        drawn = f"The turn order is {', '.join(early)} then {last}."
        stories = (match.retell(1, game) for game in range(1, 500))
        story = next(story for story in stories if drawn in story.frames[0].events)
        assert match.faults(story) == []
        self.metrics, self.pieces = story.metrics, story.frames[-1].pieces
        self.hp = [piece["hp"] for piece in self.pieces.values()]
        self.at = [piece["at"] for piece in self.pieces.values()]
        self.facing = [piece["facing"] for piece in self.pieces.values()]
        self.mines = [mark["at"] for mark in story.frames[-1].marks]
        self.story = "\n".join(event for frame in story.frames for event in frame.events)


def test_each_game_draws_the_squares_along_the_edges_and_the_turn_order():
    match = match_of(*[robot()] * 4, board={"width": 5, "height": 4, "blocked": [[3, 4]]})
    openings = [match.retell(1, game).frames[0] for game in range(1, 201)]
    seen = {
        name: {(*frame.pieces[name]["at"], frame.pieces[name]["facing"]) for frame in openings}
        for name in "ABCD"
    }
    assert seen == {
        "A": {(2, 1, "south"), (3, 1, "south"), (4, 1, "south")},
        "B": {(5, 2, "west"), (5, 3, "west")},
        "C": {(2, 4, "north"), (4, 4, "north")},
        "D": {(1, 2, "east"), (1, 3, "east")},
    }
    assert len({frame.events[-1] for frame in openings}) == 24


def test_row_column_and_goal_count_from_a_robots_own_edge():
    rows = ["X.XXXX", "......", "X....X", "X....X", "XXXX.X"]
    walkers = [
        robot("rotate left", "rotate goal", f"move if row == 1 and column == {column}", "wait")
        for column in (2, 2, 2, 4)
    ]
    fight = Fight(*walkers, rows=rows)
    assert fight.facing == ["south", "west", "north", "east"]
    # D would move too, but A has just taken the square ahead of it.
    assert fight.at == [[2, 2], [5, 2], [5, 4], [1, 2]]
    assert "(row is 1, column is 4)" in fight.story


def test_a_beam_hits_the_closest_robot_and_stops_at_a_blocked_square():
    gunner = robot("laser", laser=[1, 2, 3, 4])
    assert Fight(gunner, robot()).hp == [10, 7]
    assert Fight(robot(), gunner, rows=[".", "X", ".", "."]).hp == [10, 10]
    crossing = Fight(robot("move", "move"), gunner, robot(), robot(), rows=CROSS)
    assert crossing.hp == [8, 10, 10, 10]


def test_a_grid_turns_with_its_robot():
    to_its_right = [[0, 0, 0, 0, 3], *[[0] * 5] * 4]
    fight = Fight(robot(), robot("fist", fist=to_its_right), robot(), robot(), rows=CROSS)
    assert fight.hp == [7, 10, 10, 10]


def test_stepping_off_the_board_turns_a_robot_around_and_ends_its_turn():
    leaver = robot("rotate left", "move", "shield")
    turned = Fight(leaver, leaver)
    assert (turned.at, turned.facing) == ([[1, 1], [1, 4]], ["west", "east"])
    assert "shield up" not in turned.story
    stopped = Fight(leaver, leaver, edge_turnaround=False)
    assert (stopped.facing, stopped.story.count("shield up")) == (["east", "west"], 2)


def test_the_far_side_is_an_edge_like_any_other():
    rows = [".X", "..", ".."]
    walker = robot("move", "move", "shield if blocked", "move")
    dodger = robot("rotate right", "move if not blocked")
    for turnaround, facing in ((True, "north"), (False, "south")):
        fight = Fight(walker, dodger, rows=rows, order="BA", edge_turnaround=turnaround)
        assert (fight.at[0], fight.facing[0]) == ([1, 3], facing)
        assert "A has 1 shield up" in fight.story


def test_a_blocked_square_turns_nobody_around():
    fight = Fight(robot("move", "move"), robot(), rows=[".", ".", "X", "."])
    assert (fight.at[0], fight.facing[0]) == ([1, 2], "south")


def test_shields_last_until_the_robots_next_turn():
    gunner, turtle = robot("laser", laser=[3] * 3), robot("shield if turn == 1")
    fight = Fight(turtle, gunner, turns=2)
    assert fight.hp == [5, 10]
    assert fight.story.count("A's shields absorb 1.") == 1


def test_a_robot_remembers_all_its_damage_and_its_last_attacker_for_one_turn():
    victim = robot(
        "move if turn == 1",
        "move if turn == 1",
        "rotate attacker if damage_last_turn == 6",
        "rotate left if turn == 3 and damage_last_turn > 0",
    )
    gunner = robot("laser if turn == 1")
    for order, facing in (("ABCD", "west"), ("ADCB", "east")):
        fight = Fight(victim, gunner, robot(), gunner, rows=CROSS, turns=3, order=order)
        assert (fight.hp[0], fight.facing[0]) == (4, facing)


def test_nearest_breaks_a_tie_by_turn_order():
    others = [robot("move"), robot(), robot("move")]
    hunter = robot("move", "move", "rotate nearest")
    for order, facing in (("BDCA", "east"), ("DBCA", "west")):
        assert Fight(hunter, *others, rows=CROSS, order=order).facing[0] == facing


def test_a_push_moves_and_hurts_but_never_off_the_board():
    fight = Fight(robot("move", "move", "move", push=2), robot("move"), order="BA")
    assert (fight.at, fight.hp) == ([[1, 3], [1, 4]], [10, 8])
    assert fight.facing == ["south", "north"]


def miner(*more, **mine):
    """Drops a mine on its second square, and goes back to its first."""
    steps = ["move", "mine", "rotate left", "rotate left", "move"]
    program = [f"{step} if turn == 1" for step in steps]
    return robot(*program, *more, max_actions=9, mine={"grid": [[4]], **mine})


def test_a_mine_is_checked_after_each_action_of_any_robot():
    fight = Fight(robot("move", "move", "rotate left"), miner(), order="BA")
    assert (fight.hp, fight.mines) == ([6, 10], [])
    assert fight.story.index("The mine on [1, 3] explodes") < fight.story.index("A turns left")


def test_a_mine_keeps_its_facing_and_may_hurt_its_owner():
    ahead_and_behind = [[0, 1, 0], [0, 0, 0], [0, 3, 0]]
    owner = miner(grid=ahead_and_behind, explodes="age == 1", hurts_robot=True)
    assert Fight(robot("move if turn == 2"), owner, turns=2).hp == [9, 7]


def test_a_square_holds_one_mine_whoever_owns_it():
    fight = Fight(miner(explodes=0), robot("move", "move", "mine"))
    assert fight.mines == [[1, 2]]
    assert "There is a mine here already." in fight.story


def test_mines_outlive_their_owner():
    killer = robot("laser", "move", "move", "move", laser=[99] * 4)
    fight = Fight(miner(), robot(), killer, robot(), rows=CROSS)
    assert (fight.hp, fight.at[0]) == ([0, 10, 6, 10], None)


def test_the_mines_of_all_owners_go_off_together():
    mine = {"grid": [[99] * 7] * 7, "explodes": "age == 1 and tanks_within(9) > 0"}
    both = robot("mine", mine=mine)
    assert Fight(both, both, turns=2).metrics["draw"] == 1


def test_the_last_robot_standing_wins_at_once_unless_the_blast_takes_it_too():
    killer = robot("laser", "repair", laser=[99], hp=3)
    won = Fight(robot(explosion=[[2] * 3] * 3), killer, length=2, turns=9)
    wanted = {"win_2": 1, "turns": 1, "winner_hp": 1, "first_mover_wins": 0, "robots_alive": 1}
    assert won.metrics.items() >= wanted.items()
    assert Fight(robot(explosion=[[3] * 3] * 3), killer, length=2).metrics["draw"] == 1


def test_death_explosions_chain():
    to_its_left = [[10, 0, 0, 0, 0], *[[0] * 5] * 4]
    bomb, killer = robot(explosion=to_its_left), robot("laser", laser=[99] * 4, hp=11)
    fight = Fight(bomb, killer, robot(), bomb, rows=CROSS)
    assert fight.hp == [0, 1, 10, 0]
    assert fight.story.index("D explodes") < fight.story.index("A explodes")


@pytest.mark.parametrize("robots", [2, 4])
def test_equal_robots_win_equally_often(robots):
    hunter = {"program": ["rotate nearest", "laser if would_hit", "fist if would_hit", "move"]}
    played = match_of(*[hunter] * robots).play(1, range(1, 40_001))
    wins = [played.columns[f"win_{seat + 1}"].mean() for seat in range(robots)]
    assert min(wins) > 0.05
    assert max(wins) - min(wins) < 0.015
    assert played.counts["deaths"].sum() == (robots - played.columns["robots_alive"]).sum()


def test_playing_on_gives_fresh_endings():
    gambler = robot("laser if turn == 1", "laser if turn > 1 and chance(0.5)", hp=6, laser=[3])
    match = match_of(gambler, gambler, board={"width": 1, "height": 2})
    endings = match.play_on(1, 1, 1, range(1, 4001))
    # Each is one hit from death, and they take turns at a coin: 1/2 + 1/8 + ...
    assert endings["first_mover_wins"].mean() == pytest.approx(2 / 3, abs=0.03)


def test_a_story_longer_than_a_page_of_the_log_is_whole():
    fight = Fight(*[robot("wait if hp > 0")] * 2, turns=300)
    assert fight.story.count("fires (hp is 10)") == 600


@st.composite
def arenas(draw):
    width, height = draw(pick([1, 3, 4, 7, 40])), draw(pick([2, 3, 5, 40]))
    explodes = "always 0 age>1 robot_on_mine tank_on_mine chance(0.2) tanks_within(2)"
    mine = {"grid": grids, "explodes": pick(explodes.split()), "hurts_robot": st.booleans()}
    optional = {
        "hp": st.integers(1, 30),
        "max_actions": pick([0, 3, 10, "d6", "hp - 5"]),
        "push": st.integers(0, 4),
        "laser": st.lists(damage, max_size=40),
        "fist": grids,
        "explosion": grids,
        "mine": st.fixed_dictionaries({}, optional=mine),
    }
    armed = {
        "program": st.lists(steps, min_size=3, max_size=10),
        "weapons": st.just({"ray": {"line": [1] * 40}}),
    }
    robots = st.fixed_dictionaries(armed, optional=optional) | pick(["sapper", "juggernaut"])
    squares = st.tuples(st.integers(1, width), st.integers(1, height))
    blocked = draw(st.lists(squares, max_size=4))
    return {
        "game": "us-vs-it-arena",
        "players": [{"robot": draw(robots)} for _ in range(draw(pick([2, 4])))],
        "rules": {
            "board": {"width": width, "height": height, "blocked": blocked},
            "max_turns": draw(st.integers(1, 20)),
            "edge_turnaround": draw(st.booleans()),
        },
    }


@pytest.mark.slow
@settings(max_examples=100)
@given(arenas(), st.integers(0, 2**63 - 1))
def test_any_valid_arena_conforms_and_survives_being_stored(scenario, seed):
    try:
        loaded = tuner.load(scenario)
    except tuner.InputError:
        assume(False)
    assert conformance.faults(loaded.base.match, seed, games=6, stories=2) == []
    assert tuner.load(loaded.resolved()).base.same_as(loaded.base)


DESCRIBE = """
import json, tuner
match = tuner.load("showdown").base.match
columns = [match.play(7, range(1, 6)).columns, match.play_on(7, 1, 2, range(1, 3))]
print(json.dumps([repr(columns), *(frame.events for frame in match.retell(7, 1).frames)]))
"""


@pytest.mark.slow
def test_compiled_equals_interpreted():
    command = [sys.executable, "-W", "error", "-c", DESCRIBE]
    compiled, interpreted = (
        subprocess.run(command, env={**os.environ, "NUMBA_DISABLE_JIT": off}, stdout=-1, check=True)
        for off in "01"
    )
    assert json.loads(compiled.stdout) == json.loads(interpreted.stdout) != []
