"""The actions and conditions from which a search writes steps."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random
from typing import Any

from tuner.core.expressions import Expression, parse
from tuner.core.setting_types import as_list
from tuner.games.us_vs_it.checks import clause_problem
from tuner.games.us_vs_it.program.reading import read_expression, read_step
from tuner.games.us_vs_it.program.steps import TARGETS, Clause
from tuner.games.us_vs_it.settings import Robot, Rules

MINE_TRIGGERS = (
    *("tank_on_mine", "tanks_within(1) > 0", "tanks_within(2) > 0", "tanks_within(1) > 1"),
    *("age >= 1", "age >= 2", "age >= 3", "always"),
)
_ON_THE_SHEET = ("move", "laser", "fist", "mine", "rotate")
_HARMLESS = ("move", "rotate", "face", "lock", "repair", "shield", "wait")
_COUNTS_ON_REQUEST = ("column", "turn", "actions_left", "mines", "target_range")
_FLAGS_ON_REQUEST = ("tank_behind", "tank_beside", "tank_damaged", "has_target", "facing_target")
_ON_REQUEST = (*_COUNTS_ON_REQUEST, *_FLAGS_ON_REQUEST, "chance")
_TARGETS_OF = {
    "rotate": (*TARGETS, "goal"),
    "face": ("goal", "nearest", "attacker"),
    "lock": ("nearest", "attacker"),
}
_FAVOURED = {"hp": 3, "damage_last_turn": 3, "row": 2, "tanks_alive": 2}
"""Drawn more often, since a robot paces a close fight by how it is going."""


def usual_actions(robot: Robot) -> list[str]:
    """The actions of the published sheet, the robot's own weapons, and whatever it does already."""
    own = [
        "rotate" if c.action == "rotate" and c.target in TARGETS else replace(c, free=False).deed
        for step in robot.program
        for c in step.clauses
    ]
    return list(dict.fromkeys([*_ON_THE_SHEET, *robot.weapons, *own]))


def deeds(robot: Robot, wanted: Any) -> list[Clause]:
    """Actions with their targets. A deed is listed as many times as it should be drawn."""
    names = usual_actions(robot) if wanted is None else as_list(wanted)
    found: list[Clause] = []
    for name in dict.fromkeys(str(name).strip().casefold() for name in names):
        if name in _TARGETS_OF:
            found += (Clause(name, target) for target in _TARGETS_OF[name])
            continue
        clause = read_step(name, tuple(robot.weapons)).clauses[0]
        if problem := clause_problem(clause, robot):
            raise ValueError(problem)
        found += [Clause(clause.action, clause.target)] * (7 if name == "move" else 3)
    return found


def _families(rules: Rules) -> dict[str, list[list[str]]]:
    """For each word, lists of conditions in which neighbours mean nearly the same."""

    def both_ways(word: str, low: int, high: int) -> list[list[str]]:
        limits = range(low, high + 1, 1 + high // 30)
        return [[f"{word} {sign} {n}" for n in limits] for sign in ("<=", ">")]

    flags = ("tank_ahead", "tank_adjacent", "blocked", "facing_goal", "facing_attacker")
    near = [(ahead, right) for ahead in (1, 0, -1) for right in (-1, 0, 1) if ahead or right]
    return {
        "would_hit": [["would_hit"], ["would_hit"]],
        **{flag: [[flag, f"not {flag}"]] for flag in (*flags, *_FLAGS_ON_REQUEST)},
        "hp": both_ways("hp", 1, max(rules.robot.hp - 1, 19)),
        # One more turn like the last would destroy it, or nearly.
        "hp and damage": [["hp <= damage_last_turn" + more for more in ("", " + 1", " + 2")]],
        "row": both_ways("row", 1, max(rules.board.size[1] - 1, 1)),
        "tanks_alive": both_ways("tanks_alive", 1, 4),
        "damage_last_turn": both_ways("damage_last_turn", 0, 5),
        "range_ahead": both_ways("range_ahead", 1, 6),
        "nearest_tank": both_ways("nearest_tank", 1, 5),
        "tanks_within": [[f"tanks_within({n}) > {count}" for n in (1, 2) for count in (1, 2)]],
        "tanks_in_line": [[f"tanks_in_line({n}) > 0" for n in (2, 3, 4)]],
        "tank_at": [[f"tank_at({ahead}, {right})" for ahead, right in near]],
        **{word: both_ways(word, 1, 8) for word in _COUNTS_ON_REQUEST},
        "chance": [["chance(0.25)", "chance(0.5)", "chance(0.75)"]],
    }


@lru_cache(maxsize=4096)
def _tests(text: str) -> tuple[str, ...]:
    tree = parse(text)
    if tree.kind not in ("and", "or"):
        return (text,)
    return tuple(test for part in tree.parts for test in _tests(part.text))


def tests_in(condition: Expression | None) -> tuple[str, ...]:
    """The parts that `and` and `or` join."""
    return _tests(condition.text) if condition else ()


@dataclass(frozen=True)
class Conditions:
    families: list[list[str]]
    given: list[str]
    """Those that the designer listed, spelled out."""
    restricted: bool

    def for_action(self, action: str) -> list[str]:
        return [text for family in self._suiting(action) for text in family]

    def _suiting(self, action: str) -> list[list[str]]:
        armed = action not in _HARMLESS
        return [family for family in self.families if armed or family != ["would_hit"]]

    def allows(self, condition: Expression | None) -> bool:
        if condition is None or not self.restricted:
            return True
        known = self.for_action("laser")
        return condition.text in known or all(test in known for test in tests_in(condition))

    def random(self, action: str, rng: Random) -> str | None:
        families = self._suiting(action)
        return rng.choice(rng.choice(families)) if families else None

    def nudged(self, condition: Expression, action: str, rng: Random) -> str:
        """Move a threshold, or add or drop a test. Two tests are as many as a person will run."""
        tests = list(tests_in(condition))
        joiner = condition.kind if len(tests) > 1 else rng.choice(("and", "or"))
        if len(tests) > 2 or (len(tests) == 2 and rng.random() < 0.15):
            fewer = rng.choice(tests)
            return fewer if self.allows(parse(fewer)) else condition.text
        index = rng.randrange(len(tests))
        family = next((f for f in self.families if tests[index] in f and len(f) > 1), None)
        if family and rng.random() < 0.7:
            tests[index] = family[(family.index(tests[index]) + rng.choice((-1, 1))) % len(family)]
        elif (extra := self.random(action, rng)) and extra not in tests:
            tests = [tests[index], extra]
        joined = f" {joiner} ".join(f"({t})" if parse(t).kind == "choice" else t for t in tests)
        return joined if len(_tests(joined)) <= 2 and self.allows(parse(joined)) else condition.text

    def simpler(self, condition: Expression | None, action: str) -> Iterator[str]:
        if condition is not None:
            words = [text for text in self.for_action(action) if text.isidentifier()]
            yield from (t for t in (*tests_in(condition), *words[:3]) if self.allows(parse(t)))


def conditions(rules: Rules, wanted: Any) -> Conditions:
    """A listed word such as `hp` stands for all its comparisons. Anything else is taken whole."""
    families = _families(rules)
    if wanted is None:
        words = [word for word in families if word not in _ON_REQUEST]
        usual = [each for word in words for each in families[word] * _FAVOURED.get(word, 1)]
        return Conditions(usual, [], restricted=False)
    chosen, given = [], []
    for item in as_list(wanted):
        tree = read_expression(str(item))
        if tree.kind == "name" and tree.name in families:
            own = families[tree.name]
            chosen += [[tree.name]] if own[0][0] == tree.name else own
        else:
            given.append(f"({tree.text})" if tree.kind == "choice" else tree.text)
            chosen.append([tree.text])
    return Conditions(chosen, given, restricted=True)
