"""The board, the robot's sheet and the charts of a match, as data for reports."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from tuner.core.errors import KeyPath, listed
from tuner.core.expressions import Expression
from tuner.core.game import Counts
from tuner.core.setting_types import FACINGS
from tuner.core.views import Board, Diagram, Element, Frame, HeatMap, Histogram, Sheet
from tuner.games.us_vs_it.checks import ROBOT_KEY, robot_start
from tuner.games.us_vs_it.ground import Ground
from tuner.games.us_vs_it.program import english, words
from tuner.games.us_vs_it.program.steps import Clause
from tuner.games.us_vs_it.settings import Robot, Rules, Tanks
from tuner.games.us_vs_it.setup import armoury
from tuner.games.us_vs_it.state import STRIDE, Phase

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_PACES = {
    "hp <": "speeds up as it weakens",
    "hp >": "slows down as it weakens",
    "damage_last_turn >": "is spurred on by a hit",
}
_REMINDER = (
    "Each turn, go down the list until the actions run out. A step that fires costs one action, "
    "even a shot at nothing. A blocked move costs none, nor does a turn toward what is absent or "
    "already faced. Distances count diagonal steps as one."
)


def board(rules: Rules, ground: Ground) -> Board:
    return Board(
        ground.width,
        ground.height,
        sorted(ground.walls),
        edges={"south": "Goal line"},
        starts={"robot": robot_start(rules)},
    )


def say(state: Any, move: int, tanks: Tanks) -> str:
    if state.phase != Phase.LINING_UP:
        return tanks.action_names[move]
    row, column = divmod(move >> 2, STRIDE)
    return f"start on {[column, row]}"


def piece(own: Any, on_board: bool) -> dict[str, Any]:
    at = [int(own.column), int(own.row)] if on_board else None
    return {"at": at, "facing": FACINGS[own.facing], "hp": int(own.hp)}


def frame(state: Any, names: Sequence[str], ground: Ground) -> Frame:
    """Draw the whole table, on which nothing is secret."""
    robot = state.robot
    pieces = {"robot": piece(robot, ground.holds((robot.column, robot.row)))}
    if robot.row > ground.height:
        pieces["robot"]["beyond"] = [int(robot.column), int(robot.row)]
    pieces |= {n: piece(t, t.hp and t.column) for n, t in zip(names, state.tanks, strict=False)}
    mines = state.mines[: state.mine_count]
    marks = [{"kind": "mine", "at": [int(mine.column), int(mine.row)]} for mine in mines]
    return Frame(int(state.turn), [], pieces, marks=marks)


def sheet(robot: Robot, knobs: Mapping[str, float]) -> Sheet:
    facts = {"Actions a turn": english.value(_filled_in(robot.max_actions, robot, knobs))}
    if robot.push is not None:
        facts["Push damage"] = str(robot.push)
    diagrams = []
    for name, damage in armoury(robot).items():
        if name not in _used(robot):
            continue
        title, note = name.replace("_", " ").capitalize(), ""
        if name == "mine":
            note = (
                f"Explodes if {english.mine_trigger(_filled_in(robot.mine.explodes, robot, knobs))}"
            )
            note += ", and hurts the robot too" * robot.mine.hurts_robot
        if isinstance(damage, list):
            diagrams.append(Diagram(title, [[0, *damage]], (1, 1), "east", "By distance"))
        else:
            middle = len(damage) // 2 + 1
            origin = None if name == "mine" else (middle, middle)
            diagrams.append(Diagram(title, [list(row) for row in damage], origin, "north", note))
    steps = [[spelled_out(c, robot, knobs) for c in step.clauses] for step in robot.program]
    return Sheet(
        title="Programming sheet",
        facts=facts,
        tracks={"Hit points": robot.hp},
        steps=[" else ".join(map(str, step)) for step in steps],
        plain=[english.step(step) for step in steps],
        reminder=" ".join([_REMINDER, *english.notes(robot)]),
        diagrams=diagrams,
    )


def _used(robot: Robot) -> set[str]:
    return {clause.action for step in robot.program for clause in step.clauses} | {"explosion"}


def elements(robot: Robot) -> list[Element]:
    """Return the steps, and the cells that do damage in the weapons that it uses."""
    found = [
        Element(f"step {n + 1}", str(step), (*ROBOT_KEY, "program", n), ("steps_fired", n), True)
        for n, step in enumerate(robot.program)
    ]
    count = itertools.count()
    for name, values in armoury(robot).items():
        key: KeyPath = ("mine", "grid") if name == "mine" else (name,)
        if name in robot.weapons:
            key = ("weapons", name, "line" if isinstance(values, list) else "grid")
        for place, damage in np.ndenumerate(np.array(values)):
            counted = ("cells_applied", next(count))
            if damage and name in _used(robot):
                said = f"the {name.replace('_', ' ')}'s {_cell_name(place)}"
                path = (*ROBOT_KEY, *key, *place)
                found.append(Element(said, f"{damage} damage", path, counted, False))
    return found


def _cell_name(place: tuple[int, ...]) -> str:
    if len(place) == 2:
        return f"cell in row {place[0] + 1}, column {place[1] + 1}"
    return f"{_ORDINALS[place[0]]} cell" if place[0] < len(_ORDINALS) else f"cell {place[0] + 1}"


def spelled_out(clause: Clause, robot: Robot, knobs: Mapping[str, float]) -> Clause:
    """Give a clause its action's trigger, if it has no condition of its own."""
    condition = clause.condition or robot.triggers.get(clause.action)
    return replace(clause, condition=condition and _filled_in(condition, robot, knobs))


def _filled_in(tree: Expression, robot: Robot, knobs: Mapping[str, float]) -> Expression:
    """Fill in the numbers that are known, as a table needs them. The text stays as it was."""
    return replace(words.spelled_out(tree, knobs).given({"max_hp": robot.hp}), text=tree.text)


def character(robot: Robot, counts: Counts) -> str:
    """Say how the robot plays, from the steps that fire."""
    steps = zip(robot.program, counts["steps_fired"], strict=True)
    clauses = [clause for step, times in steps if times for clause in step.clauses]
    actions = dict.fromkeys(clause.action for clause in clauses)
    moves_if = [c.condition.text for c in clauses if c.action == "move" and c.condition]
    weapons = [f"its {name.replace('_', ' ')}" for name in actions if name in armoury(robot)]
    swerves = any(clause.turns and clause.target != "goal" for clause in clauses)
    traits = [
        "turns as it goes" if swerves else "marches straight",
        *(trait for test, trait in _PACES.items() if any(t.startswith(test) for t in moves_if)),
        f"fights with {listed(weapons, 'and')}" if weapons else "never attacks",
        *(f"{action}s itself" for action in ("shield", "repair") if action in actions),
    ]
    return f"It has {robot.hp:,} hit point{'s' * (robot.hp != 1)}, {listed(traits, 'and')}."


def histograms(counts: Counts) -> list[Histogram]:
    by_row = counts["robot_deaths"].sum(axis=1).tolist()
    return [
        Histogram(
            title="The row that the robot died on",
            axis="Row",
            bins=[*map(str, range(1, len(by_row) + 1)), "Escaped", "Time ran out"],
            outcomes=[*["died_early"] * (len(by_row) - 1), "last_row", "escaped", "timeout"],
            counts=[*by_row, *counts["unkilled"].tolist()],
        )
    ]


def heat_maps(counts: Counts) -> list[HeatMap]:
    return [
        HeatMap("Where the robot died", "robot deaths", counts["robot_deaths"].tolist()),
        HeatMap("Where tanks died", "tank deaths", counts["tank_deaths"].tolist()),
    ]
