"""The board, the robot's sheet and the charts of a match, as data for reports."""

from tuner.core.drawing import Board, Diagram, HeatMap, Histogram, Sheet
from tuner.core.game import Counts
from tuner.games.us_vs_it.checks import robot_start
from tuner.games.us_vs_it.ground import Ground
from tuner.games.us_vs_it.packing import armoury
from tuner.games.us_vs_it.settings import Robot, Rules
from tuner.games.us_vs_it.steps import Clause


def board(rules: Rules, ground: Ground) -> Board:
    return Board(
        ground.width,
        ground.height,
        sorted(ground.walls),
        edges={"south": "Goal line"},
        starts={"robot": robot_start(rules)},
    )


def sheet(robot: Robot) -> Sheet:
    used = {clause.action for step in robot.program for clause in step.clauses} | {"explosion"}
    facts = {"Hit points": str(robot.hp), "Actions a turn": robot.max_actions.text}
    if robot.push is not None:
        facts["Push damage"] = str(robot.push)
    diagrams = []
    for name, damage in armoury(robot).items():
        if name not in used:
            continue
        title, note = name.replace("_", " ").capitalize(), ""
        if name == "mine":
            note = f"Explodes if {robot.mine.explodes.text}"
            note += ", and hurts the robot too" * robot.mine.hurts_robot
        if isinstance(damage, list):
            diagrams.append(Diagram(title, [[0, *damage]], (1, 1), "east", "By distance"))
        else:
            middle = len(damage) // 2 + 1
            origin = None if name == "mine" else (middle, middle)
            diagrams.append(Diagram(title, [list(row) for row in damage], origin, "north", note))
    steps = [" else ".join(_spelled_out(c, robot) for c in step.clauses) for step in robot.program]
    return Sheet("The robot", facts, steps, diagrams)


def _spelled_out(clause: Clause, robot: Robot) -> str:
    condition = clause.condition or robot.triggers.get(clause.action)
    return str(Clause(clause.action, clause.target, condition, clause.free))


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
