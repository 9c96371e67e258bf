"""A robot's programming sheet with all that it takes to run it, and a blank one."""

from collections.abc import Mapping
from dataclasses import replace

from tuner.core.views import Diagram, Sheet
from tuner.games.us_vs_it import view
from tuner.games.us_vs_it.checks import robot_start
from tuner.games.us_vs_it.printing import pieces
from tuner.games.us_vs_it.printing.notes import Place, notes
from tuner.games.us_vs_it.program.steps import MAX_STEPS, parse_step
from tuner.games.us_vs_it.settings import Robot, Rules

BLANK_TRACK = 20
EXAMPLES = (
    "Laser Eye if a tank is in front of the robot",
    "Fist if a tank is adjacent",
    "Atomic Mine if it got hit last turn",
    "Rotate toward the goal line",
    "Move on a roll of 5 or 6",
)
_ON_THE_MARCH = Place(
    edge="So does the side or back of the board. If it steps over the goal line, it has escaped.",
    death="The game is then over.",
    tie="with the lowest number",
    rows="They are numbered on the board.",
)


def sheet(rules: Rules, knobs: Mapping[str, float]) -> Sheet:
    bare, (column, row) = view.sheet(rules.robot, knobs), robot_start(rules)
    facts = {
        "Starts on": f"Column {column}, row {row}, facing the goal line",
        "First to move": f"The {rules.first}",
    }
    board = pieces.board(rules, [])
    # Where tanks start also depends on their seats, so the board's own page shows that.
    board = replace(board, features=[each for each in board.features if each.shape != "tile"])
    found = notes(rules.robot, _ON_THE_MARCH)
    return replace(bare, facts=bare.facts | facts, notes=found, board=board)


def blank(rules: Rules) -> Sheet:
    """Make a blank sheet, which keeps nothing of the scenario's own robot."""
    steps = ("move", "laser", "fist", "mine", "rotate goal")
    usual = Robot(program=[parse_step(step) for step in steps])
    filled, empty = sheet(rules.model_copy(update={"robot": usual}), {}), [""] * MAX_STEPS
    reach = max(rules.board.size) - 1
    diagrams = [_emptied(diagram, reach) for diagram in filled.diagrams]
    writing = (
        f"Put an action on each line, and say when it happens: {'; '.join(EXAMPLES)}. "
        "Fill the squares with damage."
    )
    return replace(
        filled,
        facts=dict.fromkeys(("Hit points", "Actions a turn", "A mine explodes if"), "")
        | {"First to move": filled.facts["First to move"]},
        tracks={"Hit points left": BLANK_TRACK},
        steps=empty,
        plain=empty,
        diagrams=diagrams,
        notes={"Writing a robot": writing, **filled.notes},
    )


def _emptied(diagram: Diagram, reach: int) -> Diagram:
    if diagram.facing == "east":
        return replace(diagram, cells=[[0] * (reach + 1)])
    return replace(diagram, cells=[[0] * len(row) for row in diagram.cells], note="")
