"""The words that each kind of expression may use."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from tuner.core.expressions import MATH, Expression, parse


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """The words that one kind of expression may use, besides dice and knobs."""

    names: tuple[str, ...]
    functions: Mapping[str, tuple[int, int]]
    shorthand: Mapping[str, str] = field(default_factory=dict)


YES_OR_NO = (
    *("would_hit", "tank_ahead", "tank_adjacent", "blocked", "facing_goal", "facing_attacker"),
    *("tank_on_mine", "robot_on_mine", "damaged", "tank_at", "chance"),
    *("tank_damaged", "has_target", "facing_target"),
)
_SHORTHAND = {
    "tank_behind": "tank_at(-1, 0)",
    "tank_beside": "tank_at(0, -1) or tank_at(0, 1)",
    "health": "hp",
    "adjacent": "tank_adjacent",
    "never": "0",
    "immediately": "always",
}
# `fist if hit` is as much an expression as it is English, and only the knobs can tell which.
_ONE_WORD = {
    **dict.fromkeys(("hit", "attacked", "shot"), "damage_last_turn > 0"),
    **dict.fromkeys(("damaged", "hurt"), "hp < max_hp"),
    "stuck": "blocked",
}
_ANYWHERE = {**MATH, "chance": (1, 1), "one_of": (2, 100)}
ACTION_LIMIT = Vocabulary(
    (
        *("always", "tank_ahead", "tank_adjacent", "blocked", "facing_goal", "facing_attacker"),
        *("range_ahead", "nearest_tank", "hp", "damage_last_turn"),
        *("turn", "row", "column", "tanks_alive", "mines", "max_hp"),
        *("tank_behind", "tank_beside", "tank_damaged"),
        *("has_target", "facing_target", "target_range"),
    ),
    {**_ANYWHERE, "tank_at": (2, 2), "tanks_within": (1, 1), "tanks_in_line": (1, 1)},
    _SHORTHAND | _ONE_WORD,
)
TRIGGER = replace(ACTION_LIMIT, names=(*ACTION_LIMIT.names, "would_hit", "actions_left"))
MINE_TRIGGER = Vocabulary(
    ("tank_on_mine", "robot_on_mine", "age", "robot_range", *ACTION_LIMIT.names),
    ACTION_LIMIT.functions,
    _SHORTHAND,
)
HIT = Vocabulary(("damaged", "range"), _ANYWHERE)
ALL = frozenset(word for v in (TRIGGER, MINE_TRIGGER, HIT) for word in (*v.names, *v.functions))
"""No knob may have one of these names."""


def spelled_out(
    tree: Expression, knobs: Mapping[str, float], words: Vocabulary = TRIGGER
) -> Expression:
    """Put numbers for an expression's knobs, and then spell out its shorthand."""
    tree = tree.given(knobs)
    if tree.kind == "name" and tree.name in words.shorthand:
        return parse(words.shorthand[tree.name])
    return replace(tree, parts=tuple(spelled_out(part, {}, words) for part in tree.parts))
