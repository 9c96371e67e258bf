"""What a robot's actions and words mean, for whoever runs it at a table.

A sheet has only the notes that its robot needs. They are worded for a fight with tanks.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from tuner.core.expressions import DICE, Expression
from tuner.games.us_vs_it.program.steps import Clause
from tuner.games.us_vs_it.program.words import spelled_out
from tuner.games.us_vs_it.settings import Robot
from tuner.games.us_vs_it.setup import armoury

_ACTIONS = {
    "shield": "Each shield soaks up 1 damage before the robot's next turn, and is then gone.",
    "repair": "It regains 1 hit point, but never more than it began with.",
    "wait": "It does nothing, and that costs an action.",
}
_PUSH = (
    "Moving into a tank shoves it one square on and {}, and the robot takes its place. If the "
    "square beyond is not free, the move is blocked."
)
_LINE = (
    "It hits only the closest tank straight ahead, for the number at that distance. A blocked "
    "square stops it."
)
_GRID = (
    "Lay it over the robot, with ▲ the way that it faces. Every tank under it takes the number on "
    "its square, even behind a blocked square."
)
_MINE = (
    "Put it on the robot's square, pointing as the robot does, unless one is there. After every "
    "action by anyone, and after a turn with none, see whether it explodes. If so, lay its grid "
    "over it, top row the way that it points, and take it away. Mines block nobody, and cannot be "
    "shot."
)
_AGE = " Its age is 0 in the turn that it is dropped."
_TURNING = (
    "A quarter turn, unless the step says more. Its right is clockwise.",
    "Something that is at least as far ahead as to the side is faced already. Something mostly "
    "behind turns it clockwise.",
)
_WORDS = {
    "Straight ahead": (
        ("tank_ahead", "range_ahead", "tanks_in_line"),
        "It cannot see past a blocked square.",
    ),
    "Its way is blocked": (("blocked",), "This holds when it could not move forward."),
    "Would hurt": (("would_hit",), "That step's action, taken now, would do some damage."),
    "Last turn": (
        ("damage_last_turn",),
        "Count the hit points that it has lost since its own last turn ended.",
    ),
    "The tank that hit it last": (
        ("attacker", "facing_attacker"),
        "Only hits since its own last turn count, even those that a shield soaked up.",
    ),
    "Chance": (("chance",), "Roll two ten-sided dice for 1 to 100, or toss the coin, each time."),
    "Dice": (("d6",), "d6 is a six-sided die, and 2d6 is two of them. Roll afresh each time."),
    "Free": (("free",), "It costs no action, but the turn is over once the actions run out."),
}


@dataclass(frozen=True)
class Place:
    """What differs between a fight with tanks and the arena."""

    edge: str
    death: str
    tie: str
    rows: str


def _clauses(robot: Robot) -> list[Clause]:
    return [clause for step in robot.program for clause in step.clauses]


def actions_of(robot: Robot) -> set[str]:
    return {clause.action for clause in _clauses(robot)}


def words_of(robot: Robot) -> set[str]:
    """Name a robot's targets, and all that its conditions read. Any dice are `d6`."""
    clauses = _clauses(robot)
    trees: list[Expression | None] = [robot.max_actions]
    trees += [clause.condition or robot.triggers.get(clause.action) for clause in clauses]
    trees += [robot.mine.explodes] * ("mine" in actions_of(robot))
    trees += [spelled_out(tree, {}) for tree in trees if tree]
    names = {node.name for tree in trees if tree for node in tree.walk()}
    names |= {(clause.target or "").split(" ")[-1] for clause in clauses}
    names |= {"free" for clause in clauses if clause.free}
    return {"d6" if DICE.fullmatch(name) else name for name in names}


def notes(robot: Robot, place: Place) -> dict[str, str]:
    words = words_of(robot)
    on_words = {
        **_WORDS,
        "The nearest tank": (("nearest", "away"), f"On a tie, it is the one {place.tie}."),
        "Rows and columns": (("row", "column"), place.rows),
    }
    return {
        **dict(_on_actions(robot, place)),
        "Explosion": f"At 0 hit points its explosion goes off at once, as a grid. {place.death}",
        **{label: note for label, (names, note) in on_words.items() if words.intersection(names)},
    }


def _on_actions(robot: Robot, place: Place) -> Iterator[tuple[str, str]]:
    used = actions_of(robot)
    if "move" in used:
        stops = "A blocked square" + " or a tank" * (robot.push is None)
        yield "Move", f"One square forward. {stops} stops it. {place.edge}"
    if robot.push is not None and "move" in used:
        harm = f"does {robot.push} damage to it" if robot.push else "does it no harm"
        yield "Push", _PUSH.format(harm)
    if turns := [clause for clause in _clauses(robot) if clause.turns]:
        aims = any(each.target not in ("left", "right", "around") for each in turns)
        yield "Turn", " ".join(_TURNING[: 1 + aims])
    if any(isinstance(damage, list) for name, damage in armoury(robot).items() if name in used):
        yield "A row of numbers", _LINE
    yield "A grid", _GRID
    if "mine" in used:
        yield "Mine", _MINE + _AGE * ("age" in words_of(robot))
    yield from ((action.capitalize(), note) for action, note in _ACTIONS.items() if action in used)
