"""A robot's steps in plain English, for the sheet that goes on the table.

Whatever is written here reads back, by `wordings.txt`, as a step that plays the same.
"""

import math
import re
from collections.abc import Sequence
from decimal import Decimal

from tuner.core.errors import listed
from tuner.core.evaluate import evaluate
from tuner.core.expressions import DICE, MATH, Expression
from tuner.core.setting_types import plain_number
from tuner.games.us_vs_it.program.notation import OPPOSITES
from tuner.games.us_vs_it.program.steps import TURNS, Clause
from tuner.games.us_vs_it.program.words import YES_OR_NO
from tuner.games.us_vs_it.settings import Robot
from tuner.games.us_vs_it.state import FAR

_DEEDS = {
    "move": "move forward",
    "laser": "fire the laser",
    "fist": "swing the fist",
    "mine": "drop a mine",
    "repair": "repair 1 hit point",
    "shield": "raise a shield",
    "wait": "wait",
}
_TURNS = {"left": "turn to its left", "right": "turn to its right", "around": "turn around"}
_TARGETS = {
    "goal": "the goal line",
    "home": "its own edge",
    "nearest": "the nearest tank",
    "attacker": "the tank that hit it last",
    "target": "its target",
}
# Below, "it" is the robot. "IT" is whatever has the trigger, which may be a mine. A mine's trigger
# says "of the robot" in place of @.
_FLAGS = {
    "would_hit": ("it would hurt a tank", "it would hurt no tank"),
    "tank_ahead": ("a tank is straight ahead@", "no tank is straight ahead@"),
    "tank_adjacent": ("a tank is next to IT", "no tank is next to IT"),
    "tank_damaged": ("any tank is damaged", "no tank is damaged"),
    "blocked": ("its way is blocked", "its way is clear"),
    "facing_goal": ("it faces the goal line", "it does not face the goal line"),
    "facing_attacker": (
        "it faces the tank that hit it last",
        "it does not face the tank that hit it last",
    ),
    "has_target": ("it has a target", "it has no target"),
    "facing_target": ("it faces its target", "it does not face its target"),
    "tank_on_mine": ("a tank is on IT", "no tank is on IT"),
    "robot_on_mine": ("the robot comes back onto IT", "the robot has not come back onto IT"),
}
_NOUNS = {
    "always": "1",
    "range_ahead": "the range to a tank straight ahead@",
    "nearest_tank": "the distance from it to the nearest tank",
    "target_range": "the distance from it to its target",
    "robot_range": "the distance from IT to the robot",
    "hp": "its health",
    "max_hp": "its full health",
    "damage_last_turn": "the damage it took last turn",
    "turn": "the turn number",
    "row": "its row",
    "column": "its column",
    "tanks_alive": "the number of tanks left",
    "mines": "the number of its mines on the board",
    "actions_left": "its actions left",
    "age": "ITS age in turns",
}
_COUNTED = {
    "tanks_within": "within {}",
    "tanks_in_line": "in a straight or diagonal line within {}@",
}
# What `word <= n` and `word > n` say.
_THRESHOLDS = {
    # Rows count downward, so "above 7" would be read the wrong way round.
    "row": ("it is not past row {n}", "it is past row {n}"),
    "hp": ("it is down to {points} or fewer", "it has more than {points}"),
    "range_ahead": (
        "a tank is straight ahead@ within {squares}",
        "no tank is straight ahead@ within {squares}",
    ),
    "nearest_tank": ("a tank is within {squares}@", "no tank is within {squares}@"),
    "target_range": ("its target is within {squares}", "it has no target within {squares}"),
    "damage_last_turn": (
        "it took {n} damage or less last turn",
        "it took more than {n} damage last turn",
    ),
}
_SIGNS = {"<": "below", "<=": "at most", ">": "above", ">=": "at least", "==": "", "!=": "not"}
_SUMS = {
    "+": "{} plus {}",
    "-": "{} minus {}",
    "*": "{} times {}",
    "/": "{} divided by {}",
    "//": "{} divided by {}, rounded down",
    "%": "the remainder of {} divided by {}",
    "**": "{} to the power of {}",
    "negate": "minus {}",
    "abs": "the absolute value of {}",
}


def step(clauses: Sequence[Clause]) -> str:
    sentences = []
    for index, clause in enumerate(clauses):
        said = _deed(clause) + " (free)" * clause.free
        certain = _fixed(clause.condition) if clause.condition else 1
        if clause.condition and not certain:
            said = f"never {said}" if certain == 0 else f"if {condition(clause.condition)}, {said}"
        sentence = f"otherwise, {said}" if index else said
        sentences.append(f"{sentence[0].upper()}{sentence[1:]}.")
        if certain:
            break
    return " ".join(sentences)


def _deed(clause: Clause) -> str:
    action, target = clause.action, clause.target or ""
    plain = _DEEDS.get(action, f"use the {action.replace('_', ' ')}")
    if not target or target in _TURNS:
        return _TURNS.get(target, plain)
    away = target.startswith("away")
    whom = _TARGETS[target.removeprefix("away").strip() or "nearest"]
    if action in TURNS:
        return (
            f"turn {'all the way ' * (action == 'face')}{'away from' if away else 'toward'} {whom}"
        )
    return f"lock on to {whom}" if action == "lock" else f"{plain} at {whom}"


def notes(robot: Robot) -> list[str]:
    """Say what a table must know of the end of the list, and of any facing, locking on or
    aiming."""
    clauses = [clause for each in robot.program for clause in each.clauses if clause.target]
    actions = {clause.action for clause in clauses}
    needed = {
        "At the bottom of the list, start again from the top, until the actions run out or a "
        "whole time down uses none.": robot.repeat,
        "At the bottom of the list its turn is over, and any actions that are left are "
        "lost.": not robot.repeat,
        "A turn is a quarter turn, unless it is “all the way” or “around”.": "face" in actions
        or any(clause.target == "around" for clause in clauses),
        "Turning away costs nothing once its back is to that tank.": any(
            "away" in str(clause.target) for clause in clauses
        ),
        "The tank that it locks on to is its target, until that tank dies or it locks on to "
        "another. Locking on to no tank, or to its target, costs nothing.": "lock" in actions,
        "A weapon that is aimed at a tank hits it in any direction and over anything, for its "
        "damage at that distance. With no such tank it costs nothing.": actions - {*TURNS, "lock"},
    }
    return [note for note, applies in needed.items() if applies]


def condition(tree: Expression, holds: bool = True) -> str:
    return _of_the_robot(_condition(tree, holds))


def value(tree: Expression) -> str:
    return _of_the_robot(_value(tree))


def _of_the_robot(said: str) -> str:
    return said.replace("@", "").replace("ITS", "its").replace("IT", "it")


def mine_trigger(tree: Expression) -> str:
    """Put a mine's trigger into English, in which "it" is the mine."""
    said = "anyone takes an action" if _fixed(tree) else _condition(tree, True)
    said = re.sub(r"\bits\b", "the robot's", re.sub(r"\bit\b", "the robot", said))
    return _of_the_robot(said.replace("@", " of the robot"))


def _plural(count: float, noun: str) -> str:
    return f"{plain_number(count)} {noun}{'s' * (count != 1)}"


def _condition(tree: Expression, holds: bool) -> str:
    if tree.kind == "not":
        return _condition(tree.parts[0], not holds)
    if tree.kind in ("and", "or"):
        joiner = _joiner(tree, holds)
        said = [(_condition(part, holds), _joiner(part, holds)) for part in tree.parts]
        return f" {joiner} ".join(text if by in ("", joiner) else f"({text})" for text, by in said)
    if tree.name in _FLAGS:
        return _FLAGS[tree.name][not holds]
    if tree.name == "tank_at":
        return f"{'a' if holds else 'no'} tank is {_offset(tree)}"
    if tree.name == "chance" and tree.parts[0].kind == "number" and tree.parts[0].value >= 0:
        return _chance(tree.parts[0].value, holds)
    if len(tree.signs) == 1:
        sign = tree.signs[0] if holds else OPPOSITES[tree.signs[0]]
        return _comparison(tree.parts[0], sign, tree.parts[1])
    if tree.name not in ("chance", "one_of") and not tree.signs:
        return f"{_side(tree)} is {'not ' * holds}0"
    return _long_test(tree) if holds else f"IT is not so that ({_long_test(tree)})"


def _joiner(tree: Expression, holds: bool) -> str:
    """Pick the word between a condition's parts, once every `not` has been carried inward."""
    if tree.kind == "not":
        return _joiner(tree.parts[0], not holds)
    return {"and": ("or", "and"), "or": ("and", "or")}.get(tree.kind, ("", ""))[holds]


def _chance(odds: float, holds: bool) -> str:
    if odds == 0.5:
        return f"a coin comes up {'heads' if holds else 'tails'}"
    percent = (Decimal(repr(odds)) * 100).normalize()
    return f"a {percent:f}% chance {'comes' if holds else 'does not come'} up"


def _long_test(tree: Expression) -> str:
    """Put a long test into English. Each value is named once, since it may be a roll."""
    first, *others = map(_term, tree.parts)
    if tree.name == "chance":
        return f"a chance of {first} comes up"
    if tree.name == "one_of":
        return f"{first} is {listed(others)}"
    if tree.signs == ("<=", "<=") and _fixed(tree.parts[0]) is not None:
        return f"{others[0]} is from {first} to {others[1]}"
    links = (
        f"{_SIGNS[s] or 'equal to'} {term}" for s, term in zip(tree.signs, others, strict=True)
    )
    return f"{first} is {', which is '.join(links)}"


def _comparison(left: Expression, sign: str, right: Expression) -> str:
    limit = _fixed(right)
    if limit is not None and (said_well := _threshold(left, sign, limit)):
        return said_well
    by_two = left.kind == "%" and left.parts[0].name == "turn" and _fixed(left.parts[1]) == 2
    if by_two and sign in ("==", "!=") and limit in (0, 1):
        return f"the turn number is {'odd' if (sign == '==') == (limit == 1) else 'even'}"
    return " ".join(filter(None, (_side(left), "is", _SIGNS[sign], _side(right))))


def _fixed(tree: Expression) -> float | None:
    """Return an expression's value, if it is only a sum of numbers."""
    if all(n.kind in ("number", *_SUMS) or n.name in ("always", *MATH) for n in tree.walk()):
        number = float(evaluate(tree, {"always": 1}))
        return number if abs(number) < 1e15 else None
    return None


def _offset(tree: Expression) -> str:
    ahead, right = map(_fixed, tree.parts)
    if ahead is None or right is None:
        return "{} squares ahead@ and {} squares to its right".format(*map(_term, tree.parts))
    ways = [(ahead, "ahead@", "behind it"), (right, "to its right", "to its left")]
    said = [f"{_plural(abs(n), 'square')} {way if n > 0 else back}" for n, way, back in ways if n]
    return " and ".join(said) or "under it"


def _threshold(sense: Expression, sign: str, limit: float) -> str | None:
    """Set a sense, which is a whole number, against a limit as everyday speech has it."""
    if sign in ("==", "!=") and limit == 0 and sense.name in ("damage_last_turn", *_COUNTED):
        sign = "<=" if sign == "==" else ">"
    most = math.ceil(limit) - 1 if sign in ("<", ">=") else math.floor(limit)
    is_a_distance = sense.name in ("range_ahead", "nearest_tank", "target_range")
    if sign in ("==", "!=") or most < 0 or (is_a_distance and most >= FAR):
        return None
    above = sign in (">", ">=")
    if sense.name == "damage_last_turn" and most == 0:
        return f"it took {'' if above else 'no '}damage last turn"
    if sense.name in _THRESHOLDS:
        units = {"points": _plural(most, "hit point"), "squares": _plural(most, "square")}
        return _THRESHOLDS[sense.name][above].format(n=most, **units)
    if sense.name in _COUNTED and (reach := _fixed(sense.parts[0])) is not None and reach >= 0:
        where = _COUNTED[sense.name].format(_plural(reach, "square"))
        if most == 0:
            return f"{'a' if above else 'no'} tank is {where}"
        return f"{'at least' if above else 'fewer than'} {most + 1} tanks are {where}"
    return None


def _value(tree: Expression) -> str:
    if (number := _fixed(tree)) is not None or tree.kind == "number":
        return str(plain_number(tree.value if number is None else number))
    if tree.kind == "choice":
        test, yes, no = tree.parts
        return f"{_side(yes)} if {_condition(test, True)}, otherwise {_value(no)}"
    if tree.kind in ("and", "or", "not", "compare") or tree.name in (*YES_OR_NO, "one_of"):
        return f"1 if {_condition(tree, True)}, otherwise 0"
    if tree.kind == "name":
        return (
            f"a roll of {tree.name}"
            if DICE.fullmatch(tree.name)
            else _NOUNS.get(tree.name, tree.name)
        )
    parts = list(map(_term, tree.parts))
    if tree.name in _COUNTED:
        return f"the number of tanks {_COUNTED[tree.name].format(f'{parts[0]} squares')}"
    if tree.name in ("min", "max"):
        return f"the {'least' if tree.name == 'min' else 'greatest'} of {' and '.join(parts)}"
    return _SUMS[tree.name or tree.kind].format(*parts)


def _term(tree: Expression) -> str:
    """Write a term, in brackets unless it is one number or one sense."""
    said = _value(tree)
    if (number := _fixed(tree)) is not None:
        return said if number >= 0 else f"({said})"
    alone = (tree.kind == "name" and tree.name not in YES_OR_NO) or tree.name in _COUNTED
    return said if alone else f"({said})"


def _side(tree: Expression) -> str:
    return _value(tree) if tree.kind in _SUMS or _fixed(tree) is not None else _term(tree)
