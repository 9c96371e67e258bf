"""A robot's steps in plain English, for the sheet that goes on the table."""

from tuner.core.expressions import DICE, Expression
from tuner.core.setting_types import plain_number
from tuner.games.us_vs_it.program.steps import Clause

_DEEDS = {
    "move": "move forward",
    "laser": "fire the laser",
    "fist": "swing the fist",
    "mine": "drop a mine",
    "repair": "repair 1 hit point",
    "shield": "raise a shield",
    "wait": "wait",
    "rotate left": "turn to its left",
    "rotate right": "turn to its right",
    "rotate goal": "turn toward the goal line",
    "rotate home": "turn toward its own edge",
    "rotate nearest": "turn toward the nearest tank",
    "rotate attacker": "turn toward the tank that hit it last",
}
_FLAGS = {
    "always": ("anyone takes an action", "nobody ever acts"),
    "would_hit": ("it would hurt a tank", "it would hurt no tank"),
    "tank_ahead": ("a tank is straight ahead", "no tank is straight ahead"),
    "tank_adjacent": ("a tank is next to it", "no tank is next to it"),
    "blocked": ("its way is blocked", "its way is clear"),
    "facing_goal": ("it faces the goal line", "it does not face the goal line"),
    "facing_attacker": (
        "it faces the tank that hit it last",
        "it does not face the tank that hit it last",
    ),
    "tank_on_mine": ("a tank is on it", "no tank is on it"),
    "robot_on_mine": ("the robot comes back onto it", "the robot has not come back onto it"),
}
_NOUNS = {
    "range_ahead": "the range to a tank straight ahead",
    "nearest_tank": "the distance to the nearest tank",
    "hp": "its hit points",
    "damage_last_turn": "the damage it took last turn",
    "turn": "the turn number",
    "row": "its row",
    "column": "its column",
    "tanks_alive": "the number of tanks left",
    "actions_left": "its actions left",
    "age": "its age in turns",
}
_COUNTED = {
    "tanks_within": "within {}",
    "tanks_in_line": "in a straight or diagonal line within {}",
}
# What `word <= n` and `word > n` say.
_THRESHOLDS = {
    "hp": ("it is down to {points} or fewer", "it has more than {points}"),
    "range_ahead": (
        "a tank is straight ahead within {squares}",
        "no tank is straight ahead within {squares}",
    ),
    "nearest_tank": ("a tank is within {squares}", "no tank is within {squares}"),
    "damage_last_turn": (
        "it took {n} damage or less last turn",
        "it took more than {n} damage last turn",
    ),
}
_SIGNS = {"<": "below", "<=": "at most", ">": "above", ">=": "at least", "==": "", "!=": "not"}


def _plural(count: float, noun: str) -> str:
    return f"{plain_number(count)} {noun}{'s' * (count != 1)}"


def step(clauses: list[Clause]) -> str:
    sentences = []
    for index, clause in enumerate(clauses):
        action = " ".join(filter(None, (clause.action, clause.target)))
        deed = _DEEDS.get(action, f"use the {action.replace('_', ' ')}") + " (free)" * clause.free
        if clause.condition and clause.condition.name != "always":
            deed = f"if {condition(clause.condition)}, {deed}"
        sentence = f"otherwise, {deed}" if index else deed
        sentences.append(f"{sentence[0].upper()}{sentence[1:]}.")
    return " ".join(sentences)


def condition(tree: Expression, holds: bool = True) -> str:
    if tree.kind == "not":
        return condition(tree.parts[0], not holds)
    if tree.kind in ("and", "or"):
        joiner = tree.kind if holds else {"and": "or", "or": "and"}[tree.kind]
        said = [(condition(part, holds), _mixed(part, tree.kind)) for part in tree.parts]
        return f" {joiner} ".join(f"({text})" if mixed else text for text, mixed in said)
    if tree.name in _FLAGS:
        return _FLAGS[tree.name][not holds]
    if tree.name == "tank_at" and all(_fixed(part) is not None for part in tree.parts):
        return f"{'a' if holds else 'no'} tank is {_offset(tree)}"
    if tree.name == "chance" and (odds := _fixed(tree.parts[0])) is not None:
        odds = odds if holds else 1 - odds
        return "a coin comes up heads" if odds == 0.5 else f"a {100 * odds:g}% chance comes up"
    if tree.kind == "compare" and (said_well := _threshold(tree, holds)):
        return said_well
    if tree.kind == "compare":
        links = zip(tree.signs, tree.parts, tree.parts[1:], strict=False)
        plain = " and ".join(f"{value(a)} is {_SIGNS[s]} {value(b)}" for s, a, b in links)
    else:
        plain = f"{value(tree)} is not 0"
    return " ".join((plain if holds else f"it is not so that {plain}").split())


def _mixed(part: Expression, kind: str) -> bool:
    return part.kind != kind and any(node.kind in ("and", "or") for node in part.walk())


def _fixed(tree: Expression) -> float | None:
    if tree.kind == "negate" and tree.parts[0].kind == "number":
        return -tree.parts[0].value
    return tree.value if tree.kind == "number" else None


def _offset(tree: Expression) -> str:
    ahead, right = (_fixed(part) or 0 for part in tree.parts)
    ways = [(ahead, "ahead", "behind"), (right, "to its right", "to its left")]
    said = [f"{_plural(abs(n), 'square')} {way if n > 0 else back}" for n, way, back in ways if n]
    return " and ".join(said) or "under it"


def _threshold(tree: Expression, holds: bool) -> str | None:
    """A sense set against a whole number, as everyday speech has it."""
    sense, limit, sign = tree.parts[0], _fixed(tree.parts[1]), tree.signs[0]
    if len(tree.signs) > 1 or limit is None or limit != int(limit):
        return None
    if sign in ("==", "!=") and limit == 0 and sense.name in ("damage_last_turn", *_COUNTED):
        sign = "<=" if sign == "==" else ">"
    most = int(limit) - (sign in ("<", ">="))
    if sign in ("==", "!=") or most < 0:
        return None
    above = (sign in (">", ">=")) == holds
    if sense.name == "damage_last_turn" and most == 0:
        return f"it took {'' if above else 'no '}damage last turn"
    if sense.name in _THRESHOLDS:
        units = {"points": _plural(most, "hit point"), "squares": _plural(most, "square")}
        return _THRESHOLDS[sense.name][above].format(n=most, **units)
    if sense.name in _COUNTED and (reach := _fixed(sense.parts[0])) is not None:
        where = _COUNTED[sense.name].format(_plural(reach, "square"))
        if most == 0:
            return f"{'a' if above else 'no'} tank is {where}"
        return f"{'at least' if above else 'fewer than'} {most + 1} tanks are {where}"
    return None


def value(tree: Expression) -> str:
    if tree.kind == "number":
        return str(plain_number(tree.value))
    if tree.kind == "choice":
        test, yes, no = tree.parts
        return f"{value(yes)} if {condition(test)}, otherwise {value(no)}"
    if tree.kind == "name" and DICE.fullmatch(tree.name):
        return f"a roll of {tree.name}"
    if tree.name in _NOUNS:
        return _NOUNS[tree.name]
    parts = [f"({value(p)})" if p.parts and p.kind != "call" else value(p) for p in tree.parts]
    if tree.name in _COUNTED:
        return f"the number of tanks {_COUNTED[tree.name].format(parts[0])}"
    if tree.name in ("min", "max"):
        return f"the {'least' if tree.name == 'min' else 'greatest'} of {' and '.join(parts)}"
    return f" {tree.kind} ".join(parts) if tree.kind[0] in "+-*/%" else tree.text
